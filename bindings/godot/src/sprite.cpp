// VSprite2D: a node that plays a clip. It draws an ordinary texture, so materials, lights and filters just
// work.
#include "module.h"
#include "sprite_node.h"
#include "surroundings.h"

#include <cmath>

using gd::Variant;

namespace {

class Sprite : public SpriteNode {
public:
    static constexpr const char *class_name = "VSprite2D";
    static constexpr const char *parent_name = "Node2D";

    static void bind() {
        gd::Class<Sprite> type;
        SpriteNode::bind(type);
    }

    void notified(int32_t what) {
        constexpr int drawing = 30, visibility_changed_2d = 31;
        if (what == postinitialize) { // Godot says nothing else when a material changes.
            self().call("connect", "property_list_changed", method_of(self(), "queue_redraw"));
        } else if (what == drawing) {
            Lock lock;
            draw();
        }
        follow_tree(what, visibility_changed_2d);
    }

private:
    void queue_redraw() override {
        self().call("queue_redraw");
    }

    bool is_outdated() override {
        return SpriteNode::is_outdated() || surroundings_.have_changed(self());
    }

    // Godot's default material takes straight alpha, which cannot hold light, and shifts colours when it is
    // stretched.
    void choose_material(const Variant &item, bool blends) {
        if (!std::exchange(blends_, blends) && !blends) {
            return;
        }
        Variant own = self().call("get_material");
        host.server().call("canvas_item_set_material", item,
                           blends
                               ? host.executor->premultiplied_material(
                                     blends_linearly(self().call("get_viewport")), is_in_canvas_group(self()))
                           : own.object_id() != 0 ? own.call("get_rid").as<gd::Rid>()
                                                  : gd::Rid{});
    }

    // It draws a part of one of the renderer's pages, unless something needs the whole canvas.
    void draw() {
        start_drawing();
        Variant node = self();
        Variant item = node.call("get_canvas_item");
        Variant viewport = node.call("get_viewport");
        surroundings_ = Surroundings(node);
        const vsp_frame *frame = view().frame;
        bool is_stretched =
            frame && (frame->stored_width != frame->trim.width || frame->stored_height != frame->trim.height);
        bool has_light = frame && frame->has_light;
        bool blends = !surroundings_.has_material && (has_light || (is_stretched && !shares_material(node)));
        choose_material(item, blends);
        if (!frame) {
            return;
        }

        Executor::Alpha on_page = has_light || is_stretched ? Canvas::premultiplied : Canvas::straight;
        Executor::Alpha alpha = blends ? Canvas::premultiplied : Canvas::straight;
        if (is_premultiplied_ && surroundings_.has_material) {
            alpha = blends_linearly(viewport) ? Canvas::linear_light : Canvas::premultiplied;
        }
        Executor::Sprite sprite = drawn_sprite_;
        if (alpha != on_page || surroundings_.needs_canvas || surroundings_.needs_mipmaps || has_normals() ||
            (is_stretched && surroundings_.is_nearest)) {
            canvas_ = Canvas::of(shown_player(), form_for(alpha, surroundings_.needs_mipmaps,
                                                          surroundings_.needs_canvas || has_normals()));
            bool has_masks = canvas_->masks().id != 0 && canvas_->texture().id != 0;
            sprite = {has_masks ? canvas_->with_masks(has_normals()) : canvas_->texture(),
                      {},
                      {0, 0, info()->width, info()->height}};
        }
        if (sprite.texture.id == 0) {
            return;
        }

        gd::Rect2 rect = placement().of(sprite.quad.x, sprite.quad.y, sprite.quad.width, sprite.quad.height);
        if (viewport.call("is_snap_2d_transforms_to_pixel_enabled").as<bool>()) {
            gd::Vector2 corner = get_rect().position;
            rect.position.x += std::floor(corner.x + 0.5F) - corner.x;
            rect.position.y += std::floor(corner.y + 0.5F) - corner.y;
        }
        rect.size = {flip_h_ ? -rect.size.x : rect.size.x, flip_v_ ? -rect.size.y : rect.size.y};
        if (canvas_) {
            host.server().call("canvas_item_add_texture_rect", item, rect, sprite.texture);
        } else {
            host.server().call("canvas_item_add_texture_rect_region", item, rect, sprite.texture,
                               sprite.source, gd::Color{1, 1, 1, 1}, false, false);
        }
    }

    Surroundings surroundings_;
    bool blends_ = false;
};

const Module sprite_module(Sprite::bind);

} // namespace
