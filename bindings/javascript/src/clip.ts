import {checkOptions, FLAG, type Rules} from "./check.js";
import type {Engine} from "./engine.js";
import {Player} from "./player.js";
import {Resource} from "./resource.js";
import {Screen} from "./screen.js";
import type {ClipInfo} from "./types.js";

export interface PlayerOptions {
  /** Shows each picture in this canvas, through its 2D context, and gives it the clip's size. */
  canvas?: HTMLCanvasElement | OffscreenCanvas;
  /** Pictures have straight alpha, and not premultiplied. A canvas implies it. */
  straightAlpha?: boolean;
}

const PLAYER_RULES: Rules<PlayerOptions> = {
  canvas: ["a canvas", (value) => typeof (value as OffscreenCanvas | null)?.getContext === "function"],
  straightAlpha: FLAG,
};

/** An opened WebM file. Its players go on playing after it is disposed of. */
export class Clip extends Resource {
  readonly engine: Engine;
  readonly info: ClipInfo;

  /** @internal */
  constructor(engine: Engine, id: number, info: ClipInfo) {
    super("clip", engine.connection, id);
    this.engine = engine;
    this.info = info;
  }

  /** The player is stopped, and shows the first frame once that is decoded. */
  async createPlayer(options: PlayerOptions = {}): Promise<Player> {
    this.checkAlive();
    checkOptions(options, PLAYER_RULES);
    const screen = options.canvas && Screen.of(options.canvas);
    const player = new Player(this, screen);
    const straightAlpha = screen !== undefined || options.straightAlpha;
    try {
      await player.call("createPlayer", {clip: this.id, straightAlpha});
    } catch (error) {
      player.dispose();
      throw error;
    }
    screen?.giveTo(player, this.info);
    return player;
  }
}
