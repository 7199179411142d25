#include "support/clip_encode.h"

#include <stdlib.h>
#include <string.h>

#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

typedef struct stream_encoder {
    test_clip *clip;
    const test_clip_spec *spec;
    bool alpha, alt_ref;
    vpx_codec_ctx_t codec;
    vpx_codec_enc_cfg_t config;
    test_bytes statistics;
    int next_block;
} stream_encoder;

static void check(const stream_encoder *encoder, vpx_codec_err_t result) {
    const char *detail = result != VPX_CODEC_OK ? encoder->codec.err_detail : NULL;
    test_require(result == VPX_CODEC_OK, detail ? detail : vpx_codec_err_to_string(result));
}

static test_chroma chroma_of(const stream_encoder *encoder) {
    return encoder->alpha && encoder->spec->has_masks ? TEST_CHROMA_420 : encoder->spec->chroma;
}

static void configure(stream_encoder *encoder, vpx_codec_iface_t *interface, enum vpx_enc_pass pass) {
    const test_clip_spec *spec = encoder->spec;
    vpx_codec_enc_cfg_t *config = &encoder->config;
    check(encoder, vpx_codec_enc_config_default(interface, config, 0));
    config->g_w = (unsigned)spec->width;
    config->g_h = (unsigned)spec->height;
    config->g_timebase = (vpx_rational_t){1, 30};
    config->g_threads = 1;
    config->g_pass = pass;
    config->g_lag_in_frames = encoder->alt_ref ? 16 : 0;
    config->g_profile = (chroma_of(encoder) != TEST_CHROMA_420) + 2 * (encoder->spec->bit_depth > 8);
    config->g_bit_depth = (vpx_bit_depth_t)encoder->spec->bit_depth;
    config->g_input_bit_depth = (unsigned)encoder->spec->bit_depth;
    config->kf_mode = VPX_KF_DISABLED;
    config->kf_max_dist = 1 << 20;
    config->rc_dropframe_thresh = 0;
    config->rc_min_quantizer = spec->lossless ? 0 : 2;
    config->rc_max_quantizer = spec->lossless ? 0 : 8;
    config->rc_twopass_stats_in = (vpx_fixed_buf_t){encoder->statistics.data, encoder->statistics.size};
}

static void start(stream_encoder *encoder, enum vpx_enc_pass pass) {
    const test_clip_spec *spec = encoder->spec;
    vpx_codec_iface_t *interface = spec->codec == VSP_CODEC_VP8 ? vpx_codec_vp8_cx() : vpx_codec_vp9_cx();
    vpx_codec_ctx_t *codec = &encoder->codec;
    configure(encoder, interface, pass);
    check(encoder, vpx_codec_enc_init(codec, interface, &encoder->config,
                                      encoder->spec->bit_depth > 8 ? VPX_CODEC_USE_HIGHBITDEPTH : 0));
    /* A negative speed keeps VP8 from choosing one by the clock. */
    check(encoder, vpx_codec_control(codec, VP8E_SET_CPUUSED, encoder->alt_ref ? 4 : -7));
    check(encoder, vpx_codec_control(codec, VP8E_SET_ENABLEAUTOALTREF, (unsigned)encoder->alt_ref));
    if (spec->codec == VSP_CODEC_VP9) {
        int color_space = encoder->spec->chroma == TEST_CHROMA_RGB ? VPX_CS_SRGB : spec->color_space;
        check(encoder, vpx_codec_control(codec, VP9E_SET_LOSSLESS, (unsigned)spec->lossless));
        check(encoder, vpx_codec_control(codec, VP9E_SET_COLOR_SPACE, encoder->alpha ? 0 : color_space));
        check(encoder, vpx_codec_control(codec, VP9E_SET_COLOR_RANGE, !encoder->alpha && spec->full_range));
    }
}

/* Deeper samples are shifted up, but on a `full_scale` 255 becomes the top of the range. */
static void copy_plane(const vpx_image_t *image, int plane, const uint8_t *samples, int width, int height,
                       int bit_depth, bool full_scale) {
    for (int y = 0; y < height; y++) {
        uint8_t *row = image->planes[plane] + y * image->stride[plane];
        if (bit_depth == 8) {
            memcpy(row, samples + y * width, (size_t)width);
        }
        for (int x = 0; bit_depth > 8 && x < width; x++) {
            int level = samples[y * width + x];
            int low_bits = full_scale ? level >> (16 - bit_depth) : 0;
            uint16_t sample = (uint16_t)(level << (bit_depth - 8) | low_bits);
            memcpy(row + 2 * x, &sample, sizeof sample);
        }
    }
}

