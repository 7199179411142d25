/// <reference lib="esnext.disposable" preserve="true" />
import type {Connection} from "./connection.js";
import {VspriteError} from "./error.js";
import type {Method, Results} from "./protocol.js";

// Releasing is harmless in any order, and once the engine has ended.
const finalisers = new FinalizationRegistry<[Connection, number]>(([connection, id]) => connection.release(id));

/** Something that the worker holds. It is let go by dispose, or else when it is collected. */
export abstract class Resource extends EventTarget {
  readonly #kind: string;
  #isReleased = false;
  /** @internal */
  readonly connection: Connection;
  /** @internal */
  readonly id: number;

  /** @internal */
  constructor(kind: string, connection: Connection, id: number) {
    super();
    this.#kind = kind;
    this.connection = connection;
    this.id = id;
    finalisers.register(this, [connection, id], this);
  }

  /** It was disposed of, or its engine has ended. */
  get disposed(): boolean {
    return this.#isReleased || this.connection.closed !== undefined;
  }

  /** Frees it now. It may be called at any time, and more than once. */
  dispose(): void {
    if (!this.#isReleased) {
      this.#isReleased = true;
      finalisers.unregister(this);
      this.connection.kept.delete(this);
      this.connection.release(this.id);
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  checkAlive(): void {
    if (this.disposed) {
      throw this.connection.closed ?? new VspriteError("disposed", `the ${this.#kind} was disposed of`);
    }
  }

  /** @internal */
  async call<Name extends Method>(method: Name, values: object = {}): Promise<Results[Name]> {
    this.checkAlive();
    return this.connection.call(method, {id: this.id, ...values}, this);
  }

  /** @internal */
  tell(method: Method, value: unknown): void {
    this.checkAlive();
    this.connection.tell(method, {id: this.id, value});
  }
}
