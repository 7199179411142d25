/// <reference lib="esnext.disposable" preserve="true" />
import {check} from "./check.js";
import {VspriteError} from "./error.js";
import {Borrowed, type Context} from "./gl-state.js";
import {matrixOf, type Placement} from "./placement.js";
import {Player} from "./player.js";
import {Quad} from "./quad.js";
import type {Picture} from "./types.js";

/** A player, with where and how to draw it. */
export interface Sprite extends Placement {
  player: Player;
  /** Multiplies red, green and blue: 0 to 1 each. */
  tint?: readonly [number, number, number];
  opacity?: number;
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

interface Upload {
  readonly player: WeakRef<Player>;
  readonly texture: WebGLTexture;
  picture?: Picture;
}

/** How often to look for the textures of players that are gone. */
const SWEEP_MS = 1000;

/** Draws players in the page's own WebGL 1 or 2 context, and leaves its state as it was. While the context is
 *  lost it draws nothing, and it goes on once that is restored. */
export class Renderer {
  readonly #gl: Context;
  readonly #uploads = new Set<Upload>();
  #uploadOf = new WeakMap<Player, Upload>();
  #quad: Quad | undefined;
  #sweptAtMs = 0;
  #disposed = false;

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext) {
    check("the context", gl, ["a WebGL context", (value) => value instanceof Object && "drawArrays" in value]);
    this.#gl = gl;
    Renderer.#watchForLoss(gl, new WeakRef(this));
  }

  /** The canvas must not keep the renderer, or one that is dropped would keep its textures. */
  static #watchForLoss(gl: Context, weak: WeakRef<Renderer>): void {
    gl.canvas.addEventListener("webglcontextlost", () => {
      const renderer = weak.deref();
      if (renderer) {
        renderer.#forget();
      }
    });
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Blends the sprites, in their order, into the framebuffer that is bound. The viewport and the scissor and
   *  stencil tests apply, and the depth test does not. One with no picture is left out. */
  draw(sprites: Iterable<Sprite>, camera: Camera = {}): void {
    const gl = this.#gl;
    this.#borrow((state) => {
      state.forDrawing();
      const [, , pixelsWide = 0, pixelsHigh = 0] = gl.getParameter(gl.VIEWPORT) as Int32Array;
      const {width = pixelsWide, height = pixelsHigh} = camera;
      const down = camera.flipY ? 1 : -1;
      const toClip = new DOMMatrix([2 / width, 0, 0, (2 * down) / height, -1, -down]);
      const quad = (this.#quad ??= new Quad(gl, state));
      quad.bind(state);
      for (const sprite of sprites) {
        const picture = this.#bind(sprite.player, sprite.nearest ? gl.NEAREST : gl.LINEAR)?.picture;
        if (picture) {
          const {tint: [red, green, blue] = [1, 1, 1], opacity = 1} = sprite;
          const matrix = toClip.multiply(matrixOf(picture, sprite)).scaleSelf(picture.width, picture.height);
          const tint = [red * opacity, green * opacity, blue * opacity, sprite.additive ? 0 : opacity];
          quad.draw(visibleArea(picture), matrix, tint);
        }
      }
    });
  }

  /** The player's whole canvas, premultiplied and with its top at v = 0, for the page's own shaders. Ask for it
   *  each frame, which brings it up to date. Null if there is no picture, or the context is lost. */
  texture(player: Player): WebGLTexture | null {
    return this.#borrow(() => this.#bind(player)?.texture) ?? null;
  }

  /** Deletes its textures and its program. It may be called at any time, and more than once. */
  dispose(): void {
    this.#disposed = true;
    this.#uploads.forEach(({texture}) => this.#gl.deleteTexture(texture));
    this.#quad?.dispose();
    this.#forget();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #forget(): void {
    this.#uploads.clear();
    this.#uploadOf = new WeakMap();
    this.#quad = undefined;
  }

  #borrow<Result>(work: (state: Borrowed) => Result): Result | undefined {
    if (this.#disposed) {
      throw new VspriteError("disposed", "the renderer was disposed of");
    }
    if (this.#gl.isContextLost()) {
      return undefined;
    }
    this.#sweep();
    const state = new Borrowed(this.#gl);
    try {
      state.forTextures();
      return work(state);
    } catch (error) {
      // A context may be lost at any call, and its queries then give null.
      if (!this.#gl.isContextLost()) {
        throw error;
      }
      return undefined;
    } finally {
      state.giveBack();
    }
  }

  /** Binds the player's texture, with its picture in it. */
  #bind(player: Player, filter?: GLenum): Upload | undefined {
    check("the player", player, ["a Player", (value) => value instanceof Player]);
    const gl = this.#gl;
    const {picture} = player;
    if (!picture) {
      return undefined;
    }
    const upload = this.#uploadOf.get(player) ?? this.#add(player);
    gl.bindTexture(gl.TEXTURE_2D, upload.texture);
    if (filter) {
      setFilter(gl, filter);
    }
    if (upload.picture !== picture) {
      fill(gl, picture, upload.picture);
      upload.picture = picture;
    }
    return upload;
  }

  #add(player: Player): Upload {
    const gl = this.#gl;
    const upload = {player: new WeakRef(player), texture: gl.createTexture()};
    this.#uploads.add(upload);
    this.#uploadOf.set(player, upload);
    gl.bindTexture(gl.TEXTURE_2D, upload.texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    setFilter(gl, gl.LINEAR);
    return upload;
  }

  #sweep(): void {
    if (performance.now() - this.#sweptAtMs < SWEEP_MS) {
      return;
    }
    this.#sweptAtMs = performance.now();
    for (const upload of this.#uploads) {
      if (upload.player.deref()?.disposed ?? true) {
        this.#gl.deleteTexture(upload.texture);
        this.#uploads.delete(upload);
      }
    }
  }
}

function setFilter(gl: Context, filter: GLenum): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
}

function fill(gl: Context, {width, height, pixels, straightAlpha}: Picture, before: Picture | undefined): void {
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, straightAlpha);
  if (before?.width === width && before.height === height) {
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return;
  }
  const largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (Math.max(width, height) > largest) {
    throw new VspriteError("limit", `the clip is ${width}x${height}, and a texture has at most ${largest} a side`);
  }
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
}

/** The bounds, and a clear pixel round them for a scaled edge to fade out in, as a part of the texture. */
function visibleArea({bounds, width, height}: Picture): number[] {
  const left = Math.max(bounds.x - 1, 0);
  const top = Math.max(bounds.y - 1, 0);
  const right = Math.min(bounds.x + bounds.width + 1, width);
  const bottom = Math.min(bounds.y + bounds.height + 1, height);
  return [left / width, top / height, (right - left) / width, (bottom - top) / height];
}
