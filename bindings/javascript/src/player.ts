import {Audience} from "./audience.js";
import {AMOUNT, check, checkOptions, CLOCK, FLAG, LANGUAGES, NAME, NUMBER, WHOLE} from "./check.js";
import type {Clip} from "./clip.js";
import {toRgba} from "./color.js";
import {VspriteError} from "./error.js";
import {readFill, SLOT_SOURCE, type SlotSource} from "./fill.js";
import {LazyPicture} from "./picture.js";
import {matrixOf, placeBox, type Placement, placePoint, placeQuad} from "./placement.js";
import {PLAY_RULES, type PlayOptions} from "./play-options.js";
import {EVENT_TYPES, PlayerEvent, type PlayerEventMap} from "./player-events.js";
import type {Canvas} from "./protocol.js";
import type {Report} from "./report.js";
import {Resource} from "./resource.js";
import type {Screen} from "./screen.js";
import type {Speaker} from "./speaker.js";
import type {Box, Color, Picture, PlayerStatus, Point, Quad} from "./types.js";

const PICTURE = ["picture"];
const SUBTITLE = ["subtitle"];
/** What an endless loop goes on firing, and all that may be fired. */
const RECURRING_TYPES = ["picture", "subtitle", "frame", "looped"];
const ALL_TYPES = ["picture", "subtitle", ...EVENT_TYPES];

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
  /** @internal */
  _masks: readonly string[] = [];
  /** @internal */
  _subtitle = {track: -1, cue: -1, text: ""};
  readonly #screen: Screen | undefined;
  readonly #speaker: Speaker | undefined;
  readonly #straightAlpha: boolean;
  readonly #audience = new Audience();
  #status: PlayerStatus = {state: "stopped", segment: null, frame: 0, time: 0, loopsDone: 0, queued: 0, waited: 0};
  #playhead: Playhead = {layers: [this], speed: 1, clock: 0, waitForFrames: false};
  #picture: LazyPicture | null = null;
  /** Of the clip on show. */
  #canvas: Canvas;
  /** A listener that comes after the first subtitle still hears of it. */
  #toldSubtitle = "";
  /** For each slot, how many times it has been filled. */
  #fills: Map<string, number> | undefined;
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

  /** The subtitle at the playhead, or "". It is plain text, for `textContent` and never for `innerHTML`. */
  get subtitle(): string {
    return this._subtitle.text;
  }

  /** The place of its track among the `subtitleTracks` of the clip that is playing, or -1 if there is none. */
  get subtitleTrack(): number {
    return this._subtitle.track;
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

  /** Chooses the subtitles: "ja" also finds "jpn", "en:SDH" prefers the track of that name, "" is the default track,
   *  and null is none. Of several, such as `navigator.languages`, the first that the clip has counts. */
  async setSubtitles(language: string | readonly string[] | null): Promise<void> {
    check("the language", language, LANGUAGES);
    return this._call("setSubtitles", {value: [language ?? []].flat()});
  }

  /** Turns a mask's area to a colour, and keeps its shading. Null brings back the art's own. */
  async recolor(mask: string, color: Color | null): Promise<void> {
    check("the mask", mask, NAME);
    return this._call("recolor", {mask, color: color === null ? [0, 0, 0, 0] : toRgba(color)});
  }

  /** Stretches a copy of a picture over a slot, or for null empties it. An image that is still loading, or a file,
   *  takes effect once it is decoded, unless the slot has been filled again by then. */
  async fillSlot(slot: string, source: SlotSource | null): Promise<void> {
    check("the slot", slot, NAME);
    check("the picture", source, SLOT_SOURCE);
    const reading = source && readFill(source, this.#canvas);
    const turn = ((this.#fills ??= new Map()).get(slot) ?? 0) + 1;
    this.#fills.set(slot, turn);
    const fill = reading instanceof Promise ? await reading : reading;
    return turn === this.#fills.get(slot) ? this._call("fillSlot", {slot, ...fill}) : undefined;
  }

  /** Resolves when `picture` is the frame under the playhead, and rejects if that frame is damaged. */
  async ready(): Promise<void> {
    while (!(await this._call("wait"))) {
      // The worker waits a slice at a time, so that other players go on.
    }
  }

  /** The picture's alpha, 0 to 255, for hit tests: on the canvas, or where a placement draws it. */
  alphaAt(x: number, y: number, placement?: Placement): number {
    const at = this.#toCanvas(x, y, placement);
    return this._picture?._alphaAt(at.x, at.y) ?? 0;
  }

  /** A mask's value there, 0 to 255, as for a weak spot. It is 0 for a name that the clip on show lacks. */
  maskAt(mask: string, x: number, y: number, placement?: Placement): number {
    const at = this.#toCanvas(x, y, placement);
    return this._picture?._maskAt(mask, at.x, at.y) ?? 0;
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

  /** Where a slot of the picture is, in the same units. Null if this frame has none. */
  slot(name: string, placement?: Placement): Quad | null {
    const quad = this.picture?.slots.get(name);
    return this.picture && quad ? placeQuad(matrixOf(this.picture, placement), quad) : null;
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
  _accept({status, segment, isEndless, canvas, picture, pixels, maskLayers, masks, subtitle, events}: Report): boolean {
    status.segment = segment === undefined ? this.#status.segment : segment || null;
    this.#status = status;
    this.#isEndless = isEndless;
    this._subtitle = subtitle ?? this._subtitle;
    this._masks = masks ?? this._masks;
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
      this.#picture?._give(pixels, maskLayers);
    }
    this.#isPictureNew = this.#picture !== before;
    if (this.#isPictureNew) {
      this.#screen?.show(this);
    }
    return events !== undefined || (this.#isPictureNew && this.#audience.hears(PICTURE)) || this.#hasSubtitleToTell();
  }

  /** @internal */
  _announce({events = []}: Report): void {
    if (this.#isPictureNew) {
      this.#fire(new Event("picture"));
    }
    if (this.#hasSubtitleToTell()) {
      this.#fire(Object.assign(new Event("subtitle"), {text: (this.#toldSubtitle = this.subtitle)}));
    }
    for (const event of events) {
      const type = EVENT_TYPES[event.type - 1];
      if (type) {
        this.#playhead.layers.forEach((layer) => layer.#fire(new PlayerEvent(type, event)));
      }
    }
  }

  /** @internal */
  _readBack(picture: Picture, area: Box, ofMasks = false): Uint8Array<ArrayBuffer> | undefined {
    for (const display of this._connection.displays) {
      const pixels = display._readBack(this._id, picture, area, ofMasks);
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

  #toCanvas(x: number, y: number, placement: Placement | undefined): DOMPoint {
    return matrixOf(this.#canvas, placement).invertSelf().transformPoint({x, y});
  }

  #hasSubtitleToTell(): boolean {
    return this.subtitle !== this.#toldSubtitle && this.#audience.hears(SUBTITLE);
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
