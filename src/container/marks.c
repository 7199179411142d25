#include "container/marks.h"

#include "base/numbers.h"
#include "container/text.h"
#include "container/timing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A segment or an event on its way into the index. */
typedef struct mark {
    vsp_bytes text;
    const char *name; /* `text`, made valid. */
    int32_t first_frame, frame_count, loops;
    size_t order; /* Of arrival: the clip's own come before the game's. */
} mark;

typedef struct mark_list {
    mark *marks;
    size_t count, capacity;
} mark_list;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_order(const void *a, const void *b) {
    return COMPARE(((const mark *)a)->order, ((const mark *)b)->order);
}

static int by_frame(const void *a, const void *b) {
    int result = COMPARE(((const mark *)a)->first_frame, ((const mark *)b)->first_frame);
    return result != 0 ? result : by_order(a, b);
}

static int by_name(const void *a, const void *b) {
    int result = strcmp(((const mark *)a)->name, ((const mark *)b)->name);
    return result != 0 ? result : by_order(a, b);
}

static int compare_texts(vsp_bytes a, vsp_bytes b) {
    return a.size_bytes != b.size_bytes ? COMPARE(a.size_bytes, b.size_bytes)
                                        : memcmp(a.data, b.data, a.size_bytes);
}

static int by_text(const void *a, const void *b) {
    int result = compare_texts(((const mark *)a)->text, ((const mark *)b)->text);
    return result != 0 ? result : by_order(a, b);
}

static void sort(mark_list *list, int (*compare)(const void *, const void *)) {
    if (list->count > 1) {
        qsort(list->marks, list->count, sizeof *list->marks, compare);
    }
}

static bool append(mark_list *list, const vsp_indexer *indexer, vsp_bytes text, int32_t first,
                   int32_t count) {
    mark *marks = vsp_indexer_grow(indexer, list->marks, &list->capacity, list->count, sizeof *marks);
    if (!marks) {
        return false;
    }
    list->marks = marks;
    marks[list->count] = (mark){text, "", first, count, 0, list->count};
    list->count++;
    return true;
}

/* A chapter with no end, which has no frames so far, lasts until the next that starts later. */
static void close_chapters(mark_list *chapters, int32_t frame_count) {
    sort(chapters, by_frame);
    int32_t next_start = frame_count;
    for (size_t i = chapters->count; i-- > 0;) {
        mark *chapter = &chapters->marks[i];
        if (i + 1 < chapters->count && chapter[1].first_frame > chapter->first_frame) {
            next_start = chapter[1].first_frame;
        }
        if (chapter->frame_count == 0) {
            chapter->frame_count = next_start - chapter->first_frame;
        }
    }
    sort(chapters, by_order);
}

static void remove_nameless(mark_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->marks[i].text.size_bytes > 0) {
            list->marks[kept] = list->marks[i];
            list->marks[kept].order = kept;
            kept++;
        }
    }
    list->count = kept;
}

static bool add_chapters(mark_list *segments, const vsp_index *index, const vsp_document *document,
                         const vsp_frames *frames) {
    size_t outside = 0;
    for (size_t i = 0; i < document->chapter_count; i++) {
        const vsp_chapter *chapter = &document->chapters[i];
        int32_t first = vsp_timing_nearest_boundary(index, chapter->start_ns);
        int32_t end = vsp_timing_nearest_boundary(index, chapter->end_ns);
        if (first == index->info.frame_count) {
            outside++;
        } else if (!append(segments, frames->indexer, chapter->name, first,
                           chapter->has_end ? VSP_MAX(end - first, 1) : 0)) {
            return false;
        }
    }
    close_chapters(segments, index->info.frame_count);
    remove_nameless(segments);
    return outside == 0 || vsp_indexer_warn(frames->indexer, "they are left out",
                                            "%zu of its chapters start after its last frame", outside);
}

/* The first of that text, in a list that is sorted by text; or NULL. */
static mark *find_text(const mark_list *list, vsp_bytes text) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_texts(list->marks[middle].text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list->count && compare_texts(list->marks[low].text, text) == 0 ? &list->marks[low] : NULL;
}

