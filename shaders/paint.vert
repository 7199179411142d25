// One quad, placed by uniforms: see paint_quad in src/gl/painter.c.

uniform vec4 u_quad[5];

ATTRIBUTE vec4 a_position; // A corner of the unit square.

VARYING vec4 v_place;   // The position in the picture being painted, and its size, in pixels.
VARYING vec3 v_weights; // Of the two layers; z is 1 for straight alpha.
VARYING vec4 v_tint;

void main() {
    vec2 corner = a_position.xy;
    gl_Position = vec4(u_quad[0].xy + corner.x * u_quad[1].xy + corner.y * u_quad[1].zw, 0.0, 1.0);
    v_place = vec4(u_quad[2].xy + corner * u_quad[2].zw, u_quad[0].zw);
    v_weights = u_quad[3].xyz;
    v_tint = u_quad[4];
}
