/* The public calls of the renderer. */
#include <vsprite/private/masks.h>

#include "base/sized.h"
#include "render/batch.h"
#include "render/commands.h"

enum {
    MAX_PADDING = 64,
    DEFAULT_TEXTURE_SIZE = 2048,
    LEAST_TEXTURE_SIZE = 64,
    MAX_PAGE_SIZE = 8192,
    /* Medium precision tells quarters of this many texels apart, if their count is a power of two. A clip of
     * half density is sampled at quarters. */
    MAX_LOW_PRECISION_PAGE_SIZE = 512,
    MAX_WHOLE_PAGE_SIZE = 1024 /* It is all filled in one update. */
};

struct vsp_renderer {
    vsp_render_gpu gpu;
    vsp_render_store store;
    vsp_render_cache cache;
    vsp_render_sprites sprites;
    vsp_render_batch batch;
    vsp_deferred release;
    bool has_lost_context; /* Since the last update. */
};

static bool check_given(const void *pointer, const char *what, vsp_error *error) {
    return pointer || VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the %s is NULL", what);
}

/* ---- Its life ---- */

static bool read_options(vsp_render_options *options, const vsp_render_options *given, vsp_error *error) {
    if (!vsp_sized_read(options, sizeof *options, given, "vsp_render_options", error)) {
        return false;
    }
    if ((uint32_t)options->target > VSP_TARGET_NONE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the option target is %d, which is no vsp_target",
                        (int)options->target);
    }
    if (options->padding < 0 || options->padding > MAX_PADDING) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the option padding is %d; it must be 0 to %d",
                        (int)options->padding, MAX_PADDING);
    }
    if (options->mipmaps && options->compact_cache) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "mipmaps need render targets, and compact_cache keeps planes; choose one");
    }
    if ((options->mipmaps || options->own_batch) && options->target == VSP_TARGET_NONE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "%s render targets, and VSP_TARGET_NONE has none",
                        options->mipmaps ? "mipmaps need" : "own_batch needs");
    }
    return true;
}

static bool read_abilities(vsp_render_abilities *abilities, const vsp_render_abilities *given,
                           const vsp_render_options *options, vsp_error *error) {
    if (!vsp_sized_read(abilities, sizeof *abilities, given, "vsp_render_abilities", error)) {
        return false;
    }
    int32_t size = abilities->max_texture_size ? abilities->max_texture_size : DEFAULT_TEXTURE_SIZE;
    if (size < LEAST_TEXTURE_SIZE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "max_texture_size is %d; it must be at least %d",
                        (int)size, LEAST_TEXTURE_SIZE);
    }
    if (abilities->block_format && !vsp_is_block_format(abilities->block_format)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "block_format is %d, which is no format of blocks",
                        (int)abilities->block_format);
    }
    if (!abilities->has_shaders && (options->target != VSP_TARGET_RGBA8 || options->mipmaps)) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "a host with no shaders has only VSP_TARGET_RGBA8, and no mipmaps");
    }
    abilities->needs_power_of_two |= options->power_of_two || abilities->has_low_precision;
    while (abilities->needs_power_of_two && (size & (size - 1))) {
        size &= size - 1;
    }
    abilities->max_texture_size = VSP_MIN(size, 1 << 16);
    if (!options->compact_cache || !abilities->has_shaders) {
        abilities->block_format = VSP_TEXTURE_NONE;
    }
    return true;
}

static void take_abilities(vsp_render_gpu *gpu, const vsp_render_abilities *abilities) {
    gpu->abilities = *abilities;
    gpu->max_page_size = VSP_MIN(abilities->max_texture_size,
                                 abilities->has_low_precision ? MAX_LOW_PRECISION_PAGE_SIZE : MAX_PAGE_SIZE);
    if (abilities->needs_whole_uploads) {
        gpu->max_page_size = VSP_MIN(gpu->max_page_size, MAX_WHOLE_PAGE_SIZE);
    }
}

vsp_renderer *vsp_renderer_create(vsp_engine *engine, const vsp_render_abilities *abilities,
                                  const vsp_render_options *options, vsp_error *error) {
    vsp_render_options chosen;
    vsp_render_abilities able;
    if (!check_given(engine, "engine", error) || !read_options(&chosen, options, error) ||
        !read_abilities(&able, abilities, &chosen, error)) {
        return NULL;
    }
    vsp_renderer *renderer = vsp_take_zeroed(vsp_engine_get_allocator(engine), sizeof *renderer);
    if (!renderer) {
        (void)VSP_FAIL_MEMORY(error, "the renderer");
        return NULL;
    }
    vsp_render_gpu *gpu = &renderer->gpu;
    gpu->allocator = vsp_render_memory_open(&gpu->memory, vsp_engine_retain(engine));
    gpu->options = chosen;
    take_abilities(gpu, &able);
    renderer->store =
        (vsp_render_store){.gpu = gpu, .atlases[VSP_RENDER_CACHED].is_cache = true, .has_lost_frames = true};
    renderer->cache.store = renderer->sprites.store = &renderer->store;
    renderer->sprites.cache = &renderer->cache;
    vsp_engine_count_renderer(engine, 1, able.block_format);
    if (!vsp_render_sprites_open(&renderer->sprites, error)) {
        vsp_renderer_destroy(renderer);
        return NULL;
    }
    vsp_renderer_set_cache_budget(renderer, chosen.cache_budget_bytes);
    return renderer;
}

