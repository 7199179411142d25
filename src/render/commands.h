/* Writing a list of commands, and keeping the bytes that it points to. */
#ifndef VSP_RENDER_COMMANDS_H
#define VSP_RENDER_COMMANDS_H

#include "render/gpu.h"

/** Empties the list, whose executor has done with it. */
void vsp_render_begin_list(vsp_render_gpu *gpu);
vsp_commands vsp_render_get_list(const vsp_render_gpu *gpu);
void vsp_render_free_list(vsp_render_gpu *gpu);

/** Makes room for that many more of each. What is added after it cannot fail. */
bool vsp_render_reserve_commands(vsp_render_gpu *gpu, size_t commands, size_t sprites, vsp_error *error);

/** Its rectangle is the whole texture. A NULL one is the game's target. */
vsp_command *vsp_render_add_command(vsp_render_gpu *gpu, vsp_command_type type,
                                    const vsp_render_texture *texture);

/** `stride_bytes` is 0 for rows with no gaps. */
void vsp_render_add_upload(vsp_render_gpu *gpu, const vsp_render_texture *texture, vsp_rect rect,
                           const uint8_t *bytes, int32_t stride_bytes);

vsp_command *vsp_render_add_draw(vsp_render_gpu *gpu, const vsp_render_texture *target, vsp_blend blend);

/** Where to write the next sprite, before the call below adds it to the last command. */
static inline vsp_record *vsp_render_next_record(const vsp_render_gpu *gpu) {
    VSP_ASSERT((size_t)gpu->record_count * sizeof(vsp_record) < gpu->records.size_bytes);
    return (vsp_record *)gpu->records.data + gpu->record_count;
}

void vsp_render_add_record(vsp_render_gpu *gpu, vsp_command *draw);

/** Memory for an upload, which lasts as long as the list. If it `will_recur`, later lists use it again. */
uint8_t *vsp_render_stage(vsp_render_gpu *gpu, size_t size_bytes, bool will_recur, vsp_error *error);

/** Frees what no list since then has used. */
void vsp_render_expire_staging(vsp_render_gpu *gpu, int64_t used_until);

#endif
