#include "audio/track.h"

#include <vsprite/private/observer.h>

#include <stdlib.h>

/* A timestamp that is off by less is taken for rounding or a recorder's jitter, and not for a gap. */
#define JITTER_NS (15 * VSP_NS_PER_MS)
/* Decoding on is quicker than seeking, this far past the pre-roll. */
#define SKIP_NS (100 * VSP_NS_PER_MS)
#define LONGEST_SEEK_MARGIN_NS (4 * VSP_NS_PER_SECOND)
#define LONGEST_TIME_NS (INT64_C(1) << 52)

enum {
    /* No file holds an update up for longer, whatever its timestamps. */
    MAX_PACKETS_AT_ONCE = 512
};

static int64_t samples_in(const vsp_track_reader *reader, int64_t time_ns) {
    return vsp_samples_in(VSP_CLAMP(time_ns, -LONGEST_TIME_NS, LONGEST_TIME_NS), reader->decoder.track->rate);
}

bool vsp_track_reader_open(vsp_track_reader *reader, vsp_clip *clip, int32_t track, vsp_error *error) {
    const vsp_audio_track *about = &vsp_clip_get_info(clip)->audio_tracks[track];
    *reader = (vsp_track_reader){0};
    if (!vsp_audio_decoder_open(&reader->decoder, vsp_engine_get_allocator(vsp_clip_get_engine(clip)), about,
                                error)) {
        return false;
    }
    /* CodecDelay repeats the pre-skip, but older muxers leave it out. */
    reader->delay = about->delay_ns > 0 ? samples_in(reader, about->delay_ns) : reader->decoder.pre_skip;
    reader->demuxer = vsp_demuxer_create(clip, track, error);
    return reader->demuxer != NULL;
}

void vsp_track_reader_close(vsp_track_reader *reader) {
    vsp_audio_decoder_close(&reader->decoder);
    vsp_demuxer_destroy(reader->demuxer);
}

void vsp_track_reader_rest(vsp_track_reader *reader) {
    vsp_demuxer_rest(reader->demuxer);
    reader->fault = VSP_OK;
}

static int64_t stamp_of(const vsp_track_reader *reader, int64_t time_ns) {
    return samples_in(reader, time_ns) - reader->delay;
}

static void seek(vsp_track_reader *reader, int64_t place, int64_t margin_ns) {
    int64_t time_ns = vsp_time_of(place + reader->delay, reader->decoder.track->rate);
    vsp_demuxer_seek(reader->demuxer, time_ns - margin_ns);
    reader->decoder.reset(&reader->decoder);
    reader->known_from = reader->start = reader->end = place;
    reader->seek_margin_ns = margin_ns;
    reader->has_ended = reader->follows_on = reader->is_guessing = reader->has_passed_laces = false;
}

/* The first timestamp that belongs to samples places the track. `packet` is NULL at the track's end. */
static void survey(vsp_track_reader *reader, const vsp_audio_packet *packet) {
    int32_t count = packet ? vsp_audio_decoder_measure(&reader->decoder, packet) : 0;
    count = packet && count == 0 ? vsp_audio_decoder_decode(&reader->decoder, packet) : count;
    if (packet && reader->surveyed_packets++ == 0) {
        reader->first_time_ns = packet->time_ns;
    }
    if (packet && (count == 0 || packet->lace > 0)) {
        reader->next_place += VSP_MAX(count, 0);
        return;
    }
    int64_t stamp = stamp_of(reader, packet ? packet->time_ns : reader->first_time_ns);
    reader->first_place = packet ? stamp - reader->next_place : stamp;
    reader->audible_from = reader->first_place + reader->decoder.pre_skip;
    reader->grid_origin = stamp - reader->decoder.phase;
    reader->is_surveyed = true;
    reader->known_from = INT64_MAX; /* So the next read seeks. */
}

/* Returns false for a laced packet that has nothing to follow on from. */
static bool find_place(const vsp_track_reader *reader, const vsp_audio_packet *packet, int64_t *place) {
    const vsp_audio_decoder *decoder = &reader->decoder;
    int64_t stamp = stamp_of(reader, packet->time_ns);
    int64_t tolerance = samples_in(reader, JITTER_NS) + decoder->stamp_error;
    *place = reader->next_place;
    if (packet->lace > 0 ||
        (reader->follows_on && !reader->is_guessing && llabs(stamp - *place) <= tolerance)) {
        return reader->follows_on;
    }
    int64_t origin = reader->grid_origin + decoder->phase;
    *place = origin + vsp_divide_down(stamp - origin + decoder->grid / 2, decoder->grid) * decoder->grid;
    return true;
}

