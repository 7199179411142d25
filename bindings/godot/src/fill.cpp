#include "fill.h"

#include "lock.h"

#include <algorithm>
#include <cmath>

using gd::Variant;

namespace {

// A viewport has this many texels for each pixel of its slot, so that it stays sharp as the slot turns.
constexpr float fill_density = 2;
constexpr float largest_fill = 4096;

bool is_a(const Variant &object, const char *type) {
    return object.object_id() != 0 && object.call("is_class", type).as<bool>();
}

Variant unwrapped(Variant texture) {
    while (is_a(texture, "AtlasTexture") || is_a(texture, "CanvasTexture")) {
        texture = texture.call("get", is_a(texture, "AtlasTexture") ? "atlas" : "diffuse_texture");
    }
    return texture;
}

// These say when they change.
bool is_still(const Variant &texture) {
    const auto types = {"CompressedTexture2D",        "DPITexture",   "GradientTexture1D",
                        "GradientTexture2D",          "ImageTexture", "NoiseTexture2D",
                        "PortableCompressedTexture2D"};
    Variant source = unwrapped(texture);
    return std::any_of(types.begin(), types.end(), [&](const char *type) { return is_a(source, type); });
}

bool is_drawn_premultiplied(const Variant &texture) {
    Variant source = unwrapped(texture);
    return is_a(source, "ViewportTexture") ||
           (is_a(source, "VSpriteTexture") && source.call("is_premultiplied").as<bool>());
}

// As RGBA8, or null. An AtlasTexture's image lacks its margins.
Variant image_of(const Variant &texture) {
    Variant image = is_still(texture) ? texture.call("get_image") : Variant();
    if (image.object_id() == 0 || image.call("get_width").as<int>() != texture.call("get_width").as<int>() ||
        image.call("get_height").as<int>() != texture.call("get_height").as<int>()) {
        return {};
    }
    image = image.call("duplicate"); // It may be the texture's own.
    if (image.call("is_compressed").as<bool>() && image.call("decompress").as<int>() != 0) {
        return {};
    }
    image.call("convert", format_rgba8);
    return image;
}

// The slot's shape where it is largest, which is where it faces the viewer.
gd::Vector2 texels_for(const vsp_clip_info &clip, const std::string &slot) {
    gd::Vector2 best = {1, 1};
    for (int i = 0; i < clip.shape_count; i++) {
        const vsp_shape &key = clip.shapes[i];
        auto side = [&](int from) {
            const float *to = key.corners[(from + 1) % 4];
            return std::hypot(to[0] - key.corners[from][0], to[1] - key.corners[from][1]);
        };
        gd::Vector2 size = {(side(0) + side(2)) / 2, (side(1) + side(3)) / 2};
        if (key.kind == VSP_SHAPE_SLOT && key.name == slot && size.x * size.y > best.x * best.y) {
            best = size;
        }
    }
    float scale = std::min(fill_density, largest_fill / std::max(best.x, best.y));
    return {std::max(std::round(best.x * scale), 2.0F), std::max(std::round(best.y * scale), 2.0F)};
}

void give(vsp_player *player, const char *slot, const vsp_slot_fill *fill) {
    vsp_error error;
    if (!vsp_player_fill_slot(player, slot, fill, &error)) {
        gd::print_error(error.message);
        vsp_player_fill_slot(player, slot, nullptr, nullptr);
    }
}

Variant make_paragraph(const std::string &text, const Variant &font, int font_size) {
    constexpr int break_mandatory = 1, align_center = 1;
    Variant paragraph = Variant::singleton("ClassDB").call("instantiate", "TextParagraph");
    paragraph.call("set_break_flags", break_mandatory);
    paragraph.call("set_alignment", align_center);
    paragraph.call("add_string", text, font, font_size);
    return paragraph;
}

} // namespace

Fill::~Fill() {
    drop_target();
}

Variant Fill::source() const {
    return unwrapped(texture);
}

void Fill::drop_target() {
    picture_ = {};
    words_ = {};
    if (target_.viewport) {
        host.executor->retire(std::exchange(target_, {}));
    }
}

