/* Random scripts against a model that simply writes out every frame and event in advance. */
#include "support/test.h"
#include "timeline/recorder.h"

enum {
    SEEDS = 3000,
    MAX_FRAMES = 7,
    MAX_EVENTS = 6,
    HORIZON_NS = 1500
};

typedef struct script {
    int64_t start_ns[MAX_FRAMES + 1];
    vsp_clip_event events[MAX_EVENTS];
    vsp_timing timing;
    int32_t frame_count;
    vsp_entry entries[4];
    int32_t entry_count;
} script;

/* What should be on show at each nanosecond, and what should have fired by then. */
typedef struct model {
    int32_t frame_at[HORIZON_NS + 1];
    int32_t fired_by[HORIZON_NS + 1];
    recorder fired;
    int32_t now_ns, frame;
} model;

static const char *const names[] = {"a", "b", "c", "d", "e", "f"};

static void invent(script *play, uint64_t *seed) {
    *play = (script){.frame_count = 1 + random_below(seed, MAX_FRAMES)};
    int32_t event_count = 0;
    for (int32_t frame = 0; frame < play->frame_count; frame++) {
        play->start_ns[frame + 1] = play->start_ns[frame] + 1 + random_below(seed, 9);
        while (event_count < MAX_EVENTS && random_below(seed, 5) < 2) {
            play->events[event_count] = (vsp_clip_event){names[event_count], frame};
            event_count++;
        }
    }
    play->timing = (vsp_timing){NULL, play->start_ns, play->events, event_count};
    play->entry_count = 1 + random_below(seed, COUNT_OF(play->entries));
    for (int32_t at = 0; at < play->entry_count; at++) {
        vsp_entry *entry = &play->entries[at];
        *entry = (vsp_entry){
            .timing = &play->timing, .name = names[at], .first = random_below(seed, play->frame_count)};
        entry->last = entry->first + random_below(seed, play->frame_count - entry->first);
        entry->loops = random_below(seed, 3) == 0 ? VSP_FOREVER : 1 + random_below(seed, 12);
        entry->ping_pong = random_below(seed, 3) == 0;
        entry->reverse = random_below(seed, 3) == 0;
    }
}

static void model_fire(model *truth, vsp_event_type type, int32_t frame, const char *name) {
    if (truth->now_ns <= HORIZON_NS) {
        recorder_emit(&truth->fired, type, NULL, frame, name);
    }
}

static void model_hold(model *truth, int64_t duration_ns) {
    for (; duration_ns > 0 && truth->now_ns <= HORIZON_NS; duration_ns--, truth->now_ns++) {
        truth->frame_at[truth->now_ns] = truth->frame;
        truth->fired_by[truth->now_ns] = truth->fired.count;
    }
}

static void model_show(model *truth, const script *play, int32_t frame) {
    truth->frame = frame;
    for (int32_t at = 0; at < play->timing.event_count; at++) {
        if (play->events[at].frame == frame) {
            model_fire(truth, VSP_EVENT_FRAME, frame, play->events[at].name);
        }
    }
    model_hold(truth, play->start_ns[frame + 1] - play->start_ns[frame]);
}

static void model_entry(model *truth, const script *play, const vsp_entry *entry, int32_t loops,
                        bool descends) {
    int32_t count = entry->last - entry->first + 1;
    bool bounces = entry->ping_pong && count > 1;
    for (int32_t loop = 0; loop < loops && truth->now_ns <= HORIZON_NS; loop++) {
        int32_t begin = bounces && loop > 0;
        for (int32_t step = begin; step < (bounces ? 2 * count - 1 : count); step++) {
            int32_t offset = step < count ? step : 2 * count - 2 - step;
            int32_t frame = descends ? entry->last - offset : entry->first + offset;
            if (step == begin) {
                model_fire(truth, loop == 0 ? VSP_EVENT_STARTED : VSP_EVENT_LOOPED, frame, entry->name);
            }
            model_show(truth, play, frame);
        }
    }
    model_fire(truth, VSP_EVENT_FINISHED, truth->frame, entry->name);
}

static void write_out(model *truth, const script *play, bool backwards) {
    truth->now_ns = 0;
    recorder_start(&truth->fired, RECORDER_ROOM);
    for (int32_t at = 0; at < play->entry_count; at++) {
        const vsp_entry *entry = &play->entries[at];
        int32_t endless = at + 1 < play->entry_count ? 1 : INT32_MAX;
        model_entry(truth, play, entry, entry->loops == VSP_FOREVER ? endless : entry->loops,
                    entry->reverse != backwards);
    }
    model_hold(truth, HORIZON_NS + 1);
}

