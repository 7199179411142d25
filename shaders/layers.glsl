// Pictures that uniforms describe. With MIX, two stored ones are mixed: PLANES in an atlas, or TARGETS.

// A layer's vectors: see `layer` in src/gl/painter.c.
#define PLACE 0
#define ORIGINS 1
#define CHROMA 2
#define SCALES 3
#define RULE(layer) color_rule(layer[4], layer[5], layer[6], layer[7])

uniform sampler2D u_textures[UNITS];

#if COMPOSITE || MIX
uniform vec4 u_first[8];
#endif

#if MIX
uniform vec4 u_second[8];

vec4 layer_at(sampler2D page, vec4 layer[8], vec2 position) {
    vec4 place = vec4(position + layer[PLACE].xy, layer[PLACE].zw);
#if PLANES
    // Only planes have a chroma step.
    if (TARGETS == 0 || layer[SCALES].z > 0.0) {
        color_rule rule = RULE(layer);
        neighbours near = fetch_neighbours(page, layer[SCALES], place, layer[ORIGINS], layer[CHROMA]);
        return filter_neighbours(near, place, four_bits(rule.alpha.w), rule);
    }
#endif
    vec2 texel_at = clamp(place.xy, vec2(0.5), place.zw - 0.5) + layer[ORIGINS].xy;
    vec4 color = TEXTURE(page, texel_at * layer[SCALES].xy);
#if STRAIGHT
    color.rgb *= color.a;
#endif
    return color * is_inside(place.xy, place.zw);
}

vec4 mix_at(vec2 position, vec2 weights) {
    return layer_at(u_textures[0], u_first, position) * weights.x +
           layer_at(u_textures[1], u_second, position) * weights.y;
}
#endif
