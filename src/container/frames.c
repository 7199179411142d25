#include "container/frames.h"

#include "base/numbers.h"

#include <inttypes.h>

enum {
    LEAN_PICTURES = 2,
    /* Sound may have this many packets for each frame that the limit allows. */
    SOUND_PACKETS_PER_FRAME = 16
};

/* Longer than any clip may be, and short enough to leave room for the lace. */
#define MAX_STAMP_TICKS (INT64_C(1) << 54)

void vsp_frames_init(vsp_frames *frames, const vsp_indexer *indexer, vsp_index *index, uint64_t chunk_bytes,
                     const int32_t key_frames[VSP_PARTS]) {
    *frames = (vsp_frames){.indexer = indexer,
                           .index = index,
                           .chunk_bytes = chunk_bytes,
                           .first_frame = index->info.frame_count};
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_track_begin(&frames->streams[part], &index->tracks[part], frames->first_frame, key_frames[part]);
    }
}

void vsp_frames_free(vsp_frames *frames) {
    vsp_heap *heap = frames->indexer->heap;
    vsp_free(heap, frames->stamps);
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_track_builder_free(&frames->streams[part], heap);
    }
}

void vsp_frames_note_gap(vsp_frames *frames) {
    frames->after_gap = true;
    for (int part = 0; part < VSP_PARTS; part++) {
        frames->streams[part].after_gap = frames->streams[part].has_key;
    }
}

static vsp_chunk *last_chunk(const vsp_frames *frames) {
    return &frames->index->chunks[frames->index->chunk_count - 1];
}

static bool begin_chunk(vsp_frames *frames, const vsp_block *block) {
    vsp_index *index = frames->index;
    vsp_chunk chunk = {.offset = block->start,
                       .cluster_ticks = block->cluster_ticks,
                       .first_frame = index->info.frame_count};
    chunk.sound_ticks = index->chunk_count > 0 ? last_chunk(frames)->sound_ticks : 0;
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_track_next_run(&frames->streams[part], chunk.first_frame);
        chunk.after_gap[part] = frames->streams[part].after_gap;
        chunk.first_packets[part] = frames->streams[part].earlier_packets;
    }
    vsp_chunk *chunks = vsp_indexer_grow(frames->indexer, index->chunks, &frames->chunk_capacity,
                                         (size_t)index->chunk_count, sizeof *chunks);
    if (chunks) {
        index->chunks = chunks;
        chunks[index->chunk_count++] = chunk;
    }
    return chunks != NULL;
}

/* Damage ends a chunk too, since a walk that starts within a cluster might find another way past it. */
static bool put_in_chunk(vsp_frames *frames, const vsp_block *block) {
    bool is_cut = frames->chunk_bytes > 0;
    bool begins =
        frames->index->chunk_count == 0 ||
        (is_cut && (frames->after_gap || block->end - last_chunk(frames)->offset > frames->chunk_bytes) &&
         vsp_track_is_between_frames(&frames->streams[VSP_PART_COLOR]) &&
         vsp_track_is_between_frames(&frames->streams[VSP_PART_ALPHA]));
    if (begins && !begin_chunk(frames, block)) {
        return false;
    }
    frames->after_gap = false;
    vsp_chunk *chunk = last_chunk(frames);
    chunk->size_bytes = block->end - chunk->offset;
    return !is_cut || vsp_indexer_check_read(frames->indexer, chunk->size_bytes);
}

static bool check_sizes_agree(const vsp_frames *frames) {
    const vsp_track_builder *color = &frames->streams[VSP_PART_COLOR];
    const vsp_track_builder *alpha = &frames->streams[VSP_PART_ALPHA];
    /* A chunk that goes on from another may not come to the size of its colour. */
    return (color->width == alpha->width && color->height == alpha->height) || frames->first_frame > 0 ||
           VSP_FAIL(frames->indexer->error, VSP_ERROR_UNSUPPORTED,
                    "its colour is %" PRId32 "x%" PRId32 " but its alpha is %" PRId32 "x%" PRId32
                    "; encode the clip again with both at one size",
                    color->width, color->height, alpha->width, alpha->height);
}

static bool stamp_frame(vsp_frames *frames, const vsp_block *block, int lace) {
    vsp_index *index = frames->index;
    size_t place = (size_t)(index->info.frame_count - frames->first_frame);
    int64_t *stamps =
        vsp_indexer_grow(frames->indexer, frames->stamps, &frames->stamp_capacity, place, sizeof *stamps);
    if (!stamps) {
        return false;
    }
    frames->stamps = stamps;
    index->first_ticks = place == 0 ? block->ticks : index->first_ticks;
    int64_t ticks = block->ticks - index->first_ticks;
    stamps[place] = VSP_CLAMP(ticks, -MAX_STAMP_TICKS, MAX_STAMP_TICKS) * VSP_MAX_LACES + lace;
    frames->last_duration_ticks = block->duration_ticks / (uint64_t)block->lace_count;
    return true;
}

