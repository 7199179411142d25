import {Audience} from "./audience.js";
import {AMOUNT, check, checkOptions, CLOCK, FLAG, NAME, NUMBER, WHOLE} from "./check.js";
import type {Clip} from "./clip.js";
import {VspriteError} from "./error.js";
import {LazyPicture} from "./picture.js";
import {matrixOf, placeBox, type Placement, placePoint} from "./placement.js";
import {PLAY_RULES, type PlayOptions} from "./play-options.js";
import {EVENT_TYPES, PlayerEvent, type PlayerEventMap} from "./player-events.js";
import type {Canvas} from "./protocol.js";
import type {Report} from "./report.js";
import {Resource} from "./resource.js";
import type {Screen} from "./screen.js";
import type {Speaker} from "./speaker.js";
import type {Box, Picture, PlayerStatus, Point} from "./types.js";

const PICTURE = ["picture"];
/** What an endless loop goes on firing, and all that may be fired. */
const RECURRING_TYPES = ["picture", "frame", "looped"];
const ALL_TYPES = ["picture", ...EVENT_TYPES];

/** What the layers of a group have in common. */
interface Playhead {
  layers: Player[];
  speed: number;
  clock: number;
  waitForFrames: boolean;
}

type Handler<Type extends keyof PlayerEventMap> =
  ((this: Player, event: PlayerEventMap[Type]) => void) | EventListenerObject | null;

/** A playhead on a clip. Calls take effect in their order, so none has to be awaited. Once one's promise has
 *  resolved, `status` shows what it did. */
export class Player extends Resource {
  /** The one that it was created on. */
  readonly clip: Clip;
  readonly #screen: Screen | undefined;
  readonly #speaker: Speaker | undefined;
  readonly #straightAlpha: boolean;
  readonly #audience = new Audience();
  #status: PlayerStatus = {state: "stopped", segment: null, frame: 0, time: 0, loopsDone: 0, queued: 0, waited: 0};
  #playhead: Playhead = {layers: [this], speed: 1, clock: 0, waitForFrames: false};
  #picture: LazyPicture | null = null;
  /** Of the clip on show. */
  #canvas: Canvas;
  #wantsPixels: boolean;
  #hidden = false;
  #isEndless = false;
  #isKept = false;
  #isPictureNew = false;

  /** @internal */
  constructor(clip: Clip, straightAlpha: boolean, screen: Screen | undefined, speaker: Speaker | undefined) {
    super("player", clip._connection, clip._connection.newId());
    this.clip = clip;
    this.#canvas = clip._canvas;
    this.#straightAlpha = this.#wantsPixels = straightAlpha;
    this.#screen = screen;
    this.#speaker = speaker;
    this._connection.listen(this._id, this);
  }

  get status(): PlayerStatus {
    return this.#status;
  }

  /** Null until a frame is decoded, while the player is hidden, and once it is disposed of. */
  get picture(): Picture | null {
    return this._picture;
  }

  /** @internal */
  get _picture(): LazyPicture | null {
    return this.disposed ? null : this.#picture;
  }

  /** A negative one plays backwards. Up to 1024 either way. */
  get speed(): number {
    return this.#playhead.speed;
  }

  set speed(speed: number) {
    check("speed", speed, NUMBER);
    this._tell("setSpeed", speed);
    this.#playhead.speed = speed;
  }

  /** Which of the engine's clocks it follows: 0 to 31. */
  get clock(): number {
    return this.#playhead.clock;
  }

  set clock(clock: number) {
    check("clock", clock, CLOCK);
    this._tell("setClock", clock);
    this.#playhead.clock = clock;
  }

  /** When decoding falls behind, it slows down instead of leaving frames out. */
  get waitForFrames(): boolean {
    return this.#playhead.waitForFrames;
  }

  set waitForFrames(waits: boolean) {
    check("waitForFrames", waits, FLAG);
    this._tell("setWaitForFrames", waits);
    this.#playhead.waitForFrames = waits;
  }

  /** A hidden player keeps time and fires events, but has no picture and decodes nothing. */
  get hidden(): boolean {
    return this.#hidden;
  }

  set hidden(hidden: boolean) {
    check("hidden", hidden, FLAG);
    this._tell("setHidden", hidden);
    this.#hidden = hidden;
  }

  /** Plays a segment, or the whole clip for null, from now on. It empties the queue and ends a pause. */
  play(segment: string | null = null, options: PlayOptions = {}): Promise<void> {
    return this.#enter("play", segment, options);
  }

