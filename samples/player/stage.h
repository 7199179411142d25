// Draws the panes in a grid, each over the background, and takes the mouse's zooming and panning.
#pragma once

#include "session.h"
#include "texture.h"

#include <list>

// The outlines of View::bounds.
constexpr ImU32 canvas_color = IM_COL32(90, 190, 255, 255);
constexpr ImU32 trim_color = IM_COL32(255, 210, 70, 255);
constexpr ImU32 bounds_color = IM_COL32(70, 255, 130, 255);
constexpr ImU32 point_color = IM_COL32(70, 235, 255, 255);
constexpr ImU32 box_color = IM_COL32(255, 90, 70, 255);
constexpr ImU32 slot_color = IM_COL32(255, 160, 40, 255);
constexpr ImU32 pivot_color = IM_COL32(255, 100, 230, 255);

class Stage {
public:
    explicit Stage(Session &session);
    ~Stage();
    Stage(const Stage &) = delete;
    Stage &operator=(const Stage &) = delete;

    // Fills `size` from the window's top left corner.
    void draw(ImVec2 size);

    // Throws if the file is no picture.
    void set_background_image(const std::string &path);
    bool has_background_image() const {
        return background_.size().x > 0;
    }

    // Keeps the point at `focus`, from the pane's centre, where it is.
    void zoom_by(float factor, ImVec2 focus = {});
    // That of the selected pane, when it was last drawn.
    float zoom() const {
        return zoom_;
    }
    // The point of the selected clip's canvas that is under the mouse.
    std::optional<ImVec2> pointer() const {
        return pointer_;
    }

private:
    struct Box {
        ImVec2 min, max;
    };
    // From the canvas to the window.
    struct Mapping {
        ImVec2 origin, scale;
        Box operator()(vsp_rect rectangle) const;
        ImVec2 to_window(ImVec2 point) const;
        ImVec2 to_canvas(ImVec2 point) const;
    };

    void draw_pane(Pane &pane, Box cell);
    void draw_wipe(const Pane &pane, Box cell, const Mapping &mapping);
    void draw_difference(const Pane &pane, Box cell);
    Mapping place(const Pane &pane, Box cell);
    void draw_background(Box cell);
    void draw_sprite(const Pane &pane, const Mapping &mapping);
    void draw_plane(const Pane &pane, const Mapping &mapping);
    void draw_texture(GLuint texture, Box box, Box uv, const Mapping &mapping, bool additive = false);
    static void draw_bounds(const Pane &pane, const Mapping &mapping);
    static void draw_marks(const Pane &pane, const Mapping &mapping);
    void take_placing(const Mapping &mapping);
    void take_mouse(size_t index, Box cell, bool has_wipe);
    bool is_compared(const Pane &pane) const;
    float wipe_x(Box cell) const;

    Session &session_;
    RendererHandle renderer_;
    Texture checkerboard_, background_, source_, difference_;
    std::list<Texture> planes_; // Those that this frame draws.
    GLuint nearest_sampler_ = 0;
    std::string renderer_problem_;
    float zoom_ = 1;
    bool drags_wipe_ = false, places_ = false;
    std::optional<ImVec2> pointer_;
};
