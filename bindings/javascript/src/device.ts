// What a renderer has in one life of its context: programs, a buffer of records, and a framebuffer.
import {VspriteError} from "./error.js";
import {Borrowed, type Context, deleteTexture, isWebGL2} from "./gl-state.js";
import {MERGE_GLSL, PRELUDE_GLSL, SPRITE_FRAG, SPRITE_VERT} from "./shaders.js";
import type {Box, Page} from "./types.js";

// These are the numbers of vsprite/render.h.
export const Format = {R8: 1, RG8: 2, RGBA8: 5, SRGB8: 7} as const;
export const Pipeline = {SPRITE: 0, PAIRS: 1, MERGE: 2, RECOLOR: 3, MASKS: 4, SLOT: 5} as const;
export const Blend = {NORMAL: 0, REPLACE: 3, ADD: 4} as const;
export const RECORD_FLOATS = 40;

const ATTRIBUTES = "corner axes tint flash picture texel canvas values masks recolor".split(" ");
// WebGL 2 and WebGL 1's extension give it the same number.
const VERTEX_ARRAY_BINDING = 0x85b5;

export interface Texture extends Page {
  readonly format: number;
}

export interface Draw {
  /** With none, it goes to the page's own framebuffer and viewport. */
  target?: {texture: Texture; viewport: Box};
  pipeline: number;
  straightens?: boolean;
  blend: number;
  textures: Texture[];
  /** Unless the pipeline is SPRITE. */
  matrix?: Float32Array;
  records: Float32Array;
}

interface Program {
  program: WebGLProgram;
  clip: WebGLUniformLocation | null;
  matrix: WebGLUniformLocation | null;
}

function vertexArrays(gl: Context): Pick<WebGL2RenderingContext, `${"create" | "bind" | "delete"}VertexArray`> {
  if (isWebGL2(gl)) {
    return gl;
  }
  const extension = gl.getExtension("OES_vertex_array_object");
  if (!extension) {
    throw new VspriteError("unsupported", "this WebGL 1 context lacks OES_vertex_array_object");
  }
  return {
    createVertexArray: () => extension.createVertexArrayOES(),
    bindVertexArray: (array) => extension.bindVertexArrayOES(array),
    deleteVertexArray: (array) => extension.deleteVertexArrayOES(array),
  };
}

/** The internal format and the layout of texels. */
function formatOf(gl: Context, format: number): [GLenum, GLenum] {
  if (!isWebGL2(gl)) {
    const layout = format === Format.R8 ? gl.LUMINANCE : format === Format.RG8 ? gl.LUMINANCE_ALPHA : gl.RGBA;
    return [layout, layout];
  }
  if (format < Format.RGBA8) {
    return format === Format.R8 ? [gl.R8, gl.RED] : [gl.RG8, gl.RG];
  }
  return [format === Format.SRGB8 ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA];
}

export class Device {
  readonly gl: Context;
  /** The format of render targets. */
  readonly target: number;
  readonly abilities: {hasInstancing: boolean; hasLowPrecision: boolean; maxTextureSize: number};
  /** WebGL 1 promises only eight, which do for all but masks and slots. */
  readonly #attributes: string[];
  readonly #arrays: ReturnType<typeof vertexArrays>;
  readonly #array: WebGLVertexArrayObject;
  readonly #records: WebGLBuffer;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #programs = new Map<string, Program>();
  #hasAttributes = false;
  #isLost = false;

  constructor(gl: Context, linearLight: boolean) {
    this.gl = gl;
    this.target = linearLight ? Format.SRGB8 : Format.RGBA8;
    this.abilities = {
      hasInstancing: isWebGL2(gl),
      hasLowPrecision: !gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision,
      maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
    };
    this.#attributes = ATTRIBUTES.slice(0, gl.getParameter(gl.MAX_VERTEX_ATTRIBS) as number);
    this.#arrays = vertexArrays(gl);
    this.#array = this.#arrays.createVertexArray();
    this.#records = gl.createBuffer();
    this.#framebuffer = gl.createFramebuffer();
  }

