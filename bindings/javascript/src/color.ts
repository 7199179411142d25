// Colours as the page writes them, to the library's four numbers.
import {check, NUMBER, type Rule} from "./check.js";
import {VspriteError} from "./error.js";
import type {Color} from "./types.js";

export type Rgba = readonly [number, number, number, number];

const COLOR: Rule = [
  "a CSS colour, 0xrrggbb, or three or four numbers from 0 to 1",
  (value) =>
    Array.isArray(value)
      ? [3, 4].includes(value.length) && value.every((each) => NUMBER[1](each) && each >= 0 && each <= 1)
      : typeof value === "string" || (typeof value === "number" && value === (value & 0xffffff)),
];
const MAX_REMEMBERED = 256;

/** A crowd names the same few in every frame. */
const remembered = new Map<string, Rgba>();
let brush: OffscreenCanvasRenderingContext2D | undefined;

function parse(text: string): Rgba {
  brush ??= new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true}) as OffscreenCanvasRenderingContext2D;
  // A context ignores what is no colour.
  brush.fillStyle = brush.createLinearGradient(0, 0, 1, 1);
  brush.fillStyle = text;
  if (typeof brush.fillStyle !== "string") {
    throw new VspriteError("argument", `${JSON.stringify(text)} is no CSS colour, such as "crimson" or "#dc143c"`);
  }
  brush.clearRect(0, 0, 1, 1);
  brush.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = brush.getImageData(0, 0, 1, 1).data;
  if (remembered.size >= MAX_REMEMBERED) {
    remembered.clear();
  }
  const color = [red / 255, green / 255, blue / 255, alpha / 255] as const;
  remembered.set(text, color);
  return color;
}

export function toRgba(color: Color): Rgba {
  check("the colour", color, COLOR);
  if (typeof color === "string") {
    return remembered.get(color) ?? parse(color);
  }
  return typeof color === "number"
    ? [(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255, 1]
    : [color[0], color[1], color[2], color[3] ?? 1];
}
