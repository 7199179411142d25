/* The game's commands to a playhead. Each starts the decoding that it needs at once. */
#include <math.h>

#include "base/numbers.h"
#include "base/sized.h"
#include "player/playhead.h"
#include "player/prefetch.h"

static vsp_timeline *begin_command(vsp_player *player) {
    vsp_roster_begin_call(player->playhead->roster);
    return &vsp_front_side(player->playhead)->timeline;
}

static void end_command(vsp_player *player, bool jumped) {
    vsp_playhead_changed(player->playhead, jumped);
    vsp_roster_end_call(player->playhead->roster);
}

static bool choose_clip(const vsp_player *player, vsp_clip *asked, vsp_clip **clip, vsp_error *error) {
    const vsp_playhead *playhead = player->playhead;
    *clip = asked && asked != player->clip ? asked : playhead->home;
    if ((*clip)->engine != playhead->home->engine) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "that clip belongs to another engine; open it on this one");
    }
    if (*clip != playhead->home && vsp_list_has_several(&playhead->players)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "a layer cannot play from another clip; take it out of its group");
    }
    const vsp_budget *budget = playhead->roster->cache->budget;
    int64_t cost_bytes = vsp_footprint_bytes(&(*clip)->footprint);
    if (*clip != playhead->home && cost_bytes > budget->limit_bytes - vsp_budget_fixed_bytes(budget)) {
        return VSP_FAIL(error, VSP_ERROR_LIMIT,
                        "that clip takes %.2f MB to play, which does not fit in the memory budget; raise it",
                        (double)cost_bytes / 1e6);
    }
    return true;
}

typedef struct command {
    vsp_entry entry;
    vsp_play_options options;
} command;

static bool read_command(const vsp_player *player, const char *name, const vsp_play_options *given,
                         command *made, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    vsp_play_options options;
    vsp_clip *clip = NULL;
    vsp_segment segment;
    if (!vsp_sized_read(&options, sizeof options, given, "vsp_play_options", error) ||
        !choose_clip(player, options.clip, &clip, error) ||
        !vsp_clip_find_segment(clip, name, &segment, error)) {
        return false;
    }
    if (options.loops < VSP_FOREVER) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "loops is %d; give a count, or VSP_FOREVER",
                        options.loops);
    }
    int64_t end =
        options.frame_count != 0 ? (int64_t)options.frame_offset + options.frame_count : segment.frame_count;
    if (options.frame_offset < 0 || options.frame_offset >= end || end > segment.frame_count) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "frame_offset %d and frame_count %d do not lie within the %s's %d frames",
                        options.frame_offset, options.frame_count, segment.name ? "segment" : "clip",
                        segment.frame_count);
    }
    made->options = options;
    made->entry = (vsp_entry){.timing = &clip->timing,
                              .name = segment.name,
                              .user = options.user,
                              .fade_ns = VSP_MAX(options.fade_ns, 0),
                              .first = segment.first_frame + options.frame_offset,
                              .last = segment.first_frame + (int32_t)end - 1,
                              .loops = options.loops != 0   ? options.loops
                                       : segment.loops != 0 ? segment.loops
                                                            : 1,
                              .ping_pong = options.ping_pong != 0,
                              .reverse = options.reverse != 0};
    return true;
}

static bool have_same_range(const vsp_entry *a, const vsp_entry *b) {
    return a->timing == b->timing && a->first == b->first && a->last == b->last && a->reverse == b->reverse;
}

static void start(vsp_player *player, const command *given, bool is_paused) {
    const vsp_entry *entry = &given->entry;
    vsp_playhead *playhead = player->playhead;
    const vsp_timeline *outgoing = begin_command(player);
    if (entry->fade_ns > 0) {
        vsp_playhead_begin_fade(playhead, entry->fade_ns,
                                !vsp_side_is_advancing(playhead, vsp_front_side(playhead)) ||
                                    outgoing->phase == VSP_PHASE_STARTING);
    } else {
        vsp_playhead_end_fade(playhead);
    }
    vsp_timeline_play(&vsp_front_side(playhead)->timeline, entry);
    playhead->is_paused = is_paused;
    playhead->skips_a_step = given->options.from_next_update != 0;
    playhead->clock_carry = 0;
    end_command(player, true);
}

bool vsp_player_play(vsp_player *player, const char *segment, const vsp_play_options *options,
                     vsp_error *error) {
    command given;
    if (!read_command(player, segment, options, &given, error)) {
        return false;
    }
    const vsp_timeline *timeline = &vsp_front_side(player->playhead)->timeline;
    bool may_stay = vsp_timeline_is_moving(timeline)
                        ? given.options.unless_playing
                        : given.options.unless_finished && timeline->phase == VSP_PHASE_FINISHED;
    if (!may_stay || !have_same_range(&given.entry, &timeline->entries[0])) {
        start(player, &given, false);
    }
    return true;
}

bool vsp_player_queue(vsp_player *player, const char *segment, const vsp_play_options *options,
                      vsp_error *error) {
    command given;
    if (!read_command(player, segment, options, &given, error)) {
        return false;
    }
    if (!vsp_timeline_is_moving(&vsp_front_side(player->playhead)->timeline)) {
        start(player, &given, player->playhead->is_paused);
        return true;
    }
    bool is_queued = vsp_timeline_queue(begin_command(player), &given.entry);
    end_command(player, false);
    return is_queued ||
           VSP_FAIL(error, VSP_ERROR_LIMIT, "the queue is full, with %d entries; queue more as they start",
                    VSP_QUEUE_CAPACITY);
}

void vsp_player_stop(vsp_player *player) {
    if (vsp_player_is_live(player)) {
        vsp_timeline_stop(begin_command(player));
        vsp_playhead_end_fade(player->playhead);
        end_command(player, true);
    }
}

