// What a <vsprite-player> looks like, and whether anybody can see it.
import type {Dimensions} from "../index.js";
import type {ClipTextTrack} from "./captions.js";

// The canvas's own size follows its size on screen, so it must take no part in the layout.
// A change of visibility tells no observer, but it does run a transition.
const STYLE = `
  :host {
    display: inline-block; position: relative; overflow: hidden; contain: size; object-fit: contain;
  }
  :host([hidden]), [hidden], slot { display: none !important; }
  span { display: block; position: relative; height: 100%; object-fit: inherit; object-position: inherit; container-type: size; }
  canvas, img {
    position: absolute; width: 100%; height: 100%; object-fit: inherit; object-position: inherit;
    transition: visibility 1ms;
  }
  img:not([hidden]) + canvas { opacity: 0; }
  div { position: absolute; inset: auto 0 0; display: flex; background: #000a; color-scheme: dark; }
  p {
    position: absolute; inset: auto 4% 3%; margin: 0; text-align: center; white-space: pre-line; overflow-wrap: anywhere;
    font: max(5cqh, 12px) / 1.3 sans-serif; pointer-events: none;
  }
  div:not([hidden]) ~ p { bottom: 48px; }
  bdi { padding: 0 0.25em; color: white; background: #000c; box-decoration-break: clone; }
  select { max-width: 25%; border: 0; background: none; color: white; font: 14px system-ui; }
  option { background: black; }
  button { min-width: 56px; height: 44px; border: 0; background: none; color: white; font: 14px system-ui; }
  input { flex: 1; min-width: 0; margin: 0 8px 0 0; }
`;

export type Media = HTMLElement &
  Pick<HTMLMediaElement, "currentTime" | "duration" | "muted" | "pause" | "paused" | "play"> & {
    readonly textTracks: readonly ClipTextTrack[];
  };

const SIDES = ["width", "height"];

let sharedStyle: CSSStyleSheet | undefined;

/** As HTML reads a dimension: a number of pixels or a percentage, whatever follows it. */
function lengthOf(attribute: string | null): string | undefined {
  const [, amount, percent] = /^\s*(\d+(?:\.\d+)?)(%?)/.exec(attribute ?? "") ?? [];
  return amount && amount + (percent || "px");
}

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, values: object = {}): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), values);
}

function nameOf({label, language}: ClipTextTrack): string {
  try {
    const spoken = language === "und" ? "" : new Intl.DisplayNames([], {type: "language"}).of(language);
    return [spoken, label].filter(Boolean).join(": ") || "CC";
  } catch {
    return label || language; // It is no language tag.
  }
}

export class Face {
  readonly canvas = make("canvas", {width: 1, height: 1});
  readonly poster = make("img", {alt: "", hidden: true});
  readonly slot = make("slot");
  readonly #host: Media;
  readonly #onChange: () => void;
  readonly #sizing = new CSSStyleSheet();
  readonly #play = make("button");
  readonly #scrub = make("input", {type: "range", step: "any", ariaLabel: "Time"});
  readonly #mute = make("button");
  readonly #menu = make("select", {ariaLabel: "Subtitles"});
  readonly #cue = make("bdi", {part: "cue", hidden: true});
  readonly #controls = make("div", {hidden: true});
  readonly #resizes: ResizeObserver;
  readonly #crossings: IntersectionObserver;
  #listed: readonly ClipTextTrack[] = [];
  #isOnScreen = false;
  #box = {width: 0, height: 0};

  /** `onChange` hears when `isSeen` or `shownWidth` may have changed. */
  constructor(host: Media, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    if (!sharedStyle) {
      (sharedStyle = new CSSStyleSheet()).replaceSync(STYLE);
    }
    const root = host.attachShadow({mode: "open"});
    const content = make("span");
    root.adoptedStyleSheets = [sharedStyle, this.#sizing];
    this.#controls.append(this.#play, this.#scrub, this.#menu, this.#mute);
    const lines = make("p");
    lines.append(this.#cue);
    content.append(this.poster, this.canvas, this.#controls, lines, this.slot);
    root.append(content);

    this.#play.onclick = () => (host.paused ? host.play().catch(() => {}) : host.pause());
    this.#scrub.oninput = () => (host.currentTime = this.#scrub.valueAsNumber);
    this.#mute.onclick = () => (host.muted = !host.muted);
    this.#menu.onchange = () => {
      const chosen = this.#listed[this.#menu.selectedIndex - 1];
      this.#listed.forEach((track) => (track.mode = track === chosen ? "showing" : "disabled"));
    };
    this.canvas.addEventListener("transitionend", (event) => (event.stopPropagation(), onChange()));
    this.#resizes = new ResizeObserver((entries) => {
      this.#box = entries.at(-1)?.contentRect ?? this.#box;
      onChange();
    });
    this.#crossings = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      onChange();
    });
  }

  get isSeen(): boolean {
    return this.#isOnScreen && !document.hidden && getComputedStyle(this.canvas).visibility === "visible";
  }

  /** In the screen's pixels, by the side that makes it larger. 0 before the first layout. */
  shownWidth({displayWidth, displayHeight}: Dimensions): number {
    return Math.max(this.#box.width, (this.#box.height * displayWidth) / displayHeight) * devicePixelRatio;
  }

  connect(): void {
    this.#resizes.observe(this.#host);
    this.#crossings.observe(this.#host);
    document.addEventListener("visibilitychange", this.#onChange);
  }

  disconnect(): void {
    this.#resizes.disconnect();
    this.#crossings.disconnect();
    document.removeEventListener("visibilitychange", this.#onChange);
    this.#isOnScreen = false;
  }

  /** Sizes it as a video is: by the page's styles, else by the attributes, else by the clip. */
  fit(size: Dimensions | undefined): void {
    const lengths = SIDES.map((side) => lengthOf(this.#host.getAttribute(side)));
    const stated =
      lengths.every((length) => length?.endsWith("px")) && lengths.map((length) => parseFloat(length ?? ""));
    const [across, down] = size ? [size.displayWidth, size.displayHeight] : stated || [300, 150];
    const given = SIDES.map((side, at) => (lengths[at] ? `${side}: ${lengths[at]};` : "")).join(" ");
    this.#sizing.replaceSync(
      `:host { contain-intrinsic-width: ${across}px; aspect-ratio: ${across} / ${down}; ${given} }`,
    );
  }

  showSubtitle(text: string): void {
    if (text !== this.#cue.textContent) {
      this.#cue.textContent = text;
      this.#cue.hidden = !text;
    }
  }

  showControls(hasSound: boolean): void {
    const host = this.#host;
    this.#controls.hidden = !host.hasAttribute("controls");
    if (!this.#controls.hidden) {
      this.#play.textContent = host.paused ? "Play" : "Pause";
      this.#mute.textContent = host.muted ? "Unmute" : "Mute";
      this.#mute.hidden = !hasSound;
      this.#scrub.max = String(host.duration || 0);
      this.#scrub.valueAsNumber = host.currentTime;
      this.#showMenu(host.textTracks);
    }
  }

  #showMenu(tracks: readonly ClipTextTrack[]): void {
    if (tracks !== this.#listed) {
      this.#listed = tracks;
      this.#menu.replaceChildren(new Option("CC off"), ...tracks.map((track) => new Option(nameOf(track))));
    }
    this.#menu.hidden = tracks.length === 0;
    // An open menu would lose its place if this were set each time.
    const index = 1 + tracks.findIndex(({mode}) => mode === "showing");
    if (index !== this.#menu.selectedIndex) {
      this.#menu.selectedIndex = index;
    }
  }
}
