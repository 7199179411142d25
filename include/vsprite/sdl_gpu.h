/* vsprite's renderer on SDL3's GPU API: Vulkan, Metal and Direct3D 12. It records into the game's own command
 * buffers, and submits nothing. Submit each of those, in the order of the calls, and cancel none.
 *
 * Call these functions on the engine's game thread. A NULL vsp_sdl_gpu is harmless: the call fails, or does
 * nothing. */
#ifndef VSPRITE_SDL_GPU_H
#define VSPRITE_SDL_GPU_H

#include <SDL3/SDL_gpu.h>
#include <vsprite/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Runs one renderer's commands on one device. */
typedef struct vsp_sdl_gpu vsp_sdl_gpu;

/** For SDL_CreateGPUDevice: the formats in which the library has its shaders. */
#define VSP_SDL_GPU_SHADER_FORMATS                                                                           \
    (SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_MSL | SDL_GPU_SHADERFORMAT_DXBC)

/** The longest side of a texture. SDL cannot be asked, and takes every device to allow this. */
#define VSP_SDL_GPU_MAX_SIDE 16384

/** It holds a reference to the engine, and `device` must outlast it. */
VSP_API vsp_sdl_gpu *vsp_sdl_gpu_create(vsp_engine *engine, SDL_GPUDevice *device,
                                        const vsp_render_options *options, vsp_error *error);

/** It may come before or after the engine's end, and need not wait for the GPU. */
VSP_API void vsp_sdl_gpu_destroy(vsp_sdl_gpu *gpu);

/** For vsp_renderer_draw, vsp_renderer_get_sprite and the rest of render.h. It ends with `gpu`. */
VSP_API vsp_renderer *vsp_sdl_gpu_get_renderer(const vsp_sdl_gpu *gpu);

/* ---- Outside any pass ------------------------------------------------------------------------ */

/** vsp_renderer_update, once in each of the game's frames. It ends the batches of the last. */
VSP_API bool vsp_sdl_gpu_update(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, vsp_error *error);

/** Draws that are ready for a render pass, until the next update. A call that fails returns 0. */
typedef uint64_t vsp_sdl_gpu_batch;

/** vsp_renderer_flush: sorts and uploads the sprites that vsp_renderer_draw has had since the last flush. It
 *  fails if one has an `effect`, as those are GLSL. */
VSP_API vsp_sdl_gpu_batch vsp_sdl_gpu_flush(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands,
                                            const vsp_camera *camera, vsp_error *error);

/** Runs a list from vsp_renderer_keep_sprite, vsp_renderer_copy, vsp_renderer_copy_masks or
 * vsp_renderer_purge, but for its draws into the game's target, which it returns. */
VSP_API vsp_sdl_gpu_batch vsp_sdl_gpu_run(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands,
                                          const vsp_commands *list, vsp_error *error);

/* ---- Inside the game's render pass ----------------------------------------------------------- */

/** What a pass draws into, which SDL cannot be asked. It has one colour target. */
typedef struct vsp_sdl_gpu_target {
    uint32_t size;
    SDL_GPUTextureFormat format; /**< Required. */
    SDL_GPUSampleCount sample_count;
    SDL_GPUTextureFormat depth_stencil_format; /**< 0: the pass has no such target. */
    SDL_GPUDepthStencilState depth_stencil;    /**< The tests for sprites. Clear pixels write to neither. */
} vsp_sdl_gpu_target;
#define VSP_SDL_GPU_TARGET(...) VSP_SIZED(vsp_sdl_gpu_target, __VA_ARGS__)

/** Draws a batch, any number of times, under the pass's viewport, scissor and stencil reference. It replaces
 *  the pipeline, vertex buffer 0, fragment samplers 0 to 7, and slot 0 of both stages' uniforms. For the
 * batch 0 it fails, and leaves `error` as the call that returned that did. */
VSP_API bool vsp_sdl_gpu_render(vsp_sdl_gpu *gpu, vsp_sdl_gpu_batch batch, SDL_GPUCommandBuffer *commands,
                                SDL_GPURenderPass *pass, const vsp_sdl_gpu_target *target, vsp_error *error);

/** A vsp_sprite's `texture` with the sampler that suits it, for the game's own pipelines. It is valid as long
 *  as the sprite. Both are NULL if there is no such texture. */
VSP_API SDL_GPUTextureSamplerBinding vsp_sdl_gpu_get_texture(const vsp_sdl_gpu *gpu, uint32_t texture);

#ifdef __cplusplus
}
#endif

#endif
