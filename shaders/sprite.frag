// Every draw: a picture is read in the pipeline's way, and then tinted, or turned to straight alpha.

// Up to eight pages are bound at once, so that sprites keep their order in one draw.
SAMPLER(0) u_texture0;
#if UNITS > 1
SAMPLER(1) u_texture1;
#endif
#if UNITS > 2
SAMPLER(2) u_texture2;
SAMPLER(3) u_texture3;
#endif
#if UNITS > 4
SAMPLER(4) u_texture4;
SAMPLER(5) u_texture5;
SAMPLER(6) u_texture6;
SAMPLER(7) u_texture7;
#endif

#if PIPELINE != PIPELINE_SPRITE
UNIFORM(vec4 u_matrix[3]);

vec4 merged(float luma, vec2 chroma, float alpha) {
    vec4 color = merge(luma, chroma, alpha, v_form.y, v_form.z, u_matrix[0], u_matrix[1], u_matrix[2]);
#if LINEAR_LIGHT
    color = to_linear_light(color);
#endif
    return color;
}
#endif

#if PIPELINE == PIPELINE_MERGE

// Chroma is interpolated here, as a GPU's filter may round to 8 bits before the matrix doubles its error.
// The textures hold other frames' samples past this one's: v_canvas has the chroma's size, and its texels'.
float interpolate(sampler2D plane, vec2 position) {
    vec2 first = floor(position - 0.5) + 0.5;
    vec4 at = clamp(vec4(first, first + 1.0), vec4(0.5), v_canvas.xyxy - 0.5) * v_canvas.zwzw;
    vec2 after = position - first;
    return mix(mix(TEXTURE(plane, at.xy).r, TEXTURE(plane, at.zy).r, after.x),
               mix(TEXTURE(plane, at.xw).r, TEXTURE(plane, at.zw).r, after.x), after.y);
}

vec4 read_picture(vec2 position, float unit, float bias) {
    position = floor(position) + 0.5;
    vec2 at = (position + v_origin.xy) * v_origin.zw;
    vec2 chroma_at = position * v_chroma.zw + v_chroma.xy;
    float alpha = snap(TEXTURE(u_texture3, at).r, v_values.xy);
    return merged(TEXTURE(u_texture0, at).r * mix(1.0, alpha, v_form.y),
                  vec2(interpolate(u_texture1, chroma_at), interpolate(u_texture2, chroma_at)), alpha);
}

#else

// Only a constant may choose a sampler.
vec4 fetch(float unit, vec2 at, float bias) {
#if UNITS > 4
    if (unit > 6.5) return TEXTURE(u_texture7, at, bias);
    if (unit > 5.5) return TEXTURE(u_texture6, at, bias);
    if (unit > 4.5) return TEXTURE(u_texture5, at, bias);
    if (unit > 3.5) return TEXTURE(u_texture4, at, bias);
#endif
#if UNITS > 2
    if (unit > 2.5) return TEXTURE(u_texture3, at, bias);
    if (unit > 1.5) return TEXTURE(u_texture2, at, bias);
#endif
#if UNITS > 1
    if (unit > 0.5) return TEXTURE(u_texture1, at, bias);
#endif
    return TEXTURE(u_texture0, at, bias);
}

vec4 read_picture(vec2 position, float unit, float bias) {
    vec4 texel = fetch(unit, (position + v_origin.xy) * v_origin.zw, bias);
    vec4 color = vec4(texel.rgb * mix(1.0, texel.a, v_form.y), texel.a);
#if PIPELINE != PIPELINE_SPRITE
    vec2 pair = texel.PAIR;
    vec2 chroma = fetch(unit, (position * v_chroma.zw + v_chroma.xy) * v_origin.zw, bias).PAIR;
    color = v_form.x > 0.5 ? merged(pair.x, chroma, pair.y) : color;
#endif
    return color;
}

#endif

// What premultiplied colour is divided by: its alpha, unless it is light, and brighter than that.
float strength(vec4 color) {
    return max(max(color.r, color.g), max(color.b, color.a));
}

#if PIPELINE >= PIPELINE_RECOLOR

