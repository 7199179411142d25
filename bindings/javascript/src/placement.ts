import type {Box, Dimensions, Point, Quad} from "./types.js";

/** Where a player is drawn: it is scaled about its pivot, then turned, then moved. */
export interface Placement {
  /** Where the pivot lands. */
  x?: number;
  y?: number;
  /** 1 is the clip's display size, and a negative one flips it. */
  scaleX?: number;
  scaleY?: number;
  /** Radians, clockwise. */
  rotation?: number;
}

/** @internal As in a DOMMatrix, which is too slow to make for each of a crowd. */
export type Affine = Record<"a" | "b" | "c" | "d" | "e" | "f", number>;

/** @internal Takes a point of the canvas to pixels of the display size, from the pivot. */
export function canvasMap(size: Dimensions): Affine {
  const [a, d] = [size.displayWidth / size.width, size.displayHeight / size.height];
  return {a, b: 0, c: 0, d, e: -a * size.pivotX, f: -d * size.pivotY};
}

/** @internal Takes those to where they are drawn. */
export function placementMap({x = 0, y = 0, scaleX = 1, scaleY = 1, rotation = 0}: Placement): Affine {
  const cosine = Math.cos(rotation);
  const sine = Math.sin(rotation);
  return {a: cosine * scaleX, b: sine * scaleX, c: -sine * scaleY, d: cosine * scaleY, e: x, f: y};
}

/** @internal Both in one. With no placement, a point stays. */
export function matrixOf(size: Dimensions, placement: Placement | undefined): DOMMatrix {
  return placement ? DOMMatrix.fromMatrix(placementMap(placement)).multiplySelf(canvasMap(size)) : new DOMMatrix();
}

/** @internal */
export function placePoint(matrix: DOMMatrix, point: Point): Point {
  const {x, y} = matrix.transformPoint(point);
  const facing = matrix.transformPoint({x: Math.cos(point.rotation), y: Math.sin(point.rotation), w: 0});
  return {x, y, rotation: Math.atan2(facing.y, facing.x)};
}

/** @internal The upright box round it. */
export function placeBox(matrix: DOMMatrix, box: Box): Box {
  const {p1, p2, p3, p4} = DOMQuad.fromRect(box);
  const corners = [p1, p2, p3, p4].map((corner) => matrix.transformPoint(corner));
  const {x, y, width, height} = new DOMQuad(...corners).getBounds();
  return {x, y, width, height};
}

/** @internal */
export function placeQuad(matrix: DOMMatrix, {corners, opacity}: Quad): Quad {
  return {corners: corners.map((corner) => matrix.transformPoint(corner)).map(({x, y}) => ({x, y})), opacity};
}
