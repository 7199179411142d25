/* The eight ways to turn and mirror a rectangle. */
#ifndef VSP_BASE_TURN_H
#define VSP_BASE_TURN_H

#include <vsprite/vsprite.h>

/** First rows become columns, and then the result is mirrored. Zero leaves everything as it is. */
typedef struct vsp_turn {
    bool transposes, flips_x, flips_y;
} vsp_turn;

static inline bool vsp_is_turned(vsp_turn turn) {
    return turn.transposes || turn.flips_x || turn.flips_y;
}

/** For two lengths, or anything else that belongs to the axes and has no direction. */
static inline void vsp_turn_axes(vsp_turn turn, int32_t *across, int32_t *down) {
    int32_t old_across = *across;
    *across = turn.transposes ? *down : old_across;
    *down = turn.transposes ? old_across : *down;
}

/** A part of a rectangle that is `width` by `height` once it is turned. */
static inline vsp_rect vsp_turn_rect(vsp_turn turn, vsp_rect part, int32_t width, int32_t height) {
    vsp_turn_axes(turn, &part.x, &part.y);
    vsp_turn_axes(turn, &part.width, &part.height);
    part.x = turn.flips_x ? width - part.x - part.width : part.x;
    part.y = turn.flips_y ? height - part.y - part.height : part.y;
    return part;
}

/** The same for a point. */
static inline void vsp_turn_point(vsp_turn turn, float *x, float *y, int32_t width, int32_t height) {
    float across = turn.transposes ? *y : *x;
    float down = turn.transposes ? *x : *y;
    *x = turn.flips_x ? (float)width - across : across;
    *y = turn.flips_y ? (float)height - down : down;
}

#endif
