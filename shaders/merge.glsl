// From Y, Cb, Cr and A to premultiplied colour. It is plain functions, which any host's shader can take in.

const float CLEAR = 0.5 / 255.0;

// `limits` are the levels below which alpha is clear, and from which it is solid.
float snap(float alpha, vec2 limits) {
    return max(alpha * step(limits.x, alpha), step(limits.y, alpha));
}

// `red`, `green` and `blue` are the matrix's rows, each with its bias. Straight colour comes with its luma
// multiplied by alpha already, so that the GPU's filter lets nothing through that hides under clear pixels.
vec4 merge(float luma, vec2 chroma, float alpha, float is_straight, float has_light, vec4 red, vec4 green, vec4 blue) {
    float weight = mix(1.0, alpha, is_straight);
    vec4 samples = vec4(luma, chroma * weight, weight);
    vec3 rgb = vec3(dot(red, samples), dot(green, samples), dot(blue, samples));
    return vec4(clamp(rgb, 0.0, max(alpha, has_light)), alpha);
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
