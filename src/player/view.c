#include "player/view.h"

#include "base/numbers.h"

static const vsp_frame *lend(vsp_stored_frame **holder, vsp_stored_frame *frame) {
    vsp_stored_frame *old_frame = *holder;
    *holder = vsp_store_pin(frame);
    vsp_store_unpin(old_frame);
    if (!frame) {
        return NULL;
    }
    frame->pixels.frame.cached = vsp_store_is_cached(frame);
    return &frame->pixels.frame;
}

static int32_t round_offset(float offset) {
    const float limit = 1 << 24; /* Far off any canvas, and safe to add to. */
    return (int32_t)(VSP_CLAMP(offset, -limit, limit) + (offset < 0 ? -0.5F : 0.5F));
}

static void place_fade(vsp_view *view) {
    const vsp_clip_info *info = &view->frame->clip->index.info;
    const vsp_clip_info *fade_info = &view->fade_frame->clip->index.info;
    view->fade_offset_x = round_offset(info->pivot_x - fade_info->pivot_x);
    view->fade_offset_y = round_offset(info->pivot_y - fade_info->pivot_y);
    vsp_rect bounds = view->fade_frame->bounds;
    bounds.x += view->fade_offset_x;
    bounds.y += view->fade_offset_y;
    view->bounds =
        vsp_rect_union(view->bounds, vsp_rect_intersect(bounds, (vsp_rect){0, 0, info->width, info->height}));
}

void vsp_player_refresh_view(vsp_player *player) {
    const vsp_playhead *playhead = player->playhead;
    vsp_stored_frame *frame = player->shown[playhead->front];
    vsp_stored_frame *fade_frame = frame && playhead->fade_ns > 0 ? player->shown[!playhead->front] : NULL;
    float weight = fade_frame ? (float)(1 - (double)playhead->faded_ns / (double)playhead->fade_ns) : 0;
    vsp_view *view = &player->view;
    player->view_is_stale = false;
    if (frame == player->viewed[0] && fade_frame == player->viewed[1] && weight == view->fade_weight) {
        return;
    }
    *view = (vsp_view){.serial = view->serial + 1,
                       .fade_weight = weight,
                       .hidden = view->hidden,
                       .slot = view->slot,
                       .look = view->look};
    view->frame = lend(&player->viewed[0], frame);
    view->fade_frame = lend(&player->viewed[1], fade_frame);
    view->bounds = view->frame ? view->frame->bounds : (vsp_rect){0};
    if (view->frame && view->fade_frame) {
        place_fade(view);
    }
    vsp_roster_note_change(playhead->roster, &player->member);
}

void vsp_player_close_view(vsp_player *player) {
    player->view.frame = lend(&player->viewed[0], NULL);
    player->view.fade_frame = lend(&player->viewed[1], NULL);
}

static const vsp_view empty_view = {.slot = -1};

const vsp_view *vsp_player_get_view(const vsp_player *player) {
    return player ? &player->view : &empty_view;
}
