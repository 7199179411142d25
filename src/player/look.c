#include "player/look.h"

#include <math.h>

#include "base/numbers.h"
#include "base/sized.h"
#include "color/look.h"

enum {
    MAX_FILL_SIDE = 16384,
    /* A fill keeps at least this many texels for each pixel of its slot. The filter copes with twice as many.
     */
    FILL_DENSITY = 2
};

static const vsp_clip_info *info_of(const vsp_player *player, int32_t place) {
    return &(place < player->playhead->held_count ? player->playhead->held[place] : player->clip)->index.info;
}

/* What the look has already may be changed, whichever clips are left. */
static bool check_name(const vsp_player *player, bool is_slot, const char *name, vsp_error *error) {
    const char *kind = is_slot ? "slot" : "mask";
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    if (!name) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the %s's name is NULL", kind);
    }
    bool is_known = vsp_look_find(player->view.look, is_slot, name) != NULL;
    for (int32_t place = 0; place <= player->playhead->held_count; place++) {
        const vsp_clip_info *info = info_of(player, place);
        is_known |= (is_slot ? vsp_find_name(info->slots, info->slot_count, name)
                             : vsp_find_name(info->masks, info->mask_count, name)) >= 0;
    }
    return is_known ||
           VSP_FAIL(error, VSP_ERROR_NOT_FOUND,
                    "the player's clip has no %s \"%.100s\"; vsprite info lists those that it has", kind,
                    name);
}

/* One allocation, in which the pixels and then the name follow it. */
static vsp_look *make_look(const vsp_player *player, bool is_slot, const char *name, size_t pixel_bytes) {
    size_t name_bytes = strlen(name) + 1;
    vsp_look *look = vsp_allocate(player->playhead->roster->heap, VSP_MEMORY_OTHER,
                                  sizeof *look + pixel_bytes + name_bytes);
    if (look) {
        *look = (vsp_look){.name = memcpy((char *)(look + 1) + pixel_bytes, name, name_bytes),
                           .is_slot = is_slot};
    }
    return look;
}

/* Takes out what has that name, and puts in `added`, unless it is NULL. Those two may be the same. */
static void change_look(vsp_player *player, bool is_slot, const char *name, vsp_look *added) {
    vsp_roster *roster = player->playhead->roster;
    vsp_look *old = (vsp_look *)vsp_look_find(player->view.look, is_slot, name);
    vsp_look head = {.next = (vsp_look *)player->view.look};
    vsp_look **link = &head.next;
    while (*link != old) {
        link = &(*link)->next;
    }
    vsp_roster_begin_call(roster);
    player->view.serial++;
    *link = old ? old->next : NULL;
    if (added) {
        added->serial = player->view.serial;
        added->next = *link;
        *link = added;
    }
    player->view.look = head.next;
    vsp_roster_note_change(roster, &player->member);
    vsp_roster_end_call(roster);
    vsp_free(roster->heap, old == added ? NULL : old);
}

void vsp_player_close_look(vsp_player *player) {
    for (vsp_look *look = (vsp_look *)player->view.look, *next; look; look = next) {
        next = look->next;
        vsp_discard(player->playhead->roster->heap, look);
    }
    player->view.look = NULL;
}

bool vsp_player_recolor(vsp_player *player, const char *mask, const float color[4], vsp_error *error) {
    if (!check_name(player, false, mask, error)) {
        return false;
    }
    vsp_look *look = (vsp_look *)vsp_look_find(player->view.look, false, mask);
    float held[4] = {0};
    bool is_same = look != NULL;
    for (int i = 0; color && i < 4; i++) {
        if (!isfinite(color[i])) {
            return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the colour holds a number that is NaN or infinite");
        }
        held[i] = VSP_CLAMP(color[i], 0.0F, 1.0F);
        is_same = is_same && held[i] == look->color[i];
    }
    if (held[3] == 0 && look) {
        change_look(player, false, mask, NULL);
    } else if (held[3] > 0 && !is_same) {
        if (!look && !(look = make_look(player, false, mask, 0))) {
            return VSP_FAIL_MEMORY(error, "a mask's colour");
        }
        memcpy(look->color, held, sizeof held);
        change_look(player, false, mask, look);
    }
    return true;
}

/* ---- Slots ---- */

