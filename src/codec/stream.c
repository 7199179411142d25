#include "codec/stream.h"

#include <errno.h>
#include <string.h>

#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>

#include "base/numbers.h"

enum {
    /* A superframe index for one frame with a four-byte size: the marker, the size, the marker. */
    INDEX_MARKER = 0xC0 | 3 << 3,
    INDEX_BYTES = 6
};

/* Of the pictures that it holds now. */
static int64_t count_held_bytes(const vsp_stream *stream) {
    int64_t size_bytes = (int64_t)stream->target->size_bytes;
    for (int slot = 0; slot < VSP_VP9_SLOTS; slot++) {
        int first = 0;
        while (stream->slots[first] != stream->slots[slot]) {
            first++;
        }
        size_bytes += first == slot && stream->slots[slot] ? (int64_t)stream->slots[slot]->size_bytes : 0;
    }
    return size_bytes;
}

static int lend_buffer(void *user, size_t size_bytes, vpx_codec_frame_buffer_t *loan) {
    vsp_stream *stream = user;
    vsp_buffer **record = stream->loans;
    while (record < stream->loans + VSP_MAX_LOANS - 1 && *record) {
        record++;
    }
    if (stream->target || *record) {
        return -1;
    }
    stream->target =
        vsp_pool_take(stream->pool, stream->is_alpha ? VSP_SHELF_ALPHA : VSP_SHELF_COLOR, size_bytes);
    if (!stream->target) {
        stream->ran_out_of_memory = true;
        return -1;
    }
    int64_t held_bytes = count_held_bytes(stream);
    stream->peak_bytes = VSP_MAX(stream->peak_bytes, held_bytes);
    *loan = (vpx_codec_frame_buffer_t){stream->target->data, size_bytes, NULL};
    if (!stream->takes_short_cuts) {
        memset(loan->data, 0, size_bytes);
        vsp_buffer_assign(record, stream->target);
        loan->priv = record;
    }
    return 0;
}

/* libvpx holds on to a picture while any slot names it, even a slot that is never read again. With the short
 * cuts, our own slots alone decide when a buffer is free. */
static int take_buffer_back(void *user, vpx_codec_frame_buffer_t *loan) {
    (void)user;
    if (loan->priv) {
        vsp_buffer_assign(loan->priv, NULL);
        loan->priv = NULL;
    }
    return 0;
}

static bool open_context(vsp_stream *stream) {
    bool is_vp9 = stream->codec == VSP_CODEC_VP9;
    stream->threads = stream->allowed_threads;
    vpx_codec_dec_cfg_t config = {.threads = (unsigned)stream->threads};
    stream->is_open = vpx_codec_dec_init(&stream->context, is_vp9 ? vpx_codec_vp9_dx() : vpx_codec_vp8_dx(),
                                         &config, 0) == VPX_CODEC_OK;
    if (!stream->is_open || !is_vp9) {
        return stream->is_open;
    }
#ifndef __EMSCRIPTEN__         /* There it leaves some pixels a level off. */
    if (stream->threads > 1) { /* A thread that is done with its tiles then starts on the loop filter. */
        vpx_codec_control(&stream->context, VP9D_SET_LOOP_FILTER_OPT, 1);
    }
#endif
    stream->scratch =
        vsp_allocate(stream->heap, VSP_MEMORY_OTHER, (size_t)stream->track->max_packet_bytes + INDEX_BYTES);
    return stream->scratch && vpx_codec_set_frame_buffer_functions(&stream->context, lend_buffer,
                                                                   take_buffer_back, stream) == VPX_CODEC_OK;
}

void vsp_stream_close(vsp_stream *stream) {
    if (stream->is_open) {
        vpx_codec_destroy(&stream->context);
        stream->is_open = false;
    }
    for (int at = 0; at < VSP_MAX_LOANS; at++) {
        vsp_buffer_assign(&stream->loans[at], NULL);
    }
    vsp_free(stream->heap, stream->scratch);
    stream->scratch = NULL;
}

static void drop_shown(vsp_stream *stream) {
    vsp_buffer_assign(&stream->shown.buffer, NULL);
    stream->shown.plane_count = 0;
}

void vsp_stream_drop_buffers(vsp_stream *stream) {
    for (int slot = 0; slot < VSP_VP9_SLOTS; slot++) {
        vsp_buffer_assign(&stream->slots[slot], NULL);
    }
    vsp_buffer_assign(&stream->target, NULL);
    drop_shown(stream);
}

