// The two ways to move an engine's time on. Both bound the updates under way, so a slow worker builds no backlog.
import type {Connection} from "./connection.js";

/** Longer than a frame. A hidden page has no animation frames, so it is updated this often. */
const LONG_STEP_MS = 50;

/** Updates go on for this long after the last thing to do, as they free idle decoders. */
const LINGER_MS = 1000;

/** Takes the game's steps. Those that come while an update is under way are added up for the next. */
export class GameClock {
  readonly #connection: Connection;
  #current: Promise<unknown> | undefined;
  #next: Promise<unknown> | undefined;
  #owedSeconds = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  advance(seconds: number): Promise<unknown> {
    this.#owedSeconds += seconds;
    if (this.#current) {
      this.#next ??= this.#current.then(() => this.#update());
    }
    return this.#next ?? this.#update();
  }

  #update(): Promise<unknown> {
    const seconds = this.#owedSeconds;
    this.#owedSeconds = 0;
    this.#next = undefined;
    this.#current = this.#connection.call("update", {seconds}).finally(() => (this.#current = undefined));
    return this.#current;
  }
}

/** Updates on each of the page's frames, for as long as there is something to do. */
export class PageClock {
  readonly #connection: Connection;
  #isRunning = false;
  #isCatchingUp = false;
  #updatedAtMs = 0;
  #busyAtMs = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Comes before a command. Time that was lost in a stall passes first, or it would count toward a new play. */
  wake(): void {
    this.#busyAtMs = performance.now();
    if (!this.#isRunning) {
      void this.#run();
    } else if (this.#busyAtMs - this.#updatedAtMs > LONG_STEP_MS && !this.#isCatchingUp) {
      this.#isCatchingUp = true;
      void this.#update(this.#busyAtMs).then(() => (this.#isCatchingUp = false));
    }
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    this.#updatedAtMs = this.#busyAtMs;
    do {
      await this.#update(await nextFrame());
    } while (!this.#connection.closed && this.#updatedAtMs - this.#busyAtMs < LINGER_MS);
    this.#isRunning = false;
  }

  async #update(nowMs: number): Promise<void> {
    const stepMs = Math.max(nowMs - this.#updatedAtMs, 0);
    this.#updatedAtMs += stepMs;
    // It fails only when the engine has ended.
    if (await this.#connection.call("update", {seconds: stepMs / 1000}).catch(() => false)) {
      this.#busyAtMs = performance.now();
    }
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
    const timer = setTimeout(() => finish(performance.now()), LONG_STEP_MS);
  });
}
