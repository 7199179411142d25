/* A way to play a scene: one of vsprite's configurations, or a peer. A process runs one. */
#ifndef VSP_BENCH_CONTENDER_H
#define VSP_BENCH_CONTENDER_H

#include "scene.h"

typedef struct contender contender;

typedef struct contender_methods {
    void (*start)(const contender *self, const scene *played);
    /** Opens the scene's clips, anew, and adds its sprites to any that there are. */
    void (*load)(void);
    /** Moves the clock on, and brings every sprite's textures up to date. */
    void (*update)(int64_t elapsed_ns);
    void (*draw)(void);
    /** Drops all sprites and clips. Returns the bytes of pictures that it knows it still holds. */
    int64_t (*unload)(void);
    int64_t (*texture_bytes)(void);
    int warm_up_loops; /* Until play is steady. */
} contender_methods;

struct contender {
    const char *key;    /* Starts the keys of its figures. */
    const char *title;  /* For the table. */
    const char *suffix; /* Of its files. */
    bool draws;
    const contender_methods *methods;
    const void *settings; /* For the methods. */
    const char *options;  /* Those of the library that are not its defaults, or NULL. */
};

extern const contender vsprite_default, vsprite_compact, vsprite_cpu;
extern const contender libvpx_peer, ffmpeg_peer, ffmpeg_planes_peer, hap_peer, sheets_peer;

/* These give single figures, and have no row. */
extern const contender vsprite_undrawn, vsprite_at_half_density;
extern const contender threaded_ffmpeg_peer, threaded_ffmpeg_unconverted_peer, threaded_ffmpeg_planes_peer;

/** The pixels of all frames, each trimmed to its bounds, without the waste of packing. */
int64_t sheets_trimmed_pixels(const scene *played);

#endif
