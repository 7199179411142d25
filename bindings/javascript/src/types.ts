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

/** A named run of frames. */
export interface Segment {
  readonly name: string;
  readonly firstFrame: number;
  readonly frameCount: number;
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
  /** What is wrong with a file that plays all the same, such as that it was cut short. */
  readonly warnings: readonly string[];
}

/** What a player shows. The next picture is another object. */
export interface Picture extends Dimensions {
  /** R, G, B and A of the whole canvas, top row first. It is emptied when the next picture comes; `slice` it to keep it. */
  readonly pixels: Uint8Array<ArrayBuffer>;
  /** If not, colour is premultiplied. */
  readonly straightAlpha: boolean;
  readonly frame: number;
  /** All outside this is clear. */
  readonly bounds: Box;
  readonly points: ReadonlyMap<string, Point>;
  readonly boxes: ReadonlyMap<string, Box>;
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
}

/** Counts since the engine was created, and the memory that it holds in its worker. */
export interface Stats {
  readonly players: number;
  readonly decodes: number;
  /** Frames that a playing player could not show when they were due. */
  readonly lateFrames: number;
  readonly clipBytes: number;
  readonly totalBytes: number;
  readonly peakBytes: number;
}
