/* Random play on many players, with clips coming and going on other threads, and with random memory budgets,
 * spawns, restores, sounds, shortfalls of jobs, and reads that stall or fail. The sanitizers judge it too. */
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/renderers.h"
#include "engine/script.h"
#include "support/clip.h"
#include "support/reader.h"

#ifdef HAS_SOUND
#include <vsprite/audio.h>

#include "audio/recording.h"
#endif

enum {
    PLAYERS = 24,
    CLIPS = 4,
    SOUNDS = 4,
    ROUNDS = 1000
};

static const film films[] = {{.frames = 30, .key_interval = 10},
                             {.frames = 30, .vp8 = true, .key_interval = 7},
                             {.frames = 30, .lean = true, .key_interval = 15}};

typedef struct world {
    vsp_engine *engine;
    test_bytes files[COUNT_OF(films)];
    _Atomic(vsp_clip *) fresh_clip;
    atomic_int jobs, borrowed;
    atomic_int job_share; /* 0: jobs are dropped; 1: each gets one step; 2: each gets its time. */
    atomic_bool is_over;
    atomic_int failing_reads;  /* So many more. */
    atomic_int stalling_reads; /* Likewise. */
    _Atomic(struct vsp_sound *) sounds[SOUNDS];
    vsp_player *effect; /* It may have ended long ago. */
    uint8_t saved[4096];
    size_t saved_bytes;
    bool has_budgets;
} world;

static void give_back(void *user, const void *data) {
    (void)data;
    atomic_fetch_sub(&((world *)user)->borrowed, 1);
}

typedef struct stream {
    world *shared;
    test_reader reader;
} stream;

static int64_t read_stream(void *user, int64_t offset, void *buffer, size_t size) {
    stream *self = user;
    bool fails = atomic_load(&self->shared->failing_reads) > 0 &&
                 atomic_fetch_sub(&self->shared->failing_reads, 1) > 0;
    if (atomic_load(&self->shared->stalling_reads) > 0 &&
        atomic_fetch_sub(&self->shared->stalling_reads, 1) > 0) {
        test_sleep_ns(8 * VSP_NS_PER_MS);
    }
    return fails ? -1 : test_read(&self->reader, offset, buffer, size);
}

static void close_stream(void *user) {
    give_back(((stream *)user)->shared, NULL);
    free(user);
}

static vsp_clip *open_stream(world *shared, int32_t which, const vsp_clip_options *options) {
    stream *self = malloc(sizeof *self);
    *self = (stream){shared, {.data = shared->files[which].data, .size = shared->files[which].size}};
    vsp_reader reader = VSP_READER(.size_bytes = (int64_t)self->reader.size, .read = read_stream,
                                   .close = close_stream, .user = self);
    vsp_clip *clip = vsp_clip_open_reader(shared->engine, &reader, options, NULL);
    if (!clip) {
        free(self);
    }
    return clip;
}

static void request_job(void *user, vsp_engine *engine) {
    (void)engine;
    atomic_fetch_add(&((world *)user)->jobs, 1);
}

static vsp_clip *open_any(world *shared, uint64_t *seed) {
    int32_t which = random_below(seed, COUNT_OF(films));
    vsp_clip_options options = film_options(films[which], (vsp_cache_policy)random_below(seed, 3));
    options.release = give_back;
    options.user = shared;
    options.read_ahead_bytes = 12000;
    vsp_clip *clip = random_below(seed, 2) ? open_stream(shared, which, &options)
                                           : vsp_clip_open_memory(shared->engine, shared->files[which].data,
                                                                  shared->files[which].size, &options, NULL);
    atomic_fetch_add(&shared->borrowed, clip != NULL);
    return clip;
}

#ifdef HAS_SOUND
static test_bytes make_file(film spec) {
    return add_sound(
        build_film(spec),
        (recording *[]){RECORD(.seconds = 1.2, .codec = spec.vp8 ? VSP_AUDIO_VORBIS : VSP_AUDIO_OPUS), NULL});
}

static void give_sound(world *shared, int32_t at, vsp_player *player) {
    vsp_sound_release(atomic_exchange(&shared->sounds[at], vsp_sound_create(player, NULL, NULL)));
}

static void hear_sounds(world *shared) {
    for (int at = 0; at < SOUNDS; at++) {
        float samples[2 * 128];
        vsp_sound *sound = atomic_exchange(&shared->sounds[at], NULL);
        vsp_sound_read(sound, samples, sound ? 128 : 0);
        vsp_sound_release(atomic_exchange(&shared->sounds[at], sound));
    }
}
#else
static test_bytes make_file(film spec) {
    size_t size_bytes = 0;
    const void *data = film_bytes(spec, &size_bytes);
    test_bytes file = {0};
    test_bytes_append(&file, data, size_bytes);
    return file;
}

