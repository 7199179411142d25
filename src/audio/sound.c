/* A sound's life and its public calls. Its player holds a reference as the game does, so whichever lets go
 * last frees it. All that belongs to the engine goes with the player's, on the game thread. */
#include <vsprite/private/observer.h>
#include <vsprite/private/sound.h>

#include "audio/follower.h"
#include "base/error.h"
#include "base/sized.h"

enum {
    DEFAULT_RATE = 48000,
    LOWEST_RATE = 8000,
    HIGHEST_RATE = 768000,
    /* For the memory budget: about what a stereo Vorbis decoder and its resampler take. Opus takes less. */
    VOICE_BYTES = 256 * 1024
};

#define DEFAULT_BUFFER_NS (500 * VSP_NS_PER_MS)
#define SHORTEST_BUFFER_NS (50 * VSP_NS_PER_MS)
#define LONGEST_NS (10 * VSP_NS_PER_SECOND)
#define LOUDEST_VOLUME 1e6F

struct vsp_sound {
    /* Never change. */
    vsp_allocator allocator;
    int32_t rate;

    vsp_atomic references;
    vsp_atomic latency_ns;
    vsp_atomic has_player, track, damaged_packets, jumps, fault; /* The follower's, for other threads. */
    vsp_outlet outlet;

    /* The game thread's, until the player goes. */
    vsp_engine *engine;
    int64_t reserved_bytes;
    vsp_follower follower;
};

static bool update(void *user, vsp_step *step) {
    vsp_sound *sound = user;
    if (vsp_atomic_load(&sound->references) == 1) {
        return false;
    }
    vsp_follower_update(&sound->follower, step, vsp_atomic_load(&sound->latency_ns));
    vsp_atomic_store(&sound->track, sound->follower.track);
    vsp_atomic_store(&sound->damaged_packets, sound->follower.mixer.damaged_packets);
    vsp_atomic_store(&sound->fault, sound->follower.mixer.fault);
    vsp_atomic_store(&sound->jumps, sound->follower.jumps);
    return true;
}

static void leave_player(void *user) {
    vsp_sound *sound = user;
    vsp_follower_close(&sound->follower);
    vsp_engine_release_memory(sound->engine, sound->reserved_bytes);
    vsp_atomic_store(&sound->has_player, false);
    vsp_sound_release(sound);
}

static bool read_options(vsp_sound_options *whole, const vsp_sound_options *given, vsp_error *error) {
    if (!vsp_sized_read(whole, sizeof *whole, given, "vsp_sound_options", error)) {
        return false;
    }
    whole->rate = whole->rate != 0 ? whole->rate : DEFAULT_RATE;
    whole->channels = whole->channels != 0 ? whole->channels : 2;
    whole->buffer_ns = whole->buffer_ns != 0 ? whole->buffer_ns : DEFAULT_BUFFER_NS;
    if (whole->rate < LOWEST_RATE || whole->rate > HIGHEST_RATE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "rate is %d; give %d to %d", whole->rate, LOWEST_RATE,
                        HIGHEST_RATE);
    }
    if (whole->channels < 1 || whole->channels > VSP_MAX_CHANNELS) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "channels is %d; give 1 to %d", whole->channels,
                        VSP_MAX_CHANNELS);
    }
    return (whole->buffer_ns >= SHORTEST_BUFFER_NS && whole->buffer_ns <= LONGEST_NS) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "buffer_ns is %g ms; give 50 ms to 10 s, in nanoseconds",
                    (double)whole->buffer_ns / 1e6);
}

static vsp_clip *clip_of(const vsp_player *player) {
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    return status.clip;
}

/* Returns NULL when out of memory. */
static vsp_sound *open_sound(vsp_engine *engine, vsp_player *player, const vsp_sound_options *options,
                             int32_t buffer_count) {
    const vsp_allocator *allocator = vsp_engine_get_allocator(engine);
    vsp_sound *sound = vsp_audio_allocate(allocator, sizeof *sound);
    if (!sound) {
        return NULL;
    }
    sound->allocator = *allocator;
    sound->rate = options->rate;
    sound->engine = engine;
    vsp_follower *follower = &sound->follower;
    follower->player = player;
    follower->outlet = &sound->outlet;
    follower->leads = options->leads != 0;
    follower->buffer_count = buffer_count;
    follower->mixer.rate = options->rate;
    follower->mixer.channels = options->channels;
    follower->mixer.choice = vsp_track_choice_of(-1, options->language);
    vsp_atomic_store(&sound->track, vsp_choose_track(&follower->mixer.choice, clip_of(player)));
    vsp_atomic_store(&sound->has_player, true);
    vsp_sound_set_latency(vsp_sound_retain(sound), options->latency_ns);

    vsp_listener listener = VSP_SIZED(vsp_listener, .update = update, .removed = leave_player, .user = sound);
    if (!vsp_outlet_open(&sound->outlet, allocator, options->rate, options->channels, buffer_count) ||
        !vsp_player_add_listener(player, &listener, NULL)) {
        vsp_sound_release(sound);
        return NULL;
    }
    vsp_mixer_prepare(&follower->mixer, clip_of(player));
    return vsp_sound_retain(sound);
}