static bool note_if_seek_point(vsp_frames *frames, int32_t frame) {
    vsp_index *index = frames->index;
    const vsp_packet_run *alpha = &frames->streams[VSP_PART_ALPHA].run;
    bool is_opaque = alpha->frames[frame - alpha->first_frame].count == 0;
    if (vsp_track_key_frame(&index->tracks[VSP_PART_COLOR], frame) != frame ||
        (!is_opaque && vsp_track_key_frame(&index->tracks[VSP_PART_ALPHA], frame) != frame)) {
        return true;
    }
    int32_t *points = vsp_indexer_grow(frames->indexer, frames->seek_points, &frames->seek_point_capacity,
                                       (size_t)index->info.seek_point_count, sizeof *points);
    if (points) {
        index->info.seek_points = frames->seek_points = points;
        points[index->info.seek_point_count++] = frame;
    }
    return points != NULL;
}

static bool end_frame(vsp_frames *frames, const vsp_block *block, int lace, bool damaged) {
    const vsp_indexer *indexer = frames->indexer;
    int32_t frame = frames->index->info.frame_count;
    if (frame >= indexer->limits->max_frames) {
        return VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                        "it has more frames than the limit of %" PRId32
                        "; split the clip, or raise max_frames",
                        indexer->limits->max_frames);
    }
    if (!stamp_frame(frames, block, lace)) {
        return false;
    }
    if (damaged && frames->damaged_count++ == 0) {
        frames->first_damaged = frame;
    }
    frames->index->info.frame_count++;
    bool has_alpha = lace == 0 && block->alpha.size_bytes > 0;
    return vsp_track_end_frame(&frames->streams[VSP_PART_COLOR], indexer, frame, true) &&
           vsp_track_end_frame(&frames->streams[VSP_PART_ALPHA], indexer, frame, has_alpha) &&
           note_if_seek_point(frames, frame);
}

static bool add_lace(vsp_frames *frames, const vsp_block *block, int lace) {
    vsp_track_builder *color = &frames->streams[VSP_PART_COLOR];
    vsp_track_builder *alpha = &frames->streams[VSP_PART_ALPHA];
    vsp_codec codec = frames->index->info.codec;
    vsp_bytes alpha_data = lace == 0 ? block->alpha : (vsp_bytes){0};
    bool had_both_keys = color->has_key && alpha->has_key;
    unsigned color_flags;
    unsigned alpha_flags;
    if (!vsp_track_add(color, frames->indexer, codec, block->laces[lace], &color_flags) ||
        !vsp_track_add(alpha, frames->indexer, codec, alpha_data, &alpha_flags)) {
        return false;
    }
    if (!had_both_keys && color->has_key && alpha->has_key && !check_sizes_agree(frames)) {
        return false;
    }
    bool shown = color_flags & VSP_PACKET_SHOWN;
    bool damaged = (color_flags | alpha_flags) & VSP_PACKET_DAMAGED;
    bool lacks_key = !color->has_key || (alpha_data.size_bytes > 0 && !alpha->has_key);
    /* A damaged first frame may have been the key frame, so it and those after it keep their numbers. */
    if (frames->index->info.frame_count == 0 && lacks_key && !damaged) {
        vsp_track_drop_undecodable(color);
        vsp_track_drop_undecodable(alpha);
        frames->dropped_count += shown;
        return true;
    }
    return !shown || end_frame(frames, block, lace, damaged);
}

bool vsp_frames_add_video(vsp_frames *frames, const vsp_block *block) {
    bool is_added = put_in_chunk(frames, block);
    for (int lace = 0; is_added && lace < block->lace_count; lace++) {
        is_added = add_lace(frames, block, lace);
    }
    return is_added;
}

static bool keep_sound(vsp_frames *frames, const vsp_block *block, int32_t track, int lace) {
    vsp_contents *contents = &frames->index->contents;
    vsp_sound_packet *sounds = vsp_indexer_grow(frames->indexer, contents->sounds, &frames->sound_capacity,
                                                (size_t)contents->sound_count, sizeof *sounds);
    if (!sounds) {
        return false;
    }
    contents->sounds = sounds;
    bool is_padded = lace == (block->discard_ns < 0 ? 0 : block->lace_count - 1);
    sounds[contents->sound_count++] =
        (vsp_sound_packet){.data = block->laces[lace].data,
                           .ticks = block->ticks,
                           .discard_ns = is_padded ? block->discard_ns : 0,
                           .size_bytes = (uint32_t)block->laces[lace].size_bytes,
                           .track = (uint8_t)track,
                           .lace = (uint8_t)lace};
    return true;
}

static int64_t most_sound_packets(const vsp_frames *frames) {
    return VSP_MIN((int64_t)frames->indexer->limits->max_frames * SOUND_PACKETS_PER_FRAME, INT32_MAX);
}