#define give_sound(shared, at, player) ((void)0)
#define hear_sounds(shared) ((void)0)
#endif

/* Each is a loader, a thread of the game's job system, and an audio device. */
static void help(void *argument) {
    world *shared = argument;
    uint64_t seed = 7;
    while (!atomic_load(&shared->is_over)) {
        if (!atomic_load(&shared->fresh_clip)) {
            vsp_clip_release(atomic_exchange(&shared->fresh_clip, open_any(shared, &seed)));
        }
        for (int32_t jobs = atomic_exchange(&shared->jobs, 0); jobs > 0; jobs--) {
            int share = atomic_load(&shared->job_share);
            if (share > 0) {
                vsp_engine_decode(shared->engine, share == 1 ? 0 : 200000);
            }
        }
        hear_sounds(shared);
        stats_of(shared->engine);
        test_sleep_ns(200000);
    }
}

static void disturb(world *shared, vsp_player **player, vsp_clip **clip, uint64_t *seed) {
    int32_t dice = random_below(seed, 100);
    vsp_clip *fresh = dice < 6 ? atomic_exchange(&shared->fresh_clip, NULL) : NULL;
    if (fresh) {
        vsp_clip_replace(dice < 2 ? *clip : NULL, fresh, NULL);
        vsp_clip_release(*clip);
        *clip = fresh;
    } else if (dice < 20) {
        vsp_player_destroy(*player);
        *player = vsp_player_create(*clip, NULL, NULL);
    } else if (dice < 22) {
        vsp_engine_set_cache_budget(shared->engine, random_below(seed, 60) * FILM_FRAME_BYTES - 1);
    } else if (dice < 23) {
        vsp_engine_purge(shared->engine);
    } else if (dice < 33) {
        vsp_frame_hand_over(vsp_player_get_view(*player)->frame, 1000);
    } else if (dice < 38) {
        vsp_frame_restore_planes(vsp_player_get_view(*player)->frame);
    } else if (dice < 50 && *player) {
        vsp_error error;
        bool is_ready = vsp_player_wait(*player, VSP_FOREVER, &error);
        assert_true(is_ready ? vsp_player_is_ready(*player)
                             : shared->has_budgets &&
                                   (error.code == VSP_ERROR_LIMIT || error.code == VSP_ERROR_SYSTEM));
    } else if (dice < 53) {
        uint8_t pixel[4];
        vsp_player_composite(*player, pixel, 1, 1, sizeof pixel, NULL, NULL);
    } else if (dice < 54) {
        vsp_engine_set_exact(shared->engine, random_below(seed, 8) == 0);
    } else if (dice < 56 && shared->has_budgets) {
        vsp_engine_set_memory_budget(shared->engine, random_below(seed, 12) * 500000);
    } else if (dice == 58) {
        vsp_clip_preload(*clip, "idle", NULL, NULL);
    } else if (dice == 59) {
        shared->effect = vsp_player_spawn(*clip, "attack", NULL, NULL);
    } else if (dice > 60 && dice < 65) {
        give_random_command(shared->effect, *player, *clip, seed);
        events_of(shared->effect);
    } else if (dice >= 65 && dice < 67) {
        shared->saved_bytes = vsp_player_save(*player, shared->saved, sizeof shared->saved);
    } else if (dice >= 67 && dice < 71) {
        vsp_player_restore(*player, shared->saved, shared->saved_bytes, NULL);
        vsp_player_update(*player, FRAME_NS);
    } else if (dice >= 71 && dice < 74) {
        give_sound(shared, random_below(seed, SOUNDS), dice == 71 ? shared->effect : *player);
    } else if (dice == 74) {
        atomic_store(&shared->stalling_reads, random_below(seed, 8));
    } else if (dice == 75) {
        vsp_player_set_wait_for_frames(*player, random_below(seed, 2));
    } else if (dice == 60 && shared->has_budgets) {
        atomic_store(&shared->failing_reads, random_below(seed, 8));
    } else if (dice < 58) {
        atomic_store(&shared->job_share, shared->has_budgets ? random_below(seed, 3) : 2);
    }
}

/* With its budget and its jobs back, every player that holds still gets its frame. */
static void expect_recovery(world *shared, vsp_player *players[PLAYERS]) {
    vsp_engine_set_memory_budget(shared->engine, 0);
    atomic_store(&shared->failing_reads, 0);
    for (int at = 0; at < PLAYERS; at++) {
        vsp_player_step(players[at], 1);
    }
    do {
        vsp_engine_update(shared->engine, FRAME_NS);
    } while (vsp_engine_decode(shared->engine, VSP_FOREVER));
    for (int at = 0; at < PLAYERS; at++) {
        vsp_error error = {.code = VSP_ERROR_SYSTEM};
        for (int tries = 0; players[at] && !vsp_player_wait(players[at], VSP_FOREVER, &error); tries++) {
            assert_true(tries < 3 && error.code == VSP_ERROR_SYSTEM && shared->has_budgets);
        }
    }
    assert_int_equal(stats_of(shared->engine).waiting_players, 0);
}

