#include "codec/decoder.h"

#include "base/lock.h"
#include "base/numbers.h"
#include "codec/stream.h"

struct vsp_decoder {
    vsp_heap *heap;
    int32_t part_count;
    /* Set when a step begins, and never by a part that runs. */
    int32_t step_frame;
    int32_t last_frames[VSP_PARTS]; /* -1: none. */
    vsp_stream streams[VSP_PARTS];
};

vsp_decoder *vsp_decoder_create(vsp_heap *heap) {
    vsp_decoder *decoder = vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *decoder);
    if (decoder) {
        decoder->heap = heap;
    }
    return decoder;
}

void vsp_decoder_attach(vsp_decoder *decoder, vsp_codec codec, const vsp_track *color, const vsp_track *alpha,
                        vsp_pool *pool) {
    decoder->part_count = alpha->packet_count > 0 ? VSP_PARTS : 1;
    vsp_stream_init(&decoder->streams[VSP_PART_COLOR], color, codec, false, pool);
    vsp_stream_init(&decoder->streams[VSP_PART_ALPHA], alpha, codec, true, pool);
    vsp_decoder_reset(decoder);
}

void vsp_decoder_reset(vsp_decoder *decoder) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_stream_drop_buffers(&decoder->streams[part]);
        decoder->last_frames[part] = -1;
    }
}

void vsp_decoder_destroy(vsp_decoder *decoder) {
    vsp_decoder_reset(decoder);
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_stream_close(&decoder->streams[part]);
    }
    vsp_free(decoder->heap, decoder);
}

/* Each stream goes on from where it is, or else from its own key frame: the two need not agree. */
static int32_t next_frame(const vsp_decoder *decoder, int part, int32_t target) {
    int32_t key = decoder->streams[part].track->frames[target].key_frame;
    int32_t start = key < 0 ? target : key;
    int32_t last = decoder->last_frames[part];
    return last >= start && last <= target ? last + 1 : start;
}

int32_t vsp_decoder_cost(const vsp_decoder *decoder, int32_t target) {
    int32_t cost = 0;
    for (int part = 0; part < decoder->part_count; part++) {
        cost += target + 1 - next_frame(decoder, part, target);
    }
    return cost;
}

int32_t vsp_decoder_frame(const vsp_decoder *decoder) {
    int32_t frame = decoder->last_frames[VSP_PART_COLOR];
    return frame == decoder->last_frames[decoder->part_count - 1] ? frame : -1;
}

unsigned vsp_decoder_begin(vsp_decoder *decoder, int32_t target) {
    decoder->step_frame = target;
    for (int part = 0; part < decoder->part_count; part++) {
        decoder->step_frame = VSP_MIN(decoder->step_frame, next_frame(decoder, part, target));
    }
    unsigned parts = 0;
    for (int part = 0; part < decoder->part_count; part++) {
        if (next_frame(decoder, part, target) == decoder->step_frame) {
            decoder->last_frames[part] = decoder->step_frame;
            parts |= 1U << part;
        }
    }
    return parts;
}

void vsp_decoder_run(vsp_decoder *decoder, vsp_part part) {
    VSP_ASSERT_UNLOCKED();
    vsp_stream_decode(&decoder->streams[part], decoder->step_frame);
}

static vsp_fault take_picture(vsp_stream *stream, int32_t frame, int32_t width, int32_t height,
                              vsp_picture *picture) {
    if (stream->fault.code != VSP_OK) {
        return stream->fault;
    }
    vsp_shelf shelf = stream->is_alpha ? VSP_SHELF_ALPHA_COPY : VSP_SHELF_COLOR_COPY;
    vsp_fault fault = {VSP_OK, frame, stream->is_alpha};
    if (stream->shown.plane_count == 0) {
        fault.code = VSP_ERROR_DAMAGED;
    } else if (!vsp_picture_normalise(picture, &stream->shown, width, height, stream->pool, shelf)) {
        fault.code = VSP_ERROR_MEMORY;
    }
    return fault;
}

vsp_fault vsp_decoder_take(vsp_decoder *decoder, int32_t width, int32_t height,
                           vsp_picture pictures[VSP_PARTS]) {
    int32_t frame = vsp_decoder_frame(decoder);
    vsp_fault fault = {VSP_OK, frame, false};
    pictures[VSP_PART_COLOR] = pictures[VSP_PART_ALPHA] = (vsp_picture){0};
    for (int part = 0; part < decoder->part_count && fault.code == VSP_OK; part++) {
        vsp_stream *stream = &decoder->streams[part];
        if (stream->track->frames[frame].packet_count > 0) {
            fault = take_picture(stream, frame, width, height, &pictures[part]);
        }
    }
    if (fault.code != VSP_OK) {
        vsp_buffer_assign(&pictures[VSP_PART_COLOR].buffer, NULL);
    }
    return fault;
}
