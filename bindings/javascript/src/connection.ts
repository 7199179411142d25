// The page's end of the worker. It holds the objects of the API weakly, so that they can be collected.
import {libraryError, VspriteError} from "./error.js";
import type {Calls, Failure, Method, RendererNews, Reply, Results} from "./protocol.js";
import {readReports, type Report} from "./report.js";
import type {Box, Picture} from "./types.js";

export interface Listener {
  /** Takes in a report, and returns whether there are events to fire for it. */
  _accept(report: Report): boolean;
  _announce(report: Report): void;
}

/** The page's end of one of the worker's renderers. */
export interface Display {
  _run(news: RendererNews): void;
  _announce(news: RendererNews): void;
  _readBack(player: number, picture: Picture, area: Box, ofMasks: boolean): Uint8Array<ArrayBuffer> | undefined;
  _forget(player: number): void;
  _close(): void;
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
  /** The calls that have no reply yet, in their order. */
  readonly #pending: Pending[] = [];
  #unsent: Calls = {calls: [], lists: [], pixels: []};
  readonly #displays = new Map<number, WeakRef<Display>>();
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

  knows(player: number): boolean {
    return this.#listeners.has(player);
  }

  addDisplay(id: number, display: Display): void {
    this.#displays.set(id, new WeakRef(display));
  }

  get displays(): Display[] {
    return [...this.#displays.values()].flatMap((each) => each.deref() ?? []);
  }

  /** The calls of one task go together, so that a crowd's cost one message and one round of news. An update goes at
   *  once, as each has news of its own. */
  call<Name extends Method>(method: Name, values: object, caller?: object): Promise<Results[Name]> {
    return new Promise((resolve, reject) => {
      if (this.closed) {
        throw this.closed;
      }
      if (method !== "update" && method !== "stats") {
        this.clock?.wake();
      }
      this.#pending.push({resolve, reject, caller});
      const count = this.#unsent.calls.push({method, values});
      if (method === "update") {
        this.#send();
      } else if (count === 1) {
        queueMicrotask(() => this.#send());
      }
    });
  }

  /** For a call that can fail only because the engine has ended. */
  tell(method: Method, values: object): void {
    this.call(method, values).catch(() => {});
  }

  /** Empties a picture's pixels. */
  discard(buffer: ArrayBuffer): void {
    // It is empty if the game has transferred it elsewhere.
    if (buffer.byteLength > 0) {
      this.#unsent.pixels.push(structuredClone(buffer, {transfer: [buffer]}));
    }
  }

  release(id: number): void {
    if (id === ENGINE) {
      this.#close(new VspriteError("disposed", "the engine was disposed of"));
    } else {
      this.#listeners.delete(id);
      this.#displays.delete(id);
      this.displays.forEach((display) => display._forget(id));
      this.tell("release", {id});
    }
  }

  #send(): void {
    const message = this.#unsent;
    if (message.calls.length > 0) {
      this.#unsent = {calls: [], lists: [], pixels: []};
      this.#worker.postMessage(message, [...message.lists, ...message.pixels]);
    }
  }

  #receive({outcomes, news}: Reply): void {
    // Every texture and player is up to date before any handler runs.
    for (const each of news.renderers) {
      this.#displays.get(each.id)?.deref()?._run(each);
      this.#unsent.lists.push(...(each.list ? [each.list] : []));
    }
    const heard = readReports(news).filter((report) => this.#listener(report.id)?._accept(report));
    news.renderers.forEach((each) => this.#displays.get(each.id)?.deref()?._announce(each));
    heard.forEach((report) => this.#listener(report.id)?._announce(report));
    this.#pending.splice(0, outcomes.length).forEach((pending, at) => {
      const {result, error} = outcomes[at] ?? {};
      if (error) {
        pending.reject(libraryError(error.code, error.message));
      } else {
        pending.resolve(result);
      }
    });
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
    this.#pending.splice(0).forEach((pending) => pending.reject(reason));
    this.#unsent = {calls: [], lists: [], pixels: []};
    this.#listeners.clear();
    this.displays.forEach((display) => display._close());
    this.#displays.clear();
    this.kept.clear();
  }
}
