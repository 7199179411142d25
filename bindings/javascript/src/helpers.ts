// More cores with no shared memory: the engine's worker starts others, which decode for it. The library decides
// what goes where, and this carries its messages.
import type {Bridge} from "./bridge.js";

/** The first message to a helper. */
export interface Summons {
  module: WebAssembly.Module;
}

/** `spare` is the buffer of an earlier answer, to be filled again. */
export interface Letter {
  bytes: ArrayBuffer;
  spare?: ArrayBuffer;
}

function pack(pieces: Uint8Array[], spare?: ArrayBuffer): ArrayBuffer {
  const size = pieces.reduce((sum, {length}) => sum + length, 0);
  const bytes = new Uint8Array(spare && spare.byteLength >= size ? spare : new ArrayBuffer(size));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes.buffer;
}

/** A vsp_post. */
export abstract class Post {
  protected unread = new Uint8Array(0);

  abstract send(helper: number, pieces: Uint8Array[]): void;

  read(size: number, into: Uint8Array | undefined): void {
    into?.set(this.unread.subarray(0, size));
    this.unread = this.unread.subarray(size);
  }
}

/** A helper's end. */
export class Helper extends Post {
  #spare: ArrayBuffer | undefined;

  serve(bridge: Bridge, {bytes, spare}: Letter): void {
    this.unread = new Uint8Array(bytes);
    this.#spare = spare;
    if (!bridge.serve()) {
      throw new Error("a helper is out of memory");
    }
  }

  send(_: number, pieces: Uint8Array[]): void {
    const bytes = pack(pieces, this.#spare);
    postMessage({bytes} satisfies Letter, {transfer: [bytes]});
  }
}

/** The engine's end. A helper starts with its first message. If one fails, the engine goes on alone. */
export class Helpers extends Post {
  readonly #module: WebAssembly.Module;
  readonly #use: (work: (bridge: Bridge) => void) => void;
  readonly #workers: Worker[] = [];
  readonly #spares: ArrayBuffer[] = [];
  #hasFailed = false;
  #wake = () => {};

  constructor(module: WebAssembly.Module, use: (work: (bridge: Bridge) => void) => void) {
    super();
    this.#module = module;
    this.#use = use;
  }

  /** As in C, one for each core but the page's, from 2 to 8. */
  static get count(): number {
    const cores = navigator.hardwareConcurrency;
    return cores > 1 ? Math.min(Math.max(cores - 1, 2), 8) : 0;
  }

  /** Resolves once the engine has heard from one. */
  answer(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  send(helper: number, pieces: Uint8Array[]): void {
    if (this.#hasFailed) {
      return;
    }
    try {
      const letter: Letter = {bytes: pack(pieces), spare: this.#spares.pop()};
      (this.#workers[helper] ??= this.#start()).postMessage(letter, Object.values(letter).filter(Boolean));
    } catch {
      this.#fail();
    }
  }

  #start(): Worker {
    // This worker's own script, wherever a bundler has put it.
    const worker = new Worker(location.href, {type: "module"});
    worker.postMessage({module: this.#module} satisfies Summons);
    worker.onmessage = ({data}: MessageEvent<Letter | object>) => ("bytes" in data ? this.#hear(data) : this.#fail());
    worker.onmessageerror = () => this.#fail();
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail();
    };
    return worker;
  }

  #hear({bytes}: Letter): void {
    this.#use((bridge) => {
      this.unread = new Uint8Array(bytes);
      bridge.hearHelper();
      this.#spares.push(bytes);
      bridge.decode();
      this.#wake();
    });
  }

  #fail(): void {
    this.#hasFailed = true;
    this.#workers.forEach((worker) => worker.terminate());
    this.#use((bridge) => {
      bridge.setHelpers(0);
      bridge.decode();
      this.#wake();
    });
  }
}
