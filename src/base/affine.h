/* Maps of the plane that keep lines parallel. */
#ifndef VSP_BASE_AFFINE_H
#define VSP_BASE_AFFINE_H

#include <math.h>
#include <stdbool.h>

typedef struct vsp_vector {
    float x, y;
} vsp_vector;

/** Where a step to the right and a step down lead, and where (0, 0) lands. */
typedef struct vsp_affine {
    vsp_vector across, down, origin;
} vsp_affine;

#define VSP_AFFINE_IDENTITY ((vsp_affine){{1, 0}, {0, 1}, {0, 0}})

/** Scales, then turns clockwise with y pointing down, then moves. */
static inline vsp_affine vsp_affine_place(vsp_vector scale, float radians, vsp_vector position) {
    float cosine = radians == 0 ? 1 : cosf(radians);
    float sine = radians == 0 ? 0 : sinf(radians);
    return (vsp_affine){{cosine * scale.x, sine * scale.x}, {-sine * scale.y, cosine * scale.y}, position};
}

static inline vsp_vector vsp_affine_step(const vsp_affine *map, vsp_vector step) {
    return (vsp_vector){map->across.x * step.x + map->down.x * step.y,
                        map->across.y * step.x + map->down.y * step.y};
}

static inline vsp_vector vsp_affine_point(const vsp_affine *map, vsp_vector point) {
    vsp_vector step = vsp_affine_step(map, point);
    return (vsp_vector){map->origin.x + step.x, map->origin.y + step.y};
}

/** `first`, and then `second`. */
static inline vsp_affine vsp_affine_then(const vsp_affine *first, const vsp_affine *second) {
    return (vsp_affine){vsp_affine_step(second, first->across), vsp_affine_step(second, first->down),
                        vsp_affine_point(second, first->origin)};
}

/** The map of a canvas whose `pivot` is taken as (0, 0), and whose pixels have the size `pixel`. */
static inline vsp_affine vsp_affine_of_canvas(const vsp_affine *map, vsp_vector pivot, vsp_vector pixel) {
    vsp_affine canvas = {{pixel.x, 0}, {0, pixel.y}, {-pivot.x * pixel.x, -pivot.y * pixel.y}};
    return vsp_affine_then(&canvas, map);
}

/** Finds the point that lands on `*point`. Returns false if the map flattens the plane. */
static inline bool vsp_affine_undo(const vsp_affine *map, vsp_vector *point) {
    double area = (double)map->across.x * map->down.y - (double)map->down.x * map->across.y;
    double x = (double)point->x - map->origin.x;
    double y = (double)point->y - map->origin.y;
    if (area == 0) {
        return false;
    }
    *point = (vsp_vector){(float)((x * map->down.y - y * map->down.x) / area),
                          (float)((y * map->across.x - x * map->across.y) / area)};
    return true;
}

#endif
