/* The tasks that run libvpx. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <vpx/vp8cx.h>
#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>
#include <vpx/vpx_encoder.h>

#include "program.h"

enum {
    LOOK_AHEAD = 25,
    EASED_PICTURES = 3,
    NO_LOOP_FILTER = 2,
    /* Such a frame reads only the one before it and replaces it in every slot, so two buffers play it. */
    LEAN_FLAGS = VP8_EFLAG_NO_REF_GF | VP8_EFLAG_NO_REF_ARF | VP8_EFLAG_FORCE_GF | VP8_EFLAG_FORCE_ARF
};

static void require_ok(vpx_codec_ctx_t *codec, vpx_codec_err_t result) {
    if (result != VPX_CODEC_OK) {
        const char *detail = vpx_codec_error_detail(codec);
        require(false, detail ? detail : vpx_codec_err_to_string(result));
    }
}

/* Reads or writes a picture's rows. Returns false at the end of the input. */
static bool transfer(const vpx_image_t *image, bool reads) {
    for (int plane = 0; plane < 3; plane++) {
        unsigned shift = plane ? image->x_chroma_shift : 0;
        size_t width = (image->d_w + shift) >> shift;
        for (size_t y = 0; y < (image->d_h + shift) >> shift; y++) {
            uint8_t *row = image->planes[plane] + y * (size_t)image->stride[plane];
            if (!reads) {
                put(row, width);
            } else if (!get(row, width, plane == 0 && y == 0)) {
                return false;
            }
        }
    }
    return true;
}

static vpx_img_fmt_t picture_format(void) {
    return given.full_chroma ? VPX_IMG_FMT_I444 : VPX_IMG_FMT_I420;
}

static void control_vp9(vpx_codec_ctx_t *codec) {
    const int controls[][2] = {
        {VP8E_SET_CQ_LEVEL, given.level},
        {VP9E_SET_LOSSLESS, given.level == 0},
        {VP9E_SET_COLOR_SPACE, given.rgb ? VPX_CS_SRGB : VPX_CS_SMPTE_170},
        {VP9E_SET_COLOR_RANGE, given.full_range},
        {VP9E_SET_DISABLE_LOOPFILTER, NO_LOOP_FILTER},
        /* The decoder then keeps no counts of its symbols. */
        {VP9E_SET_FRAME_PARALLEL_DECODING, 1},
        {VP9E_SET_TILE_COLUMNS, given.tile_columns_log2},
        /* Threads that share rows take half as much processor time again. */
        {VP9E_SET_ROW_MT, 0},
        /* Its look-ahead model takes time, and gains nothing with one layer of hidden frames. */
        {VP9E_SET_TPL, 0},
        /* One layer of hidden frames: each further one would pin another buffer. */
        {VP8E_SET_ENABLEAUTOALTREF, given.hidden_frames},
        {VP8E_SET_ARNR_MAXFRAMES, 7},
        {VP8E_SET_ARNR_STRENGTH, 3},
    };
    for (size_t i = 0; i < sizeof controls / sizeof *controls; i++) {
        require_ok(codec, vpx_codec_control_(codec, controls[i][0], controls[i][1]));
    }
}

static unsigned level_of(vpx_codec_pts_t picture) {
    vpx_codec_pts_t steps =
        given.ease_from > 0 && picture >= given.ease_from ? picture - given.ease_from + 1 : 0;
    return (unsigned)(given.level + (given.last_level - given.level) * steps / EASED_PICTURES);
}

static void open_encoder(vpx_codec_ctx_t *codec, vpx_codec_enc_cfg_t *config, enum vpx_enc_pass pass,
                         vpx_fixed_buf_t statistics) {
    vpx_codec_iface_t *interface = given.vp8 ? vpx_codec_vp8_cx() : vpx_codec_vp9_cx();
    require(vpx_codec_enc_config_default(interface, config, 0) == VPX_CODEC_OK, "libvpx has no encoder");
    config->g_w = (unsigned)given.width;
    config->g_h = (unsigned)given.height;
    config->g_profile = (unsigned)given.full_chroma;
    config->g_timebase = (vpx_rational_t){1, 30}; /* Nominal: the muxer supplies the timing. */
    /* Not the number of cores: every machine must write the same bytes. Threads would add up the first pass's
     * statistics in any order. */
    config->g_threads = pass == VPX_RC_FIRST_PASS ? 1 : 1u << (given.tile_columns_log2 & 7);
    config->g_lag_in_frames = given.hidden_frames ? LOOK_AHEAD : 0;
    config->g_pass = pass;
    config->rc_twopass_stats_in = statistics;
    config->rc_end_usage = given.vp8 ? VPX_VBR : VPX_Q;
    config->rc_target_bitrate = 100000; /* Out of reach, so that VP8 holds nothing back. */
    config->kf_mode = VPX_KF_DISABLED;
    config->kf_min_dist = config->kf_max_dist = MAX_SETTING;
    /* libvpx plans the quantisers only around hidden frames. Otherwise each frame's is pinned. */
    config->rc_min_quantizer = (unsigned)given.key_level;
    config->rc_max_quantizer = given.hidden_frames ? config->rc_max_quantizer : (unsigned)given.key_level;
    require_ok(codec, vpx_codec_enc_init(codec, interface, config, 0));
    /* A negative speed stops VP8 from adapting to the clock, which would vary the bytes. */
    require_ok(codec,
               vpx_codec_control(codec, VP8E_SET_CPUUSED, given.real_time ? -given.speed : given.speed));
    if (!given.vp8) {
        control_vp9(codec);
    }
}

