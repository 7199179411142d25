/* Two of libavcodec's own VP9 decoders for each sprite. One peer converts with swscale and uploads RGBA, as
 * a game would otherwise; the other plays vsprite's files, and draws straight from their planes. Those
 * of `cinema` have threads, and stop short of the upload. */
#include "packets.h"
#include "peer.h"

#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>

/* The pictures last decoded, and the converter. All sprites share them. */
static AVFrame *pictures[2];
static struct SwsContext *converter;

static AVCodecContext *open_decoder(int threads) {
    const AVCodec *codec = avcodec_find_decoder_by_name("vp9");
    AVCodecContext *decoder = codec ? avcodec_alloc_context3(codec) : NULL;
    if (decoder) {
        decoder->thread_count = threads;
    }
    if (!decoder || avcodec_open2(decoder, codec, NULL) < 0) {
        die("libavcodec cannot start a VP9 decoder");
    }
    return decoder;
}

static void close_decoder(void *decoder) {
    AVCodecContext *context = decoder;
    avcodec_free_context(&context);
}

/* With threads it works on several frames at once, so a picture comes out some packets later, and the first
 * packets give none. */
static void decode(peer_sprite *sprite, int frame) {
    int threads = sprite->played->kind == SCENE_CINEMA ? sprite->played->workers : 1;
    for (int stream = 0; stream < 2; stream++) {
        if (!sprite->decoders[stream]) {
            sprite->decoders[stream] = open_decoder(threads);
        }
        if (!pictures[stream]) {
            pictures[stream] = av_frame_alloc();
        }
        if (!pictures[stream] ||
            avcodec_send_packet(sprite->decoders[stream], packets_get(sprite->clip, stream, frame)) < 0) {
            die("libavcodec does not take frame %d", frame);
        }
        int result = avcodec_receive_frame(sprite->decoders[stream], pictures[stream]);
        if (result < 0 && (threads == 1 || result != AVERROR(EAGAIN))) {
            die("libavcodec cannot decode frame %d", frame);
        }
    }
}

typedef struct planes {
    const uint8_t *data[4];
    int strides_bytes[4];
    int width, height;
} planes;

static planes decoded_planes(void) {
    const AVFrame *color = pictures[0];
    return (planes){{color->data[0], color->data[1], color->data[2], pictures[1]->data[0]},
                    {color->linesize[0], color->linesize[1], color->linesize[2], pictures[1]->linesize[0]},
                    color->width,
                    color->height};
}

static void release_pictures(void) {
    av_frame_unref(pictures[0]);
    av_frame_unref(pictures[1]);
}

static const uint8_t *convert(planes source) {
    /* At equal sizes this takes swscale's fastest path, which neither interpolates chroma nor premultiplies.
     */
    converter =
        sws_getCachedContext(converter, source.width, source.height, AV_PIX_FMT_YUVA420P, source.width,
                             source.height, AV_PIX_FMT_RGBA, SWS_BILINEAR, NULL, NULL, NULL);
    int strides_bytes[4] = {source.width * 4};
    uint8_t *rgba[4] = {peer_scratch((size_t)strides_bytes[0] * (size_t)source.height)};
    if (!converter ||
        sws_scale(converter, source.data, source.strides_bytes, 0, source.height, rgba, strides_bytes) <= 0) {
        die("swscale cannot convert a frame");
    }
    return rgba[0];
}

static void only_convert(peer_sprite *sprite) {
    (void)sprite;
    if (pictures[0]->data[0] && pictures[1]->data[0]) {
        convert(decoded_planes());
    }
    release_pictures();
}

static void upload_rgba(peer_sprite *sprite) {
    planes source = decoded_planes();
    if (!sprite->textures[0].name) {
        sprite->textures[0] = texture_create(TEXTURE_RGBA, source.width, source.height);
    }
    texture_upload(&sprite->textures[0], convert(source), source.width, source.height, source.width * 4);
    release_pictures();
}

static void upload_planes(peer_sprite *sprite) {
    planes source = decoded_planes();
    const vsp_frame *format = &sprite->played->formats[sprite->place.clip];
    for (int plane = 0; plane < 4; plane++) {
        bool is_chroma = plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
        int width = is_chroma ? AV_CEIL_RSHIFT(source.width, format->chroma_shift_x) : source.width;
        int height = is_chroma ? AV_CEIL_RSHIFT(source.height, format->chroma_shift_y) : source.height;
        if (!sprite->textures[plane].name) {
            sprite->textures[plane] = texture_create(TEXTURE_PLANE, width, height);
        }
        texture_upload(&sprite->textures[plane], source.data[plane], width, height,
                       source.strides_bytes[plane]);
    }
    release_pictures();
}

static void draw_planes(const peer_sprite *sprite) {
    painter_draw_planes(sprite->textures, &sprite->played->formats[sprite->place.clip], sprite->place.x,
                        sprite->place.y);
}

static const peer as_rgba = {packets_open, packets_close,    decode,
                             upload_rgba,  peer_draw_canvas, close_decoder};
static const peer as_planes = {packets_open,  packets_close, decode,
                               upload_planes, draw_planes,   close_decoder};
static const peer converted = {packets_open, packets_close, decode, only_convert, NULL, close_decoder};
static const peer decoded = {packets_open, packets_close, decode, .close_decoder = close_decoder};

const contender ffmpeg_peer = {
    "ffmpeg", "ffmpeg, swscale, RGBA upload", ".plain.webm", true, &peer_methods, &as_rgba, NULL};
const contender ffmpeg_planes_peer = {
    "ffmpeg_planes", "ffmpeg on our files, planes", ".webm", true, &peer_methods, &as_planes, NULL};
const contender threaded_ffmpeg_peer = {
    .suffix = ".plain.webm", .methods = &peer_methods, .settings = &converted};
const contender threaded_ffmpeg_unconverted_peer = {
    .suffix = ".plain.webm", .methods = &peer_methods, .settings = &decoded};
const contender threaded_ffmpeg_planes_peer = {
    .suffix = ".webm", .methods = &peer_methods, .settings = &decoded};
