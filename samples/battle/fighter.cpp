#include "fighter.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace {

constexpr int64_t fade_ns = 80'000'000;
constexpr float revival_seconds = 3;

} // namespace

Fighter::Fighter(vsp_clip *clip, const Role &role)
    : role_(role), info_(vsp_clip_get_info(clip)), player_(checked(vsp_player_create, clip, nullptr)),
      position_(role.home), destination_(role.home) {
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

void Fighter::draw(vsp_gl *gl, bool is_highlighted) const {
    ImVec4 tint = role_.tint;
    tint.w = opacity_;
    vsp_gl_placement placement = placed_at(position_, role_.scale, tint);
    placement.flip_x = role_.is_foe;
    checked(vsp_gl_draw, gl, player_.get(), &placement);

    // The same picture again, added, makes it glow.
    placement.additive = true;
    placement.tint[3] *= std::max(flash_, is_highlighted ? 0.3f : 0);
    if (placement.tint[3] > 0) {
        checked(vsp_gl_draw, gl, player_.get(), &placement);
    }
}

bool Fighter::covers(ImVec2 point) const {
    float x = (point.x - position_.x) / role_.scale * (role_.is_foe ? -1 : 1) + info_->pivot_x;
    float y = (point.y - position_.y) / role_.scale + info_->pivot_y;
    // More than half opaque: its shadow and its glow do not count.
    return health_ > 0 && vsp_player_get_alpha(player_.get(), x, y) > 128;
}
