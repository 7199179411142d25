#include "container/track.h"

#include "base/numbers.h"

#include <inttypes.h>

enum {
    MAX_GROWTH = 64,
    FREE_GROWTH_PIXELS = 2048 * 2048 /* Any clip may grow to this. */
};

void vsp_track_begin(vsp_track_builder *stream, vsp_track *track, int32_t first_frame, int32_t key_frame) {
    *stream = (vsp_track_builder){
        .track = track, .run.first_frame = first_frame, .has_key = key_frame >= 0, .key_frame = key_frame};
}

/* Hidden frames and layers cost memory too, so they have a limit that follows from max_frames. */
static bool check_packet_count(const vsp_indexer *indexer, int32_t count) {
    int64_t limit = VSP_MIN((int64_t)indexer->limits->max_frames * 2 + VSP_MAX_SUPERFRAME_PARTS, INT32_MAX);
    return count < limit || VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                                     "it has more hidden frames than the limit of %" PRId32
                                     " frames allows; encode the clip again, or raise max_frames",
                                     indexer->limits->max_frames);
}

/* Up to format 1.2, a clip of lower density starts with a hidden key frame of the trim's size. The key frame
 * after it is the first that is decoded. */
static bool follows_blank_key(const vsp_track_builder *stream, const vsp_frame_header *header) {
    return stream->run.first_frame == 0 && stream->framed_packets == 0 && stream->run.packet_count == 1 &&
           !(stream->run.packets[0].flags & VSP_PACKET_SHOWN) && header->width <= stream->shown_width &&
           header->height <= stream->shown_height;
}

static void note_header(vsp_track_builder *stream, const vsp_frame_header *header) {
    if (header->key && !stream->has_key) {
        stream->shown_width = header->width;
        stream->shown_height = header->height;
    }
    if (header->key && (!stream->has_key || follows_blank_key(stream, header))) {
        stream->has_key = true;
        stream->track->max_width = stream->track->max_height = stream->track->max_pixel_bits = 0;
        stream->track->first_width = header->width;
        stream->track->first_height = header->height;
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
        track->changes_size |=
            header->width != stream->track->first_width || header->height != stream->track->first_height;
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
           pixels > (int64_t)MAX_GROWTH * stream->track->first_width * stream->track->first_height;
}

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
            stream->track->first_width, stream->track->first_height, header.width, header.height, MAX_GROWTH);
    }
    sound = sound && VSP_MAX(header.width, header.height) <= indexer->limits->max_dimension &&
            !has_outgrown(stream, &header) && (header.key || !stream->after_gap);
    stream->after_gap = false;
    *packet = (vsp_packet){.data = data.data,
                           .size_bytes = (uint32_t)data.size_bytes,
                           .flags = VSP_PACKET_DAMAGED | VSP_PACKET_SHOWN};
    if (sound) {
        packet->flags = (header.key ? VSP_PACKET_KEY : 0) | (header.shown ? VSP_PACKET_SHOWN : 0) |
                        (header.shows_slot ? VSP_PACKET_SHOWS_SLOT : 0);
        packet->refreshed_slots = header.refreshed_slots;
        packet->read_slots = header.read_slots;
        note_header(stream, &header);
    }
    return true;
}

static bool add_packet(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_packet packet) {
    vsp_packet_run *run = &stream->run;
    int32_t number = stream->earlier_packets + run->packet_count;
    vsp_packet *packets = vsp_indexer_grow(indexer, run->packets, &stream->packet_capacity,
                                           (size_t)run->packet_count, sizeof *packets);
    run->packets = packets ? packets : run->packets;
    vsp_slot_use *uses =
        vsp_indexer_grow(indexer, stream->uses, &stream->use_capacity, (size_t)number, sizeof *uses);
    stream->uses = uses ? uses : stream->uses;
    if (!packets || !uses) {
        return false;
    }
    packets[run->packet_count++] = packet;
    uses[number] = (vsp_slot_use){packet.flags, packet.read_slots, packet.refreshed_slots, 0};
    return true;
}

bool vsp_track_add(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec, vsp_bytes data,
                   unsigned *flags) {
    *flags = 0;
    if (data.size_bytes == 0) {
        return true;
    }
    vsp_bytes parts[VSP_MAX_SUPERFRAME_PARTS];
    int count = vsp_superframe_split(codec, data, parts);
    if (count == 0) {
        parts[count++] = (vsp_bytes){data.data, 0}; /* No header parses from this. */
    }
    for (int i = 0; i < count; i++) {
        vsp_packet packet;
        if (!check_packet_count(indexer, stream->earlier_packets + stream->run.packet_count) ||
            !describe_packet(stream, indexer, codec, parts[i], &packet) ||
            !add_packet(stream, indexer, packet)) {
            return false;
        }
        *flags |= packet.flags;
    }
    return true;
}

void vsp_track_drop_undecodable(vsp_track_builder *stream) {
    if (!stream->has_key) {
        stream->run.packet_count = stream->framed_packets;
    }
}

/* One past the last waiting packet that is shown, or 0. */
static int32_t end_of_shown(const vsp_track_builder *stream) {
    for (int32_t end = stream->run.packet_count; end > stream->framed_packets; end--) {
        if (stream->run.packets[end - 1].flags & VSP_PACKET_SHOWN) {
            return end;
        }
    }
    return 0;
}

