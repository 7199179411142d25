#include "container/frames.h"

#include <inttypes.h>

enum {
    LEAN_PICTURES = 2
};

void vsp_frames_init(vsp_frames *frames, const vsp_indexer *indexer, vsp_index *index) {
    *frames = (vsp_frames){
        .indexer = indexer, .index = index, .color.track = &index->color, .alpha.track = &index->alpha};
}

void vsp_frames_free(vsp_frames *frames) {
    vsp_free(frames->indexer->heap, frames->stamps);
    frames->stamps = NULL;
}

void vsp_frames_note_gap(vsp_frames *frames) {
    frames->color.after_gap = frames->color.has_key;
    frames->alpha.after_gap = frames->alpha.has_key;
}

static bool check_sizes_agree(const vsp_frames *frames) {
    const vsp_track_builder *color = &frames->color;
    const vsp_track_builder *alpha = &frames->alpha;
    return (color->width == alpha->width && color->height == alpha->height) ||
           VSP_FAIL(frames->indexer->error, VSP_ERROR_UNSUPPORTED,
                    "its colour is %" PRId32 "x%" PRId32 " but its alpha is %" PRId32 "x%" PRId32
                    "; encode the clip again with both at one size",
                    color->width, color->height, alpha->width, alpha->height);
}

static bool end_frame(vsp_frames *frames, const vsp_block *block, bool damaged) {
    const vsp_indexer *indexer = frames->indexer;
    int32_t frame = frames->index->info.frame_count;
    if (frame >= indexer->limits->max_frames) {
        return VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                        "it has more frames than the limit of %" PRId32
                        "; split the clip, or raise max_frames",
                        indexer->limits->max_frames);
    }
    vsp_stamp *stamps =
        vsp_indexer_grow(indexer, frames->stamps, &frames->stamp_capacity, (size_t)frame, sizeof *stamps);
    if (!stamps) {
        return false;
    }
    frames->stamps = stamps;
    stamps[frame] = block->stamp;
    frames->last_duration_ticks = block->duration_ticks;
    if (damaged && frames->damaged_count++ == 0) {
        frames->first_damaged = frame;
    }
    if (frames->index->info.frame_count++ == 0) {
        frames->index->stored_width = frames->color.width;
        frames->index->stored_height = frames->color.height;
    }
    return vsp_track_end_frame(&frames->color, indexer, frame, true) &&
           vsp_track_end_frame(&frames->alpha, indexer, frame, block->alpha.size_bytes > 0);
}

bool vsp_frames_add(vsp_frames *frames, vsp_codec codec, const vsp_block *block) {
    vsp_track_builder *color = &frames->color;
    vsp_track_builder *alpha = &frames->alpha;
    bool had_both_keys = color->has_key && alpha->has_key;
    unsigned color_flags;
    unsigned alpha_flags;
    if (!vsp_track_add(color, frames->indexer, codec, block->color, &color_flags) ||
        !vsp_track_add(alpha, frames->indexer, codec, block->alpha, &alpha_flags)) {
        return false;
    }
    if (!had_both_keys && color->has_key && alpha->has_key && !check_sizes_agree(frames)) {
        return false;
    }
    bool shown = color_flags & VSP_PACKET_SHOWN;
    bool damaged = (color_flags | alpha_flags) & VSP_PACKET_DAMAGED;
    bool lacks_key = !color->has_key || (block->alpha.size_bytes > 0 && !alpha->has_key);
    /* A damaged first frame may have been the key frame, so it and those after it keep their numbers. */
    if (frames->index->info.frame_count == 0 && lacks_key && !damaged) {
        vsp_track_drop_undecodable(color);
        vsp_track_drop_undecodable(alpha);
        frames->dropped_count += shown;
        return true;
    }
    return !shown || end_frame(frames, block, damaged);
}

static bool check_playable(const vsp_frames *frames) {
    vsp_error *error = frames->indexer->error;
    int32_t count = frames->index->info.frame_count;
    if (count == 0 && frames->dropped_count == 0) {
        return VSP_FAIL(error, VSP_ERROR_DAMAGED, "its video track has no frames; encode the clip again");
    }
    bool color_starts = count > 0 ? frames->color.key_packet >= 0 : frames->color.has_key;
    bool alpha_starts = count > 0 && (frames->alpha.framed_packets == 0 || frames->alpha.key_packet >= 0);
    return (color_starts && alpha_starts) ||
           VSP_FAIL(error, VSP_ERROR_DAMAGED,
                    "its %s has no valid key frame to start decoding from; encode the clip again",
                    color_starts ? "alpha" : "video");
}

static bool warn_of_losses(const vsp_frames *frames) {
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

static bool is_seek_point(const vsp_index *index, int32_t frame) {
    const vsp_track_frame *alpha = index->alpha.frames ? &index->alpha.frames[frame] : NULL;
    return index->color.frames[frame].key_frame == frame &&
           (!alpha || alpha->packet_count == 0 || alpha->key_frame == frame);
}

static bool list_seek_points(vsp_index *index, const vsp_indexer *indexer) {
    size_t count = 0;
    for (int32_t frame = 0; frame < index->info.frame_count; frame++) {
        count += is_seek_point(index, frame);
    }
    int32_t *points = vsp_indexer_allocate(indexer, count, sizeof *points);
    if (!points) {
        return false;
    }
    index->info.seek_points = points;
    for (int32_t frame = 0; frame < index->info.frame_count; frame++) {
        if (is_seek_point(index, frame)) {
            points[index->info.seek_point_count++] = frame;
        }
    }
    return true;
}

static bool is_lean(const vsp_track_builder *stream) {
    return stream->track->peak_pictures <= LEAN_PICTURES && !stream->irregular;
}

bool vsp_frames_finish(vsp_frames *frames, vsp_codec codec) {
    vsp_clip_info *info = &frames->index->info;
    if (!check_playable(frames) || !warn_of_losses(frames) ||
        !vsp_track_finish(&frames->color, frames->indexer, codec, info->frame_count) ||
        !vsp_track_finish(&frames->alpha, frames->indexer, codec, info->frame_count)) {
        return false;
    }
    info->codec = codec;
    info->has_alpha = frames->alpha.track->packet_count > 0;
    info->lean = codec == VSP_CODEC_VP9 && is_lean(&frames->color) && is_lean(&frames->alpha);
    info->trim = (vsp_rect){0, 0, frames->color.first_width, frames->color.first_height};
    return list_seek_points(frames->index, frames->indexer);
}
