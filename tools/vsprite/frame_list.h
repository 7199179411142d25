/* The frames to export, in their order. Ranges are walked, not stored. */
#ifndef VSP_CLI_FRAME_LIST_H
#define VSP_CLI_FRAME_LIST_H

#include "options.h"

typedef struct frame_list {
    int64_t count;
    const char *rest; /* The text after the range being walked. */
    int64_t next, last;
    bool in_range;
} frame_list;

bool frame_list_is_well_formed(const char *text);

/** Those that --frames or --segment name, or else all. Fails for a frame or a segment that the clip lacks. */
bool frame_list_choose(const options *given, const vsp_clip_info *info, frame_list *list);

/** Returns false at the end. */
bool frame_list_next(frame_list *list, int32_t *frame);

#endif
