#include "frame_list.h"

#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A number too large for its type saturates, and is then past the end of any clip. */
static bool take_number(const char **text, int64_t *number) {
    if (**text < '0' || **text > '9') {
        return false;
    }
    char *end = NULL;
    *number = strtoll(*text, &end, 10);
    *text = end;
    return true;
}

/* Takes "N" or "N-M", and the comma after it unless that ends the text. */
static bool take_range(const char **text, int64_t *first, int64_t *last) {
    if (!take_number(text, first)) {
        return false;
    }
    *last = *first;
    if (**text == '-') {
        ++*text;
        if (!take_number(text, last)) {
            return false;
        }
    }
    if (**text == ',' && (*text)[1]) {
        ++*text;
    }
    return true;
}

bool frame_list_is_well_formed(const char *text) {
    int64_t first = 0;
    int64_t last = 0;
    while (take_range(&text, &first, &last)) {
        if (!*text) {
            return true;
        }
    }
    return false;
}

static frame_list run_of(int32_t first_frame, int32_t frame_count) {
    return (frame_list){frame_count, "", first_frame, first_frame + frame_count - 1, true};
}

static bool choose_segment(const options *given, const vsp_clip_info *info, frame_list *list) {
    for (int32_t i = 0; i < info->segment_count; i++) {
        if (strcmp(info->segments[i].name, given->segment) == 0) {
            *list = run_of(info->segments[i].first_frame, info->segments[i].frame_count);
            return true;
        }
    }
    return FAIL("%s has no segment \"%s\"; \"vsprite info\" lists those that it has", given->clip,
                given->segment);
}

bool frame_list_choose(const options *given, const vsp_clip_info *info, frame_list *list) {
    if (given->segment) {
        return choose_segment(given, info, list);
    }
    if (!given->frames) {
        *list = run_of(0, info->frame_count);
        return true;
    }
    *list = (frame_list){.rest = given->frames};
    int64_t first = 0;
    int64_t last = 0;
    for (const char *text = given->frames; take_range(&text, &first, &last);) {
        int64_t highest = first > last ? first : last;
        if (highest >= info->frame_count) {
            return FAIL("%s has no frame %" PRId64 "; its frames are 0 to %d", given->clip, highest,
                        info->frame_count - 1);
        }
        list->count += llabs(last - first) + 1;
    }
    return true;
}

bool frame_list_next(frame_list *list, int32_t *frame) {
    if (!list->in_range && !take_range(&list->rest, &list->next, &list->last)) {
        return false;
    }
    *frame = (int32_t)list->next;
    list->in_range = list->next != list->last;
    list->next += list->next < list->last ? 1 : -1;
    return true;
}
