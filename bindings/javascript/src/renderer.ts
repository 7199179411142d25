/// <reference lib="esnext.disposable" preserve="true" />
import {Batch, type MaskColors} from "./batch.js";
import {check, checkOptions, FLAG, type Rule, type Rules, WHOLE} from "./check.js";
import {toRgba} from "./color.js";
import type {Connection} from "./connection.js";
import {Blend, Device, Format} from "./device.js";
import {Engine} from "./engine.js";
import {VspriteError} from "./error.js";
import {Executor, type Painting} from "./executor.js";
import {type Context, isWebGL2} from "./gl-state.js";
import {Image} from "./image.js";
import type {LazyPicture} from "./picture.js";
import {type Placement, placementMap} from "./placement.js";
import {Player} from "./player.js";
import type {Color, Page, SpriteFrame} from "./types.js";

export interface RendererOptions {
  /** For an engine that draws sprites with a batch of its own: `sprite` gives each player's part of a texture. */
  ownBatch?: boolean;
  /** Those textures hold straight alpha, with colour spread into what is clear. */
  straightAlpha?: boolean;
  /** Textures are sRGB: they sample as linear light, and are premultiplied in it. It needs WebGL 2. */
  linearLight?: boolean;
  /** For sprites drawn at under half their size. Each picture then has a texture of its own. */
  mipmaps?: boolean;
  /** Clear pixels round each sprite's quad, up to 64, for a shader such as an outline. */
  padding?: number;
  /** `draw` leaves the blend functions and the colour mask as it has set them, which spares it seven slow queries. */
  skipStateRestore?: boolean;
}

/** A player, with where and how to draw it. */
export interface Sprite extends Placement {
  player: Player;
  /** Multiplies red, green and blue: 0 to 1 each. */
  tint?: readonly [number, number, number];
  opacity?: number;
  /** Colours by the names of masks, as for the player's `recolor`. These take no texture of the player's own, and
   *  part no draw. A name that the clip on show lacks does nothing. It rules out `ownBatch`. */
  recolor?: Readonly<Record<string, Color | null | undefined>>;
  /** Adds its light to what lies behind. */
  additive?: boolean;
  /** No filtering, for pixel art. */
  nearest?: boolean;
}

/** What the viewport shows. */
export interface Camera {
  /** It spans this many units, from its top left corner. By default, a unit is a pixel. */
  width?: number;
  height?: number;
  /** The top is the framebuffer's first row, as a texture that is drawn to usually wants. */
  flipY?: boolean;
}

export interface RendererEventMap {
  /** What `sprite` gives has changed for some player. */
  change: Event;
  /** The page's texture is about to be deleted, or was lost with its context. */
  pagedelete: Event & {readonly page: Page};
  /** A picture could not be brought to the GPU. It is also logged, unless the default is prevented. */
  error: ErrorEvent;
}

type Listening = <Type extends keyof RendererEventMap>(
  type: Type,
  handler: ((event: RendererEventMap[Type]) => void) | EventListenerObject | null,
  options?: AddEventListenerOptions | boolean,
) => void;

const RULES: Rules<RendererOptions> = {
  ownBatch: FLAG,
  straightAlpha: FLAG,
  linearLight: FLAG,
  mipmaps: FLAG,
  skipStateRestore: FLAG,
  padding: ["a whole number from 0 to 64", (value) => WHOLE[1](value) && Number(value) >= 0 && Number(value) <= 64],
};
const COLORS: Rule = [
  'an object, such as {team: "red"}',
  (value) => typeof value === "object" && !Array.isArray(value),
];
const PLAYER: Rule = ["a Player", (value) => value instanceof Player];

/** Shows players in the page's own WebGL 1 or 2 context, and leaves its state as it was. While the context is
 *  lost it draws nothing, and it goes on once that is restored. */
