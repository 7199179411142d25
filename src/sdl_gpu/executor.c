/* The public calls. SDL allows no upload inside a render pass, so a list is run in two steps: all that
 * concerns the renderer's own textures at once, and its draws into the game's target, a batch, when the game
 * has begun its pass. */
#include "pipelines.h"
#include "textures.h"
#include "uploads.h"

#include "base/sized.h"

#include <vsprite/private/observer.h>

enum {
    EMPTY_BATCH = 1
};

typedef struct batch_draws {
    vsp_sdl_records records;
    vsp_array commands;
    size_t count;
} batch_draws;

struct vsp_sdl_gpu {
    vsp_allocator allocator;
    SDL_GPUDevice *device;
    vsp_renderer *renderer;
    vsp_sdl_pipelines pipelines;
    vsp_sdl_textures textures;
    vsp_sdl_uploads uploads;
    /* Those since the last update, and then spare ones. The first of these takes the next list's records. */
    vsp_array batches;
    size_t batch_count;
    vsp_sdl_gpu_batch first_batch;
};

static batch_draws *batch_at(const vsp_sdl_gpu *gpu, size_t index) {
    return (batch_draws *)gpu->batches.data + index;
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static void bind_records(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass,
                         const vsp_sdl_records *records) {
    static const float clip[4] = {-1, 0.5f, 0.5f, 0}; /* SDL's y points up, and its z runs from 0 to 1. */
    SDL_PushGPUVertexUniformData(commands, 0, clip, sizeof clip);
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){records->buffer, 0}, 1);
}

static bool draw_records(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass,
                         const vsp_command *draw, const vsp_sdl_gpu_target *target, vsp_error *error) {
    SDL_GPUTextureSamplerBinding bindings[VSP_MAX_DRAW_TEXTURES];
    for (int32_t i = 0; i < VSP_MAX_DRAW_TEXTURES; i++) {
        bool is_read = i < draw->texture_count && draw->textures[i] != 0;
        bindings[i] = (SDL_GPUTextureSamplerBinding){
            is_read ? vsp_sdl_textures_find(&gpu->textures, draw->textures[i]) : gpu->textures.blank,
            gpu->textures.sampler};
        if (!bindings[i].texture) {
            return true;
        }
    }
    if (draw->game_texture) {
        bindings[draw->texture_count].texture =
            (SDL_GPUTexture *)draw->game_texture; /* NOLINT(performance-no-int-to-ptr) */
    }
    SDL_GPUGraphicsPipeline *pipeline = vsp_sdl_pipelines_find(&gpu->pipelines, draw, target, error);
    if (!pipeline) {
        return false;
    }
    SDL_BindGPUGraphicsPipeline(pass, pipeline);
    SDL_BindGPUFragmentSamplers(pass, 0, bindings, vsp_sdl_count_samplers(draw));
    if (draw->pipeline != VSP_PIPELINE_SPRITE) {
        SDL_PushGPUFragmentUniformData(commands, 0, draw->matrix, sizeof draw->matrix);
    }
    SDL_DrawGPUPrimitives(pass, 4, (uint32_t)draw->record_count, 0, (uint32_t)draw->first_record);
    return true;
}

/* ---- Lists ----------------------------------------------------------------------------------- */

/* A list that is being run. Commands of one kind share a pass while they follow each other. */
typedef struct list_run {
    vsp_sdl_gpu *gpu;
    SDL_GPUCommandBuffer *commands;
    batch_draws *batch; /* NULL if the records could not be uploaded. */
    SDL_GPUCopyPass *copy_pass;
    SDL_GPURenderPass *render_pass;
    SDL_GPUTexture *render_target;
    vsp_error *error;
} list_run;

static void end_pass(list_run *run) {
    if (run->copy_pass) {
        SDL_EndGPUCopyPass(run->copy_pass);
    }
    if (run->render_pass) {
        SDL_EndGPURenderPass(run->render_pass);
    }
    run->copy_pass = NULL;
    run->render_pass = NULL;
    run->render_target = NULL;
}

