/* The parts go on shelves, tallest first, so that those on one shelf differ little in height. What is lost at
 * the shelves' ends depends on their length, so many lengths are tried. */
#include "render/layout.h"

#include <math.h>
#include <stdlib.h>

#include "render/atlas.h"

static int compare_heights(const void *first, const void *second) {
    const vsp_rect *a = *(vsp_rect *const *)first;
    const vsp_rect *b = *(vsp_rect *const *)second;
    return a->height != b->height ? b->height - a->height : b->width - a->width;
}

/* Returns the size that they take, or an empty one if that is too tall. */
static vsp_rect shelve(vsp_rect **parts, size_t count, int32_t gap, int32_t length, int32_t max_height) {
    vsp_rect size = {0};
    int32_t x = 0;
    int32_t y = 0;
    for (size_t i = 0; i < count; i++) {
        if (x + parts[i]->width > length) {
            x = 0;
            y = size.height + gap;
        }
        parts[i]->x = x;
        parts[i]->y = y;
        size.width = VSP_MAX(size.width, x + parts[i]->width);
        size.height = VSP_MAX(size.height, y + parts[i]->height);
        x += parts[i]->width + gap;
        if (size.height > max_height) {
            return (vsp_rect){0};
        }
    }
    return size;
}

bool vsp_render_lay_out(const vsp_render_gpu *gpu, vsp_rect **parts, size_t count, int32_t max_side,
                        vsp_render_texture *texture) {
    VSP_ASSERT(count > 0);
    int32_t gap = vsp_render_spacing(texture->format);
    int32_t widest = 0;
    double texels = 0;
    qsort(parts, count, sizeof(vsp_rect *), compare_heights);
    for (size_t i = 0; i < count; i++) {
        widest = VSP_MAX(widest, parts[i]->width);
        texels += (double)(parts[i]->width + gap) * (parts[i]->height + gap);
    }
    /* Many parts lose little at any length. */
    double growth = 1.02 + (double)count / 20000;
    int32_t best_length = 0;
    int64_t least_texels = INT64_MAX;
    int32_t length = VSP_MAX(widest, (int32_t)fmin(sqrt(texels) / 2, max_side));
    for (int32_t last = VSP_MAX(length, (int32_t)fmin(sqrt(texels) * 6, max_side)); length <= max_side;
         length = VSP_MIN((int32_t)(length * growth) + 1, last)) {
        length = vsp_render_texture_side(gpu, length);
        vsp_rect size = length <= max_side ? shelve(parts, count, gap, length, max_side) : (vsp_rect){0};
        int32_t width = vsp_render_texture_side(gpu, size.width);
        int32_t height = vsp_render_texture_side(gpu, size.height);
        if (!vsp_rect_is_empty(size) && height <= max_side && (int64_t)width * height < least_texels) {
            least_texels = (int64_t)width * height;
            best_length = length;
            texture->width = width;
            texture->height = height;
        }
        if (length >= last) {
            break;
        }
    }
    return best_length > 0 && !vsp_rect_is_empty(shelve(parts, count, gap, best_length, max_side));
}
