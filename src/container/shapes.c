#include "container/shapes.h"

#include "base/numbers.h"
#include "container/text.h"
#include "container/upright.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_COORDINATE 16777216.0
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* The keys are gathered twice: first with no arrays, to count. Names lie in the order of their arrival. */
typedef struct gathering {
    vsp_shape *shapes;
    char *names;
    size_t count, name_bytes;
    size_t own_name_bytes; /* Those before the game's. */
    size_t rejected;
} gathering;

static void box_corners(vsp_shape *slot) {
    float low[2] = {slot->corners[0][0], slot->corners[0][1]};
    float high[2] = {low[0], low[1]};
    for (int i = 0; i < 8; i++) {
        low[i % 2] = VSP_MIN(low[i % 2], slot->corners[i / 2][i % 2]);
        high[i % 2] = VSP_MAX(high[i % 2], slot->corners[i / 2][i % 2]);
    }
    slot->x = low[0];
    slot->y = low[1];
    slot->width = high[0] - low[0];
    slot->height = high[1] - low[1];
}

static void add(gathering *keys, vsp_shape shape, vsp_bytes name) {
    if (shape.kind == VSP_SHAPE_SLOT) {
        box_corners(&shape);
    }
    char *copy = keys->names ? keys->names + keys->name_bytes : NULL;
    keys->name_bytes += vsp_text_copy_valid(name, copy);
    if (keys->shapes) {
        shape.name = copy;
        keys->shapes[keys->count] = shape;
    }
    keys->count++;
}

/* Written so that NaN fails it. */
static bool is_in_range(double number) {
    return number >= -MAX_COORDINATE && number <= MAX_COORDINATE;
}

static bool is_valid(const vsp_shape *shape, const vsp_clip_info *info) {
    bool is_right = shape->frame >= 0 && shape->frame < info->frame_count && is_in_range(shape->x) &&
                    is_in_range(shape->y) && is_in_range(shape->width) && is_in_range(shape->height) &&
                    is_in_range(shape->rotation) && shape->width >= 0 && shape->height >= 0 &&
                    shape->opacity >= 0 && shape->opacity <= 1 && shape->cover >= 0 &&
                    shape->cover <= info->mask_count;
    for (int i = 0; i < 8; i++) {
        is_right &= is_in_range(shape->corners[i / 2][i % 2]);
    }
    return is_right;
}

static bool take_numbers(vsp_bytes *line, float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        double number;
        if (!vsp_text_take_decimal(line, &number) || !is_in_range(number) ||
            !vsp_text_take_separator(line, ' ')) {
            return false;
        }
        numbers[i] = (float)number;
    }
    return true;
}

static bool take_slot(vsp_bytes *line, vsp_shape *slot) {
    for (int corner = 0; corner < 4; corner++) {
        if (!take_numbers(line, slot->corners[corner], 2)) {
            return false;
        }
    }
    return take_numbers(line, &slot->opacity, 1) && vsp_text_take_count(line, &slot->cover) &&
           vsp_text_take_separator(line, ' ');
}

/* Takes all but the name. */
static bool take_key(vsp_bytes *line, vsp_shape *shape) {
    if (!vsp_text_take_count(line, &shape->frame) || !vsp_text_take_separator(line, ' ')) {
        return false;
    }
    vsp_bytes rest = *line;
    if (vsp_text_take_separator(&rest, '-') && vsp_text_take_separator(&rest, ' ')) {
        *line = rest;
        shape->absent = true;
        return true;
    }
    if (shape->kind == VSP_SHAPE_SLOT) {
        return take_slot(line, shape);
    }
    bool is_box = shape->kind == VSP_SHAPE_BOX;
    float numbers[4] = {0};
    if (!take_numbers(line, numbers, is_box ? 4 : 3)) {
        return false;
    }
    shape->x = numbers[0];
    shape->y = numbers[1];
    shape->width = is_box ? numbers[2] : 0;
    shape->height = numbers[3];
    shape->rotation = is_box ? 0 : (float)(numbers[2] * RADIANS_PER_DEGREE);
    return true;
}

static void add_lines(gathering *keys, vsp_shape_kind kind, vsp_bytes lines, const vsp_index *index) {
    while (lines.size_bytes > 0) {
        vsp_bytes line = vsp_text_take_line(&lines);
        vsp_shape shape = {.kind = kind};
        if (line.size_bytes == 0) {
            continue;
        }
        if (take_key(&line, &shape) && is_valid(&shape, &index->info)) {
            vsp_set_shape_upright(index, &shape);
            add(keys, shape, line);
        } else {
            keys->rejected++;
        }
    }
}

static void gather(gathering *keys, const vsp_index *index, const vsp_tags *tags,
                   const vsp_clip_options *options) {
    if (!index->ignores_tagged_canvas) {
        add_lines(keys, VSP_SHAPE_POINT, tags->points, index);
        add_lines(keys, VSP_SHAPE_BOX, tags->boxes, index);
        add_lines(keys, VSP_SHAPE_SLOT, tags->slots, index);
    }
    keys->own_name_bytes = keys->name_bytes;
    for (int32_t i = 0; i < options->shape_count; i++) {
        add(keys, options->shapes[i], vsp_text_of(options->shapes[i].name));
    }
}