static bool enter_copy_pass(list_run *run) {
    if (!run->copy_pass) {
        end_pass(run);
        run->copy_pass = SDL_BeginGPUCopyPass(run->commands);
    }
    return run->copy_pass || VSP_FAIL_SDL(run->error, "a copy pass");
}

static bool draw_into_texture(list_run *run, const vsp_command *draw, SDL_GPUTexture *texture) {
    if (run->render_target != texture) {
        end_pass(run);
        SDL_GPUColorTargetInfo info = {
            .texture = texture, .load_op = SDL_GPU_LOADOP_LOAD, .store_op = SDL_GPU_STOREOP_STORE};
        run->render_pass = SDL_BeginGPURenderPass(run->commands, &info, 1, NULL);
        if (!run->render_pass) {
            return VSP_FAIL_SDL(run->error, "a render pass");
        }
        run->render_target = texture;
        bind_records(run->commands, run->render_pass, &run->batch->records);
    }
    vsp_rect area = draw->rect;
    SDL_SetGPUViewport(run->render_pass, &(SDL_GPUViewport){(float)area.x, (float)area.y, (float)area.width,
                                                            (float)area.height, 0, 1});
    return draw_records(run->gpu, run->commands, run->render_pass, draw,
                        &VSP_SDL_GPU_TARGET(.format = vsp_sdl_format(draw->format)), run->error);
}

static bool keep_draw(vsp_sdl_gpu *gpu, batch_draws *batch, const vsp_command *draw, vsp_error *error) {
    if (draw->effect) {
        return VSP_FAIL(
            error, VSP_ERROR_UNSUPPORTED,
            "a placement has an effect, which is GLSL and so only for OpenGL; draw that sprite with a "
            "pipeline of your own, from vsp_sdl_gpu_get_texture");
    }
    if (!vsp_array_reserve(&gpu->allocator, &batch->commands, batch->count + 1, sizeof *draw)) {
        return VSP_FAIL_MEMORY(error, "a batch");
    }
    ((vsp_command *)batch->commands.data)[batch->count++] = *draw;
    return true;
}

static bool run_command(list_run *run, const vsp_command *command) {
    vsp_sdl_gpu *gpu = run->gpu;
    SDL_GPUTexture *texture = vsp_sdl_textures_find(&gpu->textures, command->texture);
    if (command->type == VSP_COMMAND_CREATE) {
        return vsp_sdl_textures_create(&gpu->textures, command, run->error);
    }
    if (command->texture == 0) {
        return run->batch && keep_draw(gpu, run->batch, command, run->error);
    }
    if (!texture) {
        return true;
    }
    if (command->type == VSP_COMMAND_UPLOAD) {
        return enter_copy_pass(run) &&
               vsp_sdl_upload_texels(&gpu->uploads, run->copy_pass, command, texture, run->error);
    }
    if (command->type == VSP_COMMAND_DRAW) {
        return run->batch && draw_into_texture(run, command, texture);
    }
    end_pass(run);
    if (command->type == VSP_COMMAND_MIPMAP) {
        vsp_sdl_make_mipmaps(run->commands, command, texture);
    } else {
        vsp_sdl_textures_destroy(&gpu->textures, command->texture);
    }
    return true;
}

static batch_draws *start_batch(list_run *run, const vsp_commands *list) {
    vsp_sdl_gpu *gpu = run->gpu;
    if (!vsp_array_reserve(&gpu->allocator, &gpu->batches, gpu->batch_count + 1, sizeof(batch_draws))) {
        (void)VSP_FAIL_MEMORY(run->error, "a batch");
        return NULL;
    }
    batch_draws *batch = batch_at(gpu, gpu->batch_count);
    batch->count = 0;
    return enter_copy_pass(run) &&
                   vsp_sdl_upload_records(&gpu->uploads, run->copy_pass, list, &batch->records, run->error)
               ? batch
               : NULL;
}