bool vsp_frames_add_sound(vsp_frames *frames, const vsp_block *block, int32_t track) {
    frames->sound_count += block->lace_count;
    if (frames->sound_count > most_sound_packets(frames)) {
        return true;
    }
    if (!put_in_chunk(frames, block)) {
        return false;
    }
    vsp_chunk *chunk = last_chunk(frames);
    chunk->sound_ticks = VSP_MAX(chunk->sound_ticks, block->ticks);
    chunk->sound_tracks |= UINT32_C(1) << track;
    frames->most_sound_laces = VSP_MAX(frames->most_sound_laces, block->lace_count);
    bool is_kept = true;
    for (int lace = 0; is_kept && frames->chunk_bytes == 0 && lace < block->lace_count; lace++) {
        is_kept = keep_sound(frames, block, track, lace);
    }
    return is_kept;
}

void vsp_frames_end(vsp_frames *frames, const uint8_t live_slots[VSP_PARTS]) {
    vsp_index *index = frames->index;
    vsp_contents *contents = &index->contents;
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_track_finish(&frames->streams[part], index->info.codec, live_slots[part]);
        if (frames->chunk_bytes == 0) {
            contents->runs[part] =
                vsp_track_take_run(&frames->streams[part], frames->indexer, index->info.frame_count);
        }
    }
    contents->sounds = vsp_indexer_shrink(frames->indexer, contents->sounds, (size_t)contents->sound_count,
                                          sizeof *contents->sounds);
}

static bool check_playable(const vsp_frames *frames) {
    vsp_error *error = frames->indexer->error;
    const vsp_track_builder *color = &frames->streams[VSP_PART_COLOR];
    const vsp_track_builder *alpha = &frames->streams[VSP_PART_ALPHA];
    int32_t count = frames->index->info.frame_count;
    if (count == 0 && frames->dropped_count == 0) {
        return VSP_FAIL(error, VSP_ERROR_DAMAGED, "its video track has no frames; encode the clip again");
    }
    bool color_starts = count > 0 ? color->key_frame >= 0 : color->has_key;
    bool alpha_starts = count > 0 && (!alpha->track->has_packets || alpha->key_frame >= 0);
    return (color_starts && alpha_starts) ||
           VSP_FAIL(error, VSP_ERROR_DAMAGED,
                    "its %s has no valid key frame to start decoding from; encode the clip again",
                    color_starts ? "alpha" : "video");
}

static bool warn_of_losses(const vsp_frames *frames) {
    if (frames->sound_count > most_sound_packets(frames)) {
        vsp_log_warn(frames->indexer->log,
                     "its sound has more packets than max_frames allows; the rest of it is silent");
    }
    if (frames->dropped_count > 0 &&
        !vsp_indexer_warn(frames->indexer, "the clip starts at that key frame",
                          "%" PRId64 " of its frames come before the first key frame",
                          frames->dropped_count)) {
        return false;
    }
    return frames->damaged_count == 0 ||
           vsp_indexer_warn(frames->indexer, "the last good frame shows until the next key frame",
                            "frame %" PRId32 " is damaged%s", frames->first_damaged,
                            frames->damaged_count > 1 ? ", and is not the only one" : "");
}

static bool is_lean(const vsp_track_builder *stream) {
    return stream->track->peak_pictures <= LEAN_PICTURES && !stream->irregular;
}

static void link_chunks(vsp_frames *frames) {
    vsp_chunk *chunks = frames->index->chunks;
    for (int32_t number = 1; number < frames->index->chunk_count; number++) {
        for (int part = 0; part < VSP_PARTS; part++) {
            int32_t last = chunks[number].first_packets[part] - 1;
            chunks[number - 1].live_slots[part] = last >= 0 ? frames->streams[part].uses[last].live_slots : 0;
        }
    }
}

static void shrink_arrays(vsp_frames *frames) {
    vsp_index *index = frames->index;
    const vsp_indexer *indexer = frames->indexer;
    index->chunks = vsp_indexer_shrink(indexer, index->chunks, (size_t)index->chunk_count, sizeof(vsp_chunk));
    index->info.seek_points = vsp_indexer_shrink(indexer, frames->seek_points,
                                                 (size_t)index->info.seek_point_count, sizeof(int32_t));
    for (vsp_track *track = index->tracks; track < index->tracks + VSP_PARTS; track++) {
        track->keys =
            vsp_indexer_shrink(indexer, track->keys, (size_t)track->key_count, sizeof(vsp_key_span));
    }
}

bool vsp_frames_finish(vsp_frames *frames) {
    vsp_index *index = frames->index;
    vsp_clip_info *info = &index->info;
    if (!check_playable(frames) || !warn_of_losses(frames)) {
        return false;
    }
    vsp_frames_end(frames, (uint8_t[VSP_PARTS]){0});
    link_chunks(frames);
    shrink_arrays(frames);
    const vsp_track_builder *color = &frames->streams[VSP_PART_COLOR];
    info->has_alpha = index->tracks[VSP_PART_ALPHA].has_packets;
    info->lean = info->codec == VSP_CODEC_VP9 && is_lean(&frames->streams[VSP_PART_COLOR]) &&
                 is_lean(&frames->streams[VSP_PART_ALPHA]);
    info->trim = (vsp_rect){0, 0, color->shown_width, color->shown_height};
    return true;
}
