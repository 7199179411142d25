// The library's own shaders as a canvas item's. The build runs the C preprocessor on it, for each pipeline,
// and the executor fills in BLEND and OUTPUT. A draw is one record, so its attributes are uniforms.
shader_type canvas_item;
render_mode BLEND, unshaded;

#define FRAGMENT 1
#define UNITS (PIPELINE == PIPELINE_MERGE ? 4 : PIPELINE >= PIPELINE_RECOLOR ? 2 : 1)
#define LINEAR_LIGHT 0
#define EFFECT 0

// Godot's language declares things much as ES 2 does, and numbers its vertices as later versions do.
#undef __VERSION__
#define __VERSION__ 100
#define attribute uniform
#define texture2D texture
#include "prelude.glsl"
#undef PAIR
#define PAIR rg
#include "merge.glsl"
#include "encode.glsl"

#undef __VERSION__
#define __VERSION__ 300
#define gl_VertexID (UV.x + 2.0 * UV.y + 0.5)
#define gl_Position VERTEX = placed; vec4 unused
#define main() vertex()
#include "sprite.vert"

#undef main
#undef output_color
#define main() shade(out vec4 output_color)
#include "sprite.frag"

vec4 stored_linear(vec4 color) {
    return vec4(encode_srgb(to_linear_light(color).rgb), color.a);
}

// Most of a sprite's box is clear, and has no neighbour to take a colour from. Four filtered reads of alpha tell.
bool is_far_from_paint() {
#if PIPELINE == PIPELINE_MERGE && STRAIGHTENS
    vec4 at = clamp(floor(v_place.xyxy) + vec4(0.0, 0.0, 1.0, 1.0), vec4(0.5), v_place.zwzw - 0.5) * v_origin.zwzw;
    float most = max(max(texture(u_texture3, at.xy).r, texture(u_texture3, at.zy).r),
                     max(texture(u_texture3, at.xw).r, texture(u_texture3, at.zw).r));
    return 4.0 * most + 4.0 * CLEAR < v_values.x || most < min(CLEAR, v_values.x);
#else
    return false;
#endif
}

void fragment() {
    vec4 color = vec4(0.0);
    if (!is_far_from_paint()) {
        shade(color);
    }
    COLOR = OUTPUT;
}
