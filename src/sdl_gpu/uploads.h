/* Texels and records on their way to the GPU. They go round one transfer buffer. SDL cycles that when it
 * wraps while the GPU has yet to read it, so its copies add up to what is in flight. */
#ifndef VSP_SDL_GPU_UPLOADS_H
#define VSP_SDL_GPU_UPLOADS_H

#include "common.h"

typedef struct vsp_sdl_uploads {
    SDL_GPUDevice *device;
    const vsp_renderer *renderer; /* Its engine's budget counts one copy of the ring. */
    SDL_GPUTransferBuffer *ring;
    uint32_t capacity_bytes, used_bytes;
    /* What was uploaded in this frame, and the most in one: lately, and since the ring was last dropped. */
    uint64_t frame_bytes, recent_bytes, peak_bytes;
    int32_t recent_frames;
} vsp_sdl_uploads;

typedef struct vsp_sdl_records {
    SDL_GPUBuffer *buffer;
    uint32_t capacity_bytes;
} vsp_sdl_records;

bool vsp_sdl_upload_texels(vsp_sdl_uploads *uploads, SDL_GPUCopyPass *pass, const vsp_command *upload,
                           SDL_GPUTexture *texture, vsp_error *error);

/** Replaces what `records` has with the list's. Draws that were recorded before keep the old. */
bool vsp_sdl_upload_records(vsp_sdl_uploads *uploads, SDL_GPUCopyPass *pass, const vsp_commands *list,
                            vsp_sdl_records *records, vsp_error *error);

/** Gives back what a burst took, such as a level's start, once it is over. */
void vsp_sdl_uploads_end_frame(vsp_sdl_uploads *uploads);

void vsp_sdl_uploads_drop_ring(vsp_sdl_uploads *uploads);

#endif
