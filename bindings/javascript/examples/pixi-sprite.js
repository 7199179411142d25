import {BufferImageSource, Rectangle, Sprite, Texture} from "pixi.js";

/** A PixiJS sprite that shows a vsprite player, with the clip's pivot as its origin. Its pointer events go by the
 *  picture's alpha. */
export class ClipSprite extends Sprite {
  #listening = new AbortController();

  /** @param {import("vsprite").Player} player */
  constructor(player) {
    super();
    this.player = player;
    player.addEventListener("picture", () => this.#show(), {signal: this.#listening.signal});
    this.#show();
  }

  /** @override @param {import("pixi.js").PointData} point */
  containsPoint({x, y}) {
    return this.player.alphaAt(x, y, {}) > 127;
  }

  /** @override @param {import("pixi.js").DestroyOptions} [options] */
  destroy(options) {
    this.#listening.abort();
    this.#replace(Texture.EMPTY);
    super.destroy(options);
  }

  #show() {
    const {picture} = this.player;
    if (!picture) {
      this.#replace(Texture.EMPTY);
      return;
    }
    const {pixels: resource, width, height} = picture;
    const {source} = this.texture;
    if (source instanceof BufferImageSource && source.width === width && source.height === height) {
      source.resource = resource;
      source.update();
    } else {
      this.#replace(
        new Texture({
          source: new BufferImageSource({
            resource,
            width,
            height,
            format: "rgba8unorm",
            alphaMode: "premultiplied-alpha",
          }),
          orig: new Rectangle(0, 0, picture.displayWidth, picture.displayHeight),
        }),
      );
    }
    this.anchor.set(picture.pivotX / width, picture.pivotY / height);
  }

  /** @param {Texture} texture */
  #replace(texture) {
    const old = this.texture;
    this.texture = texture;
    if (old !== Texture.EMPTY) {
      old.destroy(true);
    }
  }
}