static vpx_image_t *paint(const stream_encoder *encoder, int frame) {
    static const vpx_img_fmt_t FORMATS[] = {VPX_IMG_FMT_I420, VPX_IMG_FMT_I422, VPX_IMG_FMT_I440,
                                            VPX_IMG_FMT_I444, VPX_IMG_FMT_I444};
    vpx_img_fmt_t format =
        FORMATS[chroma_of(encoder)] | (encoder->spec->bit_depth > 8 ? VPX_IMG_FMT_HIGHBITDEPTH : 0);
    vpx_image_t *image = vpx_img_alloc(NULL, format, encoder->config.g_w, encoder->config.g_h, 16);
    test_require(image != NULL, "out of memory");
    int width = (int)image->d_w;
    int height = (int)image->d_h;
    size_t area = (size_t)width * (size_t)height;
    uint8_t *samples = malloc(VSP_PLANES * area);
    test_require(samples != NULL, "out of memory");
    test_picture picture = {width,
                            height,
                            (width + (int)image->x_chroma_shift) >> image->x_chroma_shift,
                            (height + (int)image->y_chroma_shift) >> image->y_chroma_shift,
                            {samples, samples + area, samples + 2 * area, samples + 3 * area,
                             samples + 4 * area, samples + 5 * area}};
    memset(picture.planes[VSP_PLANE_MASK], 128, 2 * area);
    test_paint_flat(&picture, frame, (uint8_t[]){16, 128, 128, 0});
    encoder->spec->paint(&picture, frame, encoder->spec->user);
    copy_plane(image, 0, picture.planes[encoder->alpha ? VSP_PLANE_A : VSP_PLANE_Y], width, height,
               encoder->spec->bit_depth, encoder->alpha);
    for (int plane = VSP_PLANE_CB; plane <= VSP_PLANE_CR; plane++) {
        copy_plane(image, plane, picture.planes[plane + (encoder->alpha ? VSP_PLANE_A : 0)],
                   picture.chroma_width, picture.chroma_height, encoder->spec->bit_depth, false);
    }
    free(samples);
    return image;
}

static void store_packet(stream_encoder *encoder, const vpx_codec_cx_pkt_t *packet) {
    bool hidden = encoder->spec->codec == VSP_CODEC_VP8 && packet->data.frame.flags & VPX_FRAME_IS_INVISIBLE;
    test_require(encoder->next_block < encoder->clip->block_count, "libvpx made too many frames");
    test_block *block = &encoder->clip->blocks[encoder->next_block];
    if (hidden) {
        int64_t time_ns = block->time_ns;
        block = test_clip_insert_block(encoder->clip, encoder->next_block);
        block->time_ns = time_ns;
    }
    test_bytes_append(encoder->alpha ? &block->alpha : &block->color, packet->data.frame.buf,
                      packet->data.frame.sz);
    encoder->next_block++;
}

/* A NULL image flushes. Returns whether anything came out. */
static bool encode(stream_encoder *encoder, const vpx_image_t *image, int frame,
                   vpx_enc_frame_flags_t flags) {
    check(encoder, vpx_codec_encode(&encoder->codec, image, frame, 1, flags,
                                    encoder->alt_ref ? VPX_DL_GOOD_QUALITY : VPX_DL_REALTIME));
    bool any = false;
    vpx_codec_iter_t iterator = NULL;
    for (const vpx_codec_cx_pkt_t *packet; (packet = vpx_codec_get_cx_data(&encoder->codec, &iterator));) {
        any = true;
        if (packet->kind == VPX_CODEC_STATS_PKT) {
            test_bytes_append(&encoder->statistics, packet->data.twopass_stats.buf,
                              packet->data.twopass_stats.sz);
        } else if (packet->kind == VPX_CODEC_CX_FRAME_PKT) {
            store_packet(encoder, packet);
        }
    }
    return any;
}

static vpx_enc_frame_flags_t flags_for(const stream_encoder *encoder, int frame) {
    int interval = encoder->alpha ? encoder->spec->alpha_key_interval : encoder->spec->key_interval;
    if (interval > 0 && frame % interval == 0) {
        return VPX_EFLAG_FORCE_KF;
    }
    return encoder->spec->lean
               ? VP8_EFLAG_NO_REF_GF | VP8_EFLAG_NO_REF_ARF | VP8_EFLAG_FORCE_GF | VP8_EFLAG_FORCE_ARF
               : 0;
}

static void run_pass(stream_encoder *encoder, enum vpx_enc_pass pass) {
    const test_clip_spec *spec = encoder->spec;
    start(encoder, pass);
    for (int frame = 0; frame < spec->frame_count; frame++) {
        if (frame > 0 && frame == spec->resize_frame) {
            encoder->config.g_w = (unsigned)spec->resize_width;
            encoder->config.g_h = (unsigned)spec->resize_height;
            check(encoder, vpx_codec_enc_config_set(&encoder->codec, &encoder->config));
        }
        vpx_image_t *image = paint(encoder, frame);
        encode(encoder, image, frame, flags_for(encoder, frame));
        vpx_img_free(image);
    }
    while (encode(encoder, NULL, spec->frame_count, 0)) {
    }
    vpx_codec_destroy(&encoder->codec);
}

static void encode_stream(test_clip *clip, bool alpha) {
    const test_clip_spec *spec = &clip->spec;
    stream_encoder encoder = {.clip = clip,
                              .spec = spec,
                              .alpha = alpha,
                              .alt_ref = spec->alt_ref && !(alpha && spec->codec == VSP_CODEC_VP8)};
    if (encoder.alt_ref) {
        run_pass(&encoder, VPX_RC_FIRST_PASS);
    }
    run_pass(&encoder, encoder.alt_ref ? VPX_RC_LAST_PASS : VPX_RC_ONE_PASS);
    test_require(encoder.next_block == clip->block_count, "libvpx dropped a frame");
    test_bytes_free(&encoder.statistics);
}

void test_clip_encode(test_clip *clip) {
    clip->block_count = clip->spec.frame_count;
    clip->blocks = calloc((size_t)clip->block_count, sizeof *clip->blocks);
    test_require(clip->blocks != NULL, "out of memory");
    test_clip_restamp(clip);
    /* Alpha goes first, because hidden colour frames add blocks. */
    if (!clip->spec.opaque) {
        encode_stream(clip, true);
    }
    encode_stream(clip, false);
}
