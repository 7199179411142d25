#include "audio/mixer.h"

#include <vsprite/private/sound.h>

static bool has_use(const vsp_voice *voice, const vsp_plan *plan) {
    for (int32_t at = 0; plan && at < plan->count; at++) {
        if (vsp_voice_plays(voice, plan, at)) {
            return true;
        }
    }
    return false;
}

static void open_voice(vsp_mixer *mixer, vsp_voice *voice, vsp_clip *clip, bool fades_out) {
    vsp_voice_close(voice);
    vsp_voice_open(voice, clip, fades_out, vsp_choose_track(&mixer->choice, clip), mixer->rate,
                   mixer->channels);
    mixer->damaged_packets += voice->fault == VSP_ERROR_DAMAGED;
}

void vsp_mixer_prepare(vsp_mixer *mixer, vsp_clip *clip) {
    if (vsp_clip_get_info(clip)->audio_track_count > 0) {
        open_voice(mixer, &mixer->voices[0], clip, false);
    }
}

void vsp_mixer_dismiss(vsp_mixer *mixer, const vsp_plan *plan, const vsp_clip *current) {
    for (vsp_voice *voice = mixer->voices; voice < mixer->voices + VSP_VOICES; voice++) {
        if (voice->clip_id == 0 || (voice->fault != VSP_ERROR_MEMORY && has_use(voice, plan))) {
            continue;
        }
        if (voice->fault != VSP_ERROR_MEMORY && !voice->fades_out && current &&
            voice->clip_id == vsp_clip_get_info(current)->id) {
            vsp_track_reader_rest(&voice->reader);
        } else {
            vsp_voice_close(voice);
        }
    }
}

void vsp_mixer_start_over(vsp_mixer *mixer) {
    for (vsp_voice *voice = mixer->voices; voice < mixer->voices + VSP_VOICES; voice++) {
        vsp_voice_start_over(voice);
    }
}

/* Gives each span that is heard between two times a voice, and marks those in `is_heard`. */
static void cast(vsp_mixer *mixer, const vsp_plan *plan, int64_t from_ns, int64_t until_ns,
                 bool is_heard[VSP_VOICES]) {
    /* First the voices that there are, so that none of them is given to another clip. */
    for (int opens = 0; opens < 2; opens++) {
        for (int32_t at = 0; at < plan->count; at++) {
            const vsp_span *span = &plan->spans[at];
            if (span->start_ns >= until_ns || span->end_ns <= from_ns || span->direction < 0 ||
                vsp_clip_get_info(span->clip)->audio_track_count == 0) {
                continue;
            }
            int own = -1;
            int spare = -1;
            for (int number = 0; number < VSP_VOICES; number++) {
                own = vsp_voice_plays(&mixer->voices[number], plan, at) ? number : own;
                spare =
                    !is_heard[number] && (spare < 0 || mixer->voices[number].clip_id == 0) ? number : spare;
            }
            if (opens && own < 0 && spare >= 0) {
                own = spare;
                open_voice(mixer, &mixer->voices[own], span->clip, span->fades_out != 0);
            }
            if (own >= 0) {
                is_heard[own] = true;
            }
        }
    }
}

static bool add_voice(vsp_mixer *mixer, vsp_voice *voice, const vsp_plan *plan, int64_t place, int32_t count,
                      vsp_effort *effort, float *output) {
    if (voice->fault != VSP_OK) { /* Silence is put off as long as may be, if memory may come back. */
        return effort->is_urgent || voice->fault != VSP_ERROR_MEMORY;
    }
    bool is_ready = vsp_voice_prepare(voice, plan, place, count, effort);
    mixer->damaged_packets += voice->reader.damaged_packets;
    voice->reader.damaged_packets = 0;
    if (is_ready) {
        vsp_voice_add(voice, place, count, output);
    }
    return is_ready;
}

bool vsp_mixer_render(vsp_mixer *mixer, const vsp_plan *plan, int64_t place, int32_t count,
                      vsp_effort *effort, float *output) {
    bool is_heard[VSP_VOICES] = {false};
    cast(mixer, plan, vsp_time_of(place, mixer->rate) - VSP_VOICE_REACH_NS,
         vsp_time_of(place + count, mixer->rate) + VSP_VOICE_REACH_NS, is_heard);
    memset(output, 0, (size_t)count * (size_t)mixer->channels * sizeof(float));
    vsp_error_code fault = VSP_OK;
    for (int number = 0; number < VSP_VOICES; number++) {
        vsp_voice *voice = &mixer->voices[number];
        if (!is_heard[number]) {
            continue;
        }
        if (!add_voice(mixer, voice, plan, place, count, effort, output)) {
            return false;
        }
        fault = fault != VSP_OK ? fault : voice->fault != VSP_OK ? voice->fault : voice->reader.fault;
    }
    mixer->fault = fault;
    return true;
}