/* A command that fails leaves its texture wrong, so that is lost, and the renderer makes its pictures again.
 */
static vsp_sdl_gpu_batch run_list(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, const vsp_commands *list,
                                  vsp_error *error) {
    list_run run = {.gpu = gpu, .commands = commands, .error = error};
    run.batch = list->record_count > 0 ? start_batch(&run, list) : NULL;
    bool succeeded = true;
    for (int32_t i = 0; i < list->command_count; i++) {
        const vsp_command *command = &list->commands[i];
        if (run_command(&run, command)) {
            continue;
        }
        succeeded = false;
        if (command->texture != 0) {
            end_pass(&run);
            vsp_sdl_textures_destroy(&gpu->textures, command->texture);
            vsp_renderer_lose_texture(gpu->renderer, command->texture);
        }
    }
    end_pass(&run);
    if (!succeeded) {
        return 0;
    }
    return run.batch && run.batch->count > 0 ? gpu->first_batch + gpu->batch_count++ : EMPTY_BATCH;
}

static bool check_call(const vsp_sdl_gpu *gpu, const SDL_GPUCommandBuffer *commands, vsp_error *error) {
    return (gpu && commands) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the %s is NULL", gpu ? "command buffer" : "vsp_sdl_gpu");
}

bool vsp_sdl_gpu_update(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, vsp_error *error) {
    if (!check_call(gpu, commands, error)) {
        return false;
    }
    gpu->first_batch += gpu->batch_count;
    gpu->batch_count = 0;
    vsp_sdl_uploads_end_frame(&gpu->uploads);
    vsp_commands list;
    bool is_updated = vsp_renderer_update(gpu->renderer, &list, error);
    return run_list(gpu, commands, &list, error) && is_updated;
}

vsp_sdl_gpu_batch vsp_sdl_gpu_flush(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands,
                                    const vsp_camera *camera, vsp_error *error) {
    vsp_commands list;
    return check_call(gpu, commands, error) && vsp_renderer_flush(gpu->renderer, camera, &list, error)
               ? run_list(gpu, commands, &list, error)
               : 0;
}

vsp_sdl_gpu_batch vsp_sdl_gpu_run(vsp_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, const vsp_commands *list,
                                  vsp_error *error) {
    return check_call(gpu, commands, error) &&
                   (list || VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the list is NULL"))
               ? run_list(gpu, commands, list, error)
               : 0;
}

/* ---- The game's pass ------------------------------------------------------------------------- */

static bool read_target(vsp_sdl_gpu_target *target, const vsp_sdl_gpu_target *given, vsp_error *error) {
    return vsp_sized_read(target, sizeof *target, given, "vsp_sdl_gpu_target", error) &&
           (target->format != SDL_GPU_TEXTUREFORMAT_INVALID ||
            VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                     "the target has no format; for a window, SDL_GetGPUSwapchainTextureFormat gives it"));
}

bool vsp_sdl_gpu_render(vsp_sdl_gpu *gpu, vsp_sdl_gpu_batch batch, SDL_GPUCommandBuffer *commands,
                        SDL_GPURenderPass *pass, const vsp_sdl_gpu_target *target, vsp_error *error) {
    vsp_sdl_gpu_target whole;
    if (batch == 0 || !check_call(gpu, commands, error) || !read_target(&whole, target, error)) {
        return false;
    }
    if (!pass) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the render pass is NULL");
    }
    if (batch == EMPTY_BATCH) {
        return true;
    }
    if (batch < gpu->first_batch || batch - gpu->first_batch >= gpu->batch_count) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "the batch is not one since the last update; flush after that");
    }
    const batch_draws *draws = batch_at(gpu, (size_t)(batch - gpu->first_batch));
    bind_records(commands, pass, &draws->records);
    for (size_t i = 0; i < draws->count; i++) {
        if (!draw_records(gpu, commands, pass, (const vsp_command *)draws->commands.data + i, &whole,
                          error)) {
            return false;
        }
    }
    return true;
}

