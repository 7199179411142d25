// The engine that a page's elements share, and their clips: one for each address, so that its frames are shared too.
import {type Clip, Engine} from "../index.js";
import {Painter} from "./painter.js";

interface Studio {
  engine: Engine;
  painter: Painter | undefined;
}

let studio: Promise<Studio> | undefined;
/** Held weakly, as an element that the page drops gives nothing back. */
const loans = new Map<string, WeakRef<Loan>>();

async function start(): Promise<Studio> {
  try {
    const engine = await Engine.create();
    engine.addEventListener("error", () => ((studio = undefined), loans.clear()));
    return {engine, painter: Painter.create(engine)};
  } catch (error) {
    studio = undefined;
    throw error;
  }
}

export class Loan {
  readonly opened: Promise<{clip: Clip; painter: Painter | undefined}>;
  readonly #url: string;
  #holders = 0;

  static take(url: string): Loan {
    const loan = loans.get(url)?.deref() ?? new Loan(url);
    loan.#holders++;
    return loan;
  }

  private constructor(url: string) {
    this.#url = url;
    this.opened = (studio ??= start()).then(async ({engine, painter}) => ({clip: await engine.open(url), painter}));
    this.opened.catch(() => this.#unlist());
    loans.set(url, new WeakRef(this));
  }

  giveBack(): void {
    if (--this.#holders === 0) {
      this.#unlist();
      this.opened.then(
        ({clip}) => clip.dispose(),
        () => {},
      );
    }
  }

  #unlist(): void {
    if (loans.get(this.#url)?.deref() === this) {
      loans.delete(this.#url);
    }
  }
}
