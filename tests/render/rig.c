#include "render/rig.h"

#include <math.h>

enum {
    FIRST_LEVEL = 40,
    LEVEL_STEP = 4
};

test_rig rig;
const vsp_render_abilities rig_with_shaders = {.size = sizeof rig_with_shaders,
                                               .max_texture_size = 4096,
                                               .has_shaders = true,
                                               .has_instancing = true,
                                               .block_format = VSP_TEXTURE_BC5};

static void *allocate(void *user, size_t size_bytes) {
    (void)user;
    if (++rig.allocations == rig.failing_allocation) {
        return NULL;
    }
    rig.allocated_bytes += (int64_t)size_bytes;
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    rig.allocated_bytes -= (int64_t)size_bytes;
    free(memset(memory, 0xEE, size_bytes));
}

int rig_open(void **state) {
    (void)state;
    memset(&rig, 0, sizeof rig);
    rig.engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .decode_budget_ns = INT64_MAX / 2,
                                              .allocator = &(vsp_allocator){allocate, release, NULL}),
                          NULL);
    vsp_engine_set_exact(rig.engine, true);
    return !rig.engine;
}

void rig_lose_context(void) {
    for (int id = 0; id < MAX_TEXTURES; id++) {
        free(rig.textures[id].levels);
        rig.textures[id].levels = NULL;
    }
}

int rig_close(void **state) {
    (void)state;
    vsp_renderer_destroy(rig.renderer);
    vsp_engine_destroy(rig.engine);
    rig_lose_context();
    assert_int_equal(rig.allocated_bytes, 0);
    return 0;
}

void rig_start(const vsp_render_abilities *abilities, const vsp_render_options *options) {
    vsp_renderer_destroy(rig.renderer);
    rig_lose_context();
    rig.abilities = abilities ? *abilities : rig_with_shaders;
    assert_done(rig.renderer = vsp_renderer_create(rig.engine, &rig.abilities, options, &rig.error));
}

/* ---- Clips ---- */

static void paint_box(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){(uint8_t)(FIRST_LEVEL + LEVEL_STEP * frame), 128, 128, 0});
    int width = picture->width - 2 - picture->width * abs(frame % 15 - 7) / 42;
    int height = picture->height - 2 - picture->height * abs(frame % 10 - 5) / 30;
    for (int y = 1; y <= height; y++) {
        memset(&picture->planes[VSP_PLANE_A][y * picture->width + 1], 255, (size_t)width);
    }
}

test_clip *rig_build_box(int width, int height, int frames) {
    return TEST_CLIP(.width = width, .height = height, .frame_count = frames, .lossless = true,
                     .full_range = true, .paint = paint_box);
}

vsp_clip *rig_open_clip(const test_clip *built, vsp_cache_policy cache) {
    vsp_clip *clip = vsp_clip_open_memory(rig.engine, built->file.data, built->file.size,
                                          &VSP_CLIP_OPTIONS(.cache = cache), &rig.error);
    assert_done(clip);
    return clip;
}

vsp_clip *rig_open_box(int side, int frames, vsp_cache_policy cache) {
    test_clip *built = rig_build_box(side, side, frames);
    vsp_clip *clip = rig_open_clip(built, cache);
    test_clip_free(built);
    return clip;
}

vsp_player *rig_loop(vsp_clip *clip, int frame) {
    vsp_player *player = vsp_player_create(clip, NULL, &rig.error);
    assert_done(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &rig.error));
    vsp_player_seek(player, frame);
    return player;
}

/* ---- The executor ---- */

static void assert_within(vsp_rect rect, const rig_texture *texture) {
    assert_true(rect.x >= 0 && rect.width > 0 && rect.x + rect.width <= texture->width);
    assert_true(rect.y >= 0 && rect.height > 0 && rect.y + rect.height <= texture->height);
}

