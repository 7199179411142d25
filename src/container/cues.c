#include "container/cues.h"

#include "base/numbers.h"
#include "container/text.h"
#include "container/timing.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CUE_BYTES = 32 /* What a cue counts against the limit, beside its text. */
};

#define MAX_DURATION_TICKS (UINT64_C(1) << 60)

typedef struct vsp_raw_cue {
    int64_t ticks;
    uint64_t duration_ticks;
    int64_t start_ns, end_ns;
    size_t text_offset, text_bytes;
    struct vsp_raw_cue *next_showing;
} raw_cue;

vsp_cue_list *vsp_cue_lists_find(const vsp_cue_lists *lists, uint64_t number) {
    for (size_t at = 0; lists && at < lists->count; at++) {
        if (lists->lists[at].number == number) {
            return &lists->lists[at];
        }
    }
    return NULL;
}

void vsp_cue_lists_empty(vsp_cue_lists *lists) {
    for (size_t at = 0; at < lists->count; at++) {
        lists->lists[at].count = lists->lists[at].text_bytes = 0;
    }
}

void vsp_cue_lists_free(vsp_cue_lists *lists, vsp_heap *heap) {
    for (size_t at = 0; at < lists->count; at++) {
        vsp_free(heap, lists->lists[at].cues);
        vsp_free(heap, lists->lists[at].text);
    }
    vsp_free(heap, lists->lists);
}

static bool check_size(const vsp_indexer *indexer, uint64_t count, uint64_t text_bytes) {
    int32_t limit = indexer->limits->max_metadata_bytes;
    return count * CUE_BYTES + text_bytes <= (uint64_t)limit ||
           VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                    "a track of its subtitles is over the limit of %" PRId32
                    " bytes; shorten or remove it, or raise max_metadata_bytes",
                    limit);
}

bool vsp_cue_list_add(vsp_cue_list *list, const vsp_indexer *indexer, int64_t ticks, uint64_t duration_ticks,
                      vsp_bytes block) {
    if (!check_size(indexer, list->count + 1, (uint64_t)list->text_bytes + block.size_bytes)) {
        return false;
    }
    raw_cue *cues = vsp_indexer_grow(indexer, list->cues, &list->capacity, list->count, sizeof *cues);
    list->cues = cues ? cues : list->cues;
    uint8_t *text =
        vsp_indexer_grow(indexer, list->text, &list->text_capacity, list->text_bytes + block.size_bytes, 1);
    list->text = text ? text : list->text;
    if (!cues || !text) {
        return false;
    }
    size_t text_bytes = vsp_markup_to_plain(block, list->syntax, text + list->text_bytes);
    cues[list->count++] = (raw_cue){.ticks = ticks,
                                    .duration_ticks = duration_ticks,
                                    .text_offset = list->text_bytes,
                                    .text_bytes = text_bytes};
    list->text_bytes += text_bytes;
    return true;
}

/* Of those that start together, the first in the file. */
static int by_start(const void *a, const void *b) {
    const raw_cue *one = a;
    const raw_cue *other = b;
    return one->ticks != other->ticks
               ? (one->ticks < other->ticks ? -1 : 1)
               : (one->text_offset > other->text_offset) - (one->text_offset < other->text_offset);
}

/* A time that only the file's rounding parts from a frame's start is that start. Otherwise a cue that ends
 * with one segment would show as the next begins. */
static int64_t settled_time(const vsp_index *index, int64_t time_ns) {
    time_ns = VSP_CLAMP(time_ns, 0, index->info.duration_ns);
    int64_t boundary_ns = index->start_ns[vsp_timing_boundary_near(index, time_ns)];
    return llabs(boundary_ns - time_ns) < VSP_NS_PER_MS ? boundary_ns : time_ns;
}

