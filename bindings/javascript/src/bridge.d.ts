// The module that Emscripten makes of bridge/bridge.cpp.
import type {Method, Outcome, Report} from "./protocol.js";

export type Bridge = Record<Method, (values: object) => Outcome> & {decode(): void; report(): Report[]};

export default function load(settings: {
  locateFile(): string;
  requestJob(): void;
  warn(message: string): void;
}): Promise<Bridge>;
