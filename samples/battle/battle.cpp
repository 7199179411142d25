#include "battle.h"

#include <algorithm>
#include <cmath>

namespace {

// A rim of the colour `values.rgb`, `values.w` pixels wide, round what is more than half opaque.
constexpr const char *outline_code = R"(
vec4 vsp_effect(vec2 position, vec4 values) {
    vec2 reach = vec2(values.w, 0.0);
    float near = max(max(vsp_sample(position + reach).a, vsp_sample(position - reach).a),
                     max(vsp_sample(position + reach.yx).a, vsp_sample(position - reach.yx).a));
    vec4 own = vsp_sample(position);
    return own + vec4(values.rgb, 1.0) * smoothstep(0.6, 0.9, near) * (1.0 - own.a);
})";

} // namespace

Battle::Battle(vsp_engine *engine, vsp_gl *gl, std::string folder)
    : engine_(engine), folder_(std::move(folder)),
      backdrop_(checked(vsp_player_create, open("backdrop").get(), nullptr)),
      spell_(checked(vsp_player_create, open("spell").get(), nullptr)), crowd_(open("critter")),
      outline_(checked(vsp_gl_add_effect, gl, outline_code)) {
    checked(vsp_player_wait, backdrop_.get(), VSP_FOREVER);
    vsp_player_set_hidden(spell_.get(), true);
    checked(vsp_player_keep_ready, spell_.get(), nullptr, nullptr);

    ClipHandle wraith = open("wraith");
    fighters_.emplace_back(open("creature").get(),
                           Fighter::Role{"Dragon", {420, 622}, 1, 370, 350, {95, -245}, false});
    fighters_.emplace_back(wraith.get(),
                           Fighter::Role{"Wraith", {140, 560}, 0.85f, 290, 330, {15, -240}, false});
    fighters_.emplace_back(open("golem").get(),
                           Fighter::Role{"Golem", {870, 622}, 1.05f, 270, 330, {50, -232}, true});
    fighters_.emplace_back(
        wraith.get(),
        Fighter::Role{"Shade", {1150, 560}, 0.85f, 290, 330, {15, -240}, true, {1, 0.62f, 0.42f, 1}});
    selected_ = &fighters_[0];
}

ClipHandle Battle::open(const char *name) const {
    return ClipHandle(
        checked(vsp_clip_open_file, engine_, (folder_ + "/" + name + ".webm").c_str(), nullptr));
}

Fighter *Battle::pick(ImVec2 point) {
    Fighter *nearest = nullptr;
    for (Fighter &fighter : fighters_) {
        if (fighter.covers(camera_.for_batch(), point) &&
            (!nearest || fighter.feet().y > nearest->feet().y)) {
            nearest = &fighter;
        }
    }
    return nearest;
}

Fighter *Battle::choose(bool is_foe, bool prefer_front) {
    Fighter *choice = nullptr;
    for (Fighter &fighter : fighters_) {
        if (fighter.role().is_foe == is_foe && fighter.health() > 0 && !(choice && prefer_front)) {
            choice = &fighter;
        }
    }
    return choice;
}

void Battle::click(ImVec2 point) {
    if (const Fighter *picked = pick(point)) {
        click_fighter(static_cast<int>(picked - fighters_.data()));
    }
}

void Battle::click_fighter(int number) {
    Fighter &picked = fighters_.at(number);
    if (picked.health() > 0 && picked.role().is_foe) {
        selected_->attack(picked);
    } else if (picked.health() > 0) {
        selected_ = &picked;
    }
}

void Battle::zoom(ImVec2 point, float notches) {
    chosen_view_ = {{std::clamp(point.x, 0.0f, scene_width), std::clamp(point.y, 0.0f, scene_height)},
                    std::clamp(chosen_view_.zoom + 0.25f * notches, 1.0f, 3.0f)};
}

void Battle::select_next_hero() {
    selected_ = &fighters_[selected_ == &fighters_[0] ? 1 : 0];
}

