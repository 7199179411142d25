#include "speaker.h"

#include "common/program.h"
#include "common/text.h"

#ifdef PLAYS_SOUND
#include <vsprite/audio.h>

namespace {

constexpr int rate = 48000;
constexpr int channels = 2;
constexpr int device_samples = 1024;

void SDLCALL fill_device(void *place, Uint8 *samples, int size_bytes) {
    SDL_memset(samples, 0, size_bytes);
    vsp_sound_mix(*static_cast<vsp_sound **>(place), reinterpret_cast<float *>(samples),
                  size_bytes / static_cast<int>(channels * sizeof(float)));
}

} // namespace

Speaker::~Speaker() {
    if (device_.value_or(0)) {
        SDL_CloseAudioDevice(*device_);
    }
    vsp_sound_release(sound_);
}

bool Speaker::has_device() {
    if (!device_) {
        SDL_AudioSpec wanted{};
        wanted.freq = rate;
        wanted.format = AUDIO_F32SYS;
        wanted.channels = channels;
        wanted.samples = device_samples;
        wanted.callback = fill_device;
        wanted.userdata = &sound_;
        device_ =
            SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
        if (*device_ == 0) {
            report(program_name, format("playing without sound: %s", SDL_GetError()));
        }
        SDL_PauseAudioDevice(*device_, 0);
    }
    return *device_ != 0;
}

void Speaker::take(vsp_sound *sound) {
    if (sound != sound_) {
        SDL_LockAudioDevice(device_.value_or(0));
        std::swap(sound, sound_);
        SDL_UnlockAudioDevice(device_.value_or(0));
        vsp_sound_release(sound);
    }
}

void Speaker::follow(Session &session) {
    Pane *pane = session.audible();
    if (!pane || !has_device()) {
        take(nullptr);
        return;
    }
    // Clips side by side keep one time, so sound leads only a lone one.
    bool leads = session.panes().size() == 1;
    auto status = vsp_sized<vsp_sound_status>();
    vsp_sound_get_status(sound_, &status);
    Handle<vsp_sound, vsp_sound_release> fresh;
    if (!status.has_player || pane->player() != player_ || leads != leads_) {
        auto options = vsp_sized<vsp_sound_options>();
        options.rate = rate;
        options.channels = channels;
        options.leads = leads;
        options.latency_ns = vsp_seconds_to_ns(2.0 * device_samples / rate);
        take(nullptr);
        fresh.reset(checked(vsp_sound_create, pane->player(), &options));
        player_ = pane->player();
        leads_ = leads;
        status.track = -1;
    }
    vsp_sound *sound = fresh ? fresh.get() : sound_;
    vsp_sound_set_volume(sound, session.hearing.is_muted ? 0 : session.hearing.percent / 100.0f);
    if (status.track != session.track()) {
        vsp_sound_set_track(sound, session.track(), nullptr);
    }
    if (fresh) {
        take(fresh.release());
    }
}

int find_track(const Pane &pane, const std::string &name) {
    int track = vsp_audio_find_track(pane.clip(), name.c_str());
    std::string list;
    for (int index = 0; index < pane.info().audio_track_count; index++) {
        track = name == std::to_string(index) ? index : track;
        list += (index > 0 ? ", " : "") + pane.describe_track(index);
    }
    if (track < 0) {
        throw std::runtime_error(format("there is no track %s: %s has %s", name.c_str(), pane.path().c_str(),
                                        list.empty() ? "no sound" : list.c_str()));
    }
    return track;
}
#else
Speaker::~Speaker() = default;

void Speaker::follow(Session &session) {
    if (session.audible() && !device_) {
        device_ = 0;
        report(program_name, "playing without sound: this program was built without vsprite::audio");
    }
}

int find_track(const Pane &, const std::string &) {
    throw std::runtime_error("--track needs sound, and this program was built without vsprite::audio");
}
#endif
