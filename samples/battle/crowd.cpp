#include "crowd.h"

#include <algorithm>
#include <cmath>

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
        for (const Critter &other : critters_) {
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
        ImColor tint = ImColor::HSV(dice_.between(0.1f, 0.98f), 0.5f, 0.78f + 0.22f * std::sqrt(nearness));
        vsp_gl_placement placement = placed_at(seat, 0.36f + 0.62f * nearness, tint);
        placement.flip_x = seat.x > scene_width / 2;
        critters_.push_back({std::move(player), placement});
    }
}

void Crowd::draw(vsp_gl *gl) const {
    for (const Critter &critter : critters_) {
        checked(vsp_gl_draw, gl, critter.player.get(), &critter.placement);
    }
}
