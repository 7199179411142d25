// The sprite batch. Up to eight pages are bound at once, so that sprites keep their order in one draw.

uniform sampler2D u_textures[UNITS];

VARYING vec4 v_tint;
VARYING vec4 v_place;

#if PLANES
uniform vec2 u_texels[UNITS];

VARYING vec4 v_origins;
VARYING vec4 v_chroma;
VARYING vec4 v_red;
VARYING vec4 v_green;
VARYING vec4 v_blue;
VARYING vec4 v_alpha; // w is the texture unit, plus eight times the canvas's sides.

#define FETCHED neighbours
#define FETCH(index) fetch_neighbours(u_textures[index], u_texels[index], v_place, v_origins, v_chroma)
#else
#define FETCHED vec4
#define FETCH(index) TEXTURE(u_textures[index], v_place.xy)
#endif

// Only a constant may index samplers.
FETCHED fetch_from(float unit) {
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

void main() {
#if PLANES
    float canvas_sides = floor((v_alpha.w + 0.5) / 8.0);
    neighbours near = fetch_from(v_alpha.w - 8.0 * canvas_sides);
    vec4 color = filter_neighbours(near, v_place, canvas_sides, color_rule(v_red, v_green, v_blue, v_alpha));
#else
    vec4 color = fetch_from(v_place.z);
#if STRAIGHT
    color.rgb *= color.a;
#endif
#endif
    output_color = color * v_tint;
}
