#include "player/state_format.h"

#include <string.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "timeline/timing.h"

#define DAMAGED "the saved state is damaged: "

enum {
    VERSION = 1,
    MAGIC_BYTES = 4,
    CHECKSUM_BYTES = 4
};

typedef enum clip_code {
    CLIP_HOME,
    CLIP_LAST_GUEST,
    CLIP_NEW_GUEST
} clip_code;

static const uint8_t magic[MAGIC_BYTES] = {'v', 's', 'p', 'S'};

static bool has_failed(const vsp_state_coder *coder) {
    return coder->error.code != VSP_OK;
}

/* The first failure stands. */
static void fail(vsp_state_coder *coder, vsp_error_code code, const char *message) {
    if (!has_failed(coder)) {
        vsp_error_set(&coder->error, code, "%s", message);
    }
}

/* Writing counts the bytes that have no room too. */
static uint8_t code_byte(vsp_state_coder *coder, uint8_t byte) {
    size_t at = coder->position++;
    if (!coder->input && at < coder->size_bytes) {
        coder->output[at] = byte;
    }
    if (coder->input && at >= coder->size_bytes) {
        fail(coder, VSP_ERROR_DAMAGED, DAMAGED "it ends too soon");
    }
    return !coder->input ? byte : has_failed(coder) ? 0 : coder->input[at];
}

static uint64_t code_fixed(vsp_state_coder *coder, uint64_t value, int size_bytes) {
    uint64_t result = 0;
    for (int shift = 0; shift < 8 * size_bytes; shift += 8) {
        result |= (uint64_t)code_byte(coder, (uint8_t)(value >> shift)) << shift;
    }
    return result;
}

/* Seven bits a byte, the lowest first. */
static uint64_t code_bits(vsp_state_coder *coder, uint64_t value) {
    uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t rest = value >> shift;
        uint8_t byte = code_byte(coder, (uint8_t)((rest & 0x7F) | (rest > 0x7F ? 0x80 : 0)));
        result |= (uint64_t)(byte & 0x7F) << shift;
        if (!(byte & 0x80)) {
            break;
        }
    }
    return result;
}

/* As its distance from `low`. The result is always within the range. */
static int64_t code_number(vsp_state_coder *coder, int64_t value, int64_t low, int64_t high) {
    VSP_ASSERT(low <= high && (coder->input || (value >= low && value <= high)));
    uint64_t offset = code_bits(coder, (uint64_t)value - (uint64_t)low);
    if (offset > (uint64_t)high - (uint64_t)low) {
        fail(coder, VSP_ERROR_DAMAGED, DAMAGED "a number in it is out of range");
        return low;
    }
    return low + (int64_t)offset;
}

static int32_t code_small(vsp_state_coder *coder, int32_t value, int32_t low, int32_t high) {
    return (int32_t)code_number(coder, value, low, high);
}

static bool code_flag(vsp_state_coder *coder, bool flag) {
    return code_number(coder, flag, 0, 1);
}

