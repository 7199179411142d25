/* The tags that vsprite adds to a WebM, which docs/format.md defines. */
#ifndef VSP_CONTAINER_TAGS_H
#define VSP_CONTAINER_TAGS_H

#include "container/indexer.h"

typedef enum vsp_tag {
    VSP_TAG_VERSION,
    VSP_TAG_CANVAS,
    VSP_TAG_TRIM,
    VSP_TAG_PIVOT,
    VSP_TAG_FRAME_RATE,
    VSP_TAG_ALPHA_MODE,
    VSP_TAG_ALPHA_SNAP,
    VSP_TAG_EVENTS,
    VSP_TAG_FRAME_COUNT,
    VSP_TAG_LIGHT,
    VSP_TAG_POINTS,
    VSP_TAG_BOXES,
    VSP_TAG_STORED_SIZE,
    VSP_TAG_LOOPS,
    VSP_TAG_MASKS,
    VSP_TAG_SLOTS,
    VSP_TAG_COUNT
} vsp_tag;

/** Frames a second. */
typedef struct vsp_frame_rate {
    int32_t numerator, denominator;
} vsp_frame_rate;

/** Zero where the tag is absent or malformed, but for `alpha_snap_high`, which is then 255. */
typedef struct vsp_tags {
    int32_t major_version;
    int32_t canvas_width, canvas_height;
    vsp_rect trim;
    int32_t stored_width, stored_height;
    bool has_pivot;
    float pivot_x, pivot_y;
    vsp_frame_rate rate;
    bool premultiplied;
    int32_t alpha_snap_low, alpha_snap_high;
    vsp_bytes events, loops, points, boxes;
    int32_t frame_count;
    bool has_light;
    int32_t light_floor;
    vsp_bytes masks[VSP_MAX_MASKS], slots;
} vsp_tags;

/** VSP_TAG_COUNT if the name is none of ours. */
vsp_tag vsp_tag_named(vsp_bytes name);

/** `texts` has no data where a tag is absent. */
bool vsp_tags_parse(vsp_tags *tags, const vsp_indexer *indexer, const vsp_bytes texts[VSP_TAG_COUNT]);

#endif
