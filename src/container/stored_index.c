#include "container/stored_index.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "container/blocks.h"

#include <string.h>

enum {
    MAGIC_BYTES = 8,
    HASH_BYTES = 8,
    /* More than a chunk, a key frame and a stamp take together. */
    MAX_BYTES_PER_FRAME = 64,
    MAX_PICTURES = VSP_SLOT_COUNT + 1
};

#define MAX_TICKS (UINT64_C(1) << 50)

/* It is read twice: to check and count it, and then into arrays of those sizes. */
typedef struct reading {
    vsp_bytes left;
    bool is_broken;
    vsp_stored_index *stored;
    const vsp_limits *limits;
    vsp_frames *frames;       /* NULL the first time. */
    vsp_cue_lists *subtitles; /* Likewise. */
} reading;

/* An unsigned LEB128 number. One that is missing or out of range breaks the reading, and gives `least`. */
static uint64_t take(reading *read, uint64_t least, uint64_t most) {
    uint64_t number = 0;
    for (int shift = 0; shift < 63 && read->left.size_bytes > 0 && !read->is_broken; shift += 7) {
        uint8_t byte = *read->left.data++;
        read->left.size_bytes--;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (!(byte & 0x80)) {
            read->is_broken = number < least || number > most;
            return read->is_broken ? least : number;
        }
    }
    read->is_broken = true;
    return least;
}

static int32_t take_count(reading *read, int32_t least, int32_t most) {
    return (int32_t)take(read, (uint64_t)least, (uint64_t)VSP_MAX(most, 0));
}

static void read_needs(reading *read) {
    vsp_index *index = read->frames ? read->frames->index : &(vsp_index){0};
    index->info.lean &= (vsp_bool)take(read, 0, 1);
    uint64_t most_bytes = VSP_MIN(read->stored->segment_end, INT32_MAX);
    for (vsp_track *track = index->tracks; track < index->tracks + VSP_PARTS; track++) {
        track->max_packet_bytes =
            (uint32_t)take(read, 0, VSP_MIN(most_bytes, (uint64_t)read->limits->max_file_bytes));
        track->peak_pictures = take_count(read, 0, MAX_PICTURES);
        track->named_pictures = take_count(read, 0, MAX_PICTURES);
    }
}

static void read_chunks(reading *read) {
    vsp_stored_index *stored = read->stored;
    uint64_t offset = stored->first_cluster;
    uint64_t most_bytes = VSP_MIN((uint64_t)read->limits->max_file_bytes, SIZE_MAX / 4);
    int64_t sound_ticks = 0;
    int32_t frame = 0;
    stored->chunk_count = take_count(read, 1, read->limits->max_frames);
    for (int32_t number = 0; number < stored->chunk_count && !read->is_broken; number++) {
        vsp_chunk chunk = {.offset = offset, .first_frame = frame};
        chunk.size_bytes = take(read, 1, VSP_MIN(stored->segment_end - offset, most_bytes));
        offset += chunk.size_bytes;
        int32_t frame_count = take_count(read, number == 0, read->limits->max_frames - frame);
        frame += read->is_broken ? 0 : frame_count;
        for (int part = 0; part < VSP_PARTS; part++) {
            chunk.live_slots[part] = (uint8_t)take(read, 0, UINT8_MAX);
        }
        chunk.sound_ticks = sound_ticks = (int64_t)take(read, (uint64_t)sound_ticks, MAX_TICKS);
        chunk.sound_tracks = (uint32_t)take(read, 0, UINT32_MAX);
        if (number == 0) {
            stored->first_chunk_end = offset;
            stored->first_chunk_frames = frame;
        }
        if (read->frames) {
            read->frames->index->chunks[number] = chunk;
        }
    }
    stored->frame_count = frame;
}

static void add_key(reading *read, int32_t frame) {
    int32_t place = read->stored->key_count++;
    if (read->frames) {
        read->frames->seek_points[place] = frame;
        for (int part = 0; part < VSP_PARTS; part++) {
            read->frames->index->tracks[part].keys[place] = (vsp_key_span){frame, frame};
        }
    }
}

static void read_keys(reading *read) {
    int32_t last = read->stored->frame_count - 1;
    int32_t frame = 0;
    read->stored->key_count = 0;
    add_key(read, 0);
    for (int32_t runs = take_count(read, 0, last); runs > 0 && !read->is_broken; runs--) {
        int32_t interval = take_count(read, 1, last);
        for (int32_t left = take_count(read, 1, (last - frame) / interval); left > 0 && !read->is_broken;
             left--) {
            frame += interval;
            add_key(read, frame);
        }
    }
}

static void read_stamps(reading *read) {
    int32_t last = read->stored->frame_count - 1;
    int32_t frame = 0;
    uint64_t ticks = 0;
    int32_t runs = take_count(read, 0, last);
    read->stored->has_stamps = runs > 0;
    for (; runs > 0 && !read->is_broken; runs--) {
        int32_t interval = take_count(read, 0, INT32_MAX);
        for (int32_t left = take_count(read, 1, last - frame); left > 0 && !read->is_broken; left--) {
            ticks += (uint64_t)interval;
            read->is_broken |= ticks > MAX_TICKS;
            frame++;
            if (read->frames) {
                read->frames->stamps[frame] = (int64_t)ticks * VSP_MAX_LACES;
            }
        }
    }
    read->is_broken |= read->stored->has_stamps && frame != last;
    uint64_t last_ticks = take(read, 0, MAX_TICKS);
    if (read->frames) {
        read->frames->last_duration_ticks = last_ticks;
    }
}

