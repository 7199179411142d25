#include "render/fills.h"

#include "render/commands.h"

typedef struct vsp_render_fill {
    struct vsp_render_fill *next;
    uint32_t generation; /* The slot's. With `serial`, it names the look. */
    uint64_t serial;     /* 0 once it is lost. */
    vsp_render_texture texture;
} fill;

static bool holds(const fill *each, const vsp_render_slot *slot, const vsp_look *look) {
    return each->generation == slot->generation && each->serial == look->serial;
}

static bool upload(vsp_render_gpu *gpu, vsp_render_texture *texture, const vsp_look *look, vsp_error *error) {
    const vsp_slot_fill *pixels = &look->fill;
    *texture = (vsp_render_texture){.format = VSP_TEXTURE_RGBA8,
                                    .width = vsp_render_texture_side(gpu, pixels->width),
                                    .height = vsp_render_texture_side(gpu, pixels->height)};
    if (VSP_MAX(texture->width, texture->height) > gpu->abilities.max_texture_size) {
        return VSP_FAIL(
            error, VSP_ERROR_LIMIT,
            "the picture in the slot \"%.100s\" is larger than this GPU's largest texture, %d pixels a side",
            look->name, (int)gpu->abilities.max_texture_size);
    }
    if (!vsp_render_reserve_commands(gpu, 4, 0, error) || !vsp_render_texture_create(gpu, texture, error)) {
        return false;
    }
    vsp_render_add_upload(gpu, texture, (vsp_rect){0, 0, pixels->width, pixels->height}, pixels->pixels, 0);
    if (vsp_render_has_mipmaps(gpu, texture->format)) {
        vsp_render_add_command(gpu, VSP_COMMAND_MIPMAP, texture);
    }
    return true;
}

const vsp_render_texture *vsp_render_fills_get(vsp_render_store *store, vsp_render_slot *slot,
                                               const vsp_look *look, vsp_error *error) {
    for (const fill *each = slot->fills; each; each = each->next) {
        if (holds(each, slot, look)) {
            return &each->texture;
        }
    }
    fill *made = vsp_take_zeroed(&store->gpu->allocator, sizeof *made);
    if (!(made || VSP_FAIL_MEMORY(error, "a slot's texture")) ||
        !upload(store->gpu, &made->texture, look, error)) {
        vsp_give_back(&store->gpu->allocator, made, sizeof *made);
        return NULL;
    }
    *made = (fill){slot->fills, slot->generation, look->serial, made->texture};
    slot->fills = made;
    store->fill_bytes += made->texture.size_bytes;
    return &made->texture;
}

void vsp_render_fills_prune(vsp_render_store *store, vsp_render_slot *slot, const vsp_look *kept) {
    for (fill **link = &slot->fills; *link;) {
        fill *each = *link;
        const vsp_look *look = kept;
        while (look && !holds(each, slot, look)) {
            look = look->next;
        }
        if (look) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        store->fill_bytes -= each->texture.size_bytes;
        vsp_render_texture_destroy(store->gpu, &each->texture);
        vsp_give_back(&store->gpu->allocator, each, sizeof *each);
    }
}

bool vsp_render_fills_lose(const vsp_render_slot *slot, uint32_t texture) {
    for (fill *each = slot->fills; each; each = each->next) {
        if (each->texture.id == texture) {
            each->serial = 0;
            return true;
        }
    }
    return false;
}
