// Draws a player and its background together. A glow adds light to what lies behind it, which a page cannot do with a
// see-through canvas.
import {Renderer} from "vsprite";

const SQUARE_CSS_PIXELS = 12;
const VERTEX = "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }";
const CHECKERBOARD = `precision highp float;
  uniform float side;
  void main() {
    vec2 square = floor(gl_FragCoord.xy / side);
    gl_FragColor = vec4(vec3(0.4 + 0.133 * mod(square.x + square.y, 2.0)), 1.0);
  }`;

/** @param {WebGLRenderingContext} gl Its state then stays as this leaves it, as a Renderer changes none. */
function useCheckerboard(gl) {
  const program = gl.createProgram();
  for (const [type, source] of new Map([
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, CHECKERBOARD],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, "corner");
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return gl.getUniformLocation(program, "side");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("vsprite").Engine} engine
 * @param {() => void} onStale Hears that it should be drawn again.
 * @returns {(player: import("vsprite").Player, colour: string) => void} The colour is "#rrggbb", or "" for squares.
 */
export function prepareCanvas(canvas, engine, onStale) {
  /** @type {WebGLContextAttributes} */
  const form = {alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true};
  const gl = canvas.getContext("webgl2", form) ?? canvas.getContext("webgl", form);
  if (!gl) {
    throw new Error("The viewer needs WebGL, which this browser lacks or has turned off.");
  }
  const renderer = new Renderer(gl);
  renderer.attach(engine);
  renderer.addEventListener("change", onStale);
  new ResizeObserver(onStale).observe(canvas);
  let side = useCheckerboard(gl);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => (side = useCheckerboard(gl)));

  return (player, colour) => {
    const {width, height, displayWidth, displayHeight, pivotX, pivotY} = player.clip.info;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, {width, height});
    }
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (colour) {
      const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
      gl.clearColor(red, green, blue, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    } else {
      gl.uniform1f(side, Math.max(Math.round((SQUARE_CSS_PIXELS * width) / (canvas.clientWidth || width)), 1));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    const sprite = {player, x: pivotX, y: pivotY, scaleX: width / displayWidth, scaleY: height / displayHeight};
    renderer.draw([sprite], {width, height});
  };
}
