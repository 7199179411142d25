#include "fighter.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace {

constexpr int64_t fade_ns = 80'000'000;
constexpr float revival_seconds = 3;
constexpr float weapon_tilt = 0.3f; // Radians up from the way that the hand faces.

} // namespace

Fighter::Fighter(vsp_clip *clip, const Role &role)
    : role_(role), player_(checked(vsp_player_create, clip, nullptr)), now_{role.home, role.home} {
    vsp_play_options forever = looping();
    checked(vsp_player_play, player_.get(), "idle", &forever);
    // These answer the player's input, so they must show on the very next update.
    checked(vsp_player_keep_ready, player_.get(), "attack", nullptr);
    checked(vsp_player_keep_ready, player_.get(), "hit", nullptr);
    checked(vsp_player_wait, player_.get(), VSP_FOREVER);
}

Fighter::Saved Fighter::save() const {
    return {now_, save_player(player_)};
}

// The animation comes back with its queue and fade, so the events that drive the rules follow as they would
// have.
void Fighter::load(const Saved &saved) {
    now_ = saved.state;
    restore_player(player_, saved.animation);
    vsp_player_set_hidden(player_.get(), now_.opacity == 0);
}

// Fades out of wherever the idle loop had got to, and goes back to it afterwards with no seam.
void Fighter::act(const char *segment) {
    auto once = vsp_sized<vsp_play_options>();
    once.fade_ns = fade_ns;
    vsp_play_options forever = looping();
    checked(vsp_player_play, player_.get(), segment, &once);
    checked(vsp_player_queue, player_.get(), "idle", &forever);
}

void Fighter::attack(Fighter &target) {
    if (is_ready()) {
        now_.target = &target;
        act("attack");
    }
}

void Fighter::take_hit(int damage) {
    now_.health = std::max(now_.health - damage, 0);
    now_.target = nullptr;
    now_.destination = role_.home;
    now_.position.x += role_.is_foe ? 24 : -24;
    now_.is_reeling = true;
    now_.flash = 1;
    act("hit");
}

void Fighter::update(float seconds, const std::function<void(Fighter &target)> &strike) {
    auto event = vsp_sized<vsp_event>();
    while (vsp_player_poll_event(player_.get(), &event)) {
        std::string_view name = event.name;
        if (event.type == VSP_EVENT_ERROR) {
            throw std::runtime_error(event.name);
        }
        if (event.type == VSP_EVENT_FRAME && name == "charge" && now_.target) {
            ImVec2 goal = now_.target->role_.home;
            now_.destination = {goal.x + role_.reach * role_.scale * (role_.is_foe ? 1 : -1), goal.y + 6};
        } else if (event.type == VSP_EVENT_FRAME && name == "strike" && now_.target) {
            strike(*now_.target);
        } else if (event.type == VSP_EVENT_FRAME && name == "recover") {
            now_.is_reeling = false;
        } else if (event.type == VSP_EVENT_FINISHED && name == "attack") {
            now_.target = nullptr;
            now_.destination = role_.home;
        }
    }
    move(seconds);
}

void Fighter::move(float seconds) {
    float ease = 1 - std::exp(-11 * seconds);
    now_.position.x += (now_.destination.x - now_.position.x) * ease;
    now_.position.y += (now_.destination.y - now_.position.y) * ease;
    now_.flash = std::max(now_.flash - seconds * 4, 0.0f);
    now_.opacity = std::clamp(now_.opacity + seconds * (now_.health > 0 ? 2 : -1.5f), 0.0f, 1.0f);
    vsp_player_set_hidden(player_.get(), now_.opacity == 0);
    now_.fallen_seconds = now_.health > 0 ? 0 : now_.fallen_seconds + seconds;
    if (now_.fallen_seconds > revival_seconds) {
        now_.health = full_health;
    }
}

vsp_gl_placement Fighter::placement(ImVec2 feet, float scale) const {
    ImVec4 tint = role_.tint;
    tint.w = now_.opacity;
    vsp_gl_placement placement = placed_at(feet, scale, tint);
    placement.flip_x = role_.is_foe;
    placement.flash[0] = placement.flash[1] = placement.flash[2] = 1;
    placement.flash[3] = 0.9f * now_.flash;
    return placement;
}

void Fighter::draw(vsp_gl *gl, uint32_t outline, const vsp_player *weapon) const {
    vsp_gl_placement at = placement(now_.position, role_.scale);
    // The point of the frame on show, so that the weapon stays in the hand even if a frame is late.
    vsp_shape hand;
    if (vsp_gl_get_shape(player_.get(), VSP_SHAPE_POINT, "hand", VSP_ON_SHOW, &at, nullptr, &hand)) {
        vsp_gl_placement held = placement({hand.x, hand.y}, role_.scale);
        held.depth = at.depth + 0.5f;
        held.flip_x = false;
        held.flip_y = role_.is_foe;
        held.rotation = hand.rotation + (role_.is_foe ? weapon_tilt : -weapon_tilt);
        checked(vsp_gl_draw, gl, weapon, &held);
    }

    at.effect = outline;
    at.effect_padding = 4;
    at.effect_values[0] = 1;
    at.effect_values[1] = role_.is_foe ? 0.3f : 0.86f;
    at.effect_values[2] = 0.35f;
    at.effect_values[3] = 4;
    checked(vsp_gl_draw, gl, player_.get(), &at);
}

void Fighter::draw_face(vsp_gl *gl, ImVec2 centre) const {
    constexpr float scale = 0.5f;
    float ahead = role_.face.x * (role_.is_foe ? -1 : 1);
    vsp_gl_placement at = placement({centre.x - ahead * scale, centre.y - role_.face.y * scale}, scale);
    checked(vsp_gl_draw, gl, player_.get(), &at);
}

bool Fighter::covers(const vsp_gl_camera &camera, ImVec2 point) const {
    vsp_gl_placement at = placement(now_.position, role_.scale);
    // More than half opaque: its shadow and its glow do not count.
    return now_.health > 0 && vsp_gl_get_alpha(player_.get(), &at, &camera, point.x, point.y) > 128;
}
