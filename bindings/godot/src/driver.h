// The AnimationPlayer or AnimationTree that keys a node's `frame` or `playing`. Godot does not say who sets a
// property, so it is looked for among the children of the node and of its ancestors.
#pragma once

#include "gd/variant.h"

class Driver {
public:
    // One that is playing, and has a track for the property; or null.
    gd::Variant find(const gd::Variant &node, const char *property);

    // Whether the last search met any with a track for the node, playing or not.
    bool is_near() const {
        return is_near_;
    }

    // Notes that `playing` was set, and follows whichever did so. Returns whether that has kept it set ever
    // since the last time, as a continuous track does.
    bool hold(const gd::Variant &node);
    void release();
    bool is_active() const {
        return mixer_id_ != 0 || looks_again_;
    }
    // In each frame: how fast the one that is followed goes, or 1.
    double pace(const gd::Variant &node);

private:
    void follow(const gd::Variant &node);

    std::pair<int64_t, int64_t> none_at_ = {-1,
                                            -1}; // The count of nodes, and the second, when none had a track.
    uint64_t mixer_id_ = 0;
    std::string animation_; // Of an AnimationPlayer.
    double position_ = 0, held_at_seconds_ = 0;
    int64_t held_in_frame_ = 0;
    bool is_held_ = false, is_near_ = false, looks_again_ = false;
};
