// The attributes are a vsp_record. src/render/image.h has the bits of its code.

AT(0) ATTRIBUTE vec4 a_corner;
AT(1) ATTRIBUTE vec4 a_axes;
AT(2) ATTRIBUTE vec4 a_tint;
AT(3) ATTRIBUTE vec4 a_flash;
AT(4) ATTRIBUTE vec4 a_picture;
AT(5) ATTRIBUTE vec4 a_texel;
AT(6) ATTRIBUTE vec4 a_canvas;
AT(7) ATTRIBUTE vec4 a_values;
#if PIPELINE >= PIPELINE_RECOLOR
AT(8) ATTRIBUTE vec4 a_masks;
AT(9) ATTRIBUTE vec4 a_recolor;
#endif

// From a record's space to the API's clip space: y times x, and z times y plus z.
UNIFORM(vec4 u_clip);

void main() {
#if __VERSION__ >= 300
    vec2 corner = four_bits(float(VERTEX_NUMBER)).xy;
#else
    vec2 corner = four_bits(a_flash.w).xy;
#endif
    float code = a_corner.w;
    vec4 margins = four_bits(code / 256.0) + floor(a_flash.w / 4.0);
    vec2 position = mix(-margins.xy, a_picture.xy + margins.zw, corner);
    vec2 placed = a_corner.xy + position.x * a_axes.xy + position.y * a_axes.zw;
    gl_Position = vec4(placed.x, placed.y * u_clip.x, a_corner.z * u_clip.y + u_clip.z, 1.0);

    v_tint = a_tint;
    v_flash = vec4(a_flash.rgb, mod(code, 256.0));
    v_place = vec4(position, a_picture.xy);
    v_origin = vec4(a_picture.zw, a_texel.xy);
    v_form = four_bits(code / 4096.0);
#if PIPELINE != PIPELINE_SPRITE
    v_chroma = vec4(a_texel.zw, 1.0 - 0.5 * four_bits(code / 65536.0).xy);
#endif
#if EFFECT || PIPELINE >= PIPELINE_MERGE
    v_canvas = a_canvas;
    v_values = a_values;
#endif
#if PIPELINE >= PIPELINE_RECOLOR
    v_masks = a_masks;
    vec4 high = floor(a_recolor / 4096.0);
    vec4 low = a_recolor - high * 4096.0;
    v_color0 = vec4(high.x, low.x, high.y, low.y) / 4095.0;
    v_color1 = vec4(high.z, low.z, high.w, low.w) / 4095.0;
#endif
}
