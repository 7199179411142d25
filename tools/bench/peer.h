/* What the peers have in common: clips that are loaded once, and sprites that each keep their own place. */
#ifndef VSP_BENCH_PEER_H
#define VSP_BENCH_PEER_H

#include "contender.h"
#include "painter.h"

typedef struct peer_sprite {
    const scene *played;
    sprite_place place;
    void *clip;        /* From open_clip. */
    void *decoders[2]; /* Colour, and alpha. */
    texture textures[4];
    int frame; /* The one on show; -1 before the first. */
} peer_sprite;

/** A peer's `settings`. Those that it has no use for are NULL. */
typedef struct peer {
    void *(*open_clip)(const char *path);
    void (*close_clip)(void *clip);
    /** Called for each frame in turn, those passed on the way to another too. */
    void (*decode)(peer_sprite *sprite, int frame);
    /** Gets `sprite->frame`, the last one decoded, into textures. */
    void (*upload)(peer_sprite *sprite);
    void (*draw)(const peer_sprite *sprite);
    void (*close_decoder)(void *decoder);
} peer;

extern const contender_methods peer_methods;

/** A buffer that all sprites share, valid until the next call. */
uint8_t *peer_scratch(size_t size_bytes);

/** A `draw` for a whole canvas with straight alpha in the first texture. */
void peer_draw_canvas(const peer_sprite *sprite);

#endif
