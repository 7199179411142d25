// vsprite-play: the viewer that an artist keeps open.
#include "common/text.h"
#include "common/widgets.h"
#include "common/window.h"
#include "controls.h"
#include "keys.h"
#include "options.h"
#include "overlay.h"
#include "placing.h"
#include "speaker.h"
#include "subtitles.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <set>
#include <strings.h>

namespace {

bool is_image(const std::filesystem::path &path) {
    auto suffixes = {".png", ".jpg", ".jpeg", ".bmp", ".tga"};
    return std::any_of(suffixes.begin(), suffixes.end(), [&](const char *suffix) {
        return strcasecmp(path.extension().u8string().c_str(), suffix) == 0;
    });
}

bool has_unplayable(Session &session) {
    return std::any_of(session.panes().begin(), session.panes().end(),
                       [](const Pane &pane) { return !pane.player(); });
}

class Viewer {
public:
    Viewer(Session &session, const Options &options)
        : session_(session),
          window_(program_name, options.width, options.height,
                  options.screenshot.empty() ? Window::Mode::on_screen : Window::Mode::capture),
          stage_(session), overlay_(options.screenshot.empty()) {
        if (!options.background_image.empty()) {
            stage_.set_background_image(options.background_image);
        }
    }

    void run() {
        while (take_events()) {
            speaker_.follow(session_);
            session_.update(window_.tick());
            require_glyphs();
            window_.draw([this] { paint(); });
            window_.set_title(session_.title());
            rest_if_idle();
        }
    }

    void save(const std::string &path) {
        require_glyphs();
        window_.capture([this] { paint(); }, path);
    }

private:
    // Returns false to quit.
    bool take_events() {
        for (SDL_Event event; window_.poll(event);) {
            last_event_ms_ = SDL_GetTicks64();
            if (event.type == SDL_QUIT && may_quit()) {
                return false;
            }
            if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
                press_key(event.key.keysym, session_, stage_);
            } else if (event.type == SDL_DROPFILE) {
                drop(Handle<char, SDL_free>(event.drop.file).get());
            } else if (event.type == SDL_DROPTEXT) {
                SDL_free(event.drop.file);
            }
        }
        return true;
    }

    bool may_quit() {
        if (!session_.has_unsaved_marks() || SDL_GetTicks64() < notice_until_ms_) {
            return true;
        }
        notice_ = "What you have placed is not saved. Press S to save it, or quit again to lose it.";
        notice_until_ms_ = SDL_GetTicks64() + 6000;
        return false;
    }

    void drop(const std::string &path) {
        if (!is_image(std::filesystem::u8path(path))) {
            session_.open(path);
            return;
        }
        try {
            stage_.set_background_image(path);
            notice_until_ms_ = 0;
        } catch (const std::runtime_error &error) {
            report(program_name, error.what());
            notice_ = printable(error.what());
            notice_until_ms_ = SDL_GetTicks64() + 6000;
        }
    }

    void paint() {
        const Look &look = session_.look;
        ImVec2 size = ImGui::GetIO().DisplaySize;
        bool shows_overlay = look.shows_interface && look.shows_overlay;
        float height = size.y - (look.shows_interface ? controls_height(session_) : 0);
        stage_.draw({size.x - (shows_overlay ? Overlay::column_width() : 0), height});
        if (look.shows_interface) {
            draw_controls(session_, stage_);
            draw_placing_panel(session_);
        }
        if (shows_overlay) {
            overlay_.draw(session_, stage_, height);
        }
        if (SDL_GetTicks64() < notice_until_ms_) {
            begin_overlay("notice", {size.x / 2, 10}, {0.5f, 0}, 1);
            ImGui::TextUnformatted(notice_.c_str());
            ImGui::End();
        }
        if (look.shows_help) {
            draw_help();
        }
    }

    // All of a track's at once, since each new glyph has the fonts built again.
    void require_subtitle_glyphs(const Pane &pane) {
        const vsp_subtitle_track *track = subtitle_track(pane, session_.look.subtitles);
        if (track && required_tracks_.emplace(pane.info().id, track).second) {
            std::string text;
            for (int index = 0; index < track->cue_count; index++) {
                text += track->cues[index].text;
            }
            window_.fonts().require(printable(text));
        }
    }

    void require_glyphs() {
        std::string text = notice_ + session_.look.mark_name + session_.settings_path;
        for (const Pane &pane : session_.panes()) {
            text += pane.name() + pane.problem();
            for (int index = 0; pane.clip() && index < pane.info().segment_count; index++) {
                text += pane.info().segments[index].name;
            }
            for (int index = 0; pane.clip() && index < pane.info().event_count; index++) {
                text += pane.info().events[index].name;
            }
            for (int index = 0; pane.clip() && index < pane.info().audio_track_count; index++) {
                text += pane.describe_track(index);
            }
            for (const std::string &choice : subtitle_choices(pane)) {
                text += choice;
            }
            require_subtitle_glyphs(pane);
            for (int index = 0; pane.clip() && index < pane.info().shape_count; index++) {
                const vsp_shape *key = &pane.info().shapes[index];
                text += index > 0 && std::strcmp(key->name, key[-1].name) == 0 ? "" : key->name;
            }
        }
        if (text != required_text_) {
            window_.fonts().require(printable(text));
            required_text_ = text;
        }
    }