export class Renderer extends EventTarget {
  readonly #gl: Context;
  readonly #options: RendererOptions;
  readonly #executors = new Map<Connection, Executor>();
  /** Those that `attach` was called for. */
  readonly #attached = new Set<Connection>();
  #device: Device | undefined;
  #batch: Batch | undefined;
  #disposed = false;
  declare addEventListener: Listening;
  declare removeEventListener: Listening;

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext, options: RendererOptions = {}) {
    super();
    check("the context", gl, ["a WebGL context", (value) => value instanceof Object && "drawArrays" in value]);
    checkOptions(options, RULES);
    if (options.linearLight && !isWebGL2(gl)) {
      throw new VspriteError("unsupported", "linearLight needs WebGL 2");
    }
    this.#gl = gl;
    this.#options = {...options};
    Renderer.#watchContext(gl, new WeakRef(this));
  }

  /** The canvas must not keep the renderer, or one that is dropped would keep its textures. */
  static #watchContext({canvas}: Context, weak: WeakRef<Renderer>): void {
    const listen = (type: string, act: (renderer: Renderer) => void) =>
      canvas.addEventListener(type, () => {
        const renderer = weak.deref();
        if (renderer) {
          act(renderer);
        }
      });
    listen("webglcontextlost", (renderer) => renderer.#lose());
    listen("webglcontextrestored", (renderer) => renderer.#attached.forEach((each) => renderer.#executorOf(each)));
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Has an engine's pictures come to this context from now on, and no longer to the page as RGBA. The first use of
   *  one of its players does the same. */
  attach(engine: Engine): void {
    this.#checkAlive();
    check("the engine", engine, ["an Engine", (value) => value instanceof Engine]);
    engine._checkAlive();
    this.#attached.add(engine._connection);
    this.#executorOf(engine._connection);
  }

  /** Blends the sprites, in their order, into the framebuffer that is bound. The viewport and the scissor and
   *  stencil tests apply, and the depth test does not. One with no picture is left out. */
  draw(sprites: Iterable<Sprite>, camera: Camera = {}): void {
    this.#checkAlive();
    const gl = this.#gl;
    const device = this.#getDevice();
    device?.borrow((state) => {
      const batch = (this.#batch ??= new Batch(device));
      const [, , pixelsWide = 0, pixelsHigh = 0] = gl.getParameter(gl.VIEWPORT) as Int32Array;
      const {width = pixelsWide, height = pixelsHigh} = camera;
      const top = camera.flipY ? 1 : -1;
      const [across, down] = [2 / width, (-2 * top) / height];
      batch.clear();
      if (this.#options.skipStateRestore) {
        state.forgetBlending();
      }
      for (const sprite of sprites) {
        const {player} = sprite;
        const held = this.#imageOf(player);
        const colors = this.#colorsOf(sprite);
        // Pixels have no masks, and nothing is better than the wrong colours.
        const image = held?.texture ? held : this.#uploadPixels(colors ? null : player._picture);
        if (!image) {
          continue;
        }
        if (!batch.takes(image, colors)) {
          batch.flush(state, Blend.NORMAL);
        }
        const {a, b, c, d, e, f} = placementMap(sprite);
        const map = {a: a * across, b: b * down, c: c * across, d: d * down, e: e * across - 1, f: f * down + top};
        batch.add(image, map, sprite, colors);
        if (image !== held) {
          batch.flush(state, Blend.NORMAL);
          this.#dropPixels(image);
        }
      }
      batch.flush(state, Blend.NORMAL);
    });
  }

  /** The player's part of a texture, for the option `ownBatch`. It is the same object until it changes, which it may
   *  with no new picture. Null if there is nothing to draw, and until the worker has heard of this renderer. */
  sprite(player: Player): SpriteFrame | null {
    this.#checkAlive();
    if (!this.#options.ownBatch) {
      throw new VspriteError("argument", "sprite needs a Renderer that was created with ownBatch: true");
    }
    return this.#imageOf(player)?.sprite ?? null;
  }

  /** The player's whole canvas, with its top at v = 0, for the page's own shaders. It is premultiplied, but for
   *  `straightAlpha`. Ask for it each frame, which brings it up to date. Null if there is no picture, or the context is lost. */
  texture(player: Player): WebGLTexture | null {
    return this._copy(player, {straightens: this.#options.straightAlpha})?.texture ?? null;
  }

  /** The same of its masks: in their order as red and green, which are not multiplied by the picture's alpha, and
   *  are never sRGB. With `flipY` the top is at v = 1. It is all 0 until the worker has heard of this renderer. */
  masks(player: Player, options: {flipY?: boolean} = {}): WebGLTexture | null {
    checkOptions(options, {flipY: FLAG});
    return this._copy(player, {...options, ofMasks: true})?.texture ?? null;
  }

  /** @internal Brings a copy of a player's canvas up to date. Its end is a "pagedelete". */
  _copy(player: Player, painting: Painting): Page | undefined {
    this.#checkAlive();
    const {ofMasks, flipY} = painting;
    const own = this.#imageOf(player);
    const picture = player._picture;
    const executor = picture && this.#executorOf(player._connection);
    if (!executor) {
      return undefined;
    }
    const {device, copies} = executor;
    const [key, image] = ofMasks ? [-player._id, executor.masksOf(player._id)] : [player._id, own];
    let copy = copies.get(key);
    if (copy?.picture === picture && copy.source === image && copy.version === image?.version && copy.flipY === flipY) {
      return copy.texture;
    }
    const {width, height} = picture;
    return device.borrow((state) => {
      if (copy?.texture.width !== width || copy.texture.height !== height) {
        executor.dropCopy(key);
        copy = {texture: device.createTexture(state, ofMasks ? Format.RGBA8 : device.target, width, height)};
        copies.set(key, copy);
      }
      const source = image?.texture || ofMasks ? image : this.#uploadPixels(picture);
      executor.paint(state, source, picture, copy.texture, {x: 0, y: 0, width, height}, painting);
      if (source && source !== image) {
        this.#dropPixels(source);
      }
      return Object.assign(copy, {picture, source: image, version: image?.version, flipY}).texture;
    });
  }

  /** Deletes its textures and its programs. It may be called at any time, and more than once. */
  dispose(): void {
    this.#disposed = true;
    this.#attached.clear();
    this.#lose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkAlive(): void {
    if (this.#disposed) {
      throw new VspriteError("disposed", "the renderer was disposed of");
    }
  }

  #getDevice(): Device | undefined {
    if (!this.#device && !this.#gl.isContextLost()) {
      this.#device = new Device(this.#gl, this.#options.linearLight ?? false);
    }
    return this.#device;
  }

  /** An engine that was attached makes no RGBA meanwhile. Any other does, so that its pictures can be drawn the
   *  moment that the context is back. */
  #lose(): void {
    for (const [connection, executor] of this.#executors) {
      executor._close();
      if (!this.#attached.has(connection)) {
        executor.dispose();
        this.#executors.delete(connection);
      }
    }
    this.#device?.dispose();
    this.#device = this.#batch = undefined;
  }

  #executorOf(connection: Connection): Executor | undefined {
    const known = this.#executors.get(connection);
    if (known && known.device === this.#device) {
      return known;
    }
    const device = this.#getDevice();
    if (!device || connection.closed) {
      return undefined;
    }
    for (const ended of [...this.#executors.keys()].filter(({closed}) => closed)) {
      this.#executors.delete(ended);
      this.#attached.delete(ended);
    }
    // WebGL 1 makes mipmaps only for sides that are powers of two.
    const options = {...this.#options, needsPowerOfTwo: this.#options.mipmaps && !isWebGL2(this.#gl)};
    const executor = new Executor(connection, device, options, {
      changed: () => this.dispatchEvent(new Event("change")),
      pageDeleted: (page) => this.dispatchEvent(Object.assign(new Event("pagedelete"), {page})),
      failed: (error) => {
        if (this.dispatchEvent(new ErrorEvent("error", {error, message: error.message, cancelable: true}))) {
          console.error(error);
        }
      },
    });
    known?.dispose();
    this.#executors.set(connection, executor);
    return executor;
  }

  #imageOf(player: Player): Image | undefined {
    check("the player", player, PLAYER);
    return player.disposed ? undefined : this.#executorOf(player._connection)?.images.get(player._id);
  }

  /** Undefined if the sprite recolours none of its masks. */
  #colorsOf({player, recolor}: Sprite): MaskColors | undefined {
    if (!recolor) {
      return undefined;
    }
    check("recolor", recolor, COLORS);
    if (this.#options.ownBatch) {
      throw new VspriteError("unsupported", "a sprite cannot recolour with ownBatch; call its player's recolor");
    }
    const colors = player._masks.map((mask) => {
      const color = Object.hasOwn(recolor, mask) ? (recolor[mask] ?? null) : null;
      return color === null ? undefined : toRgba(color);
    });
    return colors.some(Boolean) ? colors : undefined;
  }

  /** Stands in for the worker's first list, which a page that draws at once cannot wait for. */
  #uploadPixels(picture: LazyPicture | null): Image | undefined {
    const device = this.#device;
    const pixels = picture?.bounds.width ? picture._findPixels() : undefined;
    if (!device || !picture || !pixels?.length) {
      return undefined;
    }
    const {width, height} = picture;
    return device.borrow((state) => {
      const texture = device.createTexture(state, device.target, width, height);
      state.store(device.gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, Number(picture.straightAlpha));
      device.upload(state, texture, {x: 0, y: 0, width, height}, pixels);
      return Image.ofCanvas(picture, texture);
    });
  }

  #dropPixels({texture}: Image): void {
    if (texture) {
      this.#device?.deleteTexture(texture);
    }
  }
}
