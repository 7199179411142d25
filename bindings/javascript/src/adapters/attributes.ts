// The properties of a <vsprite-player> that are attributes.

const text = (value: string | null) => value ?? "";
const flag = (value: string | null) => value !== null;
const number = (value: string | null) => parseInt(value ?? "") || 0;
const address = (href: string | null) => (href ? Object.assign(document.createElement("a"), {href}).href : "");
/** How each reads. */
export const REFLECTED = {
  src: address,
  poster: address,
  segment: text,
  subtitles: text,
  recolor: text,
  autoplay: flag,
  loop: flag,
  muted: flag,
  controls: flag,
  width: number,
  height: number,
};

export function reflectAttributes(prototype: object): void {
  for (const [name, read] of Object.entries(REFLECTED)) {
    Object.defineProperty(prototype, name, {
      get(this: HTMLElement) {
        return read(this.getAttribute(name));
      },
      set(this: HTMLElement, value: unknown) {
        // React unsets a property with undefined.
        if (read === flag || value === undefined || value === null) {
          this.toggleAttribute(name, Boolean(value));
        } else {
          this.setAttribute(name, String(value));
        }
      },
    });
  }
}