/* The commands that this writes are never given out. */
static void drop_textures(vsp_renderer *renderer) {
    vsp_render_begin_list(&renderer->gpu);
    vsp_render_sprites_reset(&renderer->sprites);
    vsp_render_cache_clear(&renderer->cache);
    vsp_render_store_clear(&renderer->store);
    renderer->store.has_lost_frames = true;
}

static void free_renderer(void *user) {
    vsp_renderer *renderer = user;
    vsp_render_gpu *gpu = &renderer->gpu;
    vsp_allocator allocator = gpu->memory.source;
    drop_textures(renderer);
    vsp_render_batch_free(gpu, &renderer->batch);
    vsp_render_sprites_close(&renderer->sprites);
    vsp_render_free_list(gpu);
    if (gpu->memory.engine) {
        vsp_engine_count_renderer(gpu->memory.engine, -1, gpu->abilities.block_format);
    }
    vsp_give_back(&allocator, renderer, sizeof *renderer);
}

void vsp_renderer_destroy(vsp_renderer *renderer) {
    if (renderer) {
        vsp_engine *engine = renderer->gpu.memory.engine;
        free_renderer(renderer);
        vsp_engine_release(engine);
    }
}

void vsp_renderer_release(vsp_renderer *renderer) {
    vsp_engine *engine = renderer ? renderer->gpu.memory.engine : NULL;
    if (engine) {
        renderer->release = (vsp_deferred){.run = free_renderer, .user = renderer};
        vsp_engine_defer(engine, &renderer->release);
        vsp_engine_release(engine);
    } else if (renderer) {
        free_renderer(renderer);
    }
}

vsp_engine *vsp_renderer_get_engine(const vsp_renderer *renderer) {
    return renderer ? renderer->gpu.memory.engine : NULL;
}

void vsp_renderer_set_cache_budget(vsp_renderer *renderer, int64_t budget_bytes) {
    if (renderer) {
        renderer->store.cache_budget_bytes =
            budget_bytes ? VSP_CLAMP(budget_bytes, 0, INT64_MAX / 4) : INT64_MAX / 4;
    }
}

void vsp_renderer_lose_texture(vsp_renderer *renderer, uint32_t texture) {
    if (renderer) {
        vsp_render_sprites_lose(&renderer->sprites, texture);
    }
}

bool vsp_renderer_reset(vsp_renderer *renderer, const vsp_render_abilities *abilities, vsp_error *error) {
    if (!check_given(renderer, "renderer", error)) {
        return false;
    }
    vsp_render_gpu *gpu = &renderer->gpu;
    vsp_render_abilities able = gpu->abilities;
    drop_textures(renderer);
    renderer->has_lost_context = true;
    if (abilities && !read_abilities(&able, abilities, &gpu->options, error)) {
        return false;
    }
    if (gpu->memory.engine) {
        vsp_engine_count_renderer(gpu->memory.engine, -1, gpu->abilities.block_format);
        vsp_engine_count_renderer(gpu->memory.engine, 1, able.block_format);
    }
    take_abilities(gpu, &able);
    return true;
}

/* ---- Lists ---- */

static bool begin_list(vsp_renderer *renderer, vsp_commands *list, vsp_error *error) {
    if (list) {
        *list = (vsp_commands){0};
    }
    if (!check_given(renderer, "renderer", error) || !check_given(list, "list", error)) {
        return false;
    }
    vsp_render_begin_list(&renderer->gpu);
    renderer->store.scratch.round++;
    return true;
}

static bool end_list(const vsp_renderer *renderer, vsp_commands *list, bool succeeded) {
    *list = vsp_render_get_list(&renderer->gpu);
    return succeeded;
}

static bool update(vsp_renderer *renderer, vsp_error *error) {
    vsp_engine_news news = vsp_render_memory_news(&renderer->gpu.memory);
    /* To wait spares the sprites a blink, but holds all their planes at once, which a budget may not allow.
     */
    news.is_exact |= renderer->has_lost_context && !news.has_budget;
    renderer->has_lost_context = false;
    vsp_render_cache_sweep(&renderer->cache, &news);
    bool succeeded = vsp_render_sprites_update(&renderer->sprites, &news, error);
    vsp_render_cache_move(&renderer->cache, &news);
    if (renderer->store.has_outdated) { /* Sprites follow their frames at once, so that the old pages go. */
        succeeded &= vsp_render_sprites_update(&renderer->sprites, &news, succeeded ? error : NULL);
    }
    vsp_render_store_tidy(&renderer->store, news.is_short);
    return succeeded;
}