static void start(vsp_timeline *timeline, const script *play, bool backwards) {
    vsp_timeline_init(timeline, &play->entries[0]);
    vsp_timeline_play(timeline, &play->entries[0]);
    vsp_timeline_set_backwards(timeline, backwards);
    for (int32_t at = 1; at < play->entry_count; at++) {
        assert_true(vsp_timeline_queue(timeline, &play->entries[at]));
    }
}

/* With little room, each step must give the last of its events, and count the rest as lost. */
static void run_against_model(int32_t capacity) {
    static model truth;
    static recorder heard;
    for (uint64_t number = 0; number < SEEDS; number++) {
        uint64_t seed = number;
        script play;
        invent(&play, &seed);
        bool backwards = random_below(&seed, 4) == 0;
        write_out(&truth, &play, backwards);
        vsp_timeline timeline;
        start(&timeline, &play, backwards);
        int32_t longest_step_ns = random_below(&seed, 2) ? 6 : 400;
        int32_t fired = 0;
        for (int32_t now_ns = 0, step_ns = 0; now_ns <= HORIZON_NS; now_ns += step_ns) {
            vsp_sink sink = recorder_start(&heard, capacity);
            vsp_timeline_advance(&timeline, step_ns, &sink);
            assert_int_equal(timeline.cursor.frame, truth.frame_at[now_ns]);
            assert_int_equal(fired + heard.count + heard.lost, truth.fired_by[now_ns]);
            for (int32_t at = 0; at < heard.count; at++) {
                const heard_event *expected = &truth.fired.events[fired + heard.lost + at];
                assert_int_equal(heard.events[at].type, expected->type);
                assert_int_equal(heard.events[at].frame, expected->frame);
                assert_ptr_equal(heard.events[at].name, expected->name);
            }
            fired = truth.fired_by[now_ns];
            step_ns = random_below(&seed, longest_step_ns);
        }
    }
}

static void frames_and_events_match_the_model_for_any_steps(void **state) {
    (void)state;
    run_against_model(RECORDER_ROOM);
}

static void a_full_queue_counts_exactly_what_it_loses(void **state) {
    (void)state;
    run_against_model(3);
}

static void looking_ahead_foretells_the_frames_that_play(void **state) {
    (void)state;
    for (uint64_t number = 0; number < SEEDS; number++) {
        uint64_t seed = number;
        script play;
        invent(&play, &seed);
        vsp_timeline timeline;
        start(&timeline, &play, false);
        const vsp_timeline at_start = timeline;
        vsp_cursor ahead = timeline.cursor;
        for (int32_t step = 0; step < 100 && timeline.phase != VSP_PHASE_FINISHED; step++) {
            int32_t frame = timeline.cursor.frame;
            vsp_timeline_advance(&timeline, play.start_ns[frame + 1] - play.start_ns[frame], NULL);
            vsp_seam seam = vsp_timeline_next(&at_start, &ahead);
            assert_int_equal(ahead.frame, timeline.cursor.frame);
            assert_int_equal(seam == VSP_SEAM_END, timeline.phase == VSP_PHASE_FINISHED);
        }
    }
}

/* An endless loop is a point on a circle, whatever turns and seeks it is given. */
static void turns_and_seeks_in_a_loop_follow_modular_arithmetic(void **state) {
    (void)state;
    for (uint64_t number = 0; number < SEEDS; number++) {
        uint64_t seed = number;
        script play;
        invent(&play, &seed);
        vsp_entry loop = {.timing = &play.timing, .last = play.frame_count - 1, .loops = VSP_FOREVER};
        vsp_timeline timeline;
        vsp_timeline_init(&timeline, &loop);
        vsp_timeline_play(&timeline, &loop);
        vsp_timeline_advance(&timeline, 0, NULL);
        int64_t length_ns = play.start_ns[play.frame_count];
        int64_t time_ns = 0;
        for (int32_t step = 0; step < 60; step++) {
            int32_t amount_ns = random_below(&seed, 150);
            bool backwards = random_below(&seed, 2);
            vsp_timeline_set_backwards(&timeline, backwards);
            if (random_below(&seed, 6) == 0) {
                vsp_timeline_seek_time(&timeline, amount_ns);
                time_ns = amount_ns < length_ns ? amount_ns : length_ns - 1;
            } else {
                vsp_timeline_advance(&timeline, amount_ns, NULL);
                time_ns =
                    ((time_ns + (backwards ? -amount_ns : amount_ns)) % length_ns + length_ns) % length_ns;
            }
            assert_int_equal(vsp_timeline_time(&timeline), time_ns);
            assert_in_range(time_ns, play.start_ns[timeline.cursor.frame],
                            play.start_ns[timeline.cursor.frame + 1] - 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_events_match_the_model_for_any_steps),
        cmocka_unit_test(a_full_queue_counts_exactly_what_it_loses),
        cmocka_unit_test(looking_ahead_foretells_the_frames_that_play),
        cmocka_unit_test(turns_and_seeks_in_a_loop_follow_modular_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
