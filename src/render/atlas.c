#include "render/atlas.h"

#include <math.h>

#include "render/layout.h"

static vsp_rect room_of(const vsp_render_region *region, int part) {
    vsp_rect room = region->parts[part];
    room.width += vsp_render_spacing(region->format);
    room.height += vsp_render_spacing(region->format);
    return room;
}

int64_t vsp_render_region_texels(const vsp_render_region *region) {
    int64_t texels = 0;
    for (int part = 0; part < vsp_render_part_count(region); part++) {
        texels += (int64_t)room_of(region, part).width * room_of(region, part).height;
    }
    return texels;
}

static void unpack_parts(vsp_render_gpu *gpu, vsp_render_packer *packer, const vsp_render_region *region,
                         int count) {
    while (count-- > 0) {
        vsp_render_packer_remove(packer, &gpu->allocator, room_of(region, count));
    }
}

static bool pack_region(vsp_render_gpu *gpu, vsp_render_packer *packer, vsp_render_region *region) {
    for (int part = 0; part < vsp_render_part_count(region); part++) {
        vsp_rect room = room_of(region, part);
        if (!vsp_render_packer_add(packer, &gpu->allocator, &room)) {
            unpack_parts(gpu, packer, region, part);
            return false;
        }
        region->parts[part].x = room.x;
        region->parts[part].y = room.y;
    }
    return true;
}

void vsp_render_page_join(vsp_render_page *page, vsp_render_region *region) {
    VSP_ASSERT(!region->page && region->format == page->texture.format && !page->is_retired);
    for (int part = 0; part < vsp_render_part_count(region); part++) {
        VSP_ASSERT(region->parts[part].x + region->parts[part].width <= page->texture.width);
        VSP_ASSERT(region->parts[part].y + region->parts[part].height <= page->texture.height);
    }
    region->page = page;
    page->used_texels += vsp_render_region_texels(region);
}

bool vsp_render_atlas_place(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region) {
    vsp_rect size = region->parts[0];
    for (vsp_render_page *page = atlas->pages; page; page = page->next) {
        bool is_full =
            page->refused_width && size.width >= page->refused_width && size.height >= page->refused_height;
        if (!page->is_shared || page->is_retired || is_full || page->texture.format != region->format) {
            continue;
        }
        if (pack_region(gpu, &page->packer, region)) {
            vsp_render_page_join(page, region);
            return true;
        }
        page->refused_width = size.width;
        page->refused_height = size.height;
    }
    return false;
}

vsp_render_page *vsp_render_atlas_add_page(vsp_render_gpu *gpu, vsp_render_atlas *atlas,
                                           vsp_render_texture texture, vsp_error *error) {
    vsp_render_page *page = vsp_take_zeroed(&gpu->allocator, sizeof *page);
    if (!page) {
        (void)VSP_FAIL_MEMORY(error, "an atlas page");
        return NULL;
    }
    page->texture = texture;
    page->texture.is_cache = atlas->is_cache;
    if (!vsp_render_texture_create(gpu, &page->texture, error)) {
        vsp_give_back(&gpu->allocator, page, sizeof *page);
        return NULL;
    }
    vsp_render_page **link = &atlas->pages;
    while (*link) {
        link = &(*link)->next;
    }
    atlas->size_bytes += page->texture.size_bytes;
    return *link = page;
}

/* A side for a whole number of such rooms, near `texels` if the GPU allows. */
static int32_t side_for(const vsp_render_gpu *gpu, int32_t room, double texels, int32_t gap) {
    int32_t count = VSP_MIN((int32_t)(texels / room + 0.5), (gpu->max_page_size + gap) / room);
    return vsp_render_texture_side(gpu, VSP_MAX(count, 1) * room - gap);
}

/* A page for sharing is nearly square. Returns false if the region alone is too large for one. */
static bool shape_shared_page(vsp_render_gpu *gpu, vsp_render_region *region, int64_t texels,
                              vsp_render_packer *packer, vsp_render_texture *texture) {
    int32_t gap = vsp_render_spacing(region->format);
    vsp_rect room = room_of(region, 0);
    for (int part = 1; part < vsp_render_part_count(region); part++) {
        room.width = VSP_MAX(room.width, region->parts[part].width);
        room.height += region->parts[part].height;
    }
    texture->width = side_for(gpu, room.width, sqrt((double)texels), gap);
    texture->height = side_for(gpu, room.height, (double)texels / texture->width, gap);
    return texture->width <= gpu->max_page_size && texture->height <= gpu->max_page_size &&
           vsp_render_packer_reset(packer, &gpu->allocator, texture->width + gap, texture->height + gap) &&
           pack_region(gpu, packer, region);
}

bool vsp_render_atlas_grow(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region,
                           int64_t texels, vsp_error *error) {
    vsp_render_texture texture = {.format = region->format};
    vsp_render_packer packer = {0};
    /* Smaller levels would blend neighbours, and each change would rebuild the levels of a whole page. */
    bool is_shared =
        texels > 0 && !gpu->options.mipmaps && shape_shared_page(gpu, region, texels, &packer, &texture);
    vsp_rect *parts[VSP_PAIRS] = {&region->parts[0], &region->parts[1], &region->parts[2]};
    bool fits = is_shared ||
                vsp_render_lay_out(gpu, parts, (size_t)vsp_render_part_count(region),
                                   gpu->abilities.max_texture_size, &texture) ||
                VSP_FAIL(error, VSP_ERROR_LIMIT,
                         "the planes of a %dx%d frame do not fit together in this GPU's largest texture, %d "
                         "pixels a side; use render targets, or a smaller clip",
                         (int)region->parts[0].width, (int)region->parts[0].height,
                         (int)gpu->abilities.max_texture_size);
    vsp_render_page *page = fits ? vsp_render_atlas_add_page(gpu, atlas, texture, error) : NULL;
    if (page && is_shared) {
        page->is_shared = true;
        page->packer = packer;
        atlas->shared_texels += (int64_t)texture.width * texture.height;
    } else {
        vsp_render_packer_free(&packer, &gpu->allocator);
    }
    if (page) {
        vsp_render_page_join(page, region);
    }
    return page != NULL;
}

void vsp_render_atlas_remove(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region) {
    vsp_render_page *page = region->page;
    region->page = NULL;
    page->used_texels -= vsp_render_region_texels(region);
    VSP_ASSERT(page->used_texels >= 0);
    if (page->used_texels > 0) {
        if (page->is_shared && !page->is_retired) {
            unpack_parts(gpu, &page->packer, region, vsp_render_part_count(region));
            page->refused_width = 0;
        }
        return;
    }
    vsp_render_page **link = &atlas->pages;
    while (*link != page) {
        link = &(*link)->next;
    }
    *link = page->next;
    atlas->size_bytes -= page->texture.size_bytes;
    atlas->shared_texels -= page->is_shared ? (int64_t)page->texture.width * page->texture.height : 0;
    vsp_render_texture_destroy(gpu, &page->texture);
    vsp_render_packer_free(&page->packer, &gpu->allocator);
    vsp_give_back(&gpu->allocator, page, sizeof *page);
}
