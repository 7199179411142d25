// How a player's picture lies on the GPU: an Image of bridge/objects.h.
import {RECORD_FLOATS, type Texture} from "./device.js";
import {canvasMap} from "./placement.js";
import type {Picture, SpriteFrame} from "./types.js";

export const IMAGE_WORDS = 68;
const RECORD = 3;
const MATRIX = RECORD + RECORD_FLOATS;
const SPRITE = MATRIX + 12;

/** Places in a vsp_record. */
export const Field = {
  CORNER: 0,
  CODE: 3,
  ACROSS: 4,
  DOWN: 6,
  TINT: 8,
  FLASH: 12,
  MARGIN: 15,
  SIZE: 16,
  TEXEL: 20,
  RECOLOR: 36,
} as const;
/** Bits of its code, above the texture unit. */
export const Code = {NEAREST: 1 << 7, PAIRS: 1 << 12, STRAIGHT: 1 << 13, LIGHT: 1 << 14} as const;

/** It is overwritten as the picture changes, so that a crowd makes no garbage. */
export class Image {
  readonly #words = new Int32Array(IMAGE_WORDS);
  readonly #floats = new Float32Array(this.#words.buffer);
  /** Draws it untinted, with its pivot at (0, 0) and at its display size. */
  readonly record = this.#floats.subarray(RECORD, MATRIX);
  readonly matrix = this.#floats.subarray(MATRIX, SPRITE);
  /** Undefined if there is nothing to draw. */
  texture: Texture | undefined;
  /** Where its masks are, if it has any: for pairs, in the same texture. */
  maskTexture: Texture | undefined;
  /** Counts its changes. */
  version = 0;
  #sprite: SpriteFrame | undefined;

  /** For a texture that holds a picture's whole canvas. */
  static ofCanvas(picture: Picture, texture: Texture): Image {
    const image = new Image();
    const {a, d, e, f} = canvasMap(picture);
    image.texture = texture;
    image.record.set([e, f, 0, 0, a, 0, 0, d]);
    image.record.set([picture.width, picture.height, 0, 0, 1 / picture.width, 1 / picture.height], Field.SIZE);
    return image;
  }

  get hasPairs(): boolean {
    return ((this.record[Field.CODE] ?? 0) & Code.PAIRS) !== 0;
  }

  get sprite(): SpriteFrame | null {
    if (!this.texture || !this.#words[SPRITE]) {
      return null;
    }
    const float = (at: number) => this.#floats[SPRITE + at] ?? 0;
    const whole = (at: number) => this.#words[SPRITE + at] ?? 0;
    return (this.#sprite ??= {
      page: this.texture,
      u0: float(1),
      v0: float(2),
      u1: float(3),
      v1: float(4),
      quad: {x: whole(5), y: whole(6), width: whole(7), height: whole(8)},
      pivotX: float(9),
      pivotY: float(10),
      pixelWidth: float(11),
      pixelHeight: float(12),
    });
  }

  overwrite(words: Int32Array, start: number): void {
    for (let at = 0; at < IMAGE_WORDS; at++) {
      this.#words[at] = words[start + at] ?? 0;
    }
  }

  /** Whether its numbers have come to name other textures. */
  isStale(textures: Map<number, Texture>): boolean {
    return this.texture !== textures.get(this.#words[1] ?? 0) || this.maskTexture !== textures.get(this.#words[2] ?? 0);
  }

  /** Comes after `overwrite`, or when it is stale. */
  show(textures: Map<number, Texture>): void {
    this.texture = textures.get(this.#words[1] ?? 0);
    this.maskTexture = textures.get(this.#words[2] ?? 0);
    this.version++;
    this.#sprite = undefined;
  }

  /** The same pairs as white light, whose masks then show where the art is clear too. A target stays as it is. */
  lit(): Image {
    if (!this.hasPairs) {
      return this;
    }
    const image = Object.assign(new Image(), {texture: this.texture, maskTexture: this.maskTexture});
    image.record.set(this.record);
    image.record[Field.CODE] = ((this.record[Field.CODE] ?? 0) & ~Code.STRAIGHT) | Code.LIGHT;
    image.matrix.set([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
    return image;
  }
}
