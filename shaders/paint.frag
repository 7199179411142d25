// Paints one picture. With COMPOSITE it merges a frame's four plane textures; otherwise it mixes two layers.

VARYING vec4 v_place;
VARYING vec4 v_weights;

#if COMPOSITE

vec4 picture_at(vec2 position) {
    position += u_first[PLACE].xy;
    vec2 luma_at = position * u_first[SCALES].xy;
    // Chroma is interpolated here, as a GPU's filter may round to 8 bits before the matrix doubles its error.
    // The textures are shared, and hold other frames' samples past this one's.
    vec2 chroma_at = position * u_first[SCALES].zw + u_first[CHROMA].xy;
    vec4 corners = nearest_centres(chroma_at, u_first[CHROMA].zw) * u_first[ORIGINS].xyxy;
    vec4 weights = bilinear_weights(chroma_at);
    vec2 chroma = vec2(dot(weights, fetch_four(u_textures[1], corners)),
                       dot(weights, fetch_four(u_textures[2], corners)));

    color_rule rule = RULE(u_first);
    float alpha = snap(TEXTURE(u_textures[3], luma_at), rule).r;
    vec4 color = merge(TEXTURE(u_textures[0], luma_at).r, chroma, alpha, rule);
#if LINEAR_LIGHT
    color = to_linear_light(color);
#endif
    return color * is_inside(position, u_first[PLACE].zw);
}

#else

vec4 picture_at(vec2 position) {
    return mix_at(position, v_weights.xy);
}

#endif

#if STRAIGHT
// What premultiplied colour is divided by: its alpha, unless it is light, and brighter than that.
float strength(vec4 color) {
    return max(max(color.r, color.g), max(color.b, color.a));
}

// A filter blends straight colour without regard to alpha, so a clear pixel takes the colour of the nearest
// ones that show. Mipmaps reach further, and so does the search: each of its RINGS is twice as wide.
vec4 to_straight(vec4 color, vec2 position) {
    vec4 sum = color;
    float reach = 1.0;
    for (int ring = 0; ring < RINGS; ring++) {
        if (strength(sum) >= CLEAR) {
            break;
        }
        for (int i = 0; i < 9; i++) {
            float row = floor((float(i) + 0.5) / 3.0);
            sum += picture_at(position + (vec2(float(i) - 3.0 * row, row) - 1.0) * reach);
        }
        reach *= 2.0;
    }
    return vec4(sum.rgb / max(strength(sum), CLEAR), strength(color));
}
#endif

void main() {
    // A picture's inset is clear, and the gutter round that repeats its edge.
    vec2 position = clamp(v_place.xy, vec2(0.5 - v_weights.w), v_place.zw - 0.5 + v_weights.w);
    vec4 color = picture_at(position) * is_inside(position, v_place.zw);
#if STRAIGHT
    color = to_straight(color, position);
#endif
    output_color = color;
}
