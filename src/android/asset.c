#include <android/asset_manager.h>
#include <stdio.h>
#include <vsprite/android.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/sized.h"

/* An AAsset has one position, and a clip never has two reads at once. */
static int64_t read_asset(void *asset, int64_t offset_bytes, void *buffer, size_t size_bytes) {
    if (AAsset_seek64(asset, offset_bytes, SEEK_SET) != offset_bytes) {
        return -1;
    }
    return AAsset_read(asset, buffer, VSP_MIN(size_bytes, (size_t)INT32_MAX));
}

static void close_asset(void *asset) {
    AAsset_close(asset);
}

static vsp_clip *stream(vsp_engine *engine, AAsset *asset, const vsp_clip_options *options,
                        vsp_error *error) {
    if (!asset) {
        vsp_error_set(error, VSP_ERROR_SYSTEM,
                      "there is no such asset; give its path below assets/, with no slash before it");
        return NULL;
    }
    vsp_reader reader = VSP_READER(.size_bytes = AAsset_getLength64(asset), .read = read_asset,
                                   .close = close_asset, .user = asset);
    vsp_clip *clip = vsp_clip_open_reader(engine, &reader, options, error);
    if (!clip) {
        AAsset_close(asset);
    }
    return clip;
}

vsp_clip *vsp_clip_open_asset(vsp_engine *engine, AAssetManager *assets, const char *name,
                              const vsp_clip_options *options, vsp_error *error) {
    vsp_clip_options whole;
    if (!assets || !name || !*name) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT,
                      assets ? "the asset's name is empty" : "the asset manager is NULL");
        return NULL;
    }
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_clip_options", error)) {
        return NULL;
    }
    whole.size = sizeof whole;
    whole.name = whole.name ? whole.name : name;
    vsp_clip *clip = stream(engine, AAssetManager_open(assets, name, AASSET_MODE_RANDOM), &whole, error);
    if (!clip) {
        vsp_error_prefix(error, name);
    }
    return clip;
}
