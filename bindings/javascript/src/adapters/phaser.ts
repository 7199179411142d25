// vsprite/phaser: clips as game objects of Phaser 4. Importing it adds `this.load.clip` and `this.add.clip`.
import Phaser from "phaser";
import {
  type Clip,
  type ClipOptions,
  Engine,
  type EngineOptions,
  type Player,
  type PlayerOptions,
  VspriteError,
} from "../index.js";
import {PageFrame, pageTextures} from "./phaser-textures.js";
import {type Actor, type Look, Stage, stageOf, tick} from "./stage.js";

/* eslint-disable @typescript-eslint/no-namespace -- Phaser's types are namespaces. */
declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Opens a clip into `cache.custom.clip`. By default the address is the key with ".webm". */
      clip(key: string, url?: string, options?: ClipOptions): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      clip(x: number, y: number, clip: string | Clip, options?: PlayerOptions): ClipSprite;
    }
  }
}

/** Clock 0 is left to the game's other players, and those between are for scenes. */
const STOPPED_CLOCK = 31;

/** Has each sprite follow its scene's time. */
class Clocks {
  readonly #engine: Engine;
  /** With each sprite is the clock that it was last given, so that one which the game gave it stays. */
  readonly #scenes = new Map<Phaser.Scene, {clock: number; scale?: number; sprites: Map<ClipSprite, number>}>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.setClockScale(STOPPED_CLOCK, 0);
  }

  add(sprite: ClipSprite): void {
    const {scene} = sprite;
    const entry = this.#scenes.get(scene) ?? {clock: this.#freeClock(), sprites: new Map()};
    this.#scenes.set(scene, entry);
    entry.sprites.set(sprite, (sprite.player.clock = entry.clock));
    sprite.once(Phaser.GameObjects.Events.DESTROY, () => {
      entry.sprites.delete(sprite);
      if (entry.sprites.size === 0) {
        this.#scenes.delete(scene);
      }
    });
  }

  update(): void {
    for (const [{sys, time}, entry] of this.#scenes) {
      const isRunning = sys.isActive() && !time?.paused && !sys.anims.paused;
      const scale = isRunning ? Math.max((time?.timeScale ?? 1) * sys.anims.globalTimeScale, 0) : 0;
      if (scale !== entry.scale) {
        this.#engine.setClockScale(entry.clock, (entry.scale = scale));
      }
      for (const [sprite, given] of entry.sprites) {
        const clock = sprite.active ? entry.clock : STOPPED_CLOCK;
        if (clock !== given && !sprite.player.disposed) {
          entry.sprites.set(sprite, (sprite.player.clock = clock));
        }
      }
    }
  }

  #freeClock(): number {
    const taken = new Set([...this.#scenes.values()].map(({clock}) => clock));
    for (let clock = 1; clock < STOPPED_CLOCK; clock++) {
      if (!taken.has(clock)) {
        return clock;
      }
    }
    throw new VspriteError("limit", `at most ${STOPPED_CLOCK - 1} scenes can have clips at once; stop one first`);
  }
}

const stages = new WeakMap<Engine, {stage: Stage<Phaser.Textures.Texture>; clocks: Clocks}>();
const engines = new WeakMap<Phaser.Game, Promise<Engine>>();

async function startEngine(game: Phaser.Game, options: EngineOptions): Promise<Engine> {
  const {POST_STEP, DESTROY} = Phaser.Core.Events;
  let isDestroyed = false;
  game.events.once(DESTROY, () => (isDestroyed = true));
  if (!game.isBooted) {
    await new Promise((resolve) => game.events.once(Phaser.Core.Events.BOOT, resolve));
  }
  if (parseInt(Phaser.VERSION) < 4 || !(game.renderer instanceof Phaser.Renderer.WebGL.WebGLRenderer)) {
    throw new VspriteError("unsupported", "vsprite/phaser needs Phaser 4 with its WebGL renderer");
  }
  const {gl} = game.renderer;
  const engine = await Engine.create({...options, autoUpdate: false});
  if (isDestroyed) {
    engine.dispose();
    throw new VspriteError("disposed", "the game was destroyed");
  }
  const clocks = new Clocks(engine);
  stages.set(engine, {stage: new Stage(engine, gl, pageTextures(game)), clocks});
  game.events.once(DESTROY, () => engine.dispose());
  game.events.on(POST_STEP, (_: number, milliseconds: number) => {
    if (!engine.disposed) {
      clocks.update();
      tick(engine, milliseconds);
    }
  });
  return engine;
}

/** An engine that keeps the game's time, and ends with it. `load.clip` uses the newest, and makes one if there is
 *  none. */
export function createEngine(game: Phaser.Game, options: Omit<EngineOptions, "autoUpdate"> = {}): Promise<Engine> {
  const starting = startEngine(game, options);
  engines.set(game, starting);
  // The next load tries again.
  starting.catch(() => engines.get(game) === starting && engines.delete(game));
  return starting;
}

