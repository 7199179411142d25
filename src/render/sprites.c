#include "render/sprites.h"

#include <vsprite/private/observer.h>

#include "base/prefetch.h"
#include "render/fills.h"
#include "render/mix.h"

/* Players mostly change, and are drawn, in the order of their slots. Among thousands, each slot would be a
 * cache miss. */
enum {
    SLOTS_FETCHED_AHEAD = 4
};

/* ---- Watching the engine ---- */

static vsp_engine *engine_of(const vsp_render_sprites *sprites) {
    return sprites->store->gpu->memory.engine;
}

static size_t slot_count(const vsp_render_sprites *sprites) {
    return sprites->slots.size_bytes / sizeof(vsp_render_slot *);
}

static vsp_render_slot *slot_at(const vsp_render_sprites *sprites, size_t index) {
    return index < slot_count(sprites) ? ((vsp_render_slot **)sprites->slots.data)[index] : NULL;
}

vsp_render_slot *vsp_render_sprites_find(const vsp_render_sprites *sprites, const vsp_player *player) {
    if (!player || !engine_of(sprites)) {
        return NULL;
    }
    size_t index = (size_t)vsp_player_get_view(player)->slot;
    const vsp_render_slot *coming = slot_at(sprites, index + SLOTS_FETCHED_AHEAD);
    const vsp_render_slot *later = slot_at(sprites, index + 2 * SLOTS_FETCHED_AHEAD);
    if (coming && later) {
        vsp_prefetch(&vsp_player_get_view(coming->player)->slot, 0);
        vsp_prefetch(later, 0);
    }
    vsp_render_slot *slot = slot_at(sprites, index);
    return slot && slot->player == player ? slot : NULL;
}

static void mark_changed(vsp_render_sprites *sprites, vsp_render_slot *slot) {
    if (!slot->is_changed) {
        slot->is_changed = true;
        slot->next_changed = sprites->changed;
        sprites->changed = slot;
    }
}

/* Slots never move, as the batch holds pointers to them. */
static vsp_render_slot *make_slot(vsp_render_sprites *sprites, size_t index) {
    const vsp_allocator *allocator = &sprites->store->gpu->allocator;
    if (!vsp_array_reserve(allocator, &sprites->slots, index + 1, sizeof(vsp_render_slot *))) {
        return NULL;
    }
    return ((vsp_render_slot **)sprites->slots.data)[index] =
               vsp_take_zeroed(allocator, sizeof(vsp_render_slot));
}

static void on_view_changed(void *user, vsp_player *player) {
    vsp_render_sprites *sprites = user;
    size_t index = (size_t)vsp_player_get_view(player)->slot;
    const vsp_render_slot *coming = slot_at(sprites, index + SLOTS_FETCHED_AHEAD);
    if (coming) {
        vsp_prefetch(coming, 0);
    }
    vsp_render_slot *slot = slot_at(sprites, index);
    slot = slot ? slot : make_slot(sprites, index);
    if (slot) {
        slot->player = player;
        mark_changed(sprites, slot);
    } else {
        sprites->has_missed_a_player = true;
    }
}

/* Only an update gives commands, so the pictures stay until the next. */
static void on_player_removed(void *user, vsp_player *player) {
    vsp_render_slot *slot = vsp_render_sprites_find(user, player);
    if (slot) {
        slot->player = NULL;
        slot->generation++;
        slot->wants_target = slot->has_shown = slot->is_waiting = false;
        slot->shown = NULL;
        mark_changed(user, slot);
    }
}

static void on_engine_closed(void *user) {
    vsp_render_sprites *sprites = user;
    sprites->store->gpu->memory.engine = NULL;
}

static void on_roll_call(void *user, vsp_player *player) {
    on_view_changed(*(vsp_render_sprites **)user, player);
}

/* An observer is told of every player when it is added, so a passing one finds those that were missed. */
static bool find_missed_players(vsp_render_sprites *sprites, vsp_error *error) {
    if (!sprites->has_missed_a_player || !engine_of(sprites)) {
        return true;
    }
    sprites->has_missed_a_player = false;
    if (vsp_engine_add_observer(engine_of(sprites),
                                &VSP_SIZED(vsp_observer, .view_changed = on_roll_call, .user = &sprites),
                                NULL)) {
        vsp_engine_remove_observer(engine_of(sprites), &sprites);
    } else {
        sprites->has_missed_a_player = true;
    }
    return !sprites->has_missed_a_player || VSP_FAIL_MEMORY(error, "a player's sprite");
}

