import type {Box, Dimensions, Point} from "./types.js";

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

/** @internal Takes a point of the canvas to where it is drawn. With no placement, it stays. */
export function matrixOf(size: Dimensions, placement: Placement | undefined): DOMMatrix {
  if (!placement) {
    return new DOMMatrix();
  }
  const {x = 0, y = 0, scaleX = 1, scaleY = 1, rotation = 0} = placement;
  return new DOMMatrix()
    .translateSelf(x, y)
    .rotateSelf((rotation * 180) / Math.PI)
    .scaleSelf((scaleX * size.displayWidth) / size.width, (scaleY * size.displayHeight) / size.height)
    .translateSelf(-size.pivotX, -size.pivotY);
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
