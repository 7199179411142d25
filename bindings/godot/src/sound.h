// A player's sound as an AudioStream, which any of Godot's audio players can play.
#pragma once

#include "gd/variant.h"

#include <vsprite/audio.h>

#include <memory>

struct AudioStream {
    static constexpr const char *class_name = "AudioStream";
};

// It stays the same while its owner's clip and player change. The lock must be held.
class Sound {
public:
    static void bind();
    // Godot lets go of a stopped stream in its next mix, and reports a leak if it ends before that.
    static void wait_for_last_mix();

    Sound();
    ~Sound();
    Sound(const Sound &) = delete;
    Sound &operator=(const Sound &) = delete;

    // From now on it is this player's sound, or silence for null. A track of -1 is the default one.
    void follow(vsp_player *player, int track, bool leads);
    void set_track(const vsp_clip *clip, int track);
    gd::Ref<AudioStream> make_stream() const;

    class Tap;

private:
    std::shared_ptr<Tap> tap_;
    vsp_sound *sound_ = nullptr; // The tap holds the reference.
};
