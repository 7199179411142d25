#include "scene.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CROWD_SPRITES = 200,
    QUICK_CROWD_SPRITES = 20
};

const char *const scene_names[SCENE_KINDS] = {"solo", "crisp", "battle", "crowd", "overload", "cinema"};

void scene_path(const scene *played, int clip, const char *suffix, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%s/%d%s", played->folder, played->first_file + clip, suffix) >= PATH_MAX) {
        die("the name %s is too long", played->folder);
    }
}

static void make_files(const scene *played, bool quick, bool remake) {
    static const char script[] = BENCH_TOOLS "/bench/make_data.py";
    const char *arguments[9] = {BENCH_PYTHON,   "-B",         script, scene_names[played->kind],
                                played->folder, BENCH_ENCODER};
    int count = 6;
    if (quick) {
        arguments[count++] = "--quick";
    }
    if (remake) {
        arguments[count] = "--remake";
    }
    setenv("PYTHONPATH", BENCH_TOOLS "/art", 1);
    run_program(arguments);
}

static void read_formats(void *argument) {
    scene *played = argument;
    vsp_error error;
    vsp_engine *engine = vsp_engine_create(NULL, &error);
    require(engine, &error);
    played->workers = count_threads() - 1;
    for (; played->clip_count < MAX_CLIPS; played->clip_count++) {
        char path[PATH_MAX];
        scene_path(played, played->clip_count, ".webm", path);
        if (played->clip_count > 0 && access(path, F_OK) != 0) {
            break;
        }
        vsp_clip *clip =
            vsp_clip_open_file(engine, path, &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER), &error);
        vsp_player *player = clip ? vsp_player_create(clip, NULL, &error) : NULL;
        require(player && vsp_player_wait(player, VSP_FOREVER, &error), &error);
        const vsp_clip_info *info = vsp_clip_get_info(clip);
        played->width = info->width;
        played->height = info->height;
        played->frame_count = played->frame_counts[played->clip_count] = info->frame_count;
        vsp_frame *format = &played->formats[played->clip_count];
        *format = *vsp_player_get_view(player)->frame;
        format->clip = NULL;
        memset(format->planes, 0, sizeof format->planes);
    }
    vsp_engine_destroy(engine);
}

void scene_open(scene *played, scene_kind kind, const char *data_folder, bool quick, bool remake) {
    if (kind == SCENE_OVERLOAD) {
        scene_open(played, SCENE_CROWD, data_folder, quick, false);
        played->kind = kind;
        return;
    }
    *played = (scene){.kind = kind, .is_quick = quick};
    if (snprintf(played->folder, PATH_MAX, "%s%s/%s%s", data_folder[0] == '-' ? "./" : "", data_folder,
                 scene_names[kind], quick ? "-quick" : "") >= PATH_MAX) {
        die("the name %s is too long", data_folder);
    }
    make_files(played, quick, remake);
    run_in_child(read_formats, played, sizeof *played);
    played->sprite_count = kind != SCENE_CROWD ? played->clip_count
                           : quick             ? QUICK_CROWD_SPRITES
                                               : CROWD_SPRITES;
}

scene scene_of_clip(const scene *played, int clip) {
    scene alone = *played;
    alone.first_file = clip;
    alone.clip_count = alone.sprite_count = 1;
    alone.frame_count = played->frame_counts[clip];
    return alone;
}

/* The same for every contender, and in every run. */
static int random_below(int sprite, int use, int bound) {
    uint64_t bits = ((uint64_t)sprite * 4 + (uint64_t)use + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xD6E8FEB86659FD93);
    return (int)((bits >> 32) % (uint64_t)bound);
}

sprite_place scene_place(const scene *played, int sprite) {
    int clip = sprite % played->clip_count;
    if (played->kind == SCENE_CROWD) {
        return (sprite_place){clip, random_below(sprite, 0, played->frame_count),
                              random_below(sprite, 1, SCREEN_WIDTH - played->width),
                              random_below(sprite, 2, SCREEN_HEIGHT - played->height)};
    }
    int centre = SCREEN_WIDTH * (2 * clip + 1) / (2 * played->clip_count);
    return (sprite_place){clip, 0, centre - played->width / 2, (SCREEN_HEIGHT - played->height) / 2};
}

int64_t scene_file_bytes(const scene *played, const char *suffix) {
    DIR *listing = opendir(played->folder);
    if (!listing) {
        die("cannot read %s", played->folder);
    }
    int64_t total = 0;
    for (struct dirent *file = readdir(listing); file; file = readdir(listing)) {
        const char *after_number = file->d_name + strspn(file->d_name, "0123456789");
        struct stat status;
        if (strncmp(after_number, suffix, strlen(suffix)) == 0 &&
            fstatat(dirfd(listing), file->d_name, &status, 0) == 0) {
            total += status.st_size;
        }
    }
    closedir(listing);
    return total;
}

void scene_file_options(const scene *played, const char *suffix, char *text, int size_bytes) {
    char path[PATH_MAX];
    FILE *file = snprintf(path, sizeof path, "%s/options%s", played->folder, suffix) < PATH_MAX
                     ? fopen(path, "r")
                     : NULL;
    if (!file || !fgets(text, size_bytes, file)) {
        *text = 0;
    }
    if (file) {
        fclose(file);
    }
}
