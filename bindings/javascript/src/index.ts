export {Clip, type PlayerOptions} from "./clip.js";
export {type ClipOptions, Engine, type EngineOptions} from "./engine.js";
export {type ErrorCode, VspriteError} from "./error.js";
export type {Placement} from "./placement.js";
export {Player, PlayerEvent, type PlayerEventMap, type PlayOptions} from "./player.js";
export {type Camera, Renderer, type RendererEventMap, type RendererOptions, type Sprite} from "./renderer.js";
export type {Source} from "./source.js";
export type * from "./types.js";
