import {libraryError, type VspriteError} from "./error.js";
import type {EventRecord} from "./protocol.js";

// From 1, as vsp_event_type counts.
export const EVENT_TYPES = ["started", "frame", "looped", "finished", "error", "overflow"] as const;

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
  /** `subtitle` is not the text that was last told. */
  subtitle: Event & {readonly text: string};
}
