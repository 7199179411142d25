interface Entry {
  type: string;
  handler: unknown;
  capture: boolean;
  once?: boolean;
  signal?: AbortSignal;
}

function entryOf(type: string, handler: unknown, options: AddEventListenerOptions | boolean | undefined): Entry {
  const {capture, once, signal} = options instanceof Object ? options : {capture: options};
  return {type, handler, capture: Boolean(capture), once, signal};
}

const isSame = (a: Entry, b: Entry) => a.type === b.type && a.handler === b.handler && a.capture === b.capture;

/** Which events an EventTarget has listeners for, as it does not tell. */
export class Audience {
  #entries: Entry[] = [];

  add(type: string, handler: unknown, options?: AddEventListenerOptions | boolean): void {
    const entry = entryOf(type, handler, options);
    this.#entries = this.#entries.filter(({signal}) => !signal?.aborted);
    if (handler && !this.#entries.some((other) => isSame(entry, other))) {
      this.#entries.push(entry);
    }
  }

  remove(type: string, handler: unknown, options?: EventListenerOptions | boolean): void {
    const entry = entryOf(type, handler, options);
    this.#entries = this.#entries.filter((other) => !isSame(entry, other));
  }

  /** Comes just before an event is fired. */
  spend(type: string): void {
    this.#entries = this.#entries.filter((entry) => entry.type !== type || !entry.once);
  }

  hears(types: readonly string[]): boolean {
    return this.#entries.some(({type, signal}) => types.includes(type) && !signal?.aborted);
  }
}
