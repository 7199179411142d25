/* vsprite, through its public API, as a game would use it. */
#include "ours.h"

#include "driver.h"
#include "painter.h"

#include <stdlib.h>

enum {
    MAX_SPRITES = 2048
};

typedef struct configuration {
    bool uses_renderer, uses_cpu_compositor;
    bool compact_cache;
} configuration;

typedef struct sprite {
    vsp_player *player;
    sprite_place place;
    /* With the CPU compositor: */
    texture picture;
    uint64_t serial;
} sprite;

static struct {
    const contender *self;
    const configuration *settings;
    const scene *played;
    vsp_engine *engine;
    vsp_gl *gl;
    sprite sprites[MAX_SPRITES];
    int sprite_count;
    uint8_t *canvas;
} state;

vsp_engine *ours_engine(void) {
    return state.engine;
}

vsp_player *ours_player(int number) {
    return state.sprites[number].player;
}

vsp_stats ours_stats(void) {
    vsp_stats stats = {.size = sizeof stats};
    if (state.engine) {
        vsp_engine_get_stats(state.engine, &stats);
    }
    return stats;
}

vsp_gl_stats ours_gl_stats(void) {
    vsp_gl_stats stats = {.size = sizeof stats};
    if (state.gl) {
        vsp_gl_get_stats(state.gl, &stats);
    }
    return stats;
}

static void start(const contender *self, const scene *played) {
    state.self = self;
    state.settings = self->settings;
    state.played = played;
    int64_t budget_bytes = scene_has_cache(played) ? 0 : VSP_NO_CACHE;
    vsp_error error;
    state.engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.cache_budget_bytes = budget_bytes), &error);
    require(state.engine, &error);
    /* Like the peers, it must then show every frame, however fast the ticks come. */
    vsp_engine_set_exact(state.engine, true);
    if (state.settings->uses_renderer) {
        state.gl = vsp_gl_create(state.engine, driver_load,
                                 &VSP_GL_OPTIONS(.cache_budget_bytes = budget_bytes,
                                                 .compact_cache = state.settings->compact_cache),
                                 &error);
        require(state.gl, &error);
    }
}

static void load(void) {
    const scene *played = state.played;
    if (state.sprite_count + played->sprite_count > MAX_SPRITES) {
        die("too many sprites");
    }
    vsp_error error;
    vsp_clip *clips[MAX_CLIPS] = {0};
    for (int clip = 0; clip < played->clip_count; clip++) {
        char path[PATH_MAX];
        scene_path(played, clip, state.self->suffix, path);
        clips[clip] = vsp_clip_open_file(state.engine, path, NULL, &error);
        require(clips[clip], &error);
    }
    for (int number = 0; number < played->sprite_count; number++) {
        sprite_place place = scene_place(played, number);
        vsp_player *player = vsp_player_create(clips[place.clip], NULL, &error);
        require(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &error), &error);
        vsp_player_seek(player, place.phase);
        state.sprites[state.sprite_count++] = (sprite){player, place, .serial = UINT64_MAX};
    }
    for (int clip = 0; clip < played->clip_count; clip++) {
        vsp_clip_release(clips[clip]);
    }
}

/* Only the visible rectangle is composited and uploaded. */
static void composite_on_cpu(sprite *shown) {
    const vsp_view *view = vsp_player_get_view(shown->player);
    vsp_rect bounds = view->bounds;
    if (view->serial == shown->serial || !view->frame || bounds.width == 0) {
        return;
    }
    if (!state.canvas) {
        state.canvas = allocate((size_t)state.played->height, (size_t)state.played->width * 4);
    }
    if (!shown->picture.name) {
        vsp_rect trim = vsp_clip_get_info(view->frame->clip)->trim;
        shown->picture = texture_create(TEXTURE_RGBA, trim.width, trim.height);
    }
    vsp_error error;
    require(vsp_player_composite(shown->player, state.canvas, bounds.width, bounds.height,
                                 (size_t)bounds.width * 4,
                                 &VSP_COMPOSITE_OPTIONS(.x = bounds.x, .y = bounds.y), &error),
            &error);
    texture_upload(&shown->picture, state.canvas, bounds.width, bounds.height, bounds.width * 4);
    shown->serial = view->serial;
}

static void update(int64_t elapsed_ns) {
    /* Ticks come far faster than in a game, so the workers would still be busy with cached frames after the
     * warm-up. */
    if (elapsed_ns > 0 && ours_gl_stats().frames_to_compress > 0) {
        wait_for_other_threads();
    }
    vsp_engine_update(state.engine, elapsed_ns);
    vsp_error error;
    require(!state.gl || vsp_gl_update(state.gl, &error), &error);
    for (int i = 0; state.settings->uses_cpu_compositor && i < state.sprite_count; i++) {
        composite_on_cpu(&state.sprites[i]);
    }
}

static void draw(void) {
    vsp_error error;
    for (const sprite *shown = state.sprites; shown < state.sprites + state.sprite_count; shown++) {
        if (state.gl) {
            require(vsp_gl_draw(
                        state.gl, shown->player,
                        &VSP_AT(.x = (float)shown->place.x, .y = (float)shown->place.y, .has_pivot = true),
                        &error),
                    &error);
        } else {
            vsp_rect bounds = vsp_player_get_view(shown->player)->bounds;
            painter_draw(&shown->picture, (vsp_rect){0, 0, bounds.width, bounds.height},
                         shown->place.x + bounds.x, shown->place.y + bounds.y, true);
        }
    }
    require(!state.gl || vsp_gl_flush(state.gl, SCREEN_WIDTH, SCREEN_HEIGHT, &error), &error);
}

static int64_t texture_bytes(void) {
    vsp_gl_stats stats = ours_gl_stats();
    return stats.plane_bytes + stats.target_bytes + stats.cache_bytes + painter_texture_bytes();
}

static int64_t unload(void) {
    while (state.sprite_count > 0) {
        sprite *shown = &state.sprites[--state.sprite_count];
        vsp_player_destroy(shown->player);
        texture_destroy(&shown->picture);
    }
    free(state.canvas);
    state.canvas = NULL;
    /* Decodes that are under way hold their buffers until they end. */
    wait_for_other_threads();
    update(0);
    vsp_engine_purge(state.engine);
    if (state.gl) {
        vsp_gl_purge(state.gl);
    }
    vsp_stats stats = ours_stats();
    return stats.clip_bytes + stats.frame_bytes + stats.cache_bytes + texture_bytes();
}

/* One loop fills the caches, and the second plays from them. */
static const contender_methods methods = {
    start, load, update, draw, unload, texture_bytes, .warm_up_loops = 2};

static const configuration defaults = {.uses_renderer = true};
static const configuration compact = {.uses_renderer = true, .compact_cache = true};
static const configuration on_cpu = {.uses_cpu_compositor = true};
static const configuration undrawn = {0};

const contender vsprite_default = {"vsprite", "vsprite", ".webm", true, &methods, &defaults, NULL};
const contender vsprite_compact = {"vsprite_compact", "vsprite, compact cache", ".webm", true, &methods,
                                   &compact,          "compact_cache"};
const contender vsprite_cpu = {"vsprite_cpu", "vsprite, CPU compositor", ".webm", true, &methods, &on_cpu,
                               NULL};
const contender vsprite_undrawn = {.suffix = ".webm", .methods = &methods, .settings = &undrawn};
const contender vsprite_at_half_density = {
    .suffix = ".half.webm", .draws = true, .methods = &methods, .settings = &defaults};
