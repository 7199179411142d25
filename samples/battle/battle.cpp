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
      spell_(checked(vsp_player_create, open("spell").get(), nullptr)),
      weapon_(checked(vsp_player_create, open("sword").get(), nullptr)), crowd_(open("soldier")),
      outline_(checked(vsp_gl_add_effect, gl, outline_code)) {
    checked(vsp_player_wait, backdrop_.get(), VSP_FOREVER);
    vsp_player_set_hidden(spell_.get(), true);
    checked(vsp_player_keep_ready, spell_.get(), nullptr, nullptr);
    vsp_play_options forever = looping();
    checked(vsp_player_play, weapon_.get(), nullptr, &forever);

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
    now_.selected = &fighters_[0];
}

ClipHandle Battle::open(const char *name) const {
    return ClipHandle(
        checked(vsp_clip_open_file, engine_, (folder_ + "/" + name + ".webm").c_str(), nullptr));
}

Fighter *Battle::pick(ImVec2 point) {
    Fighter *nearest = nullptr;
    for (Fighter &fighter : fighters_) {
        if (fighter.covers(now_.camera.for_batch(), point) &&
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
        now_.selected->attack(picked);
    } else if (picked.health() > 0) {
        now_.selected = &picked;
    }
}

void Battle::zoom(ImVec2 point, float notches) {
    chosen_view_ = {{std::clamp(point.x, 0.0f, scene_width), std::clamp(point.y, 0.0f, scene_height)},
                    std::clamp(chosen_view_.zoom + 0.25f * notches, 1.0f, 3.0f)};
}

void Battle::select_next_hero() {
    now_.selected = &fighters_[now_.selected == &fighters_[0] ? 1 : 0];
}

void Battle::attack_nearest_foe() {
    if (Fighter *foe = choose(true, true)) {
        now_.selected->attack(*foe);
    }
}

void Battle::cast_spell() {
    if (!now_.is_casting) {
        now_.is_casting = true;
        vsp_player_set_hidden(spell_.get(), false);
        checked(vsp_player_play, spell_.get(), nullptr, nullptr);
    }
}

void Battle::hurt(Fighter &target, float least, float most) {
    if (target.health() == 0) {
        return;
    }
    int amount = static_cast<int>(now_.dice.between(least, most));
    target.take_hit(amount);
    now_.damages.push_back({target.head(), amount, 0});
    now_.shake = 1;
    now_.hit_stop_seconds = 0.09f;
    if (target.role().is_foe) {
        now_.revenge_in_seconds = 1.1f;
    }
}

Battle::Saved Battle::save() const {
    Saved saved = {now_, {}, save_player(spell_), save_player(weapon_), crowd_.save()};
    for (const Fighter &fighter : fighters_) {
        saved.fighters.push_back(fighter.save());
    }
    return saved;
}

void Battle::load(const Saved &saved) {
    now_ = saved.state;
    restore_player(spell_, saved.spell);
    restore_player(weapon_, saved.weapon);
    crowd_.load(saved.soldiers);
    vsp_player_set_hidden(spell_.get(), !now_.is_casting);
    for (size_t i = 0; i < fighters_.size(); i++) {
        fighters_[i].load(saved.fighters[i]);
    }
    set_clocks();
}

void Battle::set_paused(bool is_paused) {
    is_paused_ = is_paused;
    set_clocks();
}

void Battle::set_clocks() {
    vsp_engine_set_clock_scale(engine_, fight_clock, is_paused_ || now_.hit_stop_seconds > 0 ? 0 : 1);
    vsp_engine_set_clock_scale(engine_, crowd_clock, is_paused_ ? 0 : 1);
}

void Battle::update(float seconds) {
    if (is_paused_) {
        return;
    }
    if (now_.hit_stop_seconds > 0) {
        now_.hit_stop_seconds -= seconds;
    } else {
        play(seconds);
    }
    set_clocks();
}

void Battle::play(float seconds) {
    for (Fighter &fighter : fighters_) {
        fighter.update(seconds, [this](Fighter &target) { hurt(target, 18, 34); });
    }
    update_spell(seconds);
    strike_back(seconds);
    move_camera(seconds);
    for (Damage &damage : now_.damages) {
        damage.age_seconds += seconds;
    }
    while (!now_.damages.empty() && now_.damages.front().age_seconds >= 1) {
        now_.damages.erase(now_.damages.begin());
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
    now_.shake = std::max(now_.shake - seconds * 4, 0.0f);
    goal.zoom += 0.12f * now_.shake * std::abs(std::sin(now_.shake * 9));
    float ease = 1 - std::exp(-8 * seconds);
    now_.camera.focus.x += (goal.focus.x - now_.camera.focus.x) * ease;
    now_.camera.focus.y += (goal.focus.y - now_.camera.focus.y) * ease;
    now_.camera.zoom += (goal.zoom - now_.camera.zoom) * ease;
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
            now_.is_casting = false;
            vsp_player_set_hidden(spell_.get(), true);
        }
    }
    now_.darkness = std::clamp(now_.darkness + seconds * (now_.is_casting ? 2 : -2), 0.0f, 0.55f);
}

void Battle::strike_back(float seconds) {
    if (now_.revenge_in_seconds <= 0 || (now_.revenge_in_seconds -= seconds) > 0) {
        return;
    }
    Fighter *foe = choose(true, now_.dice.between(0, 1) < 0.5f);
    Fighter *hero = choose(false, now_.dice.between(0, 1) < 0.6f);
    if (foe && hero) {
        foe->attack(*hero);
    }
}

void Battle::draw(vsp_gl *gl, ImVec2 pointer) {
    float light = 1 - now_.darkness;
    vsp_gl_placement backdrop = placed_at({0, 0}, 1, {light, light, light, 1});
    checked(vsp_gl_draw, gl, backdrop_.get(), &backdrop);
    crowd_.draw(gl);
    const Fighter *pointed = pick(pointer);
    for (const Fighter &fighter : fighters_) {
        fighter.draw(gl, &fighter == pointed ? outline_ : 0, weapon_.get());
    }
    vsp_gl_placement spell = placed_at({scene_width / 2, scene_height / 2}, 2);
    spell.depth = scene_height * 2;
    checked(vsp_gl_draw, gl, spell_.get(), &spell);
    vsp_gl_camera camera = now_.camera.for_batch();
    checked(vsp_gl_flush_with, gl, &camera);
}
