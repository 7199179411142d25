// Comes first in every shader, and hides what differs between GLSL 3.30, ES 3.00 and ES 1.00.
// The renderer defines FRAGMENT, PRECISION and each program's switches before it.

#if __VERSION__ >= 300
#define ATTRIBUTE in
#define TEXTURE texture
#if FRAGMENT
#define VARYING in
#else
#define VARYING out
#endif
#else
#define ATTRIBUTE attribute
#define TEXTURE texture2D
#define VARYING varying
#endif

#if FRAGMENT
#ifdef GL_ES
precision PRECISION float;
precision PRECISION sampler2D;
#endif
#if __VERSION__ >= 300
out vec4 output_color;
#else
#define output_color gl_FragColor
#endif
#endif

// The lowest four bits of a whole number. For sides they are left, top, right and bottom.
vec4 four_bits(float number) {
    return mod(floor(number * vec4(1.0, 0.5, 0.25, 0.125)), 2.0);
}
