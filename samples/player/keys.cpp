#include "keys.h"

#include "common/widgets.h"
#include "placing.h"

#include <algorithm>
#include <cmath>

namespace {

template <typename Choice>
void cycle(Choice &choice, Choice last) {
    choice = static_cast<Choice>((static_cast<int>(choice) + 1) % (static_cast<int>(last) + 1));
}

void go_to_end(Session &session, bool last) {
    if (Pane *pane = session.playable()) {
        vsp_player_status status = status_of(pane->player());
        session.scrub(status.first_frame + (last ? status.frame_count - 1 : 0));
    }
}

void press_transport_key(const SDL_Keysym &key, Session &session) {
    int stride = key.mod & KMOD_SHIFT ? 10 : 1;
    switch (key.sym) {
    case SDLK_SPACE:
        return session.toggle_pause();
    case SDLK_LEFT:
    case SDLK_COMMA:
        return session.step(-stride);
    case SDLK_RIGHT:
    case SDLK_PERIOD:
        return session.step(stride);
    case SDLK_HOME:
    case SDLK_END:
        return go_to_end(session, key.sym == SDLK_END);
    case SDLK_UP:
    case SDLK_DOWN:
        return session.change_segment(key.sym == SDLK_UP ? -1 : 1);
    case SDLK_LEFTBRACKET:
    case SDLK_RIGHTBRACKET:
        return session.change_speed(key.sym == SDLK_LEFTBRACKET ? -1 : 1);
    case SDLK_r:
        session.transport.reverse = !session.transport.reverse;
        return session.apply();
    case SDLK_l:
        cycle(session.transport.loop, LoopMode::loop);
        return session.apply();
    case SDLK_m:
        session.hearing.is_muted = !session.hearing.is_muted;
        return;
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
        session.hearing.percent =
            std::clamp(session.hearing.percent + (key.sym == SDLK_PAGEUP ? 10 : -10), 0, 100);
        return;
    case SDLK_t:
        return session.next_track();
    case SDLK_c:
        return session.next_subtitles();
    case SDLK_n:
        return session.select(session.selected() - session.panes().data() + 1);
    case SDLK_s:
        return save_marks(session);
    case SDLK_DELETE:
        return session.close_selected();
    default:
        return;
    }
}

void press_look_key(const SDL_Keysym &key, Look &look, Stage &stage) {
    // By position, since some layouts need Shift for digits.
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_8) {
        look.view = static_cast<View>(key.scancode - SDL_SCANCODE_1);
        return;
    }
    switch (key.sym) {
    case SDLK_b:
        return cycle(look.background, stage.has_background_image() ? Background::image : Background::color);
    case SDLK_a:
        look.additive = !look.additive;
        return;
    case SDLK_p:
        return cycle(look.placing, Placing::event);
    case SDLK_g:
        look.gain = look.gain < most_gain ? std::min(look.gain * 2, most_gain) : 1;
        return;
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        return stage.zoom_by(std::sqrt(2.0f));
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        return stage.zoom_by(std::sqrt(0.5f));
    case SDLK_0:
    case SDLK_f:
        look.zoom = key.sym == SDLK_0 ? 1 : 0;
        look.pan = {};
        return;
    case SDLK_i:
        look.shows_overlay = !look.shows_overlay;
        return;
    case SDLK_TAB:
        look.shows_interface ^= !(key.mod & KMOD_ALT);
        return;
    case SDLK_h:
    case SDLK_F1:
        look.shows_help = !look.shows_help;
        return;
    default:
        return;
    }
}

} // namespace

void press_key(const SDL_Keysym &key, Session &session, Stage &stage) {
    if (key.sym == SDLK_ESCAPE && session.look.shows_help) {
        session.look.shows_help = false;
    } else if (key.sym == SDLK_ESCAPE || key.sym == SDLK_q) {
        SDL_Event quit{};
        quit.type = SDL_QUIT;
        SDL_PushEvent(&quit);
    } else {
        press_transport_key(key, session);
        press_look_key(key, session.look, stage);
    }
}

void draw_help() {
    const char *rows[][2] = {
        {"Space", "Play or pause"},
        {"Left, Right", "Step a frame; ten with Shift"},
        {"Home, End", "First or last frame"},
        {"Up, Down", "Previous or next segment"},
        {"[  ]", "Slower, faster"},
        {"R", "Reverse"},
        {"L", "As the segment says, ping-pong, once or loop"},
        {"M, T", "Mute; next sound track"},
        {"C", "Next subtitles, or none"},
        {"PgUp, PgDn", "Louder, quieter"},
        {"1 to 6", "Colour, Y, Cb, Cr, A, bounds"},
        {"7, 8", "The first or second mask"},
        {"B", "Next background"},
        {"A", "Additive blending"},
        {"G", "In a comparison, amplify the difference"},
        {"P, S", "Place the pivot, a point or an event; save them"},
        {"Wheel, +, -", "Zoom; drag to pan"},
        {"F, 0", "Fit, actual size"},
        {"N, click", "Select another clip"},
        {"Delete", "Close the selected clip"},
        {"Drop a file", "Open a clip, or use an image as the background"},
        {"I", "Hide the overlay and the slots' test pictures"},
        {"Tab", "Hide the whole interface"},
        {"H", "This help"},
        {"Q, Esc", "Quit"},
    };
    ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_overlay("help", {window.x / 2, window.y / 2}, {0.5f, 0.6f}, 0.96f);
    for (const auto &[keys, action] : rows) {
        labelled_row(keys, action, 120);
    }
    ImGui::End();
}
