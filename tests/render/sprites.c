/* Slots, the store, its atlases and the batch, on a GPU whose textures are arrays. */
#include <stdlib.h>

#include "render/batch.h"
#include "support/clip.h"
#include "support/test.h"

enum {
    MAX_TEXTURES = 4096,
    FRAMES = 10,
    FRAME_NS = 33333334
};

static struct fixture {
    vsp_engine *engine;
    vsp_render_gpu gpu;
    vsp_render_store store;
    vsp_render_sprites sprites;
    vsp_render_batch batch;
    uint8_t *texels[MAX_TEXTURES];
    uint32_t last_name;
} rig;

static bool create_texture(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error) {
    (void)error;
    assert_true(texture->width <= gpu->max_texture_size && texture->height <= gpu->max_texture_size);
    texture->name = ++rig.last_name;
    assert_true(texture->name < MAX_TEXTURES);
    rig.texels[texture->name] = calloc((size_t)texture->width, (size_t)texture->height);
    return true;
}

static void delete_texture(vsp_render_gpu *gpu, const vsp_render_texture *texture) {
    (void)gpu;
    free(rig.texels[texture->name]);
    rig.texels[texture->name] = NULL;
}

static bool upload(vsp_render_gpu *gpu, const vsp_render_texture *texture, const vsp_plane *plane,
                   vsp_rect part, int32_t x, int32_t y, vsp_error *error) {
    (void)gpu;
    (void)error;
    assert_true(x >= 0 && y >= 0 && x + part.width <= texture->width && y + part.height <= texture->height);
    for (int i = 0; i < part.width * part.height; i++) {
        int row = VSP_CLAMP(part.y + i / part.width, 0, plane->height - 1);
        int column = VSP_CLAMP(part.x + i % part.width, 0, plane->width - 1);
        rig.texels[texture->name][(y + i / part.width) * texture->width + x + i % part.width] =
            plane->data[row * plane->stride_bytes + column];
    }
    return true;
}

static int open_rig(void **state) {
    (void)state;
    static const vsp_render_operations operations = {
        .create_texture = create_texture, .delete_texture = delete_texture, .upload = upload};
    rig = (struct fixture){.engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), NULL),
                           .gpu = {.operations = &operations,
                                   .options.target = VSP_GL_TARGET_NONE,
                                   .max_texture_size = 512,
                                   .max_page_size = 512,
                                   .has_instancing = true,
                                   .max_rules = VSP_RENDER_MAX_RULES},
                           .store.gpu = &rig.gpu};
    vsp_engine_set_exact(rig.engine, true);
    rig.gpu.allocator = vsp_render_memory_open(&rig.gpu.memory, rig.engine);
    vsp_render_store_open(&rig.store);
    vsp_render_store_set_budget(&rig.store, 0);
    return !vsp_render_sprites_open(&rig.sprites, rig.engine, &rig.store, NULL);
}

static int close_rig(void **state) {
    (void)state;
    vsp_render_batch_free(&rig.gpu, &rig.batch);
    vsp_render_sprites_close(&rig.sprites);
    vsp_render_store_clear(&rig.store);
    vsp_engine_destroy(rig.engine);
    return rig.gpu.stats.textures;
}

static vsp_player *loop(vsp_cache_policy cache, int frame) {
    test_clip *built = TEST_CLIP(.frame_count = FRAMES, .lossless = true);
    vsp_clip *clip = vsp_clip_open_memory(rig.engine, built->file.data, built->file.size,
                                          &VSP_CLIP_OPTIONS(.cache = cache), NULL);
    test_clip_free(built);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    assert_true(vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL));
    vsp_player_seek(player, frame);
    vsp_clip_release(clip);
    return player;
}

static void step(void) {
    vsp_engine_update(rig.engine, FRAME_NS);
    rig.store.now++;
    assert_true(vsp_render_sprites_update(&rig.sprites, NULL));
}

/* The number on the box that a slot's region holds. */
static int number_in_atlas(const vsp_player *player) {
    const vsp_render_region *region = &vsp_render_sprites_find(&rig.sprites, player)->mix.images[0]->region;
    const vsp_render_texture *page = &region->page->texture;
    vsp_frame frame = {0};
    for (int plane = 0; plane < 4; plane++) {
        vsp_rect part = region->parts[plane];
        frame.planes[plane] = (vsp_plane){rig.texels[page->name] + part.y * page->width + part.x,
                                          TEST_BOX_SIDE, TEST_BOX_SIDE, page->width};
    }
    return test_frame_number(&frame);
}