// A render target's masks are a picture of their own, which is premultiplied so that cross-fades can mix it.
vec2 read_masks(vec2 position, float unit, float bias) {
    vec4 texel = fetch(unit + step(v_form.x, 0.5), position * v_masks.zw + v_masks.xy, bias);
    return (v_form.x > 0.5 ? texel.PAIR : texel.rg / max(texel.a, CLEAR)) * sign(v_masks.z);
}

// The shading is the brightest channel, so the art may be painted white or in any one hue.
vec3 turned(vec3 rgb, float shade, vec4 color, float mask) {
#if LINEAR_LIGHT
    color.rgb = decode_srgb(color.rgb);
#endif
    return mix(rgb, shade * color.rgb, mask * color.a);
}

vec4 apply_masks(vec4 color, vec2 masks) {
#if PIPELINE == PIPELINE_MASKS
    return vec4(masks.x * v_color0.rgb + masks.y * v_color1.rgb, 1.0) * strength(color);
#else
    float shade = max(max(color.r, color.g), color.b);
    return vec4(turned(turned(color.rgb, shade, v_color0, masks.x), shade, v_color1, masks.y), color.a);
#endif
}

#endif

#if PIPELINE == PIPELINE_RECOLOR && UNITS == 2 && !EFFECT
// The batch filters planes and then merges them. What is painted once can afford the CPU's order.
vec4 merge_and_stretch(vec2 position) {
    vec2 first = floor(position - 0.5) + 0.5;
    vec4 at = min(vec4(first, first + 1.0), v_place.zwzw - 0.5);
    vec2 after = position - first;
    return mix(mix(read_picture(at.xy, 0.0, 0.0), read_picture(at.zy, 0.0, 0.0), after.x),
               mix(read_picture(at.xw, 0.0, 0.0), read_picture(at.zw, 0.0, 0.0), after.x), after.y);
}
#endif

// A soft side fades to clear across one texel. Past a hard one, such as the canvas's own, the edge repeats:
// with multisampling a pixel's centre may lie outside the quad, where the page has other pictures.
vec4 picture_at(vec2 position) {
    float code = floor(v_flash.w + 0.5);
    bool is_nearest = code > 127.5;
    position = is_nearest ? floor(position) + 0.5 : position;
    vec4 inside = vec4(position, v_place.zw - position);
    vec4 is_soft = four_bits(code / 8.0);
#if EFFECT
    vec4 covered = mix(step(0.0, inside), clamp(inside + 0.5, 0.0, 1.0), is_soft);
#else
    vec4 covered = mix(vec4(1.0), clamp(inside + 0.5, 0.0, 1.0), is_soft);
#endif
    vec2 held = clamp(position, vec2(0.5), v_place.zw - 0.5);
#if PIPELINE != PIPELINE_MERGE
    // A texture with mipmaps is the picture's alone, and a position that was held would pick the wrong level.
    held = v_form.x < 0.5 && v_form.z > 0.5 ? position : held;
#endif
    vec4 color = read_picture(held, mod(code, 8.0), is_nearest ? -16.0 : 0.0);
#if PIPELINE == PIPELINE_RECOLOR && UNITS == 2 && !EFFECT
    if (v_form.w > 0.5 && !is_nearest) {
        color = merge_and_stretch(held);
    }
#endif
#if PIPELINE >= PIPELINE_RECOLOR
    color = apply_masks(color, read_masks(held, mod(code, 8.0), is_nearest ? -16.0 : 0.0));
#endif
    return color * (covered.x * covered.y * covered.z * covered.w);
}

#if PIPELINE == PIPELINE_SLOT

// The quad is the slot's box, in pixels. v_canvas, v_values and v_flash are the rows of src/color/slots.h's map, and
// the first two end with each mask's share of the cover. v_origin has the size of the fill, and of its texels.

// Only the game's own texture may need its smaller levels. The four reads halve the footprint.
vec4 read_fill(vec2 at) {
    float bias = v_form.z > 0.5 ? -1.0 : -16.0;
    vec4 texel = TEXTURE(u_texture1, clamp(at, vec2(0.5), v_origin.xy - 0.5) * v_origin.zw, bias);
    return vec4(texel.rgb * mix(1.0, texel.a, v_form.y), texel.a);
}

