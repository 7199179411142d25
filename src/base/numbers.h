/* Small arithmetic that C lacks. */
#ifndef VSP_BASE_NUMBERS_H
#define VSP_BASE_NUMBERS_H

#include <vsprite/vsprite.h>

#define VSP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VSP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VSP_CLAMP(value, low, high) VSP_MIN(VSP_MAX(value, low), high)

#define VSP_NS_PER_SECOND INT64_C(1000000000)
#define VSP_NS_PER_MS INT64_C(1000000)

/** To the nearest, from a level that is within 0 to 255. */
static inline uint8_t vsp_round_level(float level) {
    return (uint8_t)(level + 0.5F); /* NOLINT(bugprone-incorrect-roundings): it is never negative. */
}

static inline bool vsp_rect_is_empty(vsp_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/** All zero if they do not meet. */
static inline vsp_rect vsp_rect_intersect(vsp_rect a, vsp_rect b) {
    int32_t left = VSP_MAX(a.x, b.x);
    int32_t top = VSP_MAX(a.y, b.y);
    int64_t width = VSP_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - left;
    int64_t height = VSP_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - top;
    return width > 0 && height > 0 ? (vsp_rect){left, top, (int32_t)width, (int32_t)height} : (vsp_rect){0};
}

static inline vsp_rect vsp_rect_union(vsp_rect a, vsp_rect b) {
    if (vsp_rect_is_empty(a) || vsp_rect_is_empty(b)) {
        return vsp_rect_is_empty(a) ? b : a;
    }
    int32_t left = VSP_MIN(a.x, b.x);
    int32_t top = VSP_MIN(a.y, b.y);
    return (vsp_rect){left, top, VSP_MAX(a.x + a.width, b.x + b.width) - left,
                      VSP_MAX(a.y + a.height, b.y + b.height) - top};
}

#endif
