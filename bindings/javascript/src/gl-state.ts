// Sets the WebGL state that a Renderer needs, and puts the page's own back.

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

export function isWebGL2(gl: Context): gl is WebGL2RenderingContext {
  return "bindSampler" in gl;
}

/** Each method saves what it changes, so none may be used for the same thing in a loop. */
export class Borrowed {
  readonly #gl: Context;
  readonly #undo: (() => void)[] = [];

  constructor(gl: Context) {
    this.#gl = gl;
  }

  /** Saves some parameters, which `apply` sets together, and then sets them to `values` if those are given. */
  set<Values extends unknown[]>(names: GLenum[], apply: (...values: Values) => void, ...values: Values | []): void {
    const saved = names.flatMap((name) => this.#gl.getParameter(name) as unknown) as Values;
    this.#undo.push(() => apply(...saved));
    if (values.length > 0) {
      apply(...(values as Values));
    }
  }

  enable(capability: GLenum, isOn: boolean): void {
    const gl = this.#gl;
    const wasOn = gl.isEnabled(capability);
    const turn = (on: boolean) => (on ? gl.enable(capability) : gl.disable(capability));
    if (wasOn !== isOn) {
      turn(isOn);
      this.#undo.push(() => turn(wasOn));
    }
  }

  /** Makes texture unit 0 the active one, ready for tightly packed uploads. */
  forTextures(): void {
    const gl = this.#gl;
    const store = (name: GLenum, value: number) => this.set([name], (to: number) => gl.pixelStorei(name, to), value);
    this.set([gl.ACTIVE_TEXTURE], (unit: GLenum) => gl.activeTexture(unit), gl.TEXTURE0);
    this.set([gl.TEXTURE_BINDING_2D], (texture: WebGLTexture | null) => gl.bindTexture(gl.TEXTURE_2D, texture));
    store(gl.UNPACK_ALIGNMENT, 4);
    store(gl.UNPACK_FLIP_Y_WEBGL, 0);
    store(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
    if (isWebGL2(gl)) {
      [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS].forEach((name) => store(name, 0));
      const bind = (buffer: WebGLBuffer | null) => gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
      this.set([gl.PIXEL_UNPACK_BUFFER_BINDING], bind, null);
    }
  }

  /** Blends premultiplied colour. The framebuffer, the viewport, and the scissor and stencil tests stay. */
  forDrawing(): void {
    const gl = this.#gl;
    this.set(
      [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA],
      gl.blendFuncSeparate.bind(gl),
      gl.ONE,
      gl.ONE_MINUS_SRC_ALPHA,
      gl.ONE,
      gl.ONE_MINUS_SRC_ALPHA,
    );
    this.set(
      [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA],
      gl.blendEquationSeparate.bind(gl),
      gl.FUNC_ADD,
      gl.FUNC_ADD,
    );
    this.set([gl.COLOR_WRITEMASK], gl.colorMask.bind(gl), true, true, true, true);
    this.set([gl.CURRENT_PROGRAM], gl.useProgram.bind(gl));
    this.enable(gl.BLEND, true);
    for (const capability of [
      gl.CULL_FACE,
      gl.DEPTH_TEST,
      gl.DITHER,
      gl.SAMPLE_COVERAGE,
      gl.SAMPLE_ALPHA_TO_COVERAGE,
    ]) {
      this.enable(capability, false);
    }
    if (isWebGL2(gl)) {
      this.enable(gl.RASTERIZER_DISCARD, false);
      this.set([gl.SAMPLER_BINDING], (sampler: WebGLSampler | null) => gl.bindSampler(0, sampler), null);
    }
  }

  giveBack(): void {
    this.#undo.reverse().forEach((undo) => undo());
  }
}
