/* A frame request: which frames a player needs, in what order, and by when. It needs the lock. */
#ifndef VSP_DECODE_REQUEST_H
#define VSP_DECODE_REQUEST_H

#include "base/queue.h"
#include "frames/cache.h"

enum {
    /* A request is short unless it is for reverse play, when it holds up to three chunks. */
    VSP_SHORT_REQUEST = 10,
    VSP_MAX_CHUNK_FRAMES = 256,
    VSP_LONG_REQUEST = 3 * VSP_MAX_CHUNK_FRAMES + 1 + VSP_SHORT_REQUEST
};

/** For frames with no real due time, which so give way to those with one. */
#define VSP_SOON_NS 250000000

typedef struct vsp_need {
    vsp_clip *clip;
    int32_t index;
    vsp_storage storage;
} vsp_need;

/** What the player says of its needs. */
typedef struct vsp_terms {
    int64_t delay_ns;              /* Until the first frame is needed. */
    int64_t interval_ns;           /* From each frame to the next. */
    const vsp_cached_range *range; /* The range being played, or NULL. */
    int64_t turn_began_ns;         /* Of another layer of its group, which it may join; or 0. */
    int32_t priority;
    /* For reading a streamed clip ahead: how far the frames will go on, and where to if it `jumps` after
     * that. */
    int32_t last_frame, landing_frame;
    int16_t urgent_count; /* So many of the first frames cannot wait for a turn at the decoders. */
    int16_t stride;       /* The frames that it passes for each picture, when it is on time. 0: one. */
    bool jumps;
    bool adds_picture;  /* Its player has no picture that a new one would free. */
    bool is_late;       /* The first frame is a late one. */
    bool is_background; /* Nobody is playing these frames, so they come after all others. */
    bool is_optional;   /* It can do without them, so it takes no decoder from another. */
    bool is_awaited;    /* The game is blocked until it has those. */
    bool is_streaming;  /* More frames will follow, so it holds on to its decoder. */
} vsp_terms;

/** Zeroed, it asks for nothing. What a request that the cache feeds needs comes first. */
typedef struct vsp_request {
    vsp_terms terms;
    int16_t count;
    int16_t resolved_count; /* At least this many of the first frames are resolved. */
    int16_t restful_count;  /* Submissions in a row that moved on and needed no decode. */
    bool is_short_of_memory;
    struct vsp_pooled_decoder *decoder;
    vsp_stored_frame *awaited;    /* The frame that it is queued for; NULL unless it is hungry. */
    vsp_stored_frame **long_list; /* Once it has been needed, it takes the place of the short one. */
    vsp_stored_frame *short_list[VSP_SHORT_REQUEST];

    int64_t place_ns;
    vsp_queue_node node;
    vsp_link in_hungry, in_parked;
    /* For a turn at the decoders. It keeps its place until it has had one. */
    int64_t waiting_since_ns; /* Or 0. */
    vsp_queue_node turn_node;
    vsp_link in_waiting;
} vsp_request;

static inline vsp_stored_frame **vsp_request_frames(vsp_request *request) {
    return request->long_list ? request->long_list : request->short_list;
}

/** Whether the frame that it is queued for is still missing. */
static inline bool vsp_request_is_waiting(const vsp_request *request) {
    return request->awaited && !request->awaited->is_resolved;
}

/** Replaces the frames that it pins. Short of memory, it keeps only the first ones. It may unlock to
 *  allocate. Returns how many of the new ones the store had already. */
int32_t vsp_request_pin(vsp_request *request, vsp_store *store, const vsp_need *needs, int32_t count);

/** The first of its frames that is not resolved, or NULL. */
vsp_stored_frame *vsp_request_next(vsp_request *request);

#endif
