/* Streaming from data/game.apk, which aapt and zipalign made with their defaults. It has data/version1.2.webm
 * as assets/clips/hero.webm, and a PNG's signature as assets/icon.png. The asset manager is a stand-in. */
#include <android/asset_manager.h>
#include <stdio.h>
#include <stdlib.h>
#include <vsprite/android.h>

#include "base/atomic.h"
#include "base/numbers.h"
#include "engine/stage.h"

#define APK TEST_DATA "/game.apk"

struct AAssetManager {
    vsp_atomic open_count, is_failing;
};

struct AAsset {
    AAssetManager *assets;
    FILE *file;
    long start, size, position;
};

static long number_at(const uint8_t *bytes, int count) {
    long number = 0;
    while (count-- > 0) {
        number = number * 256 + bytes[count];
    }
    return number;
}

/* Walks the zip's local headers. */
static bool find_stored_entry(AAsset *asset, const char *wanted) {
    uint8_t header[30];
    while (fread(header, sizeof header, 1, asset->file) == 1 && memcmp(header, "PK\3\4", 4) == 0) {
        char name[64] = "";
        assert_int_equal(fread(name, (size_t)number_at(header + 26, 2), 1, asset->file), 1);
        asset->start = ftell(asset->file) + number_at(header + 28, 2);
        asset->size = number_at(header + 18, 4);
        if (strncmp(name, "assets/", 7) == 0 && strcmp(name + 7, wanted) == 0) {
            assert_int_equal(number_at(header + 8, 2), 0);
            return true;
        }
        assert_int_equal(fseek(asset->file, asset->start + asset->size, SEEK_SET), 0);
    }
    return false;
}

AAsset *AAssetManager_open(AAssetManager *assets, const char *name, int mode) {
    assert_int_equal(mode, AASSET_MODE_RANDOM);
    AAsset *asset = malloc(sizeof *asset);
    *asset = (AAsset){.assets = assets, .file = fopen(APK, "rb")};
    vsp_atomic_add(&assets->open_count, 1);
    if (!find_stored_entry(asset, name)) {
        AAsset_close(asset);
        return NULL;
    }
    return asset;
}

int64_t AAsset_getLength64(AAsset *asset) {
    return asset->size;
}

int64_t AAsset_seek64(AAsset *asset, int64_t offset_bytes, int origin) {
    if (origin != SEEK_SET || offset_bytes > asset->size || vsp_atomic_load(&asset->assets->is_failing)) {
        return -1;
    }
    asset->position = (long)offset_bytes;
    return offset_bytes;
}

/* It reads short, as it may. */
int AAsset_read(AAsset *asset, void *buffer, size_t size_bytes) {
    size_t most_bytes = (size_t)VSP_MIN(asset->size - asset->position, 1000);
    if (fseek(asset->file, asset->start + asset->position, SEEK_SET) != 0) {
        return -1;
    }
    size_t count = fread(buffer, 1, VSP_MIN(size_bytes, most_bytes), asset->file);
    asset->position += (long)count;
    return (int)count;
}

void AAsset_close(AAsset *asset) {
    vsp_atomic_add(&asset->assets->open_count, -1);
    fclose(asset->file);
    free(asset);
}

/* Backwards, so that each frame is a seek. */
static void assert_plays_as_the_file_does(vsp_clip *clip) {
    assert_non_null(clip);
    vsp_clip *file = vsp_clip_open_file(vsp_clip_get_engine(clip), TEST_DATA "/version1.2.webm", NULL, NULL);
    const vsp_clip_info *info = vsp_clip_get_info(file);
    assert_true(vsp_clip_get_info(clip)->streamed);
    assert_int_equal(vsp_clip_get_info(clip)->frame_count, info->frame_count);
    vsp_player *players[] = {start_player(clip, NULL, NULL), start_player(file, NULL, NULL)};
    for (int32_t index = info->frame_count; index-- > 0;) {
        const vsp_frame *frames[COUNT_OF(players)];
        for (int at = 0; at < COUNT_OF(players); at++) {
            vsp_player_seek(players[at], index);
            assert_true(vsp_player_wait(players[at], VSP_FOREVER, NULL));
            frames[at] = vsp_player_get_view(players[at])->frame;
            assert_int_equal(frames[at]->index, index);
        }
        for (int plane = VSP_PLANE_Y; plane <= VSP_PLANE_A; plane++) {
            const vsp_plane *got = &frames[0]->planes[plane];
            const vsp_plane *expected = &frames[1]->planes[plane];
            for (ptrdiff_t y = 0; y < expected->height; y++) {
                assert_memory_equal(got->data + y * got->stride_bytes,
                                    expected->data + y * expected->stride_bytes, (size_t)expected->width);
            }
        }
    }
}

static void an_asset_plays_and_is_closed_with_its_clip(void **state) {
    (void)state;
    AAssetManager assets = {0};
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    assert_plays_as_the_file_does(vsp_clip_open_asset(engine, &assets, "clips/hero.webm",
                                                      &VSP_CLIP_OPTIONS(.read_ahead_bytes = 4096), NULL));
    assert_int_equal(vsp_atomic_load(&assets.open_count), 1);
    vsp_engine_destroy(engine);
    assert_int_equal(vsp_atomic_load(&assets.open_count), 0);
}

static void what_cannot_be_opened_is_named_and_closed(void **state) {
    (void)state;
    static const struct {
        const char *name;
        bool is_failing;
        vsp_error_code code;
        const char *message;
    } cases[] = {{"assets/clips/hero.webm", false, VSP_ERROR_SYSTEM, "hero.webm: there is no such asset"},
                 {"icon.png", false, VSP_ERROR_NOT_WEBM, "icon.png: "},
                 {"clips/hero.webm", true, VSP_ERROR_SYSTEM, "hero.webm: the game's reader failed"},
                 {"", false, VSP_ERROR_ARGUMENT, "name is empty"},
                 {NULL, false, VSP_ERROR_ARGUMENT, "name is empty"}};
    vsp_engine *engine = open_stage(0);
    vsp_error error;
    for (int at = 0; at < COUNT_OF(cases); at++) {
        AAssetManager assets = {.is_failing = {cases[at].is_failing}};
        assert_null(vsp_clip_open_asset(engine, &assets, cases[at].name, NULL, &error));
        assert_int_equal(error.code, cases[at].code);
        assert_contains(error.message, cases[at].message);
        assert_int_equal(vsp_atomic_load(&assets.open_count), 0);
    }
    assert_null(vsp_clip_open_asset(engine, NULL, "clips/hero.webm", NULL, &error));
    assert_contains(error.message, "the asset manager is NULL");
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asset_plays_and_is_closed_with_its_clip),
        cmocka_unit_test(what_cannot_be_opened_is_named_and_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
