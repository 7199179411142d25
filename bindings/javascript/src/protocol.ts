// What passes between the page and the worker. bridge/bridge.cpp answers the calls.
import type {ClipInfo, Picture, PlayerStatus, Stats} from "./types.js";

/** Each call's result. */
export interface Results {
  start: void;
  /** Whether any player has more to do. */
  update: boolean;
  setTimeScale: void;
  stats: Stats;
  release: void;
  open: ClipInfo;
  createPlayer: void;
  play: void;
  queue: void;
  keepReady: void;
  stop: void;
  clearQueue: void;
  clearReady: void;
  setPaused: void;
  setHidden: void;
  setSpeed: void;
  seek: void;
  seekTime: void;
  step: void;
  /** Whether the player is ready. */
  wait: boolean;
  setAudioTrack: void;
  /** Interleaved stereo. There is none if `jumps` is not the caller's, as its queue is then out of date. */
  readSound: {samples: Float32Array; jumps: number};
}

export type Method = keyof Results;

export interface Call {
  method: Method;
  serial: number;
  values: object;
}

export interface Outcome {
  result?: unknown;
  error?: {code: number; message: string};
}

/** A vsp_event. */
export interface EventRecord {
  type: number;
  name: string;
  segment: string;
  frame: number;
  code: number;
  lost: number;
}

/** What has happened to one player. */
export interface Report {
  id: number;
  status: PlayerStatus;
  events: EventRecord[];
  /** Undefined if it is as before. */
  picture: Picture | null | undefined;
}

export interface Reply extends Outcome {
  serial: number;
  reports: Report[];
}

/** The worker can do no more. */
export interface Failure {
  failure: string;
}
