#include "container/blocks.h"

#include "base/numbers.h"
#include "container/elements.h"

enum {
    ADDITION_ID_ALPHA = 1
};

/* Far over any real timecode, and far from overflow. */
#define MAX_TICKS (UINT64_C(1) << 62)

static int64_t signed_number(vsp_bytes value) {
    uint64_t number = vsp_value_number(value);
    bool is_negative = value.size_bytes > 0 && value.size_bytes < sizeof number && (value.data[0] & 0x80);
    return (int64_t)(is_negative ? number | UINT64_MAX << (8 * value.size_bytes) : number);
}

static void on_value(void *user, uint32_t id, vsp_bytes value) {
    vsp_block_reader *reader = user;
    uint64_t number = vsp_value_number(value);
    switch (id) {
    case VSP_ID_TIMECODE:
        reader->block.cluster_ticks = (int64_t)VSP_MIN(number, MAX_TICKS);
        break;
    case VSP_ID_BLOCK_DURATION:
        reader->block.duration_ticks = number;
        reader->has_duration = true;
        break;
    case VSP_ID_DISCARD_PADDING:
        reader->block.discard_ns = VSP_CLAMP(signed_number(value), -(int64_t)MAX_TICKS, (int64_t)MAX_TICKS);
        break;
    case VSP_ID_ADDITION_ID:
        reader->addition_id = value.size_bytes > 0 ? number : ADDITION_ID_ALPHA;
        break;
    case VSP_ID_ADDITION:
        reader->addition = value;
        break;
    default:
        break;
    }
}

static void on_enter(void *user, uint32_t id, uint64_t start) {
    vsp_block_reader *reader = user;
    vsp_block *block = &reader->block;
    switch (id) {
    case VSP_ID_SIMPLE_BLOCK:
    case VSP_ID_BLOCK_GROUP:
        block->start = start;
        block->duration_ticks = 0;
        reader->has_duration = false;
        block->discard_ns = 0;
        block->alpha = (vsp_bytes){0};
        block->lace_count = 0;
        break;
    case VSP_ID_BLOCK:
        block->lace_count = 0;
        break;
    case VSP_ID_MORE:
        reader->addition_id = ADDITION_ID_ALPHA;
        reader->addition = (vsp_bytes){0};
        break;
    default:
        break;
    }
}

static void on_frame(void *user, uint64_t track, int timecode, vsp_bytes frame) {
    vsp_block_reader *reader = user;
    vsp_block *block = &reader->block;
    reader->missed_blocks |= !reader->frames->index->info.codec;
    reader->track = track;
    block->ticks = block->cluster_ticks + timecode;
    if (block->lace_count < VSP_MAX_LACES) {
        block->laces[block->lace_count++] = frame;
    }
}

static void on_gap(void *user) {
    vsp_block_reader *reader = user;
    vsp_frames_note_gap(reader->frames);
}

static bool end_block(vsp_block_reader *reader) {
    const vsp_index *index = reader->frames->index;
    if (reader->missed_blocks || reader->block.lace_count == 0) {
        return true;
    }
    if (reader->track == index->video_number) {
        return vsp_frames_add_video(reader->frames, &reader->block);
    }
    for (int32_t track = 0; track < index->info.audio_track_count; track++) {
        if (reader->track == index->audio_numbers[track]) {
            return vsp_frames_add_sound(reader->frames, &reader->block, track);
        }
    }
    vsp_cue_list *cues = vsp_cue_lists_find(reader->subtitles, reader->track);
    return !cues || vsp_cue_list_add(cues, reader->frames->indexer, reader->block.ticks,
                                     reader->has_duration ? reader->block.duration_ticks : VSP_UNTIL_NEXT_CUE,
                                     reader->block.laces[0]);
}

static bool on_leave(void *user, uint32_t id, uint64_t end) {
    vsp_block_reader *reader = user;
    if (id == VSP_ID_MORE && reader->addition_id == ADDITION_ID_ALPHA &&
        reader->addition.size_bytes <= INT32_MAX) {
        reader->block.alpha = reader->addition;
    }
    reader->block.end = end;
    return (id != VSP_ID_SIMPLE_BLOCK && id != VSP_ID_BLOCK_GROUP) || end_block(reader);
}

vsp_visitor vsp_block_visitor(vsp_block_reader *reader) {
    return (vsp_visitor){on_enter, on_leave, on_value, on_frame, on_gap, reader};
}
