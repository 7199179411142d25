#include "codec/decoder.h"

#include "base/lock.h"
#include "base/numbers.h"
#include "codec/libvpx.h"
#include "codec/stream.h"

enum {
    /* Encoders put up to this many hidden frames in a row, and those should not make a frame seem far off. */
    USUAL_HIDDEN_PACKETS = 8
};

/* Where a stream is once the step under way has run. Only beginning a step changes it. */
typedef struct place {
    int32_t frame;                 /* -1: nowhere. */
    int32_t fed_count, left_count; /* Of the frame's packets. */
    const vsp_packet *packets;     /* Of the last step. */
    int32_t packet_count;
} place;

struct vsp_decoder {
    vsp_heap *heap;
    int32_t part_count;
    place places[VSP_PARTS];
    vsp_stream streams[VSP_PARTS];
};

vsp_decoder *vsp_decoder_create(vsp_heap *heap) {
    vsp_decoder *decoder = vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *decoder);
    if (decoder) {
        decoder->heap = heap;
    }
    return decoder;
}

void vsp_decoder_attach(vsp_decoder *decoder, const vsp_decoder_source *source) {
    decoder->part_count = source->tracks[VSP_PART_ALPHA]->has_packets ? VSP_PARTS : 1;
    for (int part = 0; part < VSP_PARTS; part++) {
        decoder->streams[part] = (vsp_stream){.track = source->tracks[part],
                                              .pool = source->pool,
                                              .heap = decoder->heap,
                                              .codec = source->codec,
                                              .is_alpha = part == VSP_PART_ALPHA,
                                              .takes_short_cuts = source->takes_short_cuts,
                                              .allowed_threads = 1};
    }
    vsp_decoder_reset(decoder);
}

static int32_t most_threads(const vsp_stream *stream) {
    return vsp_libvpx_most_threads(stream->codec, stream->track);
}

bool vsp_decoder_wants_threads(const vsp_decoder *decoder) {
    return most_threads(&decoder->streams[VSP_PART_COLOR]) > 1;
}

void vsp_decoder_allow_threads(vsp_decoder *decoder, int32_t count) {
    for (vsp_stream *stream = decoder->streams; stream < decoder->streams + decoder->part_count; stream++) {
        stream->allowed_threads = stream->lacks_threads ? 1 : VSP_CLAMP(count, 1, most_threads(stream));
    }
}

void vsp_decoder_reset(vsp_decoder *decoder) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_stream_drop_buffers(&decoder->streams[part]);
        decoder->streams[part].fault.code = VSP_OK;
        decoder->places[part] = (place){.frame = -1};
    }
}

void vsp_decoder_destroy(vsp_decoder *decoder) {
    vsp_decoder_reset(decoder);
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_stream_close(&decoder->streams[part]);
    }
    vsp_free(decoder->heap, decoder);
}

/* The frame that a stream would decode next, and how much of it has been fed. It goes on from where it is, or
 * else from its own key frame: the two streams need not agree. */
static place find_next(const vsp_decoder *decoder, int part, int32_t target) {
    const place *last = &decoder->places[part];
    int32_t key = vsp_track_key_frame(decoder->streams[part].track, target);
    int32_t start = key < 0 ? target : key;
    if (last->frame < start || last->frame > target) {
        return (place){.frame = start};
    }
    return last->left_count > 0 ? *last : (place){.frame = last->frame + 1};
}

int32_t vsp_decoder_distance(const vsp_decoder *decoder, int32_t target) {
    int32_t distance = 0;
    for (int part = 0; part < decoder->part_count; part++) {
        place next = find_next(decoder, part, target);
        distance = VSP_MAX(distance, target + 1 - next.frame + next.left_count / USUAL_HIDDEN_PACKETS);
    }
    return distance;
}

int32_t vsp_decoder_position(const vsp_decoder *decoder) {
    return VSP_MAX(decoder->places[VSP_PART_COLOR].frame, decoder->places[decoder->part_count - 1].frame);
}

int32_t vsp_decoder_frame(const vsp_decoder *decoder) {
    const place *color = &decoder->places[VSP_PART_COLOR];
    const place *other = &decoder->places[decoder->part_count - 1];
    return color->frame == other->frame && color->left_count + other->left_count == 0 ? color->frame : -1;
}

int32_t vsp_decoder_step_frame(const vsp_decoder *decoder, int32_t target) {
    int32_t frame = target;
    for (int part = 0; part < decoder->part_count; part++) {
        frame = VSP_MIN(frame, find_next(decoder, part, target).frame);
    }
    return frame;
}

static void take_packets(place *next, const vsp_packet_run *run) {
    vsp_frame_packets all =
        run->frames ? run->frames[next->frame - run->first_frame] : (vsp_frame_packets){0};
    int32_t left_count = VSP_MAX(all.count - next->fed_count, 0);
    next->packet_count = VSP_MIN(left_count, VSP_MAX_STEP_PACKETS);
    next->packets = left_count > 0 ? &run->packets[all.first + next->fed_count] : NULL;
    next->fed_count += next->packet_count;
    next->left_count = left_count - next->packet_count;
}

unsigned vsp_decoder_begin(vsp_decoder *decoder, int32_t target, const vsp_packet_run runs[VSP_PARTS]) {
    int32_t step_frame = vsp_decoder_step_frame(decoder, target);
    unsigned parts = 0;
    for (int part = 0; part < decoder->part_count; part++) {
        place next = find_next(decoder, part, target);
        if (next.frame == step_frame) {
            take_packets(&next, &runs[part]);
            decoder->places[part] = next;
            parts |= 1U << part;
        }
    }
    return parts;
}

void vsp_decoder_run(vsp_decoder *decoder, vsp_part part) {
    VSP_ASSERT_UNLOCKED();
    const place *step = &decoder->places[part];
    vsp_stream_decode(&decoder->streams[part], step->frame, step->packets, step->packet_count);
}

vsp_feed vsp_decoder_get_feed(vsp_decoder *decoder, vsp_part part) {
    const place *step = &decoder->places[part];
    return (vsp_feed){&decoder->streams[part], step->packets, step->packet_count, step->frame};
}

int64_t vsp_decoder_peak_bytes(const vsp_decoder *decoder) {
    return decoder->streams[VSP_PART_COLOR].peak_bytes + decoder->streams[VSP_PART_ALPHA].peak_bytes;
}

bool vsp_decoder_lacked_memory(const vsp_decoder *decoder) {
    return decoder->streams[VSP_PART_COLOR].fault.code == VSP_ERROR_MEMORY ||
           decoder->streams[VSP_PART_ALPHA].fault.code == VSP_ERROR_MEMORY;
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
    } else if (!vsp_picture_normalise(picture, &stream->shown, width, height, stream->track->turn,
                                      stream->pool, shelf)) {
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
        if (decoder->places[part].fed_count > 0) {
            fault = take_picture(stream, frame, width, height, &pictures[part]);
        }
    }
    if (fault.code != VSP_OK) {
        vsp_buffer_assign(&pictures[VSP_PART_COLOR].buffer, NULL);
    }
    return fault;
}
