// vsprite/react: defines <vsprite-player>, and gives it its types in React's JSX.
import type {DetailedHTMLProps, HTMLAttributes} from "react";
import "./element.js";
import type {VspritePlayerElement} from "./element.js";

export type {VspritePlayerElement};

type MediaEvent =
  | "loadstart"
  | "durationchange"
  | "loadedmetadata"
  | "loadeddata"
  | "canplay"
  | "canplaythrough"
  | "play"
  | "playing"
  | "pause"
  | "ended"
  | "timeupdate"
  | "seeking"
  | "seeked"
  | "ratechange"
  | "volumechange"
  | "emptied"
  | "error";
type Settable =
  | "src"
  | "poster"
  | "segment"
  | "subtitles"
  | "recolor"
  | "autoplay"
  | "loop"
  | "muted"
  | "controls"
  | "width"
  | "height"
  | "playbackRate"
  | "volume";
type Plain = DetailedHTMLProps<HTMLAttributes<VspritePlayerElement>, VspritePlayerElement>;

/** React passes a media event to a prop such as `onEnded` only for its own <video> and <audio>. So those props are
 *  left out, for `onended` and the like. */
export type VspritePlayerProps = {
  [Name in keyof Plain as Lowercase<Name> extends `on${MediaEvent}` ? never : Name]: Plain[Name];
} & Partial<Pick<VspritePlayerElement, Settable>> & {
    [Type in MediaEvent as `on${Type}`]?: (event: Event & {currentTarget: VspritePlayerElement}) => void;
  } & {autoPlay?: boolean; playsInline?: boolean};

declare module "react" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React's types are a namespace.
  namespace JSX {
    interface IntrinsicElements {
      "vsprite-player": VspritePlayerProps;
    }
  }
}
