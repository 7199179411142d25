#include "canvas.h"

#include <algorithm>

namespace {

constexpr double spare_seconds = 2;

const vsp_clip_info &clip_on_show(const vsp_player *player) {
    return *vsp_clip_get_info(vsp_player_get_view(player)->frame->clip);
}

// Divides a premultiplied level, and all the smaller ones that follow it, by alpha. Godot filters straight
// colour without regard to alpha, so a clear pixel takes the colour of the next level.
void straighten_levels(uint8_t *level, int width, int height) {
    uint8_t *next = level + 4 * static_cast<ptrdiff_t>(width) * height;
    int next_width = std::max(width / 2, 1);
    int next_height = std::max(height / 2, 1);
    bool is_last = width == 1 && height == 1;
    if (!is_last) {
        straighten_levels(next, next_width, next_height);
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, level += 4) {
            int alpha = level[3] = *std::max_element(level, level + 4); // Light is brighter than its alpha.
            if (alpha == 0 && !is_last) {
                std::copy_n(next + 4 * (std::min(y / 2, next_height - 1) * next_width +
                                        std::min(x / 2, next_width - 1)),
                            3, level);
            }
            for (int channel = 0; alpha > 0 && alpha < 255 && channel < 3; channel++) {
                level[channel] = static_cast<uint8_t>((level[channel] * 255 + alpha / 2) / alpha);
            }
        }
    }
}

} // namespace

Canvas::Picture Canvas::picture_of(const vsp_player *player, Form form) {
    const vsp_view &view = *vsp_player_get_view(player);
    form.has_mipmaps = form.has_mipmaps && form.alpha != linear_light;
    return {view.fade_frame ? 0 : clip_on_show(player).id, view.frame->index, form,
            form.has_mipmaps ? Executor::Sprite{} : host.executor->sprite_of(player)};
}

bool Canvas::holds(const Picture &wanted) const {
    return wanted.clip_id != 0 && picture_.clip_id == wanted.clip_id && picture_.index == wanted.index &&
           picture_.form.alpha == wanted.form.alpha && picture_.form.has_mipmaps == wanted.form.has_mipmaps &&
           picture_.form.has_masks == wanted.form.has_masks && picture_.form.look == wanted.form.look &&
           picture_.sprite == wanted.sprite;
}

bool Canvas::suits(const vsp_clip_info &clip, const Form &form) const {
    return width_ == clip.width && height_ == clip.height && picture_.form.has_mipmaps == form.has_mipmaps &&
           picture_.form.has_masks == form.has_masks;
}

std::shared_ptr<Canvas> Canvas::of(const vsp_player *player, const Form &form) {
    if (!vsp_player_get_view(player)->frame) {
        return nullptr;
    }
    Picture wanted = picture_of(player, form);
    const std::shared_ptr<Canvas> *spare = nullptr;
    for (const std::shared_ptr<Canvas> &each : shared_) {
        // Its copy is made as the frame ends, from a region that may have passed to another picture by then.
        if (each.use_count() == 1 && each->painted_in_ == host.frames) {
            each->picture_.clip_id = 0;
        }
        if (each->holds(wanted)) {
            return each;
        }
        if (!spare && each.use_count() == 1 && each->suits(clip_on_show(player), wanted.form)) {
            spare = &each;
        }
    }
    std::shared_ptr<Canvas> canvas = spare ? *spare : shared_.emplace_back(std::make_shared<Canvas>());
    canvas->paint(player, form);
    return canvas;
}

void Canvas::sweep() {
    auto is_stale = [](const std::shared_ptr<Canvas> &each) {
        if (each.use_count() > 1) {
            each->used_at_seconds_ = host.seconds;
        }
        return host.seconds - each->used_at_seconds_ > spare_seconds;
    };
    shared_.erase(std::remove_if(shared_.begin(), shared_.end(), is_stale), shared_.end());
}

void Canvas::close_all() {
    shared_.clear();
}

gd::Rid Canvas::texture() const {
    return uploaded_ ? uploaded_.rid() : target_.texture;
}

gd::Rid Canvas::masks() const {
    return masks_.texture;
}

// A shader gets them as the specular map, which is dimmed to nothing so that lights pass it over.
gd::Rid Canvas::with_masks(bool are_normals) {
    constexpr int diffuse = 0, normal = 1, specular = 2;
    if (std::exchange(has_normal_map_, are_normals) != are_normals || !pair_) {
        if (!pair_) {
            pair_ = Owned("canvas_texture_create");
        }
        pair_.call("canvas_texture_set_channel", diffuse, texture());
        pair_.call("canvas_texture_set_channel", normal, are_normals ? masks() : gd::Rid{});
        pair_.call("canvas_texture_set_channel", specular, masks());
        pair_.call("canvas_texture_set_shading_parameters", gd::Color{0, 0, 0, 1}, 1.0);
    }
    return pair_.rid();
}

void Canvas::paint(const vsp_player *player, Form form) {
    const vsp_clip_info &clip = clip_on_show(player);
    form = picture_of(player, form).form;
    if (!suits(clip, form)) {
        width_ = clip.width;
        height_ = clip.height;
        pair_ = {};
        uploaded_ = {};
        masks_ = form.has_masks ? host.executor->make_target(width_, height_, Executor::copying)
                                : Executor::Target{};
        target_ = form.has_mipmaps ? Executor::Target{}
                                   : host.executor->make_target(width_, height_, Executor::copying);
    }
    used_at_seconds_ = host.seconds;
    painted_in_ = host.frames;
    is_watched_ = false;
    picture_ = {0, 0, form};
    if (host.executor->is_behind()) {
        return;
    }
    if (form.has_mipmaps) {
        paint_mipmaps(player);
    } else {
        host.executor->copy(player, target_, form.alpha);
    }
    if (form.has_masks) {
        host.executor->copy_masks(player, masks_);
    }
    picture_ = picture_of(player, form);
}

void Canvas::paint_mipmaps(const vsp_player *player) {
    gd::Variant image = make_image(width_, height_);
    vsp_error error;
    if (!vsp_player_composite(player, pixels_of(image), width_, height_, 4 * static_cast<size_t>(width_),
                              nullptr, &error)) {
        gd::print_error(error.message);
    }
    image.call("generate_mipmaps");
    if (picture_.form.alpha == straight) {
        straighten_levels(pixels_of(image), width_, height_);
    }
    if (uploaded_) {
        uploaded_.call("texture_2d_update", image, 0);
    } else {
        uploaded_ = Owned("texture_2d_create", image);
    }
}

// Godot then draws the viewport whenever its texture is used. That changes no pixel, as it has nothing to
// draw.
void Canvas::watch() {
    constexpr int update_when_visible = 2;
    if (target_.viewport && picture_.clip_id != 0 && !host.executor->has_waiting_draws()) {
        target_.viewport.call("viewport_set_update_mode", update_when_visible);
        is_watched_ = true;
    }
}

bool Canvas::was_seen() {
    constexpr int canvas_pass = 2, objects = 0;
    if (!is_watched_) {
        watch();
        return false;
    }
    return target_.viewport.call("viewport_get_render_info", canvas_pass, objects).as<int>() == 0;
}
