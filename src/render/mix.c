#include "render/mix.h"

#include "render/fills.h"

typedef struct mix {
    const vsp_view *view; /* NULL for a frame alone. */
    vsp_render_clip *clip;
    vsp_rect bounds, whole;
    bool is_shared;             /* It depends only on one frame and its colours. */
    vsp_render_layer layers[2]; /* By place. */
} mix;

static const vsp_frame *frame_at(const mix *plan, int place) {
    return !plan->view ? NULL : place == VSP_PLACE_FADING ? plan->view->fade_frame : plan->view->frame;
}

static bool paint(vsp_render_store *store, vsp_render_slot *slot, const mix *plan, int place,
                  vsp_error *error) {
    VSP_ASSERT(!slot->pictures[place]);
    slot->pictures[place] =
        vsp_render_store_add_target(store, plan->clip, VSP_RENDER_MIXED, plan->bounds, plan->whole, error);
    const vsp_render_image *target = slot->pictures[place] ? &slot->pictures[place]->image : NULL;
    if (!target || !vsp_render_paint_layers(store->gpu, target, plan->layers, error)) {
        return false;
    }
    vsp_slot_quad quad;
    for (int cursor = 0; plan->view && vsp_slots_next(plan->view, &cursor, &quad);) {
        const vsp_render_texture *fill = NULL;
        if ((quad.look->fill.pixels && !(fill = vsp_render_fills_get(store, slot, quad.look, error))) ||
            !vsp_render_paint_slot(store->gpu, target, &plan->layers[quad.is_fading], &quad, fill, error)) {
            return false;
        }
    }
    return vsp_render_end_mix(store->gpu, target, error);
}

/* For the batch, which recolours and has effects. A copy of the masks can read them from a frame that is
 * alone. */
static bool needs_masks(const vsp_render_gpu *gpu, const mix *plan) {
    bool has_masks =
        plan->view ? vsp_render_masked_clip(plan->view) != NULL : plan->layers[0].image->mask_texture != 0;
    return has_masks && (!gpu->options.own_batch || frame_at(plan, VSP_PLACE_FADING));
}

/* The frame that fades out may be of a clip that has the same masks in another order. */
static bool paint_masks(vsp_render_store *store, vsp_render_slot *slot, mix plan, vsp_error *error) {
    for (int place = VSP_PLACE_FRAME; place <= VSP_PLACE_FADING; place++) {
        const vsp_frame *frame = frame_at(&plan, place);
        const vsp_clip_info *ours = frame ? vsp_render_masked_clip(plan.view) : NULL;
        plan.layers[place].pipeline = VSP_PIPELINE_MASKS;
        for (int mask = 0; mask < VSP_MAX_MASKS; mask++) {
            vsp_render_route_mask(plan.layers[place].recolor, mask,
                                  ours ? vsp_find_name(ours->masks, ours->mask_count,
                                                       vsp_clip_get_info(frame->clip)->masks[mask])
                                       : mask);
        }
    }
    return paint(store, slot, &plan, VSP_PLACE_MASKS, error);
}

static bool straighten(vsp_render_store *store, vsp_render_slot *slot, const mix *plan, vsp_error *error) {
    vsp_render_picture **straight = &slot->pictures[VSP_PLACE_STRAIGHTENED];
    *straight = vsp_render_store_add_target(store, plan->clip, VSP_RENDER_STRAIGHTENED, plan->bounds,
                                            plan->whole, error);
    return *straight && vsp_render_paint_straight(store->gpu, &(*straight)->image,
                                                  &slot->pictures[VSP_PLACE_MIXED]->image, error);
}

static bool take_shared(vsp_render_slot *slot, const mix *plan) {
    VSP_EACH (vsp_render_picture, each, &slot->pictures[VSP_PLACE_FRAME]->mixes, in_mixes) {
        vsp_render_picture *parts[] = {each, each->straightened, each->masks};
        bool suits = true;
        for (int i = 0; i < 4; i++) {
            suits &= each->recolor[i] == plan->layers[VSP_PLACE_FRAME].recolor[i];
        }
        for (int i = 0; suits && i < VSP_COUNT_OF(parts); i++) {
            suits = !vsp_render_picture_is_outdated(parts[i]);
        }
        for (int i = 0; suits && i < VSP_COUNT_OF(parts); i++) {
            slot->pictures[VSP_PLACE_MIXED + i] = parts[i];
            if (parts[i]) {
                parts[i]->references++;
            }
        }
        if (suits) {
            return true;
        }
    }
    return false;
}

static void share(const vsp_render_slot *slot, const mix *plan) {
    vsp_render_picture *mixed = slot->pictures[VSP_PLACE_MIXED];
    memcpy(mixed->recolor, plan->layers[VSP_PLACE_FRAME].recolor, sizeof mixed->recolor);
    mixed->straightened = slot->pictures[VSP_PLACE_STRAIGHTENED];
    mixed->masks = slot->pictures[VSP_PLACE_MASKS];
    vsp_list_append(&slot->pictures[VSP_PLACE_FRAME]->mixes, &mixed->in_mixes);
}

