#include "sound.h"

#include "gd/class.h"

#include <algorithm>
#include <atomic>

using gd::Variant;

// Where the audio thread finds the sound. It never waits: while the sound is being swapped, it gets silence.
class Sound::Tap {
public:
    void swap(vsp_sound *sound) {
        while (is_busy_.exchange(true)) {
        }
        std::swap(sound, sound_);
        is_busy_ = false;
        vsp_sound_release(sound);
    }

    void read(float *samples, int count, float pitch) {
        std::fill_n(samples, 2 * count, 0.0F);
        if (!is_busy_.exchange(true)) {
            vsp_sound_set_pitch(sound_, pitch);
            vsp_sound_mix(sound_, samples, count);
            is_busy_ = false;
        }
    }

private:
    std::atomic<bool> is_busy_ = false;
    vsp_sound *sound_ = nullptr;
};

namespace {

// Godot mixes this many samples at a time, ahead of its driver.
constexpr double mixed_ahead = 512;

constexpr int longest_mix_ms = 250;

std::atomic<int> playback_count;

// It never ends, and has no position of its own.
class StreamPlayback : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteAudioPlayback";
    static constexpr const char *parent_name = "AudioStreamPlayback";

    StreamPlayback() {
        playback_count++;
    }

    ~StreamPlayback() {
        playback_count--;
    }

    void start() {
        is_started = true;
    }

    void stop() {
        is_started = false;
    }

    bool is_playing() const {
        return is_started;
    }

    double position() const {
        return 0;
    }

    int mix(float *samples, double rate_scale, int count) {
        tap->read(samples, count, static_cast<float>(rate_scale));
        return count;
    }

    std::shared_ptr<Sound::Tap> tap = std::make_shared<Sound::Tap>();
    std::atomic<bool> is_started = false;
};

class Stream : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteAudioStream";
    static constexpr const char *parent_name = AudioStream::class_name;

    gd::Ref<StreamPlayback> instantiate() const {
        gd::Ref<StreamPlayback> playback;
        gd::Class<StreamPlayback>::create(playback).tap = tap;
        return playback;
    }

    bool is_monophonic() const {
        return true;
    }

    std::shared_ptr<Sound::Tap> tap = std::make_shared<Sound::Tap>();
};

} // namespace

void Sound::bind() {
    gd::Class<StreamPlayback> playback(false);
    playback.implement("_start", &StreamPlayback::start);
    playback.implement("_stop", &StreamPlayback::stop);
    playback.implement("_is_playing", &StreamPlayback::is_playing);
    playback.implement("_get_playback_position", &StreamPlayback::position);
    playback.implement("_mix", &StreamPlayback::mix);

    gd::Class<Stream> stream(false);
    stream.implement("_instantiate_playback", &Stream::instantiate);
    stream.implement("_is_monophonic", &Stream::is_monophonic);
}

void Sound::wait_for_last_mix() {
    if (playback_count == 0) {
        return;
    }
    Variant server = Variant::singleton("AudioServer");
    double before = 0;
    for (int i = 0; i < longest_mix_ms; i++) {
        auto since = server.call("get_time_since_last_mix").as<double>();
        if (since < std::exchange(before, since)) {
            return;
        }
        Variant::singleton("OS").call("delay_msec", 1);
    }
}

Sound::Sound() : tap_(std::make_shared<Tap>()) {
}

Sound::~Sound() {
    tap_->swap(nullptr);
}

void Sound::follow(vsp_player *player, int track, bool leads) {
    tap_->swap(nullptr);
    sound_ = nullptr;
    auto status = vsp_sized<vsp_player_status>();
    vsp_player_get_status(player, &status);
    if (!player || vsp_clip_get_info(status.clip)->audio_track_count == 0) {
        return;
    }
    Variant server = Variant::singleton("AudioServer");
    auto options = vsp_sized<vsp_sound_options>();
    options.rate = static_cast<int32_t>(server.call("get_mix_rate").as<double>());
    options.leads = leads;
    options.latency_ns =
        vsp_seconds_to_ns(server.call("get_output_latency").as<double>() + mixed_ahead / options.rate);
    vsp_error error;
    sound_ = vsp_sound_create(player, &options, &error);
    if (!sound_) {
        gd::print_error(error.message);
    }
    set_track(status.clip, track);
    tap_->swap(sound_);
}

void Sound::set_track(const vsp_clip *clip, int track) {
    vsp_error error;
    if (sound_ &&
        !vsp_sound_set_track(sound_, track < 0 ? vsp_audio_find_track(clip, nullptr) : track, &error)) {
        gd::print_error(error.message);
    }
}

gd::Ref<AudioStream> Sound::make_stream() const {
    gd::Ref<AudioStream> stream;
    gd::Class<Stream>::create(stream).tap = tap_;
    return stream;
}
