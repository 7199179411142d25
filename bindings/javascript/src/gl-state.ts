// Sets the WebGL state that a Renderer needs, and puts the page's own back.

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

export function isWebGL2(gl: Context): gl is WebGL2RenderingContext {
  return "bindSampler" in gl;
}

/** Some queries wait for the GPU's process, so a piece of state is saved only when it is first changed. */
export class Borrowed {
  readonly #gl: Context;
  readonly #undo = new Map<number | string, () => void>();

  constructor(gl: Context) {
    this.#gl = gl;
  }

  /** Sets the parameters that `apply` sets together. */
  set<Values extends unknown[]>(names: GLenum[], apply: (...values: Values) => void, ...values: Values): void {
    const [key = 0] = names;
    if (!this.#undo.has(key)) {
      const saved = names.flatMap((name) => this.#gl.getParameter(name) as unknown) as Values;
      this.#undo.set(key, () => apply(...saved));
    }
    apply(...values);
  }

  enable(capability: GLenum, isOn: boolean): void {
    const gl = this.#gl;
    const wasOn = gl.isEnabled(capability);
    const turn = (on: boolean) => (on ? gl.enable(capability) : gl.disable(capability));
    if (wasOn !== isOn) {
      turn(isOn);
      if (!this.#undo.has(capability)) {
        this.#undo.set(capability, () => turn(wasOn));
      }
    }
  }

  /** It also makes the unit the active one. */
  bindTexture(unit: number, texture: WebGLTexture | null): void {
    const gl = this.#gl;
    this.set([gl.ACTIVE_TEXTURE], (to: GLenum) => gl.activeTexture(to), gl.TEXTURE0 + unit);
    this.once(`unit ${unit}`, () => {
      const saved = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
      const sampler = isWebGL2(gl) ? (gl.getParameter(gl.SAMPLER_BINDING) as WebGLSampler | null) : null;
      const bindSampler = (to: WebGLSampler | null) => sampler && isWebGL2(gl) && gl.bindSampler(unit, to);
      bindSampler(null);
      return () => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        // The page may have had one of the renderer's own bound, which is gone by now.
        gl.bindTexture(gl.TEXTURE_2D, saved && deleted.has(saved) ? null : saved);
        bindSampler(sampler);
      };
    });
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }

  store(name: GLenum, value: number): void {
    this.set([name], (to: number) => this.#gl.pixelStorei(name, to), value);
  }

  /** For rows with no gaps, top first. */
  forUploads(): void {
    const gl = this.#gl;
    this.once("uploads", () => {
      this.store(gl.UNPACK_ALIGNMENT, 1);
      this.store(gl.UNPACK_FLIP_Y_WEBGL, 0);
      this.store(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
      if (isWebGL2(gl)) {
        [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS].forEach((name) => this.store(name, 0));
        this.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING, null);
      }
    });
  }

  forReading(): void {
    const gl = this.#gl;
    this.store(gl.PACK_ALIGNMENT, 4);
    if (isWebGL2(gl)) {
      [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS].forEach((name) => this.store(name, 0));
      this.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.PIXEL_PACK_BUFFER_BINDING, null);
    }
  }

  /** The framebuffer, the viewport, and the scissor and stencil tests stay. */
  forDrawing(): void {
    const gl = this.#gl;
    this.once("drawing", () => {
      this.set([gl.COLOR_WRITEMASK], gl.colorMask.bind(gl), true, true, true, true);
      const unwanted = [gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.SAMPLE_COVERAGE, gl.SAMPLE_ALPHA_TO_COVERAGE];
      [...unwanted, ...(isWebGL2(gl) ? [gl.RASTERIZER_DISCARD] : [])].forEach((each) => this.enable(each, false));
    });
  }

  /** For drawing to all of a framebuffer of the renderer's own, and reading from it. */
  forPainting(framebuffer: WebGLFramebuffer): void {
    const gl = this.#gl;
    this.once("painting", () => {
      const bind = (target: GLenum, binding: GLenum) =>
        this.set([binding], (to: WebGLFramebuffer | null) => gl.bindFramebuffer(target, to), framebuffer);
      if (isWebGL2(gl)) {
        bind(gl.DRAW_FRAMEBUFFER, gl.DRAW_FRAMEBUFFER_BINDING);
        bind(gl.READ_FRAMEBUFFER, gl.READ_FRAMEBUFFER_BINDING);
      } else {
        bind(gl.FRAMEBUFFER, gl.FRAMEBUFFER_BINDING);
      }
      this.enable(gl.SCISSOR_TEST, false);
      this.enable(gl.STENCIL_TEST, false);
    });
  }

  bindBuffer(target: GLenum, binding: GLenum, buffer: WebGLBuffer | null): void {
    this.set([binding], (to: WebGLBuffer | null) => this.#gl.bindBuffer(target, to), buffer);
  }

  viewport(x: number, y: number, width: number, height: number): void {
    const gl = this.#gl;
    this.once(gl.VIEWPORT, () => {
      const saved = [...(gl.getParameter(gl.VIEWPORT) as Int32Array)] as Parameters<Context["viewport"]>;
      return () => gl.viewport(...saved);
    });
    gl.viewport(x, y, width, height);
  }

  /** Adds the source to what lies behind, times this factor. */
  blend(behind: GLenum): void {
    const gl = this.#gl;
    this.enable(gl.BLEND, behind !== gl.ZERO);
    if (behind !== gl.ZERO) {
      const factors = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
      const equations = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
      this.set(factors, gl.blendFuncSeparate.bind(gl), gl.ONE, behind, gl.ONE, behind);
      this.set(equations, gl.blendEquationSeparate.bind(gl), gl.FUNC_ADD, gl.FUNC_ADD);
    }
  }

  /** These are the queries of a draw that wait for the GPU's process. */
  forgetBlending(): void {
    const gl = this.#gl;
    [gl.BLEND_SRC_RGB, gl.BLEND_EQUATION_RGB, gl.COLOR_WRITEMASK].forEach((key) => this.once(key, () => {}));
  }

  giveBack(): void {
    [...this.#undo.values()].reverse().forEach((undo) => undo());
  }

  /** Makes a change the first time only. It may return how to undo that. */
  once(key: number | string, change: () => (() => void) | void): void {
    if (!this.#undo.has(key)) {
      this.#undo.set(key, change() ?? (() => {}));
    }
  }
}

const deleted = new WeakSet<WebGLTexture>();

export function deleteTexture(gl: Context, texture: WebGLTexture): void {
  deleted.add(texture);
  gl.deleteTexture(texture);
}
