// What passes between the page and the worker. bridge/bridge.cpp answers the calls.
import type {MaskLayer} from "./mask-layers.js";
import type {Box, ClipInfo, Dimensions, Point, Quad, Stats} from "./types.js";

/** Each call's result. */
export interface Results {
  start: void;
  /** Whether any player has more to do. */
  update: boolean;
  setClockScale: void;
  purge: void;
  stats: Stats;
  release: void;
  open: {info: Omit<ClipInfo, "warnings">; warnings: string[]; canvas: Canvas};
  /** Its progress, up to 1. */
  preload: number;
  createRenderer: void;
  loseTexture: void;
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
  setClock: void;
  setPriority: void;
  setUpdateRate: void;
  setWaitForFrames: void;
  advance: void;
  wantPixels: void;
  join: void;
  leave: void;
  save: Uint8Array<ArrayBuffer>;
  restore: {speed: number; clock: number};
  seek: void;
  seekTime: void;
  step: void;
  /** Whether the player is ready. */
  wait: boolean;
  recolor: void;
  fillSlot: void;
  setSubtitles: void;
  setAudioTrack: void;
  /** Interleaved stereo. There is none if `jumps` is not the caller's, as its queue is then out of date. */
  readSound: {samples: Float32Array; jumps: number};
}

export type Method = keyof Results;

/** The calls of one task of the page's, with the buffers that it has done with. */
export interface Calls {
  calls: {method: Method; values: object}[];
  /** To be filled again. */
  lists: ArrayBuffer[];
  /** To be freed. The page's collector would free many at once, and stall the page. */
  pixels: ArrayBuffer[];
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

/** A vsp_shape. Null stands for an absent one. */
export interface ShapeKey {
  kind: "point" | "box" | "slot";
  name: string;
  frame: number;
  shape: Point | Box | Quad | null;
}

export interface Canvas extends Dimensions {
  keys: ShapeKey[];
}

/** One thing that seldom happens to a player. A null canvas is that of its own clip. */
export interface Note {
  id: number;
  event?: EventRecord;
  segment?: string;
  canvas?: Canvas | null;
  pixels?: ArrayBuffer;
  /** They come with the pixels. */
  maskLayers?: MaskLayer[];
  /** The names of the masks that a renderer has for it. */
  masks?: string[];
  /** The places of its track and its cue, or -1. */
  subtitle?: {track: number; cue: number; text: string};
}

export interface RendererNews {
  id: number;
  /** For commands.ts. */
  list?: ArrayBuffer;
  /** Those that have changed, for image.ts. */
  images: ArrayBuffer;
  /** It has forgotten all its textures. */
  startsAnew?: true;
  error?: Outcome["error"];
}

export interface News {
  renderers: RendererNews[];
  /** For report.ts: a row for each player with news, and their notes in the same order. */
  rows: ArrayBuffer;
  notes: Note[];
}

export interface Reply {
  /** In the order of the calls. */
  outcomes: Outcome[];
  news: News;
}

/** The worker can do no more. */
export interface Failure {
  failure: string;
}