void Fill::apply(vsp_player *player, const vsp_clip_info &clip, const char *slot,
                 const Variant &label_settings) {
    Variant image = text.empty() ? image_of(texture) : Variant();
    is_live_ = texture.object_id() != 0 && !is_still(texture);
    if (std::exchange(source_id_, source().object_id()) != source().object_id()) {
        source_since_ = host.executor->round();
    }
    // The game's viewport is drawn after ours, and until then it may hold anything. Reading it has it drawn.
    is_warming_up_ = is_a(source(), "ViewportTexture") && source_since_ == host.executor->round();
    drop_target();
    if (image.object_id() == 0) {
        paint(texels_for(clip, slot), label_settings);
        return give_target(player, slot);
    }
    auto fill = vsp_sized<vsp_slot_fill>();
    fill.width = image.call("get_width").as<int>();
    fill.height = image.call("get_height").as<int>();
    fill.pixels = pixels_of(image);
    give(player, slot, &fill);
}

bool Fill::has_warmed_up() const {
    return is_warming_up_ && source_since_ != host.executor->round();
}

void Fill::give_target(vsp_player *player, const char *slot) const {
    target_.viewport.call("viewport_set_update_mode", update_once);
    auto fill = vsp_sized<vsp_slot_fill>();
    fill.width = target_.width;
    fill.height = target_.height;
    fill.texture = Executor::name_of(target_);
    fill.premultiplied = true;
    give(player, slot, &fill);
}

void Fill::paint(gd::Vector2 size, const Variant &label_settings) {
    constexpr int always_clear = 0, linear_with_mipmaps = 4;
    target_ =
        host.executor->make_target(static_cast<int>(size.x), static_cast<int>(size.y), Executor::merging);
    target_.viewport.call("viewport_set_clear_mode", always_clear);
    if (texture.object_id() != 0) {
        picture_ = Owned("canvas_item_create");
        picture_.call("canvas_item_set_parent", target_.canvas.rid());
        picture_.call("canvas_item_set_default_texture_filter", linear_with_mipmaps);
        if (is_drawn_premultiplied(texture)) {
            picture_.call("canvas_item_set_material", host.executor->premultiplied_material(false, false));
        }
        // A script may be what draws it.
        call_later(texture.object_id(), "draw_rect",
                   {picture_.rid(), gd::Rect2{{0, 0}, size}, false,
                    gd::Color{1, 1, 1, is_warming_up_ ? 0.0F : 1.0F}});
    }
    if (!text.empty()) {
        paint_text(size, label_settings);
    }
}

// As large as fits, with its outline in proportion.
void Fill::paint_text(gd::Vector2 size, const Variant &label_settings) {
    constexpr int measuring_size = 64, largest_font_size = 512;
    Variant style = label_settings.object_id() != 0
                        ? label_settings
                        : Variant::singleton("ClassDB").call("instantiate", "LabelSettings");
    Variant font = style.call("get_font");
    if (font.object_id() == 0) {
        font = host.tree.call("get_root").call("get_theme_default_font");
    }
    float outline_share =
        style.call("get_outline_size").as<float>() / std::max(style.call("get_font_size").as<float>(), 1.0F);
    auto measured = make_paragraph(text, font, measuring_size).call("get_size").as<gd::Vector2>();
    float border = outline_share * measuring_size + 1;
    float fitting = measuring_size * std::min(size.x / (measured.x + border), size.y / (measured.y + border));
    int font_size = std::clamp(static_cast<int>(fitting), 1, largest_font_size);

    paragraph_ = make_paragraph(text, font, font_size);
    auto taken = paragraph_.call("get_size").as<gd::Vector2>();
    paragraph_.call("set_width", taken.x);
    // Glyphs keep to whole pixels, so the size that was chosen may still be a little off.
    border = outline_share * font_size + 1;
    float scale = std::min(size.x / (taken.x + border), size.y / (taken.y + border));
    const gd::Vector2 transform[] = {
        {scale, 0}, {0, scale}, {(size.x - taken.x * scale) / 2, (size.y - taken.y * scale) / 2}};
    words_ = Owned("canvas_item_create");
    words_.call("canvas_item_set_parent", target_.canvas.rid());
    words_.call("canvas_item_set_draw_index", 1);
    words_.call("canvas_item_set_transform", Variant::load(GDEXTENSION_VARIANT_TYPE_TRANSFORM2D, transform));
    if (int outline = static_cast<int>(std::lround(outline_share * font_size)); outline > 0) {
        paragraph_.call("draw_outline", words_.rid(), gd::Vector2{}, outline,
                        style.call("get_outline_color"));
    }
    paragraph_.call("draw", words_.rid(), gd::Vector2{}, style.call("get_font_color"));
}
