// The sprite batch. The attributes are a vsp_render_record: see src/render/batch.h.

ATTRIBUTE vec4 a_position;
ATTRIBUTE vec4 a_axes;
ATTRIBUTE vec4 a_tint;
ATTRIBUTE vec4 a_flash;
ATTRIBUTE vec4 a_picture;
ATTRIBUTE vec4 a_origins;
ATTRIBUTE vec4 a_chroma;
ATTRIBUTE vec4 a_values;

void main() {
#if __VERSION__ >= 300
    vec2 corner = four_bits(float(gl_VertexID)).xy;
#else
    vec2 corner = four_bits(a_flash.w).xy;
#endif
    float code = a_position.w;
    vec4 margins = 1.0 - four_bits(code / 8.0) + floor(a_flash.w / 4.0);
    vec2 position = mix(-margins.xy, a_picture.xy + margins.zw, corner);
    gl_Position = vec4(a_position.xy + position.x * a_axes.xy + position.y * a_axes.zw, a_position.z, 1.0);

    v_tint = a_tint;
    v_flash = vec4(a_flash.rgb, mod(code, 256.0));
    v_place = vec4(position, a_picture.xy);
    v_origins = a_origins;
#if PLANES && !MIX
    v_chroma = a_chroma;
    v_chroma_step = 1.0 - 0.5 * four_bits(code / 256.0).xy;
#if RULES > 1
    int rule = 4 * int(code / 1024.0);
    v_red = u_rules[rule];
    v_green = u_rules[rule + 1];
    v_blue = u_rules[rule + 2];
    v_alpha = u_rules[rule + 3];
#endif
#endif
#if EFFECT
    v_position = a_picture.zw;
    v_values = a_values;
#endif
}
