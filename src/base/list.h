/* Intrusive doubly linked lists. A zeroed link is in no list. */
#ifndef VSP_BASE_LIST_H
#define VSP_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

/** A member's link, or a list's head. */
typedef struct vsp_link {
    struct vsp_link *previous, *next;
} vsp_link;

#define VSP_OWNER(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

/** Visits each member as `item`. The body may unlink that one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are declarators. */
#define VSP_EACH(type, item, list, member)                                                                   \
    for (type *item = vsp_list_owner(list, (list)->next, offsetof(type, member)), *item##_next = NULL;       \
         item && (item##_next = vsp_list_owner(list, item->member.next, offsetof(type, member)), true);      \
         item = item##_next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void *vsp_list_owner(const vsp_link *list, vsp_link *link, size_t offset) {
    return link == list ? NULL : (char *)link - offset;
}

static inline void vsp_list_init(vsp_link *list) {
    list->previous = list->next = list;
}

static inline bool vsp_list_is_empty(const vsp_link *list) {
    return list->next == list;
}

static inline bool vsp_list_has_several(const vsp_link *list) {
    return list->next != list->previous;
}

/** Does nothing if the link is in a list already. */
static inline void vsp_list_append(vsp_link *list, vsp_link *link) {
    if (!link->next) {
        *link = (vsp_link){list->previous, list};
        list->previous->next = link;
        list->previous = link;
    }
}

/** Does nothing if the link is in no list. */
static inline void vsp_list_remove(vsp_link *link) {
    if (link->next) {
        link->previous->next = link->next;
        link->next->previous = link->previous;
        *link = (vsp_link){NULL, NULL};
    }
}

/** Moves every member of `from` to `to`, which need not be initialised. */
static inline void vsp_list_take(vsp_link *to, vsp_link *from) {
    vsp_list_init(to);
    if (!vsp_list_is_empty(from)) {
        *to = *from;
        to->next->previous = to->previous->next = to;
        vsp_list_init(from);
    }
}

#endif
