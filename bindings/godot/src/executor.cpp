#include "executor.h"

#include "shaders.h"

#include <algorithm>
#include <cstring>
#include <tuple>

using gd::Rid;
using gd::Variant;

namespace {

// RenderingServer's constant.
constexpr int never_clear = 1;

// Godot draws the most deeply nested viewports first. Ours hang below at least this many that are never
// drawn, so that they are ready for whichever of the game's own shows them.
constexpr int nesting = 8;
// The most that Godot's images have, and that any desktop GPU takes.
constexpr int largest_texture = 16384;

// A record's own space.
constexpr gd::Rect2 whole_viewport = {{-1, -1}, {2, 2}};

Owned make_viewport(const Owned *parent) {
    Owned viewport("viewport_create");
    viewport.call("viewport_set_disable_3d", true);
    if (parent) {
        viewport.call("viewport_set_parent_viewport", parent->rid());
    }
    viewport.call("viewport_set_active", true);
    return viewport;
}

std::vector<float> floats(const void *first, size_t count) {
    std::vector<float> numbers(count);
    std::memcpy(numbers.data(), first, count * sizeof(float));
    return numbers;
}

using Output = Executor::Output;
constexpr Output replacing = {"blend_disabled", "color"};
constexpr Output replacing_linearly = {"blend_disabled", "stored_linear(color)"};
constexpr Output covering = {"blend_premul_alpha", "color"};
// No blend of Godot's just adds. One adds colour if alpha is 0, and another adds the square of alpha. That is
// rounded up, so that what is solid in both pictures of a fade stays so.
constexpr Output adding_color = {"blend_premul_alpha", "vec4(color.rgb, 0.0)"};
constexpr Output adding_alpha = {"blend_add", "vec4(0.0, 0.0, 0.0, ceil(sqrt(color.a) * 255.0) / 255.0)"};

bool is_clearing(const vsp_command &command) {
    return command.type == VSP_COMMAND_DRAW && command.texture_count == 0;
}

// To add to what has just been cleared is to replace it.
std::vector<const Output *> outputs_for(const vsp_command &draw, bool follows_clearing) {
    if (draw.blend == VSP_BLEND_ADD && !follows_clearing) {
        return {&adding_color, &adding_alpha};
    }
    return {draw.blend == VSP_BLEND_NORMAL ? &covering : &replacing};
}

const char *code_for(vsp_pipeline pipeline, bool straightens) {
    switch (pipeline) {
    case VSP_PIPELINE_PAIRS:
        return pairs_shader;
    case VSP_PIPELINE_MERGE:
        return straightens ? straight_merge_shader : merge_shader;
    case VSP_PIPELINE_RECOLOR:
        return recolor_shader;
    case VSP_PIPELINE_MASKS:
        return straightens ? straight_masks_shader : masks_shader;
    case VSP_PIPELINE_SLOT:
        return slot_shader;
    default:
        return straightens ? straight_sprite_shader : sprite_shader;
    }
}

void fill_in(std::string &code, const std::string &word, const char *text) {
    code.replace(code.find(word), word.size(), text);
}

} // namespace

Executor::Executor(vsp_engine *engine) {
    auto abilities = vsp_sized<vsp_render_abilities>();
    abilities.max_texture_size = largest_texture;
    abilities.has_shaders = abilities.has_instancing = abilities.needs_whole_uploads =
        abilities.blends_premultiplied = true;
    abilities.has_costly_targets = true; // On OpenGL each has a depth buffer.
    auto options = vsp_sized<vsp_render_options>();
    options.own_batch = options.straight_alpha = true;
    vsp_error error;
    renderer_ = vsp_renderer_create(engine, &abilities, &options, &error);
    report(renderer_ != nullptr, error);
}

Executor::~Executor() {
    vsp_renderer_destroy(renderer_);
}

// A cause that lasts is printed once.
void Executor::report(bool has_succeeded, const vsp_error &error) {
    if (!has_succeeded && std::exchange(last_error_, error.message) != error.message) {
        gd::print_error(error.message);
    }
}

void Executor::start_frame() {
    recycle();
    if (waiting_count_ == 0) {
        destroyed_.clear();
    }
}

void Executor::finish_frame() {
    recycle();
    were_drawn_ = true;
    insists_ = false;
}

void Executor::recycle() {
    if (!std::exchange(were_drawn_, false)) {
        return;
    }
    for (size_t i = 0; i < waiting_count_; i++) {
        draws_[i].item.call("canvas_item_set_parent", Rid{});
    }
    waiting_count_ = 0;
    round_++;
}

bool Executor::has_waiting_draws() const {
    return waiting_count_ > 0 && !were_drawn_;
}

bool Executor::is_behind() const {
    return has_waiting_draws() && host.frames > waiting_since_ + 1;
}

void Executor::insist() {
    insists_ = true;
}

void Executor::purge() {
    purges_ = true;
}

