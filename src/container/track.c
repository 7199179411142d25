#include "container/track.h"

#include "base/numbers.h"
#include "container/frame_header.h"

#include <inttypes.h>

enum {
    MAX_GROWTH = 64,
    FREE_GROWTH_PIXELS = 2048 * 2048 /* Any clip may grow to this. */
};

/* Hidden frames and layers cost memory too, so they have a limit that follows from max_frames. */
static bool check_packet_count(const vsp_indexer *indexer, int32_t count) {
    int64_t limit = VSP_MIN((int64_t)indexer->limits->max_frames * 2 + VSP_MAX_SUPERFRAME_PARTS, INT32_MAX);
    return count < limit || VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                                     "it has more hidden frames than the limit of %" PRId32
                                     " frames allows; encode the clip again, or raise max_frames",
                                     indexer->limits->max_frames);
}

static void note_header(vsp_track_builder *stream, const vsp_frame_header *header) {
    if (header->key && !stream->has_key) {
        stream->has_key = true;
        stream->first_width = header->width;
        stream->first_height = header->height;
        stream->track->chroma_shift_x = header->chroma_shift_x;
        stream->track->chroma_shift_y = header->chroma_shift_y;
        stream->track->bit_depth = header->bit_depth;
    }
    vsp_track *track = stream->track;
    int32_t chroma_quarters = 8 >> (header->chroma_shift_x + header->chroma_shift_y);
    track->max_pixel_bits =
        VSP_MAX(track->max_pixel_bits, (4 + chroma_quarters) * (header->bit_depth > 8 ? 4 : 2));
    if (header->width > 0 && stream->has_key) {
        track->max_width = VSP_MAX(track->max_width, header->width);
        track->max_height = VSP_MAX(track->max_height, header->height);
        track->changes_size |= header->width != stream->first_width || header->height != stream->first_height;
    }
    if (header->width > 0) {
        stream->width = header->width;
        stream->height = header->height;
    }
}

/* Every picture is shown at the size of the first, so a far larger one only wastes memory. libvpx keeps room
 * for the widest and the tallest together. */
static bool has_outgrown(const vsp_track_builder *stream, const vsp_frame_header *header) {
    int64_t pixels = (int64_t)VSP_MAX(header->width, stream->track->max_width) *
                     VSP_MAX(header->height, stream->track->max_height);
    return stream->has_key && pixels > FREE_GROWTH_PIXELS &&
           pixels > (int64_t)MAX_GROWTH * stream->first_width * stream->first_height;
}

/* Until the stream is finished, a packet's `live_slots` holds the slots that it reads. */
static bool describe_packet(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec,
                            vsp_bytes data, vsp_packet *packet) {
    vsp_frame_header header;
    bool sound = vsp_frame_header_parse(codec, data, &header);
    if (sound && (header.key || header.intra_only) &&
        !vsp_indexer_check_size(indexer, "a frame", (uint64_t)header.width, (uint64_t)header.height)) {
        return false;
    }
    if (sound && (header.key || header.intra_only) && has_outgrown(stream, &header)) {
        return VSP_FAIL(
            indexer->error, VSP_ERROR_LIMIT,
            "its pictures grow from %" PRId32 "x%" PRId32 " to %" PRId32 "x%" PRId32
            ", over the limit of %d times the first one's pixels; encode the clip again at one size",
            stream->first_width, stream->first_height, header.width, header.height, MAX_GROWTH);
    }
    sound = sound && VSP_MAX(header.width, header.height) <= indexer->limits->max_dimension &&
            !has_outgrown(stream, &header) && (header.key || !stream->after_gap);
    stream->after_gap = false;
    *packet = (vsp_packet){.data = data.data,
                           .size_bytes = (uint32_t)data.size_bytes,
                           .flags = VSP_PACKET_DAMAGED | VSP_PACKET_SHOWN,
                           .shown_slot = -1};
    if (sound) {
        packet->flags = (header.key ? VSP_PACKET_KEY : 0) | (header.shown ? VSP_PACKET_SHOWN : 0);
        packet->refreshed_slots = header.refreshed_slots;
        packet->live_slots = header.read_slots;
        packet->shown_slot = header.shown_slot;
        note_header(stream, &header);
    }
    return true;
}

bool vsp_track_add(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec, vsp_bytes data,
                   unsigned *flags) {
    *flags = 0;
    if (data.size_bytes == 0) {
        return true;
    }
    vsp_track *track = stream->track;
    vsp_bytes parts[VSP_MAX_SUPERFRAME_PARTS];
    int count = vsp_superframe_split(codec, data, parts);
    if (count == 0) {
        parts[count++] = (vsp_bytes){data.data, 0}; /* No header parses from this. */
    }
    for (int i = 0; i < count; i++) {
        if (!check_packet_count(indexer, track->packet_count)) {
            return false;
        }
        vsp_packet *packets = vsp_indexer_grow(indexer, track->packets, &stream->packet_capacity,
                                               (size_t)track->packet_count, sizeof *packets);
        if (!packets) {
            return false;
        }
        track->packets = packets;
        if (!describe_packet(stream, indexer, codec, parts[i], &packets[track->packet_count])) {
            return false;
        }
        *flags |= packets[track->packet_count++].flags;
    }
    return true;
}

