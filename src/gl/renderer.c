/* The public calls: each has the core's renderer write a list, and runs that. */
#include <vsprite/private/observer.h>

#include "base/sized.h"
#include "gl/executor.h"
#include "gl/texture.h"

struct vsp_gl {
    vsp_gl_device device;
    vsp_renderer *renderer;
    vsp_gl_effects effects;
    vsp_array sprites; /* vsp_gl_sprite *, by slot. They never move, as the game holds pointers to them. */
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

/* Ends a call whose list `was_written` without an error. */
static bool run(vsp_gl *gl, bool was_written, const vsp_commands *list, const vsp_gl_destination *destination,
                vsp_error *error) {
    bool has_run = vsp_gl_execute(&gl->device, gl->renderer, &gl->effects, list, destination,
                                  was_written ? error : NULL);
    vsp_gl_restore_state(&gl->device);
    return was_written && has_run;
}

#undef vsp_gl_create
vsp_gl *vsp_gl_create(vsp_engine *engine, vsp_gl_loader loader, const vsp_gl_options *options,
                      vsp_error *error) {
    vsp_gl_options chosen;
    if (!check_given(engine, "engine", error) || !check_loader(loader, error) ||
        !vsp_sized_read(&chosen, sizeof chosen, options, "vsp_gl_options", error)) {
        return NULL;
    }
    const vsp_allocator *allocator = vsp_engine_get_allocator(engine);
    vsp_gl *gl = vsp_take_zeroed(allocator, sizeof *gl);
    if (!gl) {
        (void)VSP_FAIL_MEMORY(error, "the renderer");
        return NULL;
    }
    gl->device.allocator = *allocator;
    gl->device.options = chosen;
    if (vsp_gl_device_open(&gl->device, loader, error)) {
        gl->renderer = vsp_renderer_create(engine, &gl->device.abilities, options, error);
    }
    if (!gl->renderer) {
        vsp_gl_destroy(gl);
        return NULL;
    }
    return gl;
}

/* Returns the core's renderer, which is left. */
static vsp_renderer *free_executor(vsp_gl *gl) {
    vsp_allocator allocator = gl->device.allocator;
    vsp_renderer *renderer = gl->renderer;
    while (gl->effects.first) {
        vsp_gl_remove_effect(gl, gl->effects.first->number);
    }
    for (size_t i = 0; i < gl->sprites.size_bytes / sizeof(vsp_gl_sprite *); i++) {
        vsp_give_back(&allocator, ((vsp_gl_sprite **)gl->sprites.data)[i], sizeof(vsp_gl_sprite));
    }
    vsp_array_free(&allocator, &gl->sprites);
    vsp_gl_device_close(&gl->device);
    vsp_give_back(&allocator, gl, sizeof *gl);
    return renderer;
}

void vsp_gl_destroy(vsp_gl *gl) {
    if (gl) {
        vsp_renderer_destroy(free_executor(gl));
    }
}

void vsp_gl_release(vsp_gl *gl) {
    if (gl) {
        gl->device.has_context = false;
        vsp_renderer_release(free_executor(gl));
    }
}

bool vsp_gl_update(vsp_gl *gl, vsp_error *error) {
    vsp_commands list;
    return check_usable(gl, error) &&
           run(gl, vsp_renderer_update(gl->renderer, &list, error), &list, NULL, error);
}

static vsp_gl_sprite *sprite_of(vsp_gl *gl, size_t slot) {
    if (!vsp_array_reserve(&gl->device.allocator, &gl->sprites, slot + 1, sizeof(vsp_gl_sprite *))) {
        return NULL;
    }
    vsp_gl_sprite **sprite = (vsp_gl_sprite **)gl->sprites.data + slot;
    *sprite = *sprite ? *sprite : vsp_take_zeroed(&gl->device.allocator, sizeof **sprite);
    return *sprite;
}

const vsp_gl_sprite *vsp_gl_get_sprite(vsp_gl *gl, const vsp_player *player) {
    if (!check_usable(gl, NULL) || !player) {
        return NULL;
    }
    vsp_commands list;
    vsp_renderer_keep_sprite(gl->renderer, player, &list, NULL); /* If it fails, the next update says why. */
    if (list.command_count > 0) {
        /* A game calls this amid its own draws, and does not expect to set its state again. */
        vsp_bool skips = gl->device.options.skip_state_restore;
        gl->device.options.skip_state_restore = false;
        run(gl, true, &list, NULL, NULL);
        gl->device.options.skip_state_restore = skips;
    }
    vsp_gl_sprite *sprite = sprite_of(gl, (size_t)vsp_player_get_view(player)->slot);
    if (!vsp_renderer_get_sprite(gl->renderer, player, sprite)) {
        return NULL;
    }
    sprite->texture = vsp_gl_texture_name(&gl->device, sprite->texture);
    return sprite;
}

#undef vsp_gl_restore
bool vsp_gl_restore(vsp_gl *gl, vsp_gl_loader loader, vsp_error *error) {
    if (!check_given(gl, "renderer", error) || !check_loader(loader, error)) {
        return false;
    }
    vsp_gl_device *device = &gl->device;
    device->has_context = false;
    vsp_renderer_reset(gl->renderer, NULL, NULL);
    vsp_gl_effects_unload(device, &gl->effects);
    vsp_gl_device_close(device);
    if (!vsp_gl_device_open(device, loader, error) || !vsp_gl_effects_build(device, &gl->effects, error) ||
        !vsp_renderer_reset(gl->renderer, &device->abilities, error)) {
        vsp_gl_effects_unload(device, &gl->effects);
        vsp_gl_device_close(device);
        return false;
    }
    return vsp_gl_update(gl, error);
}

void vsp_gl_set_cache_budget(vsp_gl *gl, int64_t budget_bytes) {
    if (gl) {
        vsp_renderer_set_cache_budget(gl->renderer, budget_bytes);
        vsp_gl_update(gl, NULL);
    }
}

void vsp_gl_purge(vsp_gl *gl) {
    vsp_commands list;
    if (check_usable(gl, NULL)) {
        run(gl, vsp_renderer_purge(gl->renderer, &list, NULL), &list, NULL, NULL);
    }
}

bool vsp_gl_draw(vsp_gl *gl, const vsp_player *player, const vsp_gl_placement *placement, vsp_error *error) {
    if (!check_usable(gl, error)) {
        return false;
    }
    uint32_t effect = placement && placement->size >= sizeof *placement ? placement->effect : 0;
    if (effect && !vsp_gl_effects_find(&gl->effects, effect)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "this renderer has no effect %lu; get one from vsp_gl_add_effect",
                        (unsigned long)effect);
    }
    return vsp_renderer_draw(gl->renderer, player, placement, error);
}

