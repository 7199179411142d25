#include "player/guests.h"

/* From the weakest to the strongest. */
typedef enum likeness {
    UNLIKE,
    SAME_BUT_REPLACED,
    SAME_LAYOUT, /* Only for a clip with no name, since all of a game's characters may share one. */
    SAME_LABEL,
    SAME_LABEL_AND_LAYOUT,
    SAME_FILE /* Or the clip that replaced it. */
} likeness;

static bool is_held(const vsp_playhead *playhead, const vsp_clip *clip) {
    bool holds = false;
    for (int32_t at = 0; at < playhead->held_count; at++) {
        holds |= playhead->held[at] == clip;
    }
    return holds;
}

static likeness find_likeness(const vsp_playhead *playhead, const vsp_clip *clip, vsp_identity wanted) {
    vsp_identity own = clip->names->identity;
    bool is_retired = clip->is_replaced && !is_held(playhead, clip);
    if (own.fingerprint == wanted.fingerprint || clip->former_fingerprint == wanted.fingerprint) {
        return is_retired ? SAME_BUT_REPLACED : SAME_FILE;
    }
    if (is_retired || clip == playhead->home || own.label != wanted.label) {
        return UNLIKE;
    }
    if (own.label == 0) {
        return own.layout == wanted.layout ? SAME_LAYOUT : UNLIKE;
    }
    return own.layout == wanted.layout ? SAME_LABEL_AND_LAYOUT : SAME_LABEL;
}

/* Among equals, one that the playhead uses comes first, and its home last. */
static int32_t find_score(const vsp_playhead *playhead, const vsp_clip *clip, vsp_identity wanted) {
    int32_t like = (int32_t)find_likeness(playhead, clip, wanted);
    return like == UNLIKE ? 0 : 3 * like + (clip == playhead->home ? 0 : 1 + is_held(playhead, clip));
}

vsp_clip *vsp_guests_find(vsp_guests *guests, const vsp_playhead *playhead, vsp_identity identity) {
    for (int32_t at = 0; at < guests->count; at++) {
        if (guests->fingerprints[at] == identity.fingerprint) {
            return guests->clips[at];
        }
    }
    vsp_clip *best = NULL;
    int32_t best_score = 0;
    bool is_tied = false;
    VSP_EACH (vsp_clip, clip, &playhead->home->list->living, in_list) {
        int32_t score = vsp_atomic_load(&clip->references) > 0 ? find_score(playhead, clip, identity) : 0;
        if (score > best_score) {
            best = clip;
            best_score = score;
            is_tied = false;
        } else if (best && score == best_score) {
            is_tied |= clip->names->identity.fingerprint != best->names->identity.fingerprint;
        }
    }
    if (!best || is_tied || guests->count == VSP_MAX_STATE_CLIPS || !vsp_clip_reference_if_alive(best)) {
        return NULL;
    }
    guests->fingerprints[guests->count] = identity.fingerprint;
    return guests->clips[guests->count++] = best;
}

void vsp_guests_release(vsp_guests *guests) {
    while (guests->count > 0) {
        vsp_clip_unreference(guests->clips[--guests->count]);
    }
}
