#include "gl/atlas.h"

#include <math.h>

/* The largest first. */
static const int packing_order[] = {VSP_PLANE_Y, VSP_PLANE_A, VSP_PLANE_CB, VSP_PLANE_CR};

static vsp_gl_texture_kind texture_kind(const vsp_gl_device *device) {
    return vsp_gl_draws_planes(device) ? VSP_GL_TEXTURE_PLANE : VSP_GL_TEXTURE_TARGET;
}

/* Two gutters lie between neighbours. Each part is packed with both on its right and below it, on a page that
 * is as much larger than its texture. Planes need none: their shader keeps within them. */
static int32_t spacing(const vsp_gl_device *device) {
    return vsp_gl_draws_planes(device) ? 0 : 2;
}

static vsp_rect with_spacing(const vsp_gl_device *device, vsp_rect part) {
    if (vsp_rect_is_empty(part)) {
        return (vsp_rect){0};
    }
    return (vsp_rect){part.x, part.y, part.width + spacing(device), part.height + spacing(device)};
}

int64_t vsp_gl_cell_texels(const vsp_gl_device *device, const vsp_gl_cell *cell) {
    int64_t texels = 0;
    for (int i = 0; i < VSP_GL_COUNT_OF(cell->parts); i++) {
        vsp_rect room = with_spacing(device, cell->parts[i]);
        texels += (int64_t)room.width * room.height;
    }
    return texels;
}

static void unpack_parts(vsp_gl_device *device, vsp_gl_page *page, const vsp_gl_cell *cell, int count) {
    while (count-- > 0) {
        vsp_gl_packer_remove(&page->packer, &device->allocator,
                             with_spacing(device, cell->parts[packing_order[count]]));
    }
}

static bool pack_cell(vsp_gl_device *device, vsp_gl_page *page, vsp_gl_cell *cell) {
    for (int i = 0; i < VSP_GL_COUNT_OF(packing_order); i++) {
        vsp_rect *part = &cell->parts[packing_order[i]];
        vsp_rect room = with_spacing(device, *part);
        if (!vsp_rect_is_empty(room) && !vsp_gl_packer_add(&page->packer, &device->allocator, &room)) {
            unpack_parts(device, page, cell, i);
            return false;
        }
        part->x = room.x;
        part->y = room.y;
    }
    return true;
}

static void settle_cell(const vsp_gl_device *device, vsp_gl_page *page, vsp_gl_cell *cell) {
    cell->page = page;
    page->used_texels += vsp_gl_cell_texels(device, cell);
}

bool vsp_gl_atlas_place(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell) {
    vsp_rect size = cell->parts[0];
    for (vsp_gl_page *page = atlas->pages; page; page = page->next) {
        bool is_full =
            page->refused_width && size.width >= page->refused_width && size.height >= page->refused_height;
        if (!page->is_shared || page->is_retired || is_full) {
            continue;
        }
        if (pack_cell(device, page, cell)) {
            settle_cell(device, page, cell);
            return true;
        }
        page->refused_width = size.width;
        page->refused_height = size.height;
    }
    return false;
}

/* The width of one cell with its planes stacked, and halved chroma planes side by side. */
static int32_t stacked_width(const vsp_gl_device *device, const vsp_gl_cell *cell) {
    int32_t luma = cell->parts[VSP_PLANE_Y].width;
    int32_t chroma = cell->parts[VSP_PLANE_CB].width;
    return VSP_MAX(luma, chroma < luma ? 2 * chroma : chroma) + spacing(device);
}

/* Packs a cell at the top of an empty page `columns` cells wide. Returns the height that it takes, or 0. */
static int32_t pack_first_cell(vsp_gl_device *device, vsp_gl_page *page, vsp_gl_cell *cell, int32_t columns) {
    int32_t limit = device->max_texture_size;
    int32_t width = vsp_gl_texture_side(device, columns * stacked_width(device, cell) - spacing(device));
    if (!vsp_gl_packer_reset(&page->packer, &device->allocator, VSP_MIN(width, limit) + spacing(device),
                             limit + spacing(device)) ||
        !pack_cell(device, page, cell)) {
        return 0;
    }
    int32_t height = 0;
    for (int i = 0; i < VSP_GL_COUNT_OF(cell->parts); i++) {
        height = VSP_MAX(height, cell->parts[i].y + cell->parts[i].height);
    }
    return vsp_gl_texture_side(device, height);
}

