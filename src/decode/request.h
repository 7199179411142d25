/* A frame request: which frames a player needs, in what order, and by when. It needs the lock. */
#ifndef VSP_DECODE_REQUEST_H
#define VSP_DECODE_REQUEST_H

#include "frames/cache.h"

enum {
    /* A request is short unless it is for reverse play, when it holds up to three chunks. */
    VSP_SHORT_REQUEST = 10,
    VSP_MAX_CHUNK_FRAMES = 256,
    VSP_LONG_REQUEST = 3 * VSP_MAX_CHUNK_FRAMES + 1 + VSP_SHORT_REQUEST
};

/** For frames with no real deadline, which so give way to those with one. */
#define VSP_SOON_NS 250000000

typedef struct vsp_need {
    vsp_clip *clip;
    int32_t index;
    vsp_storage storage;
} vsp_need;

/** What the player says of its needs. */
typedef struct vsp_terms {
    int64_t deadline_ns;           /* For the first frame. */
    int64_t interval_ns;           /* From each frame to the next. */
    const vsp_cached_range *range; /* The range being played, or NULL. */
    int32_t priority;
    bool is_streaming; /* More frames will follow, so it holds on to its decoder. */
} vsp_terms;

/** Zeroed, it asks for nothing. */
typedef struct vsp_request {
    vsp_terms terms;
    int32_t count;
    int32_t resolved_count; /* At least this many of the first frames are resolved. */
    int32_t restful_count;  /* Submissions in a row that moved on and needed no decode. */
    bool is_short_of_memory;
    struct vsp_pooled_decoder *decoder;
    vsp_link in_hungry;
    vsp_stored_frame **long_list; /* Once it has been needed, it takes the place of the short one. */
    vsp_stored_frame *short_list[VSP_SHORT_REQUEST];
} vsp_request;

static inline vsp_stored_frame **vsp_request_frames(vsp_request *request) {
    return request->long_list ? request->long_list : request->short_list;
}

/** Replaces the frames that it pins. Short of memory, it keeps only the first ones. It may unlock to
 *  allocate. Returns how many of the new ones the store had already. */
int32_t vsp_request_pin(vsp_request *request, vsp_store *store, const vsp_need *needs, int32_t count);

/** The first of its frames that is not resolved, or NULL. It is needed by vsp_request_deadline. */
vsp_stored_frame *vsp_request_next(vsp_request *request);

static inline int64_t vsp_request_deadline(const vsp_request *request) {
    return request->terms.deadline_ns + request->resolved_count * request->terms.interval_ns;
}

#endif
