// Moves images' records to where the page wants them, and draws as many at once as the shaders can take.
import type {Rgba} from "./color.js";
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

/** For each of an image's masks, in their order. */
export type MaskColors = readonly (Rgba | undefined)[];

/** Two numbers from 0 to 1, as twelve bits each. */
const pack = (high: number, low: number) => Math.floor(high * 4095) * 4096 + Math.floor(low * 4095);

export class Batch {
  readonly #device: Device;
  #records = new Float32Array(0);
  #length = 0;
  #textures: Texture[] = [];
  #matrix: Float32Array | undefined;
  #readsMasks = false;

  constructor(device: Device) {
    this.#device = device;
  }

  /** Whether the image can join the draw that is being gathered. */
  takes(image: Image, colors?: MaskColors): boolean {
    const {hasPairs, matrix} = image;
    const next = this.#nextOf(image, colors);
    return (
      (this.#textures.length + (next ? 2 : 1) <= MAX_TEXTURES || this.#unitOf(image, next) >= 0) &&
      (!hasPairs || !this.#matrix || this.#matrix.every((value, at) => value === matrix[at]))
    );
  }

  /** The map leads from the image's own units to the viewport's, which run from -1 at its top left to 1. */
  add(
    image: Image,
    {a, b, c, d, e, f}: Affine,
    {tint, opacity = 1, additive, nearest, reach = 0}: Style,
    colors?: MaskColors,
  ): void {
    const {texture, record} = image;
    if (!texture) {
      return;
    }
    const next = this.#nextOf(image, colors);
    let unit = this.#unitOf(image, next);
    if (unit < 0) {
      unit = this.#textures.length;
      this.#textures.push(texture, ...(next ? [next] : []));
    }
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
    if (colors && image.maskTexture) {
      this.#readsMasks = true;
      colors.forEach(([red, green, blue, alpha] = [0, 0, 0, 0], mask) => {
        out[start + Field.RECOLOR + 2 * mask] = pack(red, green);
        out[start + Field.RECOLOR + 2 * mask + 1] = pack(blue, alpha);
      });
    }
    for (let vertex = 1, at = start + RECORD_FLOATS; at < this.#length; vertex++, at += RECORD_FLOATS) {
      out.copyWithin(at, start, start + RECORD_FLOATS);
      out[at + Field.MARGIN] = (record[Field.MARGIN] ?? 0) + (CORNERS[vertex] ?? 0);
    }
  }

  flush(state: Borrowed, blend: number, into: Partial<Pick<Draw, "target" | "straightens" | "pipeline">> = {}): void {
    const [records, textures, matrix] = [this.#records.subarray(0, this.#length), this.#textures, this.#matrix];
    const pipeline = this.#readsMasks ? Pipeline.RECOLOR : matrix ? Pipeline.PAIRS : Pipeline.SPRITE;
    this.clear();
    if (records.length > 0) {
      this.#device.draw(state, {pipeline, ...into, blend, textures, matrix, records});
    }
  }

  clear(): void {
    this.#length = 0;
    this.#textures = [];
    this.#matrix = undefined;
    this.#readsMasks = false;
  }

  /** A target's masks are read from the unit after its own. */
  #nextOf(image: Image, colors: MaskColors | undefined): Texture | undefined {
    return colors && !image.hasPairs ? image.maskTexture : undefined;
  }

  #unitOf({texture}: Image, next: Texture | undefined): number {
    const textures = this.#textures;
    return next
      ? textures.findIndex((each, unit) => each === texture && textures[unit + 1] === next)
      : textures.indexOf(texture as Texture);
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