  get isLost(): boolean {
    return (this.#isLost ||= this.gl.isContextLost());
  }

  /** Does some work, and puts the page's state back. It does nothing once the context has been lost. */
  borrow<Result>(work: (state: Borrowed) => Result): Result | undefined {
    if (this.isLost) {
      return undefined;
    }
    const state = new Borrowed(this.gl);
    try {
      return work(state);
    } catch (error) {
      // A context may be lost at any call, and its queries then give null.
      if (!this.isLost) {
        throw error;
      }
      return undefined;
    } finally {
      if (!this.isLost) {
        state.giveBack();
      }
    }
  }

  createTexture(state: Borrowed, format: number, width: number, height: number, hasMipmaps = false): Texture {
    const {gl} = this;
    const largest = this.abilities.maxTextureSize;
    if (Math.max(width, height) > largest) {
      throw new VspriteError("limit", `the clip is ${width}x${height}, and a texture has at most ${largest} a side`);
    }
    const texture = gl.createTexture();
    const [internal, layout] = formatOf(gl, format);
    // A merge reads single texels.
    const filter = format === Format.R8 ? gl.NEAREST : gl.LINEAR;
    state.forUploads();
    state.bindTexture(0, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, layout, gl.UNSIGNED_BYTE, null);
    return {texture, width, height, format};
  }

  /** This stands in for getError, which would eat the page's errors. */
  canDrawTo(state: Borrowed, texture: Texture): boolean {
    this.#aim(state, texture);
    return this.gl.checkFramebufferStatus(this.gl.FRAMEBUFFER) === this.gl.FRAMEBUFFER_COMPLETE;
  }

  deleteTexture({texture}: Texture): void {
    if (!this.isLost) {
      deleteTexture(this.gl, texture);
    }
  }

  upload(state: Borrowed, {texture, format}: Texture, {x, y, width, height}: Box, bytes: Uint8Array): void {
    const {gl} = this;
    state.forUploads();
    state.bindTexture(0, texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, formatOf(gl, format)[1], gl.UNSIGNED_BYTE, bytes);
  }

  clear(state: Borrowed, texture: Texture): void {
    const {gl} = this;
    state.forDrawing();
    this.#aim(state, texture);
    state.once(gl.COLOR_CLEAR_VALUE, () => {
      const saved = [...(gl.getParameter(gl.COLOR_CLEAR_VALUE) as Float32Array)] as Parameters<Context["clearColor"]>;
      gl.clearColor(0, 0, 0, 0);
      return () => gl.clearColor(...saved);
    });
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  read(state: Borrowed, texture: Texture): Uint8Array<ArrayBuffer> {
    const {gl} = this;
    const pixels = new Uint8Array(texture.width * texture.height * 4);
    this.#aim(state, texture);
    state.forReading();
    gl.readPixels(0, 0, texture.width, texture.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  draw(state: Borrowed, draw: Draw): void {
    const {gl} = this;
    const {target, textures, records} = draw;
    state.forDrawing();
    if (target) {
      const {x, y, width, height} = target.viewport;
      this.#aim(state, target.texture);
      state.viewport(x, y, width, height);
    }
    const units = 2 ** Math.ceil(Math.log2(Math.max(textures.length, 1)));
    const {clip, matrix} = this.#useProgram(state, draw, units);
    // A record's y points down, and a texture's top is its first row.
    gl.uniform4f(clip, target ? 1 : -1, 1, 0, 0);
    if (draw.matrix && draw.pipeline !== Pipeline.SPRITE) {
      gl.uniform4fv(matrix, draw.matrix);
    }
    // On a unit left over, the page may have bound the very texture that is being drawn to.
    for (let unit = 0; unit < units; unit++) {
      state.bindTexture(unit, (textures[unit] ?? textures[0])?.texture ?? null);
    }
    state.blend(draw.blend === Blend.NORMAL ? gl.ONE_MINUS_SRC_ALPHA : draw.blend === Blend.ADD ? gl.ONE : gl.ZERO);
    this.#useRecords(state, records);
    if (isWebGL2(gl)) {
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, records.length / RECORD_FLOATS);
    } else {
      gl.drawArrays(gl.TRIANGLES, 0, records.length / RECORD_FLOATS);
    }
  }

  /** Also when the context has been lost, as what was made before then must not be used after. */
  dispose(): void {
    const {gl} = this;
    if (!this.isLost) {
      this.#programs.forEach(({program}) => gl.deleteProgram(program));
      gl.deleteBuffer(this.#records);
      gl.deleteFramebuffer(this.#framebuffer);
      this.#arrays.deleteVertexArray(this.#array);
    }
    this.#isLost = true;
  }

  #aim(state: Borrowed, {texture}: Texture): void {
    const {gl} = this;
    const attach = (to: WebGLTexture | null) =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, to, 0);
    state.forPainting(this.#framebuffer);
    // A texture that is deleted keeps its memory for as long as it is attached.
    state.once("attachment", () => () => attach(null));
    attach(texture);
  }

  #useRecords(state: Borrowed, records: Float32Array): void {
    const {gl} = this;
    const bindArray = (array: WebGLVertexArrayObject | null) => this.#arrays.bindVertexArray(array);
    state.set([VERTEX_ARRAY_BINDING], bindArray, this.#array);
    state.bindBuffer(gl.ARRAY_BUFFER, gl.ARRAY_BUFFER_BINDING, this.#records);
    gl.bufferData(gl.ARRAY_BUFFER, records, gl.STREAM_DRAW);
    for (let place = 0; place < this.#attributes.length && !this.#hasAttributes; place++) {
      gl.vertexAttribPointer(place, 4, gl.FLOAT, false, RECORD_FLOATS * 4, place * 16);
      gl.enableVertexAttribArray(place);
      if (isWebGL2(gl)) {
        gl.vertexAttribDivisor(place, 1);
      }
    }
    this.#hasAttributes = true;
  }

  #useProgram(state: Borrowed, {pipeline, straightens = false}: Draw, units: number): Program {
    const {gl} = this;
    const switches = `#define PIPELINE ${pipeline}\n#define UNITS ${units}\n#define STRAIGHTENS ${Number(straightens)}\n`;
    const use = (program: WebGLProgram) => state.set([gl.CURRENT_PROGRAM], gl.useProgram.bind(gl), program);
    const known = this.#programs.get(switches);
    const program = known?.program ?? this.#link(switches);
    use(program);
    if (known) {
      return known;
    }
    const find = (name: string) => gl.getUniformLocation(program, name);
    for (let unit = 0; unit < units; unit++) {
      gl.uniform1i(find(`u_texture${unit}`), unit);
    }
    const made = {program, clip: find("u_clip"), matrix: find("u_matrix")};
    this.#programs.set(switches, made);
    return made;
  }

  #link(switches: string): WebGLProgram {
    const {gl} = this;
    const program = gl.createProgram();
    const head =
      `#version ${isWebGL2(gl) ? "300 es" : "100"}\n${switches}#define EFFECT 0\n` +
      `#define LINEAR_LIGHT ${Number(this.target === Format.SRGB8)}\n`;
    for (const [type, source] of [
      [gl.VERTEX_SHADER, `${head}#define FRAGMENT 0\n${PRELUDE_GLSL}${SPRITE_VERT}`],
      [gl.FRAGMENT_SHADER, `${head}#define FRAGMENT 1\n${PRELUDE_GLSL}${MERGE_GLSL}${SPRITE_FRAG}`],
    ] as const) {
      const shader = gl.createShader(type);
      if (shader) {
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
      }
    }
    this.#attributes.forEach((name, place) => gl.bindAttribLocation(program, place, `a_${name}`));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader)) ?? [];
      const log = [gl.getProgramInfoLog(program), ...logs].join(" ");
      gl.deleteProgram(program);
      throw new VspriteError("gl", `a shader did not link: ${log}`);
    }
    return program;
  }
}
