/* Changes a sound's tempo and keeps its pitch: now and then the reader repeats or skips a few hundredths of a
 * second, and fades from the old place to the new. It picks the new place where the wave is most alike. */
#ifndef VSP_AUDIO_SPLICER_H
#define VSP_AUDIO_SPLICER_H

#include "audio/ring.h"

/** Counts and places are in samples. */
typedef struct vsp_splicer {
    int32_t shortest, longest; /* Leap. A fade takes as long as the shortest. */
    int64_t first;             /* It may not go back before this. */
    double owed;               /* To the tempo. */
    int32_t leap, fade_left;   /* Of the last splice. */
} vsp_splicer;

vsp_splicer vsp_splicer_of(int32_t rate);

/** Before each sample, by which the tempo should gain `surplus` samples, or lose if that is negative. Returns
 * how far to leap from `place`, which is mostly 0. The ring is read up to `limit`, and back to `longest`
 * before the `furthest` place so far. */
int32_t vsp_splicer_step(vsp_splicer *splicer, const vsp_ring *ring, double surplus, int64_t place,
                         int64_t furthest, int64_t limit);

#endif
