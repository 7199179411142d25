#include "render/store.h"

#include <vsprite/private/observer.h>

#include "render/cache_room.h"

enum {
    FILLING_SCRATCH_LIFE = 8, /* In updates. A crowd takes many sets to fill the cache, and then none. */
    MAX_SHOWN_PAGE_TEXELS = 2048 * 2048,
    MAX_SMALL_PIXELS = 360 * 360
};

void vsp_render_store_open(vsp_render_store *store) {
    vsp_render_texture_kind kind =
        vsp_render_draws_planes(store->gpu) ? VSP_RENDER_TEXTURE_PLANE : VSP_RENDER_TEXTURE_TARGET;
    for (int purpose = 0; purpose < VSP_RENDER_PURPOSES; purpose++) {
        store->atlases[purpose] =
            (vsp_render_atlas){.kind = kind, .is_optional = purpose == VSP_RENDER_CACHED};
    }
    if (store->gpu->options.compact_cache) {
        store->atlases[VSP_RENDER_INTERIM].kind = VSP_RENDER_TEXTURE_PLANE;
        store->atlases[VSP_RENDER_CACHED].kind =
            store->gpu->block_format ? VSP_RENDER_TEXTURE_BLOCKS : VSP_RENDER_TEXTURE_PLANE;
    }
}

static vsp_render_picture *wrap_region(vsp_render_store *store, vsp_render_clip *clip,
                                       vsp_render_purpose purpose, vsp_render_region *region,
                                       vsp_error *error) {
    vsp_render_picture *picture = vsp_render_allocate(&store->gpu->allocator, sizeof *picture);
    if (!picture) {
        vsp_render_atlas_remove(store->gpu, &store->atlases[purpose], region);
        (void)VSP_FAIL_MEMORY(error, "a picture");
        return NULL;
    }
    *picture =
        (vsp_render_picture){.clip = clip, .purpose = purpose, .references = 1, .image.region = *region};
    picture->image.inset = vsp_render_inset(store->gpu, store->atlases[purpose].kind);
    clip->pictures++;
    return picture;
}

static bool holds(const vsp_render_region *region, const vsp_render_region *wanted) {
    for (int i = 0; i < VSP_RENDER_COUNT_OF(region->parts); i++) {
        if (region->parts[i].width < wanted->parts[i].width ||
            region->parts[i].height < wanted->parts[i].height) {
            return false;
        }
    }
    return true;
}

/* Small pictures share pages, each as large as all before it, and a large one has a texture of its own size.
 */
static vsp_render_picture *make_needed(vsp_render_store *store, vsp_render_clip *clip,
                                       vsp_render_purpose purpose, vsp_render_region *region, vsp_rect bounds,
                                       vsp_error *error) {
    vsp_render_atlas *atlas = &store->atlases[purpose];
    bool is_small = (int64_t)bounds.width * bounds.height <= MAX_SMALL_PIXELS;
    if (!(is_small && vsp_render_atlas_place(store->gpu, atlas, region))) {
        int64_t wanted = VSP_CLAMP(atlas->shared_texels, VSP_RENDER_MIN_PAGE_TEXELS, MAX_SHOWN_PAGE_TEXELS);
        int64_t texels = is_small ? vsp_render_spare_texels(store, atlas, region, wanted) : 0;
        if (!vsp_render_atlas_grow(store->gpu, atlas, region, texels, INT64_MAX, error)) {
            return NULL;
        }
    }
    return wrap_region(store, clip, purpose, region, error);
}

/* A picture with room for any frame within `bounds`: a spare one, or else a new one. */
static vsp_render_picture *take_reusable(vsp_render_store *store, vsp_render_clip *clip,
                                         vsp_render_purpose purpose, const vsp_frame *frame, vsp_rect bounds,
                                         vsp_error *error) {
    vsp_render_region region = vsp_render_region_for(store->gpu, store->atlases[purpose].kind, frame, bounds);
    while (clip->spares[purpose]) {
        vsp_render_picture *spare = clip->spares[purpose];
        clip->spares[purpose] = spare->next_spare;
        if (holds(&spare->image.region, &region)) {
            spare->references = 1;
            return spare;
        }
        vsp_render_destroy_picture(store, spare);
    }
    return make_needed(store, clip, purpose, &region, bounds, error);
}

