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

    // All that changes in play, but for the fighters and the soldiers.
    struct State {
        Fighter *selected = nullptr;
        std::vector<Damage> damages;
        Dice dice;
        Camera camera;
        bool is_casting = false;
        float darkness = 0;
        float shake = 0;
        float hit_stop_seconds = 0;
        float revenge_in_seconds = 0; // 0: the foes have nothing to answer.
    };
    // For this Battle only, as it points at fighters.
    struct Saved {
        State state;
        std::vector<Fighter::Saved> fighters;
        SavedPlayer spell, weapon;
        std::vector<SavedPlayer> soldiers;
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

    Saved save() const;
    void load(const Saved &saved);
    void set_paused(bool is_paused);
    bool is_paused() const {
        return is_paused_;
    }
    ClipHandle open(const char *name) const;

    // Call after vsp_engine_update.
    void update(float seconds);
    void draw(vsp_gl *gl, ImVec2 pointer);

    const std::vector<Fighter> &fighters() const {
        return fighters_;
    }
    const Fighter &selected() const {
        return *now_.selected;
    }
    const std::vector<Damage> &damages() const {
        return now_.damages;
    }
    const vsp_player *backdrop() const {
        return backdrop_.get();
    }
    Crowd &crowd() {
        return crowd_;
    }
    const Camera &camera() const {
        return now_.camera;
    }

private:
    void set_clocks();
    Fighter *pick(ImVec2 point);
    // Null if that side has nobody standing.
    Fighter *choose(bool is_foe, bool prefer_front);
    void hurt(Fighter &target, float least, float most);
    void play(float seconds);
    void update_spell(float seconds);
    void strike_back(float seconds);
    void move_camera(float seconds);

    vsp_engine *engine_;
    std::string folder_;
    PlayerHandle backdrop_, spell_, weapon_;
    Crowd crowd_;
    std::vector<Fighter> fighters_;
    uint32_t outline_;
    Camera chosen_view_; // The wheel's, to which the camera returns.
    State now_;
    bool is_paused_ = false;
};
