// One quad that fills the viewport: see paint_quad in src/gl/painter.c.

uniform vec4 u_quad[3];

ATTRIBUTE vec4 a_position; // A corner of the unit square.

VARYING vec4 v_place;   // The position in the picture being painted, and its size, in pixels.
VARYING vec4 v_weights; // Of the two layers; w is the picture's inset.

void main() {
    vec2 corner = a_position.xy;
    gl_Position = vec4((2.0 * corner - 1.0) * u_quad[0].xy, 0.0, 1.0);
    v_place = vec4(u_quad[1].xy + corner * u_quad[1].zw, u_quad[0].zw);
    v_weights = u_quad[2];
}
