// VSprite3D: a clip on a quad that stands on its pivot.
#include "module.h"
#include "sprite_node.h"

#include <cmath>

using gd::Variant;

namespace {

class Sprite3D : public SpriteNode {
public:
    static constexpr const char *class_name = "VSprite3D";
    static constexpr const char *parent_name = "GeometryInstance3D";

    static void bind() {
        using S = Sprite3D;
        gd::Class<S> type;
        SpriteNode::bind(type);
        type.group("Look");
        type.property("pixel_size", &S::set<&S::pixel_size_, float>, &S::pixel_size_, nullptr, gd::hint_range,
                      "0.0001,128,0.0001,suffix:m");
        type.property("modulate", &S::set<&S::modulate_, gd::Color>, &S::modulate_);
        type.property("billboard", &S::set<&S::billboard_, int>, &S::billboard_, "get_billboard_mode",
                      gd::hint_enum, "Disabled,Enabled,Y-Billboard");
        type.property("shaded", &S::set<&S::is_shaded_, bool>, &S::is_shaded_, "is_shaded");
        type.property("alpha_cut", &S::set<&S::alpha_cut_, int>, &S::alpha_cut_, nullptr, gd::hint_enum,
                      "Disabled,Discard,Opaque Pre-Pass");
        type.property("no_depth_test", &S::set<&S::skips_depth_test_, bool>, &S::skips_depth_test_);
        type.property("texture_filter", &S::set<&S::filter_, int>, &S::filter_, nullptr, gd::hint_enum,
                      "Nearest,Linear,Nearest Mipmap,Linear Mipmap");
        type.property("render_priority", &S::set<&S::priority_, int>, &S::priority_, nullptr, gd::hint_range,
                      "-128,127,1");
        type.method("_redraw", &S::draw);
        type.signal("draw");
        type.implement("_get_aabb", &S::bounds);
    }

    void notified(int32_t what) {
        constexpr int visibility_changed_3d = 43;
        follow_tree(what, visibility_changed_3d);
    }

private:
    // BaseMaterial3D's and SpriteBase3D's constants.
    static constexpr int linear_filter = 1, first_mipmap_filter = 2, cull_disabled = 2;
    static constexpr int blend_mix = 0, blend_premultiplied = 4;
    static constexpr int transparency_alpha = 1, transparency_scissor = 2, transparency_pre_pass = 4;
    static constexpr int cut_discard = 1, cut_pre_pass = 2;

    template <auto Member, typename Value>
    void set(Value value) {
        this->*Member = value;
        is_restyled_ = true;
        invalidate();
    }

    // In metres, with Y up.
    Placement placement() const override {
        Placement flat = SpriteNode::placement();
        return {{flat.origin.x * pixel_size_, -flat.origin.y * pixel_size_},
                {flat.scale.x * pixel_size_, -flat.scale.y * pixel_size_}};
    }

    // A billboard may turn any way about the node.
    gd::Aabb bounds() const {
        auto [corner, size] = get_rect();
        if (billboard_ == 0) {
            return {{corner.x, corner.y, 0}, {size.x, size.y, 0}};
        }
        float reach =
            std::hypot(std::fmax(-corner.x, corner.x + size.x), std::fmax(-corner.y, corner.y + size.y));
        return {{-reach, -reach, -reach}, {2 * reach, 2 * reach, 2 * reach}};
    }

    void queue_redraw() override {
        if (!std::exchange(is_queued_, true)) {
            self().call("call_deferred", "_redraw");
        }
    }

    void drop_canvas() override {
        show(nullptr);
        SpriteNode::drop_canvas();
    }

    void close() override {
        SpriteNode::close();
        mesh_ = material_ = {};
    }

    // Light needs premultiplied blending, to which fog and lamps would add all over the quad.
    bool glows() const {
        return is_premultiplied_ || (info() && info()->has_light);
    }

    void draw() {
        if (!host.engine) {
            return;
        }
        start_drawing();
        is_queued_ = false;
        Placement place = placement();
        gd::Rect2 rect = get_rect();
        bool is_bumpy = is_shaded_ && !glows() && has_normals();
        std::array<float, 8> shape = {rect.position.x,       rect.position.y,       rect.size.x,
                                      rect.size.y,           place.scale.x,         place.scale.y,
                                      glows() ? 1.0F : 0.0F, is_bumpy ? 1.0F : 0.0F};
        bool is_reshaped = std::exchange(shape_, shape) != shape;
        if (std::exchange(is_restyled_, false) || is_reshaped) {
            style(is_bumpy);
        }
        if (is_reshaped) {
            build_quad();
        }
        // OpenGL blends 3D after it has left linear light.
        bool is_linear =
            host.server().call("get_current_rendering_method").as<std::string>() != "gl_compatibility";
        Executor::Alpha glowing = is_linear ? Canvas::linear_light : Canvas::premultiplied;
        canvas_ = Canvas::of(shown_player(), form_for(glows() ? glowing : Canvas::straight,
                                                      filter_ >= first_mipmap_filter, is_bumpy));
        show(canvas_.get());
        if (glows()) {
            tint_glow(is_linear);
        }
        call_later(id, "emit_signal", {"draw"});
    }

