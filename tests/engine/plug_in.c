/* Somebody's plug-in, with the static library in it. */
#include <vsprite/vsprite.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED vsp_engine *plug_in_start(const void *data, size_t size_bytes);
EXPORTED void plug_in_destroy(vsp_engine *engine);
EXPORTED void plug_in_release(vsp_engine *engine);

/* Leaves the workers much to do. */
vsp_engine *plug_in_start(const void *data, size_t size_bytes) {
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    for (int at = 0; at < 8; at++) {
        vsp_clip *clip = vsp_clip_open_memory(engine, data, size_bytes, NULL, NULL);
        vsp_player_seek(vsp_player_spawn(clip, NULL, NULL, NULL), INT32_MAX);
        vsp_clip_release(clip);
    }
    return engine;
}

void plug_in_destroy(vsp_engine *engine) {
    vsp_engine_destroy(engine);
}

void plug_in_release(vsp_engine *engine) {
    vsp_engine_release(engine);
}