/* Makes a page nearly square, and a whole number of such cells each way. */
static bool shape_page(vsp_gl_device *device, vsp_gl_page *page, vsp_gl_cell *cell, int64_t texels,
                       int64_t max_bytes) {
    int32_t gap = spacing(device);
    int32_t side = (int32_t)fmin(sqrt((double)texels), device->max_page_size);
    int32_t column_width = stacked_width(device, cell);
    int32_t columns =
        VSP_MIN((side + column_width / 2) / column_width, (device->max_page_size + gap) / column_width);
    int32_t least_height = pack_first_cell(device, page, cell, VSP_MAX(columns, 1));
    if (!least_height) {
        least_height = pack_first_cell(device, page, cell, 2);
    }
    int32_t width = page->packer.width - gap;
    if (!least_height ||
        vsp_gl_texture_bytes(device, texture_kind(device), width, least_height) > max_bytes) {
        return false;
    }
    int32_t row_height = cell->parts[0].height + gap;
    int64_t rows = (texels / page->packer.width + row_height - 1) / row_height;
    int64_t max_height = VSP_MIN(max_bytes / vsp_gl_texture_bytes(device, texture_kind(device), width, 1),
                                 device->max_page_size);
    int32_t height = vsp_gl_texture_side(device, (int32_t)VSP_CLAMP(rows * row_height - gap, 1, max_height));
    page->packer.height = VSP_MAX(height > max_height ? height / 2 : height, least_height) + gap;
    return true;
}

static void free_page(vsp_gl_device *device, vsp_gl_page *page) {
    vsp_gl_texture_destroy(device, &page->texture);
    vsp_gl_packer_free(&page->packer, &device->allocator);
    vsp_gl_free(&device->allocator, page, sizeof *page);
}

static void count_page(vsp_gl_atlas *atlas, const vsp_gl_page *page, int sign) {
    atlas->page_count += sign;
    atlas->size_bytes += sign * page->texture.size_bytes;
    if (page->is_shared) {
        atlas->shared_texels += (int64_t)sign * page->texture.width * page->texture.height;
    }
}

static bool build_page(vsp_gl_device *device, vsp_gl_page *page, vsp_gl_cell *cell, int64_t texels,
                       int64_t max_bytes, vsp_error *error) {
    if (!vsp_gl_packer_reset(&page->packer, &device->allocator, 0, 0)) {
        return VSP_GL_FAIL_MEMORY(error, "an atlas page");
    }
    /* Smaller levels would blend neighbours, and each change would rebuild the levels of a whole page. */
    page->is_shared = texels > 0 && !device->options.mipmaps;
    texels = VSP_MIN(texels, max_bytes / vsp_gl_texture_bytes(device, texture_kind(device), 1, 1));
    if (!(page->is_shared && shape_page(device, page, cell, texels, max_bytes)) &&
        !shape_page(device, page, cell, 0, max_bytes)) {
        return VSP_GL_FAIL(
            error, VSP_ERROR_LIMIT,
            "the planes of a %dx%d frame do not fit together in this GPU's largest texture, %d "
            "pixels a side; use render targets, or a smaller clip",
            (int)cell->parts[0].width, (int)cell->parts[0].height, (int)device->max_texture_size);
    }
    return vsp_gl_texture_create(device, &page->texture, texture_kind(device),
                                 page->packer.width - spacing(device), page->packer.height - spacing(device),
                                 error);
}

bool vsp_gl_atlas_grow(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell, int64_t texels,
                       int64_t max_bytes, vsp_error *error) {
    vsp_gl_page *page = vsp_gl_allocate(&device->allocator, sizeof *page);
    if (!page) {
        return VSP_GL_FAIL_MEMORY(error, "an atlas page");
    }
    if (!build_page(device, page, cell, texels, max_bytes, error)) {
        free_page(device, page);
        return false;
    }
    vsp_gl_page **link = &atlas->pages;
    while (*link) {
        link = &(*link)->next;
    }
    *link = page;
    count_page(atlas, page, 1);
    settle_cell(device, page, cell);
    return true;
}

void vsp_gl_atlas_remove(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell) {
    vsp_gl_page *page = cell->page;
    cell->page = NULL;
    page->used_texels -= vsp_gl_cell_texels(device, cell);
    if (page->used_texels > 0) {
        if (!page->is_retired) {
            unpack_parts(device, page, cell, VSP_GL_COUNT_OF(cell->parts));
            page->refused_width = 0;
        }
        return;
    }
    vsp_gl_page **link = &atlas->pages;
    while (*link != page) {
        link = &(*link)->next;
    }
    *link = page->next;
    count_page(atlas, page, -1);
    free_page(device, page);
}

bool vsp_gl_page_is_sparse(const vsp_gl_page *page) {
    return page->is_shared && 2 * page->used_texels < (int64_t)page->texture.width * page->texture.height;
}
