// Moves images' records to where the page wants them, and draws as many at once as the shaders can take.
import {type Device, type Draw, Pipeline, RECORD_FLOATS, type Texture} from "./device.js";
import type {Borrowed} from "./gl-state.js";
import {Code, Field, type Image} from "./image.js";
import type {Affine} from "./placement.js";

const MAX_TEXTURES = 8;
/** Without instancing, a record is there for each vertex of two triangles, with the corner in its margin. */
const CORNERS = [0, 1, 2, 2, 1, 3];

export interface Style {
  tint?: readonly [number, number, number];
  opacity?: number;
  additive?: boolean;
  nearest?: boolean;
  /** For a draw that straightens: how many texels colour spreads into the clear. */
  reach?: number;
}

export class Batch {
  readonly #device: Device;
  #records = new Float32Array(0);
  #length = 0;
  #textures: Texture[] = [];
  #matrix: Float32Array | undefined;

  constructor(device: Device) {
    this.#device = device;
  }

  /** Whether the image can join the draw that is being gathered. */
  takes({texture, hasPairs, matrix}: Image): boolean {
    return (
      (this.#textures.length < MAX_TEXTURES || this.#textures.some((each) => each === texture)) &&
      (!hasPairs || !this.#matrix || this.#matrix.every((value, at) => value === matrix[at]))
    );
  }

  /** The map leads from the image's own units to the viewport's, which run from -1 at its top left to 1. */
  add(image: Image, {a, b, c, d, e, f}: Affine, {tint, opacity = 1, additive, nearest, reach = 0}: Style): void {
    const {texture, record} = image;
    if (!texture) {
      return;
    }
    let unit = this.#textures.indexOf(texture);
    unit = unit < 0 ? this.#textures.push(texture) - 1 : unit;
    this.#matrix ??= image.hasPairs ? image.matrix : undefined;
    const start = this.#reserve();
    const out = this.#records;
    out.set(record, start);
    const x = record[Field.CORNER] ?? 0;
    const y = record[Field.CORNER + 1] ?? 0;
    const across = record[Field.ACROSS] ?? 0;
    const down = record[Field.DOWN + 1] ?? 0;
    out[start + Field.CORNER] = a * x + c * y + e;
    out[start + Field.CORNER + 1] = b * x + d * y + f;
    out[start + Field.CODE] = (record[Field.CODE] ?? 0) | unit | (nearest ? Code.NEAREST : 0);
    out[start + Field.ACROSS] = a * across;
    out[start + Field.ACROSS + 1] = b * across;
    out[start + Field.DOWN] = c * down;
    out[start + Field.DOWN + 1] = d * down;
    for (let channel = 0; channel < 3; channel++) {
      out[start + Field.TINT + channel] = (tint?.[channel] ?? 1) * opacity;
    }
    out[start + Field.TINT + 3] = additive ? 0 : opacity;
    out[start + Field.FLASH] = reach;
    for (let vertex = 1, at = start + RECORD_FLOATS; at < this.#length; vertex++, at += RECORD_FLOATS) {
      out.copyWithin(at, start, start + RECORD_FLOATS);
      out[at + Field.MARGIN] = (record[Field.MARGIN] ?? 0) + (CORNERS[vertex] ?? 0);
    }
  }

  flush(state: Borrowed, blend: number, into: Pick<Draw, "target" | "straightens"> = {}): void {
    const [records, textures, matrix] = [this.#records.subarray(0, this.#length), this.#textures, this.#matrix];
    this.clear();
    if (records.length > 0) {
      const pipeline = matrix ? Pipeline.PAIRS : Pipeline.SPRITE;
      this.#device.draw(state, {...into, pipeline, blend, textures, matrix, records});
    }
  }

  clear(): void {
    this.#length = 0;
    this.#textures = [];
    this.#matrix = undefined;
  }

  #reserve(): number {
    const start = this.#length;
    this.#length += RECORD_FLOATS * (this.#device.abilities.hasInstancing ? 1 : CORNERS.length);
    if (this.#length > this.#records.length) {
      const larger = new Float32Array(2 * this.#length);
      larger.set(this.#records);
      this.#records = larger;
    }
    return start;
  }
}
