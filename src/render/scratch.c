#include "render/scratch.h"

enum {
    MAX_BURST_SETS = 8,
    BURST_LIFE = 8 /* In updates. A crowd takes many sets to fill the cache, and then none. */
};

/* The size that a set's texture needs for the frame's clip. It never shrinks. */
static vsp_rect needed_size(const vsp_render_gpu *gpu, const vsp_render_scratch *set, const vsp_frame *frame,
                            int plane) {
    /* Alpha is read with luma's coordinates, so it takes luma's size. */
    const vsp_render_texture *model = &set->planes[plane == VSP_PLANE_A ? VSP_PLANE_Y : plane];
    int32_t shift_x = vsp_render_is_chroma(plane) ? frame->chroma_shift_x : 0;
    int32_t shift_y = vsp_render_is_chroma(plane) ? frame->chroma_shift_y : 0;
    return (vsp_rect){
        0, 0, vsp_render_texture_side(gpu, VSP_MAX(((frame->stored_width - 1) >> shift_x) + 1, model->width)),
        vsp_render_texture_side(gpu, VSP_MAX(((frame->stored_height - 1) >> shift_y) + 1, model->height))};
}

static int64_t growth_bytes(const vsp_render_gpu *gpu, const vsp_render_scratch *set,
                            const vsp_frame *frame) {
    int64_t growth = 0;
    for (int plane = 0; plane < vsp_render_plane_count(frame); plane++) {
        vsp_rect size = needed_size(gpu, set, frame, plane);
        growth += (int64_t)size.width * size.height - set->planes[plane].size_bytes;
    }
    return growth;
}

static int64_t set_bytes(const vsp_render_scratch *set) {
    int64_t size_bytes = 0;
    for (int plane = 0; plane < VSP_COUNT_OF(set->planes); plane++) {
        size_bytes += set->planes[plane].size_bytes;
    }
    return size_bytes;
}

/* The one that must grow least, and of those the smallest. */
static vsp_render_scratch *best_set(const vsp_render_gpu *gpu, const vsp_render_scratch_pool *pool,
                                    const vsp_frame *frame, bool must_be_unused) {
    vsp_render_scratch *best = NULL;
    int64_t least_growth = INT64_MAX;
    for (vsp_render_scratch *set = pool->sets; set; set = set->next) {
        if (must_be_unused && set->round == pool->round) {
            continue;
        }
        int64_t growth = growth_bytes(gpu, set, frame);
        if (!best || growth < least_growth || (growth == least_growth && set_bytes(set) < set_bytes(best))) {
            best = set;
            least_growth = growth;
        }
    }
    return best;
}

static bool fit(vsp_render_gpu *gpu, vsp_render_scratch *set, const vsp_frame *frame, vsp_error *error) {
    for (int plane = 0; plane < vsp_render_plane_count(frame); plane++) {
        vsp_render_texture *texture = &set->planes[plane];
        vsp_rect size = needed_size(gpu, set, frame, plane);
        if (size.width == texture->width && size.height == texture->height) {
            continue;
        }
        vsp_render_texture_destroy(gpu, texture);
        *texture = (vsp_render_texture){.format = VSP_TEXTURE_R8, .width = size.width, .height = size.height};
        if (!vsp_render_texture_create(gpu, texture, error)) {
            return false;
        }
    }
    return true;
}

static int count_used(const vsp_render_scratch_pool *pool) {
    int count = 0;
    for (const vsp_render_scratch *set = pool->sets; set; set = set->next) {
        count += set->round == pool->round;
    }
    return count;
}

vsp_render_scratch *vsp_render_scratch_take(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool,
                                            const vsp_frame *frame, bool is_for_cache, vsp_error *error) {
    vsp_render_scratch *set = best_set(gpu, pool, frame, true);
    int64_t growth = growth_bytes(gpu, set ? set : &(vsp_render_scratch){0}, frame);
    int used = count_used(pool);
    /* One set is needed. When memory is short, a stall is better than another. */
    if (used > 0 && growth > 0 &&
        ((is_for_cache && used >= MAX_BURST_SETS) ||
         vsp_render_memory_news(&gpu->memory).spare_bytes < 2 * growth)) {
        set = best_set(gpu, pool, frame, false);
    }
    if (!set) {
        set = vsp_take_zeroed(&gpu->allocator, sizeof *set);
        if (!set) {
            (void)VSP_FAIL_MEMORY(error, "scratch textures");
            return NULL;
        }
        set->next = pool->sets;
        pool->sets = set;
    }
    set->round = pool->round;
    set->expires_at =
        VSP_MAX(set->expires_at, gpu->now + (is_for_cache && used > 0 ? BURST_LIFE : VSP_RENDER_SPARE_LIFE));
    return fit(gpu, set, frame, error) ? set : NULL;
}

void vsp_render_scratch_expire(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool, int64_t now) {
    for (vsp_render_scratch **link = &pool->sets; *link;) {
        vsp_render_scratch *set = *link;
        if (set->expires_at > now) {
            link = &set->next;
            continue;
        }
        *link = set->next;
        for (int plane = 0; plane < VSP_COUNT_OF(set->planes); plane++) {
            vsp_render_texture_destroy(gpu, &set->planes[plane]);
        }
        vsp_give_back(&gpu->allocator, set, sizeof *set);
    }
}

void vsp_render_scratch_trim(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool) {
    for (vsp_render_scratch *set = pool->sets; set && set->next; set = set->next) {
        set->expires_at = 0;
    }
    vsp_render_scratch_expire(gpu, pool, 0);
}

int64_t vsp_render_scratch_bytes(const vsp_render_scratch_pool *pool) {
    int64_t size_bytes = 0;
    for (const vsp_render_scratch *set = pool->sets; set; set = set->next) {
        size_bytes += set_bytes(set);
    }
    return size_bytes;
}
