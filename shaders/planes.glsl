// From Y, Cb, Cr and A to premultiplied colour.

const float CLEAR = 0.5 / 255.0;

struct color_rule {
    vec4 red, green, blue; // Rows of the matrix, each with its bias.
    vec4 alpha;            // Clear below x, solid from y on. z: 0 for straight colour, 1 premultiplied, 2 light.
};

vec4 snap(vec4 alpha, color_rule rule) {
    return max(alpha * step(rule.alpha.x, alpha), step(rule.alpha.y, alpha));
}

vec4 merge(float luma, vec2 chroma, float alpha, color_rule rule) {
    vec4 samples = vec4(luma, chroma, 1.0);
    vec3 rgb = vec3(dot(rule.red, samples), dot(rule.green, samples), dot(rule.blue, samples));
    rgb = clamp(rgb, 0.0, 1.0);
    return vec4(rule.alpha.z < 0.5 ? rgb * alpha : rule.alpha.z < 1.5 ? min(rgb, alpha) : rgb, alpha);
}

vec3 decode_srgb(vec3 rgb) {
    return mix(rgb / 12.92, pow((rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, rgb));
}

// Colour up to alpha is paint, and the rest is light, which falls where the paint does not.
vec4 to_linear_light(vec4 color) {
    vec3 paint = min(color.rgb, color.a);
    float rest = 1.0 - color.a;
    return vec4(color.a * decode_srgb(paint / max(color.a, CLEAR)) +
                    rest * decode_srgb((color.rgb - paint) / max(rest, CLEAR)), color.a);
}

// The centres of the first and the last of the four samples round a position, in a plane of this size.
vec4 nearest_centres(vec2 position, vec2 size) {
    vec2 first = floor(position - 0.5) + 0.5;
    return clamp(vec4(first, first + 1.0), vec4(0.5), size.xyxy - 0.5);
}

vec4 bilinear_weights(vec2 position) {
    vec2 after = fract(position - 0.5);
    vec2 before = 1.0 - after;
    return vec4(before.x, after.x, before.x, after.x) * vec4(before.yy, after.yy);
}

vec4 fetch_four(sampler2D page, vec4 corners) {
    return vec4(TEXTURE(page, corners.xy).r, TEXTURE(page, corners.zy).r,
                TEXTURE(page, corners.xw).r, TEXTURE(page, corners.zw).r);
}

// The rest draws from an atlas of planes at any scale. The GPU's own filter would blend in the colour that
// hides under clear pixels, so the four nearest pixels are fetched, and weighed by their alpha.
// A `place` is a position in a frame's bounds (xy) and their size (zw), in pixels.

struct neighbours {
    vec4 luma, alpha;
    vec2 chroma;
};

// `origins` are those of Y and A, and `chroma` the starts of Cb and Cr, in texels. `scales` are a texel's size,
// and a pixel's in chroma texels.
neighbours fetch_neighbours(sampler2D page, vec4 scales, vec4 place, vec4 origins, vec4 chroma) {
    vec4 corners = nearest_centres(place.xy, place.zw);
    vec4 chroma_at = (clamp(place.xy, vec2(-0.5), place.zw + 0.5).xyxy * scales.zwzw + chroma) * scales.xyxy;
    return neighbours(fetch_four(page, (corners + origins.xyxy) * scales.xyxy),
                      fetch_four(page, (corners + origins.zwzw) * scales.xyxy),
                      vec2(TEXTURE(page, chroma_at.xy).r, TEXTURE(page, chroma_at.zw).r));
}

float is_inside(vec2 position, vec2 size) {
    vec2 inside = step(0.0, position) * step(position, size);
    return inside.x * inside.y;
}

// A side fades to clear across one pixel, unless it is hard, as the canvas's own are.
float coverage(vec4 place, vec4 is_hard) {
    vec4 inside = vec4(place.xy, place.zw - place.xy);
    vec4 covered = mix(clamp(inside + 0.5, 0.0, 1.0), step(-0.01, inside), is_hard);
    return covered.x * covered.y * covered.z * covered.w;
}

vec4 filter_neighbours(neighbours near, vec4 place, vec4 is_hard, color_rule rule) {
    vec4 weights = bilinear_weights(place.xy);
    vec4 alpha = snap(near.alpha, rule);
    vec4 luma_weights = rule.alpha.z < 0.5 ? weights * alpha : weights;
    float luma = dot(luma_weights, near.luma) / max(dot(luma_weights, vec4(1.0)), 0.0001);
    vec4 color = merge(luma, near.chroma, dot(weights, alpha), rule);
#if LINEAR_LIGHT
    color = to_linear_light(color);
#endif
    return color * coverage(place, is_hard);
}
