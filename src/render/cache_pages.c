#include "render/cache_pages.h"

#include "render/layout.h"

enum {
    SMALL_PAGE_TEXELS = 256 * 256,
    MAX_TIGHT_PAGES = 3,
    MIN_SHARED_TEXELS = 1024 * 1024
};

static vsp_render_atlas *atlas_of(vsp_render_store *store) {
    return &store->atlases[VSP_RENDER_CACHED];
}

/* Such a page is as tight as it can be, so it is never provisional. */
static bool takes_own_page(const vsp_render_gpu *gpu, const vsp_render_picture *picture) {
    return gpu->options.mipmaps ||
           (gpu->abilities.needs_whole_uploads &&
            vsp_render_region_texels(&picture->image.region) > VSP_RENDER_SMALL_TEXELS);
}

/* Lays out as many of the first pictures as suit one page, and returns how many: 0 if the first fits none. */
static size_t lay_out(const vsp_render_gpu *gpu, vsp_render_picture **pictures, size_t count,
                      bool is_provisional, int64_t room_bytes, vsp_rect **parts,
                      vsp_render_texture *texture) {
    int64_t most_texels = (int64_t)gpu->max_page_size * gpu->max_page_size;
    for (; count > 0; count = count * 7 / 8) {
        size_t part_count = 0;
        int64_t texels = 0;
        for (size_t i = 0; i < count; i++) {
            vsp_render_region *region = &pictures[i]->image.region;
            if (i > 0 && texels + vsp_render_region_texels(region) > most_texels) {
                count = i;
                break;
            }
            texels += vsp_render_region_texels(region);
            for (int part = 0; part < vsp_render_part_count(region); part++) {
                parts[part_count++] = &region->parts[part];
            }
        }
        int32_t max_side = count > 1 ? gpu->max_page_size : gpu->abilities.max_texture_size;
        if (vsp_render_lay_out(gpu, parts, part_count, max_side, texture) &&
            vsp_render_texture_bytes(gpu, texture) <= room_bytes) {
            int64_t page_texels = (int64_t)texture->width * texture->height;
            if (count == 1 || is_provisional || page_texels <= SMALL_PAGE_TEXELS ||
                4 * texels >= 3 * page_texels) {
                return count;
            }
        }
    }
    return 0;
}

/* Returns how many of the pictures, which have one format, it has dealt with. */
static size_t add_page(vsp_render_store *store, vsp_render_picture **pictures, size_t count,
                       bool is_provisional, vsp_rect **parts) {
    vsp_render_gpu *gpu = store->gpu;
    vsp_render_texture texture = {.format = pictures[0]->image.region.format};
    int64_t room_bytes = store->cache_budget_bytes - atlas_of(store)->size_bytes;
    count = parts ? lay_out(gpu, pictures, count, is_provisional, room_bytes, parts, &texture) : 0;
    vsp_render_page *page = count > 0 ? vsp_render_atlas_add_page(gpu, atlas_of(store), texture, NULL) : NULL;
    if (!page) {
        bool is_too_full = room_bytes < vsp_render_texture_bytes(gpu, &texture);
        store->useless_bytes = is_too_full ? room_bytes : store->useless_bytes;
        vsp_render_drop_picture(store, pictures[0]);
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        vsp_render_page_join(page, &pictures[i]->image.region);
    }
    page->laid_texels = page->used_texels;
    page->is_provisional = is_provisional && !takes_own_page(gpu, pictures[0]);
    return count;
}

/* Brings the pictures that may share a page with the first to the front, and counts them. */
static size_t group_alike(const vsp_render_gpu *gpu, vsp_render_picture **pictures, size_t count) {
    size_t alike = 1;
    for (size_t i = 1; i < count; i++) {
        vsp_render_picture *picture = pictures[i];
        if (picture->image.region.format == pictures[0]->image.region.format &&
            !takes_own_page(gpu, picture)) {
            pictures[i] = pictures[alike];
            pictures[alike++] = picture;
        }
    }
    return alike;
}

/* The size for a page that these pictures share with those to come, or 0 if they are to have a tight one. A
 * draw binds eight pages, so loops that arrive one by one cannot each have their own. */
static int64_t choose_shared_texels(vsp_render_store *store, vsp_render_picture *const *pictures,
                                    size_t count, int64_t spare_bytes) {
    vsp_texture_format format = pictures[0]->image.region.format;
    int pages = 0;
    int64_t texels = 0;
    for (const vsp_render_page *page = atlas_of(store)->pages; page; page = page->next) {
        if (page->texture.format == format && !page->is_provisional && !page->is_retired) {
            pages++;
            texels += page->used_texels;
        }
    }
    texels = VSP_MAX(texels / 2, MIN_SHARED_TEXELS);
    int64_t needed_texels = 0;
    for (size_t i = 0; i < count; i++) {
        needed_texels += vsp_render_region_texels(&pictures[i]->image.region);
    }
    bool is_spared = texels * vsp_format_bytes(format, 2, 1) <= spare_bytes;
    return pages >= MAX_TIGHT_PAGES && is_spared && 5 * needed_texels < 4 * texels ? texels : 0;
}

/* Returns how many of the first pictures have found room on shared pages. */
static size_t share_pages(vsp_render_store *store, vsp_render_picture **pictures, size_t count,
                          int64_t spare_bytes) {
    size_t done = 0;
    for (; done < count; done++) {
        vsp_render_region *region = &pictures[done]->image.region;
        if (!vsp_render_atlas_place(store->gpu, atlas_of(store), region)) {
            int64_t texels = choose_shared_texels(store, pictures + done, count - done, spare_bytes);
            if (!texels || !vsp_render_atlas_grow(store->gpu, atlas_of(store), region, texels, NULL)) {
                break;
            }
            spare_bytes -= region->page->texture.size_bytes;
        }
        region->page->laid_texels = VSP_MAX(region->page->laid_texels, region->page->used_texels);
    }
    return done;
}

void vsp_render_place_cached(vsp_render_store *store, vsp_render_picture **pictures, size_t count,
                             bool is_provisional, int64_t spare_bytes) {
    const vsp_render_gpu *gpu = store->gpu;
    size_t parts_bytes = count * VSP_PAIRS * sizeof(vsp_rect *);
    vsp_rect **parts = count > 0 ? vsp_take_zeroed(&gpu->allocator, parts_bytes) : NULL;
    bool may_share = !is_provisional && !gpu->options.mipmaps && !gpu->abilities.needs_whole_uploads;
    for (size_t done = 0; done < count;) {
        size_t end =
            done +
            (takes_own_page(gpu, pictures[done]) ? 1 : group_alike(gpu, pictures + done, count - done));
        done += may_share ? share_pages(store, pictures + done, end - done, spare_bytes) : 0;
        while (done < end) {
            done += add_page(store, pictures + done, end - done, is_provisional, parts);
        }
    }
    vsp_give_back(&gpu->allocator, parts, parts_bytes);
}

int64_t vsp_render_held_bytes(const vsp_render_picture *picture) {
    const vsp_render_region *region = &picture->image.region;
    const vsp_render_page *page = region->page;
    double texel_bytes = page->is_shared ? (double)vsp_format_bytes(region->format, 9, 1) / 8
                                         : (double)page->texture.size_bytes / (double)page->laid_texels;
    return (int64_t)ceil(texel_bytes * (double)vsp_render_region_texels(region));
}
