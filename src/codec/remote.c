#include "codec/remote.h"

#include "base/list.h"
#include "codec/stream.h"

/* The packets' bytes follow. */
typedef struct errand {
    uint32_t name;
    unsigned parts;
    bool ends, takes_short_cuts;
    vsp_codec codec;
    struct {
        uint32_t max_packet_bytes;
        bool has_masks;
        int32_t frame, count;
        vsp_packet packets[VSP_MAX_STEP_PACKETS];
    } steps[VSP_PARTS];
} errand;

/* Rows go with the gaps between them, so that a plane is one copy. */
static size_t plane_bytes(const vsp_picture *picture, int32_t at) {
    const vsp_plane *plane = &picture->planes[at];
    return (size_t)plane->stride_bytes * (size_t)(plane->height - 1) +
           (size_t)plane->width * (picture->bit_depth > 8 ? 2 : 1);
}

/* ---- In the engine ---- */

void vsp_remote_send(const vsp_post *post, int32_t helper, uint32_t name, vsp_decoder *decoder,
                     unsigned parts) {
    errand sent = {.name = name, .parts = parts};
    vsp_piece pieces[1 + VSP_PARTS * VSP_MAX_STEP_PACKETS] = {{&sent, sizeof sent}};
    int32_t count = 1;
    for (vsp_part part = 0; part < VSP_PARTS; part++) {
        if (!(parts >> part & 1)) {
            continue;
        }
        vsp_feed step = vsp_decoder_get_feed(decoder, part);
        vsp_stream_drop_buffers(step.stream);
        vsp_stream_close(step.stream);
        sent.codec = step.stream->codec;
        sent.takes_short_cuts = step.stream->takes_short_cuts;
        sent.steps[part].max_packet_bytes = step.stream->track->max_packet_bytes;
        sent.steps[part].has_masks = step.stream->track->has_masks;
        sent.steps[part].frame = step.frame;
        sent.steps[part].count = step.packet_count;
        for (int32_t at = 0; at < step.packet_count; at++) {
            sent.steps[part].packets[at] = step.packets[at];
            pieces[count++] = (vsp_piece){step.packets[at].data, step.packets[at].size_bytes};
        }
    }
    post->send(helper, pieces, count);
}

void vsp_remote_end(const vsp_post *post, int32_t helper, uint32_t name, unsigned parts) {
    post->send(helper, &(vsp_piece){&(errand){.name = name, .parts = parts, .ends = true}, sizeof(errand)},
               1);
}

static void receive_picture(const vsp_post *post, const vsp_picture *picture, vsp_feed step) {
    vsp_stream *stream = step.stream;
    size_t size_bytes = 0;
    for (int32_t at = 0; at < picture->plane_count; at++) {
        size_bytes += plane_bytes(picture, at);
    }
    if (size_bytes == 0) {
        return;
    }
    vsp_buffer *buffer =
        vsp_pool_take(stream->pool, stream->is_alpha ? VSP_SHELF_ALPHA : VSP_SHELF_COLOR, size_bytes);
    post->read(buffer ? buffer->data : NULL, size_bytes);
    if (!buffer) {
        stream->fault = (vsp_fault){VSP_ERROR_MEMORY, step.frame, stream->is_alpha};
        return;
    }
    stream->shown = *picture;
    stream->shown.buffer = buffer;
    const uint8_t *data = buffer->data;
    for (int32_t at = 0; at < picture->plane_count; data += plane_bytes(picture, at++)) {
        stream->shown.planes[at].data = data;
    }
}

void vsp_remote_receive(const vsp_post *post, const vsp_remote_answer *answer, vsp_decoder *decoder) {
    for (vsp_part part = 0; part < VSP_PARTS; part++) {
        if (answer->parts >> part & 1) {
            vsp_feed step = vsp_decoder_get_feed(decoder, part);
            step.stream->fault = answer->faults[part];
            receive_picture(post, &answer->pictures[part], step);
        }
    }
}

/* ---- In a helper ---- */

typedef struct stand_in {
    uint32_t name;
    vsp_track track;
    vsp_stream stream;
    vsp_link in_helper;
} stand_in;

struct vsp_helper {
    vsp_post post;
    vsp_heap *heap;
    vsp_link stand_ins;
    vsp_key_span all_frames; /* The engine sends nothing that has no key frame. */
};

