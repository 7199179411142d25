#include "audio/mixer.h"

#include <vsprite/private/sound.h>

/* The first of the voice's spans, or NULL. */
static const vsp_span *find_use(const vsp_voice *voice, const vsp_plan *plan) {
    for (int32_t at = 0; plan && at < plan->count; at++) {
        if (vsp_voice_plays(voice, plan, at)) {
            return &plan->spans[at];
        }
    }
    return NULL;
}

void vsp_mixer_dismiss(vsp_mixer *mixer, const vsp_plan *plan) {
    for (vsp_voice *voice = mixer->voices; voice < mixer->voices + VSP_VOICES; voice++) {
        if (voice->clip_id != 0 && !find_use(voice, plan)) {
            vsp_voice_close(voice);
        }
    }
}

void vsp_mixer_start_over(vsp_mixer *mixer, const vsp_plan *plan) {
    for (vsp_voice *voice = mixer->voices; voice < mixer->voices + VSP_VOICES; voice++) {
        const vsp_span *span = find_use(voice, plan);
        if (span && (voice->is_mute || voice->track != vsp_choose_track(&mixer->choice, span->clip))) {
            vsp_voice_close(voice);
        }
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
                vsp_voice_close(&mixer->voices[own]);
                vsp_voice_open(&mixer->voices[own], span, vsp_choose_track(&mixer->choice, span->clip),
                               mixer->rate, mixer->channels);
                mixer->damaged_packets += mixer->voices[own].is_mute;
            }
            if (own >= 0) {
                is_heard[own] = true;
            }
        }
    }
}

bool vsp_mixer_render(vsp_mixer *mixer, const vsp_plan *plan, int64_t place, int32_t count, bool is_urgent,
                      float *output) {
    bool is_heard[VSP_VOICES] = {false};
    cast(mixer, plan, vsp_time_of(place, mixer->rate) - VSP_VOICE_REACH_NS,
         vsp_time_of(place + count, mixer->rate) + VSP_VOICE_REACH_NS, is_heard);
    memset(output, 0, (size_t)count * (size_t)mixer->channels * sizeof(float));
    for (int number = 0; number < VSP_VOICES; number++) {
        vsp_voice *voice = &mixer->voices[number];
        if (!is_heard[number] || voice->is_mute) {
            continue;
        }
        bool is_ready = vsp_voice_prepare(voice, plan, place, count, is_urgent);
        mixer->damaged_packets += voice->reader.damaged_packets;
        voice->reader.damaged_packets = 0;
        if (!is_ready) {
            return false;
        }
        vsp_voice_add(voice, place, count, output);
    }
    return true;
}
