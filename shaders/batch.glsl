// What batch.vert passes to batch.frag. With one colour rule, they fit the eight varyings that ES 2 promises.

VARYING vec4 v_tint;
VARYING vec4 v_flash; // w is the low eight bits of the record's code.
VARYING vec4 v_place;
VARYING vec4 v_origins;

#if PLANES && !MIX
VARYING vec4 v_chroma;
VARYING vec2 v_chroma_step;
#if RULES > 1
VARYING vec4 v_red;
VARYING vec4 v_green;
VARYING vec4 v_blue;
VARYING vec4 v_alpha;
#endif
#if (FRAGMENT && RULES == 1) || (!FRAGMENT && RULES > 1)
uniform vec4 u_rules[4 * RULES];
#endif
#endif

#if EFFECT
VARYING vec2 v_position;
VARYING vec4 v_values;
#endif
