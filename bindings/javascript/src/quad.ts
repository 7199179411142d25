// The program and the vertices that draw one picture.
import {VspriteError} from "./error.js";
import {type Borrowed, type Context, isWebGL2} from "./gl-state.js";

// The quad covers `area` of the texture: its corner, then its size.
const VERTEX = `
attribute vec2 corner;
uniform vec4 area;
uniform mat3 to_clip;
varying vec2 uv;
void main() {
  uv = area.xy + corner * area.zw;
  gl_Position = vec4((to_clip * vec3(uv, 1.0)).xy, 0.0, 1.0);
}`;

const FRAGMENT = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D picture;
uniform vec4 tint;
varying vec2 uv;
void main() {
  gl_FragColor = texture2D(picture, uv) * tint;
}`;

// WebGL 2 and WebGL 1's extension give it the same number.
const VERTEX_ARRAY_BINDING = 0x85b5;

function link(gl: Context): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type);
    if (shader) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  gl.bindAttribLocation(program, 0, "corner");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new VspriteError("gl", `the shader did not link: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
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

export class Quad {
  readonly #gl: Context;
  readonly #arrays: ReturnType<typeof vertexArrays>;
  readonly #program: WebGLProgram;
  readonly #uniforms: Record<"area" | "toClip" | "tint", WebGLUniformLocation | null>;
  readonly #array: WebGLVertexArrayObject;
  readonly #corners: WebGLBuffer;

  constructor(gl: Context, state: Borrowed) {
    this.#gl = gl;
    this.#arrays = vertexArrays(gl);
    this.#program = link(gl);
    const find = (name: string) => gl.getUniformLocation(this.#program, name);
    this.#uniforms = {area: find("area"), toClip: find("to_clip"), tint: find("tint")};
    this.#array = this.#arrays.createVertexArray();
    this.#corners = gl.createBuffer();
    this.bind(state);
    state.set([gl.ARRAY_BUFFER_BINDING], (to: WebGLBuffer | null) => gl.bindBuffer(gl.ARRAY_BUFFER, to), this.#corners);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
  }

  bind(state: Borrowed): void {
    const bindArray = (array: WebGLVertexArrayObject | null) => this.#arrays.bindVertexArray(array);
    state.set([VERTEX_ARRAY_BINDING], bindArray, this.#array);
    this.#gl.useProgram(this.#program);
  }

  draw(area: number[], {a, b, c, d, e, f}: DOMMatrix, tint: number[]): void {
    const gl = this.#gl;
    gl.uniform4fv(this.#uniforms.area, area);
    gl.uniformMatrix3fv(this.#uniforms.toClip, false, [a, b, 0, c, d, 0, e, f, 1]);
    gl.uniform4fv(this.#uniforms.tint, tint);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#program);
    this.#gl.deleteBuffer(this.#corners);
    this.#arrays.deleteVertexArray(this.#array);
  }
}
