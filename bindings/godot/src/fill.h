// What a game has put into one slot: any texture, text, or text over a texture. It is for the main thread.
//
// A still image goes to the library as pixels, so hit tests and mipmaps have it. Godot draws all else into a
// viewport, which the slot reads.
#pragma once

#include "executor.h"

struct Texture2D {
    static constexpr const char *class_name = "Texture2D";
};

class Fill {
public:
    Fill() = default;
    Fill(const Fill &) = delete;
    Fill &operator=(const Fill &) = delete;
    ~Fill();

    // Gives it to a player whose clip has the slot. No player may still have it when this goes.
    void apply(vsp_player *player, const vsp_clip_info &clip, const char *slot,
               const gd::Variant &label_settings);
    // Has the viewport drawn again, and the slot with it.
    void give_target(vsp_player *player, const char *slot) const;

    // What an AtlasTexture or a CanvasTexture shows, whose changes they do not pass on; or else the texture.
    gd::Variant source() const;
    // Its texture changes with no signal, and so is taken anew in each frame.
    bool is_live() const {
        return is_live_;
    }
    // A viewport that was new has been drawn since, so apply() would now show it.
    bool has_warmed_up() const;
    bool is_only_on_gpu() const {
        return static_cast<bool>(target_.viewport);
    }

    gd::Ref<Texture2D> texture;
    std::string text;
    gd::Variant watched_source;
    bool is_stale = true;

private:
    void paint(gd::Vector2 size, const gd::Variant &label_settings);
    void paint_text(gd::Vector2 size, const gd::Variant &label_settings);
    void drop_target();

    Executor::Target target_;
    Owned picture_, words_; // Canvas items.
    gd::Variant paragraph_; // It keeps the font, whose glyphs are yet to be drawn.
    uint64_t source_id_ = 0;
    int64_t source_since_ = 0; // A round of the executor's.
    bool is_live_ = false, is_warming_up_ = false;
};
