// The sprite batch. Up to eight pages are bound at once, so that sprites keep their order in one draw.

#if PLANES && !MIX
uniform vec2 u_texels[UNITS];

#define FETCHED neighbours
#define FETCH(index) fetch_neighbours(u_textures[index], vec4(u_texels[index], v_chroma_step), at, v_origins, v_chroma)
#else
#define FETCHED vec4
#define FETCH(index) TEXTURE(u_textures[index], at.xy, at.z)
#endif

// Only a constant may index samplers.
FETCHED fetch_from(float unit, vec4 at) {
#if UNITS > 4
    if (unit > 6.5) return FETCH(7);
    if (unit > 5.5) return FETCH(6);
    if (unit > 4.5) return FETCH(5);
    if (unit > 3.5) return FETCH(4);
#endif
#if UNITS > 2
    if (unit > 2.5) return FETCH(3);
    if (unit > 1.5) return FETCH(2);
#endif
#if UNITS > 1
    if (unit > 0.5) return FETCH(1);
#endif
    return FETCH(0);
}

// With multisampling, a pixel's centre may lie outside the quad. So a position is held within the hard sides,
// past which lie the atlas's other pictures.
vec4 picture_at(vec2 position) {
    float code = floor(v_flash.w + 0.5);
    float unit = mod(code, 8.0);
    vec4 is_hard = four_bits(code / 8.0);
    bool is_nearest = code > 127.5;
    position = is_nearest ? floor(position) + 0.5 : position;
    vec4 place = vec4(clamp(position, 1.5 * is_hard.xy - 1.0, v_place.zw + 1.0 - 1.5 * is_hard.zw), v_place.zw);
#if MIX
    vec4 color = mix_at(place.xy, v_origins.xy);
#elif PLANES
#if RULES > 1
    color_rule rule = color_rule(v_red, v_green, v_blue, v_alpha);
#else
    color_rule rule = color_rule(u_rules[0], u_rules[1], u_rules[2], u_rules[3]);
#endif
    vec4 color = filter_neighbours(fetch_from(unit, place), place, is_hard, rule);
#else
#if MIPMAPS
    // The texture is the picture's alone, and a position that was held would pick the wrong level.
    place.xy = position;
#endif
    vec4 color = fetch_from(unit, vec4((place.xy + v_origins.xy) * v_origins.zw, is_nearest ? -16.0 : 0.0, 0.0));
#if STRAIGHT
    color.rgb *= color.a;
#endif
#endif
#if EFFECT
    vec4 is_past = is_hard * (1.0 - step(0.0, vec4(position, v_place.zw - position)));
    color *= step(dot(is_past, vec4(1.0)), 0.5);
#endif
    return color;
}

#if EFFECT
uniform sampler2D u_effect_texture;

vec4 vsp_sample(vec2 position) {
    return picture_at(position - v_position);
}

vec4 vsp_texture(vec2 uv) {
    return TEXTURE(u_effect_texture, uv);
}

vec4 vsp_effect(vec2 position, vec4 values);
#endif

void main() {
#if EFFECT
    vec4 color = vsp_effect(v_place.xy + v_position, v_values);
#else
    vec4 color = picture_at(v_place.xy);
#endif
    color = color * v_tint + vec4(v_flash.rgb * color.a, 0.0);
    // Or the clear part of a quad would write the game's depth and stencil.
    if (all(lessThan(abs(color), vec4(0.1 / 255.0)))) {
        discard;
    }
    output_color = color;
}
