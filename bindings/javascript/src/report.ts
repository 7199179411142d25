// Reads the players' news, which bridge/news.cpp writes.
import type {EventRecord, News, Note} from "./protocol.js";
import type {Box, PlayerStatus} from "./types.js";

const ROW_NUMBERS = 14;
const STATES = ["stopped", "playing", "paused", "finished"] as const;

/** What has happened to one player. Whatever is undefined is as before. */
export interface Report extends Omit<Note, "event"> {
  status: {-readonly [Name in keyof PlayerStatus]: PlayerStatus[Name]};
  /** It will not finish unless it is told to. */
  isEndless: boolean;
  picture: {frame: number; bounds: Box} | null | undefined;
  events?: EventRecord[];
}

export function readReports({rows, notes}: News): Report[] {
  const numbers = new Float64Array(rows);
  const reports: Report[] = [];
  let at = 0;
  let noted = 0;
  const next = () => numbers[at++] ?? 0;
  for (let start = 0; start < numbers.length; at = start += ROW_NUMBERS) {
    const id = next();
    const state = STATES[next()] ?? "stopped";
    const status = {
      state,
      segment: null,
      frame: next(),
      time: next(),
      loopsDone: next(),
      queued: next(),
      waited: next(),
    };
    const report: Report = {id, status, isEndless: next() !== 0, picture: undefined};
    const change = next();
    if (change !== 0) {
      const frame = next();
      report.picture = change === 1 ? null : {frame, bounds: {x: next(), y: next(), width: next(), height: next()}};
    }
    for (let note = notes[noted]; note?.id === id; note = notes[++noted]) {
      if (note.event) {
        (report.events ??= []).push(note.event);
      } else {
        Object.assign(report, note);
      }
    }
    reports.push(report);
  }
  return reports;
}
