/* The memory budget's sums: what is taken, what is promised, and so how much room is left. They change
 * nothing, and need the lock. */
#ifndef VSP_FRAMES_BUDGET_H
#define VSP_FRAMES_BUDGET_H

#include "frames/store.h"

/** The limit of an engine with no budget. Sums with it do not overflow. */
#define VSP_UNLIMITED_BYTES (INT64_MAX / 4)

typedef struct vsp_budget {
    const vsp_store *store;
    int64_t limit_bytes;
    int64_t promised_bytes; /* Admitted, and not yet allocated: decoders' buffers, and files being read. */
    int64_t decoder_bytes;  /* What retiring every decoder would free, promises included. */
    int64_t largest_decoder_bytes; /* Of the clips in play, at the last update. */
    int64_t freed_bytes;   /* By retiring decoders, since free pages were last returned to the system. */
    int32_t waiting_count; /* Requests that wait for a decoder. */
} vsp_budget;

static inline bool vsp_budget_is_set(const vsp_budget *budget) {
    return budget->limit_bytes < VSP_UNLIMITED_BYTES;
}

/** Negative when over the budget. */
int64_t vsp_budget_room(const vsp_budget *budget);

/** The room for what is optional. It leaves a margin, so that the next decoder need not evict it again. */
int64_t vsp_budget_spare_room(const vsp_budget *budget);

/** The room that there would be with no decoder, no cache and nothing optional. */
int64_t vsp_budget_greatest_room(const vsp_budget *budget);

/** What renderers hold beyond the cache's frames, which they give back in their next update if memory is
 * short. */
int64_t vsp_budget_surplus_bytes(const vsp_budget *budget);

/** What only the game can free: its clips and players, and the textures that they need. It needs no lock. */
int64_t vsp_budget_fixed_bytes(const vsp_budget *budget);

#endif
