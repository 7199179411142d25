/* Choosing among a clip's tracks. */
#ifndef VSP_AUDIO_LANGUAGES_H
#define VSP_AUDIO_LANGUAGES_H

#include <vsprite/private/language.h>

#include "audio/samples.h"

/** What the game chose, in a form that suits any clip. */
typedef struct vsp_track_choice {
    int32_t track; /* Tells tracks of one language apart. -1: the language alone counts. */
    char language[VSP_TAG_BYTES];
    /* The last answer, since every update asks. */
    uint64_t last_clip_id;
    int32_t last_track;
} vsp_track_choice;

/** `language` may be NULL. */
vsp_track_choice vsp_track_choice_of(int32_t track, const char *language);

/** The track that comes nearest. -1 only if the clip has none. */
int32_t vsp_choose_track(vsp_track_choice *choice, const vsp_clip *clip);

/** Fails unless the clip has that track. */
bool vsp_check_track(const vsp_clip *clip, int32_t track, vsp_error *error);

#endif