  /** Plays it after what is playing or queued; an endless loop gives way at its end. The queue holds 8. */
  queue(segment: string | null = null, options: PlayOptions = {}): Promise<void> {
    return this.#enter("queue", segment, options);
  }

  /** Keeps the first frames decoded of what `play` would play, so that it shows at once. Up to 8. */
  keepReady(segment: string | null = null, options: PlayOptions = {}): Promise<void> {
    return this.#enter("keepReady", segment, options);
  }

  clearQueue(): Promise<void> {
    return this._call("clearQueue");
  }

  clearReady(): Promise<void> {
    return this._call("clearReady");
  }

  /** Goes back to the first frame of the range, and ends the queue and any fade. */
  stop(): Promise<void> {
    return this._call("stop");
  }

  pause(): Promise<void> {
    return this._call("setPaused", {value: true});
  }

  resume(): Promise<void> {
    return this._call("setPaused", {value: false});
  }

  /** Moves to a frame of the clip, within the range being played. It fires no event. */
  async seek(frame: number): Promise<void> {
    check("the frame", frame, WHOLE);
    return this._call("seek", {value: frame});
  }

  /** The same, to a time from the start of the range. */
  async seekTime(seconds: number): Promise<void> {
    check("the time", seconds, NUMBER);
    return this._call("seekTime", {value: seconds});
  }

  /** Pauses, and seeks by a number of frames. */
  async step(frames: number): Promise<void> {
    check("the step", frames, WHOLE);
    return this._call("step", {value: frames});
  }

  /** Moves it on at its speed, with all its events, whatever its clock and even while it is paused. The picture follows
   *  in the next update, or with `ready`. */
  async advance(seconds: number): Promise<void> {
    check("seconds", seconds, AMOUNT);
    return this._call("advance", {value: seconds});
  }

  /** When decoding falls behind, higher priorities go first. The default is 0. */
  async setPriority(priority: number): Promise<void> {
    check("the priority", priority, WHOLE);
    return this._call("setPriority", {value: priority});
  }

  /** Shows at most this many frames a second, by leaving frames out. 0, the default: all of them. */
  async setUpdateRate(framesPerSecond: number): Promise<void> {
    check("the rate", framesPerSecond, AMOUNT);
    return this._call("setUpdateRate", {value: framesPerSecond});
  }

  /** Becomes a layer in the group of another player. A group has one playhead, which calls on any of its layers move,
   *  and each layer fires its events. Their clips must have as many frames. */
  async join(other: Player): Promise<void> {
    check("the other", other, ["a Player", (value) => value instanceof Player]);
    other._checkAlive();
    if (other.clip.engine !== this.clip.engine) {
      throw new VspriteError("argument", "the player belongs to another engine");
    }
    const joined = this._call("join", {other: other._id});
    // Calls that follow count on it at once.
    const before = this.#playhead;
    this.#moveTo(other.#playhead);
    await joined.catch((error: unknown) => {
      this.#moveTo(before);
      throw error;
    });
  }

  /** Leaves its group, to play on by itself. */
  leave(): Promise<void> {
    this.#moveTo({...this.#playhead, layers: []});
    return this._call("leave");
  }

