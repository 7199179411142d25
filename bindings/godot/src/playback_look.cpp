// What a game makes of its copy of a clip: the colours of its masks, and what fills its slots. They go by
// name, and stay through a change of clip.
#include "playback.h"

#include <algorithm>

using gd::Variant;

namespace {

constexpr const char *color_prefix = "mask_colors/", *texture_prefix = "slot_textures/",
                     *text_prefix = "slot_texts/";

// What follows the prefix, or nothing.
std::string after(const std::string &prefix, const std::string &property) {
    return property.rfind(prefix, 0) == 0 ? property.substr(prefix.size()) : "";
}

bool contains(const gd::Strings &names, const std::string &name) {
    return std::count(names.begin(), names.end(), name) > 0;
}

} // namespace

// Before there is a clip, any name will do.
bool Playback::check_name(const char *kind, const gd::Strings &names, const std::string &name) {
    if (!player_ || contains(names, name)) {
        return true;
    }
    std::string listed;
    for (const std::string &each : names) {
        listed += (listed.empty() ? "" : ", ") + each;
    }
    fail(std::string("the clip has no ") + kind + " named \"" + name + "\"; it has " +
         (listed.empty() ? "none" : listed));
    return false;
}

void Playback::set_mask_color(const gd::Name &mask, gd::Color color) {
    if (mask_colors_.count(mask) || check_name("mask", mask_names(opened_), mask)) {
        store_color(mask, color);
    }
}

gd::Color Playback::get_mask_color(const gd::Name &mask) const {
    auto found = mask_colors_.find(mask);
    return found == mask_colors_.end() ? gd::Color{1, 1, 1, 0} : found->second;
}

void Playback::store_color(const std::string &mask, const Variant &color) {
    uint64_t serial = vsp_player_get_view(player_)->serial;
    if (color.kind() == GDEXTENSION_VARIANT_TYPE_NIL) {
        mask_colors_.erase(mask);
    } else {
        mask_colors_[mask] = color.as<gd::Color>();
    }
    recolor(mask);
    if (vsp_player_get_view(player_)->serial != serial) { // A key sets it in every frame.
        mark_changed();
    }
}

void Playback::recolor(const std::string &mask) {
    auto [red, green, blue, strength] = get_mask_color(mask);
    const float color[] = {red, green, blue, strength};
    vsp_error error;
    if (player_ && !vsp_player_recolor(player_, mask.c_str(), color, &error) &&
        error.code != VSP_ERROR_NOT_FOUND) {
        fail(error.message);
    }
}

void Playback::set_slot_texture(const gd::Name &slot, const gd::Ref<Texture2D> &texture) {
    if (fills_.count(slot) || check_name("slot", slot_names(opened_), slot)) {
        store_fill(slot, texture, get_slot_text(slot));
    }
}

gd::Ref<Texture2D> Playback::get_slot_texture(const gd::Name &slot) const {
    auto found = fills_.find(slot);
    return found == fills_.end() ? gd::Ref<Texture2D>{} : found->second.texture;
}

void Playback::set_slot_text(const gd::Name &slot, const std::string &text) {
    if (fills_.count(slot) || check_name("slot", slot_names(opened_), slot)) {
        store_fill(slot, get_slot_texture(slot), text);
    }
}

std::string Playback::get_slot_text(const gd::Name &slot) const {
    auto found = fills_.find(slot);
    return found == fills_.end() ? "" : found->second.text;
}

void Playback::store_fill(const std::string &slot, const Variant &texture, const std::string &text) {
    Variant old = get_slot_texture(slot);
    if ((texture.object_id() == old.object_id() && text == get_slot_text(slot)) ||
        !watch(old, texture, Texture2D::class_name)) {
        return;
    }
    if (texture.object_id() == 0 && text.empty()) {
        vsp_player_fill_slot(player_, slot.c_str(), nullptr, nullptr);
        vsp_player_fill_slot(outgoing_, slot.c_str(), nullptr, nullptr);
        watch(fills_[slot].watched_source, {}, Texture2D::class_name);
        fills_.erase(slot);
    } else {
        Fill &fill = fills_[slot];
        fill.texture = {texture.object_id() != 0 ? texture : Variant()};
        fill.text = text;
        fill.is_stale = true;
    }
    mark_changed();
}

void Playback::set_label_settings(const gd::Ref<LabelSettings> &settings) {
    if (watch(label_settings_, settings, LabelSettings::class_name)) {
        label_settings_ = settings;
        refill();
    }
}

// Follows the changes of a resource in place of another's. Returns false if it is of the wrong type.
bool Playback::watch(const Variant &old, const Variant &resource, const char *type) {
    constexpr int reference_counted = 8;
    if (resource.object_id() != 0 && !resource.call("is_class", type).as<bool>()) {
        fail(std::string("a ") + resource.call("get_class").as<std::string>() + " is no " + type);
        return false;
    }
    Variant listener = method_of(self(), "_refill");
    if (resource.object_id() != 0) {
        resource.call("connect", "changed", listener, reference_counted);
    }
    if (old.object_id() != 0) {
        old.call("disconnect", "changed", listener);
    }
    return true;
}