function cacheOf({cache}: Phaser.Game): Phaser.Cache.BaseCache {
  if (!cache.custom.clip) {
    const dispose = (_cache: unknown, _key: string, clip: Clip) => clip.dispose();
    cache.addCustom("clip").events.on(Phaser.Cache.Events.REMOVE, dispose);
  }
  return cache.addCustom("clip");
}

class ClipFile extends Phaser.Loader.File {
  readonly #engine: Promise<Engine>;

  constructor(loader: Phaser.Loader.LoaderPlugin, key: string, url: string | undefined, config: ClipOptions = {}) {
    const {game} = loader.systems;
    super(loader, {type: "clip", key, url, extension: "webm", responseType: "blob", cache: cacheOf(game), config});
    this.#engine = engines.get(game) ?? createEngine(game);
  }

  override async onProcess(): Promise<void> {
    this.state = Phaser.Loader.FILE_PROCESSING;
    const {loader} = this;
    try {
      // With no response, the address is a data URL.
      const source = this.xhrLoader?.response ? new File([this.xhrLoader.response], this.src) : this.src;
      this.data = await (await this.#engine).open(source, this.config);
    } catch (error) {
      console.error(error);
      loader.emit(Phaser.Loader.Events.FILE_LOAD_ERROR, this, error);
      this.onProcessError();
      return;
    }
    this.onProcessComplete();
  }
}

/** An image of the clip's display size, whose origin is the pivot. It flips about its origin, and `setInteractive`
 *  goes by the picture's alpha unless it is given a shape. */
export class ClipSprite extends Phaser.GameObjects.Image {
  /** It is disposed of with the sprite. */
  readonly player: Player;
  readonly #actor: Actor<Phaser.Textures.Texture>;
  readonly #frame: PageFrame;
  #masks: Phaser.Textures.Texture | undefined;
  /** As the game gave it. Phaser keeps only the part of it that one frame covers. */
  #crop: Parameters<Phaser.GameObjects.Image["setCrop"]> = [];

  /** The clip may be a key that `load.clip` was given. */
  constructor(scene: Phaser.Scene, x: number, y: number, clip: string | Clip, options?: PlayerOptions | null) {
    const opened: Clip | undefined = typeof clip === "string" ? cacheOf(scene.sys.game).get(clip) : clip;
    if (typeof clip === "string" && !opened) {
      throw new VspriteError("not-found", `no clip has the key "${clip}"; call this.load.clip in preload`);
    }
    const {stage, clocks} = stageOf(stages, opened as Clip, "phaser");
    super(scene, x, y, "__DEFAULT");
    this.#frame = new PageFrame(this.texture);
    this.#actor = stage.cast(opened as Clip, options ?? {}, (look) => this.#show(look));
    this.player = this.#actor.player;
    this.once(Phaser.GameObjects.Events.DESTROY, () => this.#actor.dispose());
    clocks.add(this);
  }

  /** The clip's masks as red and green, over the sprite's whole size, for a shader or a filter. It changes, so ask in
   *  each frame. From the first use on, each new picture is a copy on the GPU. */
  get maskTexture(): Phaser.Textures.Texture {
    if (!this.#masks) {
      const {blank} = this.#frame;
      this.#actor.followMasks((sheet) => (this.#masks = sheet ?? blank));
    }
    return this.#masks as Phaser.Textures.Texture;
  }

  /** A mask's value, 0 to 255, at the local x and y that a pointer event is given. */
  maskAt(mask: string, x: number, y: number): number {
    return this.#actor.maskAt(mask, ...this.#unflip(x, y));
  }

  override setCrop(...values: Parameters<Phaser.GameObjects.Image["setCrop"]>): this {
    return super.setCrop(...(this.#crop = values));
  }

  override setInteractive(...values: Parameters<Phaser.GameObjects.Image["setInteractive"]>): this {
    super.setInteractive(...values);
    if (this.input && (!this.input.customHitArea || values[0]?.pixelPerfect)) {
      this.input.hitAreaCallback = (_area, x, y) => this.#actor.covers(...this.#unflip(x, y));
    }
    return this;
  }

  #unflip(x: number, y: number): [number, number] {
    return [this.flipX ? 2 * this.displayOriginX - x : x, this.flipY ? 2 * this.displayOriginY - y : y];
  }

  #show(look: Look<Phaser.Textures.Texture>): void {
    this.#frame.show(look);
    this.frame = this.#frame;
    this.texture = this.#frame.texture;
    if (look.isResized) {
      this.setSizeToFrame().setOriginFromFrame();
    }
    if (this.isCropped) {
      super.setCrop(...this.#crop);
    }
  }
}

Phaser.Loader.FileTypesManager.register(
  "clip",
  function (this: Phaser.Loader.LoaderPlugin, key: string, url?: string, options?: ClipOptions) {
    this.addFile(new ClipFile(this, key, url, options));
    return this;
  },
);

Phaser.GameObjects.GameObjectFactory.register(
  "clip",
  function (
    this: Phaser.GameObjects.GameObjectFactory,
    x: number,
    y: number,
    clip: string | Clip,
    options?: PlayerOptions,
  ) {
    return this.existing(new ClipSprite(this.scene, x, y, clip, options));
  },
);