bool vsp_renderer_update(vsp_renderer *renderer, vsp_commands *list, vsp_error *error) {
    if (!begin_list(renderer, list, error)) {
        return false;
    }
    renderer->gpu.now++;
    return end_list(renderer, list, update(renderer, error));
}

bool vsp_renderer_purge(vsp_renderer *renderer, vsp_commands *list, vsp_error *error) {
    if (!begin_list(renderer, list, error)) {
        return false;
    }
    renderer->cache.is_purging = true;
    /* Players that have gone let go of their pictures first. */
    update(renderer, NULL);
    vsp_render_store_purge(&renderer->store);
    vsp_render_cache_purge(&renderer->cache);
    bool succeeded = update(renderer, error);
    renderer->cache.is_purging = false;
    vsp_render_scratch_expire(&renderer->gpu, &renderer->store.scratch, INT64_MAX);
    return end_list(renderer, list, succeeded);
}

bool vsp_renderer_draw(vsp_renderer *renderer, const vsp_player *player, const vsp_placement *placement,
                       vsp_error *error) {
    vsp_placement at;
    if (!check_given(renderer, "renderer", error) || !check_given(player, "player", error) ||
        !vsp_render_read_placement(&at, placement, error)) {
        return false;
    }
    if ((at.recolor[0].mask || at.recolor[1].mask) &&
        (renderer->gpu.options.own_batch || !renderer->gpu.abilities.has_shaders)) {
        return VSP_FAIL(
            error, VSP_ERROR_UNSUPPORTED,
            "a placement cannot recolour with own_batch, or with no shaders; use vsp_player_recolor");
    }
    const vsp_render_slot *slot = vsp_render_sprites_find(&renderer->sprites, player);
    return !slot || vsp_render_placement_is_flat(&at) ||
           vsp_render_batch_add(&renderer->gpu, &renderer->batch, slot, &at, error);
}

static bool read_viewport(vsp_affine *to_viewport, const vsp_camera *given, vsp_error *error) {
    vsp_camera camera;
    if (!check_given(given, "camera", error) || !vsp_render_read_camera(&camera, given, error)) {
        return false;
    }
    if (!(camera.width > 0 && camera.height > 0 && isfinite(camera.width) && isfinite(camera.height))) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the viewport spans %g by %g units; both must be above 0",
                        (double)camera.width, (double)camera.height);
    }
    *to_viewport = vsp_render_camera_to_clip(&camera);
    return true;
}

bool vsp_renderer_flush(vsp_renderer *renderer, const vsp_camera *camera, vsp_commands *list,
                        vsp_error *error) {
    if (!begin_list(renderer, list, error)) {
        return false;
    }
    vsp_affine to_viewport;
    bool succeeded = read_viewport(&to_viewport, camera, error) &&
                     vsp_render_batch_flush(&renderer->gpu, &renderer->batch, &to_viewport, error);
    renderer->batch.count = 0;
    return end_list(renderer, list, succeeded);
}

/* A mix that has no picture of its masks is of one frame. */
static const vsp_render_picture *find_masks(const vsp_render_slot *slot) {
    const vsp_render_picture *picture =
        slot->shown->image.mask_texture ? slot->shown : slot->pictures[VSP_PLACE_FRAME];
    return picture && picture->image.mask_texture ? picture : NULL;
}

static bool copy(vsp_renderer *renderer, const vsp_player *player, bool of_masks, vsp_commands *list,
                 vsp_error *error) {
    if (!begin_list(renderer, list, error) || !check_given(player, "player", error)) {
        return false;
    }
    if (!renderer->gpu.abilities.has_shaders) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "copying a canvas needs shaders; use vsp_player_composite");
    }
    vsp_render_slot *slot = vsp_render_sprites_find(&renderer->sprites, player);
    if (slot && !vsp_render_sprites_update_one(&renderer->sprites, slot, error)) {
        return end_list(renderer, list, false);
    }
    const vsp_render_picture *shown = slot ? slot->shown : NULL;
    shown = shown && of_masks ? find_masks(slot) : shown;
    vsp_vector size = {shown ? (float)shown->clip->canvas.width : 0,
                       shown ? (float)shown->clip->canvas.height : 0};
    return end_list(
        renderer, list,
        vsp_render_paint_canvas(&renderer->gpu, shown ? &shown->image : NULL, size, of_masks, error));
}

