// What a <vsprite-player> looks like, and whether anybody can see it.
import type {Dimensions} from "../index.js";

// The canvas's own size follows its size on screen, so it must take no part in the layout.
// A change of visibility tells no observer, but it does run a transition.
const STYLE = `
  :host {
    display: inline-block; position: relative; overflow: hidden; contain: size; object-fit: contain;
  }
  :host([hidden]), [hidden], slot { display: none !important; }
  span { display: block; position: relative; height: 100%; object-fit: inherit; object-position: inherit; }
  canvas, img {
    position: absolute; width: 100%; height: 100%; object-fit: inherit; object-position: inherit;
    transition: visibility 1ms;
  }
  img:not([hidden]) + canvas { opacity: 0; }
  div { position: absolute; inset: auto 0 0; display: flex; background: #000a; color-scheme: dark; }
  button { min-width: 56px; height: 44px; border: 0; background: none; color: white; font: 14px system-ui; }
  input { flex: 1; min-width: 0; margin: 0 8px 0 0; }
`;

export type Media = HTMLElement &
  Pick<HTMLMediaElement, "currentTime" | "duration" | "muted" | "pause" | "paused" | "play">;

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
  readonly #controls = make("div", {hidden: true});
  readonly #resizes: ResizeObserver;
  readonly #crossings: IntersectionObserver;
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
    this.#controls.append(this.#play, this.#scrub, this.#mute);
    content.append(this.poster, this.canvas, this.#controls, this.slot);
    root.append(content);

    this.#play.onclick = () => (host.paused ? host.play().catch(() => {}) : host.pause());
    this.#scrub.oninput = () => (host.currentTime = this.#scrub.valueAsNumber);
    this.#mute.onclick = () => (host.muted = !host.muted);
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

  showControls(hasSound: boolean): void {
    const host = this.#host;
    this.#controls.hidden = !host.hasAttribute("controls");
    if (!this.#controls.hidden) {
      this.#play.textContent = host.paused ? "Play" : "Pause";
      this.#mute.textContent = host.muted ? "Unmute" : "Mute";
      this.#mute.hidden = !hasSound;
      this.#scrub.max = String(host.duration || 0);
      this.#scrub.valueAsNumber = host.currentTime;
    }
  }
}
