// What the tests use inside the page.
import {Engine} from "./node_modules/vsprite/dist/index.js";

export * from "./node_modules/vsprite/dist/index.js";

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, {once: true}));

/** A player with its first picture, on an engine that the test moves on. */
export async function load(name, options) {
  const engine = await Engine.create({autoUpdate: false, exact: true});
  const clip = await engine.open(name);
  const player = await clip.createPlayer(options);
  await player.ready();
  return {engine, clip, player};
}

/** A frame as `vsprite export` gives it: premultiplied. The options are its `raw` and `slot`. */
export async function exported(clip, frame, options) {
  return new Uint8Array(await (await fetch(`/export?${new URLSearchParams({clip, frame, ...options})}`)).arrayBuffer());
}

export function difference(pixels, wanted) {
  if (pixels.length !== wanted.length || !wanted.some(Boolean)) {
    throw new Error(`there are ${pixels.length} bytes for ${wanted.length}, or nothing to compare`);
  }
  return pixels.reduce((worst, value, i) => Math.max(worst, Math.abs(value - wanted[i])), 0);
}

export function readCanvas(canvas) {
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));
}

export function makeContext(kind, {width, height}) {
  return Object.assign(document.createElement("canvas"), {width, height}).getContext(kind, {
    antialias: false,
    preserveDrawingBuffer: true,
    stencil: true,
  });
}

/** Top row first. */
export function readContext(gl) {
  const {width, height} = gl.canvas;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const row = width * 4;
  return pixels.map((_, i) => pixels[(height - 1 - Math.floor(i / row)) * row + (i % row)]);
}

/** The code and the message of the VspriteError that some work throws. */
export async function failure(work) {
  try {
    await work();
    return "no failure";
  } catch (error) {
    return error.name === "VspriteError" ? `${error.code}: ${error.message}` : String(error);
  }
}

/** Collects garbage until something holds. */
export async function collectUntil(holds) {
  do {
    await globalThis.gc({type: "major", execution: "async"});
    await sleep(20);
  } while (!(await holds()));
}

/** First row first. */
export function readTexture(gl, texture, width, height) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return pixels;
}
