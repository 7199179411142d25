/* The packets of an audio track, for whoever decodes them. It takes the lock only to go on to another chunk.
 */
#include <vsprite/private/sound.h>

#include "base/numbers.h"
#include "decode/readers.h"
#include "engine/memory.h"

#define FAR_NS (INT64_C(1) << 61)

struct vsp_demuxer {
    vsp_clip *clip; /* A reference. */
    int32_t track;
    int32_t chunk;
    const vsp_contents *contents; /* Of that chunk, once it is there. */
    int32_t place;                /* Among its packets of sound. */
    int64_t from_ns;              /* After a seek, it passes over those before this. */
    vsp_chunk_hold hold;
    bool is_admitted; /* The memory budget has made room for that. */
    vsp_error_code fault;
};

vsp_demuxer *vsp_demuxer_create(vsp_clip *clip, int32_t track, vsp_error *error) {
    if (!clip) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the clip is NULL");
        return NULL;
    }
    if (track < 0 || track >= clip->index.info.audio_track_count) {
        vsp_error_set(error, VSP_ERROR_NOT_FOUND,
                      "there is no audio track %d; the clip has %d, counted from 0", track,
                      clip->index.info.audio_track_count);
        return NULL;
    }
    vsp_demuxer *demuxer = vsp_allocate(clip->engine->heap, VSP_MEMORY_OTHER, sizeof *demuxer);
    if (!demuxer) {
        (void)VSP_FAIL_MEMORY(error, "the clip's sound");
        return NULL;
    }
    *demuxer = (vsp_demuxer){.clip = vsp_clip_reference(clip), .track = track, .from_ns = INT64_MIN};
    return demuxer;
}

void vsp_demuxer_destroy(vsp_demuxer *demuxer) {
    if (demuxer) {
        vsp_engine *engine = demuxer->clip->engine;
        vsp_lock_acquire(&engine->lock);
        vsp_hold_release(&demuxer->hold, demuxer->clip);
        vsp_clip_unreference(demuxer->clip);
        vsp_discard(engine->heap, demuxer);
        vsp_workers_unlock_and_tidy(&engine->workers);
    }
}

void vsp_demuxer_rest(vsp_demuxer *demuxer) {
    if (demuxer && demuxer->is_admitted) {
        vsp_engine *engine = demuxer->clip->engine;
        vsp_lock_acquire(&engine->lock);
        vsp_hold_release(&demuxer->hold, demuxer->clip);
        vsp_workers_unlock_and_tidy(&engine->workers);
        demuxer->contents = NULL;
        demuxer->is_admitted = false;
    }
}

vsp_error_code vsp_demuxer_get_fault(const vsp_demuxer *demuxer) {
    return demuxer ? demuxer->fault : VSP_OK;
}

static void go_to_chunk(vsp_demuxer *demuxer, int32_t number) {
    demuxer->contents = number == demuxer->chunk ? demuxer->contents : NULL;
    demuxer->chunk = number;
    demuxer->place = 0;
}

void vsp_demuxer_seek(vsp_demuxer *demuxer, int64_t time_ns) {
    if (!demuxer) {
        return;
    }
    const vsp_index *index = &demuxer->clip->index;
    demuxer->from_ns = VSP_CLAMP(time_ns, -FAR_NS, FAR_NS) - index->sound_reach_ns;
    int32_t low = 0;
    int32_t high = index->chunk_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (vsp_index_time_ns(index, index->chunks[middle].sound_ticks) < demuxer->from_ns) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    go_to_chunk(demuxer, low);
}

/* A clip in memory needs no room, so its sound plays however short memory is. */
static bool admit(vsp_demuxer *demuxer) {
    vsp_clip *clip = demuxer->clip;
    int64_t size_bytes = clip->footprint.read_bytes;
    if (size_bytes > 0 && !demuxer->is_admitted) {
        if (!vsp_memory_admit(clip->engine, size_bytes, NULL, "the clip's sound", NULL)) {
            return false;
        }
        vsp_memory_settle(clip->engine, size_bytes);
        demuxer->is_admitted = true;
    }
    return true;
}

static vsp_demux_result fetch_chunk(vsp_demuxer *demuxer, int64_t timeout_ns, int64_t start_ns) {
    vsp_clip *clip = demuxer->clip;
    vsp_demux_result result = VSP_DEMUX_PACKET;
    if (!admit(demuxer)) {
        demuxer->fault = VSP_ERROR_LIMIT;
        return VSP_DEMUX_FAILED;
    }
    vsp_lock_acquire(&clip->engine->lock);
    vsp_hold_chunks(&demuxer->hold, clip, demuxer->chunk, clip->index.chunk_count - 1, -1);
    demuxer->contents = vsp_chunk_need(clip, demuxer->chunk);
    while (!demuxer->contents && result == VSP_DEMUX_PACKET) {
        int64_t left_ns = VSP_MAX(timeout_ns, 0) - (vsp_clock_ns() - start_ns);
        vsp_error_code fault = vsp_chunk_take_fault(clip, demuxer->chunk);
        if (fault != VSP_OK) {
            demuxer->fault = fault;
            result = VSP_DEMUX_FAILED;
        } else if (timeout_ns != VSP_FOREVER && left_ns <= 0) {
            result = VSP_DEMUX_PENDING;
        } else {
            vsp_readers_await(&clip->engine->workers, clip,
                              timeout_ns == VSP_FOREVER ? VSP_FOREVER : left_ns);
            demuxer->contents = vsp_chunk_need(clip, demuxer->chunk);
        }
    }
    vsp_workers_unlock_and_tidy(&clip->engine->workers);
    return result;
}

static bool take_from_chunk(vsp_demuxer *demuxer, vsp_audio_packet *packet) {
    while (demuxer->place < demuxer->contents->sound_count) {
        const vsp_sound_packet *sound = &demuxer->contents->sounds[demuxer->place++];
        int64_t time_ns = vsp_index_time_ns(&demuxer->clip->index, sound->ticks);
        if (sound->track == demuxer->track && time_ns >= demuxer->from_ns) {
            demuxer->from_ns = INT64_MIN;
            *packet =
                (vsp_audio_packet){sound->data, sound->size_bytes, time_ns, sound->discard_ns, sound->lace};
            return true;
        }
    }
    return false;
}

vsp_demux_result vsp_demuxer_read(vsp_demuxer *demuxer, int64_t timeout_ns, vsp_audio_packet *packet) {
    if (!demuxer || !packet) {
        return VSP_DEMUX_END;
    }
    const vsp_index *index = &demuxer->clip->index;
    int64_t start_ns = timeout_ns > 0 ? vsp_clock_ns() : 0;
    for (; demuxer->chunk < index->chunk_count; go_to_chunk(demuxer, demuxer->chunk + 1)) {
        if (!(index->chunks[demuxer->chunk].sound_tracks >> demuxer->track & 1)) {
            continue;
        }
        vsp_demux_result result =
            demuxer->contents ? VSP_DEMUX_PACKET : fetch_chunk(demuxer, timeout_ns, start_ns);
        if (result != VSP_DEMUX_PACKET || take_from_chunk(demuxer, packet)) {
            return result;
        }
    }
    return VSP_DEMUX_END;
}
