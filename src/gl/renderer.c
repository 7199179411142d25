/* The public functions: they check their arguments, and put the game's GL state back. */
#include <math.h>
#include <vsprite/private/observer.h>

#include "base/sized.h"
#include "gl/draw.h"
#include "gl/painter.h"
#include "gl/texture.h"

static const vsp_render_operations operations = {vsp_gl_texture_create, vsp_gl_texture_delete,
                                                 vsp_gl_texture_upload, vsp_gl_texture_upload_blocks,
                                                 vsp_gl_composite,      vsp_gl_paint_mix};

enum {
    MAX_PADDING = 64
};

struct vsp_gl {
    vsp_gl_device device;
    vsp_render_store store;
    vsp_render_sprites sprites;
    vsp_render_batch batch;
    vsp_gl_effects effects;
    vsp_deferred farewell;
};

static bool check_given(const void *pointer, const char *what, vsp_error *error) {
    return pointer || VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the %s is NULL", what);
}

static bool check_loader(vsp_gl_loader loader, vsp_error *error) {
    return loader || VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                              "the GL loader is NULL; pass one such as SDL_GL_GetProcAddress");
}

static bool check_usable(const vsp_gl *gl, vsp_error *error) {
    return check_given(gl, "renderer", error) &&
           (gl->device.has_context ||
            VSP_FAIL(error, VSP_ERROR_GL,
                     "the renderer has no GL context; call vsp_gl_restore with one current"));
}

static bool read_options(vsp_gl_options *options, const vsp_gl_options *given, vsp_error *error) {
    if (!vsp_sized_read(options, sizeof *options, given, "vsp_gl_options", error)) {
        return false;
    }
    if ((uint32_t)options->target > VSP_GL_TARGET_NONE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "vsp_gl_options.target is %d, which is no vsp_gl_target",
                        (int)options->target);
    }
    if (options->padding < 0 || options->padding > MAX_PADDING) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "vsp_gl_options.padding is %d; it must be 0 to %d",
                        (int)options->padding, MAX_PADDING);
    }
    if (options->mipmaps && options->compact_cache) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "mipmaps need render targets, and compact_cache keeps planes; choose one");
    }
    options->release_planes |= options->compact_cache;
    if (options->mipmaps && options->target == VSP_GL_TARGET_NONE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "mipmaps need render targets, and VSP_GL_TARGET_NONE has none");
    }
    return true;
}

#undef vsp_gl_create
vsp_gl *vsp_gl_create(vsp_engine *engine, vsp_gl_loader loader, const vsp_gl_options *options,
                      vsp_error *error) {
    vsp_gl_options chosen = {0};
    if (!check_given(engine, "engine", error) || !check_loader(loader, error) ||
        !read_options(&chosen, options, error)) {
        return NULL;
    }
    const vsp_allocator *allocator = vsp_engine_get_allocator(engine);
    vsp_gl *gl = vsp_render_allocate(allocator, sizeof *gl);
    if (!gl) {
        (void)VSP_FAIL_MEMORY(error, "the renderer");
        return NULL;
    }
    gl->device.gpu.allocator = vsp_render_memory_open(&gl->device.gpu.memory, vsp_engine_retain(engine));
    gl->device.gpu.options = chosen;
    gl->device.gpu.operations = &operations;
    gl->store.gpu = &gl->device.gpu;
    vsp_render_store_set_budget(&gl->store, chosen.cache_budget_bytes);
    if (!vsp_render_sprites_open(&gl->sprites, engine, &gl->store, error) ||
        !vsp_gl_device_open(&gl->device, loader, error)) {
        vsp_gl_destroy(gl);
        return NULL;
    }
    vsp_render_store_open(&gl->store);
    return gl;
}

static void free_renderer(vsp_gl *gl) {
    vsp_allocator allocator = gl->device.gpu.memory.source;
    vsp_render_batch_free(&gl->device.gpu, &gl->batch);
    while (gl->effects.first) {
        vsp_gl_remove_effect(gl, gl->effects.first->number);
    }
    vsp_render_sprites_close(&gl->sprites);
    vsp_render_store_clear(&gl->store);
    vsp_gl_device_close(&gl->device);
    vsp_render_free(&allocator, gl, sizeof *gl);
}

void vsp_gl_destroy(vsp_gl *gl) {
    if (gl) {
        vsp_engine *engine = gl->device.gpu.memory.engine;
        free_renderer(gl);
        vsp_engine_release(engine);
    }
}

