#include "container/timing.h"

#include "base/numbers.h"

#include <stdlib.h>

#define MAX_DURATION_NS (INT64_C(1) << 50)
/* Times saturate here, so that a few of them can be added without overflow. */
#define FAR_NS (INT64_C(1) << 60)
#define LONGEST_HOLD_NS (3600 * VSP_NS_PER_SECOND)

enum {
    SHORTEST_FRAME_NS = 1000,
    /* How far a muxer's DefaultDuration may be from the true one, if it is not in whole milliseconds. */
    DEFAULT_DURATION_SLACK_NS = 1000,
    RECENT_INTERVALS = 31,
    FALLBACK_RATE = 30
};

/* Tried in this order, since a short clip fits more than one. */
static const vsp_frame_rate USUAL_RATES[] = {{30, 1},       {24, 1},       {25, 1},       {60, 1},
                                             {50, 1},       {48, 1},       {15, 1},       {12, 1},
                                             {120, 1},      {30000, 1001}, {24000, 1001}, {60000, 1001},
                                             {48000, 1001}, {15000, 1001}, {120000, 1001}};

typedef struct timeline {
    int64_t *times_ns; /* From the first frame. There is room for one more than `count`. */
    int32_t count;
    int64_t tick_ns;
    int64_t default_ns; /* The track's DefaultDuration, or 0. */
    int64_t last_ns;    /* The last frame's BlockDuration, or 0. */
} timeline;

static int64_t ticks_to_ns(int64_t ticks, int64_t tick_ns) {
    int64_t most = FAR_NS / tick_ns;
    return ticks > most ? FAR_NS : ticks < -most ? -FAR_NS : ticks * tick_ns;
}

int64_t vsp_index_time_ns(const vsp_index *index, int64_t ticks) {
    return ticks_to_ns(ticks - index->first_ticks, index->tick_ns);
}

static double distance(double a, double b) {
    return a > b ? a - b : b - a;
}

static double period_ns(vsp_frame_rate rate) {
    return (double)rate.denominator * VSP_NS_PER_SECOND / rate.numerator;
}

/* floor(frame * period), for a product within the range of the result. */
static int64_t time_at_rate(vsp_frame_rate rate, int64_t frame) {
    int64_t scaled = rate.denominator * VSP_NS_PER_SECOND;
    return frame * (scaled / rate.numerator) + frame * (scaled % rate.numerator) / rate.numerator;
}

/* Whichever way a muxer rounds, its errors lie within one tick of each other. Timestamps that were once
 * in milliseconds keep that error under a finer tick. */
static bool fits(const timeline *line, vsp_frame_rate rate) {
    if (rate.numerator <= 0) {
        return false;
    }
    double period = period_ns(rate);
    if (period < SHORTEST_FRAME_NS || period * line->count > (double)MAX_DURATION_NS) {
        return false;
    }
    double tolerance = VSP_MAX((double)line->tick_ns - 1, VSP_MIN(period / 4, (double)VSP_NS_PER_MS));
    double earliest = 0;
    double latest = 0;
    for (int32_t i = 1; i < line->count && latest - earliest <= tolerance; i++) {
        double error = (double)line->times_ns[i] - i * period;
        earliest = VSP_MIN(earliest, error);
        latest = VSP_MAX(latest, error);
    }
    return latest - earliest <= tolerance;
}

static bool try_rate(const timeline *line, vsp_frame_rate candidate, double period, double slack_ns,
                     vsp_frame_rate *rate) {
    if (candidate.numerator <= 0 || distance(period_ns(candidate), period) > slack_ns ||
        !fits(line, candidate)) {
        return false;
    }
    *rate = candidate;
    return true;
}

static bool try_usual_rates(const timeline *line, double period, double slack_ns, vsp_frame_rate *rate) {
    for (size_t i = 0; i < sizeof USUAL_RATES / sizeof USUAL_RATES[0]; i++) {
        if (try_rate(line, USUAL_RATES[i], period, slack_ns, rate)) {
            return true;
        }
    }
    return false;
}

/* Tries the convergents of the continued fraction of `frames` in `span_ns`, which run from the simplest
 * rate near it to the exact one. */
