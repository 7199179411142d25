/// <reference lib="esnext.disposable" preserve="true" />
import type {Connection} from "./connection.js";
import {VspriteError} from "./error.js";
import type {Method, Results} from "./protocol.js";

// Releasing is harmless in any order, and once the engine has ended.
const finalisers = new FinalizationRegistry<[Connection, number]>(([connection, id]) => connection.release(id));

/** Something that the worker holds. It is let go by dispose, or else when it is collected. */
// Members that only the package may use begin with an underscore, so that a game's own, such as an id, break nothing.
export abstract class Resource extends EventTarget {
  readonly #kind: string;
  #isReleased = false;
  /** @internal */
  readonly _connection: Connection;
  /** @internal */
  readonly _id: number;

  /** @internal */
  constructor(kind: string, connection: Connection, id: number) {
    super();
    this.#kind = kind;
    this._connection = connection;
    this._id = id;
    finalisers.register(this, [connection, id], this);
  }

  /** It was disposed of, or its engine has ended. */
  get disposed(): boolean {
    return this.#isReleased || this._connection.closed !== undefined;
  }

  /** Frees it now. It may be called at any time, and more than once. */
  dispose(): void {
    if (!this.#isReleased) {
      this.#isReleased = true;
      finalisers.unregister(this);
      this._connection.kept.delete(this);
      this._connection.release(this._id);
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  _checkAlive(): void {
    if (this.disposed) {
      throw this._connection.closed ?? new VspriteError("disposed", `the ${this.#kind} was disposed of`);
    }
  }

  /** @internal */
  async _call<Name extends Method>(method: Name, values: object = {}): Promise<Results[Name]> {
    this._checkAlive();
    return this._connection.call(method, {id: this._id, ...values}, this);
  }

  /** @internal */
  _tell(method: Method, value: unknown): void {
    this._checkAlive();
    this._connection.tell(method, {id: this._id, value});
  }
}
