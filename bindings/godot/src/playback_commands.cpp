// AnimatedSprite2D's commands, in the library's terms. A player always has an entry: at rest it is paused on
// one.
#include "playback.h"

#include "host.h"

#include <algorithm>

vsp_player_status Playback::status() const {
    auto status = vsp_sized<vsp_player_status>();
    vsp_player_get_status(player_, &status);
    return status;
}

// Tells the events of what was played last, and of its queue, from those of anything before.
void *Playback::entry_tag() const {
    return reinterpret_cast<void *>(plays_); // NOLINT(performance-no-int-to-ptr): it is only compared.
}

vsp_play_options Playback::options_for(const std::string &animation, bool should_fade) const {
    auto options = vsp_sized<vsp_play_options>();
    bool repeats = loops_ && std::count(one_shots_.begin(), one_shots_.end(), animation) == 0;
    int own_loops = loops_of(opened_, animation);
    options.loops = !repeats ? 1 : own_loops != 0 ? own_loops : VSP_FOREVER;
    options.fade_ns = should_fade ? std::max<int64_t>(vsp_seconds_to_ns(fade_seconds_), 0) : 0;
    options.user = entry_tag();
    return options;
}

bool Playback::has_clip_for(const gd::Name &animation) {
    if (!player_) {
        fail("there is no clip to play \"" + animation + "\" from");
    }
    return player_ != nullptr;
}

bool Playback::enter(const gd::Name &animation, bool should_play) {
    if (!has_clip_for(animation)) {
        return false;
    }
    plays_++;
    vsp_play_options options = options_for(animation, should_play && !is_cued_ && animation != animation_);
    vsp_error error;
    if (!vsp_player_play(player_, segment_for(opened_, animation), &options, &error)) {
        plays_--;
        fail(error.message);
        return false;
    }
    is_cued_ = !should_play;
    requeued_ = -1;
    key_direction_ = 0;
    keyed_events_.clear();
    if (is_cued_) {
        vsp_player_set_paused(player_, true);
        vsp_player_seek(player_, 0);
    }
    name_animation(animation);
    note_frame();
    mark_changed();
    return true;
}

void Playback::name_animation(const gd::Name &animation) {
    if (animation != animation_) {
        animation_ = animation;
        emit("animation_changed");
        if (host.is_editor) {
            call_later(id, "notify_property_list_changed");
        }
    }
    for (Playback *layer : layers_) {
        layer->name_animation(animation);
    }
}

void Playback::play(const gd::Name &name, double custom_speed, bool from_end) {
    release_driver();
    start(name, custom_speed, from_end);
}

void Playback::start(const gd::Name &name, double custom_speed, bool from_end) {
    gd::Name animation = name.empty() ? animation_ : name;
    bool starts = animation != animation_ || status().state == VSP_STATE_FINISHED || !player_ ||
                  (is_cued_ && status().time_ns == 0);
    double old_speed = std::exchange(custom_speed_, custom_speed);
    apply_speed();
    if (!starts) {
        is_cued_ = false;
        requeued_ = 0;
        vsp_player_set_paused(player_, false);
    } else if (!enter(animation, true)) {
        custom_speed_ = old_speed;
        apply_speed();
    } else if (from_end && status().direction > 0) {
        move_to_frame(INT32_MAX);
    }
}

void Playback::play_backwards(const gd::Name &name) {
    play(name, -1, true);
}

void Playback::queue(const gd::Name &name) {
    if (!player_ || is_cued_ || status().state == VSP_STATE_FINISHED) {
        return play(name, 1, false);
    }
    const gd::Name &animation = name.empty() ? animation_ : name;
    // A combo asks for the same play and the same queue over and over.
    gd::Strings queued = get_queue();
    if (requeued_ >= 0 && requeued_ < static_cast<int>(queued.size()) && queued[requeued_] == animation) {
        requeued_++;
        return;
    }
    requeued_ = -1;
    vsp_play_options options = options_for(animation, true);
    vsp_error error;
    if (!vsp_player_queue(player_, segment_for(opened_, animation), &options, &error)) {
        fail(error.message);
    }
}

gd::Strings Playback::get_queue() const {
    gd::Strings names;
    const char *segment = nullptr;
    for (int place = 1; vsp_player_get_entry(player_, place, &segment, nullptr); place++) {
        names.emplace_back(segment ? segment : whole_clip);
    }
    return names;
}

void Playback::clear_queue() {
    vsp_player_clear_queue(player_);
}

void Playback::pause() {
    vsp_player_set_paused(player_, true);
}

void Playback::stop() {
    release_driver();
    custom_speed_ = 1;
    apply_speed();
    if (player_) {
        enter(animation_, false);
    }
}

bool Playback::is_playing() const {
    return status().state == VSP_STATE_PLAYING;
}