static vsp_render_clip *get_drawable_clip(vsp_render_store *store, const vsp_frame *frame, vsp_rect bounds,
                                          vsp_error *error) {
    vsp_rect quad = vsp_render_grown(vsp_render_quad_of(bounds, vsp_clip_get_info(frame->clip)),
                                     vsp_render_inset(store->gpu, store->atlases[VSP_RENDER_SHOWN].kind));
    int32_t limit = store->gpu->max_texture_size;
    if (quad.width > limit || quad.height > limit) {
        vsp_error_set(error, VSP_ERROR_LIMIT,
                      "a clip of %dx%d pixels is larger than this GPU's largest texture, %d pixels a side; "
                      "encode it smaller, or in parts",
                      (int)quad.width, (int)quad.height, (int)limit);
        return NULL;
    }
    vsp_render_clip *clip = vsp_render_get_clip(store, frame->clip);
    if (!clip) {
        (void)VSP_FAIL_MEMORY(error, "a clip's pictures");
    }
    return clip;
}

static bool may_cache(const vsp_render_store *store, const vsp_frame *frame) {
    return frame->cached && !frame->planes_released && store->budget_bytes > 0 && !store->is_closed;
}

static void release_planes(const vsp_render_store *store, const vsp_render_picture *picture,
                           const vsp_frame *frame) {
    if (store->gpu->options.release_planes && picture->purpose == VSP_RENDER_CACHED) {
        vsp_frame_release_planes(frame);
    }
}

static bool fill(vsp_render_store *store, vsp_render_picture *picture, const vsp_frame *frame,
                 vsp_error *error) {
    vsp_render_scratch *scratch = NULL;
    if (vsp_render_is_target(&picture->image)) {
        bool is_burst = picture->purpose == VSP_RENDER_CACHED && vsp_render_scratch_is_busy(&store->scratch);
        int64_t life = is_burst ? FILLING_SCRATCH_LIFE : VSP_RENDER_SPARE_LIFE;
        scratch = vsp_render_scratch_take(store->gpu, &store->scratch, frame, store->now + life, error);
        if (!scratch) {
            return false;
        }
    }
    return vsp_render_image_fill(store->gpu, scratch, &picture->image, frame, error);
}

/* Gives a frame its room in the cache, and has the workers compress it. Returns whether they are at it. */
static bool start_compressing(vsp_render_store *store, vsp_render_clip *clip, const vsp_frame *frame) {
    if (vsp_render_table_find(&store->pending, clip->entry.clip_id, frame->index)) {
        return true;
    }
    vsp_render_region region = vsp_render_cached_region_for(store, frame);
    vsp_render_picture *picture = vsp_render_admit_to_cache(store, &region)
                                      ? wrap_region(store, clip, VSP_RENDER_CACHED, &region, NULL)
                                      : NULL;
    if (!picture) {
        return false;
    }
    picture->references = 0;
    picture->entry = (vsp_render_entry){.clip_id = clip->entry.clip_id, .index = frame->index};
    if (vsp_render_table_add(&store->pending, &store->gpu->allocator, &picture->entry)) {
        picture->job = vsp_render_job_start(store->gpu, &picture->image, frame);
        if (picture->job) {
            return true;
        }
        vsp_render_table_remove(&store->pending, &picture->entry);
    }
    vsp_render_destroy_picture(store, picture);
    return false;
}

/* Returns whether it replaced a picture on show. */
static bool finish_compressing(vsp_render_store *store, vsp_render_picture *picture) {
    vsp_render_picture *twin = (vsp_render_picture *)vsp_render_table_find(
        &store->pictures, picture->entry.clip_id, picture->entry.index);
    bool is_whole = vsp_render_job_upload(store->gpu, picture->job, &picture->image);
    vsp_render_end_job(store, picture);
    picture->used_at = store->now;
    picture->is_listed =
        is_whole && vsp_render_table_add(&store->pictures, &store->gpu->allocator, &picture->entry);
    if (!picture->is_listed) {
        vsp_render_destroy_picture(store, picture);
        return false;
    }
    if (twin) {
        vsp_render_unlist_picture(store, twin);
        twin->is_replaced = true;
    }
    return twin != NULL;
}

bool vsp_render_store_collect(vsp_render_store *store) {
    bool has_replaced = false;
    vsp_render_picture *picture = store->pending.entry_count ? vsp_render_next_pending(store, NULL) : NULL;
    for (vsp_render_picture *next; picture; picture = next) {
        next = vsp_render_next_pending(store, picture);
        has_replaced |= vsp_render_job_is_over(picture->job) && finish_compressing(store, picture);
    }
    return has_replaced;
}