void Battle::attack_nearest_foe() {
    if (Fighter *foe = choose(true, true)) {
        selected_->attack(*foe);
    }
}

void Battle::cast_spell() {
    if (!is_casting_) {
        is_casting_ = true;
        vsp_player_set_hidden(spell_.get(), false);
        checked(vsp_player_play, spell_.get(), nullptr, nullptr);
    }
}

void Battle::hurt(Fighter &target, float least, float most) {
    if (target.health() == 0) {
        return;
    }
    int amount = static_cast<int>(dice_.between(least, most));
    target.take_hit(amount);
    damages_.push_back({target.head(), amount, 0});
    shake_ = 1;
    if (target.role().is_foe) {
        revenge_in_seconds_ = 1.1f;
    }
}

void Battle::update(float seconds) {
    for (Fighter &fighter : fighters_) {
        fighter.update(seconds, [this](Fighter &target) { hurt(target, 18, 34); });
    }
    update_spell(seconds);
    strike_back(seconds);
    move_camera(seconds);
    for (Damage &damage : damages_) {
        damage.age_seconds += seconds;
    }
    while (!damages_.empty() && damages_.front().age_seconds >= 1) {
        damages_.erase(damages_.begin());
    }
}

// It leans in on an attack, and jolts with a blow.
void Battle::move_camera(float seconds) {
    Camera goal = chosen_view_;
    for (const Fighter &fighter : fighters_) {
        if (fighter.is_attacking() && chosen_view_.zoom == 1) {
            goal = {{fighter.feet().x, 480}, 1.05f};
        }
    }
    shake_ = std::max(shake_ - seconds * 4, 0.0f);
    goal.zoom += 0.12f * shake_ * std::abs(std::sin(shake_ * 9));
    float ease = 1 - std::exp(-8 * seconds);
    camera_.focus.x += (goal.focus.x - camera_.focus.x) * ease;
    camera_.focus.y += (goal.focus.y - camera_.focus.y) * ease;
    camera_.zoom += (goal.zoom - camera_.zoom) * ease;
}

void Battle::update_spell(float seconds) {
    auto event = vsp_sized<vsp_event>();
    while (vsp_player_poll_event(spell_.get(), &event)) {
        if (event.type == VSP_EVENT_FRAME) {
            for (Fighter &fighter : fighters_) {
                if (fighter.role().is_foe) {
                    hurt(fighter, 35, 55);
                }
            }
        } else if (event.type == VSP_EVENT_FINISHED) {
            is_casting_ = false;
            vsp_player_set_hidden(spell_.get(), true);
        }
    }
    darkness_ = std::clamp(darkness_ + seconds * (is_casting_ ? 2 : -2), 0.0f, 0.55f);
}

void Battle::strike_back(float seconds) {
    if (revenge_in_seconds_ <= 0 || (revenge_in_seconds_ -= seconds) > 0) {
        return;
    }
    Fighter *foe = choose(true, dice_.between(0, 1) < 0.5f);
    Fighter *hero = choose(false, dice_.between(0, 1) < 0.6f);
    if (foe && hero) {
        foe->attack(*hero);
    }
}

void Battle::draw(vsp_gl *gl, ImVec2 pointer) {
    float light = 1 - darkness_;
    vsp_gl_placement backdrop = placed_at({0, 0}, 1, {light, light, light, 1});
    checked(vsp_gl_draw, gl, backdrop_.get(), &backdrop);
    crowd_.draw(gl);
    const Fighter *pointed = pick(pointer);
    for (const Fighter &fighter : fighters_) {
        fighter.draw(gl, &fighter == pointed ? outline_ : 0);
    }
    vsp_gl_placement spell = placed_at({scene_width / 2, scene_height / 2}, 2);
    spell.depth = scene_height * 2;
    checked(vsp_gl_draw, gl, spell_.get(), &spell);
    vsp_gl_camera camera = camera_.for_batch();
    checked(vsp_gl_flush_with, gl, &camera);
}
