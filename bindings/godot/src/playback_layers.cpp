// Layers, which share the playhead of the node that leads them.
#include "playback.h"

#include <algorithm>

void Playback::set_layer_of(const NodePath &path) {
    leave_leader();
    layer_of_ = {path.converted(gd::kind_of<NodePath>)};
    wants_leader_ = !layer_of_.call("is_empty").as<bool>();
    has_complained_ = false;
    enlist();
    join_leader(false);
}

Playback::NodePath Playback::get_layer_of() const {
    return {layer_of_.converted(gd::kind_of<NodePath>)};
}

// It is tried in each frame until it works, as the leader, or its clip, may come later.
void Playback::join_leader(bool may_complain) {
    if (!wants_leader_ || leader_ || !player_ || !self().call("is_inside_tree").as<bool>()) {
        return;
    }
    Playback *found = with_id(self().call("get_node_or_null", layer_of_).object_id());
    Playback *leader = found ? &found->lead() : nullptr;
    vsp_error error = {VSP_ERROR_ARGUMENT, "it is no other sprite with a clip"};
    if (leader && leader != this && leader->player_) {
        dismiss_layers();
        if (vsp_player_join(player_, leader->player_, &error)) {
            leader_ = leader;
            leader->layers_.push_back(this);
            has_complained_ = true; // It may lose its leader with no harm.
            name_animation(leader->animation_);
            return mark_changed();
        }
    }
    if (may_complain && !std::exchange(has_complained_, true)) {
        fail("layer_of \"" + layer_of_.as<std::string>() + "\": " + error.message);
    }
}

void Playback::part_from_leader() {
    if (leader_) {
        auto &siblings = std::exchange(leader_, nullptr)->layers_;
        siblings.erase(std::find(siblings.begin(), siblings.end(), this));
    }
}

// It plays on from the same place, by its own settings.
void Playback::leave_leader() {
    if (!leader_) {
        return;
    }
    const Playback &leader = *leader_;
    part_from_leader();
    vsp_player_leave(player_, nullptr);
    is_cued_ = leader.is_cued_;
    plays_ = leader.plays_;
    custom_speed_ = leader.custom_speed_;
    adopt_playhead();
}

void Playback::dismiss_layers() {
    while (!layers_.empty()) {
        layers_.back()->leave_leader();
    }
}
