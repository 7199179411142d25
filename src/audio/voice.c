#include "audio/voice.h"

#include <vsprite/private/observer.h>

#define AFTER_SILENCE INT64_MIN

static vsp_error_code equip(vsp_voice *voice, vsp_clip *clip, int32_t rate, int32_t channels) {
    const vsp_audio_track *track = &vsp_clip_get_info(clip)->audio_tracks[voice->track];
    vsp_error error;
    if (!vsp_routing_find(&voice->routing, track, channels)) {
        return VSP_ERROR_UNSUPPORTED;
    }
    if (!vsp_track_reader_open(&voice->reader, clip, voice->track, &error)) {
        return error.code;
    }
    if (vsp_resampler_open(&voice->resampler, voice->allocator, track->rate, rate)) {
        voice->joined_capacity = VSP_VOICE_BLOCK * track->rate / rate + voice->resampler.taps + 1;
        voice->joined = vsp_allocate_samples(voice->allocator, voice->joined_capacity, channels);
    }
    return voice->joined ? VSP_OK : VSP_ERROR_MEMORY;
}

void vsp_voice_open(vsp_voice *voice, vsp_clip *clip, bool fades_out, int32_t track, int32_t rate,
                    int32_t channels) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    *voice = (vsp_voice){.clip_id = info->id,
                         .fades_out = fades_out,
                         .track = track,
                         .allocator = vsp_engine_get_allocator(vsp_clip_get_engine(clip)),
                         .declicker = vsp_declicker_of(info->audio_tracks[track].rate, channels)};
    voice->fault = equip(voice, clip, rate, channels);
    vsp_voice_start_over(voice);
}

void vsp_voice_close(vsp_voice *voice) {
    vsp_track_reader_close(&voice->reader);
    vsp_audio_free(voice->allocator, voice->resampler.kernels);
    vsp_audio_free(voice->allocator, voice->joined);
    *voice = (vsp_voice){0};
}

void vsp_voice_start_over(vsp_voice *voice) {
    voice->joined_from = INT64_MIN;
    voice->joined_count = 0;
}

/* The span that sounds at `place`, or NULL. `*count` is cut down to where that changes. */
static const vsp_span *find_span(const vsp_voice *voice, const vsp_plan *plan, int64_t place,
                                 int32_t *count) {
    for (int32_t at = 0; at < plan->count; at++) {
        int64_t end = vsp_samples_in(plan->spans[at].end_ns, voice->resampler.from);
        if (place < end && vsp_voice_plays(voice, plan, at)) {
            int64_t start = vsp_samples_in(plan->spans[at].start_ns, voice->resampler.from);
            *count = (int32_t)VSP_MIN(*count, (place < start ? start : end) - place);
            return place < start ? NULL : &plan->spans[at];
        }
    }
    return NULL;
}

/* Rounding can give a span one sample more than its frames have, and then the last one is held. */
static int64_t find_in_track(const vsp_span *span, int32_t rate, int64_t place, int32_t *count) {
    int64_t in_track =
        vsp_samples_in(span->clip_time_ns, rate) + place - vsp_samples_in(span->start_ns, rate);
    int64_t end = vsp_samples_in(span->clip_time_ns + span->end_ns - span->start_ns, rate);
    in_track = VSP_MIN(in_track, end - 1);
    *count = (int32_t)VSP_MIN(*count, end - in_track);
    return in_track;
}

static void fade(const vsp_voice *voice, const vsp_span *span, int64_t place, int32_t count, float *samples) {
    int32_t rate = voice->resampler.from;
    int32_t channels = voice->declicker.channels;
    if (!span->fades_out && vsp_span_weight(span, vsp_time_of(place, rate)) == 1) {
        return;
    }
    for (int32_t at = 0; at < count; at++) {
        float weight = vsp_span_weight(span, vsp_time_of(place + at, rate));
        for (int32_t channel = 0; channel < channels; channel++) {
            samples[at * channels + channel] *= weight;
        }
    }
}

/* Appends up to `count` samples. Returns false if it must wait. */
static bool join_more(vsp_voice *voice, const vsp_plan *plan, int32_t count, vsp_effort *effort) {
    int32_t channels = voice->declicker.channels;
    int64_t place = voice->joined_from + voice->joined_count;
    float *samples = voice->joined + voice->joined_count * channels;
    const vsp_span *span = find_span(voice, plan, place, &count);
    int64_t in_track = span ? find_in_track(span, voice->resampler.from, place, &count) : 0;
    vsp_sample_run run =
        span ? vsp_track_read(&voice->reader, in_track, count, effort) : (vsp_sample_run){NULL, count};
    if (run.count == 0 && !(effort->is_urgent && voice->reader.fault != VSP_OK)) {
        return false;
    }
    count = run.count > 0 ? run.count : count;
    if (run.samples) {
        vsp_route(&voice->routing, run.samples, count, samples);
        fade(voice, span, place, count, samples);
    } else {
        memset(samples, 0, (size_t)count * (size_t)channels * sizeof(float));
    }
    bool starts_span = span && place == vsp_samples_in(span->start_ns, voice->resampler.from);
    voice->declicker.is_at_join |=
        starts_span || voice->next_in_track != (run.samples ? in_track : AFTER_SILENCE);
    voice->next_in_track = run.samples ? in_track + count : AFTER_SILENCE;
    for (int32_t at = 0; at < count; at++) {
        vsp_declick(&voice->declicker, samples + at * channels);
    }
    voice->joined_count += count;
    return true;
}

static void drop_before(vsp_voice *voice, int64_t place) {
    int32_t channels = voice->declicker.channels;
    int32_t dropped = (int32_t)VSP_MIN(place - voice->joined_from, voice->joined_count);
    voice->joined_from += dropped;
    voice->joined_count -= dropped;
    memmove(voice->joined, voice->joined + dropped * channels,
            (size_t)voice->joined_count * (size_t)channels * sizeof(float));
}

bool vsp_voice_prepare(vsp_voice *voice, const vsp_plan *plan, int64_t place, int32_t count,
                       vsp_effort *effort) {
    const vsp_resampler *resampler = &voice->resampler;
    int64_t first = vsp_resampler_first_tap(resampler, place);
    int64_t end = vsp_resampler_first_tap(resampler, place + count - 1) + resampler->taps;
    /* It starts early enough to be past its own first join by `first`. */
    int64_t run_up = first - voice->declicker.longest;
    if (voice->joined_from > first || voice->joined_from + voice->joined_count < run_up) {
        voice->joined_from = run_up;
        voice->joined_count = 0;
        voice->declicker = vsp_declicker_of(resampler->from, voice->declicker.channels);
    }
    for (;;) {
        drop_before(voice, first);
        int64_t missing = end - voice->joined_from - voice->joined_count;
        if (missing <= 0) {
            return true;
        }
        if (!join_more(voice, plan, (int32_t)VSP_MIN(missing, voice->joined_capacity - voice->joined_count),
                       effort)) {
            return false;
        }
    }
}

void vsp_voice_add(const vsp_voice *voice, int64_t place, int32_t count, float *output) {
    vsp_resampler_add(&voice->resampler, voice->joined, voice->declicker.channels, place, count, output);
}
