#include "render/commands.h"

typedef struct vsp_render_staging {
    struct vsp_render_staging *next;
    size_t size_bytes;
    int64_t used_at;
    bool will_recur;
    uint8_t bytes[];
} staging;

/* ---- Staging ---- */

/* What passes with its list is not counted: it stands in for a frame's planes, which are freed meanwhile. */
static const vsp_allocator *allocator_for(const vsp_render_gpu *gpu, bool will_recur) {
    return will_recur ? &gpu->allocator : &gpu->memory.source;
}

/* The smallest spare block that will do. Steady play asks for the same sizes in the same order. */
static staging *take_spare(vsp_render_gpu *gpu, size_t size_bytes) {
    staging **best = NULL;
    for (staging **link = &gpu->spare_staging; *link && !(best && (*best)->size_bytes == size_bytes);
         link = &(*link)->next) {
        best = (*link)->size_bytes >= size_bytes && (!best || (*link)->size_bytes < (*best)->size_bytes)
                   ? link
                   : best;
    }
    staging *block = best ? *best : NULL;
    if (block) {
        *best = block->next;
    }
    return block;
}

uint8_t *vsp_render_stage(vsp_render_gpu *gpu, size_t size_bytes, bool will_recur, vsp_error *error) {
    staging *block = will_recur ? take_spare(gpu, size_bytes) : NULL;
    if (!block) {
        const vsp_allocator *allocator = allocator_for(gpu, will_recur);
        block = allocator->allocate(allocator->user, sizeof *block + size_bytes);
        if (!block) {
            (void)VSP_FAIL_MEMORY(error, "an upload");
            return NULL;
        }
        *block = (staging){.size_bytes = size_bytes, .will_recur = will_recur};
    }
    block->next = gpu->taken_staging;
    block->used_at = gpu->now;
    gpu->taken_staging = block;
    return block->bytes;
}

static void free_block(const vsp_render_gpu *gpu, staging *block) {
    vsp_give_back(allocator_for(gpu, block->will_recur), block, sizeof *block + block->size_bytes);
}

void vsp_render_expire_staging(vsp_render_gpu *gpu, int64_t used_until) {
    for (staging **link = &gpu->spare_staging; *link;) {
        staging *block = *link;
        if (block->used_at <= used_until) {
            *link = block->next;
            free_block(gpu, block);
        } else {
            link = &block->next;
        }
    }
}

/* ---- The list ---- */

void vsp_render_begin_list(vsp_render_gpu *gpu) {
    gpu->command_count = gpu->record_count = 0;
    for (staging *block; (block = gpu->taken_staging);) {
        gpu->taken_staging = block->next;
        if (block->will_recur) {
            block->next = gpu->spare_staging;
            gpu->spare_staging = block;
        } else {
            free_block(gpu, block);
        }
    }
}

vsp_commands vsp_render_get_list(const vsp_render_gpu *gpu) {
    return (vsp_commands){gpu->commands.data, gpu->records.data, gpu->command_count, gpu->record_count};
}

void vsp_render_free_list(vsp_render_gpu *gpu) {
    vsp_render_begin_list(gpu);
    vsp_render_expire_staging(gpu, INT64_MAX);
    vsp_render_memory_release(&gpu->memory, (int64_t)gpu->records.size_bytes, false);
    vsp_array_free(&gpu->allocator, &gpu->commands);
    vsp_array_free(&gpu->allocator, &gpu->records);
    vsp_array_free(&gpu->allocator, &gpu->spare_ids);
}

static size_t copies_of_record(const vsp_render_gpu *gpu) {
    return gpu->abilities.has_instancing || !gpu->abilities.has_shaders ? 1 : VSP_RENDER_VERTICES_PER_SPRITE;
}

bool vsp_render_reserve_commands(vsp_render_gpu *gpu, size_t commands, size_t sprites, vsp_error *error) {
    size_t old_bytes = gpu->records.size_bytes;
    commands += (size_t)gpu->command_count + (size_t)gpu->stats.textures;
    size_t records = (size_t)gpu->record_count + sprites * copies_of_record(gpu);
    if (!vsp_array_reserve(&gpu->allocator, &gpu->commands, commands, sizeof(vsp_command)) ||
        !vsp_array_reserve(&gpu->allocator, &gpu->records, records, sizeof(vsp_record))) {
        return VSP_FAIL_MEMORY(error, "the renderer's commands");
    }
    if (gpu->records.size_bytes > old_bytes) { /* The GPU has a copy. */
        vsp_engine_reserve_memory(gpu->memory.engine, (int64_t)(gpu->records.size_bytes - old_bytes),
                                  VSP_RESERVE_ALWAYS, NULL);
    }
    return true;
}

