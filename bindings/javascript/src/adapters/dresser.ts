// Gives the player of a <vsprite-player> the colours of its `recolor` attribute, and the pictures of its <img slot>s.
import {type Player, VspriteError} from "../index.js";

/** As in "team: crimson; trim: #fc0". */
function readColors(text: string): Map<string, string> {
  const entries = text.split(";").filter((entry) => entry.trim());
  return new Map(entries.map((entry) => [entry.replace(/:[^:]*$/, "").trim(), entry.replace(/^.*:/s, "").trim()]));
}

/** A wrong name or a broken image leaves the clip playing. */
function warn(error: unknown): void {
  if (!(error instanceof VspriteError && error.code === "disposed")) {
    console.warn(error);
  }
}

export class Dresser {
  readonly #host: HTMLElement;
  #player: Player | undefined;
  /** What it has given the player. What the page gave it by itself stays. */
  #colors = new Map<string, string>();
  #addresses = new Map<string, string>();

  constructor(host: HTMLElement) {
    this.#host = host;
    const watched = {childList: true, subtree: true, attributeFilter: ["recolor", "slot", "src"]};
    new MutationObserver(() => this.#dress()).observe(host, watched);
    host.addEventListener("load", () => this.#dress(), {capture: true});
    host.addEventListener("error", ({target}) => target !== host && this.#dress(), {capture: true});
  }

  follow(player: Player | undefined): void {
    this.#player = player;
    this.#colors.clear();
    this.#addresses.clear();
    this.#dress();
  }

  #dress(): void {
    const player = this.#player;
    if (!player) {
      return;
    }
    const colors = readColors(this.#host.getAttribute("recolor") ?? "");
    for (const mask of changed(this.#colors, colors)) {
      player.recolor(mask, colors.get(mask) ?? null).catch(warn);
    }
    this.#colors = colors;

    const images = [...this.#host.querySelectorAll<HTMLImageElement>(":scope > img[slot]")];
    // While an image loads, its slot keeps what it has.
    const addressOf = (image: HTMLImageElement) =>
      image.complete ? image.currentSrc : (this.#addresses.get(image.slot) ?? "");
    const addresses = new Map(images.map((image) => [image.slot, addressOf(image)]));
    for (const slot of changed(this.#addresses, addresses)) {
      player.fillSlot(slot, null).catch(warn);
      if (addresses.get(slot)) {
        player.fillSlot(slot, images.filter((image) => image.slot === slot).at(-1) ?? null).catch(warn);
      }
    }
    this.#addresses = addresses;
  }
}

function changed(before: Map<string, string>, now: Map<string, string>): string[] {
  return [...new Set([...before.keys(), ...now.keys()])].filter((name) => before.get(name) !== now.get(name));
}