void Playback::set_animation(const gd::Name &name) {
    if (!player_) {
        name_animation(name.empty() ? whole_clip : name);
    } else if (name != animation_) {
        enter(name.empty() ? whole_clip : name, is_playing());
    }
}

void Playback::set_autoplay(const std::string &animation) {
    autoplay_ = animation;
}

bool Playback::has_autoplay() const {
    return player_ && !leader_ && !autoplay_.empty() && !host.is_editor;
}

void Playback::start_autoplay() {
    join_leader(false);
    if (has_autoplay()) {
        play(autoplay_, 1, false);
    }
}

void Playback::move_to_frame(int64_t frame) {
    move_to(start_ns(static_cast<int>(std::clamp<int64_t>(frame, 0, std::max(status().frame_count - 1, 0)))));
}

int Playback::get_frame() const {
    vsp_player_status now = status();
    return now.frame - now.first_frame;
}

// Of a frame of the animation, from that of its first.
int64_t Playback::start_ns(int frame) const {
    int first = status().first_frame;
    return vsp_clip_get_frame_time(opened_, first + frame) - vsp_clip_get_frame_time(opened_, first);
}

void Playback::set_frame_progress(double progress) {
    int frame = get_frame();
    int64_t length_ns = start_ns(frame + 1) - start_ns(frame);
    auto passed_ns = static_cast<int64_t>(progress > 0 ? std::min(progress, 1.0) * length_ns : 0);
    move_to(start_ns(frame) + std::min(passed_ns, length_ns - 1));
}

double Playback::get_frame_progress() const {
    int frame = get_frame();
    int64_t length_ns = start_ns(frame + 1) - start_ns(frame);
    return length_ns > 0 ? static_cast<double>(status().time_ns - start_ns(frame)) / length_ns : 0;
}

void Playback::set_frame_and_progress(int64_t frame, double progress) {
    move_to_frame(frame);
    set_frame_progress(progress);
}

void Playback::seek(double seconds) {
    move_to(vsp_seconds_to_ns(seconds));
}

void Playback::move_to(int64_t time_ns) {
    // A seek would pass over the first frame's events, and set a finished player going.
    if (status().time_ns == time_ns && status().state != VSP_STATE_FINISHED) {
        return;
    }
    vsp_player_set_paused(player_, !is_playing());
    vsp_player_seek_time(player_, time_ns);
    note_frame();
    mark_changed();
}

void Playback::advance(double seconds) {
    if (!has_clip_for(animation_)) {
        return;
    }
    if (is_cued_) {
        start({}, custom_speed_, false);
        pause();
    }
    vsp_player_advance(player_, vsp_seconds_to_ns(seconds));
    for (auto event = vsp_sized<vsp_event>(); vsp_player_poll_event(player_, &event);) {
        handle(event);
    }
    note_frame();
    mark_changed();
}

double Playback::get_time() const {
    return static_cast<double>(status().time_ns) / 1e9;
}

void Playback::apply_speed() {
    if (!leader_) {
        vsp_player_set_speed(player_, speed_scale_ * custom_speed_ * pace_);
    }
}

void Playback::set_speed_scale(double scale) {
    speed_scale_ = scale;
    apply_speed();
}

double Playback::get_playing_speed() const {
    return is_playing() ? status().speed : 0;
}

void Playback::set_loop(bool should_loop) {
    loops_ = should_loop;
    apply_loops();
}

void Playback::set_one_shots(const gd::Strings &names) {
    one_shots_ = names;
    apply_loops();
}

// An entry's loops are fixed, so what plays is entered again at the same place, and the queue made anew.
void Playback::apply_loops() {
    vsp_player_status before = status();
    auto entry = vsp_sized<vsp_play_options>();
    if (leader_ || before.state == VSP_STATE_FINISHED || !vsp_player_get_entry(player_, 0, nullptr, &entry)) {
        return;
    }
    gd::Strings queued = get_queue();
    clear_queue();
    std::string current = before.segment ? before.segment : whole_clip;
    vsp_play_options options = options_for(current, false);
    if (options.loops != entry.loops) {
        vsp_player_play(player_, before.segment, &options, nullptr);
        vsp_player_set_paused(player_, before.state != VSP_STATE_PLAYING);
        if (status().time_ns != before.time_ns) { // A seek would pass over the first frame's events.
            vsp_player_seek_time(player_, before.time_ns);
        }
    }
    for (const std::string &name : queued) {
        queue(name);
    }
}

void Playback::set_fade_time(double seconds) {
    fade_seconds_ = seconds;
}

void Playback::keep_ready(const gd::Name &name) {
    vsp_error error;
    if (!has_clip_for(name)) {
        return;
    }
    if (!vsp_player_keep_ready(player_, segment_for(opened_, name), nullptr, &error)) {
        fail(error.message);
    } else if (std::count(kept_ready_.begin(), kept_ready_.end(), name) == 0) {
        kept_ready_.push_back(name);
    }
}
