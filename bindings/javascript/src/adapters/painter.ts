// Brings players' pictures to 2D canvases through one WebGL context, as a page may have only about 16. So canvases
// share decoded frames and cached loops, and no RGBA is made.
import {type Engine, type Player, Renderer, type Sprite} from "../index.js";

/** Pictures are drawn side by side, up to this many pixels each way, and then copied out. A browser takes a snapshot
 *  of the whole drawing buffer for the first copy after each draw. */
const SHEET_SIDE = 1024;

/** A player and the canvas that shows it. */
export interface Easel {
  readonly player: Player;
  readonly context: CanvasRenderingContext2D;
  /** How many of the screen's pixels the picture spans, or 0 if that is not known. */
  shownWidth: number;
}

interface Place extends Sprite {
  easel: Easel;
  left: number;
  top: number;
  width: number;
  height: number;
}

export class Painter {
  readonly #gl: WebGLRenderingContext | WebGL2RenderingContext;
  readonly #renderer: Renderer;
  readonly #stale = new Set<Easel>();
  #isRestoring = false;

  /** Undefined if the browser has no WebGL. */
  static create(engine: Engine): Painter | undefined {
    const canvas = Object.assign(document.createElement("canvas"), {width: 1, height: 1});
    const form: WebGLContextAttributes = {antialias: false, depth: false};
    const gl = canvas.getContext("webgl2", form) ?? canvas.getContext("webgl", form);
    return gl ? new Painter(engine, gl) : undefined;
  }

  private constructor(engine: Engine, gl: WebGLRenderingContext | WebGL2RenderingContext) {
    this.#gl = gl;
    this.#renderer = new Renderer(gl, {mipmaps: true});
    this.#renderer.attach(engine);
    this.#renderer.addEventListener("change", () => {
      this.#isRestoring = gl.isContextLost();
      queueMicrotask(() => this.#paint());
    });
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#isRestoring = true;
    });
  }

  /** Has it painted before the page is next shown. */
  request(easel: Easel): void {
    if (this.#stale.size === 0) {
      queueMicrotask(() => this.#paint());
    }
    this.#stale.add(easel);
  }

  #paint(): void {
    // The canvases keep their last pictures meanwhile.
    if (this.#isRestoring || this.#gl.isContextLost()) {
      return;
    }
    let places: Place[] = [];
    let [left, top, bottom] = [0, 0, 0];
    for (const easel of this.#stale) {
      const {player, shownWidth} = easel;
      if (!player.picture) {
        continue;
      }
      const {displayWidth, displayHeight, pivotX, pivotY} = player.picture;
      // Each halving is one of the mipmaps, and the browser does the rest.
      const scale = shownWidth > 0 ? Math.min(2 ** Math.ceil(Math.log2(shownWidth / displayWidth)), 1) : 1;
      const [width, height] = [Math.ceil(displayWidth * scale), Math.ceil(displayHeight * scale)];
      if (left + width > SHEET_SIDE) {
        [left, top] = [0, bottom];
      }
      if (top + height > SHEET_SIDE && places.length > 0) {
        this.#copy(places);
        [places, left, top, bottom] = [[], 0, 0, 0];
      }
      const x = left + (pivotX * width) / player.picture.width;
      const y = top + (pivotY * height) / player.picture.height;
      const [scaleX, scaleY] = [width / displayWidth, height / displayHeight];
      places.push({player, x, y, scaleX, scaleY, easel, left, top, width, height});
      // A sprite's soft edge reaches a pixel beyond it.
      left += width + 2;
      bottom = Math.max(bottom, top + height + 2);
    }
    this.#stale.clear();
    if (places.length > 0) {
      this.#copy(places);
    }
  }

  #copy(places: Place[]): void {
    const gl = this.#gl;
    const sheet = gl.canvas;
    const right = Math.max(sheet.width, ...places.map(({left, width}) => left + width));
    const bottom = Math.max(sheet.height, ...places.map(({top, height}) => top + height));
    resize(sheet, right, bottom);
    gl.viewport(0, 0, right, bottom);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#renderer.draw(places);
    for (const {easel, left, top, width, height} of places) {
      resize(easel.context.canvas, width, height);
      easel.context.clearRect(0, 0, width, height);
      easel.context.drawImage(sheet, left, top, width, height, 0, 0, width, height);
    }
  }
}

function resize(canvas: HTMLCanvasElement | OffscreenCanvas, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, {width, height});
  }
}
