#include "gl/draw.h"

#include "gl/painter.h"

static const vsp_gl_program *program_for(const vsp_gl_device *device, const vsp_gl_effect *effect,
                                         const vsp_render_run *run) {
    const vsp_gl_program *program =
        effect ? &effect->programs[run->source] : device->programs.batch[run->source];
    while (program->units < run->page_count) {
        program++;
    }
    return program;
}

static void use_pages(vsp_gl_device *device, const vsp_gl_program *program, const vsp_render_run *run) {
    vsp_gl_use_program(device, program->name);
    /* On a unit left over, the game may have bound the very texture that is being drawn to. */
    for (int unit = 0; unit < program->units; unit++) {
        vsp_gl_bind_texture(device, unit, run->pages[unit < run->page_count ? unit : 0]->name);
    }
    if (run->source == VSP_RENDER_FROM_PLANES) {
        float texels[VSP_RENDER_MAX_UNITS][2];
        for (int unit = 0; unit < run->page_count; unit++) {
            texels[unit][0] = 1.0F / run->pages[unit]->width;
            texels[unit][1] = 1.0F / run->pages[unit]->height;
        }
        GL(Uniform2fv)(program->texels, run->page_count, (const float *)texels);
        GL(Uniform4fv)(program->rules, 4 * run->rule_count, (const float *)run->rules);
    }
}

static void draw_run(vsp_gl_device *device, const vsp_gl_effect *effect, const vsp_render_run *run) {
    const vsp_gl_program *program = program_for(device, effect, run);
    if (run->source == VSP_RENDER_FROM_FADE) {
        vsp_gl_use_mix(device, program, &run->first_slot->mix, run->first_slot->sprite.quad);
    } else {
        use_pages(device, program, run);
    }
    if (effect) {
        vsp_gl_bind_texture(device, VSP_GL_EFFECT_UNIT, run->style.effect_texture);
    }
    vsp_gl_use_blend(device, run->style.blend);

    bool is_instanced = device->gpu.has_instancing;
    int32_t records = run->sprite_count * (is_instanced ? 1 : VSP_RENDER_VERTICES_PER_SPRITE);
    vsp_gl_fill_vertices(device, &device->records, run->records, records * sizeof *run->records,
                         GL_STREAM_DRAW);
    if (is_instanced) {
        GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, records);
    } else {
        GL(DrawArrays)(GL_TRIANGLES, 0, records);
    }
    device->gpu.stats.draw_calls++;
}

bool vsp_gl_draw_batch(vsp_gl_device *device, vsp_render_batch *batch, const vsp_gl_effects *effects,
                       const vsp_gl_camera *camera, vsp_gl_drawing drawing, vsp_error *error) {
    if (!vsp_render_batch_sort(&device->gpu, batch, error)) {
        return false;
    }
    while (vsp_render_batch_has_run(batch)) {
        vsp_gl_begin_drawing(device, drawing);
        vsp_affine to_clip = vsp_render_camera_to_clip(camera, device->up);
        vsp_render_run run;
        vsp_render_batch_take_run(&device->gpu, batch, &to_clip, &run);
        draw_run(device, vsp_gl_effects_find(effects, run.style.effect), &run);
    }
    return true;
}
