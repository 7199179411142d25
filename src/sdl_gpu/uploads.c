#include "uploads.h"

#include <vsprite/private/observer.h>

enum {
    MIN_RING_BYTES = 256 * 1024,
    MIN_RECORD_BYTES = 32 * sizeof(vsp_record),
    /* Direct3D 12 wants both, or SDL makes a buffer for each upload. Metal ignores a pitch, so only the first
     * is for all. */
    START_ALIGNMENT = 512,
    D3D12_PITCH_ALIGNMENT = 256,
    RECENT_FRAMES = 600
};

static uint32_t round_up(uint32_t bytes, uint32_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

void vsp_sdl_uploads_drop_ring(vsp_sdl_uploads *uploads) {
    SDL_ReleaseGPUTransferBuffer(uploads->device, uploads->ring);
    vsp_engine_release_memory(vsp_renderer_get_engine(uploads->renderer), uploads->capacity_bytes);
    uploads->ring = NULL;
    uploads->capacity_bytes = uploads->used_bytes = 0;
}

void vsp_sdl_uploads_end_frame(vsp_sdl_uploads *uploads) {
    uploads->recent_bytes = SDL_max(uploads->recent_bytes, uploads->frame_bytes);
    uploads->frame_bytes = 0;
    if (++uploads->recent_frames < RECENT_FRAMES) {
        return;
    }
    if (uploads->peak_bytes > MIN_RING_BYTES + 4 * uploads->recent_bytes) {
        vsp_sdl_uploads_drop_ring(uploads);
        uploads->peak_bytes = 0;
    }
    uploads->peak_bytes = SDL_max(uploads->peak_bytes, uploads->recent_bytes);
    uploads->recent_bytes = 0;
    uploads->recent_frames = 0;
}

/* Maps the ring, and returns the room at `offset` in it. */
static uint8_t *map_room(vsp_sdl_uploads *uploads, uint32_t bytes, uint32_t *offset, vsp_error *error) {
    bytes = round_up(bytes, START_ALIGNMENT);
    if (bytes > uploads->capacity_bytes) {
        vsp_sdl_uploads_drop_ring(uploads);
        SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                .size = SDL_max(bytes + bytes / 2, MIN_RING_BYTES)};
        uploads->ring = SDL_CreateGPUTransferBuffer(uploads->device, &info);
        uploads->capacity_bytes = uploads->ring ? info.size : 0;
        vsp_engine_reserve_memory(vsp_renderer_get_engine(uploads->renderer), uploads->capacity_bytes,
                                  VSP_RESERVE_ALWAYS, NULL);
    }
    bool wraps = bytes > uploads->capacity_bytes - uploads->used_bytes;
    uint8_t *start = uploads->ring ? SDL_MapGPUTransferBuffer(uploads->device, uploads->ring, wraps) : NULL;
    if (!start) {
        (void)VSP_FAIL_SDL(error, "a transfer buffer");
        return NULL;
    }
    *offset = wraps ? 0 : uploads->used_bytes;
    uploads->used_bytes = *offset + bytes;
    uploads->frame_bytes += bytes;
    return start + *offset;
}

bool vsp_sdl_upload_texels(vsp_sdl_uploads *uploads, SDL_GPUCopyPass *pass, const vsp_command *upload,
                           SDL_GPUTexture *texture, vsp_error *error) {
    uint32_t row_bytes = (uint32_t)upload->row_bytes;
    bool is_d3d12 = SDL_GetGPUShaderFormats(uploads->device) & SDL_GPU_SHADERFORMAT_DXBC;
    uint32_t pitch_bytes = is_d3d12 ? round_up(row_bytes, D3D12_PITCH_ALIGNMENT) : row_bytes;
    SDL_GPUTextureRegion region = {.texture = texture,
                                   .x = (uint32_t)upload->rect.x,
                                   .y = (uint32_t)upload->rect.y,
                                   .w = (uint32_t)upload->rect.width,
                                   .h = (uint32_t)upload->rect.height,
                                   .d = 1};
    SDL_GPUTextureTransferInfo source = {.pixels_per_row = pitch_bytes / (row_bytes / region.w),
                                         .rows_per_layer = region.h};
    uint8_t *room = map_room(uploads, pitch_bytes * (uint32_t)upload->row_count, &source.offset, error);
    if (!room) {
        return false;
    }
    for (ptrdiff_t row = 0; row < upload->row_count; row++) {
        SDL_memcpy(room + row * (ptrdiff_t)pitch_bytes, upload->bytes + row * upload->stride_bytes,
                   row_bytes);
    }
    SDL_UnmapGPUTransferBuffer(uploads->device, uploads->ring);
    source.transfer_buffer = uploads->ring;
    SDL_UploadToGPUTexture(pass, &source, &region, false);
    return true;
}

bool vsp_sdl_upload_records(vsp_sdl_uploads *uploads, SDL_GPUCopyPass *pass, const vsp_commands *list,
                            vsp_sdl_records *records, vsp_error *error) {
    uint32_t bytes = (uint32_t)list->record_count * (uint32_t)sizeof(vsp_record);
    if (bytes > records->capacity_bytes) {
        SDL_GPUBufferCreateInfo info = {.usage = SDL_GPU_BUFFERUSAGE_VERTEX,
                                        .size = SDL_max(bytes + bytes / 2, MIN_RECORD_BYTES)};
        SDL_GPUBuffer *larger = SDL_CreateGPUBuffer(uploads->device, &info);
        if (!larger) {
            return VSP_FAIL_SDL(error, "a vertex buffer");
        }
        SDL_ReleaseGPUBuffer(uploads->device, records->buffer);
        *records = (vsp_sdl_records){larger, info.size};
    }
    uint32_t offset = 0;
    uint8_t *room = map_room(uploads, bytes, &offset, error);
    if (!room) {
        return false;
    }
    SDL_memcpy(room, list->records, bytes);
    SDL_UnmapGPUTransferBuffer(uploads->device, uploads->ring);
    SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){uploads->ring, offset},
                          &(SDL_GPUBufferRegion){records->buffer, 0, bytes}, true);
    return true;
}
