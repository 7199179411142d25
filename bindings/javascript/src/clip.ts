import {check, checkOptions, FLAG, LANGUAGES, NAME, type Rules} from "./check.js";
import type {Engine} from "./engine.js";
import {Player} from "./player.js";
import type {Canvas} from "./protocol.js";
import {Resource} from "./resource.js";
import {Screen} from "./screen.js";
import {Speaker} from "./speaker.js";
import type {ClipInfo} from "./types.js";

export interface PlayerOptions {
  /** Shows each picture in this canvas, through its 2D context, and gives it the clip's size. */
  canvas?: HTMLCanvasElement | OffscreenCanvas;
  /** Pictures have straight alpha, and not premultiplied. A canvas implies it. */
  straightAlpha?: boolean;
  /** Plays the clip's sound, in stereo, into this node: a context's `destination`, or a GainNode for a volume. */
  sound?: AudioNode;
  /** Chooses the track: "en" also finds "en-GB" and "eng". If there is none, the default track plays. */
  language?: string;
  /** The player keeps to what is being heard, and not to the engine's time. For cutscenes. */
  soundLeads?: boolean;
  /** As for `setSubtitles`. By default they are those of the default track. */
  subtitles?: string | readonly string[] | null;
}

const PRELOAD_POLL_MS = 10;

const PLAYER_RULES: Rules<PlayerOptions> = {
  canvas: ["a canvas", (value) => typeof (value as OffscreenCanvas | null)?.getContext === "function"],
  straightAlpha: FLAG,
  sound: ["an AudioNode with an input", (value) => Number((value as AudioNode | null)?.numberOfInputs) > 0],
  language: NAME,
  soundLeads: FLAG,
  subtitles: LANGUAGES,
};

/** An opened WebM file. Its players go on playing after it is disposed of. */
export class Clip extends Resource {
  readonly engine: Engine;
  readonly info: ClipInfo;
  /** @internal */
  readonly _canvas: Canvas;

  /** @internal */
  constructor(engine: Engine, id: number, info: ClipInfo, canvas: Canvas) {
    super("clip", engine._connection, id);
    this.engine = engine;
    this.info = info;
    this._canvas = canvas;
  }

  /** Decodes a segment, or the whole clip for null, into the cache, where it stays until `purge` or until memory runs
   *  short. `onProgress` hears numbers up to 1. */
  async preload(segment: string | null = null, onProgress: (progress: number) => void = () => {}): Promise<void> {
    check("the segment", segment ?? "", NAME);
    check("onProgress", onProgress, ["a function", (value) => typeof value === "function"]);
    for (;;) {
      const progress = await this._call("preload", {clip: this._id, segment});
      onProgress(progress);
      if (progress >= 1) {
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, PRELOAD_POLL_MS));
    }
  }

  /** The player is stopped, and shows the first frame once that is decoded. */
  async createPlayer(options: PlayerOptions = {}): Promise<Player> {
    const {player, created} = this._startPlayer(options);
    await created;
    return player;
  }

  /** @internal A player that takes calls at once. It is disposed of if `created` rejects. */
  _startPlayer(options: PlayerOptions = {}): {player: Player; created: Promise<void>} {
    this._checkAlive();
    checkOptions(options, PLAYER_RULES);
    const {canvas, sound, subtitles = "", ...values} = options;
    const screen = canvas && Screen.of(canvas);
    values.straightAlpha ||= screen !== undefined;
    const player = new Player(this, values.straightAlpha, screen, sound && new Speaker(sound));
    const more = {clip: this._id, rate: sound?.context.sampleRate, subtitles: [subtitles ?? []].flat()};
    const created = player._call("createPlayer", {...values, ...more}).then(
      () => screen?.giveTo(player, this.info),
      (error: unknown) => {
        player.dispose();
        throw error;
      },
    );
    return {player, created};
  }
}