void Executor::update() {
    if (!is_behind()) {
        vsp_commands list;
        vsp_error error;
        vsp_engine_set_exact(host.engine, host.is_exact || insists_);
        auto write_list = std::exchange(purges_, false) ? vsp_renderer_purge : vsp_renderer_update;
        report(write_list(renderer_, &list, &error), error);
        run(list);
    }
}

vsp_render_stats Executor::stats() const {
    auto stats = vsp_sized<vsp_render_stats>();
    vsp_renderer_get_stats(renderer_, &stats);
    return stats;
}

void Executor::copy(const vsp_player *player, const Target &target, Alpha alpha) {
    vsp_commands list;
    vsp_error error;
    vsp_engine_set_exact(host.engine, host.is_exact || insists_);
    report(vsp_renderer_copy(renderer_, player, &list, &error), error);
    run(list, &target, alpha);
}

void Executor::copy_masks(const vsp_player *player, const Target &target) {
    vsp_commands list;
    vsp_error error;
    report(vsp_renderer_copy_masks(renderer_, player, &list, &error), error);
    run(list, &target);
}

uintptr_t Executor::name_of(const Target &target) {
    return reinterpret_cast<uintptr_t>(&target);
}

void Executor::retire(Target target) {
    destroyed_.emplace_back().target = std::move(target);
}

bool Executor::Sprite::operator==(const Sprite &other) const {
    auto fields = [](const Sprite &of) {
        return std::tie(of.texture.id, of.source.position.x, of.source.position.y, of.quad.x, of.quad.y,
                        of.quad.width, of.quad.height);
    };
    return fields(*this) == fields(other);
}

Executor::Sprite Executor::sprite_of(const vsp_player *player) const {
    vsp_sprite sprite;
    if (!vsp_renderer_get_sprite(renderer_, player, &sprite)) {
        return {};
    }
    const Texture &page = textures_.at(sprite.texture);
    auto width = static_cast<float>(page.width);
    auto height = static_cast<float>(page.height);
    return {page.uploaded ? page.uploaded.rid() : page.target.texture,
            {{sprite.u0 * width, sprite.v0 * height},
             {(sprite.u1 - sprite.u0) * width, (sprite.v1 - sprite.v0) * height}},
            sprite.quad};
}

Executor::Target Executor::make_target(int width, int height, Stage stage) {
    while (ancestors_.size() < nesting + copying) {
        ancestors_.push_back(make_viewport(ancestors_.empty() ? nullptr : &ancestors_.back()));
    }
    // Godot draws no viewport that is one pixel wide or high.
    Target target = {Owned("canvas_create"),
                     make_viewport(&ancestors_[ancestors_.size() - 1 - stage]),
                     {},
                     std::max(width, 2),
                     std::max(height, 2)};
    target.viewport.call("viewport_set_transparent_background", true);
    target.viewport.call("viewport_set_clear_mode", never_clear);
    target.viewport.call("viewport_set_size", target.width, target.height);
    target.viewport.call("viewport_attach_canvas", target.canvas.rid());
    target.texture = target.viewport.call("viewport_get_texture").as<Rid>();
    return target;
}

void Executor::run(const vsp_commands &list, const Target *screen, Alpha alpha) {
    vsp_engine_set_exact(host.engine, host.is_exact);
    recycle();
    std::vector<uint32_t> filled;
    for (int i = 0; i < list.command_count; i++) {
        const vsp_command &command = list.commands[i];
        if (command.texture == 0) {
            vsp_record record = list.records[command.first_record];
            record.flash[0] = alpha == straight ? record.flash[0] : 0; // It is the reach of straightening.
            const char *code = code_for(command.pipeline, command.straightens && alpha == straight);
            draw(command, record, shader(code, alpha == linear_light ? &replacing_linearly : &replacing),
                 *screen);
            continue;
        }
        Texture &texture = textures_[command.texture];
        if (command.type == VSP_COMMAND_CREATE) {
            texture.width = command.rect.width;
            texture.height = command.rect.height;
        } else if (command.type == VSP_COMMAND_DESTROY) {
            destroyed_.push_back(std::move(textures_.extract(command.texture).mapped()));
        } else if (command.type == VSP_COMMAND_UPLOAD) {
            upload(command, texture);
            filled.push_back(command.texture);
        } else if (command.type == VSP_COMMAND_DRAW) {
            if (!texture.target.viewport) {
                Stage stage = command.pipeline == VSP_PIPELINE_MERGE ? merging
                              : command.straightens                  ? straightening
                                                                     : mixing;
                texture.target = make_target(texture.width, texture.height, stage);
            }
            for (const Output *output : outputs_for(command, i > 0 && is_clearing(list.commands[i - 1]))) {
                Rid program = shader(code_for(command.pipeline, command.straightens), output);
                for (int record = 0; record < command.record_count; record++) {
                    draw(command, list.records[command.first_record + record], program, texture.target);
                }
            }
        }
    }
    for (uint32_t id : filled) {
        if (auto found = textures_.find(id); found != textures_.end()) {
            send(found->second);
        }
    }
}