static int32_t last_listed_key(const vsp_track *track) {
    return track->key_count > 0 ? track->keys[track->key_count - 1].key_frame : -1;
}

static bool list_key(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t frame) {
    vsp_track *track = stream->track;
    if (stream->key_frame == last_listed_key(track)) {
        return true;
    }
    vsp_key_span *keys =
        vsp_indexer_grow(indexer, track->keys, &stream->key_capacity, (size_t)track->key_count, sizeof *keys);
    if (keys) {
        track->keys = keys;
        keys[track->key_count++] = (vsp_key_span){frame, stream->key_frame};
    }
    return keys != NULL;
}

bool vsp_track_end_frame(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t frame, bool present) {
    vsp_packet_run *run = &stream->run;
    size_t place = (size_t)(frame - run->first_frame);
    vsp_frame_packets *frames =
        vsp_indexer_grow(indexer, run->frames, &stream->frame_capacity, place, sizeof *frames);
    if (!frames) {
        return false;
    }
    run->frames = frames;
    int32_t first = stream->framed_packets;
    int32_t shown_end = present ? end_of_shown(stream) : 0;
    int32_t end = shown_end > 0 ? shown_end : present ? run->packet_count : first;
    /* A frame that shows the picture before it needs that picture's key frame, not a hidden one since. */
    bool is_new_picture = shown_end > 0 || frame == 0;
    int32_t start = first;
    for (int32_t i = first; i < end; i++) {
        uint8_t flags = run->packets[i].flags;
        stream->track->max_packet_bytes =
            VSP_MAX(stream->track->max_packet_bytes, run->packets[i].size_bytes);
        if (flags & VSP_PACKET_KEY) {
            start = is_new_picture ? i : first;
            stream->key_frame = frame;
        }
        stream->irregular |= i > first || !(flags & VSP_PACKET_SHOWN) || (flags & VSP_PACKET_SHOWS_SLOT);
    }
    stream->framed_packets = end;
    stream->track->has_packets |= end > first;
    frames[place] = (vsp_frame_packets){start, end - start};
    return !is_new_picture || list_key(stream, indexer, frame);
}

bool vsp_track_is_between_frames(const vsp_track_builder *stream) {
    return stream->framed_packets == stream->run.packet_count &&
           stream->key_frame == last_listed_key(stream->track);
}

void vsp_track_next_run(vsp_track_builder *stream, int32_t first_frame) {
    stream->earlier_packets += stream->run.packet_count;
    stream->run.packet_count = stream->framed_packets = 0;
    stream->run.first_frame = first_frame;
}

static void find_live_slots(vsp_slot_use *uses, int32_t count, uint8_t live) {
    for (int32_t i = count - 1; i >= 0; i--) {
        uses[i].live_slots = live;
        /* After damage, decoding goes on from a key frame, which reads nothing. */
        live =
            uses[i].flags & VSP_PACKET_DAMAGED ? 0 : (live & ~uses[i].refreshed_slots) | uses[i].read_slots;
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

static void find_peak_pictures(vsp_track *track, const vsp_slot_use *uses, int32_t count) {
    int32_t pictures[VSP_SLOT_COUNT] = {0}; /* The packet that each slot's picture came from. */
    int32_t held = 0;
    for (int32_t i = 0; i < count; i++) {
        track->peak_pictures = VSP_MAX(track->peak_pictures, held + !(uses[i].flags & VSP_PACKET_SHOWS_SLOT));
        for (int slot = 0; slot < VSP_SLOT_COUNT; slot++) {
            pictures[slot] = uses[i].refreshed_slots >> slot & 1 ? i : pictures[slot];
        }
        held = count_pictures(pictures, uses[i].live_slots);
        int32_t named = count_pictures(pictures, (1U << VSP_SLOT_COUNT) - 1);
        track->named_pictures = VSP_MAX(track->named_pictures, named);
    }
}

void vsp_track_finish(vsp_track_builder *stream, vsp_codec codec, uint8_t live_slots) {
    stream->run.packet_count = stream->framed_packets;
    int32_t count = stream->earlier_packets + stream->run.packet_count;
    if (codec == VSP_CODEC_VP9) {
        find_live_slots(stream->uses, count, live_slots);
        find_peak_pictures(stream->track, stream->uses, count);
    }
}

vsp_packet_run vsp_track_take_run(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t end_frame) {
    vsp_packet_run run = stream->run;
    if (run.packet_count == 0) {
        return (vsp_packet_run){0};
    }
    stream->run = (vsp_packet_run){0};
    for (int32_t i = 0; i < run.packet_count; i++) {
        run.packets[i].live_slots = stream->uses[i].live_slots;
    }
    run.packets = vsp_indexer_shrink(indexer, run.packets, (size_t)run.packet_count, sizeof *run.packets);
    run.frames =
        vsp_indexer_shrink(indexer, run.frames, (size_t)(end_frame - run.first_frame), sizeof *run.frames);
    return run;
}

void vsp_track_builder_free(vsp_track_builder *stream, vsp_heap *heap) {
    vsp_free(heap, stream->run.packets);
    vsp_free(heap, stream->run.frames);
    vsp_free(heap, stream->uses);
}