void vsp_player_clear_queue(vsp_player *player) {
    if (vsp_player_is_live(player)) {
        begin_command(player)->entry_count = 1;
        end_command(player, false);
    }
}

bool vsp_player_keep_ready(vsp_player *player, const char *segment, const vsp_play_options *options,
                           vsp_error *error) {
    command given;
    if (!read_command(player, segment, options, &given, error)) {
        return false;
    }
    vsp_playhead *playhead = player->playhead;
    for (int32_t at = 0; at < playhead->kept_ready_count; at++) {
        if (have_same_range(&given.entry, &playhead->kept_ready[at])) {
            return true;
        }
    }
    if (playhead->kept_ready_count == VSP_MAX_KEPT_READY) {
        return VSP_FAIL(error, VSP_ERROR_LIMIT,
                        "%d ranges are kept ready already; call vsp_player_clear_ready first",
                        VSP_MAX_KEPT_READY);
    }
    begin_command(player);
    playhead->kept_ready[playhead->kept_ready_count++] = given.entry;
    bool is_kept = vsp_playhead_prefetch_kept(playhead);
    if (!is_kept) {
        playhead->kept_ready_count--;
        vsp_playhead_prefetch_kept(playhead);
    }
    end_command(player, false);
    return is_kept || VSP_FAIL_MEMORY(error, "the frames to keep ready");
}

void vsp_player_clear_ready(vsp_player *player) {
    if (vsp_player_is_live(player)) {
        begin_command(player);
        player->playhead->kept_ready_count = 0;
        vsp_playhead_prefetch_kept(player->playhead);
        end_command(player, false);
    }
}

void vsp_player_set_paused(vsp_player *player, bool paused) {
    if (vsp_player_is_live(player) && player->playhead->is_paused != paused) {
        begin_command(player);
        player->playhead->is_paused = paused;
        player->playhead->motion_ends_ns = 0;
        end_command(player, false);
    }
}

void vsp_player_set_speed(vsp_player *player, double speed) {
    if (!vsp_player_is_live(player)) {
        return;
    }
    vsp_playhead *playhead = player->playhead;
    const vsp_timeline *timeline = begin_command(player);
    /* Passing through 0 keeps the direction. */
    bool turns = timeline->backwards ? speed > 0 : speed < 0;
    bool backwards = timeline->backwards != turns;
    playhead->given_speed = isnan(speed) ? 0 : VSP_MIN(speed < 0 ? -speed : speed, VSP_MAX_RATE);
    vsp_rate_set(&playhead->speed, playhead->given_speed);
    for (int32_t side = 0; turns && side < VSP_SIDES; side++) {
        if (vsp_side_is_live(playhead, side)) {
            vsp_timeline_set_backwards(&playhead->sides[side].timeline, backwards);
        }
    }
    if (turns) {
        vsp_playhead_prefetch_kept(playhead);
    }
    end_command(player, turns);
}

bool vsp_player_set_clock(vsp_player *player, int32_t clock) {
    if (!vsp_player_is_live(player) || clock < 0 || clock >= VSP_CLOCKS) {
        return false;
    }
    begin_command(player);
    player->playhead->clock = (uint8_t)clock;
    end_command(player, false);
    return true;
}

static void advance(vsp_playhead *playhead, int64_t step_ns) {
    vsp_playhead_advance(playhead, step_ns);
    playhead->advanced_ns = VSP_MIN(playhead->advanced_ns + step_ns, VSP_MAX_STEP_NS);
    vsp_playhead_changed_lazily(playhead, false);
    vsp_roster_end_call(playhead->roster);
}

void vsp_player_advance(vsp_player *player, int64_t elapsed_ns) {
    if (vsp_player_is_live(player)) {
        vsp_playhead *playhead = player->playhead;
        bool takes_time = (vsp_timeline_is_moving(begin_command(player)) || playhead->fade_ns > 0) &&
                          !playhead->skips_a_step;
        playhead->skips_a_step = false;
        advance(playhead, takes_time ? VSP_CLAMP(elapsed_ns, 0, VSP_MAX_STEP_NS) : 0);
    }
}

void vsp_player_update(vsp_player *player, int64_t elapsed_ns) {
    if (vsp_player_is_live(player)) {
        begin_command(player);
        advance(player->playhead, vsp_playhead_take_step(player->playhead, elapsed_ns));
    }
}

void vsp_player_set_wait_for_frames(vsp_player *player, bool waits) {
    if (vsp_player_is_live(player)) {
        player->playhead->waits_for_frames = waits;
    }
}

void vsp_player_set_update_rate(vsp_player *player, double frames_per_second) {
    if (vsp_player_is_live(player)) {
        begin_command(player);
        player->playhead->update_rate =
            frames_per_second > 0 ? VSP_CLAMP(frames_per_second, 1e-3, VSP_MAX_UPDATE_RATE) : 0;
        end_command(player, false);
    }
}

void vsp_player_seek(vsp_player *player, int32_t frame) {
    if (vsp_player_is_live(player)) {
        vsp_timeline_seek(begin_command(player), frame);
        end_command(player, true);
    }
}

void vsp_player_seek_time(vsp_player *player, int64_t time_ns) {
    if (vsp_player_is_live(player)) {
        vsp_timeline_seek_time(begin_command(player), time_ns);
        end_command(player, true);
    }
}

void vsp_player_step(vsp_player *player, int32_t frames) {
    if (vsp_player_is_live(player)) {
        vsp_timeline_step(begin_command(player), frames);
        player->playhead->is_paused = true;
        player->playhead->motion_ends_ns = 0;
        end_command(player, true);
    }
}
