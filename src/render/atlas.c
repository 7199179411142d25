#include "render/atlas.h"

#include <math.h>

/* The largest first. */
static const int packing_order[] = {VSP_PLANE_Y, VSP_PLANE_A, VSP_PLANE_CB, VSP_PLANE_CR};

/* Two gutters lie between neighbours. Each part is packed with both on its right and below it, on a page that
 * is as much larger than its texture. Planes need none: their shader keeps within them. */
static int32_t spacing(vsp_render_texture_kind kind) {
    return kind == VSP_RENDER_TEXTURE_TARGET ? 2 : 0;
}

static vsp_rect with_spacing(vsp_render_texture_kind kind, vsp_rect part) {
    if (vsp_rect_is_empty(part)) {
        return (vsp_rect){0};
    }
    return (vsp_rect){part.x, part.y, part.width + spacing(kind), part.height + spacing(kind)};
}

int64_t vsp_render_region_texels(const vsp_render_atlas *atlas, const vsp_render_region *region) {
    int64_t texels = 0;
    for (int i = 0; i < VSP_RENDER_COUNT_OF(region->parts); i++) {
        vsp_rect room = with_spacing(atlas->kind, region->parts[i]);
        texels += (int64_t)room.width * room.height;
    }
    return texels;
}

static void unpack_parts(vsp_render_gpu *gpu, vsp_render_page *page, const vsp_render_region *region,
                         int count) {
    while (count-- > 0) {
        vsp_render_packer_remove(&page->packer, &gpu->allocator,
                                 with_spacing(page->texture.kind, region->parts[packing_order[count]]));
    }
}

static bool pack_region(vsp_render_gpu *gpu, vsp_render_page *page, vsp_render_region *region) {
    for (int i = 0; i < VSP_RENDER_COUNT_OF(packing_order); i++) {
        vsp_rect *part = &region->parts[packing_order[i]];
        vsp_rect room = with_spacing(page->texture.kind, *part);
        if (!vsp_rect_is_empty(room) && !vsp_render_packer_add(&page->packer, &gpu->allocator, &room)) {
            unpack_parts(gpu, page, region, i);
            return false;
        }
        part->x = room.x;
        part->y = room.y;
    }
    return true;
}

static void settle_region(const vsp_render_atlas *atlas, vsp_render_page *page, vsp_render_region *region) {
    region->page = page;
    page->used_texels += vsp_render_region_texels(atlas, region);
}

bool vsp_render_atlas_place(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region) {
    vsp_rect size = region->parts[0];
    for (vsp_render_page *page = atlas->pages; page; page = page->next) {
        bool is_full =
            page->refused_width && size.width >= page->refused_width && size.height >= page->refused_height;
        if (!page->is_shared || page->is_retired || is_full) {
            continue;
        }
        if (pack_region(gpu, page, region)) {
            settle_region(atlas, page, region);
            return true;
        }
        page->refused_width = size.width;
        page->refused_height = size.height;
    }
    return false;
}

/* The width of one region with its planes stacked, and halved chroma planes side by side. */
static int32_t stacked_width(vsp_render_texture_kind kind, const vsp_render_region *region) {
    int32_t luma = region->parts[VSP_PLANE_Y].width;
    int32_t chroma = region->parts[VSP_PLANE_CB].width;
    return VSP_MAX(luma, chroma < luma ? 2 * chroma : chroma) + spacing(kind);
}

/* Packs a region at the top of an empty page `columns` regions wide. Returns the height that it takes, or 0.
 */
static int32_t pack_first_region(vsp_render_gpu *gpu, vsp_render_page *page, vsp_render_region *region,
                                 int32_t columns) {
    int32_t limit = gpu->max_texture_size;
    int32_t width = vsp_render_texture_side(gpu, columns * stacked_width(page->texture.kind, region) -
                                                     spacing(page->texture.kind));
    if (!vsp_render_packer_reset(&page->packer, &gpu->allocator,
                                 VSP_MIN(width, limit) + spacing(page->texture.kind),
                                 limit + spacing(page->texture.kind)) ||
        !pack_region(gpu, page, region)) {
        return 0;
    }
    int32_t height = 0;
    for (int i = 0; i < VSP_RENDER_COUNT_OF(region->parts); i++) {
        height = VSP_MAX(height, region->parts[i].y + region->parts[i].height);
    }
    return vsp_render_texture_side(gpu, height);
}