bool vsp_renderer_copy(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                       vsp_error *error) {
    return copy(renderer, player, false, list, error);
}

bool vsp_renderer_copy_masks(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                             vsp_error *error) {
    return copy(renderer, player, true, list, error);
}

/* ---- Sprites and counters ---- */

bool vsp_renderer_keep_sprite(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                              vsp_error *error) {
    if (!begin_list(renderer, list, error) || !check_given(player, "player", error)) {
        return false;
    }
    vsp_render_slot *slot = vsp_render_sprites_find(&renderer->sprites, player);
    return end_list(renderer, list, !slot || vsp_render_sprites_want_target(&renderer->sprites, slot, error));
}

/* One axis of a sprite. Its quad is whole pixels, so for a lower density it may end within a texel. */
static void find_span(const vsp_record *record, int axis, int32_t padding, int32_t *first, int32_t *count,
                      float *start, float *end) {
    float corner = record->canvas[axis];
    float texel = record->canvas[2 + axis];
    *first = (int32_t)lroundf(corner) - padding;
    *count = (int32_t)lroundf(corner + record->size[axis] * texel) + padding - *first;
    *start = (record->origin[axis] + ((float)*first - corner) / texel) * record->texel[axis];
    *end = (record->origin[axis] + ((float)(*first + *count) - corner) / texel) * record->texel[axis];
}

bool vsp_renderer_get_sprite(const vsp_renderer *renderer, const vsp_player *player, vsp_sprite *sprite) {
    const vsp_render_slot *slot =
        renderer && sprite ? vsp_render_sprites_find(&renderer->sprites, player) : NULL;
    if (!slot || !slot->shown || !vsp_render_is_target(&slot->shown->image) ||
        renderer->gpu.options.target == VSP_TARGET_NONE) {
        return false;
    }
    const vsp_render_image *image = &slot->shown->image;
    const vsp_render_clip *clip = slot->shown->clip;
    *sprite = (vsp_sprite){.texture = image->region.page->texture.id,
                           .pivot_x = clip->pivot.x,
                           .pivot_y = clip->pivot.y,
                           .pixel_width = clip->pixel_size.x,
                           .pixel_height = clip->pixel_size.y};
    int32_t padding = renderer->gpu.options.padding;
    find_span(&image->record, 0, padding, &sprite->quad.x, &sprite->quad.width, &sprite->u0, &sprite->u1);
    find_span(&image->record, 1, padding, &sprite->quad.y, &sprite->quad.height, &sprite->v0, &sprite->v1);
    return true;
}

void vsp_renderer_get_masks(const vsp_renderer *renderer, const vsp_player *player, vsp_mask_picture *masks) {
    const vsp_render_slot *slot = vsp_render_sprites_find(&renderer->sprites, player);
    *masks = (vsp_mask_picture){0};
    if (!slot || !slot->shown) {
        return;
    }
    const vsp_render_picture *picture =
        slot->pictures[VSP_PLACE_FADING] ? slot->shown : slot->pictures[VSP_PLACE_FRAME];
    masks->shown_mask_texture = slot->shown->image.mask_texture;
    if (picture && picture->image.mask_texture) {
        const vsp_render_image *image = &picture->image;
        vsp_affine map = vsp_affine_of_canvas(&(vsp_affine){{1, 0}, {0, 1}, {0, 0}}, picture->clip->pivot,
                                              picture->clip->pixel_size);
        masks->texture = image->region.page->texture.id;
        masks->mask_texture = image->mask_texture;
        vsp_render_place(image, &map, image->code, &masks->record);
        memcpy(masks->matrix, image->matrix, sizeof masks->matrix);
    }
}

void vsp_renderer_get_stats(const vsp_renderer *renderer, vsp_render_stats *stats) {
    vsp_render_stats now = {0};
    if (renderer) {
        const vsp_render_atlas *atlases = renderer->store.atlases;
        now = renderer->gpu.stats;
        now.cache_bytes = atlases[VSP_RENDER_CACHED].size_bytes;
        now.target_bytes = atlases[VSP_RENDER_MIXED].size_bytes +
                           atlases[VSP_RENDER_STRAIGHTENED].size_bytes + renderer->store.fill_bytes;
        now.plane_bytes = vsp_render_scratch_bytes(&renderer->store.scratch);
        *(renderer->gpu.options.target == VSP_TARGET_NONE ? &now.plane_bytes : &now.target_bytes) +=
            atlases[VSP_RENDER_SHOWN].size_bytes;
        now.cache_is_compressed = renderer->gpu.abilities.block_format != VSP_TEXTURE_NONE;
        now.frames_to_settle = vsp_render_cache_count_unsettled(&renderer->cache);
    }
    vsp_sized_write(stats, &now, sizeof now);
}
