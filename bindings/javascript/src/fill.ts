// The page's pictures, as the bytes that fill a slot.
import type {Rule} from "./check.js";
import {VspriteError} from "./error.js";
import type {Dimensions} from "./types.js";

/** What `fillSlot` takes. A Blob or File is an image file. */
export type SlotSource = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | ImageData | Blob;
type Decoded = Exclude<SlotSource, Blob>;

/** @internal Straight alpha, in sRGB. */
export interface Fill {
  pixels: Uint8Array;
  width: number;
  height: number;
}

/** A larger picture is shrunk first, as the worker's memory grows and never shrinks. */
const LEAST_LIMIT = 2048;

/** Unlike instanceof, it knows an object of another frame, and runs in a worker. */
const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice("[object ".length, -1);
const KINDS = ["HTMLImageElement", "HTMLCanvasElement", "OffscreenCanvas", "ImageBitmap", "ImageData", "Blob", "File"];

/** @internal */
export const SLOT_SOURCE: Rule = [
  "an image, a canvas, an ImageBitmap, ImageData, a Blob or null",
  (value) => value === null || KINDS.includes(kindOf(value)),
];

function makeContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext("2d", {willReadFrequently: true}) as OffscreenCanvasRenderingContext2D;
}

function drawable(source: Decoded): CanvasImageSource {
  if (!("data" in source)) {
    return source;
  }
  const context = makeContext(source.width, source.height);
  context.putImageData(source, 0, 0);
  return context.canvas;
}

function read(source: Decoded, canvas: Dimensions): Fill {
  const sides = "naturalWidth" in source ? [source.naturalWidth, source.naturalHeight] : [source.width, source.height];
  const limit = Math.max(LEAST_LIMIT, 2 * canvas.width, 2 * canvas.height);
  const [width = 0, height = 0] = sides.map((side) => Math.min(side, limit));
  if (width === 0 || height === 0) {
    throw new VspriteError("argument", "the slot's picture has no size; it may be empty or closed");
  }
  const isSrgb = "data" in source && source.colorSpace !== "display-p3";
  if (isSrgb && source.data.byteLength === 4 * width * height) {
    return {pixels: new Uint8Array(source.data), width, height};
  }
  const context = makeContext(width, height);
  context.imageSmoothingQuality = "high";
  try {
    context.drawImage(drawable(source), 0, 0, width, height);
    return {pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), width, height};
  } catch (cause) {
    const message =
      (cause as Error).name === "SecurityError"
        ? 'the slot\'s picture is from another origin; serve it with CORS, and give the image crossOrigin = "anonymous"'
        : `the slot's picture could not be read: ${(cause as Error).message}`;
    throw new VspriteError("argument", message, {cause});
  }
}

function refuse(name: string): (cause: unknown) => never {
  return (cause) => {
    throw new VspriteError("argument", `${name} could not be loaded as a picture`, {cause});
  };
}

async function readFile(file: Blob, canvas: Dimensions): Promise<Fill> {
  const bitmap = await createImageBitmap(file).catch(refuse((file as File).name ?? "the Blob"));
  try {
    return read(bitmap, canvas);
  } finally {
    bitmap.close();
  }
}

/** @internal What is decoded is read at once, so the page may draw on it or close it straight after. */
export function readFill(source: SlotSource, canvas: Dimensions): Fill | Promise<Fill> {
  if ("size" in source) {
    return readFile(source, canvas);
  }
  if ("naturalWidth" in source && !(source.complete && source.naturalWidth > 0)) {
    return source.decode().then(() => read(source, canvas), refuse(source.src.slice(0, 200) || "the image"));
  }
  return read(source, canvas);
}
