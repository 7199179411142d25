// vsprite/element: <vsprite-player>, which is used as <video> is. Importing it defines the element.
import {check, NUMBER} from "../check.js";
import {type Player, VspriteError} from "../index.js";
import {reflectAttributes, REFLECTED} from "./attributes.js";
import {Captions, type ClipTextTrack} from "./captions.js";
import {Dresser} from "./dresser.js";
import {Face} from "./face.js";
import {Loan} from "./library.js";
import type {Easel, Painter} from "./painter.js";

export type {ClipTextTrack};

declare global {
  interface HTMLElementTagNameMap {
    "vsprite-player": VspritePlayerElement;
  }
}

const TIMEUPDATE_MS = 250;
/** HTMLMediaElement's. A clip is downloaded whole, so it knows no state between these. */
const [HAVE_NOTHING, HAVE_ENOUGH_DATA] = [0, 4];

const SETTABLE = [...Object.keys(REFLECTED), "playbackRate", "volume", "currentTime"];

let audio: AudioContext | undefined;

/** A browser lets sound start only once the visitor has done something. */
function createVolume(): GainNode {
  if (!audio) {
    const context = (audio = new AudioContext());
    ["click", "keydown"].forEach((type) => addEventListener(type, () => context.resume(), {capture: true}));
  }
  const volume = audio.createGain();
  volume.connect(audio.destination);
  return volume;
}

// A server that renders pages has no HTMLElement, and only imports this.
const Base = globalThis.HTMLElement ?? Object;

export class VspritePlayerElement extends Base {
  static readonly observedAttributes = Object.keys(REFLECTED);

  declare src: string;
  declare poster: string;
  /** Plays this segment alone. `currentTime` and `duration` are then its own. */
  declare segment: string;
  /** The language to show, or several with commas between them, or "off". By default the default track shows. */
  declare subtitles: string;
  /** Colours for masks, as in "team: crimson; trim: #fc0". */
  declare recolor: string;
  declare autoplay: boolean;
  declare loop: boolean;
  declare muted: boolean;
  declare controls: boolean;
  declare width: number;
  declare height: number;

  readonly #face = new Face(this, () => this.#watch());
  readonly #captions = new Captions(this, () => this.#apply());
  readonly #dresser = new Dresser(this);
  #loan: Loan | undefined;
  #url = "";
  #isLoadDue = false;
  #easel: Easel | undefined;
  #painter: Painter | undefined;
  #gain: GainNode | undefined;
  #error: VspriteError | null = null;
  #paused = true;
  #ended = false;
  #mayAutoplay = true;
  #hasStarted = false;
  /** The time that was set, until the player is there. */
  #target: {seconds: number} | undefined;
  #rate = 1;
  #volume = 1;
  #timer: number | undefined;
  #plays: {resolve(): void; reject(error: unknown): void}[] = [];

  static {
    reflectAttributes(this.prototype);
  }

  constructor() {
    super();
    this.#face.slot.addEventListener("slotchange", () => this.#url || this.load());
    this.#face.fit(undefined);
  }

  /** For what <video> lacks, such as frame events and points. Null until "loadedmetadata". */
  get player(): Player | null {
    return this.#easel?.player ?? null;
  }

  /** The clip's subtitles. It is empty until "loadedmetadata". */
  get textTracks(): readonly ClipTextTrack[] {
    return this.#captions.tracks;
  }

  get currentSrc(): string {
    return this.#url;
  }

  get error(): VspriteError | null {
    return this.#error;
  }

  get readyState(): number {
    return this.player ? HAVE_ENOUGH_DATA : HAVE_NOTHING;
  }

  get videoWidth(): number {
    return this.player?.clip.info.displayWidth ?? 0;
  }

  get videoHeight(): number {
    return this.player?.clip.info.displayHeight ?? 0;
  }

  /** A segment's is reckoned by the clip's mean frame rate. */
  get duration(): number {
    const info = this.player?.clip.info;
    const segment = info?.segments.find(({name}) => name === this.segment);
    return info ? info.duration * ((segment ?? info).frameCount / info.frameCount) : NaN;
  }

  get paused(): boolean {
    return this.#paused;
  }

  get ended(): boolean {
    return this.#ended;
  }

  get seeking(): boolean {
    return this.player !== null && this.#target !== undefined;
  }

  get currentTime(): number {
    return this.#target?.seconds ?? (this.#ended && this.#rate >= 0 ? this.duration : (this.player?.status.time ?? 0));
  }

  set currentTime(seconds: number) {
    check("currentTime", Number(seconds), NUMBER);
    this.#hasStarted = true;
    void this.#seek(Number(seconds));
  }