static bool try_simple_rates(const timeline *line, int64_t frames, int64_t span_ns, double slack_ns,
                             vsp_frame_rate *rate) {
    double period = (double)span_ns / (double)frames;
    vsp_frame_rate older = {0, 1};
    vsp_frame_rate newer = {1, 0};
    for (int64_t top = frames * VSP_NS_PER_SECOND, bottom = span_ns;
         bottom > 0 && top / bottom <= INT32_MAX;) {
        int64_t term = top / bottom;
        int64_t numerator = term * newer.numerator + older.numerator;
        int64_t denominator = term * newer.denominator + older.denominator;
        if (numerator > INT32_MAX || denominator > INT32_MAX) {
            break;
        }
        older = newer;
        newer = (vsp_frame_rate){(int32_t)numerator, (int32_t)denominator};
        if (try_rate(line, newer, period, slack_ns, rate)) {
            return true;
        }
        int64_t remainder = top % bottom;
        top = bottom;
        bottom = remainder;
    }
    return false;
}

static bool try_frame_duration(const timeline *line, int64_t duration_ns, vsp_frame_rate *rate) {
    double slack_ns = duration_ns % VSP_NS_PER_MS == 0 ? VSP_NS_PER_MS - 1 : DEFAULT_DURATION_SLACK_NS;
    return duration_ns > 0 && (try_usual_rates(line, (double)duration_ns, slack_ns, rate) ||
                               try_simple_rates(line, 1, duration_ns, DEFAULT_DURATION_SLACK_NS, rate));
}

static bool find_rate(const timeline *line, vsp_frame_rate tagged, vsp_frame_rate *rate) {
    if (fits(line, tagged)) {
        *rate = tagged;
        return true;
    }
    if (try_frame_duration(line, line->default_ns, rate)) {
        return true;
    }
    int32_t intervals = line->count - 1;
    if (intervals == 0) {
        *rate = (vsp_frame_rate){FALLBACK_RATE, 1};
        try_frame_duration(line, line->last_ns, rate);
        return true;
    }
    int64_t span_ns = line->times_ns[intervals];
    double slack_ns = (double)VSP_NS_PER_MS / intervals;
    return span_ns > 0 && (try_usual_rates(line, (double)span_ns / intervals, slack_ns, rate) ||
                           try_simple_rates(line, intervals, span_ns, slack_ns, rate));
}

/* A vsprite clip without a rate tag means its BlockDuration exactly, which other muxers often do not. */
static bool last_frame_breaks_rate(const timeline *line, const vsp_tags *tags, vsp_frame_rate rate) {
    return tags->major_version > 0 && tags->rate.numerator == 0 && line->last_ns > 0 &&
           distance((double)line->last_ns, period_ns(rate)) >= (double)line->tick_ns;
}

