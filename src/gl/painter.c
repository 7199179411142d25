#include "gl/painter.h"

#include "render/scratch.h"

/* u_quad in shaders/paint.vert. */
typedef struct paint_quad {
    float signs[2], picture_size[2]; /* Which way clip space runs along the picture. */
    float start[2], span[2];         /* The part of the picture that the quad shows. */
    float weights[2], unused, inset;
} paint_quad;

/* u_first and u_second in shaders/layers.glsl. */
typedef struct layer {
    float offset[2], size[2]; /* From the picture being painted to this one, and this one's size. */
    float origins[2][2];      /* Of Y and A, or of a target. For scratch textures, a chroma texel's size. */
    float chroma[2][2];       /* The starts of Cb and Cr. For scratch textures, their start and size. */
    float texel[2], chroma_step[2];
    vsp_render_color_rule rule;
} layer;

enum {
    VECTOR_BYTES = 4 * sizeof(float)
};

static layer layer_of(const vsp_render_image *image, const vsp_render_texture *texture, int32_t x,
                      int32_t y) {
    layer result = {.offset = {x - image->rect.x, y - image->rect.y},
                    .size = {image->rect.width, image->rect.height},
                    .texel = {1.0F / texture->width, 1.0F / texture->height},
                    .chroma_step = {image->chroma_step[0], image->chroma_step[1]},
                    .rule = image->rule};
    result.rule.rows[3][3] = image->canvas_sides;
    for (int i = 0; i < 2; i++) {
        vsp_rect full = image->region.parts[i ? VSP_PLANE_A : VSP_PLANE_Y];
        vsp_rect chroma = image->region.parts[VSP_PLANE_CB + i];
        result.origins[i][0] = full.x + image->inset;
        result.origins[i][1] = full.y + image->inset;
        result.chroma[i][0] = chroma.x + image->chroma_start[0];
        result.chroma[i][1] = chroma.y + image->chroma_start[1];
    }
    return result;
}

static void set_layer(vsp_gl_device *device, const vsp_gl_program *program, int index, const layer *values) {
    vsp_gl_use_program(device, program->name);
    GL(Uniform4fv)(program->layers[index], sizeof *values / VECTOR_BYTES, (const float *)values);
}

static void draw_quad(vsp_gl_device *device, const vsp_gl_program *program, const paint_quad *quad) {
    vsp_gl_use_vertices(device, &device->corners);
    GL(Uniform4fv)(program->quad, sizeof *quad / VECTOR_BYTES, (const float *)quad);
    GL(DrawArrays)(GL_TRIANGLE_STRIP, 0, 4);
    device->gpu.stats.draw_calls++;
}

/* Readies a composite over `area` of the framebuffer, and returns the quad that shows all of `picture` there.
 */
static paint_quad begin_composite(vsp_gl_device *device, vsp_rect picture, vsp_rect area) {
    vsp_gl_begin_drawing(device, VSP_GL_REPLACING);
    GL(Viewport)(area.x, area.y, area.width, area.height);
    device->gpu.stats.composites++;
    device->gpu.stats.composited_pixels += (int64_t)area.width * area.height;
    return (paint_quad){.signs = {1, device->up},
                        .picture_size = {picture.width, picture.height},
                        .span = {picture.width, picture.height}};
}

/* The quad covers the target and its gutter; or its whole texture, all of which mipmaps are made from. */
static paint_quad begin_target(vsp_gl_device *device, const vsp_render_image *target) {
    const vsp_render_texture *texture = &target->region.page->texture;
    vsp_rect part = {target->region.parts[0].x + target->inset, target->region.parts[0].y + target->inset,
                     target->rect.width, target->rect.height};
    vsp_rect area = {0, 0, texture->width, texture->height};
    if (!device->gpu.options.mipmaps) {
        area = vsp_rect_intersect(area, vsp_render_grown(part, target->inset + 1));
    }
    vsp_gl_target_texture(device, texture->name);
    paint_quad quad = begin_composite(device, target->rect, area);
    quad.start[0] = area.x - part.x;
    quad.start[1] = area.y - part.y;
    quad.span[0] = area.width;
    quad.span[1] = area.height;
    quad.inset = target->inset;
    return quad;
}

static void end_target(vsp_gl_device *device, const vsp_render_image *target) {
    if (device->gpu.options.mipmaps) {
        vsp_gl_bind_texture(device, 0, target->region.page->texture.name);
        GL(GenerateMipmap)(GL_TEXTURE_2D);
    }
}

void vsp_gl_use_mix(vsp_gl_device *device, const vsp_gl_program *program, const vsp_render_mix *mix,
                    vsp_rect rect) {
    for (int i = 0; i < 2; i++) {
        const vsp_render_image *image = mix->images[i];
        layer values = {.size = {1, 1}};
        if (image) {
            values = layer_of(image, &image->region.page->texture, rect.x - mix->offsets[i][0],
                              rect.y - mix->offsets[i][1]);
        }
        vsp_gl_bind_texture(device, i, image ? image->region.page->texture.name : 0);
        set_layer(device, program, i, &values);
    }
}

static void draw_layers(vsp_gl_device *device, const vsp_render_mix *mix, vsp_rect rect, paint_quad *quad) {
    quad->weights[0] = vsp_render_weight_of(mix, 0);
    quad->weights[1] = vsp_render_weight_of(mix, 1);
    vsp_gl_use_mix(device, &device->programs.mix, mix, rect);
    draw_quad(device, &device->programs.mix, quad);
}

void vsp_gl_paint_mix(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_mix *mix) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    paint_quad quad = begin_target(device, target);
    draw_layers(device, mix, target->rect, &quad);
    end_target(device, target);
}

void vsp_gl_copy_mix(vsp_gl_device *device, const vsp_render_mix *mix, vsp_rect rect, vsp_rect area) {
    paint_quad quad = begin_composite(device, rect, area);
    draw_layers(device, mix, rect, &quad);
}

void vsp_gl_composite(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_image *planes,
                      const vsp_render_scratch *scratch) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    for (int plane = 0; plane < VSP_RENDER_COUNT_OF(scratch->planes); plane++) {
        vsp_gl_bind_texture(device, plane, scratch->planes[plane].name);
    }
    layer values = layer_of(planes, &scratch->planes[VSP_PLANE_Y], target->rect.x, target->rect.y);
    values.origins[0][0] = 1.0F / scratch->planes[VSP_PLANE_CB].width;
    values.origins[0][1] = 1.0F / scratch->planes[VSP_PLANE_CB].height;
    values.chroma[1][0] = planes->region.parts[VSP_PLANE_CB].width;
    values.chroma[1][1] = planes->region.parts[VSP_PLANE_CB].height;

    paint_quad quad = begin_target(device, target);
    set_layer(device, &device->programs.composite, 0, &values);
    draw_quad(device, &device->programs.composite, &quad);
    end_target(device, target);
}
