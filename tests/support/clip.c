#include "support/clip_encode.h"

#include <string.h>

static int or_default(int value, int fallback) {
    return value != 0 ? value : fallback;
}

test_clip *test_clip_build(const test_clip_spec *spec) {
    test_clip *clip = calloc(1, sizeof *clip);
    test_require(clip != NULL, "out of memory");
    clip->spec = *spec;
    clip->spec.codec = (vsp_codec)or_default((int)spec->codec, VSP_CODEC_VP9);
    clip->spec.width = or_default(spec->width, 64);
    clip->spec.height = or_default(spec->height, 48);
    clip->spec.frame_count = or_default(spec->frame_count, 10);
    clip->spec.rate_numerator = or_default(spec->rate_numerator, 30);
    clip->spec.rate_denominator = or_default(spec->rate_denominator, 1);
    clip->spec.alpha_key_interval = or_default(spec->alpha_key_interval, spec->key_interval);
    clip->spec.bit_depth = or_default(spec->bit_depth, 8);
    clip->spec.paint = spec->paint ? spec->paint : test_paint_box;
    test_clip_encode(clip);
    test_clip_mux(clip);
    return clip;
}

void test_clip_free(test_clip *clip) {
    if (!clip) {
        return;
    }
    test_layout *layout = &clip->layout;
    test_bytes *buffers[] = {&clip->file,
                             &layout->info_extra,
                             &layout->tracks_extra,
                             &layout->segment_extra,
                             &layout->cluster_extra,
                             &layout->track_extra,
                             &layout->video_extra};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) {
        test_bytes_free(buffers[i]);
    }
    test_clip_remove_blocks(clip, 0, clip->block_count);
    free(clip->blocks);
    free(clip);
}

void test_clip_save(const test_clip *clip, const char *path) {
    FILE *file = fopen(path, "wb");
    test_require(file != NULL, "the clip's file cannot be created");
    size_t written = fwrite(clip->file.data, 1, clip->file.size, file);
    test_require(fclose(file) == 0 && written == clip->file.size, "the clip's file cannot be written");
}

test_block *test_clip_insert_block(test_clip *clip, int position) {
    test_block *blocks = realloc(clip->blocks, ((size_t)clip->block_count + 1) * sizeof *blocks);
    test_require(blocks != NULL, "out of memory");
    memmove(blocks + position + 1, blocks + position,
            (size_t)(clip->block_count - position) * sizeof *blocks);
    blocks[position] = (test_block){0};
    clip->blocks = blocks;
    clip->block_count++;
    return &blocks[position];
}

void test_clip_remove_blocks(test_clip *clip, int first, int count) {
    test_block *removed = clip->blocks + first;
    for (int i = 0; i < count; i++) {
        test_bytes_free(&removed[i].color);
        test_bytes_free(&removed[i].alpha);
        test_bytes_free(&removed[i].group_extra);
        test_bytes_free(&removed[i].additions_extra);
    }
    clip->block_count -= count;
    memmove(removed, removed + count, (size_t)(clip->block_count - first) * sizeof *removed);
}

void test_clip_restamp(test_clip *clip) {
    for (int i = 0; i < clip->block_count; i++) {
        clip->blocks[i].time_ns = test_frame_time(&clip->spec, i);
    }
}

void test_clip_damage(test_clip *clip, int block, bool alpha, test_damage damage) {
    /* As far as the size, which is all that the index reads, in a frame of profile 0. */
    enum {
        VP9_KEY_HEADER_BYTES = 9,
        VP9_INTER_HEADER_BYTES = 5,
        VP9_INTER_BIT = 4
    };
    test_bytes *packet = alpha ? &clip->blocks[block].alpha : &clip->blocks[block].color;
    if (damage == TEST_DAMAGE_HEADER) {
        memset(packet->data, 0xFF, packet->size);
    } else {
        test_require(clip->spec.codec == VSP_CODEC_VP9, "only a VP9 body can be damaged");
        packet->size = packet->data[0] & VP9_INTER_BIT ? VP9_INTER_HEADER_BYTES : VP9_KEY_HEADER_BYTES;
        test_bytes_append(packet, "", 1); /* So that it cannot end like a superframe. */
    }
    test_clip_mux(clip);
}
