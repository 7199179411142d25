import {AMOUNT, FLAG, LOOPS, type Rules, WHOLE} from "./check.js";
import type {Clip} from "./clip.js";
import {Resource} from "./resource.js";

export interface PlayOptions {
  /** How many times to play, or Infinity. By default as the segment says, or else once. */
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
  /** The step of the next update does not count, so that it shows the first frame however long that is. */
  fromNextUpdate?: boolean;
  /** Play from another clip of the same engine. */
  clip?: Clip;
}

/** @internal */
export const PLAY_RULES: Rules<PlayOptions> = {
  loops: LOOPS,
  fade: AMOUNT,
  frameOffset: WHOLE,
  frameCount: WHOLE,
  pingPong: FLAG,
  reverse: FLAG,
  unlessPlaying: FLAG,
  unlessFinished: FLAG,
  fromNextUpdate: FLAG,
  clip: ["a clip", (value) => value instanceof Resource && "info" in value],
};