void vsp_track_drop_undecodable(vsp_track_builder *stream) {
    if (!stream->has_key) {
        stream->track->packet_count = 0;
    }
}

/* One past the last waiting packet that is shown, or 0. */
static int32_t end_of_shown(const vsp_track_builder *stream) {
    for (int32_t end = stream->track->packet_count; end > stream->framed_packets; end--) {
        if (stream->track->packets[end - 1].flags & VSP_PACKET_SHOWN) {
            return end;
        }
    }
    return 0;
}

bool vsp_track_end_frame(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t frame, bool present) {
    vsp_track *track = stream->track;
    vsp_track_frame *frames =
        vsp_indexer_grow(indexer, track->frames, &stream->frame_capacity, (size_t)frame, sizeof *frames);
    if (!frames) {
        return false;
    }
    track->frames = frames;
    if (frame == 0) {
        stream->key_packet = stream->key_frame = -1;
    }
    int32_t first = stream->framed_packets;
    int32_t shown_end = present ? end_of_shown(stream) : 0;
    int32_t end = shown_end > 0 ? shown_end : present ? track->packet_count : first;
    for (int32_t i = first; i < end; i++) {
        const vsp_packet *packet = &track->packets[i];
        if (packet->flags & VSP_PACKET_KEY) {
            stream->key_packet = i;
            stream->key_frame = frame;
        }
        stream->irregular |= i > first || !(packet->flags & VSP_PACKET_SHOWN) || packet->shown_slot >= 0;
    }
    stream->framed_packets = end;
    frames[frame] = (vsp_track_frame){first, end - first, stream->key_packet, stream->key_frame};
    /* A frame that shows the picture before it needs that picture's key frame, not a hidden one since. */
    if (shown_end == 0 && frame > 0) {
        frames[frame].key_packet = frames[frame - 1].key_packet;
        frames[frame].key_frame = frames[frame - 1].key_frame;
    }
    return true;
}

static void find_live_slots(vsp_track *track) {
    unsigned live = 0;
    for (int32_t i = track->packet_count - 1; i >= 0; i--) {
        vsp_packet *packet = &track->packets[i];
        unsigned read = packet->live_slots;
        packet->live_slots = (uint8_t)live;
        /* After damage, decoding goes on from a key frame, which reads nothing. */
        live = packet->flags & VSP_PACKET_DAMAGED ? 0 : (live & ~(unsigned)packet->refreshed_slots) | read;
    }
}

static int32_t count_pictures(const int32_t pictures[VSP_SLOT_COUNT], unsigned slots) {
    int32_t count = 0;
    for (int slot = 0; slot < VSP_SLOT_COUNT; slot++) {
        if (!(slots >> slot & 1)) {
            continue;
        }
        count++;
        for (int other = slot + 1; other < VSP_SLOT_COUNT; other++) {
            slots &= ~((unsigned)(pictures[other] == pictures[slot]) << other);
        }
    }
    return count;
}

static void find_peak_pictures(vsp_track *track) {
    int32_t pictures[VSP_SLOT_COUNT] = {0}; /* The packet that each slot's picture came from. */
    int32_t held = 0;
    for (int32_t i = 0; i < track->packet_count; i++) {
        const vsp_packet *packet = &track->packets[i];
        track->peak_pictures = VSP_MAX(track->peak_pictures, held + (packet->shown_slot < 0));
        for (int slot = 0; slot < VSP_SLOT_COUNT; slot++) {
            pictures[slot] = packet->refreshed_slots >> slot & 1 ? i : pictures[slot];
        }
        held = count_pictures(pictures, packet->live_slots);
        int32_t named = count_pictures(pictures, (1U << VSP_SLOT_COUNT) - 1);
        track->named_pictures = VSP_MAX(track->named_pictures, named);
    }
}

static bool shrink_arrays(vsp_track *track, const vsp_indexer *indexer, int32_t frame_count) {
    vsp_packet *packets = vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, track->packets,
                                         (size_t)track->packet_count, sizeof *packets);
    if (packets) {
        track->packets = packets;
        vsp_track_frame *frames = vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, track->frames,
                                                 (size_t)frame_count, sizeof *frames);
        if (frames) {
            track->frames = frames;
            return true;
        }
    }
    return VSP_FAIL_MEMORY(indexer->error, "the clip's index");
}

bool vsp_track_finish(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec,
                      int32_t frame_count) {
    vsp_track *track = stream->track;
    track->packet_count = stream->framed_packets;
    if (track->packet_count == 0) {
        vsp_free(indexer->heap, track->packets);
        vsp_free(indexer->heap, track->frames);
        *track = (vsp_track){0};
        return true;
    }
    for (int32_t i = 0; i < track->packet_count; i++) {
        track->max_packet_bytes = VSP_MAX(track->max_packet_bytes, track->packets[i].size_bytes);
    }
    if (codec == VSP_CODEC_VP9) {
        find_live_slots(track);
        find_peak_pictures(track);
    }
    return shrink_arrays(track, indexer, frame_count);
}
