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

    Fighter(vsp_clip *clip, const Role &role);

    void attack(Fighter &target);
    void take_hit(int damage);

    // Calls `strike` when an attack reaches the frame on which it lands.
    void update(float seconds, const std::function<void(Fighter &target)> &strike);
    // `outline` is an effect, or 0.
    void draw(vsp_gl *gl, uint32_t outline) const;
    void draw_face(vsp_gl *gl, ImVec2 centre) const;

    // Whether its picture is solid at a point of the screen.
    bool covers(const vsp_gl_camera &camera, ImVec2 point) const;

    bool is_ready() const {
        return !target_ && !is_reeling_ && health_ > 0;
    }
    bool is_attacking() const {
        return target_;
    }
    const Role &role() const {
        return role_;
    }
    int health() const {
        return health_;
    }
    float opacity() const {
        return opacity_;
    }
    ImVec2 feet() const {
        return position_;
    }
    ImVec2 head() const {
        return {position_.x, position_.y - role_.height * role_.scale};
    }

private:
    vsp_gl_placement placement(ImVec2 feet, float scale) const;
    void act(const char *segment);
    void move(float seconds);

    Role role_;

    PlayerHandle player_;
    ImVec2 position_, destination_;
    Fighter *target_ = nullptr;
    int health_ = full_health;
    bool is_reeling_ = false;
    float flash_ = 0;
    float opacity_ = 1;
    float fallen_seconds_ = 0;
};