vsp_command *vsp_render_add_command(vsp_render_gpu *gpu, vsp_command_type type,
                                    const vsp_render_texture *texture) {
    VSP_ASSERT((size_t)(gpu->command_count + gpu->stats.textures) * sizeof(vsp_command) <
               gpu->commands.size_bytes);
    vsp_command *command = (vsp_command *)gpu->commands.data + gpu->command_count++;
    *command = (vsp_command){.type = type};
    if (texture) {
        VSP_ASSERT(texture->id > 0);
        command->texture = texture->id;
        command->rect = (vsp_rect){0, 0, texture->width, texture->height};
        command->format = texture->format;
        command->has_mipmaps = vsp_render_has_mipmaps(gpu, texture->format);
    }
    return command;
}

void vsp_render_add_upload(vsp_render_gpu *gpu, const vsp_render_texture *texture, vsp_rect rect,
                           const uint8_t *bytes, int32_t stride_bytes) {
    int32_t side = vsp_is_block_format(texture->format) ? VSP_BLOCK_SIDE : 1;
    VSP_ASSERT(rect.x >= 0 && rect.width > 0 && rect.x + rect.width <= texture->width);
    VSP_ASSERT(rect.y >= 0 && rect.height > 0 && rect.y + rect.height <= texture->height);
    VSP_ASSERT((rect.x | rect.y | rect.width | rect.height) % side == 0);
    vsp_command *upload = vsp_render_add_command(gpu, VSP_COMMAND_UPLOAD, texture);
    upload->rect = rect;
    upload->bytes = bytes;
    upload->row_count = rect.height / side;
    upload->row_bytes = (int32_t)vsp_format_bytes(texture->format, rect.width, side);
    upload->stride_bytes = stride_bytes ? stride_bytes : upload->row_bytes;
    gpu->stats.uploaded_bytes += (int64_t)upload->row_count * upload->row_bytes;
}

vsp_command *vsp_render_add_draw(vsp_render_gpu *gpu, const vsp_render_texture *target, vsp_blend blend) {
    VSP_ASSERT(!target || (vsp_render_is_target_format(target->format) && gpu->abilities.has_shaders));
    vsp_command *draw = vsp_render_add_command(gpu, VSP_COMMAND_DRAW, target);
    draw->blend = blend;
    draw->first_record = gpu->record_count;
    gpu->stats.draw_calls++;
    return draw;
}

void vsp_render_add_record(vsp_render_gpu *gpu, vsp_command *draw) {
    static const float corners[VSP_RENDER_VERTICES_PER_SPRITE] = {0, 1, 2, 2, 1, 3};
    vsp_record *records = vsp_render_next_record(gpu);
    int32_t copies = (int32_t)copies_of_record(gpu);
    VSP_ASSERT(draw->first_record + draw->record_count == gpu->record_count);
    for (int32_t i = 1; i < copies; i++) {
        records[i] = records[0];
        records[i].margin += corners[i];
    }
    draw->record_count += copies;
    gpu->record_count += copies;
}

/* ---- For executors ---- */

size_t vsp_commands_copy(const vsp_commands *list, void *buffer, size_t capacity_bytes) {
    list = list ? list : &(const vsp_commands){0};
    size_t commands_bytes = (size_t)list->command_count * sizeof(vsp_command);
    size_t records_bytes = (size_t)list->record_count * sizeof(vsp_record);
    size_t size_bytes = sizeof *list + commands_bytes + records_bytes;
    for (int32_t i = 0; i < list->command_count; i++) {
        size_bytes += (size_t)list->commands[i].row_count * (size_t)list->commands[i].row_bytes;
    }
    if (!buffer || size_bytes > capacity_bytes) {
        return size_bytes;
    }
    vsp_commands *copy = buffer;
    vsp_command *commands = (vsp_command *)(copy + 1);
    vsp_record *records = (vsp_record *)(commands + list->command_count);
    uint8_t *bytes = (uint8_t *)(records + list->record_count);
    *copy = (vsp_commands){commands, records, list->command_count, list->record_count};
    if (records_bytes > 0) {
        memcpy(records, list->records, records_bytes);
    }
    for (int32_t i = 0; i < list->command_count; i++) {
        const vsp_command *command = &list->commands[i];
        commands[i] = *command;
        commands[i].bytes = command->bytes ? bytes : NULL;
        commands[i].stride_bytes = command->row_bytes;
        for (int32_t row = 0; command->bytes && row < command->row_count;
             row++, bytes += command->row_bytes) {
            memcpy(bytes, command->bytes + (ptrdiff_t)row * command->stride_bytes,
                   (size_t)command->row_bytes);
        }
    }
    return size_bytes;
}

vsp_vertex vsp_record_get_corner(const vsp_record *record, int32_t corner) {
    if (!record) {
        return (vsp_vertex){0};
    }
    float x = corner & 1 ? record->size[0] : 0;
    float y = corner & 2 ? record->size[1] : 0;
    return (vsp_vertex){record->corner[0] + x * record->across[0] + y * record->down[0],
                        record->corner[1] + x * record->across[1] + y * record->down[1],
                        (record->origin[0] + x) * record->texel[0],
                        (record->origin[1] + y) * record->texel[1]};
}