static void set_times(vsp_cue_list *list, const vsp_index *index) {
    int64_t next_start_ns = index->info.duration_ns;
    for (size_t at = list->count; at-- > 0;) {
        raw_cue *cue = &list->cues[at];
        int64_t start_ns = vsp_index_time_ns(index, cue->ticks);
        cue->start_ns = settled_time(index, start_ns);
        if (at + 1 < list->count && cue[1].start_ns > cue->start_ns) {
            next_start_ns = cue[1].start_ns;
        }
        int64_t end_ns = next_start_ns;
        if (cue->duration_ticks != VSP_UNTIL_NEXT_CUE) {
            end_ns = vsp_index_time_ns(index, cue->ticks +
                                                  (int64_t)VSP_MIN(cue->duration_ticks, MAX_DURATION_TICKS));
        } else if (list->default_duration_ns > 0) {
            end_ns = start_ns + (int64_t)VSP_MIN(list->default_duration_ns, MAX_DURATION_TICKS);
        }
        cue->end_ns = cue->text_bytes > 0 ? settled_time(index, end_ns) : cue->start_ns;
    }
}

/* A pass through a track in the order of time. With no `cues` it only counts. */
typedef struct sweep {
    const vsp_cue_list *list;
    size_t next;      /* The first of the list that has not begun. */
    raw_cue *showing; /* In the order of their starts. */
    vsp_cue *cues;
    char *text;
    size_t count, text_bytes;
} sweep;

/* Returns when what shows may next change. */
static int64_t move_to(sweep *pass, int64_t time_ns) {
    const vsp_cue_list *list = pass->list;
    int64_t change_ns = INT64_MAX;
    raw_cue **link = &pass->showing;
    while (*link) {
        if ((*link)->end_ns <= time_ns) {
            *link = (*link)->next_showing;
        } else {
            change_ns = VSP_MIN(change_ns, (*link)->end_ns);
            link = &(*link)->next_showing;
        }
    }
    for (; pass->next < list->count; pass->next++) {
        raw_cue *cue = &list->cues[pass->next];
        if (cue->end_ns <= cue->start_ns) {
            continue;
        }
        if (cue->start_ns > time_ns) {
            return VSP_MIN(change_ns, cue->start_ns);
        }
        change_ns = VSP_MIN(change_ns, cue->end_ns);
        cue->next_showing = NULL;
        *link = cue;
        link = &cue->next_showing;
    }
    return change_ns;
}

static void join_showing(sweep *pass, int64_t start_ns, int64_t end_ns) {
    if (pass->cues) {
        pass->cues[pass->count] = (vsp_cue){start_ns, end_ns, pass->text + pass->text_bytes};
    }
    pass->count++;
    for (const raw_cue *cue = pass->showing; cue; cue = cue->next_showing) {
        vsp_bytes text = {pass->list->text + cue->text_offset, cue->text_bytes};
        pass->text_bytes += vsp_text_copy_valid(text, pass->cues ? pass->text + pass->text_bytes : NULL);
        if (pass->cues && cue->next_showing) {
            pass->text[pass->text_bytes - 1] = '\n';
        }
    }
}

/* The limit bounds the work too, however many cues overlap. */
static bool run(sweep *pass, const vsp_indexer *indexer) {
    for (int64_t time_ns = 0; time_ns != INT64_MAX;) {
        int64_t change_ns = move_to(pass, time_ns);
        if (pass->showing) {
            join_showing(pass, time_ns, change_ns);
        }
        if (!check_size(indexer, pass->count, pass->text_bytes)) {
            return false;
        }
        time_ns = change_ns;
    }
    return true;
}

bool vsp_cue_list_settle(vsp_cue_list *list, const vsp_indexer *indexer, const vsp_index *index,
                         vsp_subtitle_track *track) {
    if (list->count > 1) {
        qsort(list->cues, list->count, sizeof *list->cues, by_start);
    }
    set_times(list, index);
    sweep sizes = {.list = list};
    vsp_cue *cues = run(&sizes, indexer)
                        ? vsp_indexer_allocate(indexer, sizes.count * sizeof *cues + sizes.text_bytes, 1)
                        : NULL;
    if (!cues) {
        return false;
    }
    track->cues = cues;
    track->cue_count = (int32_t)sizes.count;
    return run(&(sweep){.list = list, .cues = cues, .text = (char *)(cues + sizes.count)}, indexer);
}
