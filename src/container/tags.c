#include "container/tags.h"

#include "container/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    FORMAT_MAJOR_VERSION = 1,
    MAX_PIVOT = 1 << 24,
    MAX_LIGHT_FLOOR = 127
};

/* The whole of `text`, as `count` numbers. */
static bool read_counts(vsp_bytes text, char separator, int32_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        if ((i > 0 && !vsp_text_take_separator(&text, separator)) ||
            !vsp_text_take_count(&text, &numbers[i])) {
            return false;
        }
    }
    return text.size_bytes == 0;
}

/* Whatever follows the major version is for later releases to define. */
static bool read_version(vsp_bytes text, vsp_tags *tags) {
    int32_t major;
    if (!vsp_text_take_count(&text, &major) || major == 0 ||
        (text.size_bytes > 0 && !vsp_text_take_separator(&text, '.'))) {
        return false;
    }
    tags->major_version = major;
    return true;
}

static bool read_size(vsp_bytes text, int32_t *width, int32_t *height) {
    int32_t size[2];
    if (!read_counts(text, ' ', size, 2) || size[0] == 0 || size[1] == 0) {
        return false;
    }
    *width = size[0];
    *height = size[1];
    return true;
}

static bool read_canvas(vsp_bytes text, vsp_tags *tags) {
    return read_size(text, &tags->canvas_width, &tags->canvas_height);
}

static bool read_stored_size(vsp_bytes text, vsp_tags *tags) {
    return read_size(text, &tags->stored_width, &tags->stored_height);
}

static bool read_trim(vsp_bytes text, vsp_tags *tags) {
    int32_t rect[4];
    if (!read_counts(text, ' ', rect, 4) || rect[2] == 0 || rect[3] == 0) {
        return false;
    }
    tags->trim = (vsp_rect){rect[0], rect[1], rect[2], rect[3]};
    return true;
}

static bool take_coordinate(vsp_bytes *text, float *coordinate) {
    double number;
    if (!vsp_text_take_decimal(text, &number) || number < -MAX_PIVOT || number > MAX_PIVOT) {
        return false;
    }
    *coordinate = (float)number;
    return true;
}

static bool read_pivot(vsp_bytes text, vsp_tags *tags) {
    tags->has_pivot = take_coordinate(&text, &tags->pivot_x) && vsp_text_take_separator(&text, ' ') &&
                      take_coordinate(&text, &tags->pivot_y) && text.size_bytes == 0;
    return tags->has_pivot;
}

static bool read_frame_rate(vsp_bytes text, vsp_tags *tags) {
    int32_t rate[2];
    if (!read_counts(text, '/', rate, 2) || rate[0] == 0 || rate[1] == 0) {
        return false;
    }
    tags->rate = (vsp_frame_rate){rate[0], rate[1]};
    return true;
}

static bool read_alpha_mode(vsp_bytes text, vsp_tags *tags) {
    tags->premultiplied = vsp_text_equals(text, "premultiplied");
    return tags->premultiplied || vsp_text_equals(text, "straight");
}

static bool read_alpha_snap(vsp_bytes text, vsp_tags *tags) {
    int32_t levels[2];
    if (!read_counts(text, ' ', levels, 2) || levels[0] >= levels[1] || levels[1] > UINT8_MAX) {
        return false;
    }
    tags->alpha_snap_low = levels[0];
    tags->alpha_snap_high = levels[1];
    return true;
}

/* The lines are read once the number of frames is known. */
static bool read_events(vsp_bytes text, vsp_tags *tags) {
    tags->events = text;
    return true;
}

static bool read_loops(vsp_bytes text, vsp_tags *tags) {
    tags->loops = text;
    return true;
}

static bool read_points(vsp_bytes text, vsp_tags *tags) {
    tags->points = text;
    return true;
}

static bool read_boxes(vsp_bytes text, vsp_tags *tags) {
    tags->boxes = text;
    return true;
}

static bool read_slots(vsp_bytes text, vsp_tags *tags) {
    tags->slots = text;
    return true;
}

static bool read_masks(vsp_bytes text, vsp_tags *tags) {
    vsp_bytes first = vsp_text_take_line(&text);
    vsp_bytes second = vsp_text_take_line(&text);
    if (first.size_bytes == 0 || text.size_bytes > 0 ||
        (first.size_bytes == second.size_bytes && memcmp(first.data, second.data, first.size_bytes) == 0)) {
        return false;
    }
    tags->masks[0] = first;
    tags->masks[1] = second;
    return true;
}