static void create(const vsp_command *command, rig_texture *texture) {
    int longest = (int)fmax(command->rect.width, command->rect.height);
    assert_null(texture->levels);
    assert_in_range(longest, 1, rig.abilities.max_texture_size ? rig.abilities.max_texture_size : 2048);
    assert_true(rig.abilities.has_shaders || command->format == VSP_TEXTURE_RGBA8);
    if (rig.refused_side && longest >= rig.refused_side) {
        vsp_renderer_lose_texture(rig.renderer, command->texture);
        return;
    }
    *texture = (rig_texture){.format = command->format,
                             .width = command->rect.width,
                             .height = command->rect.height,
                             .levels = calloc((size_t)command->rect.width, (size_t)command->rect.height)};
    rig.textures_made++;
}

/* The first channel of a texel of a BC5 block. */
static uint8_t level_in_block(const uint8_t *block, int texel) {
    int bit = 16 + 3 * texel;
    int code = (block[bit / 8] | block[bit / 8 + 1] << 8) >> bit % 8 & 7;
    int steps = block[0] > block[1] ? 7 : 5;
    return (uint8_t)(code < 2       ? block[code]
                     : code > steps ? 255 * (code - 6)
                                    : block[0] + (block[1] - block[0]) * (code - 1) / steps);
}

static void upload(const vsp_command *command, rig_texture *texture) {
    vsp_rect to = command->rect;
    bool is_blocks = texture->format == VSP_TEXTURE_BC5;
    int texel_bytes = texture->format == VSP_TEXTURE_R8 ? 1 : texture->format == VSP_TEXTURE_RG8 ? 2 : 4;
    assert_within(to, texture);
    assert_int_equal(command->format, texture->format);
    assert_int_equal(command->row_bytes, to.width * texel_bytes);
    assert_int_equal(command->row_count, to.height / (is_blocks ? 4 : 1));
    rig.uploads_after_draws += texture->was_drawn_from;
    for (int y = 0; y < to.height; y++) {
        const uint8_t *row = command->bytes + (ptrdiff_t)(is_blocks ? y / 4 : y) * command->stride_bytes;
        for (int x = 0; x < to.width; x++) {
            texture->levels[(to.y + y) * texture->width + to.x + x] =
                is_blocks ? level_in_block(row + x / 4 * 16, y % 4 * 4 + x % 4)
                          : row[x * texel_bytes + (texel_bytes == 4)];
        }
    }
}

static int level_of(const vsp_command *draw, const vsp_record *record) {
    const rig_texture *source = &rig.textures[draw->textures[(int)record->code % VSP_MAX_DRAW_TEXTURES]];
    if (draw->texture_count == 0 || !source->levels) {
        return 0;
    }
    vsp_rect picture = {(int)record->origin[0], (int)record->origin[1], (int)record->size[0],
                        (int)record->size[1]};
    assert_within(picture, source);
    assert_true(fabsf(record->texel[0] * (float)source->width - 1) < 1e-6F);
    int middle = (picture.y + picture.height / 2) * source->width + picture.x + picture.width / 2;
    return (int)lroundf(record->tint[1] * (float)source->levels[middle]);
}

static void draw_records(const vsp_commands *list, const vsp_command *draw, rig_texture *target) {
    assert_true(draw->record_count > 0 && draw->first_record + draw->record_count <= list->record_count);
    assert_in_range(draw->texture_count, 0, rig.abilities.has_shaders ? VSP_MAX_DRAW_TEXTURES : 1);
    for (int unit = 0; unit < draw->texture_count; unit++) {
        assert_int_not_equal(draw->textures[unit], draw->texture);
        assert_true(rig.textures[draw->textures[unit]].levels || draw->texture);
        rig.textures[draw->textures[unit]].was_drawn_from = true;
    }
    for (int i = 0; i < draw->record_count; i++) {
        rig.screen_level = level_of(draw, &list->records[draw->first_record + i]);
    }
    if (draw->texture) {
        assert_within(draw->rect, target);
        target->was_drawn_to = true;
    }
    for (int y = draw->rect.y; draw->texture && y < draw->rect.y + draw->rect.height; y++) {
        uint8_t *row = &target->levels[y * target->width + draw->rect.x];
        for (int x = 0; x < draw->rect.width; x++) {
            row[x] = (uint8_t)(rig.screen_level + (draw->blend == VSP_BLEND_ADD ? row[x] : 0));
        }
    }
}

