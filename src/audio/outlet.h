/* Hands samples from the game thread, the writer, to the audio callback, the reader, and neither ever waits.
 *
 * A ring holds samples by their running time, and is only ever added to while the reader has it. To change
 * what was written, the writer fills the other ring and offers it, and the reader's next call takes that.
 * Pauses, speed, tempo, pitch and volume are the reader's work, so that they need nothing written again. */
#ifndef VSP_AUDIO_OUTLET_H
#define VSP_AUDIO_OUTLET_H

#include "audio/declick.h"
#include "audio/splicer.h"

typedef struct vsp_outlet {
    int32_t channels;
    vsp_ring rings[2];
    vsp_atomic state; /* Which ring the reader has, and whether the other is on offer. */

    /* To the reader. */
    vsp_atomic speed, tempo, pitch, volume; /* In 2^-32. */
    vsp_atomic end;                         /* Running dry from here on is no underrun. */
    /* From the reader. */
    vsp_atomic total_count, last_count, underruns;

    int32_t newest; /* The writer's own: the ring that it adds to. */

    /* The reader's own. */
    int32_t lag;       /* Behind the ring's `read`, after a splice. */
    uint32_t fraction; /* Of a sample past that. */
    bool was_playing;
    float gain, gain_target, gain_step;
    vsp_declicker declicker;
    vsp_splicer splicer;
} vsp_outlet;

/** The memory of an outlet that can hold `count` samples. */
int64_t vsp_outlet_bytes(int32_t rate, int32_t channels, int32_t count);

/** `outlet` must be zeroed. Returns false when out of memory. Close it in any case. */
bool vsp_outlet_open(vsp_outlet *outlet, const vsp_allocator *allocator, int32_t rate, int32_t channels,
                     int32_t count);
void vsp_outlet_close(vsp_outlet *outlet, const vsp_allocator *allocator);

/* ---- Any thread ---- */

/** The speed changes the pitch. The tempo is a further factor, which does not. */
void vsp_outlet_set_speed(vsp_outlet *outlet, double speed, double tempo);
void vsp_outlet_set_pitch(vsp_outlet *outlet, double pitch);
void vsp_outlet_set_volume(vsp_outlet *outlet, double volume);

/** How many samples a read could have now. */
int32_t vsp_outlet_ready(const vsp_outlet *outlet);

/* ---- The writer ---- */

/** Where the reader is in the newest ring, or will be when it takes that. */
int64_t vsp_outlet_read_place(const vsp_outlet *outlet);
int64_t vsp_outlet_write_place(const vsp_outlet *outlet);

/** Begins a ring that is to be read from place 0. */
void vsp_outlet_restart(vsp_outlet *outlet);

/** Begins a ring that has what the newest has before `place`, and that the reader carries on in. */
void vsp_outlet_rewind(vsp_outlet *outlet, int64_t place);

/** After either of those, once it has been filled. */
void vsp_outlet_offer(vsp_outlet *outlet);

/** Where to write the next samples. `*count` is cut down to the end of the ring's memory. */
float *vsp_outlet_room(const vsp_outlet *outlet, int32_t *count);
void vsp_outlet_commit(vsp_outlet *outlet, int32_t count);

/* ---- The reader ---- */

/** Adds to `output`. */
void vsp_outlet_mix(vsp_outlet *outlet, float *output, int32_t count);

#endif