void Executor::upload(const vsp_command &command, Texture &texture) {
    ptrdiff_t pixel_bytes = command.row_bytes / command.rect.width;
    if (texture.image.object_id() == 0) {
        texture.image = make_image(texture.width, texture.height,
                                   pixel_bytes == 1   ? format_r8
                                   : pixel_bytes == 2 ? format_rg8
                                                      : format_rgba8);
    }
    uint8_t *corner =
        pixels_of(texture.image) + (command.rect.y * texture.width + command.rect.x) * pixel_bytes;
    for (ptrdiff_t y = 0; y < command.row_count; y++) {
        std::copy_n(command.bytes + y * command.stride_bytes, command.row_bytes,
                    corner + y * texture.width * pixel_bytes);
    }
}

// Sends up what was uploaded. If a draw that waits reads the old pixels, it keeps the old texture.
void Executor::send(Texture &texture) {
    if (Variant image = std::exchange(texture.image, {}); image.object_id() != 0) {
        if (texture.uploaded && texture.read_in != round_) {
            texture.uploaded.call("texture_2d_update", image, 0);
        } else {
            destroyed_.emplace_back().uploaded =
                std::exchange(texture.uploaded, Owned("texture_2d_create", image));
        }
    }
}

Rid Executor::read(Texture &texture) {
    send(texture);
    texture.read_in = round_;
    return texture.uploaded ? texture.uploaded.rid() : texture.target.texture;
}

void Executor::draw(const vsp_command &command, const vsp_record &record, Rid program, const Target &target) {
    if (waiting_count_ == draws_.size()) {
        const Draw &added = draws_.emplace_back(Draw{Owned("material_create"), Owned("canvas_item_create")});
        added.item.call("canvas_item_set_material", added.material.rid());
        added.item.call("canvas_item_set_clip", true);
        added.item.call("canvas_item_add_rect", whole_viewport, gd::Color{1, 1, 1, 1});
    }
    waiting_since_ = waiting_count_ == 0 ? host.frames : waiting_since_;
    Draw &next = draws_[waiting_count_++];
    if (std::exchange(next.shader, program).id != program.id) {
        next.material.call("material_set_shader", program);
    }
    const char *const attributes[] = {"a_corner", "a_axes",   "a_tint",   "a_flash", "a_picture",
                                      "a_texel",  "a_canvas", "a_values", "a_masks", "a_recolor"};
    static_assert(sizeof record == std::size(attributes) * 4 * sizeof(float));
    std::vector<float> numbers = floats(&record, 4 * std::size(attributes));
    for (size_t i = 0; i < std::size(attributes) - (command.pipeline < VSP_PIPELINE_RECOLOR ? 2 : 0); i++) {
        next.material.call("material_set_param", attributes[i], floats(&numbers[4 * i], 4));
    }
    next.material.call("material_set_param", "u_matrix", floats(command.matrix, 12));
    for (int unit = 0; unit < std::max(command.texture_count, 1); unit++) {
        next.material.call("material_set_param", "u_texture" + std::to_string(unit),
                           unit < command.texture_count ? Variant(read(textures_.at(command.textures[unit])))
                                                        : Variant());
    }
    if (command.game_texture) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): name_of() made it.
        const auto *fill = reinterpret_cast<const Target *>(command.game_texture);
        next.material.call("material_set_param", "u_texture1", fill->texture);
    }

    vsp_rect area = command.texture ? command.rect : vsp_rect{0, 0, target.width, target.height};
    gd::Vector2 half = {area.width / 2.0F, area.height / 2.0F};
    const gd::Vector2 transform[] = {{half.x, 0}, {0, half.y}, {area.x + half.x, area.y + half.y}};
    next.item.call("canvas_item_set_transform",
                   Variant::load(GDEXTENSION_VARIANT_TYPE_TRANSFORM2D, transform));
    next.item.call("canvas_item_set_parent", target.canvas.rid());
    next.item.call("canvas_item_set_draw_index", waiting_count_);
    target.viewport.call("viewport_set_update_mode", update_once);
}

Rid Executor::shader(const char *code, const Output *output) {
    Owned &made = shaders_[{code, output}];
    if (!made) {
        std::string text = code;
        if (output) {
            fill_in(text, "BLEND", output->blend);
            fill_in(text, "OUTPUT", output->color);
        }
        made = Owned("shader_create");
        made.call("shader_set_code", text);
    }
    return made.rid();
}

Rid Executor::premultiplied_material(bool is_linear, bool is_grouped) {
    Owned &material = premultiplied_materials_[2 * is_linear + is_grouped];
    if (!material) {
        material = Owned("material_create");
        material.call("material_set_shader", shader(premultiplied_shader));
        material.call("material_set_param", "is_linear", is_linear);
        material.call("material_set_param", "is_grouped", is_grouped);
    }
    return material.rid();
}
