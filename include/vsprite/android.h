/* Clips among an Android app's assets. Only the core library for Android has this. */
#ifndef VSPRITE_ANDROID_H
#define VSPRITE_ANDROID_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

struct AAssetManager;

/** Streams a clip from the APK, as vsp_clip_open_reader does. `name` is its path below assets/, and names it
 *  unless the options do. `assets` must outlast the clip. Any thread. */
VSP_API vsp_clip *vsp_clip_open_asset(vsp_engine *engine, struct AAssetManager *assets, const char *name,
                                      const vsp_clip_options *options, vsp_error *error);

#ifdef __cplusplus
}
#endif

#endif
