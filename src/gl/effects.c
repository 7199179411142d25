#include "gl/effects.h"

#include <string.h>

static void unload(vsp_gl_device *device, vsp_gl_effect *effect) {
    for (int pipeline = 0; pipeline < VSP_PIPELINES; pipeline++) {
        vsp_gl_program_delete(device, &effect->programs[pipeline]);
    }
}

uint32_t vsp_gl_effects_add(vsp_gl_device *device, vsp_gl_effects *effects, const char *code,
                            vsp_error *error) {
    size_t code_bytes = strlen(code) + 1;
    vsp_gl_effect *effect = vsp_take_zeroed(&device->allocator, sizeof *effect + code_bytes);
    if (!effect) {
        return VSP_FAIL_MEMORY(error, "the effect");
    }
    memcpy(effect->code, code, code_bytes);
    effect->size_bytes = sizeof *effect + code_bytes;
    effect->number = ++effects->last_number;
    effect->next = effects->first;
    effects->first = effect;
    bool built = vsp_gl_programs_build_effect(device, effect->programs, effect->code, error);
    vsp_gl_restore_state(device);
    if (!built) {
        vsp_gl_effects_remove(device, effects, effect->number);
    }
    return built ? effects->last_number : 0;
}

vsp_gl_effect *vsp_gl_effects_find(const vsp_gl_effects *effects, uint32_t number) {
    vsp_gl_effect *effect = number ? effects->first : NULL;
    while (effect && effect->number != number) {
        effect = effect->next;
    }
    return effect;
}

void vsp_gl_effects_remove(vsp_gl_device *device, vsp_gl_effects *effects, uint32_t number) {
    for (vsp_gl_effect **link = &effects->first; *link; link = &(*link)->next) {
        vsp_gl_effect *effect = *link;
        if (effect->number == number) {
            *link = effect->next;
            unload(device, effect);
            vsp_give_back(&device->allocator, effect, effect->size_bytes);
            return;
        }
    }
}

void vsp_gl_effects_unload(vsp_gl_device *device, vsp_gl_effects *effects) {
    for (vsp_gl_effect *effect = effects->first; effect; effect = effect->next) {
        unload(device, effect);
    }
}

bool vsp_gl_effects_build(vsp_gl_device *device, vsp_gl_effects *effects, vsp_error *error) {
    bool built = true;
    for (vsp_gl_effect *effect = effects->first; built && effect; effect = effect->next) {
        built = vsp_gl_programs_build_effect(device, effect->programs, effect->code, error);
    }
    vsp_gl_restore_state(device);
    return built;
}
