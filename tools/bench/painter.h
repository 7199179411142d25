/* The screen, and the textures and quads of the contenders that do not use vsprite's batch. */
#ifndef VSP_BENCH_PAINTER_H
#define VSP_BENCH_PAINTER_H

#include "scene.h"

typedef enum texture_format {
    TEXTURE_RGBA,
    TEXTURE_PLANE,
    TEXTURE_DXT5
} texture_format;

typedef struct texture {
    uint32_t name; /* 0: not made yet. */
    texture_format format;
    int width, height;
} texture;

/** Binds the screen, and compiles the shaders. */
void painter_start(void);

texture texture_create(texture_format format, int width, int height);

/** Takes one that was not made, too. */
void texture_destroy(texture *picture);

size_t texture_size_bytes(const texture *picture);

/** Fills the top left `width` by `height` pixels. DXT5 is filled whole. */
void texture_upload(const texture *picture, const void *pixels, int width, int height, int stride_bytes);

/** Of all textures from texture_create. */
int64_t painter_texture_bytes(void);

void painter_begin_frame(void);

/** Draws `part` of the texture, one to one, with its top left corner at `x` and `y`. */
void painter_draw(const texture *picture, vsp_rect part, int x, int y, bool premultiplied);

/** Draws by the formula on vsp_frame, with the canvas's top left corner at `x` and `y`. */
void painter_draw_planes(const texture planes[4], const vsp_frame *format, int x, int y);

void painter_end_frame(void);

/** Draws a dummy, and waits. A driver holds on to its last frame's commands, at 40 kB for each draw call
 *  in llvmpipe, and to the last textures that it drew, even once they are deleted. */
void painter_empty_driver(void);

void painter_read_screen(uint8_t rgba[SCREEN_WIDTH * SCREEN_HEIGHT * 4]);

#endif
