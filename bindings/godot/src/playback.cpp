// A playback's life: its clip, its player, and each frame's signals.
#include "playback.h"

#include "executor.h"

#include <algorithm>
#include <chrono>

using gd::Variant;

namespace {

// How long a frame may wait in all, so that new sprites appear at once.
constexpr int64_t patience_ns = 8'000'000;

} // namespace

Playback::~Playback() {
    Playback::close();
}

void Playback::enlist() {
    if (place_ == all_.end()) {
        place_ = all_.insert(all_.end(), this);
    }
}

Playback *Playback::with_id(uint64_t wanted) {
    auto found =
        std::find_if(all_.begin(), all_.end(), [=](const Playback *each) { return each->id == wanted; });
    return found == all_.end() ? nullptr : *found;
}

void Playback::close() {
    if (place_ != all_.end()) {
        all_.erase(std::exchange(place_, all_.end()));
    }
    dismiss_layers();
    part_from_leader();
    sound_.follow(nullptr, 0, false);
    vsp_player_destroy(std::exchange(outgoing_, nullptr));
    vsp_player_destroy(std::exchange(player_, nullptr));
    vsp_clip_release(std::exchange(opened_, nullptr));
    decltype(fills_)().swap(fills_); // Last, as a texture may be held only through its own slot.
}

void Playback::close_all() {
    while (!all_.empty()) {
        all_.front()->close();
    }
}

void Playback::set_clip(const gd::Ref<Clip> &clip) {
    if (clip.object_id() == clip_.object_id()) {
        return;
    }
    const Clip *resource = clip.object_id() != 0 ? Clip::find(clip) : nullptr;
    if (clip.object_id() != 0 && !resource) {
        return fail("clip takes a VSpriteClip, not a " + clip.call("get_class").as<std::string>());
    }
    clip_ = clip;
    resource_ = resource;
    reopen();
    emit("clip_changed");
}

void Playback::update_all(double seconds, double time_scale) {
    {
        Lock lock;
        host.frames++;
        host.seconds += seconds;
        host.executor->start_frame();
        host.patience_ns = patience_ns;
        for (Playback *each : all_) {
            if (each->resource_ && each->resource_->get() != each->opened_) { // It has been opened again.
                bool was_playing = each->is_playing();
                each->reopen();
                if (was_playing && !each->is_playing()) {
                    each->start({}, 1, false);
                }
            }
            each->requeued_ = -1;
            each->join_leader(true);
            each->keep_pace();
            each->start_frame();
        }
        vsp_engine_set_clock_scale(host.engine, running_clock, time_scale);
        vsp_engine_update(host.engine, vsp_seconds_to_ns(seconds));
    }
    // One at a time, so that a signal's handler sees the animation that the signal is about.
    for (auto event = vsp_sized<vsp_event>();;) {
        Lock lock;
        if (!vsp_engine_poll_event(host.engine, &event)) {
            break;
        }
        if (auto *owner = static_cast<Playback *>(vsp_player_get_user(event.player))) {
            owner->lead().handle(event);
        }
    }
    Lock lock;
    for (Playback *each : all_) {
        each->note_frame();
        each->note_subtitle();
        each->apply_fills(true);
        const vsp_view &own = *vsp_player_get_view(each->player_);
        if (each->outgoing_ && (own.frame || own.hidden)) {
            vsp_player_destroy(std::exchange(each->outgoing_, nullptr));
            each->invalidate();
        }
    }
    present();
}

void Playback::present() {
    static bool was_behind = false;
    bool is_behind = host.executor->is_behind();
    bool has_caught_up = std::exchange(was_behind, is_behind) && !is_behind;
    host.executor->update();
    for (Playback *each : all_) {
        if (has_caught_up) {
            each->invalidate();
        }
        each->update();
    }
}

void Playback::present_changes() {
    if (!std::exchange(has_changes_, false)) {
        return;
    }
    for (Playback *each : all_) {
        if (std::exchange(each->is_changed_, false)) {
            each->fresh_view();
        }
    }
    present();
}

void Playback::mark_changed() {
    has_changes_ = is_changed_ = true;
    invalidate();
    for (Playback *layer : layers_) {
        layer->mark_changed();
    }
}

void Playback::finish_frame_all() {
    Lock lock;
    for (Playback *each : all_) {
        each->finish_frame();
    }
    host.executor->finish_frame();
}

void Playback::handle(const vsp_event &event) {
    if (event.type == VSP_EVENT_ERROR) {
        return fail(clip_.call("get_file").as<std::string>() + ": " + event.name);
    }
    if (is_cued_) {
        return;
    }
    switch (event.type) {
    case VSP_EVENT_STARTED:
        // Unless a handler has played something else since.
        if (event.user == entry_tag()) {
            name_animation(*event.segment ? event.segment : whole_clip);
        }
        break;
    case VSP_EVENT_FRAME:
        call_later(id, "emit_signal", {"frame_event", gd::Name(event.name)});
        break;
    case VSP_EVENT_LOOPED:
        emit("animation_looped");
        break;
    case VSP_EVENT_FINISHED:
        emit("animation_finished");
        break;
    case VSP_EVENT_OVERFLOW:
        gd::print_warning("one frame had too many of a sprite's signals, and " + std::to_string(event.lost) +
                          " were left out");
        break;
    default:
        break;
    }
}

