#include "session.h"

#include "common/program.h"
#include "common/text.h"
#include "subtitles.h"

#include <algorithm>
#include <utility>

namespace {

constexpr double watch_interval_seconds = 0.15;
constexpr double pace_interval_seconds = 2;
constexpr double slow_share = 0.85;

} // namespace

Session::Session(Transport first_transport, const Look &first_look)
    : transport(std::move(first_transport)), look(first_look), engine_(checked(vsp_engine_create, nullptr)) {
}

void Session::open(const std::string &path) {
    auto known = std::find_if(panes_.begin(), panes_.end(), [&](Pane &pane) { return pane.path() == path; });
    selected_ = known - panes_.begin();
    if (known == panes_.end()) {
        panes_.emplace_back(engine(), path, transport);
        // Clips that start together can be compared.
        for (Pane &pane : panes_) {
            pane.apply(transport, !transport.paused);
        }
    }
}

void Session::close_selected() {
    if (selected() && selected()->marks.is_changed()) {
        selected()->set_problem("save or revert what you have placed, before you close the clip");
    } else if (selected()) {
        panes_.erase(panes_.begin() + selected_);
        select(selected_ > 0 ? selected_ - 1 : 0);
    }
}

void Session::select(size_t index) {
    selected_ = index < panes_.size() ? index : 0;
}

Pane *Session::selected() {
    return panes_.empty() ? nullptr : &panes_[selected_];
}

Pane *Session::playable() {
    return selected() && selected()->player() ? selected() : nullptr;
}

Pane *Session::audible() {
    return playable() && playable()->info().audio_track_count > 0 ? playable() : nullptr;
}

int Session::track() {
    const vsp_clip_info &info = audible()->info();
    if (hearing.track >= 0 && hearing.track < info.audio_track_count) {
        return hearing.track;
    }
    const vsp_audio_track *end = info.audio_tracks + info.audio_track_count;
    const vsp_audio_track *found =
        std::find_if(info.audio_tracks, end, [](const vsp_audio_track &each) { return each.is_default; });
    return found == end ? 0 : static_cast<int>(found - info.audio_tracks);
}

void Session::next_track() {
    if (audible()) {
        hearing.track = (track() + 1) % audible()->info().audio_track_count;
    }
}

Pane *Session::subtitled() {
    return playable() && playable()->info().subtitle_track_count > 0 ? playable() : nullptr;
}

void Session::next_subtitles() {
    if (Pane *pane = subtitled()) {
        std::vector<std::string> choices = subtitle_choices(*pane);
        look.subtitles = choices[(subtitle_choice(*pane, look.subtitles) + 1) % choices.size()];
    }
}

bool Session::is_playing() {
    return std::any_of(panes_.begin(), panes_.end(), [](const Pane &pane) {
        return pane.player() && status_of(pane.player()).state == VSP_STATE_PLAYING;
    });
}

void Session::note_pace(double seconds, bool has_waited) {
    pace_seconds_ += seconds;
    waited_seconds_ += has_waited ? seconds : 0;
    if (pace_seconds_ < pace_interval_seconds) {
        return;
    }
    double share = 1 - waited_seconds_ / pace_seconds_;
    pace_seconds_ = waited_seconds_ = 0;
    slowness_ =
        share < slow_share ? format("decoding cannot keep up, so play is slowed to %.0f%%", 100 * share) : "";
    if (!slowness_.empty() && !std::exchange(has_reported_slowness_, true)) {
        report(program_name, slowness_);
    }
}

void Session::update(double seconds) {
    bool waits = std::any_of(panes_.begin(), panes_.end(), [](const Pane &pane) {
        return status_of(pane.player()).state == VSP_STATE_PLAYING && !vsp_player_is_ready(pane.player());
    });
    note_pace(seconds, waits);
    // Each player waits for its own frames. Clips side by side must also wait for each other's.
    vsp_engine_update(engine(), waits && panes_.size() > 1 ? 0 : vsp_seconds_to_ns(seconds));
    since_watch_seconds_ += seconds;
    bool is_time_to_watch = since_watch_seconds_ >= watch_interval_seconds;
    if (is_time_to_watch) {
        since_watch_seconds_ = 0;
    }
    for (Pane &pane : panes_) {
        pane.poll_events();
        if (is_time_to_watch) {
            pane.watch(transport);
        }
    }
}

void Session::apply() {
    for (Pane &pane : panes_) {
        pane.apply(transport);
    }
}

void Session::toggle_pause() {
    transport.paused = is_playing();
    for (Pane &pane : panes_) {
        pane.apply(transport, !transport.paused && status_of(pane.player()).state == VSP_STATE_FINISHED);
    }
}

void Session::step(int frames) {
    transport.paused = true;
    for (Pane &pane : panes_) {
        pane.step(frames);
    }
    apply();
}

void Session::scrub(int frame) {
    Pane *lead = playable();
    if (!lead) {
        return;
    }
    frame = std::clamp(frame, 0, lead->info().frame_count - 1);
    vsp_player_status status = status_of(lead->player());
    if (frame < status.first_frame || frame >= status.first_frame + status.frame_count) {
        transport.segment.clear();
    }
    transport.paused = true;
    apply();
    for (Pane &pane : panes_) {
        if (pane.player()) {
            pane.seek(&pane == lead ? frame : pane.frame_at(vsp_clip_get_frame_time(lead->clip(), frame)));
        }
    }
    apply(); // A seek starts a finished player again.
}

void Session::change_speed(int notches) {
    auto notch = std::lower_bound(speeds.begin(), speeds.end(), transport.speed) - speeds.begin();
    if (notches > 0 && speeds[notch] > transport.speed) {
        notches--;
    }
    transport.speed = speeds[std::clamp<int>(notch + notches, 0, speeds.size() - 1)];
    apply();
}

void Session::change_segment(int places) {
    if (Pane *pane = playable()) {
        std::vector<std::string> names = {""};
        for (int index = 0; index < pane->info().segment_count; index++) {
            names.emplace_back(pane->info().segments[index].name);
        }
        size_t place =
            (std::find(names.begin(), names.end(), transport.segment) - names.begin()) % names.size();
        transport.segment = names[(place + names.size() + places) % names.size()];
        apply();
    }
}

bool Session::has_unsaved_marks() const {
    return std::any_of(panes_.begin(), panes_.end(),
                       [](const Pane &pane) { return pane.marks.is_changed(); });
}

std::string Session::title() {
    Pane *pane = selected();
    if (!pane) {
        return program_name;
    }
    std::string state = "cannot play";
    if (pane->player()) {
        vsp_player_status status = status_of(pane->player());
        state = status.state == VSP_STATE_PLAYING
                    ? "playing"
                    : format("frame %d of %d", status.frame, pane->info().frame_count);
        state += status.segment ? ", " + printable(status.segment) : "";
        state += audible() && hearing.is_muted ? ", muted" : "";
        state += pane->marks.is_changed() ? ", unsaved" : "";
        state += pane->problem().empty() ? "" : ", warning";
    }
    return format("%s (%s) - %s", pane->name().c_str(), state.c_str(), program_name);
}