/* A seek lands well before the pre-roll, and the packets up to there need only be counted. */
static int32_t decode_or_pass(vsp_track_reader *reader, const vsp_audio_packet *packet, int64_t wanted,
                              vsp_effort *effort) {
    vsp_audio_decoder *decoder = &reader->decoder;
    int64_t place = 0;
    int32_t count = vsp_audio_decoder_measure(decoder, packet);
    if (count > 0 && find_place(reader, packet, &place) &&
        place + count <= wanted - samples_in(reader, reader->preroll_ns)) {
        return count;
    }
    count = vsp_audio_decoder_decode(decoder, packet);
    effort->left_ns -= vsp_time_of(VSP_MAX(count, 0), decoder->track->rate);
    return count;
}

static void take_packet(vsp_track_reader *reader, const vsp_audio_packet *packet, int64_t wanted,
                        vsp_effort *effort) {
    if (!reader->follows_on && packet->lace == 0 && packet->time_ns == reader->first_time_ns) {
        reader->follows_on = true;
        reader->next_place = reader->first_place;
    }
    int32_t count = decode_or_pass(reader, packet, wanted, effort);
    reader->known_from = reader->start = reader->end = wanted;
    if (count <= 0) {
        reader->damaged_packets += count == VSP_DAMAGED_PACKET;
        reader->is_guessing |= count == VSP_DAMAGED_PACKET;
        reader->next_place += reader->is_guessing ? reader->last_count : 0;
        return;
    }
    reader->last_count = count;
    int64_t place = 0;
    if (!find_place(reader, packet, &place)) {
        reader->has_passed_laces = true;
        return;
    }
    if (reader->has_passed_laces && place > wanted && reader->seek_margin_ns < LONGEST_SEEK_MARGIN_NS) {
        seek(reader, wanted, VSP_MAX(4 * reader->seek_margin_ns, SKIP_NS));
        return;
    }
    int64_t discarded = VSP_CLAMP(samples_in(reader, packet->discard_ns), -count, count);
    int64_t start = VSP_MAX(place + VSP_MAX(-discarded, 0), reader->audible_from);
    reader->next_place = place + count - VSP_MAX(discarded, 0);
    reader->follows_on = true;
    reader->is_guessing &= packet->lace > 0;
    reader->has_passed_laces = false;
    if (reader->next_place > VSP_MAX(start, wanted)) {
        reader->known_from = VSP_MIN(start, wanted);
        reader->start = start;
        reader->end = reader->next_place;
        reader->samples = reader->decoder.samples + (start - place) * reader->decoder.track->channels;
    }
}

/* Returns false if the demuxer has nothing yet. */
static bool read_packet(vsp_track_reader *reader, int64_t wanted, vsp_effort *effort) {
    vsp_audio_packet packet;
    vsp_demux_result result = vsp_demuxer_read(reader->demuxer, effort->timeout_ns, &packet);
    if (result == VSP_DEMUX_PENDING || result == VSP_DEMUX_FAILED) {
        reader->fault = result == VSP_DEMUX_FAILED ? vsp_demuxer_get_fault(reader->demuxer) : reader->fault;
        return false;
    }
    reader->fault = VSP_OK;
    if (!reader->is_surveyed) {
        survey(reader, result == VSP_DEMUX_PACKET ? &packet : NULL);
    } else if (result == VSP_DEMUX_PACKET) {
        take_packet(reader, &packet, wanted, effort);
    } else if (reader->has_passed_laces && reader->seek_margin_ns < LONGEST_SEEK_MARGIN_NS) {
        seek(reader, wanted, VSP_MAX(4 * reader->seek_margin_ns, SKIP_NS));
    } else {
        reader->has_ended = true;
    }
    return true;
}

vsp_sample_run vsp_track_read(vsp_track_reader *reader, int64_t place, int32_t count, vsp_effort *effort) {
    const vsp_audio_decoder *decoder = &reader->decoder;
    int64_t reach = samples_in(reader, decoder->preroll_ns + SKIP_NS);
    for (int32_t packets = 0; packets < MAX_PACKETS_AT_ONCE; packets++) {
        if (reader->is_surveyed) {
            if (place < reader->known_from || (place > reader->end + reach && !reader->has_ended)) {
                bool is_pressed = effort->is_urgent && effort->left_ns < decoder->preroll_ns;
                reader->preroll_ns = is_pressed ? decoder->least_preroll_ns : decoder->preroll_ns;
                seek(reader, place, reader->preroll_ns);
            }
            if (place < reader->start) {
                return (vsp_sample_run){NULL, (int32_t)VSP_MIN(count, reader->start - place)};
            }
            if (place < reader->end) {
                return (vsp_sample_run){reader->samples + (place - reader->start) * decoder->track->channels,
                                        (int32_t)VSP_MIN(count, reader->end - place)};
            }
            if (reader->has_ended) {
                return (vsp_sample_run){NULL, count};
            }
        }
        if ((effort->left_ns <= 0 && !effort->is_urgent) || !read_packet(reader, place, effort)) {
            break;
        }
    }
    return (vsp_sample_run){0};
}
