/* What a game has made of one player: a list of recoloured masks and filled slots. */
#ifndef VSP_COLOR_LOOK_H
#define VSP_COLOR_LOOK_H

#include <vsprite/vsprite.h>

#include <string.h>

typedef struct vsp_look {
    struct vsp_look *next;
    const char *name;
    bool is_slot;
    float color[4];
    vsp_slot_fill fill; /* Its pixels are premultiplied, and have no gaps. */
    uint64_t serial;    /* Its view's when it was made, so no other of that player has the same. */
} vsp_look;

static inline const vsp_look *vsp_look_find(const vsp_look *look, bool is_slot, const char *name) {
    while (look && (look->is_slot != is_slot || strcmp(look->name, name) != 0)) {
        look = look->next;
    }
    return look;
}

/** A name's place among a clip's masks or slots, or -1. It may be NULL. */
static inline int vsp_find_name(const char *const *names, int count, const char *name) {
    while (--count >= 0 && !(name && strcmp(names[count], name) == 0)) {
    }
    return count;
}

#endif
