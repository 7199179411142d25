import {VspriteError} from "./error.js";
import type {Dimensions, Picture} from "./types.js";

type Canvas = HTMLCanvasElement | OffscreenCanvas;

interface Shown {
  readonly picture: Picture | null;
}

const screens = new WeakMap<Canvas, Screen>();

/** A canvas that shows the newest player that it was given to, and keeps that alive. */
export class Screen {
  readonly #canvas: Canvas;
  readonly #context: CanvasImageData & CanvasRect;
  #player: Shown | undefined;
  #size = "";

  static of(canvas: Canvas): Screen {
    return screens.get(canvas) ?? new Screen(canvas);
  }

  private constructor(canvas: Canvas) {
    const context = (canvas as OffscreenCanvas).getContext("2d");
    if (!context) {
      throw new VspriteError("argument", "the canvas has a context that is not 2D; for WebGL, use a Renderer");
    }
    this.#canvas = canvas;
    this.#context = context;
    screens.set(canvas, this);
    canvas.addEventListener("contextrestored", () => this.show(this.#player));
  }

  giveTo(player: Shown, size: Dimensions): void {
    this.#player = player;
    this.#fit(size);
    this.show(player);
  }

  show(player: Shown | undefined): void {
    if (player !== this.#player) {
      return;
    }
    const picture = player?.picture;
    if (picture) {
      this.#fit(picture);
      this.#context.putImageData(new ImageData(new Uint8ClampedArray(picture.pixels.buffer), picture.width), 0, 0);
    } else {
      this.#context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    }
  }

  #fit({width, height, displayWidth, displayHeight}: Dimensions): void {
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    const isSquare = displayWidth * height === displayHeight * width;
    const size = isSquare ? "" : `${width}px ${(width * displayHeight) / displayWidth}px`;
    if ("style" in canvas && size !== this.#size) {
      this.#size = size;
      canvas.style.aspectRatio = size && `${displayWidth} / ${displayHeight}`;
      // WebKit puts the canvas's own height before the ratio, unless the page has given it a size.
      canvas.style.contain = size && "size";
      canvas.style.containIntrinsicSize = size;
    }
  }
}
