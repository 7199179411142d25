// Reads a mask at a point, as vsp_player_get_mask does, from the planes that come with a picture's pixels.
import type {Box} from "./types.js";

/** Samples, and the box of the canvas that they span. */
interface Plane {
  box: Box;
  samples: ArrayBuffer;
  columns: number;
  rows: number;
  stride: number;
}

/** A frame on show. A cross-fade has two. */
export interface MaskLayer {
  weight: number;
  /** Where its canvas lies. */
  x: number;
  y: number;
  bounds: Box;
  /** From the centre of its first stored pixel to that of its last. Beyond those, the edge repeats. */
  centres: Box;
  names: string[];
  masks: Plane[];
  /** Only in a cross-fade, and for a frame that is not opaque. */
  alpha?: Plane;
}

export function isWithin(box: Box, x: number, y: number): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

const hold = (value: number, start: number, length: number) => Math.max(Math.min(value, start + length), start);
const mix = (from: number, to: number, share: number) => from + (to - from) * share;

function sample(plane: Plane, centres: Box, x: number, y: number): number {
  const {box, columns, rows} = plane;
  const samples = new Uint8Array(plane.samples);
  const column = hold(((hold(x, centres.x, centres.width) - box.x) / box.width) * columns - 0.5, 0, columns - 1);
  const row = hold(((hold(y, centres.y, centres.height) - box.y) / box.height) * rows - 0.5, 0, rows - 1);
  const across = (start: number) =>
    mix(samples[start + Math.floor(column)] ?? 0, samples[start + Math.ceil(column)] ?? 0, column % 1);
  return mix(across(Math.floor(row) * plane.stride), across(Math.ceil(row) * plane.stride), row % 1);
}

/** Each layer counts as far as it shows at that pixel. */
export function readMask(layers: MaskLayer[], name: string, column: number, row: number): number {
  let [byWeight, byShowing, showing] = [0, 0, 0];
  for (const layer of layers) {
    const [x, y] = [column + 0.5 - layer.x, row + 0.5 - layer.y];
    if (isWithin(layer.bounds, x, y)) {
      const plane = layer.masks[layer.names.indexOf(name)];
      const value = plane ? sample(plane, layer.centres, x, y) : 0;
      const shown = layer.weight * (layer.alpha ? sample(layer.alpha, layer.centres, x, y) : 255);
      byWeight += layer.weight * value;
      byShowing += shown * value;
      showing += shown;
    }
  }
  return Math.round(showing > 0 ? byShowing / showing : byWeight);
}
