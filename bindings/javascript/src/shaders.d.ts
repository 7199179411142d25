// The module that CMakeLists.txt makes of the project's shaders/.
export const PRELUDE_GLSL: string;
export const MERGE_GLSL: string;
export const SPRITE_VERT: string;
export const SPRITE_FRAG: string;
