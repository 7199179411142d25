#include "comparison.h"

#include "common/text.h"
#include "encoder.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>
#include <sstream>

namespace {

class ScratchFolder {
public:
    ScratchFolder() {
        std::random_device random;
        do {
            path_ = std::filesystem::temp_directory_path() / format("vsprite-play-%08x", random());
        } while (!std::filesystem::create_directory(path_));
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    ScratchFolder(const ScratchFolder &) = delete;
    ScratchFolder &operator=(const ScratchFolder &) = delete;

    std::string file(const char *name) const {
        return (path_ / name).u8string();
    }

private:
    std::filesystem::path path_;
};

EngineHandle create_roomy_engine() {
    auto options = vsp_sized<vsp_engine_options>();
    options.max_file_bytes = INT64_C(1) << 32;
    return EngineHandle(checked(vsp_engine_create, &options));
}

void composite(const vsp_player *player, const vsp_clip_info &info, std::vector<uint8_t> &pixels) {
    size_t stride_bytes = static_cast<size_t>(info.width) * 4;
    pixels.resize(stride_bytes * info.height);
    checked(vsp_player_composite, player, pixels.data(), info.width, info.height, stride_bytes, nullptr);
}

} // namespace

Comparison::Comparison(std::string source, std::string options, const Pane &pane)
    : source_(std::move(source)), options_(std::move(options)), clip_path_(pane.path()),
      engine_(create_roomy_engine()) {
    read_source(pane.info());
}

ClipHandle Comparison::encode_source(const vsp_clip_info &info) {
    ScratchFolder scratch;
    std::string path = scratch.file("source.webm");
    std::vector<std::string> arguments = {"--audio=none", "--scale",
                                          format("%dx%d", info.width, info.height)};
    if (info.has_light && options_.empty()) {
        arguments.emplace_back("--premultiplied");
    }
    std::istringstream words(options_);
    for (std::string word; words >> word;) {
        arguments.push_back(word);
    }
    arguments.insert(arguments.end(),
                     {"--lossless", "--preset", "fast", "--quiet", "-o", path, "--", source_});
    if (!run_encoder(arguments)) {
        throw std::runtime_error("cannot compare with " + source_ +
                                 ", since vsprite-encode could not read it");
    }
    return ClipHandle(checked(vsp_clip_open_file, engine_.get(), path.c_str(), nullptr));
}

void Comparison::read_source(const vsp_clip_info &info) {
    clip_id_ = info.id;
    frame_ = -1;
    player_.reset();
    ClipHandle clip(vsp_clip_open_file(engine_.get(), source_.c_str(), nullptr, nullptr));
    if (!clip || vsp_clip_get_info(clip.get())->format_version == 0) {
        clip = encode_source(info);
    }
    const vsp_clip_info &own = *vsp_clip_get_info(clip.get());
    if (own.frame_count != info.frame_count || own.width != info.width || own.height != info.height) {
        throw std::runtime_error(
            format("%s has %d frames of %dx%d, but %s has %d of %dx%d; if the clip was made with "
                   "options such as --frames or --grid, pass them in --source-options",
                   source_.c_str(), own.frame_count, own.width, own.height, clip_path_.c_str(),
                   info.frame_count, info.width, info.height));
    }
    player_.reset(checked(vsp_player_create, clip.get(), nullptr));
    checked(vsp_player_play, player_.get(), nullptr, nullptr);
    vsp_player_set_paused(player_.get(), true);
}

bool Comparison::update(Pane &pane, int gain) {
    try {
        if (pane.info().id != clip_id_) {
            read_source(pane.info());
        }
        const vsp_frame *frame = vsp_player_get_view(pane.player())->frame;
        if (!player_ || !frame || (frame->index == frame_ && gain == gain_)) {
            return false;
        }
        vsp_player_seek(player_.get(), frame->index);
        checked(vsp_player_wait, player_.get(), VSP_FOREVER);
        composite(player_.get(), pane.info(), source_pixels_);
        composite(pane.player(), pane.info(), difference_pixels_);
        measure(gain);
        frame_ = frame->index;
        gain_ = gain;
        return true;
    } catch (const std::runtime_error &error) {
        pane.set_problem(error.what());
        frame_ = -1;
        return false;
    }
}

// Turns the clip's pixels into the difference: the greater of that over black and that over white.
void Comparison::measure(int gain) {
    int64_t squares = 0;
    int64_t visible = 0;
    for (size_t at = 0; at < source_pixels_.size(); at += 4) {
        const uint8_t *source = &source_pixels_[at];
        uint8_t *pixel = &difference_pixels_[at];
        visible += (source[0] | source[1] | source[2] | source[3]) != 0;
        for (int channel = 0; channel < 3; channel++) {
            int over_black = pixel[channel] - source[channel];
            int over_white = over_black - (pixel[3] - source[3]);
            squares += over_black * over_black + over_white * over_white;
            pixel[channel] = std::min(std::max(std::abs(over_black), std::abs(over_white)) * gain, 255);
        }
        pixel[3] = 255;
    }
    double pixels = visible > 0 ? visible : source_pixels_.size() / 4.0;
    psnr_ = squares > 0 ? 10 * std::log10(255.0 * 255 * 6 * pixels / squares) : INFINITY;
}