static bool check_games_keys(const vsp_indexer *indexer, const vsp_clip_info *info) {
    for (int32_t i = 0; i < indexer->options->shape_count; i++) {
        const vsp_shape *shape = &indexer->options->shapes[i];
        if (!shape->name || !shape->name[0] || shape->kind < VSP_SHAPE_POINT ||
            shape->kind > VSP_SHAPE_SLOT) {
            return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT,
                            "shape %" PRId32 " of the options needs a name and a kind", i);
        }
        if (!is_valid(shape, info)) {
            return VSP_FAIL(indexer->error, VSP_ERROR_ARGUMENT,
                            "the shape \"%s\" at frame %" PRId32 " needs a frame from 0 to %" PRId32
                            ", finite numbers, and a size that is not negative; a slot also an opacity from "
                            "0 to 1, and a cover that the clip has",
                            shape->name, shape->frame, info->frame_count - 1);
        }
    }
    return true;
}

static int compare_tracks(const vsp_shape *a, const vsp_shape *b) {
    return a->kind != b->kind ? (a->kind < b->kind ? -1 : 1) : strcmp(a->name, b->name);
}

static int compare_keys(const void *first, const void *second) {
    const vsp_shape *a = first;
    const vsp_shape *b = second;
    int result = compare_tracks(a, b);
    result = result != 0 ? result : (a->frame > b->frame) - (a->frame < b->frame);
    return result != 0 ? result : (a->name > b->name) - (a->name < b->name);
}

/* The game's keys replace all the clip's of their kind and name, and of two keys at one frame the later
 * stands. Returns how many are left. */
static size_t drop_replaced(const gathering *keys) {
    vsp_shape *shapes = keys->shapes;
    const char *games_names = keys->names + keys->own_name_bytes;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < keys->count; first = end) {
        bool is_replaced = false;
        for (; end < keys->count && compare_tracks(&shapes[first], &shapes[end]) == 0; end++) {
            is_replaced |= shapes[end].name >= games_names;
        }
        for (size_t i = first; i < end; i++) {
            bool is_last_at_frame = i + 1 == end || shapes[i + 1].frame != shapes[i].frame;
            if (is_last_at_frame && (shapes[i].name >= games_names) == is_replaced) {
                shapes[kept++] = shapes[i];
            }
        }
    }
    return kept;
}

static int compare_arrivals(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    return (a > b) - (a < b);
}

/* In the order of their first keys' arrival. */
static bool list_slots(vsp_clip_info *info, vsp_error *error) {
    for (int32_t i = 0; i < info->shape_count; i++) {
        const vsp_shape *key = &info->shapes[i];
        if (key->kind != VSP_SHAPE_SLOT) {
            continue;
        }
        bool is_new = i == 0 || compare_tracks(key - 1, key) != 0;
        if (is_new && info->slot_count == VSP_MAX_SLOTS) {
            return VSP_FAIL(error, VSP_ERROR_LIMIT,
                            "it has more than %d slots, the most that a clip may have", VSP_MAX_SLOTS);
        }
        info->slot_count += is_new;
        const char **name = &info->slots[info->slot_count - 1];
        *name = is_new || key->name < *name ? key->name : *name;
    }
    qsort(info->slots, (size_t)info->slot_count, sizeof *info->slots, compare_arrivals);
    return true;
}

bool vsp_shapes_build(vsp_index *index, const vsp_indexer *indexer, const vsp_tags *tags) {
    if (!check_games_keys(indexer, &index->info)) {
        return false;
    }
    gathering counted = {0};
    gather(&counted, index, tags, indexer->options);
    if (counted.count > 0) {
        gathering keys = {.shapes = vsp_indexer_allocate(indexer, counted.count, sizeof(vsp_shape))};
        index->info.shapes = keys.shapes;
        index->shape_names = keys.names =
            keys.shapes ? vsp_indexer_allocate(indexer, counted.name_bytes, 1) : NULL;
        if (!keys.names) {
            return false;
        }
        gather(&keys, index, tags, indexer->options);
        qsort(keys.shapes, keys.count, sizeof *keys.shapes, compare_keys);
        index->info.shape_count = (int32_t)drop_replaced(&keys);
    }
    return list_slots(&index->info, indexer->error) &&
           (counted.rejected == 0 || vsp_indexer_warn(indexer, "they are ignored",
                                                      "%zu of the lines in its tags VSPRITE_POINTS, "
                                                      "VSPRITE_BOXES and VSPRITE_SLOTS are not a frame of "
                                                      "the clip, a place and a name",
                                                      counted.rejected));
}

const vsp_shape *vsp_shapes_find(const vsp_clip_info *info, vsp_shape_kind kind, const char *name,
                                 int32_t frame) {
    const vsp_shape wanted = {.name = name, .kind = kind};
    int32_t low = 0;
    int32_t high = info->shape_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        int order = compare_tracks(&info->shapes[middle], &wanted);
        if (order < 0 || (order == 0 && info->shapes[middle].frame <= frame)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const vsp_shape *key = low > 0 ? &info->shapes[low - 1] : NULL;
    return key && compare_tracks(key, &wanted) == 0 && !key->absent ? key : NULL;
}
