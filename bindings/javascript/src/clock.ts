// Moves the engine's time on, with one update under way at a time, so that a slow worker builds no backlog.
import type {Connection} from "./connection.js";

/** A hidden page has no animation frames, so a timer stands in for them. */
const HIDDEN_STEP_MS = 50;

/** Updates go on for this long after the last thing to do, as they free idle decoders. */
const LINGER_MS = 1000;

export class Clock {
  readonly #connection: Connection;
  #current: Promise<void> | undefined;
  #next: Promise<void> | undefined;
  #owedSeconds = 0;
  #isRunning = false;
  #busyAtMs = 0;

  constructor(connection: Connection, isAutomatic: boolean) {
    this.#connection = connection;
    if (isAutomatic) {
      connection.onactivity = () => void this.#run();
    }
  }

  /** Steps that come while an update is under way are added up for the next. */
  advance(seconds: number): Promise<void> {
    this.#owedSeconds += seconds;
    const follow = () => this.#update();
    return this.#current ? (this.#next ??= this.#current.then(follow, follow)) : (this.#next ?? this.#update());
  }

  #update(): Promise<void> {
    const seconds = this.#owedSeconds;
    this.#owedSeconds = 0;
    this.#next = undefined;
    this.#current = this.#connection
      .call("update", {seconds})
      .then((isBusy) => {
        this.#busyAtMs = isBusy ? performance.now() : this.#busyAtMs;
      })
      .finally(() => (this.#current = undefined));
    return this.#current;
  }

  async #run(): Promise<void> {
    this.#busyAtMs = performance.now();
    if (this.#isRunning) {
      return;
    }
    this.#isRunning = true;
    let beforeMs = this.#busyAtMs;
    do {
      const nowMs = Math.max(await nextFrame(), beforeMs);
      // It fails only when the engine has ended.
      await this.advance((nowMs - beforeMs) / 1000).catch(() => {});
      beforeMs = nowMs;
    } while (!this.#connection.closed && performance.now() - this.#busyAtMs < LINGER_MS);
    this.#isRunning = false;
  }
}

function nextFrame(): Promise<number> {
  return new Promise((resolve) => {
    const finish = (nowMs: number) => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      resolve(nowMs);
    };
    const frame = requestAnimationFrame(finish);
    const timer = setTimeout(() => finish(performance.now()), HIDDEN_STEP_MS);
  });
}