  /** All that decides which frames and events follow, as bytes that any release restores on any platform. */
  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this._call("save");
  }

  /** Takes on a saved state. Any other clips that it plays must be open. On failure nothing changes. */
  async restore(state: Uint8Array): Promise<void> {
    check("the state", state, ["a Uint8Array", (value) => value instanceof Uint8Array]);
    const before = {...this.#playhead};
    const restored = await this._call("restore", {value: new Uint8Array(state)});
    // What was set meanwhile came later.
    for (const name of ["speed", "clock"] as const) {
      this.#playhead[name] = this.#playhead[name] === before[name] ? restored[name] : this.#playhead[name];
    }
  }

  /** Switches to another of the `audioTracks` of the clip that is playing, at the same place. */
  async setAudioTrack(track: number): Promise<void> {
    check("the track", track, WHOLE);
    if (!this.#speaker) {
      throw new VspriteError("argument", "the player is silent; create it with the option sound");
    }
    return this._call("setAudioTrack", {value: track});
  }

  /** Resolves when `picture` is the frame under the playhead, and rejects if that frame is damaged. */
  async ready(): Promise<void> {
    while (!(await this._call("wait"))) {
      // The worker waits a slice at a time, so that other players go on.
    }
  }

  /** The picture's alpha, 0 to 255, for hit tests: on the canvas, or where a placement draws it. */
  alphaAt(x: number, y: number, placement?: Placement): number {
    const picture = this._picture;
    if (!picture) {
      return 0;
    }
    const at = matrixOf(picture, placement).invertSelf().transformPoint({x, y});
    return picture._alphaAt(at.x, at.y);
  }

  /** A named point of the picture, in the same units. Null if this frame has none. */
  point(name: string, placement?: Placement): Point | null {
    const point = this.picture?.points.get(name);
    return this.picture && point ? placePoint(matrixOf(this.picture, placement), point) : null;
  }

  /** The upright box round a named box of the picture, in the same units. Null if this frame has none. */
  box(name: string, placement?: Placement): Box | null {
    const box = this.picture?.boxes.get(name);
    return this.picture && box ? placeBox(matrixOf(this.picture, placement), box) : null;
  }

  override addEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    handler: Handler<Type>,
    options?: AddEventListenerOptions | boolean,
  ): void {
    super.addEventListener(type, handler as EventListener, options);
    this.#audience.add(type, handler, options);
    this.#keepIfHeard();
  }

  override removeEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    handler: Handler<Type>,
    options?: EventListenerOptions | boolean,
  ): void {
    super.removeEventListener(type, handler as EventListener, options);
    this.#audience.remove(type, handler, options);
    this.#keepIfHeard();
  }

  override dispose(): void {
    super.dispose();
    this.#moveTo({...this.#playhead, layers: []});
    this.#picture = null;
  }

  /** @internal */
  _accept({status, segment, isEndless, canvas, picture, pixels, events}: Report): boolean {
    status.segment = segment === undefined ? this.#status.segment : segment || null;
    this.#status = status;
    this.#isEndless = isEndless;
    void this.#speaker?.follow(this);
    this.#keepIfHeard();
    if (canvas !== undefined) {
      this.#canvas = canvas ?? this.clip._canvas;
    }
    const before = this.#picture;
    if (picture !== undefined) {
      const spent = before?._retire();
      if (spent) {
        this._connection.discard(spent);
      }
      this.#picture =
        picture && new LazyPicture(this, this.#canvas, this.#straightAlpha, picture.frame, picture.bounds);
    }
    if (pixels) {
      this.#picture?._give(pixels);
    }
    this.#isPictureNew = this.#picture !== before;
    if (this.#isPictureNew) {
      this.#screen?.show(this);
    }
    return events !== undefined || (this.#isPictureNew && this.#audience.hears(PICTURE));
  }

  /** @internal */
  _announce({events = []}: Report): void {
    if (this.#isPictureNew) {
      this.#fire(new Event("picture"));
    }
    for (const event of events) {
      const type = EVENT_TYPES[event.type - 1];
      if (type) {
        this.#playhead.layers.forEach((layer) => layer.#fire(new PlayerEvent(type, event)));
      }
    }
  }

  /** @internal */
  _readBack(picture: Picture, area: Box): Uint8Array<ArrayBuffer> | undefined {
    for (const display of this._connection.displays) {
      const pixels = display._readBack(this._id, picture, area);
      if (pixels) {
        return pixels;
      }
    }
    return undefined;
  }

  /** @internal */
  _wantPixels(): void {
    if (!this.#wantsPixels && !this.disposed) {
      this.#wantsPixels = true;
      this._tell("wantPixels", true);
    }
  }

  #fire(event: Event): void {
    if (!this.disposed) {
      this.#audience.spend(event.type);
      this.dispatchEvent(event);
      this.#keepIfHeard();
    }
  }

  #moveTo(playhead: Playhead): void {
    this.#playhead.layers = this.#playhead.layers.filter((layer) => layer !== this);
    playhead.layers = [...playhead.layers, this];
    this.#playhead = playhead;
  }

  /** Code that waits for an event may be all that refers to its player. */
  #keepIfHeard(): void {
    const isPlaying = this.#status.state === "playing" && !this.disposed;
    const isKept = isPlaying && this.#audience.hears(this.#isEndless ? RECURRING_TYPES : ALL_TYPES);
    if (isKept !== this.#isKept) {
      this._connection.kept[isKept ? "add" : "delete"](this);
      this.#isKept = isKept;
    }
  }

  async #enter(method: "play" | "queue" | "keepReady", segment: string | null, options: PlayOptions): Promise<void> {
    check("the segment", segment ?? "", NAME);
    checkOptions(options, PLAY_RULES);
    options.clip?._checkAlive();
    if (options.clip && options.clip.engine !== this.clip.engine) {
      throw new VspriteError("argument", "the clip belongs to another engine");
    }
    return this._call(method, {...options, segment, clip: options.clip?._id});
  }
}