/* Writes the frames that are ready, and gathers the statistics. Returns whether there were any. */
static bool drain(vpx_codec_ctx_t *codec, vpx_fixed_buf_t *statistics) {
    bool gave = false;
    vpx_codec_iter_t iterator = NULL;
    for (const vpx_codec_cx_pkt_t *packet; (packet = vpx_codec_get_cx_data(codec, &iterator)); gave = true) {
        if (packet->kind == VPX_CODEC_CX_FRAME_PKT) {
            size_t size = packet->data.frame.sz;
            put((uint8_t[]){size & 255, size >> 8 & 255, size >> 16 & 255, size >> 24 & 255}, 4);
            put(packet->data.frame.buf, size);
        } else if (packet->kind == VPX_CODEC_STATS_PKT) {
            vpx_fixed_buf_t more = packet->data.twopass_stats;
            statistics->buf = resized(statistics->buf, statistics->sz + more.sz);
            memcpy((uint8_t *)statistics->buf + statistics->sz, more.buf, more.sz);
            statistics->sz += more.sz;
        }
    }
    return gave;
}

static void run_pass(enum vpx_enc_pass pass, vpx_image_t *image, vpx_fixed_buf_t *statistics) {
    vpx_codec_ctx_t codec = {0};
    vpx_codec_enc_cfg_t config;
    open_encoder(&codec, &config, pass, *statistics);
    unsigned long deadline = given.real_time ? VPX_DL_REALTIME : VPX_DL_GOOD_QUALITY;
    for (vpx_codec_pts_t frame = 0; transfer(image, true); frame++) {
        if (frame > 0 && !given.hidden_frames && level_of(frame) != config.rc_min_quantizer) {
            config.rc_min_quantizer = config.rc_max_quantizer = level_of(frame);
            require_ok(&codec, vpx_codec_enc_config_set(&codec, &config));
        }
        bool is_lean = frame > 0 && !given.vp8 && !given.hidden_frames;
        require_ok(&codec, vpx_codec_encode(&codec, image, frame, 1, is_lean ? LEAN_FLAGS : 0, deadline));
        drain(&codec, statistics);
    }
    do {
        require_ok(&codec, vpx_codec_encode(&codec, NULL, 0, 1, 0, deadline));
    } while (drain(&codec, statistics));
    vpx_codec_destroy(&codec);
}

void encode(void) {
    vpx_image_t image;
    require(vpx_img_alloc(&image, picture_format(), (unsigned)given.width, (unsigned)given.height, 32),
            "out of memory");
    vpx_fixed_buf_t statistics = {0};
    if (given.hidden_frames) {
        run_pass(VPX_RC_FIRST_PASS, &image, &statistics);
        require(fseek(stdin, 0, SEEK_SET) == 0, "hidden frames need the pictures in a file");
    }
    run_pass(given.hidden_frames ? VPX_RC_LAST_PASS : VPX_RC_ONE_PASS, &image, &statistics);
    free(statistics.buf);
    vpx_img_free(&image);
}

void decode(void) {
    vpx_codec_ctx_t codec = {0};
    vpx_codec_iface_t *interface = given.vp8 ? vpx_codec_vp8_dx() : vpx_codec_vp9_dx();
    require_ok(&codec, vpx_codec_dec_init(&codec, interface, NULL, 0));
    uint8_t *packet = NULL;
    for (uint8_t bytes[4]; get(bytes, sizeof bytes, true);) {
        uint32_t size = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        require(size > 0, "a packet is empty");
        packet = resized(packet, size);
        get(packet, size, false);
        require_ok(&codec, vpx_codec_decode(&codec, packet, size, NULL, 0));
        vpx_codec_iter_t iterator = NULL;
        const vpx_image_t *image = vpx_codec_get_frame(&codec, &iterator);
        require(image && image->fmt == picture_format() && image->d_w == (unsigned)given.width &&
                    image->d_h == (unsigned)given.height,
                "a packet holds no picture of the given size");
        transfer(image, false);
    }
    free(packet);
    vpx_codec_destroy(&codec);
}
