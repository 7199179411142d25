/* How long the store keeps its clips and pictures. For the store's own files. */
#ifndef VSP_RENDER_LIFETIME_H
#define VSP_RENDER_LIFETIME_H

#include "render/store.h"

enum {
    VSP_RENDER_SPARE_LIFE = 120 /* In updates. */
};

vsp_render_clip *vsp_render_get_clip(vsp_render_store *store, const vsp_clip *source);

vsp_render_clip *vsp_render_next_clip(const vsp_render_store *store, const vsp_render_clip *clip);

void vsp_render_unlist_picture(vsp_render_store *store, vsp_render_picture *picture);

vsp_render_picture *vsp_render_next_pending(const vsp_render_store *store, const vsp_render_picture *picture);

void vsp_render_end_job(vsp_render_store *store, vsp_render_picture *picture);

void vsp_render_destroy_picture(vsp_render_store *store, vsp_render_picture *picture);

bool vsp_render_evict_stale(vsp_render_store *store);

#endif