SDL_GPUTextureSamplerBinding vsp_sdl_gpu_get_texture(const vsp_sdl_gpu *gpu, uint32_t texture) {
    SDL_GPUTexture *handle = gpu ? vsp_sdl_textures_find(&gpu->textures, texture) : NULL;
    return (SDL_GPUTextureSamplerBinding){handle, handle ? gpu->textures.sampler : NULL};
}

/* ---- Lifetime -------------------------------------------------------------------------------- */

static bool start(vsp_sdl_gpu *gpu, vsp_engine *engine, const vsp_render_options *given, vsp_error *error) {
    vsp_render_options options;
    if (!vsp_sized_read(&options, sizeof options, given, "vsp_render_options", error)) {
        return false;
    }
    /* On Vulkan, SDL reads that format through a swizzle which it does not apply to draws. */
    if (options.target == VSP_TARGET_RGBA4444) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "SDL cannot draw into VSP_TARGET_RGBA4444; choose another target");
    }
    bool has_blocks = SDL_GPUTextureSupportsFormat(gpu->device, vsp_sdl_format(VSP_TEXTURE_BC5),
                                                   SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREUSAGE_SAMPLER);
    vsp_render_abilities abilities =
        VSP_RENDER_ABILITIES(.max_texture_size = VSP_SDL_GPU_MAX_SIDE, .has_shaders = true,
                             .has_instancing = true,
                             .block_format = has_blocks ? VSP_TEXTURE_BC5 : VSP_TEXTURE_NONE);
    gpu->renderer = vsp_renderer_create(engine, &abilities, given, error);
    gpu->uploads.renderer = gpu->renderer;
    gpu->pipelines.is_linear_light = options.target == VSP_TARGET_SRGB8;
    return gpu->renderer && vsp_sdl_pipelines_open(&gpu->pipelines, error) &&
           vsp_sdl_textures_open(&gpu->textures, error);
}

vsp_sdl_gpu *vsp_sdl_gpu_create(vsp_engine *engine, SDL_GPUDevice *device, const vsp_render_options *options,
                                vsp_error *error) {
    if (!engine || !device) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the %s is NULL", engine ? "device" : "engine");
        return NULL;
    }
    const vsp_allocator *allocator = vsp_engine_get_allocator(engine);
    vsp_sdl_gpu *gpu = vsp_take_zeroed(allocator, sizeof *gpu);
    if (!gpu) {
        (void)VSP_FAIL_MEMORY(error, "the renderer");
        return NULL;
    }
    *gpu = (vsp_sdl_gpu){.allocator = *allocator,
                         .device = device,
                         .pipelines = {.device = device, .allocator = &gpu->allocator},
                         .textures = {.device = device, .allocator = &gpu->allocator},
                         .uploads = {.device = device},
                         .first_batch = EMPTY_BATCH + 1};
    if (!start(gpu, engine, options, error)) {
        vsp_sdl_gpu_destroy(gpu);
        return NULL;
    }
    return gpu;
}

void vsp_sdl_gpu_destroy(vsp_sdl_gpu *gpu) {
    if (!gpu) {
        return;
    }
    for (size_t i = 0; i < gpu->batches.size_bytes / sizeof(batch_draws); i++) {
        SDL_ReleaseGPUBuffer(gpu->device, batch_at(gpu, i)->records.buffer);
        vsp_array_free(&gpu->allocator, &batch_at(gpu, i)->commands);
    }
    vsp_array_free(&gpu->allocator, &gpu->batches);
    vsp_sdl_uploads_drop_ring(&gpu->uploads);
    vsp_sdl_textures_close(&gpu->textures);
    vsp_sdl_pipelines_close(&gpu->pipelines);
    vsp_renderer_destroy(gpu->renderer);
    vsp_allocator allocator = gpu->allocator;
    vsp_give_back(&allocator, gpu, sizeof *gpu);
}

vsp_renderer *vsp_sdl_gpu_get_renderer(const vsp_sdl_gpu *gpu) {
    return gpu ? gpu->renderer : NULL;
}
