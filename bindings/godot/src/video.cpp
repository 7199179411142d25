// VSpriteVideoStream: a clip for Godot's own VideoStreamPlayer. A VSpriteTexture is its picture.
#include "clip.h"
#include "fill.h"
#include "host.h"
#include "module.h"

#include <vsprite/audio.h>

#include <algorithm>
#include <atomic>

using gd::Variant;

namespace {

// The player has a buffer, a resampler and a volume of its own, so it takes a track's samples as they are.
class VideoSound {
public:
    VideoSound() = default;
    VideoSound(const VideoSound &) = delete;
    VideoSound &operator=(const VideoSound &) = delete;
    ~VideoSound() {
        close();
    }

    void open(const Variant &resource) {
        Lock lock;
        clip_ = vsp_clip_retain(Clip::find(resource)->get());
        all_.push_back(this);
    }

    static void close_all() {
        while (!all_.empty()) {
            all_.back()->close();
        }
    }

    // The player asks for the rate and the channels only once.
    void choose(int number) {
        const vsp_clip_info clip = clip_ ? *vsp_clip_get_info(clip_) : vsp_clip_info{};
        if (clip.audio_track_count == 0) {
            return;
        }
        if (number < 0 || number >= clip.audio_track_count) {
            gd::print_error("the clip has no audio track " + std::to_string(number));
            number = std::max(track_, 0);
        }
        const vsp_audio_track &track = clip.audio_tracks[number];
        if (track_ >= 0 && (track.rate != rate || track.channels != channels)) {
            return gd::print_error("audio track " + std::to_string(number) +
                                   " has another rate or other channels; set the stream again to hear it");
        }
        track_ = number;
        rate = track.rate;
        channels = track.channels;
    }

    // The player has emptied its buffer.
    void restart(int64_t from_ns, int64_t to_ns) {
        next_ns_ = from_ns;
        end_ns_ = to_ns;
        samples_.clear();
        given_ = capacity_ = 0;
    }

    // Fills the player's buffer. Returns how many seconds of it have been played, or 0 if that is unknown.
    double feed(const Variant &playback) {
        while (track_ >= 0 && (!samples_.empty() || decode())) {
            auto offered = static_cast<int64_t>(samples_.size()) / channels;
            int64_t taken = std::max<int64_t>(playback.call("mix_audio", offered, samples_).as<int64_t>(), 0);
            samples_.erase(samples_.begin(), samples_.begin() + taken * channels);
            given_ += taken;
            if (taken < offered) {
                capacity_ = capacity_ != 0 ? capacity_ : given_;
                return static_cast<double>(given_ - capacity_) / rate;
            }
        }
        return 0;
    }

    int rate = 0, channels = 0;

private:
    bool decode() {
        constexpr int64_t piece_ns = 250'000'000;
        if (!clip_ || next_ns_ >= end_ns_) {
            return false;
        }
        auto keep = [](void *user, const float *samples, int32_t count) {
            auto &sound = *static_cast<VideoSound *>(user);
            sound.samples_.insert(sound.samples_.end(), samples, samples + int64_t{count} * sound.channels);
            return true;
        };
        int64_t from_ns = std::exchange(next_ns_, std::min(next_ns_ + piece_ns, end_ns_));
        vsp_error error;
        if (!vsp_audio_decode(clip_, track_, from_ns, next_ns_, keep, this, nullptr, &error)) {
            gd::print_error(error.message);
            next_ns_ = end_ns_;
        }
        return !samples_.empty();
    }

    void close() {
        Lock lock;
        all_.erase(std::remove(all_.begin(), all_.end(), this), all_.end());
        vsp_clip_release(std::exchange(clip_, nullptr));
    }

    static inline std::vector<VideoSound *> all_;

    vsp_clip *clip_ = nullptr;
    int track_ = -1;
    int64_t next_ns_ = 0, end_ns_ = 0, given_ = 0, capacity_ = 0;
    std::vector<float> samples_; // Decoded, and not yet taken.
};

// The audio thread asks whether it is playing and paused. All else is for the main thread.
class VideoPlayback : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteVideoPlayback";
    static constexpr const char *parent_name = "VideoStreamPlayback";

    static void bind() {
        using V = VideoPlayback;
        gd::Class<V> type(false);
        type.implement("_play", &V::play);
        type.implement("_stop", &V::stop);
        type.implement("_is_playing", &V::is_playing);
        type.implement("_set_paused", &V::set_paused);
        type.implement("_is_paused", &V::is_paused);
        type.implement("_get_length", &V::length_);
        type.implement("_get_playback_position", &V::position);
        type.implement("_seek", &V::seek);
        type.implement("_update", &V::update);
        type.implement("_get_texture", &V::texture_);
        type.implement("_set_audio_track", &V::set_audio_track);
        type.implement("_get_channels", &V::channels);
        type.implement("_get_mix_rate", &V::mix_rate);
    }

