// Merges a frame's planes, and those of one that fades out, by the formula of vsp_frame in frame.h.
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
uniform vec4 rows[19];

const int TRIM = 0;    // Left, top, right and bottom, on the canvas.
const int DENSITY = 1; // A canvas pixel's size in the stored picture, and that picture's last pixel.
const int BOUNDS = 2;  // Left, top, right and bottom, in the stored picture.
const int PLACE = 3;   // The planes' corner in the stored picture, and the last sample of chroma.
const int CHROMA = 4;  // A pixel's size in samples, and the first pixel's position.
const int MATRIX = 5;  // Red, green and blue, each with its bias.
const int ALPHA = 8;   // Clear below x, solid from y on. z: 0 straight, 1 premultiplied, 2 light. w: the weight.
const int FADING = 9;
const int CANVAS = 18; // Its last pixel, and whether it takes straight alpha.

varying vec2 on_canvas;

float between(sampler2D plane, ivec4 corners, vec2 share) {
	return mix(mix(texelFetch(plane, corners.xy, 0).r, texelFetch(plane, corners.zy, 0).r, share.x),
			mix(texelFetch(plane, corners.xw, 0).r, texelFetch(plane, corners.zw, 0).r, share.x), share.y);
}

// One pixel of the stored picture.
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

vec2 in_stored_picture(int first, vec2 pixel) {
	vec4 density = rows[first + DENSITY];
	return clamp((pixel - rows[first + TRIM].xy + 0.5) * density.xy - 0.5, vec2(0.0), density.zw);
}

// One pixel of the canvas. At full density only its first corner has any weight.
vec4 stretch(sampler2D y, sampler2D cb, sampler2D cr, sampler2D a, int first, vec2 pixel) {
	vec4 trim = rows[first + TRIM];
	vec4 color = vec4(0.0);
	if (all(greaterThanEqual(pixel, trim.xy)) && all(lessThan(pixel, trim.zw))) {
		vec2 at = in_stored_picture(first, pixel);
		int corners = at == floor(at) ? 1 : 4;
		for (int i = 0; i < corners; i++) {
			vec2 corner = floor(at) + vec2(ivec2(i % 2, i / 2));
			vec2 shares = 1.0 - abs(at - corner);
			color += merge(y, cb, cr, a, first, corner) * shares.x * shares.y;
		}
	}
	return color;
}

// The most opaque stored pixel, within the frame's bounds, of those that a canvas pixel's neighbours read.
vec2 best_neighbour(sampler2D a, int first, vec2 on_the_canvas) {
	vec4 bounds = rows[first + BOUNDS];
	vec2 pixel = floor(in_stored_picture(first, on_the_canvas));
	int side = rows[first + DENSITY].xy == vec2(1.0) ? 3 : 4;
	vec3 best = vec3(pixel, 0.0);
	for (int i = 0; i < side * side; i++) {
		ivec2 turn = ivec2(i % side, i / side);
		vec2 offset = vec2((turn + 1) / 2 * (turn % 2 * 2 - 1)); // 0, 1, -1 or 2.
		vec2 near = max(min(pixel + offset, bounds.zw - 1.0), bounds.xy);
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
	vec4 color = stretch(y0, cb0, cr0, a0, 0, pixel);
	if (is_fading) {
		color += stretch(y1, cb1, cr1, a1, FADING, pixel);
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