static bool read_frame_count(vsp_bytes text, vsp_tags *tags) {
    int32_t count;
    if (!read_counts(text, ' ', &count, 1) || count == 0) {
        return false;
    }
    tags->frame_count = count;
    return true;
}

static bool read_light(vsp_bytes text, vsp_tags *tags) {
    int32_t level;
    if (!read_counts(text, ' ', &level, 1) || level > MAX_LIGHT_FLOOR) {
        return false;
    }
    tags->has_light = true;
    tags->light_floor = level;
    return true;
}

static const struct {
    const char *name, *form;
    bool (*read)(vsp_bytes text, vsp_tags *tags);
} TAGS[VSP_TAG_COUNT] = {
    [VSP_TAG_VERSION] = {"VSPRITE_VERSION", "MAJOR.MINOR", read_version},
    [VSP_TAG_CANVAS] = {"VSPRITE_CANVAS", "WIDTH HEIGHT", read_canvas},
    [VSP_TAG_TRIM] = {"VSPRITE_TRIM", "X Y WIDTH HEIGHT", read_trim},
    [VSP_TAG_PIVOT] = {"VSPRITE_PIVOT", "X Y", read_pivot},
    [VSP_TAG_FRAME_RATE] = {"VSPRITE_FRAME_RATE", "NUMERATOR/DENOMINATOR", read_frame_rate},
    [VSP_TAG_ALPHA_MODE] = {"VSPRITE_ALPHA_MODE", "straight or premultiplied", read_alpha_mode},
    [VSP_TAG_ALPHA_SNAP] = {"VSPRITE_ALPHA_SNAP", "LOW HIGH, rising within 0 to 255", read_alpha_snap},
    [VSP_TAG_EVENTS] = {"VSPRITE_EVENTS", "lines of FRAME NAME", read_events},
    [VSP_TAG_FRAME_COUNT] = {"VSPRITE_FRAME_COUNT", "a number above 0", read_frame_count},
    [VSP_TAG_LIGHT] = {"VSPRITE_LIGHT", "a level from 0 to 127", read_light},
    [VSP_TAG_POINTS] = {"VSPRITE_POINTS", "lines of FRAME X Y DEGREES NAME", read_points},
    [VSP_TAG_BOXES] = {"VSPRITE_BOXES", "lines of FRAME X Y WIDTH HEIGHT NAME", read_boxes},
    [VSP_TAG_STORED_SIZE] = {"VSPRITE_STORED_SIZE", "WIDTH HEIGHT", read_stored_size},
    [VSP_TAG_LOOPS] = {"VSPRITE_LOOPS", "lines of COUNT NAME", read_loops},
    [VSP_TAG_MASKS] = {"VSPRITE_MASKS", "one or two different names, one a line", read_masks},
    [VSP_TAG_SLOTS] = {"VSPRITE_SLOTS", "lines of FRAME, four corners, OPACITY COVER NAME", read_slots},
};

vsp_tag vsp_tag_named(vsp_bytes name) {
    int tag = 0;
    while (tag < VSP_TAG_COUNT && !vsp_text_equals(name, TAGS[tag].name)) {
        tag++;
    }
    return (vsp_tag)tag;
}

static bool read_tag(vsp_tags *tags, const vsp_indexer *indexer, int tag, vsp_bytes text) {
    return !text.data || TAGS[tag].read(vsp_text_trim(text), tags) ||
           vsp_indexer_warn(indexer, "it is ignored", "its tag %s is malformed: it should be %s",
                            TAGS[tag].name, TAGS[tag].form);
}

bool vsp_tags_parse(vsp_tags *tags, const vsp_indexer *indexer, const vsp_bytes texts[VSP_TAG_COUNT]) {
    *tags = (vsp_tags){.alpha_snap_high = UINT8_MAX};
    if (!read_tag(tags, indexer, VSP_TAG_VERSION, texts[VSP_TAG_VERSION])) {
        return false;
    }
    if (tags->major_version > FORMAT_MAJOR_VERSION) {
        return VSP_FAIL(indexer->error, VSP_ERROR_UNSUPPORTED,
                        "it is in version %" PRId32 " of the vsprite format, and this library reads up to "
                        "version %d; update vsprite, or encode the clip with this release",
                        tags->major_version, FORMAT_MAJOR_VERSION);
    }
    for (int tag = VSP_TAG_VERSION + 1; tag < VSP_TAG_COUNT && tags->major_version > 0; tag++) {
        if (!read_tag(tags, indexer, tag, texts[tag])) {
            return false;
        }
    }
    return true;
}