static void free_without_context(void *user) {
    vsp_gl *gl = user;
    gl->device.has_context = false;
    free_renderer(gl);
}

void vsp_gl_release(vsp_gl *gl) {
    vsp_engine *engine = gl ? gl->device.gpu.memory.engine : NULL;
    if (engine) {
        gl->farewell = (vsp_deferred){.run = free_without_context, .user = gl};
        vsp_engine_defer(engine, &gl->farewell);
        vsp_engine_release(engine);
    } else if (gl) {
        free_without_context(gl);
    }
}

static bool update_sprites(vsp_gl *gl, vsp_error *error) {
    bool updated = vsp_render_sprites_update(&gl->sprites, error);
    vsp_gl_restore_state(&gl->device);
    return updated;
}

bool vsp_gl_update(vsp_gl *gl, vsp_error *error) {
    if (!check_usable(gl, error)) {
        return false;
    }
    gl->store.now++;
    return update_sprites(gl, error);
}

const vsp_gl_sprite *vsp_gl_get_sprite(vsp_gl *gl, const vsp_player *player) {
    vsp_render_slot *slot = gl ? vsp_render_sprites_find(&gl->sprites, player) : NULL;
    if (slot && slot->is_visible && !slot->sprite.texture && !vsp_render_draws_planes(&gl->device.gpu)) {
        vsp_render_sprites_want_target(&gl->sprites, slot);
        vsp_gl_restore_state(&gl->device);
    }
    return slot && slot->is_visible && slot->sprite.texture ? &slot->sprite : NULL;
}

#undef vsp_gl_restore
bool vsp_gl_restore(vsp_gl *gl, vsp_gl_loader loader, vsp_error *error) {
    if (!check_given(gl, "renderer", error) || !check_loader(loader, error)) {
        return false;
    }
    gl->device.has_context = false;
    vsp_render_sprites_reset(&gl->sprites);
    vsp_render_store_clear(&gl->store);
    vsp_gl_effects_unload(&gl->device, &gl->effects);
    vsp_gl_device_close(&gl->device);
    if (!vsp_gl_device_open(&gl->device, loader, error)) {
        return false;
    }
    if (!vsp_gl_effects_build(&gl->device, &gl->effects, error)) {
        vsp_gl_effects_unload(&gl->device, &gl->effects);
        vsp_gl_device_close(&gl->device);
        return false;
    }
    vsp_render_store_open(&gl->store);
    return update_sprites(gl, error);
}

/* A sprite that cannot move stays among the changed ones, and the next update reports why. */
static void move_off_retired_pages(vsp_gl *gl) {
    vsp_render_sprites_mark_retired(&gl->sprites);
    gl->store.is_closed = true;
    update_sprites(gl, NULL);
    gl->store.is_closed = false;
}

void vsp_gl_set_cache_budget(vsp_gl *gl, int64_t budget_bytes) {
    if (gl && vsp_render_store_set_budget(&gl->store, budget_bytes)) {
        move_off_retired_pages(gl);
    }
}

void vsp_gl_purge(vsp_gl *gl) {
    if (!check_usable(gl, NULL)) {
        return;
    }
    /* Players that have gone let go of their pictures first. */
    move_off_retired_pages(gl);
    if (vsp_render_store_purge(&gl->store)) {
        move_off_retired_pages(gl);
    }
    vsp_render_scratch_expire(&gl->device.gpu, &gl->store.scratch, INT64_MAX);
}

bool vsp_gl_draw(vsp_gl *gl, const vsp_player *player, const vsp_gl_placement *placement, vsp_error *error) {
    vsp_gl_placement at;
    if (!check_usable(gl, error) || !check_given(player, "player", error) ||
        !vsp_render_read_placement(&at, placement, error)) {
        return false;
    }
    if (at.effect && !vsp_gl_effects_find(&gl->effects, at.effect)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "this renderer has no effect %lu; get one from vsp_gl_add_effect",
                        (unsigned long)at.effect);
    }
    const vsp_render_slot *slot = vsp_render_sprites_find(&gl->sprites, player);
    return !slot || vsp_render_placement_is_flat(&at) ||
           vsp_render_batch_add(&gl->device.gpu, &gl->batch, slot, &at, error);
}

