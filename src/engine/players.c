/* The calls that reach players through their engine or their clip. */
#include "base/numbers.h"
#include "base/sized.h"
#include "engine/memory.h"
#include "player/preload.h"
#include "player/replace.h"
#include "player/spawned.h"

#define READ_PATIENCE_NS (40 * VSP_NS_PER_MS)

static vsp_player *create(vsp_clip *clip, const vsp_player_options *options, bool is_spawned,
                          vsp_error *error) {
    vsp_player_options whole;
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_player_options", error)) {
        return NULL;
    }
    if (!clip || whole.event_capacity < 0) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, clip ? "event_capacity is negative" : "the clip is NULL");
        return NULL;
    }
    whole.event_capacity = whole.event_capacity > 0 ? whole.event_capacity : VSP_DEFAULT_EVENT_CAPACITY;
    int64_t size_bytes = vsp_player_own_bytes(whole.event_capacity);
    if (!vsp_memory_admit(clip->engine, size_bytes, clip, "a player of this clip", error)) {
        return NULL;
    }
    vsp_player *player = vsp_player_open(&clip->engine->roster, clip, whole.event_capacity, is_spawned);
    vsp_memory_settle(clip->engine, size_bytes);
    if (!player) {
        (void)VSP_FAIL_MEMORY(error, "the player");
    }
    return player;
}

vsp_player *vsp_player_create(vsp_clip *clip, const vsp_player_options *options, vsp_error *error) {
    vsp_player *player = create(clip, options, false, error);
    if (player) {
        player->held_engine = vsp_engine_retain(clip->engine);
    }
    return player;
}

void vsp_player_destroy(vsp_player *player) {
    if (vsp_player_is_live(player) && !player->closing.run) {
        vsp_engine *engine = player->held_engine;
        vsp_player_close(player);
        vsp_engine_release(engine);
    }
}

static void close_player(void *player) {
    vsp_player_close(player);
}

void vsp_player_release(vsp_player *player) {
    vsp_engine *engine = player ? player->held_engine : NULL;
    if (engine) {
        player->held_engine = NULL;
        player->closing = (vsp_deferred){.run = close_player, .user = player};
        vsp_engine_defer(engine, &player->closing);
        vsp_engine_release(engine);
    }
}

/* A slow read is no failure: the picture comes when it does. */
static bool wait_for_first_frame(vsp_player *player, vsp_error *error) {
    const vsp_clip *clip = vsp_front_side(player->playhead)->due.clip;
    vsp_lock_acquire(&clip->engine->lock);
    int64_t left_ns = READ_PATIENCE_NS - vsp_read_age_ns(clip);
    vsp_lock_release(&clip->engine->lock);
    vsp_error failure;
    return vsp_player_wait(player, clip->index.info.streamed ? VSP_MAX(left_ns, 0) : VSP_FOREVER, &failure) ||
           failure.code == VSP_ERROR_TIMEOUT || VSP_FAIL(error, failure.code, "%s", failure.message);
}

vsp_player *vsp_player_spawn(vsp_clip *clip, const char *segment, const vsp_play_options *options,
                             vsp_error *error) {
    vsp_play_options whole;
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_play_options", error)) {
        return NULL;
    }
    whole.size = sizeof whole;
    whole.from_next_update = true;
    /* Hidden until it plays, so that the clip's first frame is not decoded for nothing. */
    vsp_player *player = create(clip, NULL, true, error);
    bool is_playing = player && vsp_player_play(player, segment, &whole, error);
    vsp_player_set_user(player, whole.user);
    vsp_player_set_hidden(player, !is_playing);
    if (!is_playing || !wait_for_first_frame(player, error)) {
        vsp_player_destroy(player);
        return NULL;
    }
    vsp_list_append(&clip->engine->roster.spawned_players, &player->in_spawned);
    return player;
}

vsp_player *vsp_engine_next_player(vsp_engine *engine, const vsp_player *player) {
    const vsp_link *members = engine ? &engine->roster.members : NULL;
    if (!members || (player && (!vsp_player_is_live(player) || player->clip->engine != engine))) {
        return NULL;
    }
    for (vsp_link *link = player ? player->member.in_roster.next : members->next; link != members;
         link = link->next) {
        vsp_player *next = VSP_OWNER(link, vsp_player, member.in_roster);
        if (vsp_player_is_listed(next)) {
            return next;
        }
    }
    return NULL;
}

bool vsp_engine_poll_event(vsp_engine *engine, vsp_event *event) {
    return engine && vsp_roster_poll_event(&engine->roster, event);
}

bool vsp_clip_preload(vsp_clip *clip, const char *segment, float *progress, vsp_error *error) {
    vsp_segment found;
    float done = 0;
    if (!clip || clip->cache_policy == VSP_CACHE_NEVER) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        clip ? "the clip was opened with VSP_CACHE_NEVER, so it cannot be preloaded"
                             : "the clip is NULL");
    }
    bool has_begun = vsp_clip_find_segment(clip, segment, &found, error) &&
                     vsp_preload(&clip->engine->roster, clip, found, &done, error);
    if (progress) {
        *progress = has_begun ? done : 0;
    }
    return has_begun;
}

bool vsp_clip_replace(vsp_clip *old_clip, vsp_clip *new_clip, vsp_error *error) {
    if (!old_clip || !new_clip) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        old_clip ? "the new clip is NULL" : "the old clip is NULL");
    }
    if (old_clip->engine != new_clip->engine) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "the new clip belongs to another engine; open it on this one");
    }
    return old_clip == new_clip ||
           (vsp_memory_admit(new_clip->engine, 0, new_clip, "a player of the new clip", error) &&
            vsp_roster_replace_clip(&old_clip->engine->roster, old_clip, new_clip, error));
}
