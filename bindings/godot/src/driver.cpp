#include "driver.h"

#include "host.h"

using gd::Variant;

namespace {

// A mixer on the physics clock may miss frames.
constexpr double longest_tick_seconds = 0.1;

bool is_animation_player(const Variant &mixer) {
    return mixer.call("is_class", "AnimationPlayer").as<bool>();
}

bool has_track(const Variant &animation, const Variant &root, const Variant &node,
               const std::string &property) {
    for (int track = animation.call("get_track_count").as<int>(); track-- > 0;) {
        Variant path = animation.call("track_get_path", track);
        if (path.call("get_subname_count").as<int>() == 1 &&
            path.call("get_subname", 0).as<std::string>() == property &&
            root.call("get_node_or_null", path).object_id() == node.object_id()) {
            return true;
        }
    }
    return false;
}

bool is_mixing(const Variant &mixer, const std::string &animation) {
    return mixer.call("is_active").as<bool>() &&
           (!is_animation_player(mixer) ||
            mixer.call("get_current_animation").as<std::string>() == animation);
}

} // namespace

Variant Driver::find(const Variant &node, const char *property) {
    if (host.is_editor || !node.call("is_class", "Node").as<bool>() ||
        !node.call("is_inside_tree").as<bool>()) {
        return {};
    }
    std::pair<int64_t, int64_t> now = {node.call("get_tree").call("get_node_count").as<int64_t>(),
                                       host.seconds};
    is_near_ = false;
    for (Variant above = node; now != none_at_ && above.object_id() != 0; above = above.call("get_parent")) {
        Variant mixers = above.call("find_children", "*", "AnimationMixer", false, false);
        for (int i = mixers.call("size").as<int>(); i-- > 0;) {
            Variant mixer = mixers.call("get", i);
            Variant root = mixer.call("get_node_or_null", mixer.call("get_root_node"));
            for (const std::string &name :
                 root.object_id() ? mixer.call("get_animation_list").as<gd::Strings>() : gd::Strings{}) {
                Variant animation = mixer.call("get_animation", name);
                if (is_mixing(mixer, name) && has_track(animation, root, node, property)) {
                    return mixer;
                }
                is_near_ = is_near_ || has_track(animation, root, node, "frame") ||
                           has_track(animation, root, node, "playing");
            }
        }
    }
    none_at_ = is_near_ ? none_at_ : now;
    return {};
}

bool Driver::hold(const Variant &node) {
    pace(node);
    bool was_held =
        std::exchange(is_held_, true) && mixer_id_ != 0 &&
        (host.frames <= held_in_frame_ + 1 || host.seconds < held_at_seconds_ + longest_tick_seconds);
    held_in_frame_ = host.frames;
    held_at_seconds_ = host.seconds;
    if (mixer_id_ == 0) {
        follow(node);
        // An AnimationPlayer that is played again sets its first keys just before it counts as playing.
        looks_again_ = mixer_id_ == 0 && is_near_;
    }
    return was_held;
}

void Driver::follow(const Variant &node) {
    Variant mixer = find(node, "playing");
    mixer_id_ = mixer.object_id();
    animation_.clear();
    if (mixer_id_ != 0 && is_animation_player(mixer)) {
        animation_ = mixer.call("get_current_animation").as<std::string>();
        position_ = mixer.call("get_current_animation_position").as<double>();
        Variant release = method_of(node, "_release_driver");
        if (!mixer.call("is_connected", "animation_finished", release).as<bool>()) {
            mixer.call("connect", "animation_finished", release);
        }
    }
}

void Driver::release() {
    looks_again_ = false;
    mixer_id_ = 0;
}

double Driver::pace(const Variant &node) {
    if (std::exchange(looks_again_, false)) {
        follow(node);
    }
    if (mixer_id_ == 0) {
        return 1;
    }
    Variant mixer = Variant::object(gd::api.object_get_instance_from_id(mixer_id_));
    bool is_player = !animation_.empty();
    if (mixer.object_id() == 0 || !mixer.call("is_inside_tree").as<bool>() ||
        (is_player && mixer.call("get_assigned_animation").as<std::string>() != animation_)) {
        release();
        return 1;
    }
    bool is_running = mixer.call("is_active").as<bool>() && mixer.call("can_process").as<bool>();
    double speed = is_running && is_player ? mixer.call("get_playing_speed").as<double>() : is_running;
    if (speed == 0) {
        held_in_frame_ = host.frames;
    } else if (is_player) { // Each of its loops sets the property anew.
        auto position = mixer.call("get_current_animation_position").as<double>();
        is_held_ = is_held_ && (position - position_) * speed >= 0;
        position_ = position;
    }
    return speed;
}
