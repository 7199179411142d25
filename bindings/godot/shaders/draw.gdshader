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

#if PIPELINE == PIPELINE_PAIRS || PIPELINE == PIPELINE_RECOLOR
// A batch filters planes and then merges them. A mix is painted once, so it can afford the CPU's order.
vec4 merged_and_stretched(vec2 position) {
    vec2 held = clamp(position, vec2(0.5), v_place.zw - 0.5);
    vec2 first = floor(held - 0.5) + 0.5;
    vec4 at = min(vec4(first, first + 1.0), v_place.zwzw - 0.5);
    vec2 after = held - first;
    vec4 color = mix(mix(read_picture(at.xy, 0.0, 0.0), read_picture(at.zy, 0.0, 0.0), after.x),
                     mix(read_picture(at.xw, 0.0, 0.0), read_picture(at.zw, 0.0, 0.0), after.x), after.y);
#if PIPELINE == PIPELINE_RECOLOR
    color = apply_masks(color, read_masks(held, 0.0, 0.0));
#endif
    vec4 inside = clamp(vec4(position, v_place.zw - position) + 0.5, 0.0, 1.0);
    vec4 covered = mix(vec4(1.0), inside, four_bits(floor(v_flash.w + 0.5) / 8.0));
    return color * (covered.x * covered.y * covered.z * covered.w);
}
#endif

void fragment() {
    vec4 color = vec4(0.0);
#if PIPELINE == PIPELINE_PAIRS || PIPELINE == PIPELINE_RECOLOR
    bool is_nearest = v_flash.w > 127.5;
    color = (is_nearest ? picture_at(v_place.xy) : merged_and_stretched(v_place.xy)) * v_tint;
#else
    if (!is_far_from_paint()) {
        shade(color);
    }
#endif
    COLOR = OUTPUT;
}
