#include "render/mix.h"

/* Paints the layers into a target of the slot's own, and shows that. */
static bool show_mix(vsp_render_store *store, vsp_render_slot *slot, vsp_render_clip *clip,
                     const vsp_render_layer layers[2], vsp_rect bounds, vsp_rect whole, vsp_error *error) {
    vsp_render_gpu *gpu = store->gpu;
    vsp_render_picture **pictures = slot->pictures;
    VSP_ASSERT(!pictures[VSP_PLACE_MIXED] && !pictures[VSP_PLACE_STRAIGHTENED]);
    pictures[VSP_PLACE_MIXED] =
        vsp_render_store_add_target(store, clip, VSP_RENDER_MIXED, bounds, whole, error);
    if (!pictures[VSP_PLACE_MIXED] ||
        !vsp_render_paint_mix(gpu, &pictures[VSP_PLACE_MIXED]->image, layers, error)) {
        return false;
    }
    if (!clip->is_straight || gpu->options.target == VSP_TARGET_NONE) {
        slot->shown = pictures[VSP_PLACE_MIXED];
        return true;
    }
    pictures[VSP_PLACE_STRAIGHTENED] =
        vsp_render_store_add_target(store, clip, VSP_RENDER_STRAIGHTENED, bounds, whole, error);
    if (!pictures[VSP_PLACE_STRAIGHTENED] ||
        !vsp_render_paint_straight(gpu, &pictures[VSP_PLACE_STRAIGHTENED]->image,
                                   &pictures[VSP_PLACE_MIXED]->image, error)) {
        return false;
    }
    slot->shown = pictures[VSP_PLACE_STRAIGHTENED];
    return true;
}

static bool show_fade_from_cpu(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                               vsp_rect whole, vsp_error *error) {
    vsp_render_purpose purpose = slot->clip->is_straight ? VSP_RENDER_STRAIGHTENED : VSP_RENDER_MIXED;
    slot->pictures[VSP_PLACE_MIXED] =
        vsp_render_store_add_target(store, slot->clip, purpose, view->bounds, whole, error);
    bool is_painted = slot->pictures[VSP_PLACE_MIXED] &&
                      vsp_render_paint_view(store->gpu, &slot->pictures[VSP_PLACE_MIXED]->image, view, error);
    slot->shown = is_painted ? slot->pictures[VSP_PLACE_MIXED] : NULL;
    return is_painted;
}

bool vsp_render_show_fade(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                          vsp_error *error) {
    vsp_rect fading = view->fade_frame->trim;
    fading.x += view->fade_offset_x;
    fading.y += view->fade_offset_y;
    vsp_rect whole = vsp_rect_union(view->frame->trim, vsp_rect_intersect(fading, slot->clip->canvas));
    if (!store->gpu->abilities.has_shaders) {
        return show_fade_from_cpu(store, slot, view, whole, error);
    }
    vsp_render_layer layers[2] = {
        {.weight = 1 - view->fade_weight},
        {.weight = view->fade_weight, .offset = {(float)view->fade_offset_x, (float)view->fade_offset_y}}};
    for (int place = VSP_PLACE_FRAME; place <= VSP_PLACE_FADING; place++) {
        layers[place].image = slot->pictures[place] ? &slot->pictures[place]->image : NULL;
    }
    return show_mix(store, slot, slot->clip, layers, view->bounds, whole, error);
}

bool vsp_render_show_frame(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error) {
    const vsp_render_picture *picture = slot->pictures[VSP_PLACE_FRAME];
    const vsp_render_options *options = &store->gpu->options;
    bool wants_target = slot->wants_target || options->own_batch;
    if (!wants_target || vsp_render_is_target(&picture->image) || options->target == VSP_TARGET_NONE) {
        slot->shown = picture;
        return true;
    }
    return show_mix(store, slot, picture->clip,
                    (vsp_render_layer[2]){{.image = &picture->image, .weight = 1}}, picture->bounds,
                    picture->clip->trim, error);
}
