#include "export_audio.h"

#include "output.h"
#include "report.h"

#include <vsprite/audio.h>

#include <stdlib.h>
#include <string.h>

typedef struct sound_writer {
    const reader *source;
    int32_t track;
    output stream;
    bool is_written;
    int64_t damaged_packets;
} sound_writer;

static bool choose_track(const reader *source, int32_t *track) {
    const char *asked = source->given->track;
    int32_t count = source->info->audio_track_count;
    if (count == 0) {
        return FAIL("%s has no sound", source->given->clip);
    }
    bool is_number = asked && asked[strspn(asked, "0123456789")] == '\0';
    long long found = is_number ? strtoll(asked, NULL, 10) : vsp_audio_find_track(source->clip, asked);
    *track = (int32_t)found;
    return (found >= 0 && found < count) ||
           FAIL("%s has no audio track \"%s\"; \"vsprite info\" lists those that it has", source->given->clip,
                asked);
}

static bool write_samples(void *user, const float *samples, int32_t count) {
    sound_writer *writer = user;
    size_t channels = (size_t)writer->source->info->audio_tracks[writer->track].channels;
    writer->is_written = !staging_is_interrupted() &&
                         output_write(&writer->stream, samples, (size_t)count * channels * sizeof(float));
    return writer->is_written;
}

static bool write_run(sound_writer *writer, int32_t first_frame, int32_t end_frame) {
    vsp_clip *clip = writer->source->clip;
    int64_t damaged_packets = 0;
    vsp_error error;
    if (!vsp_audio_decode(clip, writer->track, vsp_clip_get_frame_time(clip, first_frame),
                          vsp_clip_get_frame_time(clip, end_frame), write_samples, writer, &damaged_packets,
                          &error)) {
        return FAIL("%s: cannot export the sound: %s", writer->source->given->clip, error.message);
    }
    writer->damaged_packets += damaged_packets;
    return writer->is_written;
}

/* Frames that follow each other are decoded in one go. */
static bool write_frames(sound_writer *writer, frame_list *frames) {
    int32_t first = 0;
    int32_t end = 0;
    for (int32_t number = 0; frame_list_next(frames, &number); end = number + 1) {
        if (number != end) {
            if (first < end && !write_run(writer, first, end)) {
                return false;
            }
            first = number;
        }
    }
    return write_run(writer, first, end);
}

static bool accept_damage(const sound_writer *writer) {
    const options *given = writer->source->given;
    if (writer->damaged_packets > 0 && given->strict) {
        return FAIL("%s: its sound has damaged packets", given->clip);
    }
    if (writer->damaged_packets > 0) {
        report("warning: %s: its sound has damaged packets, which were written as silence", given->clip);
    }
    return true;
}

bool export_audio(reader *source, frame_list *frames) {
    sound_writer writer = {.source = source, .is_written = true};
    if (!choose_track(source, &writer.track)) {
        return false;
    }
    bool written = output_open(&writer.stream, source->given->output, source->given->clip) &&
                   write_frames(&writer, frames) && accept_damage(&writer);
    return output_close(&writer.stream, written);
}
