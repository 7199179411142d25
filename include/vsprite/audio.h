/* vsprite's sound: Opus and Vorbis tracks as float samples, for the game's own mixer or device.
 *
 *     vsp_sound *sound = vsp_sound_create(player, &VSP_SOUND_OPTIONS(.rate = 44100), &error);
 *     vsp_sound_read(sound, samples, count);     in the audio callback, or wherever the game queues sound
 *     vsp_sound_release(sound);
 *
 * A sound follows its player by itself: each vsp_engine_update hears of the commands since the last, and
 * decodes ahead. Samples are interleaved, with channels in SDL's order, and counts are of
 * samples in each channel. A NULL sound is harmless: the call fails, or does nothing. */
#ifndef VSPRITE_AUDIO_H
#define VSPRITE_AUDIO_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What one player sounds like. It is reference-counted, and may outlive its player and its engine, and is
 *  then silent. Those may be destroyed even while it is being read. The game has only to hold a reference
 *  during each call, and to keep the engine's allocator working until the last is released. */
typedef struct vsp_sound vsp_sound;

typedef struct vsp_sound_options {
    uint32_t size;
    int32_t rate; /**< The game's samples a second, from 8,000 to 768,000. 0: 48,000. */
    /** 1 to 8. 0: stereo. A track with as many goes to the same speakers. Any other is mixed to stereo, which
     *  goes to the first two, or to mono. Of 3 and of 5, the third is the subwoofer. */
    int32_t channels;
    /** The sound leads: the player keeps to what is being heard, and not to the steps of the updates. For
     *  cutscenes. While nobody reads the sound, the player goes by the steps. */
    vsp_bool leads;
    int64_t latency_ns; /**< As for vsp_sound_set_latency. At least this much is ready for the first read. */
    /** How far updates decode ahead, which is the longest hitch that goes unheard: 50 ms to 10 s. 0: 500 ms.
     */
    int64_t buffer_ns;
    /** Chooses the track, as vsp_audio_find_track does. If that finds none, the default track plays. */
    const char *language;
} vsp_sound_options;
#define VSP_SOUND_OPTIONS(...) VSP_SIZED(vsp_sound_options, __VA_ARGS__)

typedef struct vsp_sound_status {
    uint32_t size;
    int32_t track; /**< In the clip that was playing at the last update. -1 if that has none. */
    int32_t rate, channels;
    vsp_bool has_player;     /**< Its player has not been destroyed. */
    int32_t ready_samples;   /**< How many can be read before the next update. 0 while it is paused. */
    int64_t underruns;       /**< Reads that ran out of samples while there was more to play. */
    int64_t damaged_packets; /**< Those that became silence. */
    /** Changes in an update that breaks off what was playing, as after a seek, a play or a stop. A game that
     *  queues sound far ahead then drops its queue. */
    int64_t jumps;
    /** Why there is silence in place of the track, or VSP_OK. The player gets a VSP_EVENT_ERROR as that
     * begins. */
    vsp_error_code error;
} vsp_sound_status;

/** Gives a player sound from the next update on, and makes the decoder for its clip. The caller owns one
 * reference. A clip with no track is no error, but silence. Game thread. */
VSP_API vsp_sound *vsp_sound_create(vsp_player *player, const vsp_sound_options *options, vsp_error *error);

/** Adds a reference, such as one for the audio thread, and returns `sound`. Any thread. */
VSP_API vsp_sound *vsp_sound_retain(vsp_sound *sound);

/** Drops a reference. After the last, the player plays on without it. It may free memory. Any thread. */
VSP_API void vsp_sound_release(vsp_sound *sound);

/** Writes `count` samples for each channel, with silence where there is no sound or none is ready. It takes
 *  no lock, allocates nothing, decodes nothing and never waits. Any thread, but one at a time. */
VSP_API void vsp_sound_read(vsp_sound *sound, float *samples, int32_t count);

/** The same, but it adds to what `samples` holds, for several sounds in one callback. */
VSP_API void vsp_sound_mix(vsp_sound *sound, float *samples, int32_t count);

/** A factor, at first 1. A change takes a few milliseconds. NaN and negative values count as 0. Any thread.
 */
VSP_API void vsp_sound_set_volume(vsp_sound *sound, float volume);

/** A factor from 0.25 to 4, at first 1, that makes it higher or lower and no faster, so that it stays with
 * its player. NaN counts as 1. Any thread. */
VSP_API void vsp_sound_set_pitch(vsp_sound *sound, float pitch);

/** How long after a read its first sample is heard: the device's delay, and all that the game has queued. A
 *  game whose queue varies sets it before each read. Up to 10 s. Any thread. */
VSP_API void vsp_sound_set_latency(vsp_sound *sound, int64_t latency_ns);

/** Switches to another of the `audio_tracks` of the clip that is playing, at the same place. Other clips that
 *  the player goes on to use their track of that language. Game thread. */
VSP_API bool vsp_sound_set_track(vsp_sound *sound, int32_t track, vsp_error *error);

/** Fills `status`, whose `size` must be set. Any thread. */
VSP_API void vsp_sound_get_status(const vsp_sound *sound, vsp_sound_status *status);

/** The clip's track in a language, or else in the nearest form of it: "en" finds "en-GB" and "eng", and
 * "es-MX" finds "es-419". NULL or "" finds the default track. Returns -1 if there is none. Any thread. */
VSP_API int32_t vsp_audio_find_track(const vsp_clip *clip, const char *language);

/** Decodes a track from `start_ns` to `end_ns` of the clip with no player, for tools and for games that load
 *  sounds whole. `write` gets it piece by piece, at the track's own rate and channels, with speakers in the
 * order of WAV files, and with silence where the track has none, and returns false to stop early. It waits
 * for a streamed clip's reads, and fails if one does. `damaged_packets`, which may be NULL, gets how many
 * became silence. Any thread. */
VSP_API bool vsp_audio_decode(vsp_clip *clip, int32_t track, int64_t start_ns, int64_t end_ns,
                              bool (*write)(void *user, const float *samples, int32_t count), void *user,
                              int64_t *damaged_packets, vsp_error *error);

#ifdef __cplusplus
}
#endif

#endif
