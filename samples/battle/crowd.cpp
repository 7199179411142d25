#include "crowd.h"

#include <algorithm>
#include <cmath>

namespace {

// The clip's mask "team" marks their helmets and shields.
constexpr vsp_recolor heroes_color = {"team", {0.2f, 0.5f, 1, 1}};
constexpr vsp_recolor foes_color = {"team", {1, 0.16f, 0.14f, 1}};

} // namespace

// On the grass round the arena: the roomiest of a few tries, so that they spread out.
ImVec2 Crowd::find_seat() {
    ImVec2 best;
    float most_room = -1;
    for (int tries = 0; tries < 8;) {
        float distance = dice_.between(0, 1);
        ImVec2 seat(dice_.between(0, scene_width), 440 + 290 * distance * distance);
        if (std::hypot((seat.x - 640) / 590, (seat.y - 592) / 112) < 1) {
            continue;
        }
        float room = scene_width;
        for (const Soldier &other : soldiers_) {
            room = std::min(room, std::hypot(other.placement.x - seat.x, other.placement.y - seat.y));
        }
        room /= seat.y - 330;
        if (room > most_room) {
            most_room = room;
            best = seat;
        }
        tries++;
    }
    return best;
}

void Crowd::add(int count) {
    vsp_play_options forever = looping();
    for (int added = 0; added < count; added++) {
        PlayerHandle player(checked(vsp_player_create, clip_.get(), nullptr));
        checked(vsp_player_play, player.get(), nullptr, &forever);
        vsp_player_seek(player.get(),
                        static_cast<int>(dice_.between(0, vsp_clip_get_info(clip_.get())->frame_count)));
        vsp_player_set_speed(player.get(), dice_.between(0.7f, 1.2f));
        vsp_player_set_priority(player.get(), -1);
        vsp_player_set_clock(player.get(), crowd_clock);

        ImVec2 seat = find_seat();
        float nearness = (seat.y - 440) / 290;
        float light = 0.78f + 0.22f * std::sqrt(nearness);
        vsp_gl_placement placement = placed_at(seat, 0.36f + 0.62f * nearness, {light, light, light, 1});
        bool is_foe = seat.x > scene_width / 2;
        placement.flip_x = is_foe;
        placement.recolor[0] = is_foe ? foes_color : heroes_color;
        soldiers_.push_back({std::move(player), placement});
    }
}

std::vector<SavedPlayer> Crowd::save() const {
    std::vector<SavedPlayer> saved(soldiers_.size());
    for (size_t i = 0; i < saved.size(); i++) {
        saved[i] = save_player(soldiers_[i].player);
    }
    return saved;
}

void Crowd::load(const std::vector<SavedPlayer> &saved) {
    for (size_t i = 0; i < std::min(saved.size(), soldiers_.size()); i++) {
        restore_player(soldiers_[i].player, saved[i]);
    }
}

void Crowd::draw(vsp_gl *gl) const {
    for (const Soldier &soldier : soldiers_) {
        checked(vsp_gl_draw, gl, soldier.player.get(), &soldier.placement);
    }
}