/* A line that names no chapter is no fault: a tool that cuts a clip drops chapters, and keeps the tags. */
static bool add_loop_lines(mark_list *segments, const vsp_indexer *indexer, vsp_bytes lines) {
    size_t rejected = 0;
    sort(segments, by_text);
    while (lines.size_bytes > 0) {
        vsp_bytes line = vsp_text_take_line(&lines);
        int32_t loops = VSP_FOREVER;
        if (line.size_bytes == 0) {
            continue;
        }
        bool is_read = (vsp_text_take_separator(&line, '*') || vsp_text_take_count(&line, &loops)) &&
                       vsp_text_take_separator(&line, ' ');
        mark *segment = is_read ? find_text(segments, line) : NULL;
        rejected += !is_read;
        if (segment) {
            segment->loops = loops;
        }
    }
    sort(segments, by_order);
    return rejected == 0 ||
           vsp_indexer_warn(indexer, "they are ignored",
                            "%zu of the lines in its tag VSPRITE_LOOPS are not a count or * and a name",
                            rejected);
}

static bool add_event_lines(mark_list *events, const vsp_indexer *indexer, vsp_bytes lines,
                            int32_t frame_count) {
    size_t rejected = 0;
    while (lines.size_bytes > 0) {
        vsp_bytes line = vsp_text_take_line(&lines);
        int32_t frame;
        if (line.size_bytes == 0) {
            continue;
        }
        if (!vsp_text_take_count(&line, &frame) || !vsp_text_take_separator(&line, ' ') ||
            frame >= frame_count) {
            rejected++;
        } else if (!append(events, indexer, line, frame, 1)) {
            return false;
        }
    }
    return rejected == 0 ||
           vsp_indexer_warn(
               indexer, "they are ignored",
               "%zu of the lines in its tag VSPRITE_EVENTS are not a frame of the clip and a name", rejected);
}

/* A tool that cuts or retimes a clip moves its chapters, but copies its tags as they are. */
static bool doubt_events(const mark_list *events, const vsp_indexer *indexer, const vsp_tags *tags,
                         const vsp_clip_info *info) {
    bool has_points = tags->points.size_bytes > 0 || tags->boxes.size_bytes > 0;
    return (events->count == 0 && !has_points) || tags->frame_count == 0 ||
           tags->frame_count == info->frame_count || info->truncated ||
           vsp_indexer_warn(
               indexer, "they may come at the wrong frames until vsprite-encode --edit sets them again",
               "its %s were set for %" PRId32 " frames, but another tool has left %" PRId32,
               has_points ? "points, boxes and events" : "events", tags->frame_count, info->frame_count);
}

/* `kind` is "segment" or "event", and `position` its place in the options. */
static bool add_from_game(mark_list *list, const vsp_indexer *indexer, const char *kind, int32_t position,
                          vsp_segment given, int32_t frame_count) {
    if (!given.name || !given.name[0]) {
        return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT, "%s %" PRId32 " of the options has no name", kind,
                        position);
    }
    if (given.frame_count <= 0) {
        return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT,
                        "the %s \"%s\" has no frames; set its frame_count", kind, given.name);
    }
    if (given.first_frame < 0 || given.first_frame > frame_count - given.frame_count) {
        return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT,
                        "the %s \"%s\" reaches frame %" PRId64 ", but the clip's frames are 0 to %" PRId32,
                        kind, given.name,
                        (int64_t)given.first_frame + (given.first_frame < 0 ? 0 : given.frame_count - 1),
                        frame_count - 1);
    }
    if (given.loops < VSP_FOREVER) {
        return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT,
                        "the %s \"%s\" has loops of %" PRId32 "; give 0, a count, or VSP_FOREVER", kind,
                        given.name, given.loops);
    }
    if (!append(list, indexer, vsp_text_of(given.name), given.first_frame, given.frame_count)) {
        return false;
    }
    list->marks[list->count - 1].loops = given.loops;
    return true;
}

