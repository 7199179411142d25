/* Compresses a frame's planes on the engine's workers, a slice at a time. */
#ifndef VSP_RENDER_COMPRESSOR_H
#define VSP_RENDER_COMPRESSOR_H

#include "render/image.h"

typedef struct vsp_render_job vsp_render_job;

/** Describes `image`, whose region is placed, and starts on its blocks. NULL if no memory can be spared. */
vsp_render_job *vsp_render_job_start(vsp_render_gpu *gpu, vsp_render_image *image, const vsp_frame *frame);

/** Whether the workers have finished with it, or it was stopped. */
bool vsp_render_job_is_over(const vsp_render_job *job);

/** Takes it from the workers, and waits for a slice that is under way. It makes no call on the GPU. */
void vsp_render_job_stop(vsp_render_job *job);

/** For a job that is over. Returns false if it was stopped too soon. */
bool vsp_render_job_upload(vsp_render_gpu *gpu, const vsp_render_job *job, const vsp_render_image *image);

/** Stops it too. */
void vsp_render_job_free(vsp_render_gpu *gpu, vsp_render_job *job);

#endif
