// The game's rules and sprites: two heroes against two foes, who strike back and never stay down.
#pragma once

#include "camera.h"
#include "crowd.h"
#include "fighter.h"

#include <string>

class Battle {
public:
    struct Damage {
        ImVec2 position;
        int amount;
        float age_seconds;
    };

    // `folder` holds the clips.
    Battle(vsp_engine *engine, vsp_gl *gl, std::string folder);

    // Selects the hero at a point of the screen, or attacks the foe there.
    void click(ImVec2 point);
    void click_fighter(int number);
    void zoom(ImVec2 point, float notches);
    void select_next_hero();
    void attack_nearest_foe();
    void cast_spell();

    // Call after vsp_engine_update.
    void update(float seconds);
    void draw(vsp_gl *gl, ImVec2 pointer);

    const std::vector<Fighter> &fighters() const {
        return fighters_;
    }
    const Fighter &selected() const {
        return *selected_;
    }
    const std::vector<Damage> &damages() const {
        return damages_;
    }
    Crowd &crowd() {
        return crowd_;
    }
    const Camera &camera() const {
        return camera_;
    }

private:
    ClipHandle open(const char *name) const;
    Fighter *pick(ImVec2 point);
    // Null if that side has nobody standing.
    Fighter *choose(bool is_foe, bool prefer_front);
    void hurt(Fighter &target, float least, float most);
    void update_spell(float seconds);
    void strike_back(float seconds);
    void move_camera(float seconds);

    vsp_engine *engine_;
    std::string folder_;
    PlayerHandle backdrop_, spell_;
    Crowd crowd_;
    std::vector<Fighter> fighters_;
    Fighter *selected_;
    std::vector<Damage> damages_;
    Dice dice_;
    uint32_t outline_;
    Camera camera_;
    Camera chosen_view_; // The wheel's, to which the camera returns.
    bool is_casting_ = false;
    float darkness_ = 0;
    float shake_ = 0;
    float revenge_in_seconds_ = 0; // 0: the foes have nothing to answer.
};
