import {checkOptions, FLAG, NAME, type Rules} from "./check.js";
import type {Engine} from "./engine.js";
import {Player} from "./player.js";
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
}

const PLAYER_RULES: Rules<PlayerOptions> = {
  canvas: ["a canvas", (value) => typeof (value as OffscreenCanvas | null)?.getContext === "function"],
  straightAlpha: FLAG,
  sound: ["an AudioNode with an input", (value) => Number((value as AudioNode | null)?.numberOfInputs) > 0],
  language: NAME,
  soundLeads: FLAG,
};

/** An opened WebM file. Its players go on playing after it is disposed of. */
export class Clip extends Resource {
  readonly engine: Engine;
  readonly info: ClipInfo;

  /** @internal */
  constructor(engine: Engine, id: number, info: ClipInfo) {
    super("clip", engine._connection, id);
    this.engine = engine;
    this.info = info;
  }

  /** The player is stopped, and shows the first frame once that is decoded. */
  async createPlayer(options: PlayerOptions = {}): Promise<Player> {
    this._checkAlive();
    checkOptions(options, PLAYER_RULES);
    const {canvas, sound, ...values} = options;
    const screen = canvas && Screen.of(canvas);
    const player = new Player(this, screen, sound && new Speaker(sound));
    values.straightAlpha ||= screen !== undefined;
    try {
      await player._call("createPlayer", {...values, clip: this._id, rate: sound?.context.sampleRate});
    } catch (error) {
      player.dispose();
      throw error;
    }
    screen?.giveTo(player, this.info);
    return player;
  }
}
