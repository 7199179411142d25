#include "gl/draw.h"

#include "gl/painter.h"

static void set_plane_uniforms(vsp_gl_device *device, const vsp_gl_program *program,
                               const vsp_render_run *current) {
    float texels[VSP_RENDER_MAX_UNITS][2];
    vsp_render_color_rule rules[VSP_RENDER_MAX_RULES];
    for (int unit = 0; unit < current->page_count; unit++) {
        texels[unit][0] = 1.0F / current->pages[unit]->width;
        texels[unit][1] = 1.0F / current->pages[unit]->height;
    }
    for (int rule = 0; rule < current->rule_count; rule++) {
        rules[rule] = *current->rules[rule];
    }
    GL(Uniform2fv)(program->texels, current->page_count, (const float *)texels);
    GL(Uniform4fv)(program->rules, 4 * current->rule_count, (const float *)rules);
}

static void draw_run(vsp_gl_device *device, int vectors, const vsp_render_run *current) {
    const vsp_gl_program *program = &device->programs[VSP_GL_BATCH_1];
    while (program->units < current->page_count) {
        program++;
    }
    vsp_gl_use_program(device, program->name);
    vsp_gl_use_vertices(device, device->batch_buffer, vectors);
    /* On a unit left over, the game may have bound the very texture that is being drawn to. */
    for (int unit = 0; unit < program->units; unit++) {
        vsp_gl_bind_texture(device, unit, current->pages[unit < current->page_count ? unit : 0]->name);
    }
    if (vsp_render_draws_planes(&device->gpu)) {
        set_plane_uniforms(device, program, current);
    }
    GL(DrawArrays)
    (GL_TRIANGLES, current->first_sprite * VSP_RENDER_VERTICES_PER_SPRITE,
     current->sprite_count * VSP_RENDER_VERTICES_PER_SPRITE);
    device->gpu.stats.draw_calls++;
}

bool vsp_gl_draw_batch(vsp_gl_device *device, vsp_render_batch *batch, float width, float height,
                       vsp_error *error) {
    if (batch->count == 0) {
        return true;
    }
    vsp_gl_begin_drawing(device, true);
    if (!vsp_render_batch_plan(&device->gpu, batch, (float[]){2 / width, -2 * device->state.up / height})) {
        return VSP_FAIL_MEMORY(error, "the sprite batch");
    }
    if (batch->vertex_bytes > 0) {
        vsp_gl_use_vertices(device, device->batch_buffer, batch->vectors);
        GL(BufferData)
        (GL_ARRAY_BUFFER, (GLsizeiptr)batch->vertex_bytes, batch->vertices.data, GL_STREAM_DRAW);
    }
    for (int32_t i = 0; i < batch->run_count; i++) {
        const vsp_render_run *run = (const vsp_render_run *)batch->runs.data + i;
        if (run->fade) {
            vsp_gl_draw_mix(device, &run->fade->mix, run->fade->sprite.quad, &run->outline, run->tint);
        } else {
            draw_run(device, batch->vectors, run);
        }
    }
    return true;
}
