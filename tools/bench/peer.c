#include "peer.h"

#include <stdlib.h>

enum {
    MAX_SPRITES = 256
};

static struct {
    const contender *self;
    const peer *kind;
    const scene *played;
    void *clips[MAX_CLIPS];
    peer_sprite sprites[MAX_SPRITES];
    int clip_count, sprite_count;
    int64_t time_ns;
    uint8_t *scratch;
    size_t scratch_bytes;
} state;

uint8_t *peer_scratch(size_t size_bytes) {
    if (size_bytes > state.scratch_bytes) {
        free(state.scratch);
        state.scratch_bytes = (size_bytes + 127) / 64 * 64; /* Vector code may write past the last pixel. */
        state.scratch = aligned_alloc(64, state.scratch_bytes);
        if (!state.scratch) {
            die("out of memory");
        }
    }
    return state.scratch;
}

void peer_draw_canvas(const peer_sprite *sprite) {
    vsp_rect canvas = {0, 0, sprite->played->width, sprite->played->height};
    painter_draw(&sprite->textures[0], canvas, sprite->place.x, sprite->place.y, false);
}

static void start(const contender *self, const scene *played) {
    state.self = self;
    state.kind = self->settings;
    state.played = played;
}

static void load(void) {
    const scene *played = state.played;
    if (state.clip_count + played->clip_count > MAX_CLIPS ||
        state.sprite_count + played->sprite_count > MAX_SPRITES) {
        die("too many clips or sprites for a peer");
    }
    void **clips = state.clips + state.clip_count;
    for (int clip = 0; clip < played->clip_count; clip++) {
        char path[PATH_MAX];
        scene_path(played, clip, state.self->suffix, path);
        state.clips[state.clip_count++] = state.kind->open_clip(path);
    }
    for (int sprite = 0; sprite < played->sprite_count; sprite++) {
        sprite_place place = scene_place(played, sprite);
        state.sprites[state.sprite_count++] =
            (peer_sprite){.played = played, .place = place, .clip = clips[place.clip], .frame = -1};
    }
}

static void show(peer_sprite *sprite, int frame) {
    /* Frame 0 is a key frame, so a loop goes round with no reset. */
    for (int next = sprite->frame < frame ? sprite->frame + 1 : 0; state.kind->decode && next <= frame;
         next++) {
        state.kind->decode(sprite, next);
    }
    sprite->frame = frame;
    if (state.kind->upload) {
        state.kind->upload(sprite);
    }
}

static void update(int64_t elapsed_ns) {
    state.time_ns += elapsed_ns;
    int frames_passed = (int)(state.time_ns / TICK_NS / TICKS_PER_FRAME);
    for (int i = 0; i < state.sprite_count; i++) {
        int frame = (state.sprites[i].place.phase + frames_passed) % state.played->frame_count;
        if (frame != state.sprites[i].frame) {
            show(&state.sprites[i], frame);
        }
    }
}

static void draw(void) {
    for (int i = 0; i < state.sprite_count; i++) {
        state.kind->draw(&state.sprites[i]);
    }
}

static int64_t unload(void) {
    while (state.sprite_count > 0) {
        peer_sprite *sprite = &state.sprites[--state.sprite_count];
        for (int i = 0; i < COUNT_OF(sprite->decoders) && sprite->decoders[i]; i++) {
            state.kind->close_decoder(sprite->decoders[i]);
        }
        for (int i = 0; i < COUNT_OF(sprite->textures); i++) {
            texture_destroy(&sprite->textures[i]);
        }
    }
    while (state.clip_count > 0) {
        state.kind->close_clip(state.clips[--state.clip_count]);
    }
    free(state.scratch);
    state.scratch = NULL;
    state.scratch_bytes = 0;
    state.time_ns = 0;
    return 0;
}

const contender_methods peer_methods = {
    start, load, update, draw, unload, painter_texture_bytes, .warm_up_loops = 1};