bool vsp_render_sprites_open(vsp_render_sprites *sprites, vsp_error *error) {
    vsp_observer observer =
        VSP_SIZED(vsp_observer, .view_changed = on_view_changed, .player_removed = on_player_removed,
                  .engine_closed = on_engine_closed, .user = sprites);
    return vsp_engine_add_observer(engine_of(sprites), &observer, error);
}

/* ---- One slot ---- */

/* The view of a player that has something on show, even if that is clear. */
static const vsp_view *shown_view(const vsp_render_slot *slot) {
    const vsp_view *view = slot->player ? vsp_player_get_view(slot->player) : NULL;
    return view && view->frame && !view->hidden ? view : NULL;
}

static const vsp_frame *frame_to_draw(const vsp_render_store *store, const vsp_view *view, int place) {
    if (!view || vsp_rect_is_empty(view->bounds) || vsp_render_mixes_on_cpu(store, view)) {
        return NULL;
    }
    const vsp_frame *frame = place == VSP_PLACE_FADING ? view->fade_frame : view->frame;
    return frame && !vsp_rect_is_empty(frame->bounds) ? frame : NULL;
}

/* A mix goes before the frame that lists it. */
static void release_pictures(vsp_render_store *store, vsp_render_slot *slot) {
    for (int place = VSP_PLACES - 1; place >= 0; place--) {
        if (slot->pictures[place]) {
            vsp_render_store_release(store, &slot->pictures[place]);
        }
    }
    slot->shown = NULL;
}

static void leave_clip(vsp_render_store *store, vsp_render_slot *slot) {
    if (slot->clip) {
        vsp_render_store_leave(store, slot->clip, !slot->player);
        slot->clip = NULL;
    }
}

/* The first step, for every slot before any takes the next: holds on to what others are about to let go. */
static void find_pictures(vsp_render_sprites *sprites, vsp_render_slot *slot, bool is_exact) {
    vsp_render_store *store = sprites->store;
    const vsp_view *view = shown_view(slot);
    bool has_asked = slot->is_waiting && view && view->serial == slot->waited_serial;
    bool mixes_on_cpu = vsp_render_mixes_on_cpu(store, view);
    slot->is_waiting = false;
    for (int place = VSP_PLACE_FRAME; place <= VSP_PLACE_FADING; place++) {
        const vsp_frame *frame = frame_to_draw(store, view, place);
        vsp_render_picture *picture = frame ? vsp_render_find_picture(&store->pictures, frame) : NULL;
        const vsp_frame *needed = !mixes_on_cpu               ? frame
                                  : place == VSP_PLACE_FADING ? view->fade_frame
                                                              : view->frame;
        if (mixes_on_cpu && needed) {
            vsp_clip_keep_planes(needed->clip);
        }
        if (needed && !picture && !vsp_render_cache_can_read(sprites->cache, needed)) {
            bool asks = !has_asked && (is_exact || !sprites->cache->is_purging);
            if (asks) {
                vsp_render_cache_fetch(sprites->cache, needed, is_exact);
            }
            slot->waited_serial = view->serial - !(asks || has_asked);
            slot->is_waiting |= !vsp_render_cache_can_read(sprites->cache, needed);
        }
        slot->found[place] = frame && vsp_render_cache_want(sprites->cache, frame, picture) ? picture : NULL;
        if (slot->found[place]) {
            slot->found[place]->references++;
            store->gpu->stats.cache_hits +=
                picture != slot->pictures[VSP_PLACE_FRAME] && picture != slot->pictures[VSP_PLACE_FADING];
        }
    }
}

/* The second step: lets go of the old pictures, whose regions the new ones then take. */
static void swap_pictures(vsp_render_store *store, vsp_render_slot *slot) {
    const vsp_view *view = shown_view(slot);
    /* One that waits for planes goes on showing what it has. One that is clear for a while keeps its region.
     */
    bool is_clear = view && vsp_rect_is_empty(view->bounds);
    bool has_only_a_frame = !slot->pictures[VSP_PLACE_FADING] && !slot->pictures[VSP_PLACE_MIXED] &&
                            !slot->pictures[VSP_PLACE_STRAIGHTENED];
    if (slot->is_waiting ||
        (is_clear && has_only_a_frame && !vsp_render_picture_is_outdated(slot->pictures[VSP_PLACE_FRAME]))) {
        vsp_render_store_release(store, &slot->found[VSP_PLACE_FRAME]);
        vsp_render_store_release(store, &slot->found[VSP_PLACE_FADING]);
        slot->shown = is_clear ? NULL : slot->shown;
    } else {
        release_pictures(store, slot);
        slot->pictures[VSP_PLACE_FRAME] = slot->found[VSP_PLACE_FRAME];
        slot->pictures[VSP_PLACE_FADING] = slot->found[VSP_PLACE_FADING];
    }
    vsp_render_fills_prune(store, slot, vsp_player_get_view(slot->player)->look);
    if (!slot->player) {
        leave_clip(store, slot);
    } else if (view &&
               (!slot->clip || slot->clip->entry.clip_id != vsp_clip_get_info(view->frame->clip)->id)) {
        leave_clip(store, slot);
        slot->clip = vsp_render_get_clip(store, view->frame->clip);
        if (slot->clip) {
            slot->clip->players++;
            slot->clip->wants_targets |= slot->wants_target;
        }
    }
}