static bool check_viewport(const vsp_gl_camera *camera, vsp_error *error) {
    return (camera->width > 0 && camera->height > 0 && isfinite(camera->width) && isfinite(camera->height)) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the viewport spans %g by %g units; both must be above 0",
                    (double)camera->width, (double)camera->height);
}

static bool flush(vsp_gl *gl, const vsp_gl_camera *given, vsp_gl_drawing drawing, vsp_error *error) {
    if (!check_given(gl, "renderer", error)) {
        return false;
    }
    vsp_gl_camera camera;
    bool drawn = check_usable(gl, error) && check_given(given, "camera", error) &&
                 vsp_render_read_camera(&camera, given, error) && check_viewport(&camera, error) &&
                 vsp_gl_draw_batch(&gl->device, &gl->batch, &gl->effects, &camera, drawing, error);
    gl->batch.count = 0;
    vsp_gl_restore_state(&gl->device);
    return drawn;
}

bool vsp_gl_flush(vsp_gl *gl, float width, float height, vsp_error *error) {
    return flush(gl, &VSP_GL_CAMERA(.width = width, .height = height), VSP_GL_BLENDING, error);
}

bool vsp_gl_flush_with(vsp_gl *gl, const vsp_gl_camera *camera, vsp_error *error) {
    return flush(gl, camera, VSP_GL_BLENDING_UNDER_TESTS, error);
}

uint32_t vsp_gl_add_effect(vsp_gl *gl, const char *source, vsp_error *error) {
    return check_usable(gl, error) && check_given(source, "effect's source", error)
               ? vsp_gl_effects_add(&gl->device, &gl->effects, source, error)
               : 0;
}

void vsp_gl_remove_effect(vsp_gl *gl, uint32_t effect) {
    if (gl) {
        vsp_gl_effects_remove(&gl->device, &gl->effects, effect);
    }
}

static bool target_game_framebuffer(vsp_gl_device *device, GLuint framebuffer, vsp_error *error) {
    if (framebuffer && !GL(IsFramebuffer)(framebuffer)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "%u names no framebuffer of this GL context", framebuffer);
    }
    vsp_gl_target_framebuffer(device, framebuffer);
    return vsp_gl_target_is_complete(device) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "framebuffer %u is not complete; attach a colour buffer to it",
                    framebuffer);
}

bool vsp_gl_render_to(vsp_gl *gl, const vsp_player *player, uint32_t framebuffer, vsp_rect area,
                      vsp_error *error) {
    if (!check_usable(gl, error) || !check_given(player, "player", error)) {
        return false;
    }
    if (vsp_rect_is_empty(area)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the area to render to is %dx%d; it must not be empty",
                        (int)area.width, (int)area.height);
    }
    vsp_render_slot *slot = vsp_render_sprites_find(&gl->sprites, player);
    bool is_ready = (!slot || vsp_render_sprites_update_one(&gl->sprites, slot, error)) &&
                    target_game_framebuffer(&gl->device, framebuffer, error);
    if (is_ready && slot && slot->is_visible) {
        vsp_gl_copy_mix(&gl->device, &slot->mix, slot->canvas, area);
    } else if (is_ready) {
        vsp_gl_copy_mix(&gl->device, &(vsp_render_mix){0}, area, area);
    }
    vsp_gl_restore_state(&gl->device);
    return is_ready;
}

void vsp_gl_get_stats(const vsp_gl *gl, vsp_gl_stats *stats) {
    if (!stats) {
        return;
    }
    vsp_gl_stats now = {0};
    if (gl) {
        const vsp_render_atlas *atlases = gl->store.atlases;
        now = gl->device.gpu.stats;
        now.cache_bytes = atlases[VSP_RENDER_CACHED].size_bytes;
        *(vsp_render_draws_planes(&gl->device.gpu) ? &now.plane_bytes : &now.target_bytes) =
            atlases[VSP_RENDER_SHOWN].size_bytes + atlases[VSP_RENDER_PAINTED].size_bytes;
        now.plane_bytes +=
            atlases[VSP_RENDER_INTERIM].size_bytes + vsp_render_scratch_bytes(&gl->store.scratch);
        now.cache_is_compressed = atlases[VSP_RENDER_CACHED].kind == VSP_RENDER_TEXTURE_BLOCKS;
        now.frames_to_compress = (int32_t)gl->store.pending.entry_count;
    }
    vsp_sized_write(stats, &now, sizeof now);
}