vsp_helper *vsp_helper_create(const vsp_post *post) {
    vsp_heap *heap = vsp_heap_create(NULL);
    vsp_helper *helper = heap ? vsp_allocate(heap, VSP_MEMORY_OTHER, sizeof *helper) : NULL;
    if (helper) {
        *helper = (vsp_helper){.post = *post, .heap = heap};
        vsp_list_init(&helper->stand_ins);
    } else if (heap) {
        vsp_heap_destroy(heap);
    }
    return helper;
}

static stand_in *find_stand_in(const vsp_helper *helper, uint32_t name, vsp_part part) {
    VSP_EACH (stand_in, each, &helper->stand_ins, in_helper) {
        if (each->name == name && each->stream.is_alpha == (part == VSP_PART_ALPHA)) {
            return each;
        }
    }
    return NULL;
}

static stand_in *add_stand_in(vsp_helper *helper, const errand *given, vsp_part part) {
    vsp_pool *pool = vsp_pool_create(helper->heap);
    stand_in *added = pool ? vsp_allocate(helper->heap, VSP_MEMORY_OTHER, sizeof *added) : NULL;
    if (!added) {
        vsp_pool_close(pool);
        return NULL;
    }
    *added = (stand_in){.name = given->name,
                        .track = {.keys = &helper->all_frames,
                                  .key_count = 1,
                                  .max_packet_bytes = given->steps[part].max_packet_bytes,
                                  .has_masks = given->steps[part].has_masks},
                        .stream = {.track = &added->track,
                                   .pool = pool,
                                   .heap = helper->heap,
                                   .codec = given->codec,
                                   .is_alpha = part == VSP_PART_ALPHA,
                                   .takes_short_cuts = given->takes_short_cuts,
                                   .allowed_threads = 1}};
    vsp_pool_count_decoder(pool, 1);
    vsp_list_append(&helper->stand_ins, &added->in_helper);
    return added;
}

static void free_stand_in(vsp_helper *helper, stand_in *ended) {
    if (ended) {
        vsp_stream_drop_buffers(&ended->stream);
        vsp_stream_close(&ended->stream);
        vsp_pool_count_decoder(ended->stream.pool, -1);
        vsp_pool_close(ended->stream.pool);
        vsp_list_remove(&ended->in_helper);
        vsp_free(helper->heap, ended);
    }
}

/* Returns NULL when out of memory. */
static const vsp_stream *run_part(vsp_helper *helper, errand *given, vsp_part part) {
    stand_in *used = find_stand_in(helper, given->name, part);
    used = used ? used : add_stand_in(helper, given, part);
    uint8_t *bytes =
        used ? vsp_allocate(helper->heap, VSP_MEMORY_OTHER, given->steps[part].max_packet_bytes + 1U) : NULL;
    for (int32_t at = 0; bytes && at < given->steps[part].count; at++) {
        vsp_packet *packet = &given->steps[part].packets[at];
        /* A damaged one is never decoded, and may have any size. */
        helper->post.read(packet->flags & VSP_PACKET_DAMAGED ? NULL : bytes, packet->size_bytes);
        packet->data = bytes;
        vsp_stream_decode(&used->stream, given->steps[part].frame, packet, 1);
    }
    const vsp_stream *stream = bytes ? &used->stream : NULL;
    vsp_free(helper->heap, bytes);
    return stream;
}

bool vsp_helper_serve(vsp_helper *helper) {
    errand given;
    helper->post.read(&given, sizeof given);
    vsp_remote_answer answer = {.name = given.name, .parts = given.parts};
    vsp_piece pieces[1 + VSP_PARTS * 3] = {{&answer, sizeof answer}};
    int32_t count = 1;
    for (vsp_part part = 0; part < VSP_PARTS; part++) {
        if (!(given.parts >> part & 1)) {
            continue;
        }
        if (given.ends) {
            free_stand_in(helper, find_stand_in(helper, given.name, part));
            continue;
        }
        const vsp_stream *stream = run_part(helper, &given, part);
        if (!stream) {
            return false;
        }
        answer.peak_bytes[part] = stream->peak_bytes;
        answer.faults[part] = stream->fault;
        answer.pictures[part] = stream->shown;
        for (int32_t at = 0; at < stream->shown.plane_count; at++) {
            pieces[count++] = (vsp_piece){stream->shown.planes[at].data, plane_bytes(&stream->shown, at)};
        }
    }
    if (!given.ends) {
        helper->post.send(0, pieces, count);
    }
    vsp_heap_sweep(helper->heap);
    return true;
}