static bool get_picture(vsp_render_sprites *sprites, const vsp_frame *frame, vsp_render_picture **picture,
                        vsp_error *error) {
    vsp_render_store *store = sprites->store;
    int64_t uploaded_bytes = store->gpu->stats.uploaded_bytes;
    if (!vsp_render_cache_fill(sprites->cache, frame, error)) {
        return false;
    }
    /* That, or a slot before this one, may have brought it. */
    *picture = vsp_render_find_picture(&store->pictures, frame);
    if (*picture) {
        (*picture)->references++;
        store->gpu->stats.cache_hits += store->gpu->stats.uploaded_bytes == uploaded_bytes;
        return true;
    }
    VSP_ASSERT(vsp_render_cache_can_read(sprites->cache, frame));
    *picture = vsp_render_store_add(store, frame, error);
    return *picture != NULL;
}

/* The last step: uploads and merges what was not found. */
static bool make_pictures(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error) {
    vsp_render_store *store = sprites->store;
    const vsp_view *view = shown_view(slot);
    if (slot->is_waiting || !view || vsp_rect_is_empty(view->bounds)) {
        return true;
    }
    if (!slot->clip) {
        return VSP_FAIL_MEMORY(error, "a clip's pictures");
    }
    for (int place = VSP_PLACE_FRAME; place <= VSP_PLACE_FADING; place++) {
        const vsp_frame *frame = frame_to_draw(store, view, place);
        if (frame && !slot->pictures[place] && !get_picture(sprites, frame, &slot->pictures[place], error)) {
            return false;
        }
    }
    bool is_shown = vsp_render_show_view(store, slot, view, error);
    slot->has_shown |= is_shown;
    return is_shown;
}

/* The budget may turn a new sprite away, but never blanks one that has shown. */
static bool make_within_budget(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error) {
    vsp_render_memory *memory = &sprites->store->gpu->memory;
    memory->may_refuse = !slot->has_shown;
    memory->was_refused = false;
    bool made = make_pictures(sprites, slot, error);
    memory->may_refuse = false;
    return made;
}

bool vsp_render_sprites_update_one(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error) {
    if (!slot->is_changed) {
        return true;
    }
    vsp_engine_news news = vsp_render_memory_news(&sprites->store->gpu->memory);
    vsp_render_store_vacate(sprites->store);
    find_pictures(sprites, slot, news.is_exact);
    vsp_render_cache_plan(sprites->cache, &news, false);
    swap_pictures(sprites->store, slot);
    return make_within_budget(sprites, slot, error);
}

bool vsp_render_sprites_want_target(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error) {
    vsp_render_store *store = sprites->store;
    bool is_new = !slot->wants_target;
    slot->wants_target = true;
    if (slot->clip) {
        slot->clip->wants_targets = true;
    }
    if (!is_new || !slot->shown || vsp_render_is_target(&slot->shown->image)) {
        return true;
    }
    mark_changed(sprites,
                 slot); /* If this fails, or if its frame has a better form, the next update sees to it. */
    return vsp_render_show_frame(store, slot, error);
}

/* ---- All slots ---- */

/* Such a slot can take all three steps at once: it lets go of nothing that others could want, and makes
 * nothing. A crowd is then walked once and not three times. */
static bool stays_in_cache(const vsp_render_slot *slot) {
    const vsp_render_picture *old = slot->pictures[VSP_PLACE_FRAME];
    const vsp_render_picture *found = slot->found[VSP_PLACE_FRAME];
    const vsp_view *view = vsp_player_get_view(slot->player);
    return old && old == slot->shown && old->purpose == VSP_RENDER_CACHED && found &&
           found->clip == slot->clip && found->image.region.format == old->image.region.format &&
           !view->fade_frame && !view->look && !slot->fills;
}

