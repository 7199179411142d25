// vsprite-battle: a small game that drives its creatures through segments, events and hit tests.
#include "common/program.h"
#include "common/text.h"
#include "common/window.h"
#include "hud.h"
#include "pause_menu.h"
#include "portraits.h"

#include <optional>

namespace {

constexpr const char *program_name = "vsprite-battle";
constexpr int first_crowd = 60;
constexpr int crowd_step = 200;
constexpr int largest_crowd = 2000;

enum class Moment {
    idle,
    attack,
    spell,
    hit,
    pause,
    load
};

struct Options {
    std::string clips;
    std::string screenshot;
    Moment moment = Moment::attack;
    int later_frames = 0;
    bool has_crowd = false;
};

std::string clips_beside_program() {
    Handle<char, SDL_free> folder(SDL_GetBasePath());
    return std::string(folder ? folder.get() : "") + "../share/vsprite/samples";
}

class Game {
public:
    explicit Game(const Options &options)
        : window_(program_name, scene_width, scene_height,
                  options.screenshot.empty() ? Window::Mode::on_screen : Window::Mode::capture),
          engine_(checked(vsp_engine_create, nullptr)),
          gl_(checked(vsp_gl_create, engine_.get(), SDL_GL_GetProcAddress, nullptr)),
          battle_(engine_.get(), gl_.get(), options.clips.empty() ? clips_beside_program() : options.clips),
          menu_(battle_.open("critter").get()) {
        battle_.crowd().add(options.has_crowd ? crowd_step : first_crowd);
    }

    void run() {
        while (take_events()) {
            advance(window_.tick());
            window_.draw([this] { paint(); });
            window_.set_title(title());
        }
    }

