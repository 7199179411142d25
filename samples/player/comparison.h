// A clip held against its source, frame by frame. The encoder reads the source into a lossless clip, so that
// whatever it takes can be compared, and is read in just the same way.
#pragma once

#include "pane.h"

#include <vector>

class Comparison {
public:
    // `options` are the encoder's, separated by spaces. Throws if the source cannot be that of the pane's
    // clip.
    Comparison(std::string source, std::string options, const Pane &pane);

    bool is_for(const Pane &pane) const {
        return pane.path() == clip_path_;
    }

    const std::string &source() const {
        return source_;
    }

    // Follows the frame on show. When the clip has been reloaded, it reads the source again.
    // Returns whether the pictures have changed.
    bool update(Pane &pane, int gain);

    // Whether there are pictures. They are rows of premultiplied RGBA, of the clip's canvas.
    bool is_ready() const {
        return frame_ >= 0;
    }
    const uint8_t *source_pixels() const {
        return source_pixels_.data();
    }
    const uint8_t *difference_pixels() const {
        return difference_pixels_.data();
    }
    // As the encoder measures it. Infinite if nothing differs.
    double psnr() const {
        return psnr_;
    }

private:
    void read_source(const vsp_clip_info &info);
    ClipHandle encode_source(const vsp_clip_info &info);
    void measure(int gain);

    std::string source_, options_, clip_path_;
    EngineHandle engine_; // Its own, so that the overlay's figures are the clip's alone.
    PlayerHandle player_;
    uint64_t clip_id_ = 0;
    int frame_ = -1, gain_ = 0;
    std::vector<uint8_t> source_pixels_, difference_pixels_;
    double psnr_ = 0;
};
