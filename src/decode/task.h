/* A renderer's work on a frame, which the workers do when no decode is due. */
#ifndef VSP_DECODE_TASK_H
#define VSP_DECODE_TASK_H

#include <vsprite/private/observer.h>

#include "frames/pixels.h"

struct vsp_task {
    vsp_pixels pixels; /* With references to its clip and its buffers. */
    bool (*run)(void *user, const vsp_frame *frame);
    void *user;
    vsp_atomic is_done;
    /* Guarded by the lock. */
    bool is_running, is_ended;
    vsp_link in_tasks;
};

#endif
