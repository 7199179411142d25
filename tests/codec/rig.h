/* A decoder on a built clip, with no engine around it. Its memory comes full of rubbish. */
#ifndef VSP_TESTS_CODEC_RIG_H
#define VSP_TESTS_CODEC_RIG_H

#include "codec/decoder.h"
#include "container/index.h"
#include "support/clip.h"
#include "support/test.h"

typedef struct codec_rig {
    vsp_heap *heap;
    vsp_index index;
    vsp_pool *pool;
    vsp_decoder *decoder;
} codec_rig;

static inline void *allocate_rubbish(void *user, size_t size_bytes) {
    void *memory = malloc(size_bytes);
    return memory ? memset(memory, *(int *)user += 37, size_bytes) : NULL;
}

static inline void release_rubbish(void *user, void *memory, size_t size_bytes) {
    (void)user;
    (void)size_bytes;
    free(memory);
}

static inline void open_rig(codec_rig *rig, const test_clip *built, bool takes_short_cuts) {
    static int rubbish;
    const vsp_limits limits = {1 << 30, 8192, 1000, 16, 1 << 20};
    *rig =
        (codec_rig){.heap = vsp_heap_create(&(vsp_allocator){allocate_rubbish, release_rubbish, &rubbish})};
    assert_true(vsp_index_build(&rig->index, rig->heap,
                                &(vsp_source){.data = built->file.data, .size_bytes = built->file.size},
                                &limits, &VSP_CLIP_OPTIONS(.strict = false), NULL, NULL));
    rig->pool = vsp_pool_create(rig->heap);
    rig->decoder = vsp_decoder_create(rig->heap);
    vsp_decoder_source source = {
        rig->index.info.codec, {&rig->index.tracks[0], &rig->index.tracks[1]}, rig->pool, takes_short_cuts};
    vsp_decoder_attach(rig->decoder, &source);
    vsp_pool_count_decoder(rig->pool, 1);
}

/* In the engine's order: libvpx may outlive the clip. */
static inline void close_rig(codec_rig *rig) {
    vsp_decoder_reset(rig->decoder);
    vsp_pool_count_decoder(rig->pool, -1);
    vsp_pool_close(rig->pool);
    vsp_index_free(&rig->index, rig->heap);
    vsp_decoder_destroy(rig->decoder);
    assert_int_equal(
        vsp_heap_bytes(rig->heap, VSP_MEMORY_FRAMES) + vsp_heap_bytes(rig->heap, VSP_MEMORY_CLIPS), 0);
    vsp_heap_destroy(rig->heap);
}

static inline vsp_fault decode_frame(codec_rig *rig, int32_t frame, vsp_picture pictures[VSP_PARTS]) {
    while (vsp_decoder_frame(rig->decoder) != frame) {
        unsigned parts = vsp_decoder_begin(rig->decoder, frame, rig->index.contents.runs);
        for (int part = 0; part < VSP_PARTS; part++) {
            if (parts >> part & 1) {
                vsp_decoder_run(rig->decoder, (vsp_part)part);
            }
        }
    }
    return vsp_decoder_take(rig->decoder, rig->index.coded_width, rig->index.coded_height, pictures);
}

static inline void release_pictures(vsp_picture pictures[VSP_PARTS]) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_buffer_assign(&pictures[part].buffer, NULL);
    }
}

#endif
