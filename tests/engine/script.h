/* Random commands, the same for the same seed. Some of them are refused, which is part of the test. */
#ifndef VSP_TESTS_ENGINE_SCRIPT_H
#define VSP_TESTS_ENGINE_SCRIPT_H

#include "engine/stage.h"

static inline vsp_play_options random_play_options(vsp_clip *guest, uint64_t *seed) {
    vsp_play_options options = VSP_PLAY(.loops = random_below(seed, 4) - 1);
    options.frame_offset = random_below(seed, 3) == 0 ? random_below(seed, 10) : 0;
    options.ping_pong = random_below(seed, 4) == 0;
    options.reverse = random_below(seed, 4) == 0;
    options.fade_ns = random_below(seed, 3) == 0 ? random_below(seed, 8) * FRAME_NS : 0;
    options.clip = random_below(seed, 5) == 0 ? guest : NULL;
    return options;
}

static inline void give_random_command(vsp_player *player, vsp_player *other, vsp_clip *guest,
                                       uint64_t *seed) {
    static const char *const segments[] = {NULL, "land", "idle", "attack"};
    static const double speeds[] = {1, 1, -1, 0.3, 0, 2.5, -4, 40};
    const char *segment = segments[random_below(seed, COUNT_OF(segments))];
    vsp_play_options options = random_play_options(guest, seed);
    int32_t number = random_below(seed, 40);
    switch (random_below(seed, 16)) {
    case 0:
    case 1:
        vsp_player_play(player, segment, &options, NULL);
        break;
    case 2:
    case 3:
        vsp_player_queue(player, segment, &options, NULL);
        break;
    case 4:
        vsp_player_seek(player, number - 5);
        break;
    case 5:
        vsp_player_step(player, number - 20);
        break;
    case 6:
        vsp_player_set_paused(player, number < 10);
        break;
    case 7:
        vsp_player_set_speed(player, speeds[number % COUNT_OF(speeds)]);
        break;
    case 8:
        vsp_player_set_hidden(player, number < 10);
        break;
    case 9:
        if (number < 8 || !vsp_player_keep_ready(player, segment, &options, NULL)) {
            vsp_player_clear_ready(player);
        }
        break;
    case 10:
        if (number < 20 || !vsp_player_join(player, other, NULL)) {
            vsp_player_leave(player, NULL);
        }
        break;
    case 11:
        vsp_player_set_update_rate(player, number < 20 ? number : 0);
        break;
    case 12: {
        uint8_t saved[4096];
        vsp_player_restore(player, saved, vsp_player_save(number < 20 ? player : other, saved, sizeof saved),
                           NULL);
        break;
    }
    case 13:
        vsp_player_advance(player, number * FRAME_NS / 8);
        break;
    case 14:
        vsp_player_stop(number < 10 ? player : NULL);
        break;
    default:
        vsp_player_set_priority(player, number % 3);
    }
}

#endif
