// One engine's pictures in one life of a context. The library's renderer, in the worker, decides what goes to the
// GPU; this runs its lists as they arrive, so that none pile up and the textures always match the players.
import {Batch} from "./batch.js";
import {type Command, CommandType, readCommands} from "./commands.js";
import type {Connection, Display} from "./connection.js";
import {Blend, type Device, Format, Pipeline, type Texture} from "./device.js";
import {libraryError, VspriteError} from "./error.js";
import type {Borrowed} from "./gl-state.js";
import {Image, IMAGE_WORDS} from "./image.js";
import {canvasMap} from "./placement.js";
import type {RendererNews} from "./protocol.js";
import {Resource} from "./resource.js";
import type {Box, Picture} from "./types.js";

/** Hears what an executor has done, once the page's state is back. */
export interface Watcher {
  pageDeleted(texture: Texture): void;
  changed(): void;
  failed(error: VspriteError): void;
}

/** A player's whole canvas, for the page's own shaders. */
export interface Copy {
  texture: Texture;
  /** What it shows. */
  picture?: Picture;
  source?: Image;
  version?: number;
  flipY?: boolean;
}

export interface Painting {
  /** Masks come out as red and green. */
  ofMasks?: boolean;
  straightens?: boolean;
  flipY?: boolean;
}

const MASKS_AS_RED_AND_GREEN = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
] as const;

export class Executor extends Resource implements Display {
  readonly device: Device;
  /** These two by the players' numbers, which are negated for their masks. */
  readonly images = new Map<number, Image>();
  readonly copies = new Map<number, Copy>();
  readonly #watcher: Watcher;
  readonly #textures = new Map<number, Texture>();
  /** Textures that a list has destroyed, and that the page has yet to hear of. */
  #destroyed: Texture[] = [];
  #error: VspriteError | undefined;
  #toldMessage: string | undefined;

  constructor(connection: Connection, device: Device, options: object, watcher: Watcher) {
    super("renderer", connection, connection.newId());
    this.device = device;
    this.#watcher = watcher;
    connection.addDisplay(this._id, this);
    this._call("createRenderer", {...options, ...device.abilities}).catch(
      (error: VspriteError) => this.disposed || watcher.failed(error),
    );
  }

  override dispose(): void {
    super.dispose();
    this._close();
  }