static void each_region_holds_its_own_frame_as_players_and_budgets_come_and_go(void **state) {
    (void)state;
    vsp_player *players[12] = {0};
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        vsp_player **player = &players[random_below(&seed, COUNT_OF(players))];
        if (!*player || i % 9 == 0) {
            vsp_player_destroy(*player);
            *player = loop(i % 3 ? VSP_CACHE_ALWAYS : VSP_CACHE_NEVER, i % FRAMES);
        } else if (i % 13 == 0 && vsp_render_store_set_budget(&rig.store, 1 + random_below(&seed, 150000))) {
            vsp_render_sprites_mark_retired(&rig.sprites);
        }
        step();
        for (int k = 0; k < COUNT_OF(players); k++) {
            assert_true(!players[k] ||
                        number_in_atlas(players[k]) == vsp_player_get_view(players[k])->frame->index);
        }
    }
    assert_true(rig.gpu.stats.cache_hits > 200);
}

static void the_batch_sorts_any_depths_and_keeps_the_order_of_equal_ones(void **state) {
    (void)state;
    const float depths[] = {3,          -INFINITY, 0.0F,  -0.0F, 1e-30F, -2.5F,
                            3.0000002F, INFINITY,  -2.5F, 0.0F,  -700};
    const int expected[] = {1, 10, 5, 8, 2, 3, 9, 4, 0, 6, 7};
    vsp_player *player = loop(VSP_CACHE_NEVER, 0);
    step();
    for (int i = 0; i < COUNT_OF(depths); i++) {
        assert_true(vsp_render_batch_add(&rig.gpu, &rig.batch, vsp_render_sprites_find(&rig.sprites, player),
                                         &VSP_AT(.depth = depths[i], .z = i), NULL));
    }
    vsp_render_run run;
    assert_true(vsp_render_batch_sort(&rig.gpu, &rig.batch, NULL));
    vsp_render_batch_take_run(&rig.gpu, &rig.batch, &VSP_AFFINE_IDENTITY, &run);
    assert_false(vsp_render_batch_has_run(&rig.batch));
    assert_int_equal(run.sprite_count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal((int)run.records[i].corner[2], expected[i]);
    }
}

static void a_run_ends_only_where_its_draw_must(void **state) {
    (void)state;
    const vsp_gl_placement placements[] = {VSP_AT(.x = 0),
                                           VSP_AT(.additive = true),
                                           VSP_AT(.nearest = true, .flash = {1, 1, 1, 1}),
                                           VSP_AT(.blend = VSP_GL_BLEND_SCREEN),
                                           VSP_AT(.effect = 1),
                                           VSP_AT(.effect = 1, .effect_values = {5}),
                                           VSP_AT(.effect = 1, .effect_texture = 9)};
    const int expected[] = {3, 1, 2, 1};
    vsp_player *players[] = {loop(VSP_CACHE_NEVER, 0), loop(VSP_CACHE_NEVER, 1)};
    step();
    for (int i = 0; i < COUNT_OF(placements); i++) {
        assert_true(vsp_render_batch_add(&rig.gpu, &rig.batch,
                                         vsp_render_sprites_find(&rig.sprites, players[i % 2]),
                                         &placements[i], NULL));
    }
    assert_true(vsp_render_batch_sort(&rig.gpu, &rig.batch, NULL));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        vsp_render_run run;
        assert_true(vsp_render_batch_has_run(&rig.batch));
        vsp_render_batch_take_run(&rig.gpu, &rig.batch, &VSP_AFFINE_IDENTITY, &run);
        assert_int_equal(run.sprite_count, expected[i]);
    }
    assert_false(vsp_render_batch_has_run(&rig.batch));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_region_holds_its_own_frame_as_players_and_budgets_come_and_go,
                                        open_rig, close_rig),
        cmocka_unit_test_setup_teardown(the_batch_sorts_any_depths_and_keeps_the_order_of_equal_ones,
                                        open_rig, close_rig),
        cmocka_unit_test_setup_teardown(a_run_ends_only_where_its_draw_must, open_rig, close_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
