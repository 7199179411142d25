/* Indexes one chunk of a streamed clip as the scan did, into an index of its own, and holds that against the
 * clip's. The bytes may have changed since, and those of a clip with a stored index were never seen. */
#include "base/numbers.h"
#include "container/blocks.h"

static bool fits_track(const vsp_track *found, const vsp_track *known) {
    return found->has_packets == known->has_packets && found->max_packet_bytes <= known->max_packet_bytes &&
           found->max_width <= known->max_width && found->max_height <= known->max_height &&
           found->max_pixel_bits <= known->max_pixel_bits;
}

/* If a scan saw the key frames, a difference means that the bytes have changed, and another read may mend it.
 * Otherwise it may be damage that was there all along, which must not cost the rest of the chunk. A decoder
 * starts at the keys of the index, so one that is none must not be decoded. */
static bool match_keys(vsp_index *found, const vsp_index *known, int part, int32_t first_frame) {
    const vsp_packet_run *run = &found->contents.runs[part];
    int32_t earlier_key = vsp_track_key_frame(&known->tracks[part], first_frame - 1);
    for (int32_t frame = first_frame; frame < found->info.frame_count; frame++) {
        int32_t key = VSP_MAX(vsp_track_key_frame(&found->tracks[part], frame), earlier_key);
        int32_t known_key = vsp_track_key_frame(&known->tracks[part], frame);
        if (key != known_key && !known->was_stored) {
            return false;
        }
        if (key != known_key && known_key == frame) {
            if (!run->frames || run->frames[frame - first_frame].count == 0) {
                return false;
            }
            run->packets[run->frames[frame - first_frame].first].flags =
                VSP_PACKET_DAMAGED | VSP_PACKET_SHOWN;
        }
    }
    return true;
}

static bool fits_clip(vsp_index *found, const vsp_index *known, int32_t number) {
    bool fits = found->info.frame_count == vsp_index_chunk_end(known, number);
    for (int part = 0; part < VSP_PARTS && fits; part++) {
        fits = fits_track(&found->tracks[part], &known->tracks[part]) &&
               match_keys(found, known, part, known->chunks[number].first_frame);
    }
    return fits;
}

static bool read_blocks(vsp_index *found, const vsp_index *known, const vsp_chunk *chunk, const uint8_t *data,
                        const vsp_indexer *indexer) {
    int32_t key_frames[VSP_PARTS];
    for (int part = 0; part < VSP_PARTS; part++) {
        key_frames[part] = vsp_track_key_frame(&known->tracks[part], chunk->first_frame - 1);
        found->tracks[part] = known->tracks[part];
        found->tracks[part].keys = NULL;
        found->tracks[part].key_count = 0;
    }
    vsp_frames frames;
    vsp_frames_init(&frames, indexer, found, 0, key_frames);
    for (int part = 0; part < VSP_PARTS; part++) {
        frames.streams[part].after_gap = chunk->after_gap[part];
    }
    vsp_source source = {.size_bytes = chunk->size_bytes, .data = data};
    vsp_scan_buffer buffer;
    vsp_scan_buffer_open(&buffer, indexer, &source, 0);
    vsp_block_reader blocks = {.frames = &frames, .block.cluster_ticks = chunk->cluster_ticks};
    vsp_visitor visitor = vsp_block_visitor(&blocks);
    vsp_walk_findings findings;
    bool is_read = vsp_walk(&buffer, VSP_WALK_CHUNK, &visitor, &findings);
    if (is_read) {
        vsp_frames_end(&frames, chunk->live_slots);
    }
    vsp_scan_buffer_close(&buffer);
    vsp_frames_free(&frames);
    return is_read;
}

vsp_error_code vsp_index_read_chunk(const vsp_index *index, int32_t number, const uint8_t *data,
                                    vsp_heap *heap, const vsp_limits *limits, vsp_contents *contents) {
    const vsp_chunk *chunk = &index->chunks[number];
    vsp_error error = {.code = VSP_ERROR_SYSTEM};
    vsp_indexer indexer = {.heap = heap, .limits = limits, .error = &error};
    vsp_index found = {.info = {.codec = index->info.codec,
                                .frame_count = chunk->first_frame,
                                .audio_track_count = index->info.audio_track_count},
                       .video_number = index->video_number,
                       .audio_numbers = index->audio_numbers};
    bool fits = read_blocks(&found, index, chunk, data, &indexer) && fits_clip(&found, index, number);
    if (fits) {
        *contents = found.contents;
        found.contents = (vsp_contents){0};
    }
    found.info.audio_track_count = 0; /* They are the clip's. */
    found.audio_numbers = NULL;
    vsp_index_free(&found, heap);
    return fits ? VSP_OK : error.code == VSP_ERROR_MEMORY ? VSP_ERROR_MEMORY : VSP_ERROR_SYSTEM;
}
