#include "pause_menu.h"

PauseMenu::PauseMenu(vsp_clip *mascot) : mascot_(checked(vsp_player_create, mascot, nullptr)) {
    vsp_play_options forever = looping();
    vsp_player_set_clock(mascot_.get(), menu_clock);
    checked(vsp_player_play, mascot_.get(), nullptr, &forever);
}

void PauseMenu::draw(vsp_gl *gl, const vsp_player *backdrop) const {
    // A grey silhouette of the backdrop, multiplied, dims the whole screen.
    vsp_gl_placement shade = placed_at({0, 0}, 1);
    shade.blend = VSP_GL_BLEND_MULTIPLY;
    shade.flash[0] = shade.flash[1] = shade.flash[2] = 0.35f;
    shade.flash[3] = 1;
    checked(vsp_gl_draw, gl, backdrop, &shade);
    for (float side : {-1.0f, 1.0f}) {
        vsp_gl_placement at = placed_at({scene_width / 2 + 230 * side, 380}, 1.5f, {1, 0.9f, 0.5f, 1});
        at.flip_x = side > 0;
        checked(vsp_gl_draw, gl, mascot_.get(), &at);
    }
    checked(vsp_gl_flush, gl, scene_width, scene_height);
}
