#include "gl/executor.h"

#include "gl/texture.h"

static void set_uniform(vsp_gl_device *device, GLint location, float *held, const float *wanted,
                        size_t size_bytes) {
    if (memcmp((const uint8_t *)held, (const uint8_t *)wanted, size_bytes) != 0) {
        memcpy(held, wanted, size_bytes);
        GL(Uniform4fv)(location, (GLsizei)(size_bytes / (4 * sizeof(float))), wanted);
    }
}

/* Returns the sign of clip space's y that a record's y, which points down, becomes. */
static float aim(vsp_gl_device *device, const vsp_command *draw, const vsp_gl_destination *destination) {
    if (!draw->texture && !destination) {
        vsp_gl_begin_drawing(device, VSP_GL_AS_THE_GAME);
        return -device->up;
    }
    vsp_rect area = draw->texture ? draw->rect : destination->area;
    vsp_gl_begin_drawing(device, VSP_GL_PAINTING);
    if (draw->texture) {
        vsp_gl_target_texture(device, vsp_gl_texture_name(device, draw->texture));
    } else {
        vsp_gl_target_framebuffer(device, destination->framebuffer);
    }
    GL(Viewport)(area.x, area.y, area.width, area.height);
    return device->up;
}

static bool draw_records(vsp_gl_device *device, const vsp_gl_effects *effects, const vsp_commands *list,
                         const vsp_command *draw, const vsp_gl_destination *destination, vsp_error *error) {
    const float clip[4] = {aim(device, draw, destination), 1};
    vsp_gl_effect *effect = vsp_gl_effects_find(effects, draw->effect);
    vsp_gl_program *program = vsp_gl_programs_find(device, draw, effect ? effect->code : NULL,
                                                   effect ? effect->programs : NULL, error);
    if (!program) {
        return false;
    }
    vsp_gl_use_program(device, program->name);
    set_uniform(device, program->clip_location, program->clip, clip, sizeof clip);
    if (draw->pipeline != VSP_PIPELINE_SPRITE) {
        set_uniform(device, program->matrix_location, (float *)program->matrix, (const float *)draw->matrix,
                    sizeof draw->matrix);
    }
    /* On a unit left over, the game may have bound the very texture that is being drawn to. */
    for (int unit = 0; unit < program->units; unit++) {
        vsp_gl_bind_texture(
            device, unit, vsp_gl_texture_name(device, draw->textures[unit < draw->texture_count ? unit : 0]));
    }
    if (effect || draw->game_texture) {
        vsp_gl_bind_texture(device, draw->texture_count, (GLuint)draw->game_texture);
    }
    vsp_gl_use_blend(device, draw->blend);
    vsp_gl_use_records(device, list->records + draw->first_record, draw->record_count,
                       draw->pipeline >= VSP_PIPELINE_RECOLOR);
    if (device->abilities.has_instancing) {
        GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, draw->record_count);
    } else {
        GL(DrawArrays)(GL_TRIANGLES, 0, draw->record_count);
    }
    return true;
}

static bool run(vsp_gl_device *device, const vsp_gl_effects *effects, const vsp_commands *list,
                const vsp_command *command, const vsp_gl_destination *destination, vsp_error *error) {
    if (command->type == VSP_COMMAND_CREATE) {
        return vsp_gl_texture_create(device, command, error);
    }
    GLuint name = vsp_gl_texture_name(device, command->texture);
    if (command->texture && !name) {
        return true;
    }
    if (command->type == VSP_COMMAND_UPLOAD) {
        return vsp_gl_texture_upload(device, command, error);
    }
    if (command->type == VSP_COMMAND_DRAW) {
        return draw_records(device, effects, list, command, destination, error);
    }
    if (command->type == VSP_COMMAND_MIPMAP) {
        vsp_gl_bind_texture(device, 0, name);
        GL(GenerateMipmap)(GL_TEXTURE_2D);
    } else {
        vsp_gl_texture_delete(device, command->texture);
    }
    return true;
}

bool vsp_gl_execute(vsp_gl_device *device, vsp_renderer *renderer, const vsp_gl_effects *effects,
                    const vsp_commands *list, const vsp_gl_destination *destination, vsp_error *error) {
    bool succeeded = true;
    for (int32_t i = 0; i < list->command_count; i++) {
        if (!run(device, effects, list, &list->commands[i], destination, succeeded ? error : NULL)) {
            vsp_renderer_lose_texture(renderer, list->commands[i].texture);
            succeeded = false;
        }
    }
    return succeeded;
}
