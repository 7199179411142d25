import {isWithin, type MaskLayer, readMask} from "./mask-layers.js";
import type {Canvas, ShapeKey} from "./protocol.js";
import type {Box, Picture, Point, Quad} from "./types.js";

/** The player whose picture it is. */
export interface Owner {
  /** The names of the masks that a renderer has as red and green. */
  readonly _masks: readonly string[];
  /** Premultiplied pixels of the picture on show, or its masks, from a renderer. Undefined if none has them. */
  _readBack(picture: Picture, area: Box, ofMasks?: boolean): Uint8Array<ArrayBuffer> | undefined;
  _wantPixels(): void;
}

/** A hit test waits for the GPU once for each tile of this side that it touches. */
const TILE_SIDE = 128;

function shapesAt<Shape>(keys: readonly ShapeKey[], kind: ShapeKey["kind"], frame: number): Map<string, Shape> {
  const shapes = new Map<string, Shape>();
  for (const key of keys.filter((key) => key.kind === kind && key.frame <= frame)) {
    if (key.shape) {
      shapes.set(key.name, key.shape as Shape);
    } else {
      shapes.delete(key.name);
    }
  }
  return shapes;
}

/** A picture that works out its pixels and shapes only if it is asked for them. */
export class LazyPicture implements Picture {
  readonly width: number;
  readonly height: number;
  readonly displayWidth: number;
  readonly displayHeight: number;
  readonly pivotX: number;
  readonly pivotY: number;
  readonly #keys: readonly ShapeKey[];
  /** Undefined once the next picture has come. */
  #owner: Owner | undefined;
  #pixels: Uint8Array<ArrayBuffer> | undefined;
  #maskLayers: MaskLayer[] | undefined;
  #tiles: Map<string, Uint8Array | undefined> | undefined;
  #points: Map<string, Point> | undefined;
  #boxes: Map<string, Box> | undefined;
  #slots: Map<string, Quad> | undefined;

  constructor(
    owner: Owner,
    canvas: Canvas,
    readonly straightAlpha: boolean,
    readonly frame: number,
    readonly bounds: Box,
  ) {
    this.#owner = owner;
    this.#keys = canvas.keys;
    this.width = canvas.width;
    this.height = canvas.height;
    this.displayWidth = canvas.displayWidth;
    this.displayHeight = canvas.displayHeight;
    this.pivotX = canvas.pivotX;
    this.pivotY = canvas.pivotY;
  }

  get pixels(): Uint8Array<ArrayBuffer> {
    this.#owner?._wantPixels();
    return (this.#pixels ??= this._findPixels() ?? new Uint8Array(this.#owner ? this.width * this.height * 4 : 0));
  }

  get points(): ReadonlyMap<string, Point> {
    return (this.#points ??= shapesAt(this.#keys, "point", this.frame));
  }

  get boxes(): ReadonlyMap<string, Box> {
    return (this.#boxes ??= shapesAt(this.#keys, "box", this.frame));
  }

  get slots(): ReadonlyMap<string, Quad> {
    return (this.#slots ??= shapesAt(this.#keys, "slot", this.frame));
  }

  /** The pixels, if they can be had now. It does not ask for those of later pictures. */
  _findPixels(): Uint8Array<ArrayBuffer> | undefined {
    return (this.#pixels ??= this.#owner?._readBack(this, {x: 0, y: 0, width: this.width, height: this.height}));
  }

  _give(pixels: ArrayBuffer, maskLayers: MaskLayer[] | undefined): void {
    this.#maskLayers = maskLayers;
    this.#pixels = new Uint8Array(pixels);
  }

  /** Ends it, and gives the buffer of its pixels if there is one. */
  _retire(): ArrayBuffer | undefined {
    this.#owner = this.#tiles = this.#maskLayers = undefined;
    return this.#pixels?.buffer;
  }

  _alphaAt(x: number, y: number): number {
    if (!isWithin(this.bounds, x, y)) {
      return 0;
    }
    const [column, row] = [Math.floor(x), Math.floor(y)];
    return this.#pixels?.length
      ? (this.#pixels[(row * this.width + column) * 4 + 3] ?? 0)
      : this.#readTile(column, row, 3, false);
  }

  _maskAt(name: string, x: number, y: number): number {
    const channel = this.#owner?._masks.indexOf(name) ?? -1;
    if (!isWithin(this.bounds, x, y)) {
      return 0;
    }
    const [column, row] = [Math.floor(x), Math.floor(y)];
    if (this.#maskLayers) {
      return readMask(this.#maskLayers, name, column, row);
    }
    return channel < 0 ? 0 : this.#readTile(column, row, channel, true);
  }

  #readTile(column: number, row: number, channel: number, ofMasks: boolean): number {
    const area = {x: column - (column % TILE_SIDE), y: row - (row % TILE_SIDE), width: TILE_SIDE, height: TILE_SIDE};
    const key = `${area.x} ${area.y} ${ofMasks}`;
    const tile = this.#tiles?.get(key) ?? this.#owner?._readBack(this, area, ofMasks);
    (this.#tiles ??= new Map()).set(key, tile);
    return tile?.[((row - area.y) * TILE_SIDE + column - area.x) * 4 + channel] ?? 0;
  }
}