void Playback::note_frame() {
    int frame = get_frame();
    if (std::exchange(announced_frame_, frame) != frame) {
        emit("frame_changed");
    }
}

// With no language chosen, it is the game's if the clip has that.
std::string Playback::get_subtitle(const std::string &language) const {
    if (!player_ || info()->subtitle_track_count == 0) {
        return "";
    }
    std::string wanted = language.empty() ? subtitle_language_ : language;
    if (wanted.empty()) {
        auto locale = Variant::singleton("TranslationServer").call("get_locale").as<std::string>();
        wanted = vsp_clip_find_subtitles(opened_, locale.c_str()) >= 0 ? locale : "";
    }
    return vsp_player_get_subtitle(player_, wanted.c_str());
}

void Playback::set_subtitle_language(const std::string &language) {
    subtitle_language_ = language;
}

void Playback::note_subtitle() {
    if (std::string text = get_subtitle(""); has_run_ && text != announced_subtitle_) {
        announced_subtitle_ = text;
        call_later(id, "emit_signal", {"subtitle_changed", text});
    }
}

void Playback::emit(const char *signal) {
    call_later(id, "emit_signal", {signal});
}

void Playback::fail(const std::string &message) {
    gd::print_error(message);
    call_later(id, "emit_signal", {"playback_error", message});
}

void Playback::set_running(bool is_running) {
    is_running_ = is_running;
    has_run_ = has_run_ || is_running;
    if (!leader_) {
        vsp_player_set_clock(player_, is_running ? running_clock : stopped_clock);
    }
}

void Playback::set_hidden(bool is_hidden) {
    if (player_ && static_cast<bool>(vsp_player_get_view(player_)->hidden) != is_hidden) {
        vsp_player_set_hidden(player_, is_hidden);
        has_changes_ = is_changed_ = true;
    }
}

const vsp_view &Playback::view() const {
    return *vsp_player_get_view(shown_player());
}

const vsp_clip_info *Playback::info() const {
    return player_ ? vsp_clip_get_info(opened_) : nullptr;
}

const vsp_view &Playback::fresh_view() {
    apply_fills(false);
    if (player_ && !vsp_player_is_ready(player_)) {
        bool may_wait = !view().frame && !info()->streamed;
        auto start = std::chrono::steady_clock::now();
        vsp_player_wait(player_, host.is_exact ? VSP_FOREVER : may_wait ? host.patience_ns : 0, nullptr);
        std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - start;
        host.patience_ns = std::max<int64_t>(host.patience_ns - waited.count(), 0);
    }
    return view();
}

bool Playback::wait_for_frame(double timeout_seconds) {
    set_hidden(false);
    apply_fills(false);
    lead().mark_changed();
    bool is_ready =
        vsp_player_wait(player_, std::max<int64_t>(vsp_seconds_to_ns(timeout_seconds), 0), nullptr);
    if (view().frame && view().frame->planes_released) {
        host.executor->insist();
    }
    return is_ready;
}

void Playback::set_premultiplied(bool is_premultiplied) {
    is_premultiplied_ = is_premultiplied;
    invalidate();
}

void Playback::set_audio_track(int track) {
    audio_track_ = track;
    sound_.set_track(opened_, track);
}

void Playback::set_sync_to_audio(bool should_sync) {
    if (std::exchange(syncs_to_audio_, should_sync) != should_sync) {
        sound_.follow(player_, audio_track_, should_sync);
    }
}

gd::Ref<AudioStream> Playback::take_audio_stream() {
    return sound_.make_stream();
}

std::pair<gd::Hint, std::string> Playback::hint_for(const std::string &property) const {
    if (!player_) {
        return {};
    }
    if (property == "frame") {
        return {gd::hint_range, "0," + std::to_string(status().frame_count - 1) + ",1"};
    }
    std::string choices;
    if (property == "animation" || property == "autoplay") {
        for (const std::string &name : animation_names(opened_)) {
            choices += (choices.empty() ? "" : ",") + name;
        }
        return {property == "animation" ? gd::hint_enum : gd::hint_suggestions, choices};
    }
    if (property == "subtitle_language") {
        for (int i = 0; i < info()->subtitle_track_count; i++) {
            const vsp_subtitle_track &track = info()->subtitle_tracks[i];
            choices += (i ? "," : "") + std::string(track.language) + (*track.name ? ":" : "") + track.name;
        }
        return {gd::hint_suggestions, choices};
    }
    if (property == "audio_track") {
        for (int i = 0; i < info()->audio_track_count; i++) {
            choices +=
                "," + std::to_string(i) + " (" + info()->audio_tracks[i].language + "):" + std::to_string(i);
        }
        return {gd::hint_enum, "Default:-1" + choices};
    }
    return {};
}
