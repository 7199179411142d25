#include "render/compressor.h"

#include <vsprite/private/observer.h>

#include <string.h>

enum {
    SIDE = VSP_RENDER_BLOCK_SIDE,
    PLANES = 4,
    SLICE_BLOCKS = 1024 /* Under a millisecond's work, so that no decode waits long for its worker. */
};

struct vsp_render_job {
    vsp_task *task; /* NULL once it is stopped. */
    size_t size_bytes;
    vsp_render_block_format format;
    vsp_rect parts[PLANES]; /* Of the frame's planes. */

    /* The workers' until the task is done. */
    int plane;
    int32_t top; /* In that plane's part. */
    size_t written_bytes;
    uint8_t blocks[];
};

/* ---- On a worker ---- */

/* Past the plane's edges, they repeat. */
static void gather(uint8_t samples[VSP_RENDER_BLOCK_SAMPLES], const vsp_plane *plane, int32_t left,
                   int32_t top) {
    for (int row = 0; row < SIDE; row++, samples += SIDE) {
        const uint8_t *line =
            plane->data + (ptrdiff_t)VSP_CLAMP(top + row, 0, plane->height - 1) * plane->stride_bytes;
        if (left >= 0 && left + SIDE <= plane->width) {
            memcpy(samples, line + left, SIDE);
            continue;
        }
        for (int column = 0; column < SIDE; column++) {
            samples[column] = line[VSP_CLAMP(left + column, 0, plane->width - 1)];
        }
    }
}

static void gather_alpha(uint8_t samples[VSP_RENDER_BLOCK_SAMPLES], const vsp_frame *frame, int32_t left,
                         int32_t top) {
    uint8_t low = (uint8_t)frame->alpha_snap_low;
    uint8_t high = (uint8_t)frame->alpha_snap_high;
    gather(samples, &frame->planes[VSP_PLANE_A], left, top);
    for (int i = 0; i < VSP_RENDER_BLOCK_SAMPLES; i++) {
        samples[i] = samples[i] <= low ? 0 : samples[i] >= high ? 255 : samples[i];
    }
}

static void read_block(vsp_render_block *block, const vsp_frame *frame, int plane, int32_t left,
                       int32_t top) {
    block->keeps_ends = plane == VSP_PLANE_A;
    memset(block->weights, 255, sizeof block->weights);
    if (plane == VSP_PLANE_A) {
        gather_alpha(block->samples, frame, left, top);
        return;
    }
    gather(block->samples, &frame->planes[plane], left, top);
    /* Straight colour shows as much as its alpha. */
    if (plane == VSP_PLANE_Y && !frame->premultiplied && frame->planes[VSP_PLANE_A].data) {
        gather_alpha(block->weights, frame, left, top);
    }
}

static bool compress_slice(void *user, const vsp_frame *frame) {
    vsp_render_job *job = user;
    for (int count = 0; count < SLICE_BLOCKS && job->plane < PLANES;) {
        vsp_rect part = job->parts[job->plane];
        for (int32_t left = 0; left < part.width; left += SIDE, count++) {
            vsp_render_block block;
            read_block(&block, frame, job->plane, part.x + left, part.y + job->top);
            vsp_render_block_encode(job->format, &block, job->blocks + job->written_bytes);
            job->written_bytes += VSP_RENDER_BLOCK_BYTES;
        }
        job->top += SIDE;
        if (job->top >= part.height) {
            job->top = 0;
            job->plane++;
        }
    }
    return job->plane < PLANES;
}

/* ---- On the game thread ---- */

static size_t part_bytes(const vsp_render_gpu *gpu, vsp_rect part) {
    return (size_t)vsp_render_texture_bytes(gpu, VSP_RENDER_TEXTURE_BLOCKS, part.width, part.height);
}

vsp_render_job *vsp_render_job_start(vsp_render_gpu *gpu, vsp_render_image *image, const vsp_frame *frame) {
    size_t size_bytes = sizeof(vsp_render_job);
    for (int plane = 0; plane < PLANES; plane++) {
        size_bytes += part_bytes(gpu, image->region.parts[plane]);
    }
    if (!vsp_render_memory_reserve(&gpu->memory, (int64_t)size_bytes, true, NULL)) {
        return NULL;
    }
    /* The blocks are not cleared, so that it is the workers who first touch their pages. */
    vsp_render_job *job = gpu->memory.source.allocate(gpu->memory.source.user, size_bytes);
    if (!job) {
        vsp_render_memory_release(&gpu->memory, (int64_t)size_bytes, true);
        return NULL;
    }
    *job = (vsp_render_job){.size_bytes = size_bytes, .format = gpu->block_format};
    memcpy(job->parts, vsp_render_image_describe(gpu, image, frame).parts, sizeof job->parts);
    job->task = vsp_task_start(frame, compress_slice, job);
    if (!job->task) {
        vsp_render_job_free(gpu, job);
        return NULL;
    }
    return job;
}

bool vsp_render_job_is_over(const vsp_render_job *job) {
    return !job->task || vsp_task_is_done(job->task);
}

void vsp_render_job_stop(vsp_render_job *job) {
    if (job->task) {
        vsp_task_end(job->task);
        job->task = NULL;
    }
}

bool vsp_render_job_upload(vsp_render_gpu *gpu, const vsp_render_job *job, const vsp_render_image *image) {
    const uint8_t *blocks = job->blocks;
    for (int plane = 0; job->plane == PLANES && plane < PLANES; plane++) {
        vsp_rect part = image->region.parts[plane];
        if (!vsp_rect_is_empty(part)) {
            gpu->operations->upload_blocks(gpu, &image->region.page->texture, part, blocks);
            blocks += part_bytes(gpu, part);
        }
    }
    return job->plane == PLANES;
}

void vsp_render_job_free(vsp_render_gpu *gpu, vsp_render_job *job) {
    size_t size_bytes = job->size_bytes;
    vsp_render_job_stop(job);
    vsp_render_free(&gpu->memory.source, job, size_bytes);
    vsp_render_memory_release(&gpu->memory, (int64_t)size_bytes, true);
}
