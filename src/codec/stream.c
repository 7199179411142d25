#include "codec/stream.h"

#include <string.h>

#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>

enum {
    /* A superframe index for one frame with a four-byte size: the marker, the size, the marker. */
    INDEX_MARKER = 0xC0 | 3 << 3,
    INDEX_BYTES = 6
};

void vsp_stream_init(vsp_stream *stream, const vsp_track *track, vsp_codec codec, bool is_alpha,
                     vsp_pool *pool) {
    *stream =
        (vsp_stream){.track = track, .pool = pool, .heap = pool->heap, .codec = codec, .is_alpha = is_alpha};
}

static int lend_buffer(void *user, size_t size_bytes, vpx_codec_frame_buffer_t *loan) {
    vsp_stream *stream = user;
    if (stream->target) {
        return -1;
    }
    stream->target =
        vsp_pool_take(stream->pool, stream->is_alpha ? VSP_SHELF_ALPHA : VSP_SHELF_COLOR, size_bytes);
    if (!stream->target) {
        stream->ran_out_of_memory = true;
        return -1;
    }
    /* It is not cleared: libvpx writes each pixel that it reads or shows, and never touches the rows of
     * the border, which so take no memory. */
    *loan = (vpx_codec_frame_buffer_t){stream->target->data, size_bytes, NULL};
    return 0;
}

/* libvpx holds on to a picture while any slot names it, even a slot that is never read again. */
static int ignore_release(void *user, vpx_codec_frame_buffer_t *loan) {
    (void)user;
    (void)loan;
    return 0;
}

static bool open_context(vsp_stream *stream) {
    bool is_vp9 = stream->codec == VSP_CODEC_VP9;
    vpx_codec_dec_cfg_t config = {.threads = 1};
    stream->is_open = vpx_codec_dec_init(&stream->context, is_vp9 ? vpx_codec_vp9_dx() : vpx_codec_vp8_dx(),
                                         &config, 0) == VPX_CODEC_OK;
    if (!stream->is_open || !is_vp9) {
        return stream->is_open;
    }
    stream->scratch =
        vsp_allocate(stream->heap, VSP_MEMORY_OTHER, (size_t)stream->track->max_packet_bytes + INDEX_BYTES);
    return stream->scratch && vpx_codec_set_frame_buffer_functions(&stream->context, lend_buffer,
                                                                   ignore_release, stream) == VPX_CODEC_OK;
}

void vsp_stream_close(vsp_stream *stream) {
    if (stream->is_open) {
        vpx_codec_destroy(&stream->context);
        stream->is_open = false;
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
    shown->plane_count = stream->is_alpha ? 1 : 3;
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
    vsp_buffer_assign(&shown->buffer,
                      packet->shown_slot >= 0 ? stream->slots[packet->shown_slot] : stream->target);
    return shown->buffer != NULL;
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

/* libvpx also says that it is out of memory when a partition starts with a wrong marker bit. */
static bool lacked_memory(vsp_stream *stream, vpx_codec_err_t result) {
    const char *detail = vpx_codec_error_detail(&stream->context);
    return stream->ran_out_of_memory ||
           (result == VPX_CODEC_MEM_ERROR && !(detail && strstr(detail, "bool decoder")));
}

static vsp_error_code decode_packet(vsp_stream *stream, const vsp_packet *packet) {
    if (packet->flags & VSP_PACKET_DAMAGED) {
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
    vpx_codec_err_t result =
        stream->codec == VSP_CODEC_VP9 ? feed_vp9(stream, packet) : feed_vp8(stream, packet);
    if (result != VPX_CODEC_OK) {
        return lacked_memory(stream, result) ? VSP_ERROR_MEMORY : VSP_ERROR_DAMAGED;
    }
    if ((packet->flags & VSP_PACKET_SHOWN) && !take_shown(stream, packet)) {
        return VSP_ERROR_DAMAGED;
    }
    if (stream->codec == VSP_CODEC_VP9) {
        update_slots(stream, packet);
    }
    return VSP_OK;
}

/* libvpx starts afresh at the next key frame, so nothing that the fault left behind can matter. */
static void fail(vsp_stream *stream, vsp_error_code code, int32_t frame) {
    vsp_stream_drop_buffers(stream);
    vsp_stream_close(stream);
    stream->fault = (vsp_fault){code, frame, stream->is_alpha};
}

void vsp_stream_decode(vsp_stream *stream, int32_t frame) {
    const vsp_track_frame *place = &stream->track->frames[frame];
    int32_t end = place->first_packet + place->packet_count;
    if (place->key_frame < 0) {
        fail(stream, VSP_ERROR_DAMAGED, frame);
        return;
    }
    for (int32_t at = place->key_frame == frame ? place->key_packet : place->first_packet; at < end; at++) {
        const vsp_packet *packet = &stream->track->packets[at];
        if (packet->flags & VSP_PACKET_KEY) {
            vsp_stream_drop_buffers(stream);
            stream->fault.code = VSP_OK;
        }
        vsp_error_code code = stream->fault.code == VSP_OK ? decode_packet(stream, packet) : VSP_OK;
        if (code != VSP_OK) {
            fail(stream, code, frame);
        }
    }
}
