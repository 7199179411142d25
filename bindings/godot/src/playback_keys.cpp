// What an AnimationPlayer or an AnimationTree sets.
#include "playback.h"

#include "host.h"

#include <algorithm>

void Playback::set_playing(bool should_play) {
    if (!should_play) {
        pause();
        return release_driver();
    }
    bool is_held = is_running_ && driver_.hold(self());
    if (!is_playing() && !(is_held && status().state == VSP_STATE_FINISHED)) {
        start({}, custom_speed_, false);
    }
}

void Playback::keep_pace() {
    double pace = driver_.is_active() ? driver_.pace(self()) : 1;
    if (std::exchange(pace_, pace) != pace) {
        apply_speed();
    }
}

void Playback::release_driver() {
    driver_.release();
    keep_pace();
}

void Playback::on_driver_finished(const gd::Name &) {
    release_driver();
}

// Keys play the frames as the playhead would have, so their events fire. A script's jump is a seek, and fires
// none.
void Playback::set_frame(int64_t frame) {
    bool may_be_keyed = is_running_ && !is_playing() && info() && info()->event_count > 0;
    int from = is_cued_ && key_direction_ == 0 ? -1 : get_frame();
    move_to_frame(frame);
    int to = get_frame();
    if (!may_be_keyed || to == from) {
        return;
    }
    // A long step against the way that the keys were going starts the animation anew.
    vsp_player_status now = status();
    int direction = to > from ? 1 : -1;
    if (direction == -key_direction_ && std::abs(to - from) > std::max(now.frame_count / 4, 1)) {
        direction = key_direction_;
        from = direction > 0 ? -1 : now.frame_count;
    }
    key_direction_ = direction;
    gd::Strings passed;
    for (int i = 0; i < info()->event_count; i++) {
        const vsp_clip_event &event = info()->events[direction > 0 ? i : info()->event_count - 1 - i];
        int at = event.frame - now.first_frame;
        if ((at - from) * direction > 0 && (to - at) * direction >= 0) {
            passed.emplace_back(event.name);
        }
    }
    if (passed.empty()) {
        return;
    }
    if (driver_.find(self(), "frame").object_id() != 0) {
        // The same tick may yet key `animation` or `playing`, which would make these stale.
        keyed_events_.insert(keyed_events_.end(), passed.begin(), passed.end());
        gd::Variant::callable(emit_keyed_events).call("call_deferred");
    } else if (to == 0 && now.queued == 0 && driver_.is_near()) {
        enter(animation_,
              false); // An AnimationPlayer rewinds before it plays, and the first frame is then yet to come.
    }
}

gd::Variant Playback::emit_keyed_events() {
    Lock lock;
    for (Playback *each : all_) {
        for (const std::string &name : std::exchange(each->keyed_events_, {})) {
            call_later(each->id, "emit_signal", {"frame_event", gd::Name(name)});
        }
    }
    return {};
}
