#include "player/state_format.h"

#include <string.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "player/place.h"
#include "timeline/timing.h"

#define DAMAGED "the saved state is damaged: "

enum {
    VERSION = 2,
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

/* A clip, as it was found. */
typedef struct coded_clip {
    vsp_clip *clip; /* NULL if it is not open, and when writing. */
    bool is_same_file;
} coded_clip;

/* `names` is NULL when reading. Version 1 has only a guest's fingerprint. */
static coded_clip code_clip(vsp_state_coder *coder, const vsp_names *names) {
    vsp_clip *clip = coder->playhead->home;
    vsp_identity *guest = &coder->last_guest;
    int32_t code = !names || names == clip->names                      ? CLIP_HOME
                   : names->identity.fingerprint == guest->fingerprint ? CLIP_LAST_GUEST
                                                                       : CLIP_NEW_GUEST;
    code = code_small(coder, code, CLIP_HOME, CLIP_NEW_GUEST);
    if (code == CLIP_NEW_GUEST) {
        *guest = names ? names->identity : (vsp_identity){0};
        guest->fingerprint = code_fixed(coder, guest->fingerprint, 8);
        guest->label = coder->version > 1 ? (uint32_t)code_fixed(coder, guest->label, 4) : 0;
        guest->layout = coder->version > 1 ? (uint32_t)code_fixed(coder, guest->layout, 4) : 0;
    }
    if (!coder->input) {
        return (coded_clip){0};
    }
    clip = code == CLIP_HOME ? clip : vsp_guests_find(&coder->guests, coder->playhead, *guest);
    uint64_t fingerprint = code == CLIP_HOME ? coder->home_fingerprint : guest->fingerprint;
    return (coded_clip){clip, clip && clip->names->identity.fingerprint == fingerprint};
}

/* Names go by their hashes, so the order in which the game gave them does not matter. */
static uint32_t code_name(vsp_state_coder *coder, const char *name) {
    return (uint32_t)code_fixed(coder, vsp_hash_name(name), 4);
}

/* It has the whole clip if it fails. */
static bool find_segment(const vsp_clip *clip, uint32_t hash, vsp_segment *segment) {
    const vsp_clip_info *info = &clip->index.info;
    *segment = (vsp_segment){.frame_count = info->frame_count};
    for (int32_t at = 0; at < info->segment_count && !segment->name; at++) {
        *segment = vsp_hash_name(info->segments[at].name) == hash ? info->segments[at] : *segment;
    }
    return segment->name || hash == 0;
}

static const char *find_event_name(const vsp_clip *clip, uint32_t hash) {
    for (int32_t at = 0; at < clip->timing.event_count; at++) {
        if (vsp_hash_name(clip->timing.events[at].name) == hash) {
            return clip->timing.events[at].name;
        }
    }
    return NULL;
}

static void *code_user(vsp_state_coder *coder, void *user) {
    return (void *)(uintptr_t)code_bits(coder, (uintptr_t)user); /* NOLINT(performance-no-int-to-ptr) */
}

/* Play goes on the same without it. In another version of the clip, the frame could be any segment's. */
static void code_picture(vsp_state_coder *coder, vsp_frame_key *key) {
    if (!code_flag(coder, key->clip != NULL)) {
        return;
    }
    coded_clip found = code_clip(coder, key->clip ? key->clip->names : NULL);
    key->index = code_small(coder, key->index, 0, INT32_MAX);
    if (found.is_same_file && key->index < found.clip->index.info.frame_count) {
        key->clip = found.clip;
    }
}

/* Version 1 has frames of the clip, and not where their segment began. So in another file, or outside the
 * segment, a range can only stand for all of it. */
static vsp_place read_frames_as_place(vsp_state_coder *coder, vsp_segment segment, bool is_same_file) {
    int32_t first = code_small(coder, 0, 0, INT32_MAX - 1);
    int32_t last = code_small(coder, 0, first, INT32_MAX - 1);
    bool is_within = first >= segment.first_frame && last < segment.first_frame + segment.frame_count;
    bool stays = segment.name ? is_same_file && is_within : is_same_file || first > 0;
    return stays ? (vsp_place){first - segment.first_frame, last - first + 1} : (vsp_place){0};
}

static void code_entry(vsp_state_coder *coder, vsp_entry *entry) {
    vsp_clip *clip = coder->input ? NULL : entry->timing->clip;
    vsp_place place = clip ? vsp_entry_get_place(entry) : (vsp_place){0};
    coded_clip found = code_clip(coder, clip ? clip->names : NULL);
    clip = clip ? clip : found.clip;
    if (!clip) {
        fail(coder, VSP_ERROR_NOT_FOUND,
             "the saved state also uses another clip, which is not open on this engine, or which several "
             "resemble; open it under the name that it had");
        clip = coder->playhead->home;
    }
    vsp_segment segment;
    if (!find_segment(clip, code_name(coder, entry->name), &segment)) {
        fail(coder, VSP_ERROR_NOT_FOUND, "the saved state plays a segment that the clip lacks");
    }
    entry->user = code_user(coder, entry->user);
    entry->fade_ns = code_number(coder, entry->fade_ns, 0, INT64_MAX);
    if (coder->version == 1) {
        place = read_frames_as_place(coder, segment, found.is_same_file);
    } else {
        place.offset = code_small(coder, place.offset, 0, INT32_MAX);
        place.count = code_small(coder, place.count, 0, INT32_MAX);
    }
    vsp_entry_set_place(entry, clip, segment, place);
    int32_t loops = code_small(coder, VSP_MAX(entry->loops, 0), 0, INT32_MAX);
    entry->loops = loops > 0 ? loops : VSP_FOREVER;
    entry->ping_pong = code_flag(coder, entry->ping_pong);
    entry->reverse = code_flag(coder, entry->reverse);
}

static void code_heading(vsp_state_coder *coder, vsp_cursor *cursor) {
    cursor->direction = code_flag(coder, cursor->direction < 0) ? -1 : 1;
    cursor->homeward = code_flag(coder, cursor->homeward);
}

/* Version 1 has the frame, counted from the range's first, and the time spent in it. */
static int64_t read_frame_as_time(vsp_state_coder *coder, vsp_timeline *timeline) {
    const vsp_entry *entry = &timeline->entries[0];
    int32_t offset = code_small(coder, 0, 0, INT32_MAX);
    int32_t frame = timeline->cursor.frame = entry->first + VSP_MIN(offset, entry->last - entry->first);
    code_heading(coder, &timeline->cursor);
    int64_t into_ns = code_number(coder, 0, 0, INT64_MAX);
    timeline->into_ns = VSP_MIN(into_ns, vsp_timing_duration(entry->timing, frame, frame) - 1);
    return vsp_timeline_time(timeline);
}

static void code_timeline(vsp_state_coder *coder, vsp_timeline *timeline, int32_t most_entries) {
    int64_t time_ns = coder->input ? 0 : vsp_timeline_time(timeline);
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
    if (coder->version == 1) {
        time_ns = read_frame_as_time(coder, timeline);
    } else {
        code_heading(coder, cursor);
        time_ns = code_number(coder, time_ns, 0, INT64_MAX);
    }
    timeline->backwards = code_flag(coder, timeline->backwards);
    timeline->was_sought = code_flag(coder, timeline->was_sought);
    vsp_timeline_resume(timeline, time_ns);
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
    coder->version = code_byte(coder, VERSION);
    if (coder->version < 1 || coder->version > VERSION) {
        fail(coder, VSP_ERROR_UNSUPPORTED, "the state was saved by a newer vsprite; link that one");
    }
    coder->home_fingerprint = code_fixed(coder, coder->playhead->home->names->identity.fingerprint, 8);
}

void vsp_code_state(vsp_state_coder *coder, vsp_state *state) {
    coder->last_guest = (vsp_identity){0};
    coder->has_last_event = false;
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
    coder->lost_events = code_number(coder, coder->lost_events, 0, INT64_MAX);
    state->event_count = code_small(coder, state->event_count, 0, INT32_MAX);
}

/* One from before a hot reload or a patch goes by its names, in the clip that took the old one's place. */
static void code_event_source(vsp_state_coder *coder, const vsp_queued_event *event) {
    vsp_queued_event *last = &coder->last_event;
    bool is_like_last =
        event->names == last->names && event->segment == last->segment && event->user == last->user;
    if (coder->has_last_event && code_flag(coder, is_like_last)) {
        return;
    }
    *last = *event;
    coder->has_last_event = true;
    const vsp_clip *clip = code_clip(coder, event->names).clip;
    uint32_t hash = code_name(coder, event->segment);
    last->user = code_user(coder, event->user);
    if (coder->input) {
        vsp_segment segment;
        clip = clip ? clip : coder->playhead->home;
        coder->knows_last_segment = find_segment(clip, hash, &segment);
        last->names = clip->names;
        last->segment = segment.name;
    }
}

/* Version 1 also has errors, and losses between events. */
bool vsp_code_event(vsp_state_coder *coder, vsp_queued_event *event) {
    code_event_source(coder, event);
    event->names = coder->last_event.names;
    event->segment = coder->last_event.segment;
    event->user = coder->last_event.user;
    event->type = (uint8_t)code_small(coder, event->type, VSP_EVENT_STARTED,
                                      coder->version == 1 ? VSP_EVENT_ERROR : VSP_EVENT_FINISHED);
    event->frame = code_small(coder, event->frame, 0, INT32_MAX);
    uint32_t hash = event->type == VSP_EVENT_FRAME ? code_name(coder, event->name) : 0;
    if (event->type == VSP_EVENT_ERROR) {
        event->error = (uint8_t)code_small(coder, event->error, VSP_ERROR_MEMORY, VSP_ERROR_LIMIT);
        event->in_alpha = code_flag(coder, event->in_alpha);
    }
    if (coder->version == 1) {
        int64_t lost = code_number(coder, 0, 0, INT64_MAX);
        coder->lost_events += VSP_MIN(lost, INT64_MAX - coder->lost_events);
    }
    if (coder->input) {
        event->name =
            event->type == VSP_EVENT_FRAME ? find_event_name(event->names->clip, hash) : event->segment;
    }
    return coder->knows_last_segment && (event->name || event->type != VSP_EVENT_FRAME);
}

void vsp_code_end(vsp_state_coder *coder) {
    if (!coder->input) {
        code_fixed(coder, checksum_of(coder->output, VSP_MIN(coder->position, coder->size_bytes)),
                   CHECKSUM_BYTES);
    } else if (coder->position + CHECKSUM_BYTES != coder->size_bytes) {
        fail(coder, VSP_ERROR_DAMAGED, DAMAGED "its length is wrong");
    }
}