/* Bare, libvpx would take any bytes left after the frame for further frames, whose headers nobody has
 * checked against the limits or the slots. An index makes it stop after one. */
static vpx_codec_err_t feed_vp9(vsp_stream *stream, const vsp_packet *packet) {
    memcpy(stream->scratch, packet->data, packet->size_bytes);
    uint8_t *index = stream->scratch + packet->size_bytes;
    index[0] = index[INDEX_BYTES - 1] = INDEX_MARKER;
    for (int at = 0; at < 4; at++) {
        index[1 + at] = (uint8_t)(packet->size_bytes >> (8 * at));
    }
    return vpx_codec_decode(&stream->context, stream->scratch, packet->size_bytes + INDEX_BYTES, NULL, 0);
}

static vpx_codec_err_t feed_vp8(vsp_stream *stream, const vsp_packet *packet) {
    vpx_codec_err_t result = vpx_codec_decode(&stream->context, packet->data, packet->size_bytes, NULL, 0);
    /* VP8 decodes on past the end of its data, and tells only when asked. */
    int is_corrupt = 0;
    if (result == VPX_CODEC_OK && (packet->flags & VSP_PACKET_SHOWN)) {
        vpx_codec_control(&stream->context, VP8D_GET_FRAME_CORRUPTED, &is_corrupt);
    }
    return is_corrupt ? VPX_CODEC_CORRUPT_FRAME : result;
}

static vsp_color_tags read_vp9_tags(const vpx_image_t *image) {
    static const vsp_matrix matrices[] = {
        [VPX_CS_BT_601] = VSP_MATRIX_BT601,    [VPX_CS_BT_709] = VSP_MATRIX_BT709,
        [VPX_CS_SMPTE_170] = VSP_MATRIX_BT601, [VPX_CS_SMPTE_240] = VSP_MATRIX_SMPTE240,
        [VPX_CS_BT_2020] = VSP_MATRIX_BT2020,  [VPX_CS_SRGB] = VSP_MATRIX_RGB};
    return (vsp_color_tags){.matrix = matrices[image->cs & 7],
                            .range = image->range == VPX_CR_FULL_RANGE ? VSP_RANGE_FULL : VSP_RANGE_LIMITED};
}

static bool take_shown(vsp_stream *stream, const vsp_packet *packet) {
    vpx_codec_iter_t iterator = NULL;
    const vpx_image_t *image = vpx_codec_get_frame(&stream->context, &iterator);
    if (!image) {
        return false;
    }
    vsp_picture *shown = &stream->shown;
    shown->plane_count = stream->is_alpha && !stream->track->has_masks ? 1 : 3;
    shown->bit_depth = (image->fmt & VPX_IMG_FMT_HIGHBITDEPTH) ? (int32_t)image->bit_depth : 8;
    shown->chroma_shift_x = (int32_t)image->x_chroma_shift;
    shown->chroma_shift_y = (int32_t)image->y_chroma_shift;
    for (int32_t at = 0; at < shown->plane_count; at++) {
        shown->planes[at] = (vsp_plane){
            image->planes[at], vsp_chroma_size((int32_t)image->d_w, at ? shown->chroma_shift_x : 0),
            vsp_chroma_size((int32_t)image->d_h, at ? shown->chroma_shift_y : 0), image->stride[at]};
    }
    if (stream->codec == VSP_CODEC_VP8) {
        return true;
    }
    shown->tags = read_vp9_tags(image);
    vsp_buffer *buffer = stream->target;
    for (int slot = 0; slot < VSP_VP9_SLOTS && (packet->flags & VSP_PACKET_SHOWS_SLOT); slot++) {
        buffer = packet->read_slots >> slot & 1 ? stream->slots[slot] : buffer;
    }
    vsp_buffer_assign(&shown->buffer, buffer);
    return buffer != NULL;
}

/* It lacks one only if the bytes of a streamed clip have changed, or its stored index is wrong. libvpx would
 * then read a buffer that has been reused or freed. */
static bool has_slots(const vsp_stream *stream, const vsp_packet *packet) {
    bool has_all = true;
    for (int slot = 0; slot < VSP_VP9_SLOTS; slot++) {
        has_all &= !(packet->read_slots >> slot & 1) || stream->slots[slot];
    }
    return has_all;
}

