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
