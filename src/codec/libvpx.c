#include "codec/libvpx.h"

#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>

#include "base/numbers.h"

/* From libvpx's allocations, rounded up. tests/codec/footprint.c holds the sums against malloc's own count.
 */
enum {
    BORDER = 32,
    VP8_FIXED_BYTES = 40 * 1024,
    VP8_PICTURES = 4,
    VP8_STRIP_ROWS = 16,
    VP8_MACROBLOCK_BYTES = 80,
    VP9_FIXED_BYTES = 48 * 1024,
    VP9_TILE_BYTES = 66 * 1024,
    VP9_MIN_TILE_WIDTH = 256,
    VP9_THREAD_BYTES = VP9_TILE_BYTES + 64 * 1024, /* With the part of its stack that it touches. */
    VP9_BLOCK_BYTES = 82,                          /* Modes and maps, for 8x8 pixels. */
    VP9_VECTOR_BYTES = 12                          /* For a block of each picture that it holds. */
};

/* One core decodes a smaller picture well within a frame's time, so threads would only add to its cost. */
enum {
    MIN_THREADED_PIXELS = 1280 * 640
};

bool vsp_libvpx_is_tested(void) {
    static const int minors[] = {12, 13, 14, 15, 17};
    bool is_tested = false;
    for (size_t at = 0; at < sizeof minors / sizeof minors[0]; at++) {
        is_tested |= vpx_codec_version_major() == 1 && vpx_codec_version_minor() == minors[at];
    }
    return is_tested;
}

static int64_t round_up(int64_t size, int64_t unit) {
    return (size + unit - 1) / unit * unit;
}

static int64_t bordered_bytes(const vsp_track *track, int64_t height) {
    return round_up(track->max_width + 2 * BORDER, 32) * (height + 2 * BORDER) * track->max_pixel_bits / 8;
}

static int64_t vp8_state_bytes(const vsp_track *track) {
    int64_t height = round_up(track->max_height, 16);
    int64_t macroblocks = (round_up(track->max_width, 16) / 16 + 1) * (height / 16 + 1);
    /* A libvpx that can post-process keeps one more for that. Debian's can, and vsprite's own build cannot.
     */
    int64_t pictures =
        VP8_PICTURES + ((vpx_codec_get_caps(vpx_codec_vp8_dx()) & VPX_CODEC_CAP_POSTPROC) != 0);
    return VP8_FIXED_BYTES + pictures * bordered_bytes(track, height) +
           bordered_bytes(track, VP8_STRIP_ROWS) + macroblocks * VP8_MACROBLOCK_BYTES;
}

static int32_t most_tile_columns(const vsp_track *track) {
    int32_t tiles = 1;
    while (2 * (int64_t)tiles * VP9_MIN_TILE_WIDTH <= round_up(track->max_width, 64)) {
        tiles *= 2;
    }
    return tiles;
}

int32_t vsp_libvpx_most_threads(vsp_codec codec, const vsp_track *track) {
    bool is_large = (int64_t)track->max_width * track->max_height >= MIN_THREADED_PIXELS;
    return codec == VSP_CODEC_VP9 && is_large ? most_tile_columns(track) : 1;
}

static int64_t vp9_state_bytes(const vsp_track *track) {
    int64_t columns = round_up(track->max_width, 8) / 8;
    int64_t rows = round_up(track->max_height, 8) / 8;
    int64_t tiles = most_tile_columns(track);
    int64_t threads = vsp_libvpx_most_threads(VSP_CODEC_VP9, track);
    return VP9_FIXED_BYTES + tiles * VP9_TILE_BYTES + (threads > 1 ? threads * VP9_THREAD_BYTES : 0) +
           (columns + 8) * (rows + 8) * VP9_BLOCK_BYTES +
           columns * rows * VP9_VECTOR_BYTES * (track->named_pictures + 1);
}

void vsp_footprint_add(vsp_footprint *footprint, vsp_codec codec, const vsp_track *track, bool is_alpha) {
    if (!track->has_packets) {
        return;
    }
    int64_t sample_bits = track->bit_depth > 8 ? 16 : 8;
    int64_t copy_bytes = (int64_t)track->max_width * track->max_height * (is_alpha ? 1 : 3) /
                         (is_alpha || track->max_pixel_bits > 3 * sample_bits / 2 ? 1 : 2);
    if (codec == VSP_CODEC_VP8) {
        footprint->libvpx_bytes += vp8_state_bytes(track);
        footprint->ahead_bytes += 2 * copy_bytes;
        footprint->picture_bytes += copy_bytes;
        return;
    }
    int64_t buffer_bytes = bordered_bytes(track, round_up(track->max_height, 8));
    int64_t pictures = vsp_libvpx_is_tested() ? track->peak_pictures : track->named_pictures + 1;
    bool is_copied = track->bit_depth > 8 || track->changes_size || vsp_is_turned(track->turn);
    footprint->libvpx_bytes += vp9_state_bytes(track);
    footprint->scratch_bytes += track->max_packet_bytes;
    footprint->reference_bytes += pictures * buffer_bytes;
    footprint->ahead_bytes += is_copied ? 2 * copy_bytes : buffer_bytes;
    footprint->picture_bytes += buffer_bytes;
}
