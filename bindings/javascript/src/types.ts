// The plain data of the API. Times are seconds, angles are radians, and frames count from 0.

export interface Point {
  readonly x: number;
  readonly y: number;
  /** The way that it faces, clockwise from the right. */
  readonly rotation: number;
}

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Where a slot is in one frame. */
export interface Quad {
  /** Those of its picture: top left, top right, bottom right and bottom left. */
  readonly corners: readonly {readonly x: number; readonly y: number}[];
  readonly opacity: number;
}

/** A place in a clip for the page's own picture. */
export interface Slot {
  readonly name: string;
  /** In pixels of the canvas, where it is largest. A picture of this shape is not distorted. */
  readonly width: number;
  readonly height: number;
}

/** Any CSS colour; 0xrrggbb; or red, green, blue and perhaps alpha, from 0 to 1. Alpha says how far to turn. */
export type Color = string | number | readonly [number, number, number, number?];

/** A named run of frames. */
export interface Segment {
  readonly name: string;
  readonly firstFrame: number;
  readonly frameCount: number;
  /** How many times `play` and `queue` play it unless they are told, or Infinity. Undefined if it does not say. */
  readonly loops?: number;
}

/** A named event, which fires when a player enters its frame. */
export interface ClipEvent {
  readonly name: string;
  readonly frame: number;
}

/** One of a clip's sounds. */
export interface AudioTrack {
  readonly codec: "opus" | "vorbis";
  readonly rate: number;
  readonly channels: number;
  /** As the file has it, such as "en-GB" or "jpn". "und" if it is undetermined. */
  readonly language: string;
  /** May be "". */
  readonly name: string;
}

/** A subtitle, from `startTime` of the clip until just before `endTime`. */
export interface Cue {
  readonly startTime: number;
  readonly endTime: number;
  /** Plain text, with "\n" between its lines. It may hold < and &, so it is for `textContent`. */
  readonly text: string;
}

export interface SubtitleTrack extends Pick<AudioTrack, "language" | "name"> {
  readonly isDefault: boolean;
  /** In order. None overlap. */
  readonly cues: readonly Cue[];
}

/** The artist's canvas, in pixels from its top left corner. */
export interface Dimensions {
  readonly width: number;
  readonly height: number;
  /** The size that it should look. It differs from the above when pixels are not square. */
  readonly displayWidth: number;
  readonly displayHeight: number;
  readonly pivotX: number;
  readonly pivotY: number;
}

export interface ClipInfo extends Dimensions {
  readonly duration: number;
  readonly frameCount: number;
  /** Frames a second, or null if that varies. */
  readonly frameRate: number | null;
  readonly hasAlpha: boolean;
  /** It is read as it plays, and never held whole. */
  readonly streamed: boolean;
  readonly segments: readonly Segment[];
  readonly events: readonly ClipEvent[];
  readonly audioTracks: readonly AudioTrack[];
  readonly subtitleTracks: readonly SubtitleTrack[];
  /** Their names: up to two. A normal map is "normal_x" and "normal_y". */
  readonly masks: readonly string[];
  /** From the bottom one to the top one. */
  readonly slots: readonly Slot[];
  /** What is wrong with a file that plays all the same, such as that it was cut short. */
  readonly warnings: readonly string[];
}

/** What a player shows. The next picture is another object. */
export interface Picture extends Dimensions {
  /** R, G, B and A of the whole canvas, top row first. It is emptied when the next picture comes; `slice` it to keep
   *  it. Under a Renderer, the first use reads it back from the GPU, and has the worker make it from then on. */
  readonly pixels: Uint8Array<ArrayBuffer>;
  /** If not, colour is premultiplied. */
  readonly straightAlpha: boolean;
  readonly frame: number;
  /** All outside this is clear. */
  readonly bounds: Box;
  readonly points: ReadonlyMap<string, Point>;
  readonly boxes: ReadonlyMap<string, Box>;
  readonly slots: ReadonlyMap<string, Quad>;
}

/** Where a player's playhead is. The picture trails it when a decode is late. */
export interface PlayerStatus {
  readonly state: "stopped" | "playing" | "paused" | "finished";
  /** Null if none was named. */
  readonly segment: string | null;
  /** In the clip. */
  readonly frame: number;
  /** From the start of the range being played. */
  readonly time: number;
  readonly loopsDone: number;
  /** Entries waiting in the queue. */
  readonly queued: number;
  /** The time that it has let pass under `waitForFrames`. */
  readonly waited: number;
}

/** A texture that holds the pictures of some players. It is the same object for as long as it lives. */
export interface Page {
  readonly texture: WebGLTexture;
  readonly width: number;
  readonly height: number;
}

/** A player's picture: part of a texture, and the quad on the canvas that it fills. */
export interface SpriteFrame {
  readonly page: Page;
  /** The top left corner. At v = 0 is the texture's first row. */
  readonly u0: number;
  readonly v0: number;
  readonly u1: number;
  readonly v1: number;
  /** A texel is a pixel of it, unless the clip has a lower density. */
  readonly quad: Box;
  readonly pivotX: number;
  readonly pivotY: number;
  /** The size to draw each pixel at, for a clip whose pixels are not square. Otherwise 1. */
  readonly pixelWidth: number;
  readonly pixelHeight: number;
}

/** Counts since the engine was created, and the memory that it holds: in its workers, on the GPU and on the page. */
export interface Stats {
  readonly players: number;
  readonly decodes: number;
  /** Frames that a playing player could not show when they were due. */
  readonly lateFrames: number;
  /** What its renderers have sent to textures. */
  readonly uploadedBytes: number;
  readonly clipBytes: number;
  /** Cached frames that are in the worker. */
  readonly cacheBytes: number;
  /** Textures, lists on their way to the page, pictures' RGBA pixels, and sounds. */
  readonly rendererBytes: number;
  readonly totalBytes: number;
  readonly peakBytes: number;
}
