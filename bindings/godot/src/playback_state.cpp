// A playback's state as bytes, and its move to another clip.
#include "playback.h"

#include "host.h"

#include <algorithm>

namespace {

std::vector<uint8_t> state_of(const vsp_player *player) {
    std::vector<uint8_t> state(vsp_player_save(player, nullptr, 0));
    vsp_player_save(player, state.data(), state.size());
    return state;
}

} // namespace

gd::Bytes Playback::save_state() {
    std::vector<uint8_t> state = state_of(player_);
    gd::Bytes bytes = {gd::Variant::empty(gd::kind_of<gd::Bytes>)};
    for (uint8_t byte : state) {
        bytes.call("append", byte);
    }
    return bytes;
}

bool Playback::restore_state(const gd::Bytes &given) {
    gd::Variant state = given.converted(gd::kind_of<gd::Bytes>);
    const void *data = state.bytes();
    vsp_error error = {VSP_ERROR_ARGUMENT, "there is no clip to restore a state on"};
    if (!player_ || !vsp_player_restore(player_, data ? data : "", state.call("size").as<size_t>(), &error)) {
        fail(error.message);
        return false;
    }
    vsp_player_status now = status();
    auto entry = vsp_sized<vsp_play_options>();
    vsp_player_get_entry(player_, 0, nullptr, &entry);
    plays_ = reinterpret_cast<uintptr_t>(entry.user);
    is_cued_ = now.state == VSP_STATE_PAUSED && now.time_ns == 0 && now.loops_done == 0 && now.queued == 0;
    custom_speed_ = speed_scale_ * pace_ != 0 ? now.speed / (speed_scale_ * pace_) : 1;
    keyed_events_.clear();
    adopt_playhead();
    return true;
}

// The player has been given another's playhead.
void Playback::adopt_playhead() {
    const char *segment = status().segment;
    set_running(is_running_);
    apply_speed();
    name_animation(segment ? segment : whole_clip);
    note_frame();
    mark_changed();
}

// A skin has the animation that is playing. Any clip has the whole of itself, so there the length decides.
bool Playback::is_skin(const vsp_clip *clip) const {
    if (!player_ || !clip) {
        return false;
    }
    gd::Strings names = animation_names(clip);
    return segment_for(opened_, animation_) ? std::count(names.begin(), names.end(), animation_) > 0
                                            : vsp_clip_get_info(clip)->frame_count == info()->frame_count;
}

// Gives the new player the old one's place. What is queued is dropped if the new clip lacks some of it.
bool Playback::carry_over(vsp_player *old) {
    for (int attempt = 0; attempt < 2; attempt++) {
        std::vector<uint8_t> state = state_of(old);
        if (vsp_player_restore(player_, state.data(), state.size(), nullptr)) {
            return true;
        }
        vsp_player_clear_queue(old);
    }
    return false;
}

void Playback::reopen() {
    std::vector<Playback *> layers = layers_;
    dismiss_layers();
    leave_leader();
    vsp_clip *clip = resource_ ? vsp_clip_retain(resource_->get()) : nullptr;
    bool keeps_place = is_skin(clip);
    bool keeps_picture = keeps_place && vsp_clip_get_info(clip)->width == info()->width &&
                         vsp_clip_get_info(clip)->height == info()->height;
    sound_.follow(nullptr, 0, false);
    vsp_clip_release(std::exchange(opened_, clip));
    vsp_error error;
    vsp_player *old = std::exchange(player_, clip ? vsp_player_create(clip, nullptr, &error) : nullptr);
    enlist();
    if (player_) {
        vsp_player_set_user(player_, this);
        gd::Strings names = animation_names(clip);
        if (keeps_place && carry_over(old)) {
            adopt_playhead();
            apply_loops();
        } else {
            custom_speed_ = 1;
            set_running(is_running_);
            apply_speed();
            enter(std::count(names.begin(), names.end(), animation_) ? animation_ : whole_clip, false);
        }
        for (const std::string &name : kept_ready_) {
            vsp_player_keep_ready(player_, segment_for(clip, name), nullptr, nullptr);
        }
        sound_.follow(player_, audio_track_, syncs_to_audio_);
    } else if (clip) {
        fail(error.message);
    }
    if (!keeps_place) {
        kept_ready_.clear();
        vsp_player_clear_ready(player_);
    }

    if (keeps_picture && player_ && vsp_player_get_view(old)->frame) {
        vsp_player_set_user(old, nullptr);
        vsp_player_set_paused(old, true);
        std::swap(old, outgoing_);
    } else if (!keeps_picture || !player_) {
        vsp_player_destroy(std::exchange(outgoing_, nullptr));
    }
    vsp_player_destroy(old);

    restore_look();
    layers.push_back(this);
    for (Playback *each : layers) {
        each->has_complained_ = !player_;
        each->join_leader(false);
    }
    clip_opened();
    mark_changed();
    call_later(id, "notify_property_list_changed");
}

const vsp_player *Playback::shown_player() const {
    return outgoing_ && !vsp_player_get_view(player_)->frame ? outgoing_ : player_;
}