static void space_evenly(timeline *line, vsp_frame_rate rate) {
    for (int64_t i = 0; i <= line->count; i++) {
        line->times_ns[i] = time_at_rate(rate, i);
    }
    /* A shorter BlockDuration is only the usual one, rounded. */
    double period = period_ns(rate);
    if ((double)line->last_ns >= 1.5 * period + (double)line->tick_ns) {
        int64_t periods = (int64_t)((double)line->last_ns / period + 0.5);
        bool whole = distance((double)periods * period, (double)line->last_ns) <= (double)line->tick_ns;
        line->times_ns[line->count] = whole ? time_at_rate(rate, line->count - 1 + periods)
                                            : line->times_ns[line->count - 1] + line->last_ns;
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

/* The median of the last intervals, or the DefaultDuration if they bear it out. */
static int64_t usual_frame_ns(const timeline *line) {
    int64_t intervals[RECENT_INTERVALS];
    size_t count = 0;
    for (int32_t i = line->count - 1; i > 0 && count < RECENT_INTERVALS; i--) {
        if (line->times_ns[i] > line->times_ns[i - 1]) {
            intervals[count++] = line->times_ns[i] - line->times_ns[i - 1];
        }
    }
    if (count == 0) {
        return line->default_ns > 0 ? line->default_ns : VSP_NS_PER_SECOND / FALLBACK_RATE;
    }
    qsort(intervals, count, sizeof intervals[0], compare_times);
    int64_t median = VSP_MIN(intervals[(count - 1) / 2], LONGEST_HOLD_NS);
    return line->default_ns > median / 2 && line->default_ns < median * 2 ? line->default_ns : median;
}

/* Frames whose stamps are no later than the one before share the time up to the next later stamp. */
static void space_as_stamped(timeline *line) {
    int64_t *times = line->times_ns;
    int64_t usual_ns = usual_frame_ns(line);
    int64_t start = 0;
    for (int32_t first = 0, next = 1; first < line->count; first = next++) {
        while (next < line->count && times[next] < start + (next - first)) {
            next++;
        }
        int64_t sharers = next - first;
        int64_t share = next < line->count ? (times[next] - start) / sharers : usual_ns;
        for (int32_t i = first; i < next; i++) {
            times[i] = start;
            start = VSP_MIN(start + share, 2 * FAR_NS);
        }
        start = next < line->count ? times[next] : start;
    }
    /* A muxer that knows no frame rate writes one millisecond. */
    times[line->count] = line->last_ns > VSP_NS_PER_MS ? times[line->count - 1] + line->last_ns : start;
}

static int64_t plausible_duration(int64_t duration_ns) {
    return duration_ns <= LONGEST_HOLD_NS ? duration_ns : 0;
}

bool vsp_timing_build(vsp_index *index, const vsp_document *document, const vsp_frames *frames,
                      const vsp_tags *tags) {
    vsp_clip_info *info = &index->info;
    index->start_ns = vsp_indexer_allocate(frames->indexer, (size_t)info->frame_count + 1, sizeof(int64_t));
    if (!index->start_ns) {
        return false;
    }
    index->tick_ns = (int64_t)VSP_MIN(document->tick_ns, (uint64_t)FAR_NS);
    timeline line = {.times_ns = index->start_ns, .count = info->frame_count, .tick_ns = index->tick_ns};
    line.default_ns =
        plausible_duration((int64_t)VSP_MIN(document->video.default_duration_ns, (uint64_t)FAR_NS));
    line.last_ns = plausible_duration(
        ticks_to_ns((int64_t)VSP_MIN(frames->last_duration_ticks, (uint64_t)FAR_NS), line.tick_ns));
    const int64_t *stamps = frames->stamps;
    for (int32_t i = 0; i < line.count && stamps; i++) {
        int64_t lace = (int64_t)((uint64_t)stamps[i] % VSP_MAX_LACES);
        line.times_ns[i] = ticks_to_ns((stamps[i] - lace) / VSP_MAX_LACES, line.tick_ns) +
                           (lace - stamps[0]) * line.default_ns;
    }
    for (int32_t i = 0; i < line.count && !stamps; i++) {
        line.times_ns[i] = (int64_t)VSP_MIN(i * period_ns(tags->rate), (double)FAR_NS);
    }
    vsp_frame_rate rate;
    if (find_rate(&line, tags->rate, &rate) && !last_frame_breaks_rate(&line, tags, rate)) {
        space_evenly(&line, rate);
        info->rate_numerator = rate.numerator;
        info->rate_denominator = rate.denominator;
    } else {
        space_as_stamped(&line);
    }
    info->duration_ns = line.times_ns[line.count];
    return info->duration_ns <= MAX_DURATION_NS ||
           VSP_FAIL(frames->indexer->error, VSP_ERROR_LIMIT,
                    "its timestamps span more than the limit of 13 days; encode the clip again");
}

int32_t vsp_timing_nearest_boundary(const vsp_index *index, uint64_t file_time_ns) {
    int64_t origin_ns = ticks_to_ns(index->first_ticks, index->tick_ns);
    return vsp_timing_boundary_near(index, (int64_t)VSP_MIN(file_time_ns, (uint64_t)FAR_NS) - origin_ns);
}

int32_t vsp_timing_boundary_near(const vsp_index *index, int64_t time_ns) {
    int32_t low = 0;
    int32_t high = index->info.frame_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (2 * time_ns <= index->start_ns[middle] + index->start_ns[middle + 1]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}