  /** A negative one plays backwards. */
  get playbackRate(): number {
    return this.#rate;
  }

  set playbackRate(rate: number) {
    check("playbackRate", Number(rate), NUMBER);
    this.#rate = Number(rate);
    this.#fire("ratechange");
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    check("volume", Number(volume), ["a number from 0 to 1", (value) => Number(value) >= 0 && Number(value) <= 1]);
    this.#volume = Number(volume);
    this.#fire("volumechange");
  }

  /** Resolves once it plays, and rejects if the clip cannot be loaded. */
  play(): Promise<void> {
    if (this.#error) {
      return Promise.reject(this.#error);
    }
    const playing = new Promise<void>((resolve, reject) => this.#plays.push({resolve, reject}));
    const wasPaused = this.#paused;
    this.#paused = false;
    this.#hasStarted = true;
    if (wasPaused) {
      this.#fire("play");
      this.#start();
    } else if (this.player) {
      this.#settlePlays();
    }
    return playing;
  }

  pause(): void {
    this.#mayAutoplay = false;
    if (!this.#paused) {
      this.#paused = true;
      this.#send(this.player?.pause());
      this.#settlePlays(new DOMException("play() was interrupted by pause()", "AbortError"));
      this.#fire("timeupdate", "pause");
    }
  }

  /** Starts again from `src`, or else from the first <source> that may be WebM. */
  load(): void {
    this.#unload();
    // Attributes that are set together, in any order, cause one load.
    if (!this.#isLoadDue) {
      this.#isLoadDue = true;
      queueMicrotask(() => void this.#load());
    }
  }

  /** @internal */
  connectedCallback(): void {
    this.#face.connect();
    // What a script set before the element was defined hides the property of that name.
    for (const name of SETTABLE.filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#face.disconnect();
    // One that is only moved plays on.
    queueMicrotask(() => {
      if (!this.isConnected) {
        this.pause();
        this.#watch();
      }
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (name === "src" || (name === "segment" && this.#error)) {
      this.load();
    } else if (before === now) {
      return;
    } else if (name === "segment" && this.player) {
      this.#changeSegment();
    } else if (name === "loop" && !this.#ended) {
      this.#enter(this.currentTime);
    } else if (name === "subtitles") {
      this.#captions.obey();
    } else if (name === "muted") {
      this.#fire("volumechange");
    } else if (name === "poster" && now) {
      this.#face.poster.src = now;
    } else if (name === "width" || name === "height") {
      this.#face.fit(this.player?.clip.info);
    }
    this.#apply();
  }

  #unload(): void {
    const hadSource = this.#loan !== undefined;
    this.player?.dispose();
    this.#gain?.disconnect();
    this.#loan?.giveBack();
    this.#easel = this.#gain = this.#loan = undefined;
    this.#captions.follow(undefined);
    this.#dresser.follow(undefined);
    this.#error = null;
    this.#url = "";
    this.#mayAutoplay = true;
    if (hadSource) {
      this.#target = undefined;
      this.#paused = true;
      this.#ended = this.#hasStarted = false;
      this.#face.canvas.width = 1;
      this.#settlePlays(new DOMException("play() was interrupted by a new load", "AbortError"));
      this.#fire("emptied");
    }
  }

  async #load(): Promise<void> {
    this.#isLoadDue = false;
    const sources = [...this.querySelectorAll("source")].filter(({type}) => !type || type.startsWith("video/webm"));
    this.#url = this.src || (sources.find(({src}) => /\.webm\b/.test(src)) ?? sources[0])?.src || "";
    if (!this.#url) {
      return;
    }
    const loan = (this.#loan = Loan.take(this.#url));
    this.#fire("loadstart");
    try {
      const {clip, painter} = await loan.opened;
      if (loan !== this.#loan) {
        return;
      }
      const {canvas} = this.#face;
      this.#gain = clip.info.audioTracks.length > 0 ? createVolume() : undefined;
      const sound = this.#gain && {sound: this.#gain, soundLeads: true, language: this.lang || undefined};
      const {player, created} = clip._startPlayer({...sound, canvas: painter ? undefined : canvas});
      const easel = {player, context: canvas.getContext("2d") as CanvasRenderingContext2D, shownWidth: 0};
      this.#easel = easel;
      this.#painter = painter;
      this.#send(created);
      player.addEventListener("picture", () => painter?.request(easel));
      player.addEventListener("finished", () => this.#finish());
      player.addEventListener("error", ({error}) => console.warn(error));
      this.#captions.follow(player);
      this.#dresser.follow(player);
      this.#face.fit(clip.info);
      this.#watch();
      this.#enter(0);
      if (this.#target) {
        void this.#seek(this.#target.seconds);
      }
      this.#fire("durationchange", "loadedmetadata", "loadeddata", "canplay", "canplaythrough");
      if (!this.#paused) {
        this.#start();
      } else if (this.autoplay && this.#mayAutoplay) {
        this.play().catch(() => {});
      }
    } catch (error) {
      if (loan === this.#loan) {
        this.#fail(error);
      }
    }
  }

  /** Has the player play what the attributes say, from this time. */
  #enter(seconds: number): void {
    const {player} = this;
    if (player) {
      this.#send(player.play(this.segment || null, {loops: this.loop ? Infinity : undefined}));
      this.#send(seconds > 0 ? player.seekTime(seconds) : undefined);
      this.#send(this.#paused ? player.pause() : undefined);
    }
  }

  /** As a new source would, a new segment plays by itself after the last has ended. */
  #changeSegment(): void {
    const plays = this.#ended && this.autoplay;
    this.#ended = false;
    this.#enter(0);
    this.#fire("durationchange");
    void this.#seek(0);
    if (plays) {
      this.play().catch(() => {});
    }
  }

  #start(): void {
    if (this.player) {
      // Going backwards, it starts from the end.
      if (this.#ended || (this.#rate < 0 && this.currentTime === 0)) {
        void this.#seek(this.#rate < 0 ? this.duration : 0);
      }
      this.#send(this.player.resume());
      void audio?.resume();
      this.#settlePlays();
      this.#fire("playing");
    }
  }

  async #seek(seconds: number): Promise<void> {
    const {player} = this;
    const target = (this.#target = {seconds: Math.max(Math.min(seconds, player ? this.duration : Infinity), 0)});
    if (!player) {
      return;
    }
    if (this.#ended) {
      this.#ended = false;
      this.#enter(0);
    }
    this.#fire("seeking");
    // A damaged frame is the player's own "error".
    await Promise.allSettled([player.seekTime(target.seconds), player.hidden || player.ready()]);
    if (target === this.#target) {
      this.#target = undefined;
      this.#fire("timeupdate", "seeked");
      this.#finish();
    }
  }

  #finish(): void {
    // The game may have queued more on the player, or have sought meanwhile.
    if (this.player?.status.state === "finished" && !this.#target && !this.#ended) {
      this.#ended = true;
      this.pause();
      this.#fire("ended");
    }
  }

  #fail(error: unknown): void {
    this.#error = error instanceof VspriteError ? error : new VspriteError("system", String(error), {cause: error});
    this.#paused = true;
    console.error(this.#error);
    this.#settlePlays(this.#error);
    this.#fire("error");
  }

  #send(call: Promise<void> | undefined): void {
    const {player} = this;
    call?.catch((error: unknown) => player === this.player && !this.#error && this.#fail(error));
  }

  #settlePlays(error?: Error): void {
    this.#plays.splice(0).forEach(({resolve, reject}) => (error ? reject(error) : resolve()));
  }

  #watch(): void {
    const easel = this.#easel;
    if (easel && !easel.player.disposed) {
      if (easel.player.hidden === this.#face.isSeen) {
        easel.player.hidden = !easel.player.hidden;
      }
      easel.shownWidth = this.#face.shownWidth(easel.player.clip.info);
      this.#painter?.request(easel);
    }
  }

  /** Brings all that follows from its state up to date. */
  #apply(): void {
    const {player} = this;
    const isRunning = player !== null && !this.#paused;
    if (isRunning !== (this.#timer !== undefined)) {
      clearInterval(this.#timer);
      this.#timer = isRunning ? setInterval(() => this.#fire("timeupdate"), TIMEUPDATE_MS) : undefined;
    }
    if (player && !player.disposed && player.speed !== this.#rate) {
      player.speed = this.#rate;
    }
    if (this.#gain) {
      this.#gain.gain.value = this.muted ? 0 : this.#volume;
    }
    this.#face.poster.hidden = !this.getAttribute("poster") || (this.#hasStarted && player !== null);
    this.#face.showSubtitle(this.#captions.text);
    this.#face.showControls(this.#gain !== undefined);
  }

  /** As a video's do, events come after the call that causes them. */
  #fire(...types: string[]): void {
    this.#apply();
    queueMicrotask(() => types.forEach((type) => this.dispatchEvent(new Event(type))));
  }
}

if (globalThis.customElements && !customElements.get("vsprite-player")) {
  customElements.define("vsprite-player", VspritePlayerElement);
}