/* The subtitles' blocks once more, so that no cue has to wait for its chunk. */
static void read_cues(reading *read) {
    read->stored->has_cues = read->left.size_bytes > 0;
    int32_t count = read->stored->has_cues ? take_count(read, 0, INT32_MAX) : 0;
    for (; count > 0 && !read->is_broken; count--) {
        vsp_cue_list *list = vsp_cue_lists_find(read->subtitles, take(read, 1, UINT64_MAX));
        int64_t ticks = (int64_t)take(read, 0, MAX_TICKS);
        uint64_t duration_ticks = take(read, 0, MAX_TICKS);
        uint64_t size_bytes = take(read, 0, UINT64_MAX);
        read->is_broken |= size_bytes > read->left.size_bytes;
        if (!read->is_broken) {
            vsp_bytes block = {read->left.data, (size_t)size_bytes};
            read->left = (vsp_bytes){block.data + block.size_bytes, read->left.size_bytes - block.size_bytes};
            read->is_broken =
                list && !vsp_cue_list_add(list, read->frames->indexer, ticks, duration_ticks, block);
        }
    }
}

/* A later version of the format may add numbers at the end. */
static bool read_all(vsp_stored_index *stored, const vsp_limits *limits, vsp_frames *frames,
                     vsp_cue_lists *subtitles) {
    reading read = {stored->numbers, false, stored, limits, frames, subtitles};
    uint64_t tail_bytes = stored->segment_end - stored->first_cluster;
    take(&read, tail_bytes, tail_bytes);
    read_needs(&read);
    read_chunks(&read);
    read_keys(&read);
    read_stamps(&read);
    read_cues(&read);
    return !read.is_broken;
}

static bool has_its_hash(vsp_bytes body) {
    uint64_t hash = vsp_hash(VSP_HASH_START, body.data, body.size_bytes - HASH_BYTES);
    for (size_t at = 0; at < HASH_BYTES; at++) {
        hash ^= (uint64_t)body.data[body.size_bytes - HASH_BYTES + at] << (8 * at);
    }
    return hash == 0;
}

bool vsp_stored_index_find(vsp_stored_index *stored, vsp_scan_buffer *buffer) {
    const vsp_limits *limits = buffer->indexer->limits;
    *stored = (vsp_stored_index){0};
    vsp_walk_findings head;
    vsp_block_reader no_blocks = {0};
    vsp_visitor visitor = vsp_block_visitor(&no_blocks);
    if (!vsp_walk(buffer, VSP_WALK_HEAD, &visitor, &head)) {
        return false;
    }
    uint64_t most_bytes =
        VSP_MIN((uint64_t)limits->max_frames * MAX_BYTES_PER_FRAME, (uint64_t)limits->max_file_bytes);
    if (head.void_bytes < MAGIC_BYTES + HASH_BYTES || head.void_bytes > most_bytes ||
        head.segment_end > buffer->file_bytes) {
        return true;
    }
    vsp_bytes body = {vsp_scan_buffer_keep(buffer, head.first_cluster - head.void_bytes, head.void_bytes),
                      (size_t)head.void_bytes};
    if (!body.data) {
        return false;
    }
    vsp_stored_index found = {
        .numbers = {body.data + MAGIC_BYTES, body.size_bytes - MAGIC_BYTES - HASH_BYTES},
        .first_cluster = head.first_cluster,
        .segment_end = head.segment_end};
    if (memcmp(body.data, "VSPINDEX", MAGIC_BYTES) == 0 && has_its_hash(body) &&
        read_all(&found, limits, NULL, NULL)) {
        *stored = found;
    }
    return true;
}

static void *replace(const vsp_indexer *indexer, const void *array, int32_t count, size_t item_bytes) {
    vsp_free(indexer->heap, (void *)array);
    return count > 0 ? vsp_indexer_allocate(indexer, (size_t)count, item_bytes) : NULL;
}

bool vsp_stored_index_apply(const vsp_stored_index *stored, vsp_frames *frames, vsp_cue_lists *subtitles) {
    const vsp_indexer *indexer = frames->indexer;
    vsp_index *index = frames->index;
    vsp_clip_info *info = &index->info;
    info->frame_count = stored->frame_count;
    info->seek_point_count = stored->key_count;
    index->chunk_count = stored->chunk_count;
    index->was_stored = true;
    index->chunks = replace(indexer, index->chunks, stored->chunk_count, sizeof(vsp_chunk));
    frames->stamps =
        replace(indexer, frames->stamps, stored->has_stamps * stored->frame_count, sizeof(int64_t));
    info->seek_points = frames->seek_points =
        replace(indexer, info->seek_points, stored->key_count, sizeof(int32_t));
    bool has_room = index->chunks && info->seek_points && (frames->stamps || !stored->has_stamps);
    for (vsp_track *track = index->tracks; track < index->tracks + VSP_PARTS; track++) {
        track->keys = replace(indexer, track->keys, stored->key_count, sizeof(vsp_key_span));
        track->key_count = track->has_packets ? stored->key_count : 0;
        has_room &= track->keys != NULL;
    }
    vsp_cue_lists_empty(subtitles);
    vsp_stored_index again = *stored;
    return has_room && read_all(&again, indexer->limits, frames, subtitles);
}