static void update_slots(vsp_stream *stream, const vsp_packet *packet) {
    for (int slot = 0; slot < VSP_VP9_SLOTS; slot++) {
        if (!(packet->live_slots >> slot & 1)) {
            vsp_buffer_assign(&stream->slots[slot], NULL);
        } else if (packet->refreshed_slots >> slot & 1) {
            vsp_buffer_assign(&stream->slots[slot], stream->target);
        }
    }
    vsp_buffer_assign(&stream->target, NULL);
}

/* libvpx's own code is no guide. VP8 allocates at key frames, and then reports a failure as -1 or as an
 * unspecified error. VP9 also claims to be out of memory when a partition starts with a wrong marker bit. */
static bool lacked_memory(vsp_stream *stream, const vsp_packet *packet, vpx_codec_err_t result) {
    if (stream->ran_out_of_memory || errno == ENOMEM) {
        return true;
    }
    if (stream->codec == VSP_CODEC_VP8) {
        return (packet->flags & VSP_PACKET_KEY) &&
               ((int)result == -1 || result == VPX_CODEC_ERROR || result == VPX_CODEC_MEM_ERROR);
    }
    const char *detail = vpx_codec_error_detail(&stream->context);
    return stream->takes_short_cuts && result == VPX_CODEC_MEM_ERROR &&
           !(detail && strstr(detail, "bool decoder"));
}

static vsp_error_code decode_packet(vsp_stream *stream, const vsp_packet *packet) {
    if ((packet->flags & VSP_PACKET_DAMAGED) || !has_slots(stream, packet)) {
        return VSP_ERROR_DAMAGED;
    }
    if (!stream->is_open && !open_context(stream)) {
        return VSP_ERROR_MEMORY;
    }
    /* Let go first, so that the new picture can take the old one's buffer. VP8 may reuse it by itself. */
    if ((packet->flags & VSP_PACKET_SHOWN) || stream->codec == VSP_CODEC_VP8) {
        drop_shown(stream);
    }
    stream->ran_out_of_memory = false;
    errno = 0;
    vpx_codec_err_t result =
        stream->codec == VSP_CODEC_VP9 ? feed_vp9(stream, packet) : feed_vp8(stream, packet);
    if (result == VPX_CODEC_ERROR && stream->threads > 1) { /* Its answer when a thread does not start. */
        stream->lacks_threads = true;
        stream->allowed_threads = 1;
        return VSP_ERROR_MEMORY;
    }
    if (result != VPX_CODEC_OK) {
        return lacked_memory(stream, packet, result) ? VSP_ERROR_MEMORY : VSP_ERROR_DAMAGED;
    }
    if ((packet->flags & VSP_PACKET_SHOWN) && !take_shown(stream, packet)) {
        return VSP_ERROR_DAMAGED;
    }
    if (stream->codec == VSP_CODEC_VP9) {
        update_slots(stream, packet);
    }
    return VSP_OK;
}

/* Nothing carries over a key frame, so the context can be made anew there, with another number of threads. */
static vsp_error_code decode_key_packet(vsp_stream *stream, const vsp_packet *packet) {
    vsp_error_code code;
    do {
        vsp_stream_drop_buffers(stream);
        if (stream->threads != stream->allowed_threads) {
            vsp_stream_close(stream);
        }
        code = decode_packet(stream, packet);
    } while (code == VSP_ERROR_MEMORY && stream->is_open && stream->threads != stream->allowed_threads);
    return code;
}

/* libvpx starts afresh at the next key frame, so nothing that the fault left behind can matter. */
static void fail(vsp_stream *stream, vsp_error_code code, int32_t frame) {
    vsp_stream_drop_buffers(stream);
    vsp_stream_close(stream);
    stream->fault = (vsp_fault){code, frame, stream->is_alpha};
}

void vsp_stream_decode(vsp_stream *stream, int32_t frame, const vsp_packet *packets, int32_t count) {
    if (vsp_track_key_frame(stream->track, frame) < 0) {
        fail(stream, VSP_ERROR_DAMAGED, frame);
        return;
    }
    for (int32_t at = 0; at < count; at++) {
        const vsp_packet *packet = &packets[at];
        vsp_error_code code = VSP_OK;
        if (packet->flags & VSP_PACKET_KEY) {
            stream->fault.code = VSP_OK;
            code = decode_key_packet(stream, packet);
        } else if (stream->fault.code == VSP_OK) {
            code = decode_packet(stream, packet);
        }
        if (code != VSP_OK) {
            fail(stream, code, frame);
        }
    }
}