void rig_run(const vsp_commands *list) {
    for (int32_t i = 0; rig.abilities.needs_whole_uploads && i < list->command_count; i++) {
        const rig_texture *texture = &rig.textures[list->commands[i].texture];
        if (list->commands[i].type == VSP_COMMAND_UPLOAD && texture->levels) {
            memset(texture->levels, 0, (size_t)texture->width * (size_t)texture->height);
        }
    }
    for (const vsp_command *command = list->commands;
         list->command_count && command < list->commands + list->command_count; command++) {
        assert_in_range(command->texture, command->type != VSP_COMMAND_DRAW, MAX_TEXTURES - 1);
        rig_texture *texture = &rig.textures[command->texture];
        if (command->type == VSP_COMMAND_CREATE) {
            create(command, texture);
        } else if (command->texture && !texture->levels) {
            assert_true(rig.refused_side > 0);
        } else if (command->type == VSP_COMMAND_DESTROY) {
            free(texture->levels);
            texture->levels = NULL;
        } else if (command->type == VSP_COMMAND_UPLOAD) {
            upload(command, texture);
        } else if (command->type == VSP_COMMAND_DRAW) {
            draw_records(list, command, texture);
        }
    }
    for (int32_t i = 0; i < list->command_count; i++) {
        for (int unit = 0; unit < list->commands[i].texture_count; unit++) {
            rig.textures[list->commands[i].textures[unit]].was_drawn_from = false;
        }
    }
}

/* ---- Play ---- */

bool rig_try_update(void) {
    vsp_commands list;
    bool succeeded = vsp_renderer_update(rig.renderer, &list, &rig.error);
    for (int32_t i = 0; i < list.command_count; i++) {
        assert_int_not_equal(list.commands[i].texture, 0);
    }
    rig_run(&list);
    return succeeded;
}

void rig_step(int count) {
    for (int i = 0; i < count; i++) {
        vsp_engine_update(rig.engine, FRAME_NS);
        assert_done(rig_try_update());
    }
}

vsp_commands rig_flush(void) {
    vsp_commands list;
    assert_done(
        vsp_renderer_flush(rig.renderer, &VSP_CAMERA(.width = 100, .height = 100), &list, &rig.error));
    for (int32_t i = 0; i < list.command_count; i++) {
        assert_true(list.commands[i].type == VSP_COMMAND_DRAW && list.commands[i].texture == 0);
    }
    rig_run(&list);
    return list;
}

vsp_render_stats rig_stats(void) {
    vsp_render_stats stats = {.size = sizeof stats};
    vsp_renderer_get_stats(rig.renderer, &stats);
    return stats;
}

vsp_stats rig_engine_stats(void) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(rig.engine, &stats);
    return stats;
}

int64_t rig_bytes_uploaded_in(int steps) {
    int64_t before = rig_stats().uploaded_bytes;
    rig_step(steps);
    return rig_stats().uploaded_bytes - before;
}

int rig_drawn_frame(const vsp_player *player) {
    assert_done(vsp_renderer_draw(rig.renderer, player, NULL, &rig.error));
    return rig_flush().command_count ? (int)lround((double)(rig.screen_level - FIRST_LEVEL) / LEVEL_STEP)
                                     : -1;
}

void assert_draws_its_frame(const vsp_player *player) {
    const vsp_view *view = vsp_player_get_view(player);
    double expected = view->frame->index;
    expected += view->fade_frame ? (view->fade_frame->index - expected) * view->fade_weight : 0;
    int drawn = rig_drawn_frame(player);
    if (fabs(drawn - expected) > (view->fade_frame ? 0.8 : 0)) {
        fail_msg("frame %d was drawn, and not %g", drawn, expected);
    }
}
