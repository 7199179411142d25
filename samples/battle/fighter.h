// A creature driven by its clip: segments say what it does, and events say when that takes effect.
#pragma once

#include "scene.h"

#include <functional>

class Fighter {
public:
    struct Role {
        const char *name;
        ImVec2 home;
        float scale;
        float reach;  // How far in front of its feet its attack lands, on its canvas.
        float height; // Of its head, on its canvas.
        ImVec2 face;  // From its feet, on its canvas.
        bool is_foe;  // Foes face left.
        ImVec4 tint = {1, 1, 1, 1};
    };
    static constexpr int full_health = 100;

    // All that changes in play, but for the animation.
    struct State {
        ImVec2 position, destination;
        Fighter *target = nullptr;
        int health = full_health;
        bool is_reeling = false;
        float flash = 0;
        float opacity = 1;
        float fallen_seconds = 0;
    };
    struct Saved {
        State state;
        SavedPlayer animation;
    };

    Fighter(vsp_clip *clip, const Role &role);

    Saved save() const;
    void load(const Saved &saved);

    void attack(Fighter &target);
    void take_hit(int damage);

    // Calls `strike` when an attack reaches the frame on which it lands.
    void update(float seconds, const std::function<void(Fighter &target)> &strike);
    // `outline` is an effect, or 0. It holds the weapon if its clip has a point named "hand".
    void draw(vsp_gl *gl, uint32_t outline, const vsp_player *weapon) const;
    void draw_face(vsp_gl *gl, ImVec2 centre) const;

    // Whether its picture is solid at a point of the screen.
    bool covers(const vsp_gl_camera &camera, ImVec2 point) const;

    bool is_ready() const {
        return !now_.target && !now_.is_reeling && now_.health > 0;
    }
    bool is_attacking() const {
        return now_.target;
    }
    const Role &role() const {
        return role_;
    }
    int health() const {
        return now_.health;
    }
    float opacity() const {
        return now_.opacity;
    }
    ImVec2 feet() const {
        return now_.position;
    }
    ImVec2 head() const {
        return {now_.position.x, now_.position.y - role_.height * role_.scale};
    }

private:
    vsp_gl_placement placement(ImVec2 feet, float scale) const;
    void act(const char *segment);
    void move(float seconds);

    Role role_;

    PlayerHandle player_;
    State now_;
};