// How much of a pixel lies on the positive side of a line.
float beside(vec3 line, vec3 pixel) {
    return clamp(dot(line, pixel) / length(line.xy) + 0.5, 0.0, 1.0);
}

float between(vec3 row, float size, vec3 pixel) {
    return max(beside(row, pixel) + beside(size * v_flash.xyz - row, pixel) - 1.0, 0.0);
}

void main() {
    vec3 pixel = vec3(clamp(v_place.xy, vec2(0.5), v_place.zw - 0.5), 1.0);
    float w = dot(v_flash.xyz, pixel);
    float shown = between(v_canvas.xyz, v_origin.x, pixel) * between(v_values.xyz, v_origin.y, pixel) * step(0.0, w);
    shown *= 1.0 - dot(read_masks(pixel.xy, 0.0, 0.0), vec2(v_canvas.w, v_values.w));
    w = max(w, 0.001);
    vec2 at = vec2(dot(v_canvas.xyz, pixel), dot(v_values.xyz, pixel)) / w;
    vec2 reach = vec2(length(v_canvas.xy - at.x * v_flash.xy), length(v_values.xy - at.y * v_flash.xy)) / w;
    vec4 taps = at.xyxy + max(reach - 1.0, 0.0).xyxy * vec4(-0.25, -0.25, 0.25, 0.25);
    vec4 color = (read_fill(taps.xy) + read_fill(taps.zy) + read_fill(taps.xw) + read_fill(taps.zw)) / 4.0;
#if LINEAR_LIGHT
    color = to_linear_light(color);
#endif
    output_color = color * v_tint * shown;
}

#elif STRAIGHTENS

// A filter blends straight colour without regard to alpha, so a clear pixel takes the colour of the nearest
// ones that show. Mipmaps reach further, and so does the search, up to v_flash.x texels.
void main() {
    vec4 color = picture_at(v_place.xy);
    vec4 sum = color;
    float reach = 1.0;
    for (int ring = 0; ring < 4; ring++) {
        if (strength(sum) >= CLEAR || reach > v_flash.x + 0.5) {
            break;
        }
        for (int i = 0; i < 9; i++) {
            float row = floor((float(i) + 0.5) / 3.0);
            sum += picture_at(v_place.xy + (vec2(float(i) - 3.0 * row, row) - 1.0) * reach);
        }
        reach *= 2.0;
    }
    output_color = vec4(sum.rgb / max(strength(sum), CLEAR), strength(color));
}

#else

#if EFFECT
#if PIPELINE == PIPELINE_RECOLOR
SAMPLER(2) u_texture2;
#define GAME_TEXTURE u_texture2
#else
SAMPLER(1) u_texture1;
#define GAME_TEXTURE u_texture1
#endif

vec4 vsp_sample(vec2 position) {
    return picture_at((position - v_canvas.xy) / v_canvas.zw);
}

vec2 vsp_masks(vec2 position) {
#if PIPELINE == PIPELINE_RECOLOR
    return read_masks(clamp((position - v_canvas.xy) / v_canvas.zw, vec2(0.5), v_place.zw - 0.5), 0.0, 0.0);
#else
    return vec2(0.0);
#endif
}

vec4 vsp_texture(vec2 uv) {
    return TEXTURE(GAME_TEXTURE, uv);
}

vec4 vsp_effect(vec2 position, vec4 values);
#endif

void main() {
#if EFFECT
    vec4 color = vsp_effect(v_place.xy * v_canvas.zw + v_canvas.xy, v_values);
#else
    vec4 color = picture_at(v_place.xy);
#endif
    color = color * v_tint + vec4(v_flash.rgb * color.a, 0.0);
    // Or the clear part of a quad would write the game's depth and stencil.
    if (v_form.w < 0.5 && all(lessThan(abs(color), vec4(0.1 / 255.0)))) {
        discard;
    }
    output_color = color;
}

#endif