vsp_sound *vsp_sound_create(vsp_player *player, const vsp_sound_options *options, vsp_error *error) {
    vsp_sound_options whole;
    if (!clip_of(player)) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the player is NULL, or has ended");
        return NULL;
    }
    if (!read_options(&whole, options, error)) {
        return NULL;
    }
    vsp_engine *engine = vsp_clip_get_engine(clip_of(player));
    int32_t buffer_count = (int32_t)vsp_samples_in(whole.buffer_ns, whole.rate);
    int64_t size_bytes =
        (int64_t)sizeof(vsp_sound) + vsp_outlet_bytes(whole.rate, whole.channels, buffer_count) + VOICE_BYTES;
    if (!vsp_engine_reserve_memory(engine, size_bytes, VSP_RESERVE_NEEDED, NULL)) {
        vsp_error_set(error, VSP_ERROR_LIMIT,
                      "the sound takes %.2f MB, which does not fit in the memory budget; raise that, or "
                      "shorten buffer_ns",
                      (double)size_bytes / 1e6);
        return NULL;
    }
    vsp_sound *sound = open_sound(engine, player, &whole, buffer_count);
    if (!sound) {
        vsp_engine_release_memory(engine, size_bytes);
        (void)VSP_FAIL_MEMORY(error, "the sound");
        return NULL;
    }
    sound->reserved_bytes = size_bytes;
    return sound;
}

vsp_sound *vsp_sound_retain(vsp_sound *sound) {
    if (sound) {
        vsp_atomic_add(&sound->references, 1);
    }
    return sound;
}

void vsp_sound_release(vsp_sound *sound) {
    if (sound && vsp_atomic_add(&sound->references, -1) == 0) {
        vsp_allocator allocator = sound->allocator;
        vsp_outlet_close(&sound->outlet, &allocator);
        vsp_audio_free(&allocator, sound);
    }
}

void vsp_sound_read(vsp_sound *sound, float *samples, int32_t count) {
    if (sound && samples && count > 0) {
        memset(samples, 0, (size_t)count * (size_t)sound->outlet.channels * sizeof(float));
        vsp_outlet_mix(&sound->outlet, samples, count);
    }
}

void vsp_sound_mix(vsp_sound *sound, float *samples, int32_t count) {
    if (sound && samples && count > 0) {
        vsp_outlet_mix(&sound->outlet, samples, count);
    }
}

void vsp_sound_set_volume(vsp_sound *sound, float volume) {
    if (sound) {
        vsp_outlet_set_volume(&sound->outlet, volume > 0 ? VSP_MIN(volume, LOUDEST_VOLUME) : 0);
    }
}

void vsp_sound_set_pitch(vsp_sound *sound, float pitch) {
    if (sound) {
        vsp_outlet_set_pitch(&sound->outlet, isnan(pitch) ? 1 : VSP_CLAMP(pitch, 0.25, 4));
    }
}

void vsp_sound_set_latency(vsp_sound *sound, int64_t latency_ns) {
    if (sound) {
        vsp_atomic_store(&sound->latency_ns, VSP_CLAMP(latency_ns, 0, LONGEST_NS));
    }
}

bool vsp_sound_set_track(vsp_sound *sound, int32_t track, vsp_error *error) {
    if (!sound || !sound->follower.player) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        sound ? "the sound's player has been destroyed" : "the sound is NULL");
    }
    vsp_follower *follower = &sound->follower;
    const vsp_clip *clip = clip_of(follower->player);
    if (!vsp_check_track(clip, track, error)) {
        return false;
    }
    if (track != vsp_choose_track(&follower->mixer.choice, clip)) {
        follower->has_new_choice = true;
        vsp_mixer_dismiss(&follower->mixer, NULL, NULL);
    }
    follower->mixer.choice =
        vsp_track_choice_of(track, vsp_clip_get_info(clip)->audio_tracks[track].language);
    vsp_atomic_store(&sound->track, track);
    return true;
}

void vsp_sound_get_status(const vsp_sound *sound, vsp_sound_status *status) {
    vsp_sound_status whole = {.track = -1};
    if (sound) {
        whole = (vsp_sound_status){.track = (int32_t)vsp_atomic_load(&sound->track),
                                   .rate = sound->rate,
                                   .channels = sound->outlet.channels,
                                   .has_player = vsp_atomic_load(&sound->has_player) != 0,
                                   .ready_samples = vsp_outlet_ready(&sound->outlet),
                                   .underruns = vsp_atomic_load(&sound->outlet.underruns),
                                   .damaged_packets = vsp_atomic_load(&sound->damaged_packets),
                                   .jumps = vsp_atomic_load(&sound->jumps),
                                   .error = (vsp_error_code)vsp_atomic_load(&sound->fault)};
    }
    vsp_sized_write(status, &whole, sizeof whole);
}
