// The sprite batch: see write_vertices in src/render/batch.c.

ATTRIBUTE vec4 a_position; // In clip space; z is the texture unit, and w picks a colour rule.
ATTRIBUTE vec4 a_tint;
ATTRIBUTE vec4 a_place;

VARYING vec4 v_tint;
VARYING vec4 v_place;

#if PLANES
uniform vec4 u_rules[4 * RULES];

ATTRIBUTE vec4 a_origins;
ATTRIBUTE vec4 a_chroma;

// With the two above, these are the eight that ES 2 promises.
VARYING vec4 v_origins;
VARYING vec4 v_chroma;
VARYING vec4 v_red;
VARYING vec4 v_green;
VARYING vec4 v_blue;
VARYING vec4 v_alpha;
#endif

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
    v_tint = a_tint;
#if PLANES
    int rule = 4 * int(a_position.w);
    v_place = a_place;
    v_origins = a_origins;
    v_chroma = a_chroma;
    v_red = u_rules[rule];
    v_green = u_rules[rule + 1];
    v_blue = u_rules[rule + 2];
    v_alpha = vec4(u_rules[rule + 3].xyz, a_position.z);
#else
    v_place = vec4(a_place.xy, a_position.zw);
#endif
}
