// The module that Emscripten makes of bridge/.
import type {Post} from "./helpers.js";
import type {Method, News, Outcome} from "./protocol.js";

export type Bridge = Record<Method, (values: object) => Outcome> & {
  decode(): void;
  gatherNews(): News;
  setHelpers(count: number): void;
  hearHelper(): void;
  awaitsHelper(): boolean;
  serve(): boolean;
};

export default function load(settings: {
  locateFile(): string;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  post: Post;
  requestJob(): void;
  warn(message: string): void;
  /** Both copy bytes of the module's memory to a buffer for the page. One that is lent may be larger. */
  send(bytes: Uint8Array): ArrayBuffer;
  lend(bytes: Uint8Array): ArrayBuffer;
}): Promise<Bridge>;
