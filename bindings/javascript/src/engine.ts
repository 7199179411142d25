import {AMOUNT, check, checkOptions, CLOCK, FLAG, LIST, LOOPS, NAME, type Rules, WHOLE} from "./check.js";
import {Clip} from "./clip.js";
import {GameClock, PageClock} from "./clock.js";
import {Connection, ENGINE} from "./connection.js";
import {VspriteError} from "./error.js";
import {Resource} from "./resource.js";
import {nameOf, type Source, toBlob} from "./source.js";
import type {ClipEvent, Segment, Stats} from "./types.js";

export interface EngineOptions {
  /** Follow the page's clock, as by default. If false, the game calls `update`. */
  autoUpdate?: boolean;
  /** Each update waits for its frames, for replays and capture. */
  exact?: boolean;
  /** Memory for cached loops and reverse play: 64 MiB by default. */
  cacheBudgetBytes?: number;
  /** Bounds `totalBytes` of `stats`. By default there is no bound. */
  memoryBudgetBytes?: number;
  /** Where the package's dist/worker.js is served, if a bundler has left it behind. */
  workerUrl?: string | URL;
}

// As vsp_cache_policy counts.
const CACHE_POLICIES = ["auto", "always", "never"] as const;

export interface ClipOptions {
  /** "auto", the default, caches what is played over again if that is small, or smaller than its decoders. "always"
   *  caches whatever is played and fits in the budget. */
  cache?: (typeof CACHE_POLICIES)[number];
  /** Refuse a file that would otherwise play with a warning. */
  strict?: boolean;
  /** Snaps alpha within this many levels of 0 or 255. 4 clears the haze that other encoders leave. */
  alphaSnap?: number;
  /** Added to the clip's own. A segment replaces one of the same name. */
  segments?: readonly Segment[];
  events?: readonly ClipEvent[];
}

const ENGINE_RULES: Rules<EngineOptions> = {
  autoUpdate: FLAG,
  exact: FLAG,
  cacheBudgetBytes: AMOUNT,
  memoryBudgetBytes: AMOUNT,
  workerUrl: ["a URL", (value) => typeof value === "string" || value instanceof URL],
};
const CLIP_RULES: Rules<ClipOptions> = {
  cache: ['"auto", "always" or "never"', (value) => CACHE_POLICIES.some((name) => name === value)],
  strict: FLAG,
  alphaSnap: WHOLE,
  segments: LIST,
  events: LIST,
};
const SEGMENT_RULES: Rules<Segment> = {name: NAME, firstFrame: WHOLE, frameCount: WHOLE, loops: LOOPS};
const EVENT_RULES: Rules<ClipEvent> = {name: NAME, frame: WHOLE};

type ErrorListening = (
  type: "error",
  handler: ((event: ErrorEvent) => void) | EventListenerObject | null,
  options?: AddEventListenerOptions | boolean,
) => void;

/** One worker, which opens and decodes clips. Disposing of it ends its clips and players too. If the worker
 *  fails, it fires an ErrorEvent, "error", and has ended. */
export class Engine extends Resource {
  readonly #gameClock: GameClock | undefined;
  readonly #isExact: boolean;
  #timeScale = 1;
  declare addEventListener: ErrorListening;
  declare removeEventListener: ErrorListening;

  private constructor(connection: Connection, {autoUpdate = true, exact = false}: EngineOptions) {
    super("engine", connection, ENGINE);
    if (autoUpdate) {
      connection.clock = new PageClock(connection);
    } else {
      this.#gameClock = new GameClock(connection);
    }
    this.#isExact = exact;
    connection.reportFailureTo(this);
  }

  static async create(options: EngineOptions = {}): Promise<Engine> {
    checkOptions(options, ENGINE_RULES);
    const {workerUrl, ...values} = options;
    const engine = new Engine(new Connection(workerUrl), options);
    try {
      await engine._call("start", values);
    } catch (error) {
      engine.dispose();
      throw error;
    }
    return engine;
  }

  /** Bytes must stay as they are until the promise settles. */
  async open(source: Source, options: ClipOptions = {}): Promise<Clip> {
    this._checkAlive();
    checkOptions(options, CLIP_RULES);
    const {segments = [], events = [], cache = "auto"} = options;
    segments.forEach((segment) => checkOptions(segment, SEGMENT_RULES, ["name", "firstFrame", "frameCount"]));
    events.forEach((event) => checkOptions(event, EVENT_RULES, ["name", "frame"]));
    const id = this._connection.newId();
    const values = {...options, id, segments, events, cache: CACHE_POLICIES.indexOf(cache), name: nameOf(source)};
    const {info, warnings, canvas} = await this._call("open", {...values, blob: await toBlob(source)});
    return new Clip(this, id, {...info, warnings}, canvas);
  }

  /** Moves time on, for an engine without `autoUpdate`. When the promise resolves, the players show what is
   *  decoded and have fired their events. A game need not wait for that. */
  async update(seconds: number): Promise<void> {
    this._checkAlive();
    check("seconds", seconds, AMOUNT);
    if (!this.#gameClock) {
      throw new VspriteError("argument", "this engine updates itself; create it with autoUpdate: false");
    }
    await (this.#isExact ? this._call("update", {seconds}) : this.#gameClock.advance(seconds));
  }

  /** Multiplies time for the players on clock 0, as all are at first: 0 to 1024. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    check("timeScale", scale, AMOUNT);
    this.setClockScale(0, scale);
  }

  /** The same for any of the 32 clocks, as to stop a level and not its menu. */
  setClockScale(clock: number, scale: number): void {
    check("the clock", clock, CLOCK);
    check("the scale", scale, AMOUNT);
    this._checkAlive();
    this._connection.tell("setClockScale", {clock, value: scale});
    this.#timeScale = clock === 0 ? scale : this.#timeScale;
  }

  /** Frees the cache, idle decoders and spare buffers. Loops that are still playing fill it again. */
  purge(): Promise<void> {
    return this._call("purge");
  }

  stats(): Promise<Stats> {
    return this._call("stats");
  }
}
