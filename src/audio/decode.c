/* Decoding a stretch of a track with no player. */
#include "audio/languages.h"
#include "audio/track.h"
#include "base/error.h"

enum {
    SILENCE_VALUES = 4096
};

typedef struct destination {
    bool (*write)(void *user, const float *samples, int32_t count);
    void *user;
} destination;

static bool pour(vsp_track_reader *reader, int64_t place, int64_t end, destination to, vsp_error *error) {
    static const float silence[SILENCE_VALUES];
    const vsp_audio_track *track = reader->decoder.track;
    while (place < end) {
        int32_t count = (int32_t)VSP_MIN(end - place, SILENCE_VALUES / track->channels);
        vsp_sample_run run = vsp_track_read(reader, place, count,
                                            &(vsp_effort){.timeout_ns = VSP_FOREVER, .left_ns = INT64_MAX});
        if (reader->fault != VSP_OK) {
            return VSP_FAIL(error, reader->fault, "the sound at %.3f s could not be read%s",
                            (double)place / track->rate,
                            reader->fault == VSP_ERROR_LIMIT ? " within the memory budget; raise that" : "");
        }
        if (run.count > 0 && !to.write(to.user, run.samples ? run.samples : silence, run.count)) {
            break;
        }
        place += run.count;
    }
    return true;
}

bool vsp_audio_decode(vsp_clip *clip, int32_t track, int64_t start_ns, int64_t end_ns,
                      bool (*write)(void *user, const float *samples, int32_t count), void *user,
                      int64_t *damaged_packets, vsp_error *error) {
    if (!clip || !write) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, clip ? "write is NULL" : "the clip is NULL");
    }
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    if (!vsp_check_track(clip, track, error)) {
        return false;
    }
    if (start_ns < 0 || end_ns < start_ns || end_ns > info->duration_ns) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "%.3f s to %.3f s does not lie within the clip's %.3f s",
                        (double)start_ns / 1e9, (double)end_ns / 1e9, (double)info->duration_ns / 1e9);
    }
    int32_t rate = info->audio_tracks[track].rate;
    vsp_track_reader reader;
    bool is_done = vsp_track_reader_open(&reader, clip, track, error) &&
                   pour(&reader, vsp_samples_in(start_ns, rate), vsp_samples_in(end_ns, rate),
                        (destination){write, user}, error);
    if (damaged_packets) {
        *damaged_packets = reader.damaged_packets;
    }
    vsp_track_reader_close(&reader);
    return is_done;
}
