// Comes first in every shader, and hides what differs between GLSL 3.30, ES 3.00 and ES 1.00.
// The renderer defines FRAGMENT, PRECISION and each program's switches before it.

#if __VERSION__ >= 300
#define ATTRIBUTE in
#define TEXTURE texture
// With multisampling, a value from outside the quad would read a neighbour in the atlas.
#if FRAGMENT
#define VARYING centroid in
#else
#define VARYING centroid out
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