void Playback::refill() {
    for (auto &[slot, fill] : fills_) {
        fill.is_stale = true;
    }
    mark_changed();
}

// For a new player.
void Playback::restore_look() {
    for (const auto &[mask, color] : mask_colors_) {
        recolor(mask);
    }
    refill();
}

// It waits for the main thread, as a scene may be loaded on another.
void Playback::apply_fills(bool is_new_frame) {
    for (auto &[slot, fill] : fills_) {
        if (!contains(slot_names(opened_), slot) || !player_) {
            continue;
        }
        if (std::exchange(fill.is_stale, false) || fill.has_warmed_up()) {
            watch(std::exchange(fill.watched_source, fill.source()), fill.source(), Texture2D::class_name);
            fill.apply(player_, *info(), slot.c_str(), label_settings_);
        } else if (is_new_frame && fill.is_live() && view().frame) {
            fill.give_target(player_, slot.c_str());
        }
    }
}

Canvas::Form Playback::form_for(Executor::Alpha alpha, bool wants_mipmaps, bool wants_masks) const {
    Canvas::Form form = {alpha, wants_mipmaps, wants_masks && info() && info()->mask_count > 0, {}};
    if (view().look && (!fills_.empty() || outgoing_)) {
        form.look = std::to_string(id) + "/" + std::to_string(view().serial);
    }
    for (const auto &[mask, color] : mask_colors_) {
        form.look += mask + std::string(reinterpret_cast<const char *>(&color), sizeof color);
    }
    for (const auto &[slot, fill] : fills_) { // The CPU, which makes the mipmaps, would leave it out.
        form.has_mipmaps = form.has_mipmaps && !fill.is_only_on_gpu();
    }
    return form;
}

bool Playback::has_live_fill() const {
    return std::any_of(fills_.begin(), fills_.end(), [](const auto &each) { return each.second.is_live(); });
}

bool Playback::has_normals() const {
    return info() && info()->mask_count == 2 && std::string(info()->masks[0]) == "normal_x" &&
           std::string(info()->masks[1]) == "normal_y";
}

// Those of the clip are in the inspector. Any others are still saved.
std::vector<gd::Property> Playback::list_extras() const {
    std::vector<gd::Property> list;
    gd::Strings shown_masks = has_normals() ? gd::Strings{} : mask_names(opened_),
                shown_slots = slot_names(opened_);
    gd::Strings masks = shown_masks, slots = shown_slots;
    auto add_missing = [](gd::Strings &names, const auto &stored) {
        for (const auto &each : stored) {
            if (!contains(names, each.first)) {
                names.push_back(each.first);
            }
        }
    };
    add_missing(masks, mask_colors_);
    add_missing(slots, fills_);
    for (const std::string &mask : masks) {
        uint32_t usage = (contains(shown_masks, mask) ? gd::edited | gd::checkable : 0U) |
                         (mask_colors_.count(mask) ? gd::stored | gd::checked : 0U);
        list.push_back({gd::kind_of<gd::Color>, color_prefix + mask, gd::no_hint, "", usage});
    }
    for (const std::string &slot : slots) {
        uint32_t usage = contains(shown_slots, slot) ? gd::edited : 0U;
        list.push_back({GDEXTENSION_VARIANT_TYPE_OBJECT, texture_prefix + slot, gd::hint_resource,
                        Texture2D::class_name,
                        usage | (get_slot_texture(slot).object_id() ? gd::stored : 0U)});
        list.push_back({gd::kind_of<std::string>, text_prefix + slot, gd::no_hint, "",
                        usage | (get_slot_text(slot).empty() ? 0U : gd::stored)});
    }
    return list;
}

bool Playback::is_extra(const std::string &property) {
    return !(after(color_prefix, property) + after(texture_prefix, property) + after(text_prefix, property))
                .empty();
}

void Playback::set_extra(const std::string &property, const Variant &value) {
    std::string name = property.substr(property.find('/') + 1);
    if (property == color_prefix + name) {
        store_color(name, value);
    } else if (property == texture_prefix + name) {
        store_fill(name, value, get_slot_text(name));
    } else {
        store_fill(name, get_slot_texture(name),
                   value.kind() == GDEXTENSION_VARIANT_TYPE_NIL ? "" : value.as<std::string>());
    }
}

// A mask with no colour gives null, as a theme override that is not set does.
Variant Playback::get_extra(const std::string &property) const {
    std::string name = property.substr(property.find('/') + 1);
    if (property == color_prefix + name) {
        return mask_colors_.count(name) ? Variant(get_mask_color(name)) : Variant();
    }
    return property == texture_prefix + name ? Variant(get_slot_texture(name)) : Variant(get_slot_text(name));
}