/* Makes a page nearly square, and a whole number of such regions each way. */
static bool shape_page(vsp_render_gpu *gpu, vsp_render_page *page, vsp_render_region *region, int64_t texels,
                       int64_t max_bytes) {
    int32_t gap = spacing(page->texture.kind);
    int32_t side = (int32_t)fmin(sqrt((double)texels), gpu->max_page_size);
    int32_t column_width = stacked_width(page->texture.kind, region);
    int32_t columns =
        VSP_MIN((side + column_width / 2) / column_width, (gpu->max_page_size + gap) / column_width);
    int32_t least_height = pack_first_region(gpu, page, region, VSP_MAX(columns, 1));
    if (!least_height) {
        least_height = pack_first_region(gpu, page, region, 2);
    }
    int32_t width = page->packer.width - gap;
    if (!least_height || vsp_render_texture_bytes(gpu, page->texture.kind, width, least_height) > max_bytes) {
        return false;
    }
    int32_t row_height = region->parts[0].height + gap;
    int64_t rows = (texels / page->packer.width + row_height - 1) / row_height;
    int32_t strip = page->texture.kind == VSP_RENDER_TEXTURE_BLOCKS ? VSP_RENDER_BLOCK_SIDE : 1;
    int64_t max_height =
        strip * VSP_MIN(max_bytes / vsp_render_texture_bytes(gpu, page->texture.kind, width, strip),
                        gpu->max_page_size / strip);
    int32_t height = vsp_render_texture_side(gpu, (int32_t)VSP_CLAMP(rows * row_height - gap, 1, max_height));
    page->packer.height = VSP_MAX(height > max_height ? height / 2 : height, least_height) + gap;
    return true;
}

static void free_page(vsp_render_gpu *gpu, vsp_render_page *page) {
    vsp_render_texture_destroy(gpu, &page->texture);
    vsp_render_packer_free(&page->packer, &gpu->allocator);
    vsp_render_free(&gpu->allocator, page, sizeof *page);
}

static void count_page(vsp_render_atlas *atlas, const vsp_render_page *page, int sign) {
    atlas->page_count += sign;
    atlas->size_bytes += sign * page->texture.size_bytes;
    if (page->is_shared) {
        atlas->shared_texels += (int64_t)sign * page->texture.width * page->texture.height;
    }
}

static bool build_page(vsp_render_gpu *gpu, vsp_render_page *page, vsp_render_region *region, int64_t texels,
                       int64_t max_bytes, vsp_error *error) {
    if (!vsp_render_packer_reset(&page->packer, &gpu->allocator, 0, 0)) {
        return VSP_FAIL_MEMORY(error, "an atlas page");
    }
    /* Smaller levels would blend neighbours, and each change would rebuild the levels of a whole page. */
    page->is_shared = texels > 0 && !gpu->options.mipmaps;
    texels = 2 * VSP_MIN(texels / 2, max_bytes / vsp_render_texture_bytes(gpu, page->texture.kind, 2, 1));
    if (!(page->is_shared && shape_page(gpu, page, region, texels, max_bytes)) &&
        !shape_page(gpu, page, region, 0, max_bytes)) {
        return VSP_FAIL(error, VSP_ERROR_LIMIT,
                        "the planes of a %dx%d frame do not fit together in this GPU's largest texture, %d "
                        "pixels a side; use render targets, or a smaller clip",
                        (int)region->parts[0].width, (int)region->parts[0].height,
                        (int)gpu->max_texture_size);
    }
    page->texture.width = page->packer.width - spacing(page->texture.kind);
    page->texture.height = page->packer.height - spacing(page->texture.kind);
    return vsp_render_texture_create(gpu, &page->texture, error);
}

bool vsp_render_atlas_grow(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region,
                           int64_t texels, int64_t max_bytes, vsp_error *error) {
    vsp_render_page *page = vsp_render_allocate(&gpu->allocator, sizeof *page);
    if (!page) {
        return VSP_FAIL_MEMORY(error, "an atlas page");
    }
    page->texture = (vsp_render_texture){.kind = atlas->kind, .is_optional = atlas->is_optional};
    if (!build_page(gpu, page, region, texels, max_bytes, error)) {
        free_page(gpu, page);
        return false;
    }
    vsp_render_page **link = &atlas->pages;
    while (*link) {
        link = &(*link)->next;
    }
    *link = page;
    count_page(atlas, page, 1);
    settle_region(atlas, page, region);
    return true;
}

void vsp_render_atlas_remove(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region) {
    vsp_render_page *page = region->page;
    region->page = NULL;
    page->used_texels -= vsp_render_region_texels(atlas, region);
    if (page->used_texels > 0) {
        if (!page->is_retired) {
            unpack_parts(gpu, page, region, VSP_RENDER_COUNT_OF(region->parts));
            page->refused_width = 0;
        }
        return;
    }
    vsp_render_page **link = &atlas->pages;
    while (*link != page) {
        link = &(*link)->next;
    }
    *link = page->next;
    count_page(atlas, page, -1);
    free_page(gpu, page);
}

bool vsp_render_page_is_sparse(const vsp_render_page *page) {
    return page->is_shared && 2 * page->used_texels < (int64_t)page->texture.width * page->texture.height;
}
