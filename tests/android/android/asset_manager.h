/* The part of the NDK's header that vsprite uses. tests/android/asset.c has the functions. */
#ifndef VSP_TESTS_ANDROID_ASSET_MANAGER_H
#define VSP_TESTS_ANDROID_ASSET_MANAGER_H

#include <stddef.h>
#include <stdint.h>

typedef struct AAssetManager AAssetManager;
typedef struct AAsset AAsset;

enum {
    AASSET_MODE_RANDOM = 1
};

AAsset *AAssetManager_open(AAssetManager *assets, const char *name, int mode);
int64_t AAsset_getLength64(AAsset *asset);
int64_t AAsset_seek64(AAsset *asset, int64_t offset_bytes, int origin);
int AAsset_read(AAsset *asset, void *buffer, size_t size_bytes);
void AAsset_close(AAsset *asset);

#endif