/* Shows a target, which it paints unless another slot has the same. */
static bool show_mix(vsp_render_store *store, vsp_render_slot *slot, const mix *plan, vsp_error *error) {
    bool is_straight = plan->clip->is_straight && store->gpu->options.target != VSP_TARGET_NONE;
    if (!plan->is_shared || !take_shared(slot, plan)) {
        if (!paint(store, slot, plan, VSP_PLACE_MIXED, error) ||
            (is_straight && !straighten(store, slot, plan, error)) ||
            (needs_masks(store->gpu, plan) && !paint_masks(store, slot, *plan, error))) {
            return false;
        }
        if (plan->is_shared) {
            share(slot, plan);
        }
    }
    vsp_render_picture *shown = slot->pictures[is_straight ? VSP_PLACE_STRAIGHTENED : VSP_PLACE_MIXED];
    if (slot->pictures[VSP_PLACE_MASKS]) {
        vsp_render_describe_masks(&shown->image, &slot->pictures[VSP_PLACE_MASKS]->image);
    }
    slot->shown = shown;
    return true;
}

static bool show_from_cpu(vsp_render_store *store, vsp_render_slot *slot, const mix *plan, vsp_error *error) {
    vsp_render_purpose purpose = plan->clip->is_straight ? VSP_RENDER_STRAIGHTENED : VSP_RENDER_MIXED;
    vsp_render_picture *mixed =
        vsp_render_store_add_target(store, plan->clip, purpose, plan->bounds, plan->whole, error);
    bool is_painted = mixed && vsp_render_paint_view(store->gpu, &mixed->image, plan->view, error);
    slot->pictures[VSP_PLACE_MIXED] = mixed;
    slot->shown = is_painted ? mixed : NULL;
    return is_painted;
}

static vsp_render_layer describe_layer(const vsp_render_slot *slot, const mix *plan, int place) {
    const vsp_view *view = plan->view;
    vsp_render_layer layer = {.image = slot->pictures[place] ? &slot->pictures[place]->image : NULL,
                              .weight = 1 - view->fade_weight};
    if (place == VSP_PLACE_FADING) {
        layer.weight = view->fade_weight;
        layer.offset = (vsp_vector){(float)view->fade_offset_x, (float)view->fade_offset_y};
    }
    for (int mask = 0; layer.image && mask < VSP_MAX_MASKS; mask++) {
        const float *color = vsp_mask_color(view->look, frame_at(plan, place), mask);
        if (color) {
            layer.pipeline = VSP_PIPELINE_RECOLOR;
            vsp_render_pack_color(layer.recolor, mask, color);
        }
    }
    return layer;
}

bool vsp_render_show_view(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                          vsp_error *error) {
    if (!view->fade_frame && !view->look) {
        return vsp_render_show_frame(store, slot, error);
    }
    mix plan = {.view = view, .clip = slot->clip, .bounds = view->bounds, .whole = view->frame->trim};
    if (view->fade_frame) {
        vsp_rect fading = view->fade_frame->trim;
        fading.x += view->fade_offset_x;
        fading.y += view->fade_offset_y;
        plan.whole = vsp_rect_union(plan.whole, vsp_rect_intersect(fading, slot->clip->canvas));
    }
    if (vsp_render_mixes_on_cpu(store, view)) {
        return show_from_cpu(store, slot, &plan, error);
    }
    for (int place = VSP_PLACE_FRAME; place <= VSP_PLACE_FADING; place++) {
        plan.layers[place] = describe_layer(slot, &plan, place);
    }
    plan.is_shared = !view->fade_frame && !vsp_slots_next(view, &(int){0}, &(vsp_slot_quad){0});
    bool is_plain = plan.is_shared && !plan.layers[VSP_PLACE_FRAME].pipeline;
    return is_plain ? vsp_render_show_frame(store, slot, error) : show_mix(store, slot, &plan, error);
}

bool vsp_render_show_frame(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error) {
    const vsp_render_picture *picture = slot->pictures[VSP_PLACE_FRAME];
    const vsp_render_options *options = &store->gpu->options;
    bool wants_target = slot->wants_target || options->own_batch || options->mipmaps;
    if (!wants_target || vsp_render_is_target(&picture->image) || options->target == VSP_TARGET_NONE) {
        slot->shown = picture;
        return true;
    }
    mix plan = {.clip = picture->clip,
                .bounds = picture->bounds,
                .whole = picture->clip->trim,
                .is_shared = true,
                .layers = {{.image = &picture->image, .weight = 1}}};
    return show_mix(store, slot, &plan, error);
}
