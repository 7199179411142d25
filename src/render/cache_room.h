/* Finding room for a frame in the cache's pages. For the store's own files. */
#ifndef VSP_RENDER_CACHE_ROOM_H
#define VSP_RENDER_CACHE_ROOM_H

#include "render/lifetime.h"

enum {
    VSP_RENDER_MIN_PAGE_TEXELS = 256 * 256
};

vsp_render_region vsp_render_cached_region_for(const vsp_render_store *store, const vsp_frame *frame);

/** `texels`, or as many as the engine's budget can spare; 0 if they would not hold the region. */
int64_t vsp_render_spare_texels(vsp_render_store *store, const vsp_render_atlas *atlas,
                                const vsp_render_region *region, int64_t texels);

bool vsp_render_admit_to_cache(vsp_render_store *store, vsp_render_region *region);

#endif