static void run(bool uses_jobs, bool has_budgets, uint64_t seed) {
    world shared = {.has_budgets = has_budgets, .job_share = 2};
    shared.engine = vsp_engine_create(
        &VSP_ENGINE_OPTIONS(.workers = 3, .request_job = uses_jobs ? request_job : NULL, .user = &shared),
        NULL);
    vsp_engine_count_renderer(shared.engine, 1, uses_jobs ? VSP_TEXTURE_BC5 : VSP_TEXTURE_NONE);
    for (int at = 0; at < COUNT_OF(films); at++) {
        shared.files[at] = make_file(films[at]);
    }
    vsp_clip *clips[CLIPS];
    for (int at = 0; at < CLIPS; at++) {
        clips[at] = open_any(&shared, &seed);
    }
    vsp_thread helpers[2];
    for (int at = 0; at < COUNT_OF(helpers); at++) {
        assert_true(vsp_thread_start(&helpers[at], help, &shared));
    }
    vsp_player *players[PLAYERS] = {0};
    for (int32_t round = 0; round < ROUNDS; round++) {
        vsp_player **player = &players[random_below(&seed, PLAYERS)];
        vsp_clip **clip = &clips[random_below(&seed, CLIPS)];
        disturb(&shared, player, clip, &seed);
        give_random_command(*player, players[round % PLAYERS], *clip, &seed);
        vsp_engine_update(shared.engine, random_below(&seed, (int32_t)FRAME_NS));
        for (int at = 0; at < PLAYERS; at++) {
            shown(players[at]); /* It asserts that the pixels are those of the frame's index. */
        }
        const char *error = strstr(events_of(*player), "error");
        assert_true(!error ||
                    (has_budgets && !strstr(error, "is damaged:") && !strstr(error, "out of memory")));
    }
    expect_recovery(&shared, players);
    atomic_store(&shared.is_over, true);
    for (int at = 0; at < COUNT_OF(helpers); at++) {
        vsp_thread_join(&helpers[at]);
    }
    vsp_engine_destroy(shared.engine);
    assert_int_equal(atomic_load(&shared.borrowed), 0);
    for (int at = 0; at < SOUNDS; at++) {
        give_sound(&shared, at, NULL);
    }
    for (int at = 0; at < COUNT_OF(films); at++) {
        test_bytes_free(&shared.files[at]);
    }
}

/* The budget holds one decoder, and that awaits a read which no job comes to make. */
static void a_wait_gets_the_memory_of_a_step_that_its_player_has_left(void **state) {
    (void)state;
    world shared = {0};
    shared.engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.request_job = request_job, .user = &shared), NULL);
    shared.files[0] = make_file(films[0]);
    vsp_clip_options options = film_options(films[0], VSP_CACHE_NEVER);
    options.read_ahead_bytes = 12000;
    vsp_clip *clip = open_stream(&shared, 0, &options);
    vsp_clip *held = open_film(shared.engine, films[0], VSP_CACHE_NEVER);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_engine_set_memory_budget(shared.engine, stats_of(shared.engine).total_bytes +
                                                    vsp_clip_get_info(clip)->player_bytes * 3 / 2);
    vsp_player_seek(player, 25);
    vsp_player_wait(player, 5 * VSP_NS_PER_MS, NULL); /* Too short for it to make the read itself. */
    assert_true(vsp_clip_replace(clip, held, NULL));
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    vsp_engine_destroy(shared.engine);
    test_bytes_free(&shared.files[0]);
}

/* VSPRITE_STRESS_SEED tries another. */
static uint64_t chosen_seed(void) {
    const char *text = getenv("VSPRITE_STRESS_SEED");
    return text ? strtoull(text, NULL, 10) : 1;
}

static void our_own_threads_survive_random_use(void **state) {
    (void)state;
    run(false, false, chosen_seed());
    run(false, true, chosen_seed() + 2);
}

static void a_game_job_system_survives_random_use(void **state) {
    (void)state;
    run(true, false, chosen_seed() + 1);
    run(true, true, chosen_seed() + 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_threads_survive_random_use),
        cmocka_unit_test(a_game_job_system_survives_random_use),
        cmocka_unit_test(a_wait_gets_the_memory_of_a_step_that_its_player_has_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