    // A paused window wakes only for input, and to look at its files.
    void rest_if_idle() {
        if (!session_.is_playing() && SDL_GetTicks64() - last_event_ms_ > 1000 &&
            SDL_WaitEventTimeout(nullptr, 200)) {
            // The wait must not count as playing time if this event starts the clips.
            session_.update(window_.tick());
        }
    }

    Session &session_;
    Window window_;
    Speaker speaker_;
    Stage stage_;
    Overlay overlay_;
    std::string notice_, required_text_;
    std::set<std::pair<uint64_t, const vsp_subtitle_track *>> required_tracks_;
    Uint64 notice_until_ms_ = 0;
    Uint64 last_event_ms_ = 0;
};

// Throws if the first playable clip lacks the frame, the track or the subtitles, or every clip the segment.
void go_to_start(Session &session, const Options &options) {
    std::vector<Pane> &panes = session.panes();
    auto first = std::find_if(panes.begin(), panes.end(), [](const Pane &pane) { return pane.player(); });
    session.select(first - panes.begin());
    if (first == panes.end()) {
        return;
    }
    const std::string &segment = options.transport.segment;
    if (!segment.empty() && std::none_of(panes.begin(), panes.end(),
                                         [&](const Pane &pane) { return pane.has_segment(segment); })) {
        checked(vsp_player_play, first->player(), segment.c_str(), nullptr); // Its error lists the names.
    }
    if (!options.track.empty()) {
        session.hearing.track = find_track(*first, options.track);
    }
    const std::string &subtitles = options.look.subtitles;
    if (!subtitles.empty() && subtitles != no_subtitles && !subtitle_track(*first, subtitles)) {
        std::string known;
        for (const std::string &choice : subtitle_choices(*first)) {
            known += (known.empty() ? "" : ", ") + choice;
        }
        throw std::runtime_error(printable(format("%s has no subtitles in %s; --subtitles takes %s",
                                                  first->path().c_str(), subtitles.c_str(), known.c_str())));
    }
    if (options.frame) {
        vsp_player_status status = status_of(first->player());
        int last = status.first_frame + status.frame_count - 1;
        if (*options.frame < status.first_frame || *options.frame > last) {
            throw std::runtime_error(format("there is no frame %d: %s has frames %d to %d", *options.frame,
                                            status.segment ? status.segment : first->path().c_str(),
                                            status.first_frame, last));
        }
        session.scrub(*options.frame);
    }
}

int take_screenshot(Session &session, const Options &options) {
    if (has_unplayable(session)) {
        return 1;
    }
    auto spare = [&](const std::string &input) {
        std::error_code ignored;
        if (std::filesystem::equivalent(std::filesystem::u8path(input),
                                        std::filesystem::u8path(options.screenshot), ignored)) {
            throw std::runtime_error("the screenshot would replace " + input + "; give it another name");
        }
    };
    spare(options.background_image);
    spare(options.source);
    for (Pane &pane : session.panes()) {
        spare(pane.path());
        checked(vsp_player_wait, pane.player(), VSP_FOREVER);
    }
    Viewer(session, options).save(options.screenshot);
    return 0;
}

int play(const std::vector<std::string> &paths, const Options &options) {
    if (paths.empty()) {
        throw UsageError("name a clip to play");
    }
    if (options.source.empty() ? !options.source_options.empty() : paths.size() > 1) {
        throw UsageError(options.source.empty() ? "--source-options needs --compare"
                                                : "--compare takes one clip");
    }
    Session session(options.transport, options.look);
    session.hearing = options.hearing;
    session.settings_path = options.settings_path;
    session.transport.paused = !options.screenshot.empty();
    for (const std::string &path : paths) {
        session.open(path);
    }
    go_to_start(session, options);
    if (!options.source.empty()) {
        if (!session.playable()) {
            return 1;
        }
        session.comparison.emplace(options.source, options.source_options, *session.playable());
    }
    if (!options.screenshot.empty()) {
        return take_screenshot(session, options);
    }
    Viewer(session, options).run();
    return has_unplayable(session) ? 1 : 0;
}

} // namespace

int main(int argc, char **argv) {
    Options options;
    return run_program(describe_program(options), argc, argv,
                       [&](const std::vector<std::string> &paths) { return play(paths, options); });
}