  _run({list, images, startsAnew, error}: RendererNews): void {
    if (startsAnew) {
      this.#drop();
    }
    this.#error = error && libraryError(error.code, error.message);
    if (list) {
      this.device.borrow((state) => readCommands(list).forEach((command) => this.#try(state, command)));
    }
    const words = new Int32Array(images);
    for (let start = 0; start < words.length; start += IMAGE_WORDS) {
      const image = this.#imageOf(words[start] ?? 0);
      image?.overwrite(words, start);
      image?.show(this.#textures);
    }
    // A number is used again, so an image may be on another texture with nothing else changed.
    for (const image of this.#destroyed.length > 0 ? this.images.values() : []) {
      if (image.isStale(this.#textures)) {
        image.show(this.#textures);
      }
    }
  }

  _announce({list, images}: RendererNews): void {
    this.#deleteDestroyed();
    if (list || images.byteLength > 0) {
      this.#watcher.changed();
    }
    // The library tries again in every update.
    if (this.#error && this.#error.message !== this.#toldMessage) {
      this.#toldMessage = this.#error.message;
      this.#watcher.failed(this.#error);
    }
  }

  _forget(player: number): void {
    for (const key of [player, -player]) {
      this.dropCopy(key);
      this.images.delete(key);
    }
  }

  /** A host may have it bound, so it goes as a page does. */
  dropCopy(key: number): void {
    const copy = this.copies.get(key);
    this.copies.delete(key);
    this.#destroyed.push(...(copy ? [copy.texture] : []));
  }

  /** The image from which a player's masks can be read. */
  masksOf(player: number): Image | undefined {
    return [this.images.get(-player), this.images.get(player)].find((image) => image?.texture && image.maskTexture);
  }

  _close(): void {
    this.#drop();
    this.#deleteDestroyed();
  }

  _readBack(player: number, picture: Picture, area: Box, ofMasks: boolean): Uint8Array<ArrayBuffer> | undefined {
    const image = ofMasks ? this.masksOf(player)?.lit() : this.images.get(player);
    if (!image?.texture) {
      return undefined;
    }
    return this.device.borrow((state) => {
      const format = ofMasks ? Format.RGBA8 : this.device.target;
      const texture = this.device.createTexture(state, format, area.width, area.height);
      this.paint(state, image, picture, texture, area, {ofMasks});
      const pixels = this.device.read(state, texture);
      this.device.deleteTexture(texture);
      return pixels;
    });
  }

  /** Fills a texture with an area of a picture's canvas. With no image, that is clear. */
  paint(
    state: Borrowed,
    image: Image | undefined,
    picture: Picture,
    texture: Texture,
    area: Box,
    {ofMasks = false, straightens = ofMasks, flipY}: Painting,
  ): void {
    this.device.clear(state, texture);
    if (image) {
      const {a, d, e, f} = canvasMap(picture);
      const [across, down] = [2 / (a * area.width), 2 / (d * area.height)];
      const map = {a: across, b: 0, c: 0, d: down, e: -1 - across * (a * area.x + e), f: -1 - down * (d * area.y + f)};
      const batch = new Batch(this.device);
      const placed = flipY ? {...map, d: -map.d, f: -map.f} : map;
      batch.add(image, placed, {reach: Number(straightens)}, ofMasks ? MASKS_AS_RED_AND_GREEN : undefined);
      const target = {texture, viewport: {...area, x: 0, y: 0}};
      batch.flush(state, Blend.REPLACE, {target, straightens, ...(ofMasks && {pipeline: Pipeline.MASKS})});
    }
  }

  #imageOf(player: number): Image | undefined {
    if (!this.images.has(player) && this._connection.knows(Math.abs(player))) {
      this.images.set(player, new Image());
    }
    return this.images.get(player);
  }

  #drop(): void {
    [...this.copies.keys()].forEach((player) => this._forget(player));
    this.images.clear();
    this.#destroyed.push(...this.#textures.values());
    this.#textures.clear();
  }

  #deleteDestroyed(): void {
    for (const texture of this.#destroyed.splice(0)) {
      if (texture.format >= Format.RGBA8) {
        this.#watcher.pageDeleted(texture);
      }
      this.device.deleteTexture(texture);
    }
  }

  #try(state: Borrowed, command: Command): void {
    try {
      this.#execute(state, command);
    } catch (error) {
      if (!(error instanceof VspriteError) || this.device.isLost) {
        throw error;
      }
      this.#error ??= error;
    }
  }

  #execute(state: Borrowed, command: Command): void {
    const {device} = this;
    const {type, rect} = command;
    const texture = this.#textures.get(command.texture);
    if (type === CommandType.CREATE) {
      this.#create(state, command);
    } else if (!texture) {
      return;
    } else if (type === CommandType.UPLOAD) {
      device.upload(state, texture, rect, command.bytes);
    } else if (type === CommandType.DRAW) {
      const textures = command.textures.flatMap((id) => this.#textures.get(id) ?? []);
      device.draw(state, {...command, textures, target: {texture, viewport: rect}});
    } else if (type === CommandType.MIPMAP) {
      state.bindTexture(0, texture.texture);
      device.gl.generateMipmap(device.gl.TEXTURE_2D);
    } else {
      this.#textures.delete(command.texture);
      this.#destroyed.push(texture);
    }
  }

  #create(state: Borrowed, {texture: id, format, rect: {width, height}, hasMipmaps}: Command): void {
    const texture = this.device.createTexture(state, format, width, height, hasMipmaps);
    if (format >= Format.RGBA8 && !this.device.canDrawTo(state, texture)) {
      this.device.deleteTexture(texture);
      this._tell("loseTexture", id);
      throw new VspriteError("gl", `WebGL cannot make a ${width}x${height} render target; it may be out of memory`);
    }
    this.#textures.set(id, texture);
  }
}
