#include "frames/pixels.h"

#include "base/numbers.h"
#include "color/alpha.h"
#include "color/matrix.h"
#include "color/slots.h"
#include "color/stretch.h"
#include "frames/store.h"

/* Chroma is interpolated from a sample on each side, and a filtered edge fades over a clear pixel. */
enum {
    CROP_MARGIN = 4
};

/* Of a frame whose planes are whole. */
static void find_bounds(vsp_frame *frame, int32_t light_floor) {
    const vsp_plane *alpha = &frame->planes[VSP_PLANE_A];
    frame->stored_alpha_bounds =
        alpha->data ? vsp_alpha_bounds(alpha, (uint8_t)frame->alpha_snap_low) : frame->stored_area;
    vsp_rect light = frame->has_light ? vsp_light_bounds(frame, (uint8_t)light_floor) : (vsp_rect){0};
    frame->stored_bounds =
        vsp_rect_union(vsp_rect_union(frame->stored_alpha_bounds, light), vsp_slots_stored_bounds(frame));
    frame->alpha_bounds = vsp_stretch_reach(frame, frame->stored_alpha_bounds);
    frame->bounds = vsp_stretch_reach(frame, frame->stored_bounds);
}

static vsp_plane crop_plane(const vsp_frame *frame, int plane, vsp_rect crop) {
    const vsp_plane *whole = &frame->planes[plane];
    if (!whole->data || vsp_rect_is_empty(crop)) {
        return (vsp_plane){0};
    }
    bool is_chroma = plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
    int32_t shift_x = is_chroma ? frame->chroma_shift_x : plane >= VSP_PLANE_MASK;
    int32_t shift_y = is_chroma ? frame->chroma_shift_y : plane >= VSP_PLANE_MASK;
    return (vsp_plane){
        whole->data + (size_t)(crop.y >> shift_y) * (size_t)whole->stride_bytes + (crop.x >> shift_x),
        vsp_chroma_size(crop.width, shift_x), vsp_chroma_size(crop.height, shift_y), whole->stride_bytes};
}

/* A file's own crop may start in the middle of a chroma sample. */
static void apply_pixel_crop(vsp_frame *frame, vsp_rect crop) {
    for (int plane = 0; plane < VSP_PLANES; plane++) {
        frame->planes[plane] = crop_plane(frame, plane, crop);
    }
    frame->chroma_offset_x += 0.5F * (float)(crop.x & frame->chroma_shift_x);
    frame->chroma_offset_y += 0.5F * (float)(crop.y & frame->chroma_shift_y);
}

void vsp_pixels_take(vsp_pixels *pixels, vsp_clip *clip, vsp_decoder *decoder, vsp_pool *pool,
                     vsp_storage storage) {
    VSP_ASSERT_UNLOCKED();
    const vsp_clip_info *info = &clip->index.info;
    *pixels = (vsp_pixels){.frame = {.clip = clip, .index = vsp_decoder_frame(decoder)}};
    vsp_picture pictures[VSP_PARTS];
    pixels->fault = vsp_decoder_take(decoder, clip->index.coded_width, clip->index.coded_height, pictures);
    if (pixels->fault.code != VSP_OK) {
        return;
    }
    const vsp_picture *color = &pictures[VSP_PART_COLOR];
    const vsp_picture *alpha = &pictures[VSP_PART_ALPHA];
    pixels->buffers[VSP_PART_COLOR] = color->buffer;
    pixels->buffers[VSP_PART_ALPHA] = alpha->buffer;
    vsp_frame *frame = &pixels->frame;
    for (int plane = 0; plane < VSP_PLANE_A; plane++) {
        frame->planes[plane] = color->planes[plane];
    }
    frame->mask_count = alpha->chroma_shift_x && alpha->chroma_shift_y ? info->mask_count : 0;
    for (int plane = 0; plane <= frame->mask_count; plane++) {
        frame->planes[VSP_PLANE_A + plane] = alpha->planes[plane];
    }
    frame->area = frame->trim = info->trim;
    frame->stored_width = info->stored_width;
    frame->stored_height = info->stored_height;
    frame->stored_area = (vsp_rect){0, 0, frame->stored_width, frame->stored_height};
    frame->chroma_shift_x = color->chroma_shift_x;
    frame->chroma_shift_y = color->chroma_shift_y;
    frame->premultiplied = info->premultiplied;
    frame->alpha_snap_low = info->alpha_snap_low;
    frame->alpha_snap_high = info->alpha_snap_high;
    frame->has_light = info->has_light;
    vsp_color_describe(frame, clip->index.color_tags, color->tags);
    apply_pixel_crop(frame, clip->index.crop);
    find_bounds(frame, clip->index.light_floor);
    vsp_pixels copy;
    if (storage != VSP_STORAGE_DECODED && vsp_pixels_crop(&copy, frame, pool, storage)) {
        vsp_pixels_release(pixels);
        *pixels = copy;
    }
}

