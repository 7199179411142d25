// Merges a frame's planes, and those of one that fades out, by the formula of vsp_frame in vsprite.h.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

uniform sampler2D y0 : filter_nearest;
uniform sampler2D cb0 : filter_nearest;
uniform sampler2D cr0 : filter_nearest;
uniform sampler2D a0 : filter_nearest;
uniform sampler2D y1 : filter_nearest;
uniform sampler2D cb1 : filter_nearest;
uniform sampler2D cr1 : filter_nearest;
uniform sampler2D a1 : filter_nearest;
// What picture.cpp's describe() gives for each frame, and then the canvas.
uniform vec4 rows[15];

const int BOUNDS = 0;  // Left, top, right and bottom, on the canvas.
const int PLACE = 1;   // The planes' corner on the canvas, and the last sample of chroma.
const int CHROMA = 2;  // A pixel's size in samples, and the first pixel's position.
const int MATRIX = 3;  // Red, green and blue, each with its bias.
const int ALPHA = 6;   // Clear below x, solid from y on. z: 0 straight, 1 premultiplied, 2 light. w: the weight.
const int FADING = 7;
const int CANVAS = 14; // Its last pixel, and whether it takes straight alpha.

varying vec2 on_canvas;

float between(sampler2D plane, ivec4 corners, vec2 share) {
	return mix(mix(texelFetch(plane, corners.xy, 0).r, texelFetch(plane, corners.zy, 0).r, share.x),
			mix(texelFetch(plane, corners.xw, 0).r, texelFetch(plane, corners.zw, 0).r, share.x), share.y);
}

vec4 merge(sampler2D y, sampler2D cb, sampler2D cr, sampler2D a, int first, vec2 pixel) {
	vec4 bounds = rows[first + BOUNDS];
	vec4 place = rows[first + PLACE];
	vec4 rule = rows[first + ALPHA];
	vec4 color = vec4(0.0);
	if (all(greaterThanEqual(pixel, bounds.xy)) && all(lessThan(pixel, bounds.zw))) {
		vec2 at = pixel - place.xy;
		float alpha = rule.y <= 0.0 ? 1.0 : texelFetch(a, ivec2(at), 0).r;
		alpha = max(alpha * step(rule.x, alpha), step(rule.y, alpha));
		if (alpha > 0.0 || rule.z > 1.5) {
			// A GPU's own filter may round to 8 bits, and the matrix would double the error.
			vec2 chroma = clamp(at * rows[first + CHROMA].xy + rows[first + CHROMA].zw, vec2(0.0), place.zw);
			ivec4 corners = ivec4(ivec2(chroma), ivec2(min(chroma + 1.0, place.zw)));
			vec4 samples = vec4(texelFetch(y, ivec2(at), 0).r, between(cb, corners, fract(chroma)),
					between(cr, corners, fract(chroma)), 1.0);
			vec3 rgb = clamp(vec3(dot(rows[first + MATRIX], samples), dot(rows[first + MATRIX + 1], samples),
					dot(rows[first + MATRIX + 2], samples)), 0.0, 1.0);
			color = vec4(rule.z < 0.5 ? rgb * alpha : (rule.z < 1.5 ? min(rgb, vec3(alpha)) : rgb), alpha) * rule.w;
		}
	}
	return color;
}

// The most opaque of the eight round a pixel, within the frame's bounds.
vec2 best_neighbour(sampler2D a, int first, vec2 pixel) {
	vec4 bounds = rows[first + BOUNDS];
	vec3 best = vec3(pixel, 0.0);
	for (int i = 1; i < 9; i++) {
		vec2 near = max(min(pixel + vec2(ivec2(i + 1, i / 3 + 1) % 3 - 1), bounds.zw - 1.0), bounds.xy);
		float alpha = texelFetch(a, ivec2(near - rows[first + PLACE].xy), 0).r;
		best = alpha > best.z ? vec3(near, alpha) : best;
	}
	return best.xy;
}

// What premultiplied colour is divided by: its alpha, unless it is light, and brighter than that.
float strength(vec4 color) {
	return max(max(color.r, color.g), max(color.b, color.a));
}

void vertex() {
	on_canvas = VERTEX;
}

void fragment() {
	vec2 pixel = min(floor(on_canvas), rows[CANVAS].xy);
	bool is_fading = rows[FADING + ALPHA].w > 0.0;
	vec4 color = merge(y0, cb0, cr0, a0, 0, pixel);
	if (is_fading) {
		color += merge(y1, cb1, cr1, a1, FADING, pixel);
	}
	if (rows[CANVAS].z > 0.5) {
		float alpha = strength(color);
		// Godot filters straight colour without regard to alpha. So a clear pixel takes a neighbour's colour, as
		// in an imported PNG.
		if (alpha <= 0.0) {
			color = merge(y0, cb0, cr0, a0, 0, best_neighbour(a0, 0, pixel));
			if (is_fading) {
				color += merge(y1, cb1, cr1, a1, FADING, best_neighbour(a1, FADING, pixel));
			}
		}
		color = vec4(color.rgb / max(strength(color), 0.00001), alpha);
	}
	COLOR = color;
}