static bool check_fill(const vsp_slot_fill *fill, vsp_error *error) {
    if (!fill->pixels == !fill->texture) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "a slot's fill needs either pixels or a texture");
    }
    if (fill->width < 1 || fill->height < 1 || fill->width > MAX_FILL_SIDE || fill->height > MAX_FILL_SIDE) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "a slot's fill is %dx%d pixels; each side must be 1 to %d",
                        (int)fill->width, (int)fill->height, MAX_FILL_SIDE);
    }
    return !fill->stride_bytes || fill->stride_bytes / 4 >= (size_t)fill->width ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                    "a fill that is %d pixels wide cannot have rows of %zu bytes; a pixel takes 4",
                    (int)fill->width, fill->stride_bytes);
}

/* The longest that a slot's top or bottom gets, in any of the player's clips; or for axis 1, its left or
 * right. */
static float longest_side(const vsp_player *player, const char *name, int axis) {
    float longest = 0;
    for (int32_t place = 0; place <= player->playhead->held_count; place++) {
        const vsp_clip_info *info = info_of(player, place);
        for (const vsp_shape *key = info->shapes; key && key < info->shapes + info->shape_count; key++) {
            for (int side = axis; key->kind == VSP_SHAPE_SLOT && side < 4 && strcmp(key->name, name) == 0;
                 side += 2) {
                const float *to = key->corners[(side + 1) % 4];
                longest =
                    fmaxf(longest, hypotf(to[0] - key->corners[side][0], to[1] - key->corners[side][1]));
            }
        }
    }
    return longest;
}

static int32_t kept_side(int32_t side, float longest) {
    return longest >= 1 && (float)side > 2 * FILL_DENSITY * longest ? (int32_t)ceilf(FILL_DENSITY * longest)
                                                                    : side;
}

static void average(uint8_t *pixel, const vsp_slot_fill *given, vsp_rect part) {
    uint64_t sums[4] = {0};
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const uint8_t *from =
            (const uint8_t *)given->pixels + (size_t)y * given->stride_bytes + 4 * (size_t)part.x;
        for (int32_t x = 0; x < part.width; x++, from += 4) {
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] +=
                    (uint64_t)from[channel] * (given->premultiplied || channel == 3 ? 255 : from[3]);
            }
        }
    }
    float scale = 1 / (255 * (float)part.width * (float)part.height);
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = vsp_round_level((float)sums[channel] * scale);
    }
}

/* It premultiplies, and shrinks to the size of `kept`. */
static void copy_pixels(uint8_t *pixel, const vsp_slot_fill *kept, const vsp_slot_fill *given) {
    for (int32_t y = 0; y < kept->height; y++) {
        int32_t top = y * given->height / kept->height;
        int32_t bottom = (y + 1) * given->height / kept->height;
        for (int32_t x = 0, left = 0, right; x < kept->width; x++, left = right, pixel += 4) {
            right = (x + 1) * given->width / kept->width;
            average(pixel, given, (vsp_rect){left, top, right - left, bottom - top});
        }
    }
}

bool vsp_player_fill_slot(vsp_player *player, const char *slot, const vsp_slot_fill *fill, vsp_error *error) {
    vsp_slot_fill given;
    if (!check_name(player, true, slot, error) ||
        !vsp_sized_read(&given, sizeof given, fill, "vsp_slot_fill", error) ||
        (fill && !check_fill(&given, error))) {
        return false;
    }
    vsp_slot_fill kept = given;
    if (given.pixels) {
        given.stride_bytes = given.stride_bytes ? given.stride_bytes : 4 * (size_t)given.width;
        kept.width = kept_side(given.width, longest_side(player, slot, 0));
        kept.height = kept_side(given.height, longest_side(player, slot, 1));
        kept.stride_bytes = 4 * (size_t)kept.width;
        kept.premultiplied = true;
    }
    vsp_look *look = NULL;
    if (fill &&
        !(look = make_look(player, true, slot, given.pixels ? kept.stride_bytes * (size_t)kept.height : 0))) {
        return VSP_FAIL_MEMORY(error, "a slot's pixels");
    }
    if (look) {
        look->fill = kept;
    }
    if (look && given.pixels) {
        look->fill.pixels = look + 1;
        copy_pixels((uint8_t *)(look + 1), &kept, &given);
    }
    change_look(player, true, slot, look);
    return true;
}