/* The bounds and their margin, within the planes. It starts on a chroma sample. */
static vsp_rect find_crop(const vsp_frame *frame) {
    vsp_rect bounds = frame->stored_bounds;
    vsp_rect area = frame->stored_area;
    if (vsp_rect_is_empty(bounds)) {
        return (vsp_rect){0};
    }
    int32_t x = bounds.x - area.x;
    int32_t y = bounds.y - area.y;
    int32_t left = VSP_MAX(x - CROP_MARGIN, 0) & ~1;
    int32_t top = VSP_MAX(y - CROP_MARGIN, 0) & ~1;
    return (vsp_rect){left, top, VSP_MIN(x + bounds.width + CROP_MARGIN, area.width) - left,
                      VSP_MIN(y + bounds.height + CROP_MARGIN, area.height) - top};
}

static void forget_planes(vsp_frame *frame) {
    for (int plane = 0; plane < VSP_PLANES; plane++) {
        frame->planes[plane].data = NULL;
    }
}

/* Returns false if the frame is to keep its planes. Once blocks have harmed one, so does the rest of its
 * clip. */
static bool compress(vsp_pixels *copy, const vsp_frame *frame, vsp_pool *pool) {
    vsp_frame_table *table = vsp_table_of(frame->clip);
    vsp_texture_format format = (vsp_texture_format)vsp_atomic_load(&table->store->block_format);
    if (!format || vsp_rect_is_empty(frame->stored_bounds) || vsp_atomic_load(&table->keeps_planes) ||
        vsp_atomic_load(&table->is_harmed_by_blocks)) {
        return false;
    }
    *copy = (vsp_pixels){.frame = *frame, .storage = VSP_STORAGE_CACHE, .block_format = format};
    copy->buffers[0] = vsp_pool_take(pool, VSP_SHELF_NONE, vsp_pairs_bytes(frame, format));
    bool is_harmed = copy->buffers[0] && !vsp_pairs_compress(frame, format, copy->buffers[0]->data);
    if (is_harmed) {
        vsp_atomic_store(&table->is_harmed_by_blocks, true);
    }
    if (!copy->buffers[0] || is_harmed || !vsp_runs_create(&copy->runs, frame, pool)) {
        vsp_pixels_release(copy);
        return false;
    }
    forget_planes(&copy->frame);
    copy->frame.planes_released = true;
    return true;
}

bool vsp_pixels_crop(vsp_pixels *copy, const vsp_frame *frame, vsp_pool *pool, vsp_storage storage) {
    VSP_ASSERT_UNLOCKED();
    if (storage == VSP_STORAGE_CACHE && compress(copy, frame, pool)) {
        return true;
    }
    vsp_rect crop = find_crop(frame);
    vsp_plane sources[VSP_PLANES];
    size_t size_bytes = 0;
    for (int plane = 0; plane < VSP_PLANES; plane++) {
        sources[plane] = crop_plane(frame, plane, crop);
        size_bytes += (size_t)sources[plane].width * (size_t)sources[plane].height;
    }
    vsp_buffer *buffer = NULL;
    if (size_bytes > 0) {
        buffer = storage == VSP_STORAGE_CACHE
                     ? vsp_pool_take(pool, VSP_SHELF_NONE, size_bytes)
                     : vsp_pool_take(pool, VSP_SHELF_REVERSE,
                                     VSP_MAX(size_bytes, (size_t)frame->clip->frame_bytes));
        if (!buffer) {
            return false;
        }
    }

    *copy = (vsp_pixels){.frame = *frame, .buffers = {buffer}, .storage = storage};
    copy->frame.stored_area =
        (vsp_rect){frame->stored_area.x + crop.x, frame->stored_area.y + crop.y, crop.width, crop.height};
    copy->frame.area = vsp_stretch_reach(frame, copy->frame.stored_area);
    vsp_plane *copies = copy->frame.planes;
    size_t offset = 0;
    for (int plane = 0; plane < VSP_PLANES; plane++) {
        const vsp_plane *source = &sources[plane];
        copies[plane] = (vsp_plane){0};
        if (buffer && source->data) {
            copies[plane] = (vsp_plane){buffer->data + offset, source->width, source->height, source->width};
            vsp_plane_copy(&copies[plane], source);
            offset += (size_t)source->width * (size_t)source->height;
        }
    }
    return true;
}

int64_t vsp_pixels_bytes(const vsp_pixels *pixels) {
    return pixels->held_bytes + (pixels->buffers[0] ? (int64_t)pixels->buffers[0]->size_bytes : 0) +
           (pixels->runs ? (int64_t)pixels->runs->size_bytes : 0);
}

void vsp_pixels_release_planes(vsp_pixels *pixels) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_buffer_assign(&pixels->buffers[part], NULL);
    }
    forget_planes(&pixels->frame);
}

void vsp_pixels_release(vsp_pixels *pixels) {
    vsp_pixels_release_planes(pixels);
    vsp_buffer_assign(&pixels->runs, NULL);
}
