/* The headers are those of RFC 7845, section 5.1, and of the Vorbis I specification, section 4.2.2. */
#include "container/sound.h"

#include "base/numbers.h"
#include "container/text.h"

#include <string.h>

enum {
    OPUS_RATE = 48000,
    OPUS_HEADER_BYTES = 19,
    OPUS_LONGEST_PACKET = 5760, /* In samples. */
    VORBIS_HEADER_BYTES = 30,
    VORBIS_LONGEST_PACKET = 4096,
    MIN_RATE = 1000,
    MAX_RATE = 768000
};

#define MAX_DELAY_NS ((uint64_t)10 * VSP_NS_PER_SECOND)

static bool read_opus_header(vsp_bytes setup, vsp_audio_track *track) {
    if (setup.size_bytes < OPUS_HEADER_BYTES || memcmp(setup.data, "OpusHead", 8) != 0) {
        return false;
    }
    track->rate = OPUS_RATE;
    track->channels = setup.data[9];
    return true;
}

/* Neither a later major version nor an unknown mapping family may be decoded: RFC 8486, section 5.2. */
static bool is_known_opus(vsp_bytes setup) {
    return setup.data[8] < 16 && (setup.data[18] <= 3 || setup.data[18] == UINT8_MAX);
}

/* Its three headers are laced: their count less one, and the sizes of the first two. */
static bool read_vorbis_header(vsp_bytes setup, vsp_audio_track *track) {
    size_t at = 1;
    for (int sizes = 0; sizes < 2 && at < setup.size_bytes; at++) {
        sizes += setup.data[at] != UINT8_MAX;
    }
    if (at + VORBIS_HEADER_BYTES > setup.size_bytes || setup.data[0] != 2 ||
        memcmp(setup.data + at, "\x01vorbis", 7) != 0) {
        return false;
    }
    const uint8_t *header = setup.data + at;
    track->channels = header[11];
    track->rate = header[15] ? 0 : header[12] | header[13] << 8 | header[14] << 16;
    return true;
}

/* Returns why the track cannot play, or NULL. */
static const char *describe(const vsp_track_entry *entry, vsp_audio_track *track) {
    bool is_opus = vsp_text_equals(entry->codec_id, "A_OPUS");
    *track = (vsp_audio_track){.codec = is_opus ? VSP_AUDIO_OPUS : VSP_AUDIO_VORBIS,
                               .is_default = !entry->is_not_default,
                               .delay_ns = (int64_t)VSP_MIN(entry->delay_ns, MAX_DELAY_NS),
                               .preroll_ns = (int64_t)VSP_MIN(entry->preroll_ns, MAX_DELAY_NS),
                               .setup_bytes = entry->setup.size_bytes};
    if (!is_opus && !vsp_text_equals(entry->codec_id, "A_VORBIS")) {
        return "is neither Opus nor Vorbis";
    }
    if (entry->encoded) {
        return "is encrypted, or compressed by the container";
    }
    bool is_read = is_opus ? read_opus_header(entry->setup, track) : read_vorbis_header(entry->setup, track);
    if (!is_read || track->channels == 0 || track->rate < MIN_RATE || track->rate > MAX_RATE) {
        return "has a broken header";
    }
    return is_opus && !is_known_opus(entry->setup) ? "has an unknown version or mapping of channels" : NULL;
}

/* In one allocation, which starts with the setup. */
static bool copy_bytes(vsp_audio_track *track, const vsp_track_entry *entry, const vsp_indexer *indexer) {
    vsp_bytes language = vsp_track_language(entry);
    size_t language_bytes = vsp_text_copy_valid(language, NULL);
    char *memory = vsp_indexer_allocate(
        indexer, track->setup_bytes + language_bytes + vsp_text_copy_valid(entry->name, NULL), 1);
    if (!memory) {
        return false;
    }
    char *text = memory + track->setup_bytes;
    track->setup = memcpy(memory, entry->setup.data, track->setup_bytes);
    track->language = text;
    track->name = text + language_bytes;
    vsp_text_copy_valid(language, text);
    vsp_text_copy_valid(entry->name, text + language_bytes);
    return true;
}

static bool append(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *entry,
                   vsp_audio_track track) {
    size_t count = (size_t)index->info.audio_track_count + 1;
    vsp_audio_track *tracks = vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS,
                                             (void *)index->info.audio_tracks, count, sizeof track);
    index->info.audio_tracks = tracks ? tracks : index->info.audio_tracks;
    uint64_t *numbers =
        vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, index->audio_numbers, count, sizeof *numbers);
    index->audio_numbers = numbers ? numbers : index->audio_numbers;
    if (!tracks || !numbers || !copy_bytes(&track, entry, indexer)) {
        return VSP_FAIL_MEMORY(indexer->error, "the clip's index");
    }
    numbers[count - 1] = entry->number;
    tracks[index->info.audio_track_count++] = track;
    return true;
}

bool vsp_sound_add_track(vsp_index *index, vsp_document *document, const vsp_indexer *indexer,
                         const vsp_track_entry *entry) {
    for (int32_t at = 0; at < index->info.audio_track_count; at++) {
        if (index->audio_numbers[at] == entry->number) {
            return true; /* A live stream repeats its headers. */
        }
    }
    if (entry->is_disabled) {
        return true; /* The file means it to go unheard, so it is no fault. */
    }
    vsp_audio_track track;
    const char *fault = index->info.audio_track_count < VSP_MAX_AUDIO_TRACKS ? describe(entry, &track)
                                                                             : "is past the limit of 32";
    vsp_note_left_out(&document->left_out_sound, entry, fault);
    return fault || append(index, indexer, entry, track);
}

void vsp_sound_finish(vsp_index *index, const vsp_document *document, const vsp_frames *frames) {
    for (int32_t at = 0; at < index->info.audio_track_count; at++) {
        const vsp_audio_track *track = &index->info.audio_tracks[at];
        int64_t samples = track->codec == VSP_AUDIO_OPUS ? OPUS_LONGEST_PACKET : VORBIS_LONGEST_PACKET;
        int64_t reach_ns = VSP_MAX(frames->most_sound_laces, 1) * samples * VSP_NS_PER_SECOND / track->rate;
        index->sound_reach_ns = VSP_MAX(index->sound_reach_ns, reach_ns);
    }
    const vsp_left_out *left_out = &document->left_out_sound;
    if (left_out->fault) {
        char name[VSP_CODEC_NAME_BYTES];
        vsp_log_warn(frames->indexer->log,
                     "an audio track (%s) %s; the clip plays without it, unless vsprite-encode converts it",
                     vsp_text_printable(left_out->codec_id, name, sizeof name), left_out->fault);
    }
}

void vsp_sound_free(vsp_index *index, vsp_heap *heap) {
    for (int32_t at = 0; at < index->info.audio_track_count; at++) {
        vsp_free(heap, (void *)index->info.audio_tracks[at].setup);
    }
    vsp_free(heap, (void *)index->info.audio_tracks);
    vsp_free(heap, index->audio_numbers);
}
