#include "render/sprites.h"

#include <vsprite/private/observer.h>

#include "base/prefetch.h"
#include "render/placement.h"

/* Players mostly change, and are drawn, in the order of their slots. Among thousands, each slot would be a
 * cache miss. */
enum {
    SLOTS_FETCHED_AHEAD = 4
};

/* ---- Watching the engine ---- */

static size_t slot_count(const vsp_render_sprites *sprites) {
    return sprites->slots.size_bytes / sizeof(vsp_render_slot *);
}

static vsp_render_slot *slot_at(const vsp_render_sprites *sprites, size_t index) {
    return index < slot_count(sprites) ? ((vsp_render_slot **)sprites->slots.data)[index] : NULL;
}

vsp_render_slot *vsp_render_sprites_find(const vsp_render_sprites *sprites, const vsp_player *player) {
    if (!player || !sprites->engine) {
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

/* Slots never move, as the game holds pointers to their sprites. */
static vsp_render_slot *make_slot(vsp_render_sprites *sprites, size_t index) {
    const vsp_allocator *allocator = &sprites->store->gpu->allocator;
    if (!vsp_render_buffer_reserve(allocator, &sprites->slots, index + 1, sizeof(vsp_render_slot *))) {
        return NULL;
    }
    return ((vsp_render_slot **)sprites->slots.data)[index] =
               vsp_render_allocate(allocator, sizeof(vsp_render_slot));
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

/* The context may not be current, so the pictures stay until the next update. */
static void on_player_removed(void *user, vsp_player *player) {
    vsp_render_slot *slot = vsp_render_sprites_find(user, player);
    if (slot) {
        slot->player = NULL;
        slot->generation++;
        slot->wants_target = slot->has_shown = false;
        slot->is_visible = false;
        mark_changed(user, slot);
    }
}

static void on_engine_closed(void *user) {
    vsp_render_sprites *sprites = user;
    vsp_render_store_stop_jobs(sprites->store);
    sprites->engine = sprites->store->gpu->memory.engine = NULL;
}

static void on_trim(void *user) {
    ((vsp_render_sprites *)user)->is_asked_to_trim = true;
}

static void on_roll_call(void *user, vsp_player *player) {
    on_view_changed(*(vsp_render_sprites **)user, player);
}

/* An observer is told of every player when it is added, so a passing one finds those that were missed. */
static bool find_missed_players(vsp_render_sprites *sprites, vsp_error *error) {
    if (!sprites->has_missed_a_player || !sprites->engine) {
        return true;
    }
    sprites->has_missed_a_player = false;
    if (vsp_engine_add_observer(sprites->engine,
                                &VSP_SIZED(vsp_observer, .view_changed = on_roll_call, .user = &sprites),
                                NULL)) {
        vsp_engine_remove_observer(sprites->engine, &sprites);
    } else {
        sprites->has_missed_a_player = true;
    }
    return !sprites->has_missed_a_player || VSP_FAIL_MEMORY(error, "a player's sprite");
}

bool vsp_render_sprites_open(vsp_render_sprites *sprites, vsp_engine *engine, vsp_render_store *store,
                             vsp_error *error) {
    sprites->store = store;
    vsp_observer observer =
        VSP_SIZED(vsp_observer, .view_changed = on_view_changed, .player_removed = on_player_removed,
                  .engine_closed = on_engine_closed, .user = sprites, .trim = on_trim);
    sprites->engine = vsp_engine_add_observer(engine, &observer, error) ? engine : NULL;
    return sprites->engine != NULL;
}

/* ---- Updating ---- */

/* The view of a player that has something on show, even if that is clear. */
static const vsp_view *shown_view(const vsp_render_slot *slot) {
    const vsp_view *view = slot->player ? vsp_player_get_view(slot->player) : NULL;
    return view && view->frame && !view->hidden ? view : NULL;
}

static const vsp_frame *frame_to_draw(const vsp_view *view, int layer) {
    if (!view || vsp_rect_is_empty(view->bounds)) {
        return NULL;
    }
    const vsp_frame *frame = layer ? view->fade_frame : view->frame;
    return frame && !vsp_rect_is_empty(frame->bounds) ? frame : NULL;
}

static void release_pictures(vsp_render_store *store, vsp_render_slot *slot) {
    vsp_render_store_release(store, &slot->pictures[0]);
    vsp_render_store_release(store, &slot->pictures[1]);
    vsp_render_store_release(store, &slot->painted);
    slot->is_visible = false;
}

static void leave_clip(vsp_render_store *store, vsp_render_slot *slot) {
    if (slot->clip) {
        vsp_render_store_leave(store, slot->clip, !slot->player);
        slot->clip = NULL;
    }
}

/* The first step, for every slot before any takes the next: holds on to what others are about to let go. */
static void find_pictures(vsp_render_store *store, vsp_render_slot *slot) {
    const vsp_view *view = shown_view(slot);
    slot->is_waiting = false;
    for (int layer = 0; layer < 2; layer++) {
        const vsp_frame *frame = frame_to_draw(view, layer);
        vsp_render_picture *picture = frame ? vsp_render_store_find(store, frame) : NULL;
        slot->found[layer] = picture;
        if (picture) {
            store->gpu->stats.cache_hits += picture != slot->pictures[0] && picture != slot->pictures[1];
        } else if (frame && frame->planes_released) {
            vsp_frame_restore_planes(frame);
            slot->is_waiting = true;
        } else if (frame && frame->cached) {
            vsp_render_store_expect(store, frame, slot->player);
        }
    }
}

/* The second step: lets go of the old pictures, whose regions the new ones then take. */
static void swap_pictures(vsp_render_store *store, vsp_render_slot *slot) {
    const vsp_view *view = shown_view(slot);
    /* A slot that waits for planes goes on showing what it has. One that is clear for a while keeps its
     * region.
     */
    bool is_clear = view && vsp_rect_is_empty(view->bounds);
    if (slot->is_waiting || (is_clear && !slot->pictures[1] && !slot->painted &&
                             !vsp_render_picture_is_retired(slot->pictures[0]))) {
        vsp_render_store_release(store, &slot->found[0]);
        vsp_render_store_release(store, &slot->found[1]);
        slot->is_visible &= !is_clear;
    } else {
        release_pictures(store, slot);
        slot->pictures[0] = slot->found[0];
        slot->pictures[1] = slot->found[1];
    }
    if (!slot->player) {
        leave_clip(store, slot);
    } else if (view &&
               (!slot->clip || slot->clip->entry.clip_id != vsp_clip_get_info(view->frame->clip)->id)) {
        leave_clip(store, slot);
        slot->clip = vsp_render_store_enter(store, view->frame->clip);
    }
}

static bool get_picture(vsp_render_store *store, const vsp_frame *frame, vsp_render_picture **picture,
                        vsp_error *error) {
    /* A slot before this one may have brought it. */
    *picture = vsp_render_store_find(store, frame);
    if (*picture) {
        store->gpu->stats.cache_hits++;
    } else {
        *picture = vsp_render_store_add(store, frame, error);
    }
    return *picture != NULL;
}

static bool paint_target(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                         vsp_error *error) {
    slot->painted = vsp_render_store_add_painted(store, view, error);
    if (!slot->painted) {
        return false;
    }
    store->gpu->operations->paint_mix(store->gpu, &slot->painted->image, &slot->mix);
    slot->mix = (vsp_render_mix){.images = {&slot->painted->image}, .weights = {1}};
    return true;
}

static void point_at_target(vsp_gl_sprite *sprite, const vsp_render_image *image) {
    const vsp_render_texture *texture = &image->region.page->texture;
    int32_t padding = image->inset / 2;
    int32_t left = image->region.parts[0].x + padding;
    int32_t top = image->region.parts[0].y + padding;
    sprite->texture = texture->name;
    sprite->quad = vsp_render_grown(image->rect, padding);
    sprite->u0 = (float)left / (float)texture->width;
    sprite->v0 = (float)top / (float)texture->height;
    sprite->u1 = (float)(left + sprite->quad.width) / (float)texture->width;
    sprite->v1 = (float)(top + sprite->quad.height) / (float)texture->height;
}

static void publish(vsp_render_slot *slot, const vsp_view *view) {
    const vsp_clip_info *clip = vsp_clip_get_info(view->frame->clip);
    vsp_gl_sprite *sprite = &slot->sprite;
    vsp_vector pixel = vsp_render_pixel_size(clip);
    *sprite = (vsp_gl_sprite){.quad = vsp_render_quad_of(view->bounds, clip),
                              .pivot_x = clip->pivot_x,
                              .pivot_y = clip->pivot_y,
                              .pixel_width = pixel.x,
                              .pixel_height = pixel.y};
    if (slot->mix.images[0] && vsp_render_is_target(slot->mix.images[0])) {
        point_at_target(sprite, slot->mix.images[0]);
    }
    slot->canvas = (vsp_rect){0, 0, clip->width, clip->height};
    slot->is_visible = slot->has_shown = true;
}

/* The last step: uploads and composites what was not found. */
static bool make_pictures(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error) {
    const vsp_view *view = shown_view(slot);
    if (slot->is_waiting || !(frame_to_draw(view, 0) || frame_to_draw(view, 1))) {
        return true;
    }
    if (!slot->clip) {
        return VSP_FAIL_MEMORY(error, "a clip's pictures");
    }
    float fade_weight = view->fade_frame ? view->fade_weight : 0;
    slot->mix = (vsp_render_mix){.weights = {1 - fade_weight, fade_weight},
                                 .offsets = {{0, 0}, {view->fade_offset_x, view->fade_offset_y}}};
    for (int layer = 0; layer < 2; layer++) {
        const vsp_frame *frame = frame_to_draw(view, layer);
        if (frame && !slot->pictures[layer] && !get_picture(store, frame, &slot->pictures[layer], error)) {
            return false;
        }
        slot->mix.images[layer] = frame ? &slot->pictures[layer]->image : NULL;
    }
    bool is_painted = view->fade_frame || (slot->wants_target && !vsp_render_is_target(slot->mix.images[0]));
    if (is_painted && !vsp_render_draws_planes(store->gpu) && !paint_target(store, slot, view, error)) {
        return false;
    }
    publish(slot, view);
    return true;
}

/* The budget may turn a new sprite away, but never blanks one that has shown. */
static bool make_within_budget(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error) {
    vsp_render_memory *memory = &store->gpu->memory;
    memory->may_refuse = !slot->has_shown;
    memory->was_refused = false;
    bool made = make_pictures(store, slot, error);
    memory->may_refuse = false;
    return made;
}

bool vsp_render_sprites_update_one(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error) {
    if (!slot->is_changed) {
        return true;
    }
    sprites->store->scratch.round++;
    find_pictures(sprites->store, slot);
    swap_pictures(sprites->store, slot);
    return make_within_budget(sprites->store, slot, error);
}

void vsp_render_sprites_want_target(vsp_render_sprites *sprites, vsp_render_slot *slot) {
    if (!slot->wants_target) {
        slot->wants_target = true;
        mark_changed(sprites, slot);
        vsp_render_sprites_update_one(sprites, slot, NULL); /* If it fails, the next update says why. */
    }
}

/* Such a slot can take all three steps at once: it lets go of nothing that others could want, and makes
 * nothing. A crowd is then walked once and not three times. */
static bool stays_in_cache(const vsp_render_slot *slot) {
    const vsp_render_picture *old = slot->pictures[0];
    return old && old->purpose == VSP_RENDER_CACHED && !slot->pictures[1] && !slot->wants_target &&
           slot->found[0] && slot->found[0]->clip == slot->clip &&
           !vsp_player_get_view(slot->player)->fade_frame;
}

static void fetch_ahead(const vsp_render_slot *slot) {
    const vsp_render_slot *next = slot->next_changed;
    if (next && next->next_changed) {
        vsp_prefetch(vsp_player_get_view(next->player), sizeof(vsp_view));
        vsp_prefetch(next->next_changed, sizeof *next);
    }
}

bool vsp_render_sprites_update(vsp_render_sprites *sprites, vsp_error *error) {
    vsp_render_store *store = sprites->store;
    bool succeeded = find_missed_players(sprites, error);
    bool has_retired = sprites->is_asked_to_trim && vsp_render_store_trim(store);
    if (vsp_render_store_collect(store) || has_retired) {
        vsp_render_sprites_mark_retired(sprites);
    }
    sprites->is_asked_to_trim = false;
    vsp_render_slot *changed = sprites->changed;
    if (!changed) {
        return succeeded;
    }
    sprites->changed = NULL;
    store->scratch.round++;
    for (vsp_render_slot **link = &changed; *link;) {
        vsp_render_slot *slot = *link;
        fetch_ahead(slot);
        find_pictures(store, slot);
        if (!stays_in_cache(slot)) {
            link = &slot->next_changed;
            continue;
        }
        swap_pictures(store, slot);
        make_pictures(store, slot, NULL);
        slot->is_changed = false;
        *link = slot->next_changed;
    }
    for (vsp_render_slot *slot = changed; slot; slot = slot->next_changed) {
        fetch_ahead(slot);
        swap_pictures(store, slot);
    }
    for (vsp_render_slot *slot = changed, *next; slot; slot = next) {
        next = slot->next_changed;
        fetch_ahead(slot);
        vsp_error failure;
        bool made = make_within_budget(store, slot, &failure);
        slot->is_changed = false;
        if (made) {
            continue;
        }
        if (failure.code != VSP_ERROR_LIMIT || store->gpu->memory.was_refused) {
            mark_changed(sprites, slot); /* It may do better next time. */
        }
        if (succeeded && error) {
            *error = failure;
        }
        succeeded = false;
    }
    if (vsp_render_store_tidy(store)) {
        vsp_render_sprites_mark_retired(sprites);
    }
    return succeeded;
}

void vsp_render_sprites_mark_retired(vsp_render_sprites *sprites) {
    for (size_t i = 0; i < slot_count(sprites); i++) {
        vsp_render_slot *slot = slot_at(sprites, i);
        if (slot && (vsp_render_picture_is_retired(slot->pictures[0]) ||
                     vsp_render_picture_is_retired(slot->pictures[1]))) {
            mark_changed(sprites, slot);
        }
    }
}

void vsp_render_sprites_reset(vsp_render_sprites *sprites) {
    for (size_t i = 0; i < slot_count(sprites); i++) {
        vsp_render_slot *slot = slot_at(sprites, i);
        if (slot) {
            release_pictures(sprites->store, slot);
            leave_clip(sprites->store, slot);
            mark_changed(sprites, slot);
        }
    }
}

void vsp_render_sprites_close(vsp_render_sprites *sprites) {
    if (!sprites->store) {
        return;
    }
    const vsp_allocator *allocator = &sprites->store->gpu->allocator;
    if (sprites->engine) {
        vsp_engine_remove_observer(sprites->engine, sprites);
    }
    vsp_render_sprites_reset(sprites);
    for (size_t i = 0; i < slot_count(sprites); i++) {
        vsp_render_free(allocator, slot_at(sprites, i), sizeof(vsp_render_slot));
    }
    vsp_render_buffer_free(allocator, &sprites->slots);
}
