// A player's whole canvas as an ordinary texture, for materials and mipmaps. It is for the main thread.
#pragma once

#include "executor.h"

class Canvas {
public:
    static constexpr Executor::Alpha straight = Executor::straight, premultiplied = Executor::premultiplied,
                                     linear_light = Executor::linear_light;

    struct Form {
        Executor::Alpha alpha = straight;
        // Godot makes none for a viewport, so the CPU draws such a canvas. Not in linear light.
        bool has_mipmaps = false;
        bool has_masks = false;
        std::string look; // Tells apart pictures of one frame.
    };

    // One that all players on that frame share, or null if nothing is on show. Let go of the last one first,
    // for it to be reused.
    static std::shared_ptr<Canvas> of(const vsp_player *player, const Form &form);
    // Frees the shared ones that nobody has shown for a while.
    static void sweep();
    static void close_all();

    // The player must have a frame on show. The texture may be another afterwards.
    void paint(const vsp_player *player, Form form);
    gd::Rid texture() const;
    // With `has_masks`: those as red and green, and both textures as one for a canvas item.
    gd::Rid masks() const;
    gd::Rid with_masks(bool are_normals);

    // Whether Godot has drawn with the texture since it was painted. Ask in each frame.
    bool was_seen();
    // Has Godot draw a frame, even in low processor mode, after which the answer to that is fresh.
    void watch();

private:
    // What it holds.
    struct Picture {
        uint64_t clip_id = 0; // 0 for a fade, which is like no other.
        int index = 0;
        Form form;
        Executor::Sprite sprite = {}; // It changes when the renderer has caught up with a view.
    };

    static Picture picture_of(const vsp_player *player, Form form);
    bool holds(const Picture &wanted) const;
    bool suits(const vsp_clip_info &clip, const Form &form) const;
    void paint_mipmaps(const vsp_player *player);

    static inline std::vector<std::shared_ptr<Canvas>> shared_;

    Executor::Target target_, masks_;
    Owned uploaded_, pair_;
    Picture picture_;
    int width_ = 0, height_ = 0;
    int64_t painted_in_ = -1; // A frame of Godot's.
    double used_at_seconds_ = 0;
    bool is_watched_ = false, has_normal_map_ = false;
};
