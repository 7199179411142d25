// vsprite/pixi: clips as sprites of PixiJS 8.
import {
  type DestroyOptions,
  ExternalSource,
  type PointData,
  Rectangle,
  type Renderer as PixiRenderer,
  Sprite,
  Texture,
  type TextureSource,
  type Ticker,
  UPDATE_PRIORITY,
  type WebGLRenderer,
} from "pixi.js";
import {
  type Clip,
  Engine,
  type EngineOptions,
  type Page,
  type Player,
  type PlayerOptions,
  VspriteError,
} from "../index.js";
import {type Actor, type Look, Stage, stageOf, tick} from "./stage.js";

const stages = new WeakMap<Engine, Stage<TextureSource>>();

function wrap(renderer: WebGLRenderer, {texture, width, height}: Page): TextureSource {
  const {gl} = renderer;
  const source = new ExternalSource({resource: texture, renderer, width, height});
  // PixiJS gives its default style only to the textures that it makes.
  if (source.scaleMode === "nearest") {
    renderer.texture.bindSource(source);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }
  return source;
}

/** A batch binds its sources until it is built anew, also one that no sprite shows. So this one stays valid. */
function drop(source: TextureSource): void {
  source.unload();
  source.resize(1, 1);
  source.autoGarbageCollect = true;
}

/** An engine that keeps the ticker's time, and ends with the renderer. Pass an Application after its `init`. */
export async function createEngine(
  {renderer, ticker}: {renderer: PixiRenderer; ticker: Ticker},
  options: Omit<EngineOptions, "autoUpdate"> = {},
): Promise<Engine> {
  if (!renderer || !ticker) {
    throw new VspriteError("argument", "createEngine needs a renderer and a ticker; await app.init() first");
  }
  if (!("gl" in renderer)) {
    throw new VspriteError("unsupported", 'vsprite/pixi needs WebGL; pass preference: "webgl" to app.init');
  }
  const engine = await Engine.create({...options, autoUpdate: false});
  // React, for one, may destroy an application while it is still starting.
  if (!renderer.renderPipes) {
    engine.dispose();
    throw new VspriteError("disposed", "the renderer was destroyed");
  }
  renderer.runners.destroy.add({destroy: () => engine.dispose()});
  stages.set(engine, new Stage(engine, renderer.gl, {wrap: (page) => wrap(renderer, page), drop}));
  const update = () => (engine.disposed ? ticker.remove(update) : tick(engine, ticker.deltaMS));
  // After the game's own listeners, and before the render, so that the worker decodes meanwhile.
  ticker.add(update, undefined, UPDATE_PRIORITY.LOW + 1);
  return engine;
}

/** A sprite of the clip's display size, anchored at its pivot. Pointer events go by the picture's alpha. */
export class ClipSprite extends Sprite {
  /** It is disposed of with the sprite. */
  readonly player: Player;
  readonly #actor: Actor<TextureSource>;
  #masks: Texture | undefined;
  readonly #texture = new Texture({
    source: Texture.EMPTY.source,
    frame: new Rectangle(0, 0, 1, 1),
    orig: new Rectangle(),
    trim: new Rectangle(),
  });

  constructor(clip: Clip, options: PlayerOptions = {}) {
    super();
    this.#actor = stageOf(stages, clip, "pixi").cast(clip, options, (look) => this.#show(look));
    this.player = this.#actor.player;
    this.texture = this.#texture;
  }

  /** The clip's masks as red and green, over the sprite's whole size, for a filter or a shader. Its `source` changes,
   *  so give that to a filter in each `apply`. From the first use on, each new picture is a copy on the GPU. */
  get maskTexture(): Texture {
    if (!this.#masks) {
      const masks = (this.#masks = new Texture({source: Texture.EMPTY.source, dynamic: true}));
      this.#actor.followMasks((sheet) => {
        if (masks.source !== (sheet ??= Texture.EMPTY.source)) {
          masks.source = sheet;
          masks.update();
        }
      });
    }
    return this.#masks;
  }

  /** A mask's value, 0 to 255, at a local point such as a pointer event's `getLocalPosition(sprite)`. */
  maskAt(mask: string, point: PointData): number {
    return this.#actor.maskAt(mask, ...this.#fromCorner(point));
  }

  override containsPoint(point: PointData): boolean {
    return this.#actor.covers(...this.#fromCorner(point));
  }

  override destroy(options?: DestroyOptions): void {
    if (!this.destroyed) {
      this.#actor.dispose();
      this.#texture.destroy();
      this.#masks?.destroy();
      // The options must not reach a source that other sprites share.
      this.texture = Texture.EMPTY;
      super.destroy(options);
    }
  }

  #fromCorner({x, y}: PointData): [number, number] {
    const {width, height} = this.#texture.orig;
    return [x + this.anchor.x * width, y + this.anchor.y * height];
  }

  #show({size, isResized, part, box}: Look<TextureSource>): void {
    const texture = this.#texture;
    const source = part?.sheet ?? Texture.EMPTY.source;
    const {u0 = 0, v0 = 0, u1 = 1, v1 = 1} = part?.frame ?? {};
    if (texture.source !== source) {
      texture.source = source;
    }
    texture.frame.set(u0 * source.width, v0 * source.height, (u1 - u0) * source.width, (v1 - v0) * source.height);
    texture.trim.set(box.x, box.y, box.width, box.height);
    if (isResized) {
      texture.orig.set(0, 0, size.displayWidth, size.displayHeight);
      this.anchor.set(size.pivotX / size.width, size.pivotY / size.height);
    }
    texture.update();
    this.onViewUpdate();
  }
}
