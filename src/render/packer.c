#include "render/packer.h"

#include <string.h>

bool vsp_render_packer_reset(vsp_render_packer *packer, const vsp_allocator *allocator, int32_t width,
                             int32_t height) {
    /* The least that a buffer holds is enough for a first picture, which thus never lacks memory. */
    if (!vsp_array_reserve(allocator, &packer->skyline, 1, sizeof(vsp_rect))) {
        return false;
    }
    *(vsp_rect *)packer->skyline.data = (vsp_rect){.width = width};
    packer->width = width;
    packer->height = height;
    packer->column_count = 1;
    packer->hole_count = 0;
    return true;
}

void vsp_render_packer_free(vsp_render_packer *packer, const vsp_allocator *allocator) {
    vsp_array_free(allocator, &packer->skyline);
    vsp_array_free(allocator, &packer->holes);
}

static bool share_a_side(vsp_rect a, vsp_rect b) {
    return (a.x == b.x && a.width == b.width && (a.y + a.height == b.y || b.y + b.height == a.y)) ||
           (a.y == b.y && a.height == b.height && (a.x + a.width == b.x || b.x + b.width == a.x));
}

void vsp_render_packer_remove(vsp_render_packer *packer, const vsp_allocator *allocator, vsp_rect rect) {
    if (vsp_rect_is_empty(rect) ||
        !vsp_array_reserve(allocator, &packer->holes, (size_t)packer->hole_count + 1, sizeof rect)) {
        return;
    }
    vsp_rect *holes = packer->holes.data;
    for (int32_t i = 0; i < packer->hole_count;) {
        if (share_a_side(holes[i], rect)) {
            rect = vsp_rect_union(holes[i], rect);
            holes[i] = holes[--packer->hole_count];
            i = 0;
        } else {
            i++;
        }
    }
    holes[packer->hole_count++] = rect;
}

static bool add_in_hole(vsp_render_packer *packer, const vsp_allocator *allocator, vsp_rect *rect) {
    vsp_rect *holes = packer->holes.data;
    int32_t best = -1;
    int64_t best_area = INT64_MAX;
    for (int32_t i = 0; i < packer->hole_count; i++) {
        int64_t area = (int64_t)holes[i].width * holes[i].height;
        if (holes[i].width >= rect->width && holes[i].height >= rect->height && area < best_area) {
            best = i;
            best_area = area;
        }
    }
    if (best < 0) {
        return false;
    }
    vsp_rect hole = holes[best];
    holes[best] = holes[--packer->hole_count];
    rect->x = hole.x;
    rect->y = hole.y;

    /* The cut keeps the larger remainder whole. */
    vsp_rect right = {hole.x + rect->width, hole.y, hole.width - rect->width, rect->height};
    vsp_rect below = {hole.x, hole.y + rect->height, rect->width, hole.height - rect->height};
    if (right.width > below.height) {
        right.height = hole.height;
    } else {
        below.width = hole.width;
    }
    vsp_render_packer_remove(packer, allocator, right);
    vsp_render_packer_remove(packer, allocator, below);
    return true;
}

/* Where a rectangle would rest with its left side on column `first`. */
static int32_t resting_y(const vsp_render_packer *packer, int32_t first, int32_t width) {
    const vsp_rect *columns = packer->skyline.data;
    int32_t y = 0;
    for (int32_t i = first; i < packer->column_count && columns[i].x < columns[first].x + width; i++) {
        y = VSP_MAX(y, columns[i].y);
    }
    return y;
}

static void extend_skyline(vsp_render_packer *packer, const vsp_allocator *allocator, int32_t first,
                           vsp_rect rect) {
    vsp_rect *columns = packer->skyline.data;
    int32_t right = rect.x + rect.width;
    int32_t end = first;
    while (end < packer->column_count && columns[end].x < right) {
        vsp_rect *column = &columns[end];
        int32_t covered = VSP_MIN(column->width, right - column->x);
        vsp_render_packer_remove(packer, allocator,
                                 (vsp_rect){column->x, column->y, covered, rect.y - column->y});
        column->x += covered;
        column->width -= covered;
        end += column->width == 0;
    }
    vsp_rect added = {rect.x, rect.y + rect.height, rect.width, 0};
    if (first > 0 && columns[first - 1].y == added.y) {
        first--;
        added.x = columns[first].x;
        added.width += columns[first].width;
    }
    memmove(&columns[first + 1], &columns[end], (size_t)(packer->column_count - end) * sizeof *columns);
    packer->column_count += first + 1 - end;
    columns[first] = added;
}

bool vsp_render_packer_add(vsp_render_packer *packer, const vsp_allocator *allocator, vsp_rect *rect) {
    if (add_in_hole(packer, allocator, rect)) {
        return true;
    }
    const vsp_rect *columns = packer->skyline.data;
    int32_t best = -1;

    for (int32_t i = 0; i < packer->column_count && columns[i].x + rect->width <= packer->width; i++) {
        int32_t y = resting_y(packer, i, rect->width);
        if (y + rect->height <= packer->height && (best < 0 || y < rect->y)) {
            best = i;
            rect->x = columns[i].x;
            rect->y = y;
        }
    }
    if (best < 0 ||
        !vsp_array_reserve(allocator, &packer->skyline, (size_t)packer->column_count + 1, sizeof *rect)) {
        return false;
    }
    extend_skyline(packer, allocator, best, *rect);
    return true;
}
