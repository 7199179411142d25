/* Decoders belong to clips, and are lent to demands. A lease stops two players from dragging one decoder
 * to and fro, while those that need the same frames still share it. */
#ifndef VSP_ENGINE_LEASE_H
#define VSP_ENGINE_LEASE_H

#include "engine/demand.h"

/** How long a decoder that nobody holds waits for a new holder, in the game's time. */
#define VSP_LINGER_NS (500 * VSP_NS_PER_MS)

typedef struct vsp_lease {
    vsp_clip *clip;
    vsp_decoder *decoder;
    vsp_demand *holder;      /* Or NULL. */
    const vsp_span *filling; /* The cached span that it was last used for, or NULL. */
    int32_t goal;            /* The frame that it was last pointed at. */
    int64_t used_ns;
    bool is_busy;           /* A step is under way. */
    unsigned waiting_parts; /* Of that step: bits for those that nobody has taken. */
    int32_t running_parts;
    vsp_link in_clip, in_engine, in_shared_steps;
} vsp_lease;

/** The decoder that should make `frame` for `demand`, though it may be busy. NULL: it needs a new one. */
vsp_lease *vsp_lease_choose(const vsp_demand *demand, const vsp_stored_frame *frame);

/** Returns NULL when out of memory. */
vsp_lease *vsp_lease_create(vsp_clip *clip);

/** Gives the lease to `demand`, in place of any that it had. */
void vsp_lease_grant(vsp_lease *lease, vsp_demand *demand);

/** The holder lets go. Takes NULL too. */
void vsp_lease_end(vsp_lease *lease);

/** Takes an idle decoder out of the engine, to be freed on unlocking. */
void vsp_lease_retire(vsp_lease *lease);

/** Retires the decoders that have had no holder and no work for `linger_ns`. */
void vsp_leases_retire_idle(vsp_engine *engine, int64_t linger_ns);

/** Without the lock. */
void vsp_lease_free(vsp_engine *engine, vsp_lease *lease);

#endif