void vsp_render_store_stop_jobs(vsp_render_store *store) {
    for (vsp_render_picture *picture = vsp_render_next_pending(store, NULL); picture;
         picture = vsp_render_next_pending(store, picture)) {
        vsp_render_job_stop(picture->job);
    }
}

/* A picture, not yet filled, for the purpose that suits the frame. */
static vsp_render_picture *make_picture(vsp_render_store *store, vsp_render_clip *clip,
                                        const vsp_frame *frame, vsp_error *error) {
    bool is_offered = may_cache(store, frame);
    if (is_offered && store->atlases[VSP_RENDER_CACHED].kind != VSP_RENDER_TEXTURE_BLOCKS) {
        vsp_render_region region = vsp_render_cached_region_for(store, frame);
        if (vsp_render_admit_to_cache(store, &region)) {
            return wrap_region(store, clip, VSP_RENDER_CACHED, &region, error);
        }
    } else if (is_offered && start_compressing(store, clip, frame)) {
        vsp_render_region region =
            vsp_render_region_for(store->gpu, VSP_RENDER_TEXTURE_PLANE, frame, frame->bounds);
        return make_needed(store, clip, VSP_RENDER_INTERIM, &region, frame->bounds, error);
    }
    vsp_render_picture *picture =
        take_reusable(store, clip, VSP_RENDER_SHOWN, frame, vsp_clip_get_info(frame->clip)->trim, error);
    if (picture) {
        picture->was_refused = is_offered;
    }
    return picture;
}

vsp_render_picture *vsp_render_store_add(vsp_render_store *store, const vsp_frame *frame, vsp_error *error) {
    vsp_render_gpu *gpu = store->gpu;
    vsp_rect trim = vsp_clip_get_info(frame->clip)->trim;
    vsp_render_clip *clip = get_drawable_clip(store, frame, trim, error);
    if (!clip) {
        return NULL;
    }
    vsp_render_picture *picture = make_picture(store, clip, frame, error);
    if (!picture) {
        return NULL;
    }
    picture->entry = (vsp_render_entry){.clip_id = clip->entry.clip_id, .index = frame->index};

    picture->is_listed = fill(store, picture, frame, error) &&
                         (vsp_render_table_add(&store->pictures, &gpu->allocator, &picture->entry) ||
                          VSP_FAIL_MEMORY(error, "the list of pictures"));
    if (!picture->is_listed) {
        vsp_render_store_release(store, &picture);
        return NULL;
    }
    release_planes(store, picture, frame);
    return picture;
}

vsp_render_picture *vsp_render_store_add_painted(vsp_render_store *store, const vsp_view *view,
                                                 vsp_error *error) {
    vsp_rect bounds = vsp_clip_get_info(view->frame->clip)->trim;
    if (view->fade_frame) {
        vsp_rect fading = vsp_clip_get_info(view->fade_frame->clip)->trim;
        fading.x += view->fade_offset_x;
        fading.y += view->fade_offset_y;
        bounds = vsp_rect_union(bounds, fading);
    }
    vsp_render_clip *clip = get_drawable_clip(store, view->frame, bounds, error);
    vsp_render_picture *picture =
        clip ? take_reusable(store, clip, VSP_RENDER_PAINTED, view->frame, bounds, error) : NULL;
    if (picture) {
        picture->image.rect = vsp_render_quad_of(vsp_render_extent_of(store->gpu, view->bounds, bounds),
                                                 vsp_clip_get_info(view->frame->clip));
    }
    return picture;
}

vsp_render_picture *vsp_render_store_find(vsp_render_store *store, const vsp_frame *frame) {
    vsp_render_picture *picture = (vsp_render_picture *)vsp_render_table_find(
        &store->pictures, vsp_clip_get_info(frame->clip)->id, frame->index);
    if (!picture) {
        return NULL;
    }
    if (picture->purpose == VSP_RENDER_SHOWN && !picture->was_refused && may_cache(store, frame)) {
        /* It was first shown before its loop was cached. */
        vsp_render_unlist_picture(store, picture);
        return NULL;
    }
    release_planes(store, picture, frame);
    picture->references++;
    return picture;
}
