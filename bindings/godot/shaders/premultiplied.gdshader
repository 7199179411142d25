// Draws a premultiplied texture, and takes `modulate` as any other sprite does.
shader_type canvas_item;
render_mode blend_premul_alpha;

#include "merge.glsl"
#include "encode.glsl"

// With HDR 2D, Godot has decoded the texel as if its alpha were straight.
uniform bool is_linear;
// A CanvasGroup divides colour by alpha, so alpha must be no less. That is right over black.
uniform bool is_grouped;

varying vec4 tint;

void vertex() {
    tint = vec4(COLOR.rgb * COLOR.a, COLOR.a);
}

void fragment() {
    vec4 color = texture(TEXTURE, UV);
    if (is_linear) {
        color = to_linear_light(vec4(encode_srgb(color.rgb), color.a));
    }
    if (is_grouped) {
        color.a = max(max(color.r, color.g), max(color.b, color.a));
    }
    COLOR = color * tint;
}
