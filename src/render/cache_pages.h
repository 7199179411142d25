/* Gives pages to the cache's pictures. */
#ifndef VSP_RENDER_CACHE_PAGES_H
#define VSP_RENDER_CACHE_PAGES_H

#include "render/store.h"

/** Places each picture's region, or else drops the picture. It reorders them. `spare_bytes` may go to room
 * for later ones. */
void vsp_render_place_cached(vsp_render_store *store, vsp_render_picture **pictures, size_t count,
                             bool is_provisional, int64_t spare_bytes);

/** What a placed picture takes of its page, with its share of the waste. */
int64_t vsp_render_held_bytes(const vsp_render_picture *picture);

#endif
