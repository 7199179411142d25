// A renderer's pages as Phaser's textures, and a player's part of one as Phaser's frame.
import Phaser from "phaser";
import type {Page, SpriteFrame} from "../index.js";
import type {Look, Sheets} from "./stage.js";

type Texture = Phaser.Textures.Texture;
type WebGLRenderer = Phaser.Renderer.WebGL.WebGLRenderer;

/** Lends Phaser a texture, which that must neither make nor fill. */
class PageWrapper extends Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper {
  constructor(renderer: WebGLRenderer, {texture, width, height}: Page) {
    const {LINEAR, CLAMP_TO_EDGE, RGBA} = renderer.gl;
    super(renderer, 0, LINEAR, LINEAR, CLAMP_TO_EDGE, CLAMP_TO_EDGE, RGBA, undefined, width, height);
    this.webGLTexture = texture;
  }

  override createResource(): void {}

  /** Phaser sets a filter by filling the texture anew, as it does for a game of pixel art. */
  override update(
    ...[, , , , , , filter]: Parameters<Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper["update"]>
  ): void {
    const {gl, glTextureUnits} = this.renderer;
    glTextureUnits.bind(this, 0);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, (this.minFilter = filter));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, (this.magFilter = filter));
  }
}

/** The texture manager does not list them, so that it neither restores nor deletes one. */
export function pageTextures(game: Phaser.Game): Sheets<Texture> {
  const renderer = game.renderer as WebGLRenderer;
  return {
    wrap: (page) => {
      const {width, height} = page;
      const texture = new Phaser.Textures.Texture(
        game.textures,
        "vsprite",
        new PageWrapper(renderer, page),
        width,
        height,
      );
      texture.add("__BASE", 0, 0, 0, width, height);
      return texture;
    },
    drop: ({source: [source]}) => source?.glTexture && renderer.glTextureUnits.unbindTexture(source.glTexture),
    isBottomUp: true,
  };
}

type Crop = Record<"cx" | "cy" | "cw" | "ch" | "u0" | "v0" | "u1" | "v1", number>;

/** Phaser takes a frame's texels to be its pixels, and a texture to lie bottom up. So this one's cut is in pixels
 *  from (0, 0), and it works out its own texture coordinates. */
export class PageFrame extends Phaser.Textures.Frame {
  readonly blank: Texture;

  constructor(blank: Texture) {
    super(blank, "vsprite", 0, 0, 0, 0, 0);
    this.blank = blank;
    this.customPivot = true;
  }

  show({size, part, box}: Look<Texture>): void {
    const {u0 = 0, v0 = 0, u1 = 0, v1 = 0}: Partial<SpriteFrame> = part?.frame ?? {};
    this.texture = part?.sheet ?? this.blank;
    this.source = this.texture.source[0] ?? this.source;
    this.pivotX = size.pivotX / size.width;
    this.pivotY = size.pivotY / size.height;
    this.setSize(box.width, box.height);
    this.setTrim(size.displayWidth, size.displayHeight, box.x, box.y, box.width, box.height);
    this.setUVs(box.width, box.height, u0, v0, u1, v1);
  }

  override setCropUVs(...values: Parameters<Phaser.Textures.Frame["setCropUVs"]>): object {
    const crop = super.setCropUVs(...values) as Crop;
    const u = (x: number) => this.u0 + ((this.u1 - this.u0) * x) / (this.cutWidth || 1);
    const v = (y: number) => this.v0 + ((this.v1 - this.v0) * y) / (this.cutHeight || 1);
    return Object.assign(crop, {u0: u(crop.cx), v0: v(crop.cy), u1: u(crop.cx + crop.cw), v1: v(crop.cy + crop.ch)});
  }
}