bool vsp_gl_flush(vsp_gl *gl, float width, float height, vsp_error *error) {
    return vsp_gl_flush_with(gl, &VSP_CAMERA(.width = width, .height = height), error);
}

bool vsp_gl_flush_with(vsp_gl *gl, const vsp_gl_camera *camera, vsp_error *error) {
    vsp_commands list;
    bool was_written = vsp_renderer_flush(gl ? gl->renderer : NULL, camera, &list, error);
    return check_usable(gl, error) && run(gl, was_written, &list, NULL, error);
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

static bool check_framebuffer(vsp_gl_device *device, GLuint framebuffer, vsp_error *error) {
    if (framebuffer && !GL(IsFramebuffer)(framebuffer)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "%u names no framebuffer of this GL context", framebuffer);
    }
    vsp_gl_target_framebuffer(device, framebuffer);
    return vsp_gl_target_is_complete(device) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "framebuffer %u is not complete; attach a colour buffer to it",
                    framebuffer);
}

static bool render_to(vsp_gl *gl, const vsp_player *player, bool of_masks, uint32_t framebuffer,
                      vsp_rect area, vsp_error *error) {
    if (!check_usable(gl, error)) {
        return false;
    }
    if (vsp_rect_is_empty(area)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the area to render to is %dx%d; it must not be empty",
                        (int)area.width, (int)area.height);
    }
    vsp_commands list = {0};
    bool was_written =
        check_framebuffer(&gl->device, framebuffer, error) &&
        (of_masks ? vsp_renderer_copy_masks : vsp_renderer_copy)(gl->renderer, player, &list, error);
    return run(gl, was_written, &list, &(vsp_gl_destination){framebuffer, area}, error);
}

bool vsp_gl_render_to(vsp_gl *gl, const vsp_player *player, uint32_t framebuffer, vsp_rect area,
                      vsp_error *error) {
    return render_to(gl, player, false, framebuffer, area, error);
}

bool vsp_gl_render_masks_to(vsp_gl *gl, const vsp_player *player, uint32_t framebuffer, vsp_rect area,
                            vsp_error *error) {
    return render_to(gl, player, true, framebuffer, area, error);
}

void vsp_gl_get_stats(const vsp_gl *gl, vsp_gl_stats *stats) {
    vsp_render_stats core = {.size = sizeof core};
    vsp_renderer_get_stats(gl ? gl->renderer : NULL, &core);
    vsp_gl_stats now = {.textures = core.textures,
                        .gl_calls = gl ? gl->device.gl_calls : 0,
                        .draw_calls = core.draw_calls,
                        .uploaded_bytes = core.uploaded_bytes,
                        .composites = core.composites,
                        .composited_pixels = core.composited_pixels,
                        .cache_hits = core.cache_hits,
                        .plane_bytes = core.plane_bytes,
                        .target_bytes = core.target_bytes,
                        .cache_bytes = core.cache_bytes,
                        .cache_is_compressed = core.cache_is_compressed,
                        .frames_to_compress = core.frames_to_settle};
    vsp_sized_write(stats, &now, sizeof now);
}
