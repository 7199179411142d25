// What the adapters' tests use inside the page, beside page.js.

/** Premultiplied pixels over an opaque grey. */
export const over = (pixels, grey) =>
  pixels.map((value, i) =>
    i % 4 === 3 ? 255 : Math.min(Math.round(value + (grey * (255 - pixels[i | 3])) / 255), 255),
  );

/** Counts draws to the canvas, and calls that send texels, in every context of the page. */
export function spy() {
  const counts = {draws: 0, uploads: 0};
  for (const {prototype} of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of Object.keys(prototype).filter((name) =>
      /^(draw(Arrays|Elements)|(compressedT|t)ex(Sub)?Image)/.test(name),
    )) {
      const original = prototype[name];
      prototype[name] = function (...values) {
        if (name.startsWith("draw")) {
          counts.draws += Number(!this.getParameter(this.FRAMEBUFFER_BINDING));
        } else {
          counts.uploads += Number(values.some((value) => value instanceof Object));
        }
        return original.apply(this, values);
      };
    }
  }
  return counts;
}

export async function until(holds) {
  while (!(await holds())) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export async function show({player}, frame) {
  player.seek(frame);
  await player.ready();
}

export const PORTRAIT = {slot: "portrait=face.png"};

export async function loadFace() {
  const image = Object.assign(new Image(), {src: "/face.png"});
  await image.decode();
  return image;
}

/** The manual's rule: a pixel turns to the colour times its own brightest channel. */
export function recolored(pixels, mask, [red, green, blue, strength = 1]) {
  return pixels.map((value, i) => {
    const shade = Math.max(...pixels.subarray(i & ~3, i | 3));
    const share = (strength * mask[i >> 2]) / 255;
    return i % 4 === 3 ? value : Math.round(value + (shade * [red, green, blue][i % 4] - value) * share);
  });
}

export async function loseAndRestore(gl) {
  const {canvas} = gl;
  const heard = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve, {once: true}));
  const losing = gl.getExtension("WEBGL_lose_context");
  losing.loseContext();
  (await heard("webglcontextlost")).preventDefault();
  await new Promise((resolve) => setTimeout(resolve));
  losing.restoreContext();
  await heard("webglcontextrestored");
}