    void show(const Canvas *canvas) {
        gd::Rid texture = canvas ? canvas->texture() : gd::Rid{};
        bool was_shown = std::exchange(texture_, texture).id != 0;
        if (was_shown || texture.id != 0) {
            set_map("texture_albedo", texture);
            set_map("texture_normal", canvas ? canvas->masks() : gd::Rid{});
        }
        if (was_shown != (texture.id != 0)) {
            self().call("set_base", was_shown ? Variant(gd::Rid{}) : mesh_.call("get_rid"));
        }
    }

    void set_map(const char *name, gd::Rid texture) const {
        host.server().call("material_set_param", material_.call("get_rid"), name,
                           texture.id != 0 ? Variant(texture) : Variant());
    }

    // A flip mirrors the tangents with the picture, or normals would face the wrong way.
    void build_quad() {
        constexpr int triangle_strip = 4;
        auto [corner, size] = get_rect();
        float right = flip_h_ ? -1 : 1, up = flip_v_ ? -1 : 1;
        mesh_.call("clear_surfaces");
        mesh_.call("surface_begin", triangle_strip, material_);
        mesh_.call("surface_set_normal", gd::Vector3{0, 0, 1});
        mesh_.call("surface_set_tangent", gd::Plane{{right, 0, 0}, right * up});
        for (auto [x, y] : {gd::Vector2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            mesh_.call("surface_set_uv", gd::Vector2{flip_h_ ? 1 - x : x, flip_v_ ? 1 - y : y});
            mesh_.call("surface_add_vertex",
                       gd::Vector3{corner.x + x * size.x, corner.y + (1 - y) * size.y, 0});
        }
        mesh_.call("surface_end");
    }

    // A fade must dim premultiplied colour too, in the space where it is blended.
    void tint_glow(bool is_linear) {
        auto tint = is_linear ? Variant(modulate_).call("srgb_to_linear").as<gd::Color>() : modulate_;
        Variant dimmed =
            gd::Color{tint.red * tint.alpha, tint.green * tint.alpha, tint.blue * tint.alpha, tint.alpha};
        material_.call("set_albedo", is_linear ? dimmed.call("linear_to_srgb") : dimmed);
    }

    void style(bool is_bumpy) {
        if (mesh_.object_id() == 0) {
            mesh_ = Variant::singleton("ClassDB").call("instantiate", "ImmediateMesh");
            material_ = Variant::singleton("ClassDB").call("instantiate", "StandardMaterial3D");
            material_.call("set", "texture_repeat", false);
            material_.call("set", "billboard_keep_scale", true);
            material_.call("set_cull_mode", cull_disabled);
            material_.call("set_specular", 0.0);
        }
        host.server().call("mesh_set_custom_aabb", mesh_.call("get_rid"), bounds());
        material_.call("set", "normal_enabled", is_bumpy);
        material_.call("set_albedo", modulate_);
        material_.call("set_blend_mode", glows() ? blend_premultiplied : blend_mix);
        int cut = glows() ? 0 : alpha_cut_;
        material_.call("set_transparency", cut == cut_discard    ? transparency_scissor
                                           : cut == cut_pre_pass ? transparency_pre_pass
                                                                 : transparency_alpha);
        material_.call("set_shading_mode", is_shaded_ && !glows() ? 1 : 0);
        material_.call("set", "disable_fog", glows());
        material_.call("set", "no_depth_test", skips_depth_test_);
        material_.call("set_billboard_mode", billboard_);
        material_.call("set_texture_filter", filter_);
        material_.call("set_render_priority", priority_);
        call_later(id, "update_gizmos");
    }

    float pixel_size_ = 0.01F;
    gd::Color modulate_ = {1, 1, 1, 1};
    int billboard_ = 0, alpha_cut_ = 0, filter_ = linear_filter, priority_ = 0;
    bool is_shaded_ = false, skips_depth_test_ = false;

    Variant mesh_, material_;
    gd::Rid texture_;
    std::array<float, 8> shape_ = {}; // What the mesh and the material were made for.
    bool is_restyled_ = true, is_queued_ = false;
};

const Module sprite_3d_module(Sprite3D::bind);

} // namespace
