/* Memory, and calls that are wrong. */
#include "stage.h"

#include "sdl_gpu/uploads.h"

enum {
    FRAMES = 6,
    CLOSE = 3
};

static void play(vsp_player *const players[2], int frames) {
    for (int i = 0; i < frames; i++) {
        stage_step(1);
        stage_draw(players[0], NULL);
        vsp_sdl_gpu_batch first = stage_flush();
        stage_draw(players[1], &VSP_AT(.blend = VSP_BLEND_SCREEN));
        vsp_sdl_gpu_batch second = stage_flush();
        SDL_GPURenderPass *pass = stage_begin_pass(NULL);
        stage_render(first, pass);
        stage_render(second, pass);
        SDL_EndGPURenderPass(pass);
        stage_submit();
    }
}

/* SDL allocates for each buffer, texture and pipeline, so this counts those too. */
static void steady_play_allocates_nothing_in_vsprite_or_in_sdl(void **state) {
    (void)state;
    vsp_player *const players[] = {stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_ALWAYS),
                                   stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_NEVER)};
    play(players, 150);
    int before = SDL_GetAtomicInt(&stage.allocations);
    play(players, 100);
    assert_int_equal(SDL_GetAtomicInt(&stage.allocations), before);
}

static void the_transfer_buffer_of_a_burst_is_given_back_and_a_busy_one_stays(void **state) {
    (void)state;
    enum {
        BURST_RECORDS = 10000
    };
    static const vsp_record many[BURST_RECORDS];
    vsp_sdl_uploads uploads = {.device = stage.device};
    vsp_sdl_records records = {0};
    for (int frame = 0; frame < 4000; frame++) {
        if (frame < 2000 && frame % 400 == 0) {
            assert_true(frame == 0 || uploads.ring);
            SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(stage.commands);
            vsp_commands list = {.records = many, .record_count = BURST_RECORDS};
            assert_done(vsp_sdl_upload_records(&uploads, pass, &list, &records, &stage.error));
            SDL_EndGPUCopyPass(pass);
        }
        vsp_sdl_uploads_end_frame(&uploads);
    }
    assert_null(uploads.ring);
    SDL_ReleaseGPUBuffer(stage.device, records.buffer);
}

static void a_purge_frees_textures_and_keeps_what_is_on_show(void **state) {
    (void)state;
    vsp_player *kept = stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_NEVER);
    vsp_player *large = stage_loop(OVAL_CLIP(.width = 500, .height = 400, .frame_count = 1), VSP_CACHE_NEVER);
    vsp_sprite sprite;
    assert_true(vsp_renderer_get_sprite(stage.renderer, large, &sprite));
    assert_non_null(vsp_sdl_gpu_get_texture(stage.gpu, sprite.texture).texture);
    vsp_player_destroy(large);
    vsp_commands list;
    assert_done(vsp_renderer_purge(stage.renderer, &list, &stage.error));
    assert_done(vsp_sdl_gpu_run(stage.gpu, stage.commands, &list, &stage.error));
    assert_null(vsp_sdl_gpu_get_texture(stage.gpu, sprite.texture).texture);
    assert_shows_its_frame(kept, CLOSE);
}

static void a_new_renderer_shows_what_the_old_one_had_cached(void **state) {
    (void)state;
    vsp_player *player = stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_ALWAYS);
    stage_step(3 * FRAMES);
    stage_start(NULL);
    stage_step(2);
    assert_shows_its_frame(player, CLOSE);
}

static void pictures_come_back_after_any_allocation_fails(void **state) {
    (void)state;
    vsp_player *player = stage_loop(OVAL_CLIP(.frame_count = 1), VSP_CACHE_NEVER);
    for (int failing = 1; stage.allocations_until_failure == 0; failing++) {
        stage_start(NULL);
        stage.allocations_until_failure = failing;
        bool succeeded = vsp_sdl_gpu_update(stage.gpu, stage.commands, &stage.error) &&
                         vsp_renderer_draw(stage.renderer, player, NULL, &stage.error) && stage_flush();
        assert_true(succeeded || stage.error.code == VSP_ERROR_MEMORY);
        int left = stage.allocations_until_failure;
        stage.allocations_until_failure = 0;
        stage_step(1);
        assert_shows_its_frame(player, CLOSE);
        stage.allocations_until_failure = left;
    }
    stage.allocations_until_failure = 0;
}

static void wrong_calls_fail_and_name_the_cause(void **state) {
    (void)state;
    vsp_error *error = &stage.error;
    assert_refused(vsp_sdl_gpu_create(NULL, stage.device, NULL, error), VSP_ERROR_ARGUMENT, "engine");
    assert_refused(vsp_sdl_gpu_create(stage.engine, NULL, NULL, error), VSP_ERROR_ARGUMENT, "device");
    assert_refused(vsp_sdl_gpu_create(stage.engine, stage.device,
                                      &VSP_RENDER_OPTIONS(.target = VSP_TARGET_RGBA4444), error),
                   VSP_ERROR_UNSUPPORTED, "RGBA4444");
    assert_refused(vsp_sdl_gpu_update(NULL, stage.commands, error), VSP_ERROR_ARGUMENT, "vsp_sdl_gpu");
    assert_refused(vsp_sdl_gpu_update(stage.gpu, NULL, error), VSP_ERROR_ARGUMENT, "command buffer");
    assert_refused(vsp_sdl_gpu_flush(stage.gpu, stage.commands, NULL, error), VSP_ERROR_ARGUMENT, "camera");
    assert_refused(vsp_sdl_gpu_run(stage.gpu, stage.commands, NULL, error), VSP_ERROR_ARGUMENT, "list");
    assert_null(vsp_sdl_gpu_get_renderer(NULL));
    assert_null(vsp_sdl_gpu_get_texture(NULL, 1).texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(steady_play_allocates_nothing_in_vsprite_or_in_sdl),
        STAGE_TEST(the_transfer_buffer_of_a_burst_is_given_back_and_a_busy_one_stays),
        STAGE_TEST(a_purge_frees_textures_and_keeps_what_is_on_show),
        STAGE_TEST(a_new_renderer_shows_what_the_old_one_had_cached),
        STAGE_TEST(pictures_come_back_after_any_allocation_fails),
        STAGE_TEST(wrong_calls_fail_and_name_the_cause),
    };
    return STAGE_RUN(tests);
}