static int64_t bits_of(double value) {
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The bits of those that are not negative are in the order of their values. */
static double code_real(vsp_state_coder *coder, double value, double high) {
    int64_t bits = code_number(coder, value > 0 ? bits_of(value) : 0, 0, bits_of(high));
    memcpy(&value, &bits, sizeof value);
    return value;
}

static vsp_clip *find_guest(vsp_state_coder *coder, uint64_t fingerprint) {
    for (int32_t at = 0; at < coder->guest_count; at++) {
        if (coder->guests[at]->fingerprint == fingerprint) {
            return coder->guests[at];
        }
    }
    const vsp_playhead *playhead = coder->playhead;
    for (int32_t at = 0; at < playhead->held_count; at++) {
        if (playhead->held[at] != playhead->home && playhead->held[at]->fingerprint == fingerprint &&
            coder->guest_count < VSP_MAX_STATE_CLIPS) {
            return coder->guests[coder->guest_count++] = vsp_clip_reference(playhead->held[at]);
        }
    }
    vsp_clip *clip =
        coder->guest_count < VSP_MAX_STATE_CLIPS ? vsp_clip_find_twin(playhead->home, fingerprint) : NULL;
    if (clip) {
        coder->guests[coder->guest_count++] = clip;
    }
    return clip || fingerprint != playhead->home->fingerprint ? clip : playhead->home;
}

/* Returns NULL for one that is not open. */
static vsp_clip *code_any_clip(vsp_state_coder *coder, vsp_clip *clip) {
    vsp_clip *home = coder->playhead->home;
    int32_t code = !clip || clip == home                          ? CLIP_HOME
                   : clip->fingerprint == coder->last_fingerprint ? CLIP_LAST_GUEST
                                                                  : CLIP_NEW_GUEST;
    code = code_small(coder, code, CLIP_HOME, CLIP_NEW_GUEST);
    if (code == CLIP_NEW_GUEST) {
        coder->last_fingerprint = code_fixed(coder, clip ? clip->fingerprint : 0, 8);
    }
    return code == CLIP_HOME ? home : coder->input ? find_guest(coder, coder->last_fingerprint) : clip;
}

static vsp_clip *code_clip(vsp_state_coder *coder, vsp_clip *clip) {
    clip = code_any_clip(coder, clip);
    if (!clip) {
        fail(coder, VSP_ERROR_NOT_FOUND,
             "the saved state also uses another clip, which is not open on this engine");
    }
    return clip ? clip : coder->playhead->home;
}

static uint32_t hash_name(const char *name) {
    return name ? (uint32_t)vsp_hash(VSP_HASH_START, name, strlen(name)) | 1 : 0;
}

/* Names go by their hashes, so the order in which the game gave them does not matter. */
static const char *code_segment(vsp_state_coder *coder, const vsp_clip *clip, const char *name) {
    uint32_t hash = (uint32_t)code_fixed(coder, hash_name(name), 4);
    const vsp_clip_info *info = &clip->index.info;
    if (!coder->input || hash == 0) {
        return coder->input ? NULL : name;
    }
    for (int32_t at = 0; at < info->segment_count; at++) {
        if (hash_name(info->segments[at].name) == hash) {
            return info->segments[at].name;
        }
    }
    fail(coder, VSP_ERROR_NOT_FOUND, "the saved state names a segment that the clip was not opened with");
    return NULL;
}

static const char *code_event_name(vsp_state_coder *coder, const vsp_queued_event *event) {
    uint32_t hash = (uint32_t)code_fixed(coder, hash_name(event->name), 4);
    const vsp_timing *timing = &event->clip->timing;
    if (!coder->input) {
        return event->name;
    }
    for (int32_t at = 0; at < timing->event_count; at++) {
        if (hash_name(timing->events[at].name) == hash) {
            return timing->events[at].name;
        }
    }
    fail(coder, VSP_ERROR_NOT_FOUND, "the saved state names an event that the clip was not opened with");
    return NULL;
}

static void *code_user(vsp_state_coder *coder, void *user) {
    return (void *)(uintptr_t)code_bits(coder, (uintptr_t)user); /* NOLINT(performance-no-int-to-ptr) */
}

static int32_t code_frame(vsp_state_coder *coder, const vsp_clip *clip, int32_t frame) {
    return code_small(coder, frame, 0, clip->index.info.frame_count - 1);
}

/* Play goes on the same without it, so its clip need not be open. */
static void code_picture(vsp_state_coder *coder, vsp_frame_key *key) {
    if (code_flag(coder, key->clip != NULL)) {
        key->clip = code_any_clip(coder, key->clip);
        key->index =
            code_small(coder, key->index, 0, key->clip ? key->clip->index.info.frame_count - 1 : INT32_MAX);
    }
}

static void code_entry(vsp_state_coder *coder, vsp_entry *entry) {
    vsp_clip *clip = code_clip(coder, entry->timing ? entry->timing->clip : NULL);
    entry->timing = &clip->timing;
    entry->name = code_segment(coder, clip, entry->name);
    entry->user = code_user(coder, entry->user);
    entry->fade_ns = code_number(coder, entry->fade_ns, 0, INT64_MAX);
    entry->first = code_frame(coder, clip, entry->first);
    entry->last = code_small(coder, entry->last, entry->first, clip->index.info.frame_count - 1);
    int32_t loops = code_small(coder, VSP_MAX(entry->loops, 0), 0, INT32_MAX);
    entry->loops = loops > 0 ? loops : VSP_FOREVER;
    entry->ping_pong = code_flag(coder, entry->ping_pong);
    entry->reverse = code_flag(coder, entry->reverse);
}

static void code_timeline(vsp_state_coder *coder, vsp_timeline *timeline, int32_t most_entries) {
    timeline->phase =
        (vsp_phase)code_small(coder, (int32_t)timeline->phase, VSP_PHASE_STOPPED, VSP_PHASE_FINISHED);
    timeline->entry_count =
        code_small(coder, timeline->entry_count, 1, vsp_timeline_is_moving(timeline) ? most_entries : 1);
    for (int32_t at = 0; at < timeline->entry_count; at++) {
        code_entry(coder, &timeline->entries[at]);
    }
    const vsp_entry *entry = &timeline->entries[0];
    vsp_cursor *cursor = &timeline->cursor;
    bool is_finished = timeline->phase == VSP_PHASE_FINISHED;
    cursor->loops_done = code_number(coder, cursor->loops_done, is_finished,
                                     entry->loops == VSP_FOREVER ? INT64_MAX : entry->loops - !is_finished);
    cursor->frame = code_small(coder, cursor->frame, entry->first, entry->last);
    cursor->direction = code_flag(coder, cursor->direction < 0) ? -1 : 1;
    cursor->homeward = code_flag(coder, cursor->homeward);
    timeline->into_ns = code_number(coder, timeline->into_ns, 0,
                                    vsp_timing_duration(entry->timing, cursor->frame, cursor->frame) - 1);
    timeline->backwards = code_flag(coder, timeline->backwards);
    timeline->was_sought = code_flag(coder, timeline->was_sought);
}

static uint32_t checksum_of(const uint8_t *data, size_t size_bytes) {
    uint64_t hash = vsp_hash(VSP_HASH_START, data, size_bytes);
    return (uint32_t)(hash ^ hash >> 32);
}

static void check_envelope(vsp_state_coder *coder) {
    if (coder->size_bytes < MAGIC_BYTES || memcmp(coder->input, magic, MAGIC_BYTES) != 0) {
        fail(coder, VSP_ERROR_ARGUMENT, "these bytes are not a state from vsp_player_save");
    } else if (coder->size_bytes <= MAGIC_BYTES + CHECKSUM_BYTES) {
        fail(coder, VSP_ERROR_DAMAGED, DAMAGED "it ends too soon");
    } else {
        coder->position = coder->size_bytes - CHECKSUM_BYTES;
        if (code_fixed(coder, 0, CHECKSUM_BYTES) !=
            checksum_of(coder->input, coder->size_bytes - CHECKSUM_BYTES)) {
            fail(coder, VSP_ERROR_DAMAGED,
                 DAMAGED "its checksum is wrong; give just the bytes that were saved");
        }
    }
}

static void code_header(vsp_state_coder *coder) {
    if (coder->input) {
        check_envelope(coder);
    }
    coder->position = 0;
    for (int at = 0; at < MAGIC_BYTES; at++) {
        code_byte(coder, magic[at]);
    }
    if (code_byte(coder, VERSION) != VERSION) {
        fail(coder, VSP_ERROR_UNSUPPORTED, "the state was saved by a newer vsprite; link that one");
    }
    uint64_t fingerprint = coder->playhead->home->fingerprint;
    if (code_fixed(coder, fingerprint, 8) != fingerprint) {
        fail(coder, VSP_ERROR_ARGUMENT,
             "the state was saved from a player of another clip, or another version of it");
    }
}

void vsp_code_state(vsp_state_coder *coder, vsp_state *state) {
    coder->last_fingerprint = 0;
    coder->last_event = (vsp_queued_event){0};
    code_header(coder);
    state->speed = code_real(coder, state->speed, VSP_MAX_RATE);
    state->update_rate = code_real(coder, state->update_rate, VSP_MAX_UPDATE_RATE);
    state->speed_carry = (uint32_t)code_number(coder, state->speed_carry, 0, UINT32_MAX);
    state->clock_carry = (uint32_t)code_number(coder, state->clock_carry, 0, UINT32_MAX);
    state->clock = code_small(coder, state->clock, 0, VSP_CLOCKS - 1);
    state->is_paused = code_flag(coder, state->is_paused);
    state->skips_a_step = code_flag(coder, state->skips_a_step);
    code_timeline(coder, &state->playing, 1 + VSP_QUEUE_CAPACITY);
    code_picture(coder, &state->picture);
    state->fade_ns = code_number(coder, state->fade_ns, 0, INT64_MAX);
    if (state->fade_ns > 0) {
        state->faded_ns = code_number(coder, state->faded_ns, 0, state->fade_ns - 1);
        state->is_fading_a_still = code_flag(coder, state->is_fading_a_still);
    }
    if (state->fade_ns > 0 && state->is_fading_a_still) {
        code_picture(coder, &state->still);
    } else if (state->fade_ns > 0) {
        code_timeline(coder, &state->fading, 1);
    }
    state->lost_events = code_number(coder, state->lost_events, 0, INT64_MAX);
    state->event_count = code_small(coder, state->event_count, 0, INT32_MAX);
}

void vsp_code_event(vsp_state_coder *coder, vsp_queued_event *event) {
    const vsp_queued_event *last = &coder->last_event;
    bool is_like_last =
        event->clip == last->clip && event->segment == last->segment && event->user == last->user;
    if (last->clip && code_flag(coder, is_like_last)) {
        event->clip = last->clip;
        event->segment = last->segment;
        event->user = last->user;
    } else {
        /* One from before a hot reload goes by its names, in the clip that took the old one's place. */
        event->clip = code_any_clip(coder, event->clip);
        event->clip = event->clip ? event->clip : coder->playhead->home;
        event->segment = code_segment(coder, event->clip, event->segment);
        event->user = code_user(coder, event->user);
    }
    event->type = (uint8_t)code_small(coder, event->type, VSP_EVENT_STARTED, VSP_EVENT_ERROR);
    event->frame = code_small(coder, event->frame, 0, INT32_MAX);
    event->name = event->type == VSP_EVENT_FRAME ? code_event_name(coder, event) : event->segment;
    if (event->type == VSP_EVENT_ERROR) {
        event->error = (uint8_t)code_small(coder, event->error, VSP_ERROR_MEMORY, VSP_ERROR_LIMIT);
        event->in_alpha = code_flag(coder, event->in_alpha);
    }
    event->lost_after = code_number(coder, event->lost_after, 0, INT64_MAX);
    coder->last_event = *event;
}

void vsp_code_end(vsp_state_coder *coder) {
    if (!coder->input) {
        code_fixed(coder, checksum_of(coder->output, VSP_MIN(coder->position, coder->size_bytes)),
                   CHECKSUM_BYTES);
    } else if (coder->position + CHECKSUM_BYTES != coder->size_bytes) {
        fail(coder, VSP_ERROR_DAMAGED, DAMAGED "its length is wrong");
    }
}
