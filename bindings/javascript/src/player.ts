import {AMOUNT, check, checkOptions, FLAG, LOOPS, NAME, NUMBER, type Rules, WHOLE} from "./check.js";
import type {Clip} from "./clip.js";
import {libraryError, VspriteError} from "./error.js";
import {matrixOf, placeBox, type Placement, placePoint} from "./placement.js";
import type {EventRecord, Report} from "./protocol.js";
import {Resource} from "./resource.js";
import type {Screen} from "./screen.js";
import type {Speaker} from "./speaker.js";
import type {Box, Picture, PlayerStatus, Point} from "./types.js";

export interface PlayOptions {
  /** How many times to play, or Infinity. Once by default. */
  loops?: number;
  /** Cross-fades from what was playing, over this many seconds. */
  fade?: number;
  /** A range within the segment, or within the clip if none is named. */
  frameOffset?: number;
  frameCount?: number;
  /** Each loop goes there and back. */
  pingPong?: boolean;
  reverse?: boolean;
  /** For `play`: change nothing if this range is playing, so that a game may call it on every tick. */
  unlessPlaying?: boolean;
  /** For `play`: change nothing if this range has finished. */
  unlessFinished?: boolean;
  /** Play from another clip of the same engine. */
  clip?: Clip;
}

const PLAY_RULES: Rules<PlayOptions> = {
  loops: LOOPS,
  fade: AMOUNT,
  frameOffset: WHOLE,
  frameCount: WHOLE,
  pingPong: FLAG,
  reverse: FLAG,
  unlessPlaying: FLAG,
  unlessFinished: FLAG,
  clip: ["a clip", (value) => value instanceof Resource && "info" in value],
};

// From 1, as vsp_event_type counts.
const EVENT_TYPES = ["started", "frame", "looped", "finished", "error", "overflow"] as const;

export class PlayerEvent extends Event {
  /** A frame event's name, an error's sentence, or else the segment's name. */
  readonly name: string;
  /** What was playing; "" for the whole clip. */
  readonly segment: string;
  readonly frame: number;
  /** For "error". */
  readonly error: VspriteError | null;
  /** For "overflow": how many of the oldest events were dropped. */
  readonly lost: number;

  /** @internal */
  constructor(type: string, {name, segment, frame, code, lost}: EventRecord) {
    super(type);
    this.name = name;
    this.segment = segment;
    this.frame = frame;
    this.error = code ? libraryError(code, name) : null;
    this.lost = lost;
  }
}

export interface PlayerEventMap extends Record<(typeof EVENT_TYPES)[number], PlayerEvent> {
  /** `picture` has changed. */
  picture: Event;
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
  #status: PlayerStatus = {state: "stopped", segment: null, frame: 0, time: 0, loopsDone: 0, queued: 0};
  #picture: Picture | null = null;
  #speed = 1;
  #hidden = false;
  #isHeard = false;

  /** @internal */
  constructor(clip: Clip, screen: Screen | undefined, speaker: Speaker | undefined) {
    super("player", clip._connection, clip._connection.newId());
    this.clip = clip;
    this.#screen = screen;
    this.#speaker = speaker;
    this._connection.listen(this._id, this);
  }

  get status(): PlayerStatus {
    return this.#status;
  }

  /** Null until a frame is decoded, while the player is hidden, and once it is disposed of. */
  get picture(): Picture | null {
    return this.disposed ? null : this.#picture;
  }

  /** A negative one plays backwards. Up to 1024 either way. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    check("speed", speed, NUMBER);
    this._tell("setSpeed", speed);
    this.#speed = speed;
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
    const {picture} = this;
    if (!picture) {
      return 0;
    }
    const at = matrixOf(picture, placement).invertSelf().transformPoint({x, y});
    const isInside = at.x >= 0 && at.x < picture.width && at.y >= 0 && at.y < picture.height;
    return isInside ? (picture.pixels[(Math.floor(at.y) * picture.width + Math.floor(at.x)) * 4 + 3] ?? 0) : 0;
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
    this.#isHeard = true;
    this.#keepIfHeard();
  }

  override removeEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    handler: Handler<Type>,
    options?: EventListenerOptions | boolean,
  ): void {
    super.removeEventListener(type, handler as EventListener, options);
  }

  override dispose(): void {
    super.dispose();
    this.#picture = null;
  }

  /** @internal */
  _accept({status, picture, events}: Report): Event[] {
    this.#status = status;
    void this.#speaker?.follow(this);
    this.#keepIfHeard();
    const fired: Event[] = events.flatMap((event) => {
      const type = EVENT_TYPES[event.type - 1];
      return type ? [new PlayerEvent(type, event)] : [];
    });
    if (picture !== undefined && picture !== this.#picture) {
      if (this.#picture) {
        this._connection.discard(this.#picture.pixels.buffer);
      }
      this.#picture = picture;
      this.#screen?.show(this);
      fired.unshift(new Event("picture"));
    }
    return fired;
  }

  /** Code that waits for an event may be all that refers to its player. */
  #keepIfHeard(): void {
    if (this.#isHeard && this.#status.state === "playing" && !this.disposed) {
      this._connection.kept.add(this);
    } else {
      this._connection.kept.delete(this);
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