static bool add_options(mark_list *segments, mark_list *events, const vsp_indexer *indexer,
                        int32_t frame_count) {
    const vsp_clip_options *options = indexer->options;
    for (int32_t i = 0; i < options->segment_count; i++) {
        if (!add_from_game(segments, indexer, "segment", i, options->segments[i], frame_count)) {
            return false;
        }
    }
    for (int32_t i = 0; i < options->event_count; i++) {
        vsp_segment event = {options->events[i].name, options->events[i].frame, 1, 0};
        if (!add_from_game(events, indexer, "event", i, event, frame_count)) {
            return false;
        }
    }
    return true;
}

/* Returns the bytes that the names take. If `out` is NULL, it only counts them. */
static size_t copy_names(mark_list *list, char *out) {
    size_t size_bytes = 0;
    for (size_t i = 0; i < list->count; i++) {
        char *name = out ? out + size_bytes : NULL;
        size_bytes += vsp_text_copy_valid(list->marks[i].text, name);
        list->marks[i].name = name;
    }
    return size_bytes;
}

static bool store_names(vsp_index *index, const vsp_indexer *indexer, mark_list *segments,
                        mark_list *events) {
    index->names = vsp_indexer_allocate(indexer, copy_names(segments, NULL) + copy_names(events, NULL), 1);
    if (!index->names) {
        return false;
    }
    copy_names(events, index->names + copy_names(segments, index->names));
    return true;
}

/* Of the clip's own with one name the first stands; each of the game's replaces the one before it. */
static bool merge_namesakes(mark_list *segments, const vsp_indexer *indexer, size_t own_count) {
    sort(segments, by_name);
    size_t kept = 0;
    size_t repeated = 0;
    for (size_t i = 0; i < segments->count; i++) {
        const mark *segment = &segments->marks[i];
        if (kept == 0 || strcmp(segments->marks[kept - 1].name, segment->name) != 0) {
            segments->marks[kept++] = *segment;
        } else if (segment->order >= own_count) {
            segments->marks[kept - 1].first_frame = segment->first_frame;
            segments->marks[kept - 1].frame_count = segment->frame_count;
            segments->marks[kept - 1].loops = segment->loops;
        } else {
            repeated++;
        }
    }
    segments->count = kept;
    sort(segments, by_order);
    return repeated == 0 || vsp_indexer_warn(indexer, "they are left out",
                                             "%zu of its chapters have the name of an earlier one", repeated);
}

static bool store_segments(vsp_clip_info *info, const vsp_indexer *indexer, const mark_list *list) {
    vsp_segment *segments = vsp_indexer_allocate(indexer, list->count, sizeof *segments);
    if (!segments) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        const mark *segment = &list->marks[i];
        segments[i] =
            (vsp_segment){segment->name, segment->first_frame, segment->frame_count, segment->loops};
    }
    info->segments = segments;
    info->segment_count = (int32_t)list->count;
    return true;
}

static bool store_events(vsp_clip_info *info, const vsp_indexer *indexer, mark_list *list) {
    vsp_clip_event *events = vsp_indexer_allocate(indexer, list->count, sizeof *events);
    if (!events) {
        return false;
    }
    sort(list, by_frame);
    for (size_t i = 0; i < list->count; i++) {
        events[i] = (vsp_clip_event){list->marks[i].name, list->marks[i].first_frame};
    }
    info->events = events;
    info->event_count = (int32_t)list->count;
    return true;
}

bool vsp_marks_build(vsp_index *index, const vsp_document *document, const vsp_frames *frames,
                     const vsp_tags *tags) {
    const vsp_indexer *indexer = frames->indexer;
    vsp_clip_info *info = &index->info;
    mark_list segments = {0};
    mark_list events = {0};
    bool built = add_chapters(&segments, index, document, frames) &&
                 add_loop_lines(&segments, indexer, tags->loops) &&
                 add_event_lines(&events, indexer, tags->events, info->frame_count) &&
                 doubt_events(&events, indexer, tags, info);
    size_t own_count = segments.count;
    built = built && add_options(&segments, &events, indexer, info->frame_count) &&
            store_names(index, indexer, &segments, &events) &&
            merge_namesakes(&segments, indexer, own_count) && store_segments(info, indexer, &segments) &&
            store_events(info, indexer, &events);
    vsp_free(indexer->heap, segments.marks);
    vsp_free(indexer->heap, events.marks);
    return built;
}
