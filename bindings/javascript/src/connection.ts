// The page's end of the worker. It holds the objects of the API weakly, so that they can be collected.
import {libraryError, VspriteError} from "./error.js";
import type {Call, Failure, Method, Reply, Report, Results} from "./protocol.js";

export interface Listener {
  /** Takes in a report, and returns the events that it fires. */
  _accept(report: Report): Event[];
  dispatchEvent(event: Event): boolean;
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: VspriteError): void;
  /** It lives until it has its reply. */
  caller: object | undefined;
}

/** The engine's id. */
export const ENGINE = 0;

function startWorker(workerUrl: string | URL | undefined): Worker {
  const url = new URL(workerUrl ?? "worker.js", workerUrl ? location.href : import.meta.url);
  if (url.protocol.startsWith("http") && url.origin !== location.origin) {
    // A worker cannot start from another origin, but it can import from one.
    const script = `import ${JSON.stringify(url)}`;
    return new Worker(`data:text/javascript,${encodeURIComponent(script)}`, {type: "module"});
  }
  // Bundlers know the second form, if it is written just so.
  return workerUrl
    ? new Worker(workerUrl, {type: "module"})
    : new Worker(new URL("./worker.js", import.meta.url), {type: "module"});
}

export class Connection {
  /** Why no call can be made any more. */
  closed: VspriteError | undefined;
  /** Hears of each call that may give the players something to do, before it is sent. */
  clock: {wake(): void} | undefined;
  /** Objects that live on although the page cannot reach them. */
  readonly kept = new Set<object>();
  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  readonly #listeners = new Map<number, WeakRef<Listener>>();
  #engine: WeakRef<EventTarget> | undefined;
  #lastNumber = ENGINE;

  constructor(workerUrl: string | URL | undefined) {
    this.#worker = startWorker(workerUrl);
    this.#worker.onmessage = ({data}: MessageEvent<Reply | Failure>) =>
      "failure" in data ? this.#fail(data.failure) : this.#receive(data);
    this.#worker.onmessageerror = () => this.#fail("a reply could not be read");
    this.#worker.onerror = (event) =>
      this.#fail(event.message || "it could not be loaded; see Bundlers in the manual, docs/javascript.md");
  }

  newId(): number {
    return ++this.#lastNumber;
  }

  reportFailureTo(engine: EventTarget): void {
    this.#engine = new WeakRef(engine);
  }

  listen(id: number, listener: Listener): void {
    this.#listeners.set(id, new WeakRef(listener));
  }

  call<Name extends Method>(method: Name, values: object, caller?: object): Promise<Results[Name]> {
    return new Promise((resolve, reject) => {
      if (this.closed) {
        throw this.closed;
      }
      if (method !== "update" && method !== "stats") {
        this.clock?.wake();
      }
      const serial = this.newId();
      this.#worker.postMessage({method, serial, values} satisfies Call);
      this.#pending.set(serial, {resolve, reject, caller});
    });
  }

  /** For a call that can fail only because the engine has ended. */
  tell(method: Method, values: object): void {
    this.call(method, values).catch(() => {});
  }

  /** Leaves it to the worker to free. The page's collector would free many at once, and stall the page. */
  discard(buffer: ArrayBuffer): void {
    // It is empty if the game has transferred it elsewhere.
    if (buffer.byteLength > 0) {
      this.#worker.postMessage(null, [buffer]);
    }
  }

  release(id: number): void {
    if (id === ENGINE) {
      this.#close(new VspriteError("disposed", "the engine was disposed of"));
    } else {
      this.#listeners.delete(id);
      this.tell("release", {id});
    }
  }

  #receive({serial, result, error, reports}: Reply): void {
    // Every player is up to date before any handler runs.
    const fired = reports.map((report) => [report.id, this.#listener(report.id)?._accept(report) ?? []] as const);
    for (const [id, events] of fired) {
      events.forEach((event) => this.#listener(id)?.dispatchEvent(event));
    }
    const pending = this.#pending.get(serial);
    this.#pending.delete(serial);
    if (error) {
      pending?.reject(libraryError(error.code, error.message));
    } else {
      pending?.resolve(result);
    }
  }

  #listener(id: number): Listener | undefined {
    return this.#listeners.get(id)?.deref();
  }

  #fail(cause: string): void {
    if (!this.closed) {
      const error = new VspriteError("system", `vsprite's worker failed: ${cause}`);
      this.#close(error);
      this.#engine?.deref()?.dispatchEvent(new ErrorEvent("error", {error, message: error.message}));
    }
  }

  #close(reason: VspriteError): void {
    this.closed ??= reason;
    this.#worker.terminate();
    this.#pending.forEach((pending) => pending.reject(reason));
    this.#pending.clear();
    this.#listeners.clear();
    this.kept.clear();
  }
}
