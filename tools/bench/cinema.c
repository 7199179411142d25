/* Nothing is drawn: a software driver would take the cores that are being measured. */
#include "cinema.h"

#include "measure.h"
#include "measure_ours.h"

#include <math.h>

enum {
    HD,
    UHD,
    SIZES
};

typedef enum runner {
    OURS,
    FFMPEG_PLANES,
    FFMPEG,
    FFMPEG_UNCONVERTED,
    RUNNERS
} runner;

static const struct {
    const contender *player;
    const char *fps_keys[SIZES];
    const char *ratio_key;
} runners[RUNNERS] = {
    [OURS] = {&vsprite_undrawn, {"hd_fps", "uhd_fps"}, NULL},
    [FFMPEG_PLANES] = {&threaded_ffmpeg_planes_peer,
                       {"hd_ffmpeg_planes_fps", "uhd_ffmpeg_planes_fps"},
                       "throughput_vs_ffmpeg_planes"},
    [FFMPEG] = {&threaded_ffmpeg_peer, {"hd_ffmpeg_fps", "uhd_ffmpeg_fps"}, "throughput_vs_ffmpeg"},
    [FFMPEG_UNCONVERTED] = {&threaded_ffmpeg_unconverted_peer,
                            {"hd_ffmpeg_unconverted_fps", "uhd_ffmpeg_unconverted_fps"},
                            "throughput_vs_ffmpeg_unconverted"},
};

static const struct {
    const char *density, *cpu, *seek_median, *seek_worst;
} own_keys[SIZES] = {{"hd_density", "hd_cpu_ms", "seek_median_ms", "seek_worst_ms"},
                     {"uhd_density", "uhd_cpu_ms", "uhd_seek_median_ms", "uhd_seek_worst_ms"}};

/* The runners take turns, and each keeps its best round. Returns the allocations of vsprite's worst. */
static int64_t race(const scene *played, int size, int rounds, double fps[RUNNERS], figures *results) {
    scene alone = scene_of_clip(played, size);
    double cpu_ms = INFINITY;
    int64_t allocations = 0;
    for (int turn = 0; turn < rounds * RUNNERS; turn++) {
        int who = turn % RUNNERS;
        speed timed = measure_speed((stage){&alone, runners[who].player});
        fps[who] = fmax(fps[who], 1000 / timed.wall_ms);
        if (who == OURS) {
            cpu_ms = fmin(cpu_ms, timed.cpu_ms);
            allocations = timed.allocations > allocations ? timed.allocations : allocations;
        }
    }
    const vsp_frame *format = &played->formats[size];
    figures_add(results, own_keys[size].density, (double)format->stored_width / format->trim.width);
    for (int who = 0; who < RUNNERS; who++) {
        figures_add(results, runners[who].fps_keys[size], fps[who]);
    }
    figures_add(results, own_keys[size].cpu, cpu_ms);
    spread seeks = measure_seeks((stage){&alone, &vsprite_undrawn});
    figures_add(results, own_keys[size].seek_median, seeks.median_ms);
    figures_add(results, own_keys[size].seek_worst, seeks.worst_ms);
    return allocations;
}

void run_cinema(const scene *played, run_options options, figures *results) {
    *results = (figures){.scene_name = scene_names[played->kind]};
    figures_add(results, "threads", played->workers);
    double fps[SIZES][RUNNERS] = {{0}};
    int64_t allocations = 0;
    for (int size = 0; size < SIZES; size++) {
        allocations += race(played, size, options.rounds, fps[size], results);
    }
    for (int peer = OURS + 1; peer < RUNNERS; peer++) {
        figures_add(results, runners[peer].ratio_key,
                    fmin(fps[HD][OURS] / fps[HD][peer], fps[UHD][OURS] / fps[UHD][peer]));
    }
    figures_add(results, "allocations", (double)allocations);
    figures_set_target(results, "throughput_vs_ffmpeg_planes", AT_LEAST, 0.9);
    figures_set_target(results, "throughput_vs_ffmpeg", AT_LEAST, 1.5);
    figures_set_target(results, "seek_worst_ms", AT_MOST, 300);
}
