#include "player/late.h"

#include "base/numbers.h"
#include "player/look_ahead.h"

void vsp_side_set_late(vsp_side *side, vsp_frame_key key) {
    vsp_key_assign(&side->late, key);
}

/* The frame from which every layer can reach this one. */
static int32_t find_key_frame(const vsp_playhead *playhead, vsp_clip *clip, int32_t index) {
    int32_t key = index;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        int32_t own =
            player->view.hidden ? index : vsp_clip_key_frame(vsp_player_clip_for(player, clip), index);
        key = VSP_MIN(key, own);
    }
    return key;
}

static bool lies_within(vsp_frame_key key, const vsp_clip *clip, int32_t first, int32_t last) {
    return key.clip == clip && key.index >= first && key.index <= last;
}

bool vsp_side_is_blank(const vsp_playhead *playhead, int32_t number) {
    bool is_blank = false;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        is_blank |= !player->view.hidden && !player->shown[number];
    }
    return is_blank;
}

void vsp_side_start_at_key(vsp_playhead *playhead, int32_t number) {
    vsp_side *side = &playhead->sides[number];
    if (side->is_settled || playhead->is_awaited || playhead->roster->is_exact ||
        !vsp_side_is_blank(playhead, number)) {
        return;
    }
    const vsp_stored_frame *due = vsp_record_of(side->due.clip, side->due.index)->frame;
    int32_t key = find_key_frame(playhead, side->due.clip, side->due.index);
    if (key >= side->timeline.entries[0].first && key < side->due.index && !(due && due->is_resolved)) {
        vsp_side_set_late(side, (vsp_frame_key){side->due.clip, key});
    }
}

vsp_frame_key vsp_side_find_late_after(const vsp_playhead *playhead, int32_t number, vsp_frame_key shown) {
    const vsp_side *side = &playhead->sides[number];
    const vsp_entry *entry = &side->timeline.entries[0];
    vsp_frame_key due = side->due;
    if (side->timeline.cursor.direction < 0 || due.index == entry->first ||
        lies_within(shown, due.clip, due.index - 1, due.index)) {
        return (vsp_frame_key){0};
    }
    int32_t index = find_key_frame(playhead, due.clip, due.index);
    index = VSP_MAX(index, entry->first);
    index = lies_within(shown, due.clip, index, due.index) ? shown.index + 1 : index;
    /* Decoders may have run on with steps to spare, and must not be sent back. */
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        int32_t reached = vsp_decoder_pool_progress(&player->requests[number],
                                                    vsp_player_clip_for(player, due.clip), due.index);
        index = VSP_MAX(index, reached);
    }
    int32_t stride = vsp_side_find_stride(playhead, side, entry);
    index += (stride - (index - entry->first) % stride) % stride;
    return index < due.index ? (vsp_frame_key){due.clip, index} : (vsp_frame_key){0};
}

vsp_frame_key vsp_side_skip_to_key(const vsp_playhead *playhead, int32_t number) {
    const vsp_side *side = &playhead->sides[number];
    const vsp_entry *entry = &side->timeline.entries[0];
    vsp_frame_key due = side->due;
    vsp_frame_key late = side->late;
    if (side->timeline.cursor.direction > 0) {
        int32_t key = find_key_frame(playhead, due.clip, due.index);
        return key < entry->first || lies_within(late, due.clip, key, due.index)
                   ? late
                   : (vsp_frame_key){due.clip, key};
    }
    if (!lies_within(late, due.clip, entry->first, entry->last)) {
        return late;
    }
    /* In reverse the clock passes a key frame as it leaves that frame's interval. */
    for (int32_t next = late.index; next >= entry->first; next = late.index - 1) {
        int32_t key = find_key_frame(playhead, due.clip, next);
        if (key < entry->first || lies_within(due, due.clip, key, next)) {
            break;
        }
        late.index = key;
    }
    return late;
}

bool vsp_side_holds_picture(const vsp_playhead *playhead, int32_t number) {
    const vsp_roster *roster = playhead->roster;
    if (!vsp_budget_is_set(roster->cache->budget) || playhead->is_awaited || roster->is_exact ||
        !vsp_side_is_in_motion(playhead, &playhead->sides[number])) {
        return false;
    }
    bool is_uncached = false;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (!player->view.hidden && (player->requests[number].decoder || !player->shown[number])) {
            return false;
        }
        is_uncached |= !player->view.hidden && !vsp_range_is_cached(player->range);
    }
    return is_uncached && vsp_ration_is_short(&roster->scheduler->ration);
}

bool vsp_side_may_take(const vsp_playhead *playhead, vsp_frame_key key) {
    bool is_on_show = false;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        const vsp_stored_frame *frame =
            vsp_record_of(vsp_player_clip_for(player, key.clip), key.index)->frame;
        is_on_show |=
            !player->view.hidden && frame && frame->viewers > 0 && frame->wanted_storage != VSP_STORAGE_CACHE;
    }
    /* One that waits for this frame will never come to another. */
    return !is_on_show || playhead->waits_for_frames ||
           find_key_frame(playhead, key.clip, key.index) == key.index;
}
