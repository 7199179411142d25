/* A player's order of play as spans of clip time: one for each leg. */
#include <vsprite/private/sound.h>

#include "base/numbers.h"
#include "player/player.h"

/* Later spans are left out, so that sums of times cannot overflow. */
#define HORIZON_NS (INT64_C(1) << 56)

/* Fades run by the clock, whatever the speed. */
static int64_t at_speed(const vsp_playhead *playhead, int64_t time_ns) {
    double scaled = (double)time_ns * playhead->given_speed;
    return (int64_t)VSP_MIN(scaled, (double)HORIZON_NS);
}

/* `span` comes with its fade. */
static int32_t list_spans(const vsp_player *player, const vsp_timeline *timeline, vsp_span span,
                          vsp_span *spans, int32_t capacity) {
    int64_t until_ns = span.fades_out ? span.fade_end_ns : HORIZON_NS;
    vsp_cursor cursor = timeline->cursor;
    int32_t count = 0;
    while (count < capacity && span.end_ns < until_ns && vsp_timeline_is_moving(timeline)) {
        const vsp_entry *entry = &timeline->entries[cursor.entry];
        const int64_t *start_ns = entry->timing->start_ns;
        bool ascends = cursor.direction > 0;
        int64_t entered_ns = start_ns[ascends ? cursor.frame : cursor.frame + 1];
        int64_t from_ns = start_ns[ascends ? entry->first : entry->last + 1];
        int64_t to_ns = start_ns[ascends ? entry->last + 1 : entry->first];

        span.clip = vsp_player_clip_for(player, entry->timing->clip);
        span.direction = cursor.direction;
        span.clip_time_ns = count == 0 ? from_ns : entered_ns;
        span.start_ns =
            count == 0 ? (from_ns - entered_ns) * span.direction - timeline->into_ns : span.end_ns;
        span.end_ns = span.start_ns + (to_ns - span.clip_time_ns) * span.direction;
        span.end_ns = VSP_MIN(span.end_ns, until_ns);
        spans[count++] = span;

        vsp_seam seam = vsp_timeline_next_leg(timeline, &cursor);
        if (seam == VSP_SEAM_END) {
            break;
        }
        if (seam == VSP_SEAM_ENTRY && timeline->entries[cursor.entry].fade_ns > 0 && !span.fades_out) {
            span.fade_start_ns = span.end_ns;
            span.fade_end_ns =
                span.end_ns + at_speed(player->playhead, timeline->entries[cursor.entry].fade_ns);
        }
    }
    return count;
}

int32_t vsp_player_get_spans(const vsp_player *player, vsp_span *spans, int32_t capacity) {
    if (!vsp_player_is_live(player) || !spans) {
        return 0;
    }
    const vsp_playhead *playhead = player->playhead;
    vsp_span fade = {0};
    if (playhead->fade_ns > 0) {
        fade.fade_start_ns = -at_speed(playhead, playhead->faded_ns);
        fade.fade_end_ns = at_speed(playhead, playhead->fade_ns - playhead->faded_ns);
    }
    int32_t count = 0;
    if (vsp_side_is_live(playhead, !playhead->front)) {
        vsp_span outgoing = fade;
        outgoing.fades_out = true;
        count =
            list_spans(player, &playhead->sides[!playhead->front].timeline, outgoing, spans, capacity / 2);
    }
    return count + list_spans(player, &playhead->sides[playhead->front].timeline, fade, spans + count,
                              capacity - count);
}
