#include "fighter.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace {

constexpr int64_t fade_ns = 80'000'000;
constexpr float revival_seconds = 3;

} // namespace

Fighter::Fighter(vsp_clip *clip, const Role &role)
    : role_(role), player_(checked(vsp_player_create, clip, nullptr)), position_(role.home),
      destination_(role.home) {
    vsp_play_options forever = looping();
    checked(vsp_player_play, player_.get(), "idle", &forever);
    // These answer the player's input, so they must show on the very next update.
    checked(vsp_player_keep_ready, player_.get(), "attack", nullptr);
    checked(vsp_player_keep_ready, player_.get(), "hit", nullptr);
    checked(vsp_player_wait, player_.get(), VSP_FOREVER);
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
        target_ = &target;
        act("attack");
    }
}

void Fighter::take_hit(int damage) {
    health_ = std::max(health_ - damage, 0);
    target_ = nullptr;
    destination_ = role_.home;
    position_.x += role_.is_foe ? 24 : -24;
    is_reeling_ = true;
    flash_ = 1;
    act("hit");
}

void Fighter::update(float seconds, const std::function<void(Fighter &target)> &strike) {
    auto event = vsp_sized<vsp_event>();
    while (vsp_player_poll_event(player_.get(), &event)) {
        std::string_view name = event.name;
        if (event.type == VSP_EVENT_ERROR) {
            throw std::runtime_error(event.name);
        }
        if (event.type == VSP_EVENT_FRAME && name == "charge" && target_) {
            ImVec2 goal = target_->role_.home;
            destination_ = {goal.x + role_.reach * role_.scale * (role_.is_foe ? 1 : -1), goal.y + 6};
        } else if (event.type == VSP_EVENT_FRAME && name == "strike" && target_) {
            strike(*target_);
        } else if (event.type == VSP_EVENT_FRAME && name == "recover") {
            is_reeling_ = false;
        } else if (event.type == VSP_EVENT_FINISHED && name == "attack") {
            target_ = nullptr;
            destination_ = role_.home;
        }
    }
    move(seconds);
}

void Fighter::move(float seconds) {
    float ease = 1 - std::exp(-11 * seconds);
    position_.x += (destination_.x - position_.x) * ease;
    position_.y += (destination_.y - position_.y) * ease;
    flash_ = std::max(flash_ - seconds * 4, 0.0f);
    opacity_ = std::clamp(opacity_ + seconds * (health_ > 0 ? 2 : -1.5f), 0.0f, 1.0f);
    vsp_player_set_hidden(player_.get(), opacity_ == 0);
    fallen_seconds_ = health_ > 0 ? 0 : fallen_seconds_ + seconds;
    if (fallen_seconds_ > revival_seconds) {
        health_ = full_health;
    }
}

vsp_gl_placement Fighter::placement(ImVec2 feet, float scale) const {
    ImVec4 tint = role_.tint;
    tint.w = opacity_;
    vsp_gl_placement placement = placed_at(feet, scale, tint);
    placement.flip_x = role_.is_foe;
    placement.flash[0] = placement.flash[1] = placement.flash[2] = 1;
    placement.flash[3] = 0.9f * flash_;
    return placement;
}

void Fighter::draw(vsp_gl *gl, uint32_t outline) const {
    vsp_gl_placement at = placement(position_, role_.scale);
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
    vsp_gl_placement at = placement(position_, role_.scale);
    // More than half opaque: its shadow and its glow do not count.
    return health_ > 0 && vsp_gl_get_alpha(player_.get(), &at, &camera, point.x, point.y) > 128;
}
