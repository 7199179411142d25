/* The rig's clip once more, streamed in chunks of a few blocks. All that a test sees of the one must hold of
 * the other. */
#ifndef VSP_TESTS_CONTAINER_TWIN_H
#define VSP_TESTS_CONTAINER_TWIN_H

#include "support/clip.h"

/** Opens a copy of the bytes that the rig has just tried, and checks that it opens or fails alike. */
void twin_open(const void *data, size_t size);

/** Checks that the twin shows this frame of the rig's alike. */
void twin_expect(const vsp_frame *frame);

void twin_close(void);

#endif