    // With fixed steps and in exact mode, a script always reaches the same frames.
    void save(Moment moment, int later_frames, const std::string &path) {
        vsp_engine_set_exact(engine_.get(), true);
        auto wait = [this](int frames) {
            while (frames-- > 0) {
                advance(1.0 / 30);
            }
        };
        wait(12);
        if (moment == Moment::attack) {
            battle_.attack_nearest_foe();
            wait(21);
        } else if (moment == Moment::load) {
            // The same as `attack`, by way of a quick save, a different future and a quick load.
            battle_.attack_nearest_foe();
            wait(1);
            press(SDLK_F5);
            battle_.cast_spell();
            wait(30);
            press(SDLK_F9);
            wait(20);
        } else if (moment == Moment::pause) {
            press(SDLK_p);
        } else if (moment == Moment::hit) {
            battle_.attack_nearest_foe();
            for (int frame = 0; frame < 60 && battle_.damages().empty(); frame++) {
                wait(1);
            }
        } else if (moment == Moment::spell) {
            battle_.cast_spell();
            wait(28);
        }
        wait(later_frames);
        window_.capture([this] { paint(); }, path);
    }

private:
    // Returns false to quit.
    bool take_events() {
        for (SDL_Event event; window_.poll(event);) {
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return false;
            }
            if (event.type == SDL_KEYDOWN && !event.key.repeat) {
                press(event.key.keysym.sym);
            } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT &&
                       !battle_.is_paused()) {
                click(screen().from_window(ImVec2(event.button.x, event.button.y)));
            } else if (event.type == SDL_MOUSEWHEEL && Portraits::contains(pointer())) {
                portraits_.scroll(battle_, event.wheel.y);
            } else if (event.type == SDL_MOUSEWHEEL) {
                battle_.zoom(pointer(), event.wheel.y);
            }
        }
        return true;
    }

    static Screen screen() {
        return Screen(ImGui::GetIO().DisplaySize);
    }

    static ImVec2 pointer() {
        return screen().from_window(ImGui::IsMousePosValid() ? ImGui::GetIO().MousePos : ImVec2(-1, -1));
    }

    void click(ImVec2 point) {
        int number = portraits_.pick(battle_, point);
        if (number >= 0) {
            battle_.click_fighter(number);
        } else {
            battle_.click(point);
        }
    }

    void press(SDL_Keycode key) {
        if (key == SDLK_p) {
            battle_.set_paused(!battle_.is_paused());
        } else if (key == SDLK_F5) {
            quick_save_ = battle_.save();
        } else if (key == SDLK_F9 && quick_save_) {
            battle_.load(*quick_save_);
        } else if (key == SDLK_h) {
            shows_panels_ = !shows_panels_;
        } else if (!battle_.is_paused()) {
            give_order(key);
        }
    }

    void give_order(SDL_Keycode key) {
        if (key == SDLK_SPACE) {
            battle_.attack_nearest_foe();
        } else if (key == SDLK_TAB) {
            battle_.select_next_hero();
        } else if (key == SDLK_s) {
            battle_.cast_spell();
        } else if (key == SDLK_c && battle_.crowd().size() + crowd_step <= largest_crowd) {
            battle_.crowd().add(crowd_step);
        } else if (key == SDLK_x) {
            battle_.crowd().clear();
        }
    }

    void advance(double seconds) {
        vsp_engine_update(engine_.get(), vsp_seconds_to_ns(seconds));
        battle_.update(static_cast<float>(seconds));
    }

    int64_t draw_calls() const {
        auto stats = vsp_sized<vsp_gl_stats>();
        vsp_gl_get_stats(gl_.get(), &stats);
        return stats.draw_calls;
    }

    void paint() {
        screen().set_viewport();
        checked(vsp_gl_update, gl_.get());
        int64_t draw_calls_before = draw_calls();
        battle_.draw(gl_.get(), pointer());
        battle_draws_ = static_cast<int>(draw_calls() - draw_calls_before);
        if (battle_.is_paused()) {
            menu_.draw(gl_.get(), battle_.backdrop());
            draw_pause_text(screen(), window_.fonts().heading());
        } else {
            draw_fighter_marks(battle_, screen(), window_.fonts().heading());
        }
        portraits_.draw(gl_.get(), battle_, screen());
        if (shows_panels_) {
            draw_keys(screen());
            draw_counters(engine_.get(), gl_.get(), battle_draws_, screen());
        }
    }

    std::string title() {
        int foes_health = 0;
        for (const Fighter &fighter : battle_.fighters()) {
            foes_health += fighter.role().is_foe ? fighter.health() : 0;
        }
        return format("%s%s (foes' health %d, crowd %d), draws %d - %s",
                      battle_.is_paused() ? "Paused: " : "", battle_.selected().role().name, foes_health,
                      battle_.crowd().size(), battle_draws_, program_name);
    }

    Window window_;
    EngineHandle engine_;
    RendererHandle gl_;
    Battle battle_;
    Portraits portraits_;
    PauseMenu menu_;
    std::optional<Battle::Saved> quick_save_;
    int battle_draws_ = 0;
    bool shows_panels_ = true;
};

} // namespace

int main(int argc, char **argv) {
    using Value = const std::string &;
    Options options;
    std::vector<Option> table = {
        {"--crowd", nullptr, "start with 200 soldiers", [&](Value) { options.has_crowd = true; }},
        {"--clips", "FOLDER", "where the clips are (default: ../share/vsprite/samples from the program)",
         [&](Value folder) { options.clips = folder; }},
        {"--screenshot", "FILE.png", "write a picture of a scripted moment and exit; needs no display",
         [&](Value name) { options.screenshot = parse_png_name(name); }},
        {"--moment", "MOMENT", "for --screenshot: idle, attack (the default), spell, hit, pause or load",
         [&](Value text) {
             options.moment =
                 static_cast<Moment>(parse_choice(text, {"idle", "attack", "spell", "hit", "pause", "load"}));
         }},
        {"--later", "FRAMES", "for --screenshot: play on for this many frames first",
         [&](Value text) { options.later_frames = parse_whole_number(text, 0, 1000); }},
    };
    Program program = {program_name, "[options]", "A small battle, in which every sprite is a WebM clip.",
                       table};
    return run_program(program, argc, argv, [&](const std::vector<std::string> &operands) {
        if (!operands.empty()) {
            throw UsageError("unexpected argument " + operands[0]);
        }
        if (options.screenshot.empty()) {
            Game(options).run();
        } else {
            Game(options).save(options.moment, options.later_frames, options.screenshot);
        }
        return 0;
    });
}