static void fetch_ahead(const vsp_render_slot *slot) {
    const vsp_render_slot *next = slot->next_changed;
    if (next && next->next_changed) {
        vsp_prefetch(vsp_player_get_view(next->player), sizeof(vsp_view));
        vsp_prefetch(next->next_changed, sizeof *next);
    }
}

/* Takes the changed slots, and returns those that need more than the first step. */
static vsp_render_slot *find_all_pictures(vsp_render_sprites *sprites, bool is_exact) {
    vsp_render_slot *changed = sprites->changed;
    sprites->changed = NULL;
    for (vsp_render_slot **link = &changed; *link;) {
        vsp_render_slot *slot = *link;
        fetch_ahead(slot);
        find_pictures(sprites, slot, is_exact);
        if (!stays_in_cache(slot)) {
            link = &slot->next_changed;
            continue;
        }
        vsp_render_store_release(sprites->store, &slot->pictures[VSP_PLACE_FRAME]);
        slot->shown = slot->pictures[VSP_PLACE_FRAME] = slot->found[VSP_PLACE_FRAME];
        slot->is_changed = false;
        *link = slot->next_changed;
    }
    return changed;
}

/* Counts the slots with an outdated picture as changed, and blanks those that have lost one. */
static void mark_outdated(vsp_render_sprites *sprites) {
    for (size_t i = 0; sprites->store->has_outdated && i < slot_count(sprites); i++) {
        vsp_render_slot *slot = slot_at(sprites, i);
        for (int place = 0; slot && place < VSP_COUNT_OF(slot->pictures); place++) {
            const vsp_render_picture *picture = slot->pictures[place];
            if (vsp_render_picture_is_outdated(picture) ||
                (picture && place <= VSP_PLACE_FADING && !picture->table)) {
                slot->shown = picture->image.region.page->is_lost ? NULL : slot->shown;
                mark_changed(sprites, slot);
            }
        }
    }
    sprites->store->has_outdated = false;
}

bool vsp_render_sprites_update(vsp_render_sprites *sprites, const vsp_engine_news *news, vsp_error *error) {
    vsp_render_store *store = sprites->store;
    bool succeeded = find_missed_players(sprites, error);
    vsp_render_store_vacate(store);
    vsp_render_cache_report_losses(sprites->cache);
    mark_outdated(sprites);
    vsp_render_slot *changed = find_all_pictures(sprites, news->is_exact);
    vsp_render_cache_plan(sprites->cache, news, true);
    for (vsp_render_slot *slot = changed; slot; slot = slot->next_changed) {
        fetch_ahead(slot);
        swap_pictures(store, slot);
    }
    for (vsp_render_slot *slot = changed, *next; slot; slot = next) {
        next = slot->next_changed;
        fetch_ahead(slot);
        vsp_error failure;
        bool made = make_within_budget(sprites, slot, &failure);
        slot->is_changed = false;
        if (made ? slot->is_waiting : failure.code != VSP_ERROR_LIMIT || store->gpu->memory.was_refused) {
            mark_changed(sprites, slot); /* It may do better next time. */
        }
        if (!made && succeeded && error) {
            *error = failure;
        }
        succeeded &= made;
    }
    return succeeded;
}

void vsp_render_sprites_lose(vsp_render_sprites *sprites, uint32_t texture) {
    for (size_t i = 0; sprites->store->fill_bytes > 0 && i < slot_count(sprites); i++) {
        vsp_render_slot *slot = slot_at(sprites, i);
        if (slot && vsp_render_fills_lose(slot, texture)) {
            mark_changed(sprites, slot);
        }
    }
    vsp_render_store_lose(sprites->store, texture);
    mark_outdated(sprites);
}

void vsp_render_sprites_reset(vsp_render_sprites *sprites) {
    for (size_t i = 0; i < slot_count(sprites); i++) {
        vsp_render_slot *slot = slot_at(sprites, i);
        if (slot) {
            release_pictures(sprites->store, slot);
            leave_clip(sprites->store, slot);
            vsp_render_fills_prune(sprites->store, slot, NULL);
            slot->is_waiting = false;
            mark_changed(sprites, slot);
        }
    }
}

void vsp_render_sprites_close(vsp_render_sprites *sprites) {
    const vsp_allocator *allocator = &sprites->store->gpu->allocator;
    vsp_engine_remove_observer(engine_of(sprites), sprites);
    for (size_t i = 0; i < slot_count(sprites); i++) {
        vsp_give_back(allocator, slot_at(sprites, i), sizeof(vsp_render_slot));
    }
    vsp_array_free(allocator, &sprites->slots);
}
