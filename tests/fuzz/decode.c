/* Plays, seeks and composites whatever opens. The input's last bytes choose the moves. */
#include "fuzz/harness.h"

enum {
    MOVE_COUNT = 8,
    BUFFER_SIDE = 48
};

static void show(vsp_player *player) {
    static uint8_t pixels[BUFFER_SIDE * BUFFER_SIDE * 4];
    vsp_error error;
    if (vsp_player_wait(player, VSP_FOREVER, &error)) {
        vsp_player_status status = {.size = sizeof status};
        vsp_player_get_status(player, &status);
        const vsp_frame *frame = vsp_player_get_view(player)->frame;
        EXPECT(frame && frame->index == status.frame);
    } else {
        EXPECT(error.code == VSP_ERROR_DAMAGED);
    }
    vsp_player_composite(player, pixels, BUFFER_SIDE, BUFFER_SIDE, (size_t)BUFFER_SIDE * 4, NULL, NULL);
    vsp_player_get_alpha(player, 9.5F, 9.5F);
    vsp_player_get_mask(player, "team", 9.5F, 9.5F);
    for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(player, &event);) {
        EXPECT(event.name != NULL);
    }
}

static void move(vsp_engine *engine, vsp_player *player, const vsp_clip_info *info, uint8_t choice) {
    int amount = choice >> 2;
    switch (choice & 3) {
    case 0:
        vsp_player_seek(player, amount % info->frame_count);
        break;
    case 1:
        vsp_player_play(player, NULL,
                        &VSP_PLAY(.loops = VSP_FOREVER, .reverse = amount & 1, .ping_pong = amount >> 1 & 1,
                                  .fade_ns = amount & 4 ? info->duration_ns : 0),
                        NULL);
        break;
    default:
        vsp_engine_update(engine, info->duration_ns / info->frame_count * (1 + amount % 4));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vsp_engine *engine = fuzz_engine_create(size % 2 ? VSP_NO_CACHE : 0);
    vsp_clip *clip = fuzz_open(engine, data, size, &VSP_CLIP_OPTIONS(.cache = (vsp_cache_policy)(size % 3)));
    if (clip) {
        const vsp_clip_info *info = vsp_clip_get_info(clip);
        vsp_player *player = vsp_player_create(clip, NULL, NULL);
        EXPECT(vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL));
        fuzz_dress(player, info);
        show(player);
        for (size_t i = 1; i <= MOVE_COUNT; i++) {
            move(engine, player, info, data[size - i]);
            show(player);
        }
    }
    vsp_engine_destroy(engine);
    return 0;
}
