/* Builds small WebM clips in memory, for tests. Link vsprite_test_support.
 *
 *     test_clip *built = TEST_CLIP(.frame_count = 20, .key_interval = 5);
 *     vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, &error);
 *     ...
 *     assert_int_equal(test_frame_number(vsp_player_get_view(player)->frame), 7);
 *     test_clip_free(built);
 *
 * For an unusual file, change the clip's blocks or its layout, and call test_clip_mux. */
#ifndef VSP_TESTS_CLIP_H
#define VSP_TESTS_CLIP_H

#include "support/ebml.h"

#include <vsprite/vsprite.h>

/** 8-bit Y, Cb, Cr and A planes without padding. A painter gets them black and clear. Masks have half the
 * size, and start at 128. */
typedef struct test_picture {
    int width, height, chroma_width, chroma_height;
    uint8_t *planes[VSP_PLANES];
} test_picture;

typedef struct test_tag {
    const char *name, *text;
} test_tag;

typedef struct test_chapter {
    const char *name;
    int first_frame;
    int frame_count; /**< 0: it has no end. */
} test_chapter;

typedef enum test_chroma {
    TEST_CHROMA_420,
    TEST_CHROMA_422,
    TEST_CHROMA_440,
    TEST_CHROMA_444,
    TEST_CHROMA_RGB /**< The planes are green, blue and red. */
} test_chroma;

/** Zero is the default: VP9 with alpha, 64x48, 10 frames at 30 a second, and the box of test_paint_box. */
typedef struct test_clip_spec {
    vsp_codec codec;
    int width, height, frame_count;
    int rate_numerator, rate_denominator;
    bool opaque;            /**< No alpha stream. */
    bool has_masks;         /**< The alpha stream is then 4:2:0, whatever `chroma` is. */
    bool lossless;          /**< VP8 comes as near as it can. */
    bool lean;              /**< Each frame refreshes every slot that is read. */
    bool alt_ref;           /**< Hidden frames, given some 30 frames or more. */
    int key_interval;       /**< 0: only the first frame. */
    int alpha_key_interval; /**< 0: as the colour's. */
    /** From this frame on, unless it is 0, pictures have this smaller size. */
    int resize_frame, resize_width, resize_height;

    /* VP9 only. */
    test_chroma chroma;
    int bit_depth;
    int color_space; /**< As the bitstream numbers them: 1 is BT.601, 2 BT.709 and 5 BT.2020. */
    bool full_range;

    /** Each list ends with a NULL name. VSPRITE_VERSION is not added for you. */
    const test_tag *tags;
    const test_chapter *chapters;

    void (*paint)(const test_picture *picture, int frame, void *user);
    void *user;
} test_clip_spec;

/** One for each frame, and one more for each hidden VP8 frame. */
typedef struct test_block {
    test_bytes color, alpha;
    int64_t time_ns;
    int64_t duration_ns;                       /**< 0: no BlockDuration. */
    test_bytes group_extra, additions_extra;   /**< Elements put before the block's own. */
    size_t offset, color_offset, alpha_offset; /**< In the file: of the element, and of its packets. */
} test_block;

/** How the file is written. Zero is the default. */
typedef struct test_layout {
    const char *doc_type, *codec_id;
    int64_t tick_ns;             /**< 0: a millisecond. */
    int64_t default_duration_ns; /**< 0: from the rate. Negative: none. */
    int track_number;
    int cluster_blocks; /**< 0: 16. */
    bool unknown_sizes, tracks_last, metadata_last;
    bool no_alpha_mode, no_addition_id;
    /** Elements put first in Info, Tracks, the segment and each cluster; and last in the track and its Video.
     */
    test_bytes info_extra, tracks_extra, segment_extra, cluster_extra, track_extra, video_extra;
} test_layout;

typedef struct test_clip {
    test_bytes file;
    test_clip_spec spec; /**< With its defaults filled in. Muxing reads its size, tags and chapters. */
    test_layout layout;
    test_block *blocks;
    int block_count;
} test_clip;

test_clip *test_clip_build(const test_clip_spec *spec);
#define TEST_CLIP(...) test_clip_build(&(test_clip_spec){__VA_ARGS__})

void test_clip_free(test_clip *clip);

/** Writes `file` anew. Every block is marked as a key frame, as some muxers do. */
void test_clip_mux(test_clip *clip);

void test_clip_save(const test_clip *clip, const char *path);

/** Makes room for an empty block, and returns it. */
test_block *test_clip_insert_block(test_clip *clip, int position);

void test_clip_remove_blocks(test_clip *clip, int first, int count);

/** Stamps the blocks at the spec's rate, one frame each. */
void test_clip_restamp(test_clip *clip);

typedef enum test_damage {
    TEST_DAMAGE_HEADER, /**< The index sees it, and warns. */
    TEST_DAMAGE_BODY    /**< Only the decoder does. VP9 only, since VP8 decodes any body. */
} test_damage;

/** Breaks a block's colour or alpha packet, and muxes the clip again. */
void test_clip_damage(test_clip *clip, int block, bool alpha, test_damage damage);

/* ---- The default picture ---- */

enum {
    TEST_BOX_SIDE = 16
};

/** An opaque box on a clear, black ground. It moves at every frame, and has the frame's number on it. */
void test_paint_box(const test_picture *picture, int frame, void *user);

/** Where the box is, in a picture of this size. */
vsp_rect test_box_at(int width, int height, int frame);

/** The number on the box; or -1 if there is no box, or if colour and alpha are of different frames. */
int test_frame_number(const vsp_frame *frame);

/** The same from RGBA pixels that hold one box, at its own size and the right way up. */
int test_rgba_number(const uint8_t *pixels, int width, int height, size_t stride_bytes);

/** Fills every plane. `user` points at four bytes: Y, Cb, Cr and A. */
void test_paint_flat(const test_picture *picture, int frame, void *user);

#endif
