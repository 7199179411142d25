// Comes first in every shader, and hides what differs between GLSL 3.30, ES 3.00, ES 1.00 and Vulkan's.
// A vertex shader is this and sprite.vert; a fragment shader is this, merge.glsl and sprite.frag.
//
// The executor puts #version before it, and defines these as numbers:
//   FRAGMENT      1 in a fragment shader
//   PIPELINE      a vsp_pipeline
//   UNITS         the textures that it can choose from: 1, 2, 4 or 8. A merge has 4, and masks and slots 2
//   STRAIGHTENS   as in vsp_command
//   LINEAR_LIGHT  1 if the renderer's target is VSP_TARGET_SRGB8
//   EFFECT        1 if the game's vsp_effect follows

#define PIPELINE_SPRITE 0
#define PIPELINE_PAIRS 1
#define PIPELINE_MERGE 2
#define PIPELINE_RECOLOR 3
#define PIPELINE_MASKS 4
#define PIPELINE_SLOT 5

#if defined(GL_ES) && FRAGMENT
#if (__VERSION__ >= 300 || defined(GL_FRAGMENT_PRECISION_HIGH)) && !defined(LOW_PRECISION)
precision highp float;
precision highp sampler2D;
#else
precision mediump float;
precision mediump sampler2D;
#endif
#endif

#ifdef VULKAN
// The sets are those that SDL's GPU API asks for.
#define AT(number) layout(location = number)
#define SAMPLER(number) layout(set = 2, binding = number) uniform sampler2D
#define VERTEX_NUMBER gl_VertexIndex
#if FRAGMENT
#define UNIFORM(declaration) layout(set = 3, binding = 0) uniform fragment_uniforms { declaration; }
#else
#define UNIFORM(declaration) layout(set = 1, binding = 0) uniform vertex_uniforms { declaration; }
#endif
#else
#define AT(number)
#define SAMPLER(number) uniform sampler2D
#define VERTEX_NUMBER gl_VertexID
#define UNIFORM(declaration) uniform declaration
#endif

#if __VERSION__ >= 300
#define ATTRIBUTE in
#define TEXTURE texture
#define PAIR rg
#if FRAGMENT
#define VARYING in
AT(0) out vec4 output_color;
#else
#define VARYING out
#endif
#else
#define ATTRIBUTE attribute
#define TEXTURE texture2D
#define PAIR ra // The texture is GL_LUMINANCE_ALPHA.
#define VARYING varying
#define output_color gl_FragColor
#endif

// Without masks, they fit the eight that ES 2 promises. Lengths are in texels.
AT(0) VARYING vec4 v_tint;
AT(1) VARYING vec4 v_flash;  // w is the low eight bits of the record's code.
AT(2) VARYING vec4 v_place;  // The position in the picture, and its size.
AT(3) VARYING vec4 v_origin; // The picture's corner in its texture, and one over that texture's size.
AT(4) VARYING vec4 v_form;   // Each 0 or 1: pairs; straight; light, or for a target mipmaps; clear pixels are drawn.
#if PIPELINE != PIPELINE_SPRITE
AT(5) VARYING vec4 v_chroma; // A position, times zw, plus xy, is one in the chroma.
#endif
#if EFFECT || PIPELINE >= PIPELINE_MERGE
AT(6) VARYING vec4 v_canvas;
AT(7) VARYING vec4 v_values;
#endif
#if PIPELINE >= PIPELINE_RECOLOR
AT(8) VARYING vec4 v_masks;  // As v_chroma, but to u and v. All 0 for a picture that has none.
AT(9) VARYING vec4 v_color0; // For each mask: its colour, and how far to turn to that.
AT(10) VARYING vec4 v_color1;
#endif

// The lowest four bits of a whole number. For sides they are left, top, right and bottom.
vec4 four_bits(float number) {
    return mod(floor(number * vec4(1.0, 0.5, 0.25, 0.125)), 2.0);
}
