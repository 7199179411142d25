/* Prints how long a frame of each clip takes to decode on one thread: decode_speed CLIP...
 * It is the best of several passes. It is no test, and builds for every target. */
#include "base/numbers.h"
#include "base/thread.h"

#include <stdio.h>

static int64_t play_ns(vsp_engine *engine, vsp_clip *clip) {
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_player_play(player, NULL, NULL, NULL);
    vsp_player_set_paused(player, true);
    int64_t start_ns = vsp_clock_ns();
    for (int32_t frame = 0; frame < vsp_clip_get_info(clip)->frame_count; frame++) {
        vsp_player_seek(player, frame);
        vsp_player_wait(player, VSP_FOREVER, NULL);
        vsp_engine_update(engine, 0);
    }
    int64_t spent_ns = vsp_clock_ns() - start_ns;
    vsp_player_destroy(player);
    return spent_ns;
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        vsp_error error;
        vsp_engine *engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), &error);
        vsp_clip *clip = engine ? vsp_clip_open_file(engine, arguments[i],
                                                     &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER), &error)
                                : NULL;
        if (!clip) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        int64_t best_ns = INT64_MAX;
        for (int pass = 0; pass < 7; pass++) {
            int64_t spent_ns = play_ns(engine, clip);
            best_ns = VSP_MIN(best_ns, spent_ns);
        }
        printf("%.3f ms %s\n", (double)best_ns / VSP_NS_PER_MS / vsp_clip_get_info(clip)->frame_count,
               arguments[i]);
        vsp_engine_destroy(engine);
    }
    return 0;
}
