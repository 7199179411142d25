// What the adapters for game engines share: a renderer in the host's context, whose pages the host's own sprites show.
import {check} from "../check.js";
import {
  type Box,
  Clip,
  type Dimensions,
  type Engine,
  type Page,
  type Player,
  type PlayerOptions,
  Renderer,
  type RendererOptions,
  type SpriteFrame,
  VspriteError,
} from "../index.js";

/** A pointer hits what has more alpha than this. */
const HIT_ALPHA = 127;

/** A sheet is the host's own object for a page. */
export interface Sheets<Sheet> {
  wrap(page: Page): Sheet;
  /** The renderer deletes the texture, so this must not. */
  drop(sheet: Sheet): void;
  /** The host's shaders expect a picture's top at v = 1. */
  readonly isBottomUp?: boolean;
}

/** What a host's sprite is to show. */
export interface Look<Sheet> {
  readonly size: Dimensions;
  /** The size or the pivot differs from the last look's, as when another clip plays. */
  readonly isResized: boolean;
  /** Null if there is nothing to draw. */
  readonly part: {readonly sheet: Sheet; readonly frame: SpriteFrame} | null;
  /** What the part covers, in pixels of the display size from the top left corner. */
  readonly box: Box;
}

const NOWHERE: Box = {x: 0, y: 0, width: 0, height: 0};
const MEASURES = ["displayWidth", "displayHeight", "width", "height", "pivotX", "pivotY"] as const;

/** The stage of the clip's engine, among those of one entry point. */
export function stageOf<Kind>(stages: WeakMap<Engine, Kind>, clip: Clip, entry: string): Kind {
  check("the clip", clip, ["a Clip", (value) => value instanceof Clip]);
  const stage = stages.get(clip.engine);
  if (!stage) {
    throw new VspriteError("argument", `open the clip with an engine from createEngine of "vsprite/${entry}"`);
  }
  return stage;
}

/** For a host's ticker. An update fails only if the engine has ended, which that tells in its own way. */
export function tick(engine: Engine, milliseconds: number): void {
  engine.update(Math.max(milliseconds, 0) / 1000).catch(() => {});
}

export class Stage<Sheet> {
  readonly renderer: Renderer;
  readonly #gl: WebGLRenderingContext | WebGL2RenderingContext;
  readonly #sheets: Sheets<Sheet>;
  readonly #wrapped = new Map<Page, Sheet>();
  /** Held weakly, so that a sprite which the game drops is freed as any other is. */
  readonly #actors = new Set<WeakRef<Actor<Sheet>>>();

  constructor(
    engine: Engine,
    gl: WebGLRenderingContext | WebGL2RenderingContext,
    sheets: Sheets<Sheet>,
    options: RendererOptions = {},
  ) {
    this.#gl = gl;
    this.#sheets = sheets;
    this.renderer = new Renderer(gl, {...options, ownBatch: true});
    this.renderer.attach(engine);
    this.renderer.addEventListener("change", () => this.#refresh());
    this.renderer.addEventListener("pagedelete", ({page}) => {
      const sheet = this.#wrapped.get(page);
      if (sheet) {
        this.#refresh();
        this.#wrapped.delete(page);
        sheets.drop(sheet);
      }
    });
  }

  /** Starts a player. `show` is called at once, and whenever the look changes. */
  cast(clip: Clip, options: PlayerOptions, show: (look: Look<Sheet>, player: Player) => void): Actor<Sheet> {
    const {player, created} = clip._startPlayer(options);
    created.catch((error: VspriteError) => error.code === "disposed" || reportError(error));
    const actor = new Actor(player, show, () => this.#masksOf(player));
    this.#actors.add(new WeakRef(actor));
    return actor;
  }

  readonly #sheetOf = (page: Page): Sheet => {
    const sheet = this.#wrapped.get(page) ?? this.#sheets.wrap(page);
    this.#wrapped.set(page, sheet);
    return sheet;
  };

  #masksOf(player: Player): Sheet | null {
    const page =
      !this.#gl.isContextLost() && this.renderer._copy(player, {ofMasks: true, flipY: this.#sheets.isBottomUp});
    return page ? this.#sheetOf(page) : null;
  }

  #refresh(): void {
    // The news of a lost context comes later than the loss.
    const isLost = this.#gl.isContextLost();
    for (const weak of this.#actors) {
      const actor = weak.deref();
      actor?.refresh(isLost ? null : this.renderer.sprite(actor.player), this.#sheetOf);
      if (!actor || actor.player.disposed) {
        this.#actors.delete(weak);
      }
    }
  }
}

/** The player of one of the host's sprites. */
export class Actor<Sheet> {
  readonly player: Player;
  #show: ((look: Look<Sheet>, player: Player) => void) | undefined;
  readonly #findMasks: () => Sheet | null;
  #showMasks: ((sheet: Sheet | null) => void) | undefined;
  #frame: SpriteFrame | null = null;
  #size: Dimensions;

  constructor(player: Player, show: (look: Look<Sheet>, player: Player) => void, findMasks: () => Sheet | null) {
    this.player = player;
    this.#findMasks = findMasks;
    this.#show = show;
    this.#size = player.clip.info;
    show({size: this.#size, isResized: true, part: null, box: NOWHERE}, player);
  }

  refresh(frame: SpriteFrame | null, sheetOf: (page: Page) => Sheet): void {
    this.#showMasks?.(this.#findMasks());
    if (frame === this.#frame) {
      return;
    }
    const size = this.player.picture ?? this.#size;
    const isResized = MEASURES.some((name) => size[name] !== this.#size[name]);
    const [across, down] = [size.displayWidth / size.width, size.displayHeight / size.height];
    const {x, y, width, height} = frame?.quad ?? NOWHERE;
    const box = {x: x * across, y: y * down, width: width * across, height: height * down};
    this.#frame = frame;
    this.#size = size;
    this.#show?.({size, isResized, part: frame && {sheet: sheetOf(frame.page), frame}, box}, this.player);
  }

  /** Keeps a copy of the masks from now on. `show` is called at once, and whenever its sheet may have changed. */
  followMasks(show: (sheet: Sheet | null) => void): void {
    (this.#showMasks = show)(this.#findMasks());
  }

  /** Whether a pointer hits the picture there, in the units of a look's box. */
  covers(x: number, y: number): boolean {
    return this.player.alphaAt(...this.#toCanvas(x, y)) > HIT_ALPHA;
  }

  maskAt(mask: string, x: number, y: number): number {
    return this.player.maskAt(mask, ...this.#toCanvas(x, y));
  }

  #toCanvas(x: number, y: number): [number, number] {
    const {width, height, displayWidth, displayHeight} = this.#size;
    return [(x * width) / displayWidth, (y * height) / displayHeight];
  }

  dispose(): void {
    this.#showMasks?.(null);
    this.#show?.({size: this.#size, isResized: false, part: null, box: NOWHERE}, this.player);
    this.#show = this.#showMasks = undefined;
    this.player.dispose();
  }
}