    void open(const Variant &stream, const Variant &clip, bool is_premultiplied) {
        stream_id_ = stream.object_id();
        texture_ = {Variant::singleton("ClassDB").call("instantiate", "VSpriteTexture")};
        texture_.call("set_clip", clip);
        texture_.call("set_loop", false);
        texture_.call("set_ignore_pause", true);
        texture_.call("set_premultiplied", is_premultiplied);
        length_ = clip.call("get_length").as<double>();
        sound_.open(clip);
        restart_sound();
    }

private:
    // It waits for the first update, which tells the player's speed.
    void play() {
        if (has_ended_) {
            seek(0);
        }
        is_playing_ = length_ > 0;
    }

    void stop() {
        is_playing_ = false;
        seek(0);
    }

    bool is_playing() const {
        return is_playing_;
    }

    void set_paused(bool should_pause) {
        is_paused_ = should_pause;
        rest();
    }

    bool is_paused() const {
        return is_paused_;
    }

    double position() const {
        return texture_.call("get_time").as<double>();
    }

    void rest() {
        texture_.call("pause");
        is_moving_ = false;
    }

    void seek(double seconds) {
        rest();
        texture_.call("stop");
        if (seconds > 0) {
            texture_.call("seek", seconds);
        }
        has_ended_ = false;
        restart_sound();
        relay_subtitle();
    }

    // A video that has stopped has none. A handler may free this, so it runs later.
    void relay_subtitle() {
        Variant stream = Variant::object(gd::api.object_get_instance_from_id(stream_id_));
        if (stream.object_id() == 0) {
            return;
        }
        texture_.call("set_subtitle_language", stream.call("get_subtitle_language"));
        std::string text = is_playing_ ? texture_.call("get_subtitle").as<std::string>() : "";
        if (std::exchange(subtitle_, text) != text) {
            stream.call("call_deferred", "emit_signal", "subtitle_changed", text);
        }
    }

    void restart_sound() {
        sound_from_seconds_ = position();
        sound_.restart(vsp_seconds_to_ns(sound_from_seconds_), vsp_seconds_to_ns(length_));
    }

    void update(double seconds) {
        if (is_moving_ && !texture_.call("is_playing").as<bool>()) {
            has_ended_ = true;
            is_playing_ = is_moving_ = false;
            return relay_subtitle();
        }
        auto frame_seconds = host.tree.call("get_root").call("get_process_delta_time").as<double>();
        if (frame_seconds > 0 && (seconds > 0 || is_moving_)) {
            texture_.call("set_speed_scale", seconds / frame_seconds);
        }
        if (!std::exchange(is_moving_, true)) {
            texture_.call("play");
        }
        // Godot cuts a long frame's step short, while the sound goes on.
        constexpr double most_lag_seconds = 0.15;
        double lag = sound_from_seconds_ + sound_.feed(self()) - position();
        if (lag > most_lag_seconds) {
            texture_.call("advance", lag);
        }
        relay_subtitle();
    }

    void set_audio_track(int track) {
        sound_.choose(track);
    }

    int channels() const {
        return sound_.channels;
    }

    int mix_rate() const {
        return sound_.rate;
    }

    gd::Ref<Texture2D> texture_;
    VideoSound sound_;
    uint64_t stream_id_ = 0;
    std::string subtitle_;
    double length_ = 0, sound_from_seconds_ = 0;
    std::atomic<bool> is_playing_ = false, is_paused_ = false;
    bool is_moving_ = false, has_ended_ = false;
};

class Video : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteVideoStream";
    static constexpr const char *parent_name = "VideoStream";

    static void bind() {
        VideoPlayback::bind();
        gd::Class<Video> type;
        type.property("clip", &Video::set_clip, &Video::clip_, nullptr, gd::hint_resource, Clip::class_name);
        type.property("premultiplied", &Video::set_premultiplied, &Video::is_premultiplied_,
                      "is_premultiplied");
        type.property("subtitle_language", &Video::set_subtitle_language, &Video::subtitle_language_);
        type.signal("subtitle_changed", {{gd::kind_of<std::string>, "text"}});
        type.implement("_instantiate_playback", &Video::instantiate);
    }

private:
    void set_clip(const gd::Ref<Clip> &clip) {
        if (clip.object_id() != 0 && !clip.call("is_class", Clip::class_name).as<bool>()) {
            return gd::print_error("clip takes a VSpriteClip, not a " +
                                   clip.call("get_class").as<std::string>());
        }
        clip_ = clip;
        self().call("emit_changed");
    }

    void set_premultiplied(bool is_premultiplied) {
        is_premultiplied_ = is_premultiplied;
        self().call("emit_changed");
    }

    void set_subtitle_language(const std::string &language) {
        subtitle_language_ = language;
    }

    // Godot reports an error for no playback, so a stream that is still being set up gives an empty one.
    gd::Ref<VideoPlayback> instantiate() const {
        Variant clip = clip_;
        if (clip.object_id() == 0) {
            Variant file = self().call("get_file");
            gd::Class<Clip>::create(clip);
            clip.call("set_file", file);
        }
        gd::Ref<VideoPlayback> playback;
        gd::Class<VideoPlayback>::create(playback).open(self(), clip, is_premultiplied_);
        return playback;
    }

    gd::Ref<Clip> clip_;
    std::string subtitle_language_;
    bool is_premultiplied_ = false;
};

const Module video_module(Video::bind, VideoSound::close_all);

} // namespace
