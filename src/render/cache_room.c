#include "render/cache_room.h"

vsp_render_region vsp_render_cached_region_for(const vsp_render_store *store, const vsp_frame *frame) {
    return vsp_render_region_for(store->gpu, store->atlases[VSP_RENDER_CACHED].kind, frame,
                                 vsp_render_frame_extent(store->gpu, frame));
}

int64_t vsp_render_spare_texels(vsp_render_store *store, const vsp_render_atlas *atlas,
                                const vsp_render_region *region, int64_t texels) {
    int64_t tile_bytes = vsp_render_texture_bytes(store->gpu, atlas->kind, 8, 8);
    int64_t least_bytes = vsp_render_region_texels(atlas, region) * tile_bytes / 64;
    /* A page comes out a little larger than it was asked for. */
    int64_t spare_bytes =
        vsp_render_memory_spare(&store->gpu->memory, least_bytes, 2 * texels * tile_bytes / 64);
    return VSP_MIN(texels, spare_bytes * 64 / tile_bytes / 2);
}

void vsp_render_store_expect(vsp_render_store *store, const vsp_frame *frame, const vsp_player *player) {
    vsp_render_clip *clip = vsp_render_get_clip(store, frame->clip);
    if (!clip) {
        return;
    }
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    if (status.state == VSP_STATE_PLAYING && status.clip == frame->clip) {
        vsp_render_region region = vsp_render_cached_region_for(store, frame);
        clip->loop_first = status.first_frame;
        clip->loop_count = status.frame_count;
        clip->missed_at = store->now;
        clip->misses++;
        clip->missed_texels += vsp_render_region_texels(&store->atlases[VSP_RENDER_CACHED], &region);
    }
}

static int64_t expected_texels(const vsp_render_store *store, const vsp_render_clip *clip) {
    if (!clip->players || !clip->misses || store->now - clip->missed_at > VSP_RENDER_SPARE_LIFE) {
        return 0;
    }
    int64_t lacking = 0;
    for (int32_t i = 0; i < clip->loop_count; i++) {
        const vsp_render_entry *entry =
            vsp_render_table_find(&store->pictures, clip->entry.clip_id, clip->loop_first + i);
        bool is_cached = entry && ((const vsp_render_picture *)entry)->purpose == VSP_RENDER_CACHED;
        lacking +=
            !is_cached && !vsp_render_table_find(&store->pending, clip->entry.clip_id, clip->loop_first + i);
    }
    return lacking * (clip->missed_texels / clip->misses);
}

/* A draw binds eight pages, so pages should be few; but the unused end of the last one is lost memory. A new
 * page is therefore sized for the loops now filling, from the frames of theirs seen so far. */
static int64_t next_cache_page_texels(const vsp_render_store *store) {
    const vsp_render_atlas *cache = &store->atlases[VSP_RENDER_CACHED];
    int64_t expected = 0;
    int loops = 0;
    for (const vsp_render_clip *clip = vsp_render_next_clip(store, NULL); clip;
         clip = vsp_render_next_clip(store, clip)) {
        int64_t texels = expected_texels(store, clip);
        expected += texels;
        loops += texels > 0;
    }
    /* Packing leaves a seventh of a page unused. A large page for several loops makes no allowance for that,
     * as the next will have more frames to judge by; a small one errs the other way, to save a page. */
    bool is_large = 4 * expected > cache->shared_texels;
    int percent = !is_large ? 130 : loops > 1 ? 100 : 125;
    /* Past eight pages, few draws come before tight memory. */
    int64_t least = cache->shared_texels >> VSP_CLAMP(VSP_RENDER_MAX_UNITS + 4 - cache->page_count, 1, 5);
    return VSP_MAX(VSP_MAX(expected * percent / 100, least), VSP_RENDER_MIN_PAGE_TEXELS);
}

static bool place_in_cache(vsp_render_store *store, vsp_render_region *region) {
    vsp_render_atlas *cache = &store->atlases[VSP_RENDER_CACHED];
    int64_t texels = vsp_render_region_texels(cache, region);
    if (vsp_render_atlas_place(store->gpu, cache, region)) {
        return true;
    }
    if (store->refused_texels && texels >= store->refused_texels) {
        return false;
    }
    int64_t wanted = VSP_MAX(next_cache_page_texels(store), texels);
    int64_t spared = vsp_render_spare_texels(store, cache, region, wanted);
    vsp_error error = {VSP_ERROR_LIMIT, ""};
    store->is_short = spared < wanted;
    if (spared > 0 && vsp_render_atlas_grow(store->gpu, cache, region, spared,
                                            store->budget_bytes - cache->size_bytes, &error)) {
        return true;
    }
    if (error.code != VSP_ERROR_MEMORY) {
        store->refused_texels = texels;
    }
    return false;
}

bool vsp_render_admit_to_cache(vsp_render_store *store, vsp_render_region *region) {
    if (place_in_cache(store, region)) {
        return true;
    }
    if (!vsp_render_evict_stale(store)) {
        return false;
    }
    bool admitted = place_in_cache(store, region);
    store->is_fragmented |= !admitted;
    return admitted;
}
