// A player's view as one of Godot's textures: its planes go up as they are, and a shader merges them in a
// viewport.
#pragma once

#include "gd/variant.h"

#include <vsprite/vsprite.h>

#include <memory>

// It may be made and freed on any thread, but off the main one it waits for that, and must not be made under
// the lock. All else is for the main thread.
class Picture {
public:
    static void close_shared();
    static gd::Variant &server();
    // Draws premultiplied colour, and takes `modulate` as any other sprite does.
    static gd::Rid premultiplied_material();

    // The view's picture, which all sprites on its frame share. Let go of the last one first, for it to be
    // reused.
    static std::shared_ptr<Picture> of(const vsp_view &view, bool premultiplied);
    // Frees those that no sprite has shown for a while.
    static void sweep();

    Picture();
    ~Picture();
    Picture(const Picture &) = delete;
    Picture &operator=(const Picture &) = delete;

    // A view with no frame is clear.
    void paint(const vsp_view &view, int width, int height, bool premultiplied);

    gd::Rid texture() const {
        return texture_;
    }

private:
    struct Plane {
        gd::Rid texture;
        int width = 0, height = 0;
    };
    // One of the two frames of a view.
    struct Layer {
        std::array<Plane, 4> planes;
        uint64_t clip_id = 0;
        int index = 0;
        vsp_rect area = {};
    };

    void upload(int number, const vsp_frame &frame);
    void upload(Plane &plane, const vsp_plane &samples, const std::string &uniform);
    bool shows(const vsp_view &view, bool premultiplied) const;

    gd::Rid viewport_, canvas_, item_, material_, texture_;
    std::array<Layer, 2> layers_;
    int width_ = 0, height_ = 0;
    bool is_premultiplied_ = false, is_fading_ = false;
    double used_at_seconds_ = 0;
};
