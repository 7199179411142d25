#include "stage.h"

#include "common/text.h"
#include "common/widgets.h"
#include "placing.h"
#include "subtitles.h"

#include <SDL.h>
#include <algorithm>
#include <cmath>

namespace {

constexpr float checker_size = 16;
constexpr float gutter = 2;
constexpr float wipe_reach = 8;
constexpr ImU32 label_fill = IM_COL32(28, 30, 37, 204);
constexpr ImU32 accent = IM_COL32(88, 150, 250, 255);

ImDrawList &canvas() {
    return *ImGui::GetWindowDrawList();
}

ImTextureID texture_id(GLuint texture) {
    // Its type is a pointer or an integer, by the version of Dear ImGui.
    return (ImTextureID)(uintptr_t)texture; // NOLINT(performance-no-int-to-ptr)
}

// Wrapped text on a plate. `anchor` is the part of it, from 0 to 1, that lands on `at`. Returns its top.
float draw_plate(const std::string &text, ImVec2 at, ImVec2 anchor, float most_width, ImU32 fill) {
    float wrap = std::clamp(most_width - 40, 40.0f, 620.0f);
    ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    ImVec2 corner(std::floor(at.x - (size.x + 20) * anchor.x), std::floor(at.y - (size.y + 12) * anchor.y));
    canvas().AddRectFilled(corner, {corner.x + size.x + 20, corner.y + size.y + 12}, fill, 5);
    canvas().AddText(nullptr, 0, {corner.x + 10, corner.y + 6}, IM_COL32_WHITE, text.c_str(), nullptr, wrap);
    return corner.y;
}

// The number of columns that leaves the most room for a picture of a usual shape.
int best_columns(int count, ImVec2 size) {
    auto room = [&](int columns) {
        int rows = (count + columns - 1) / columns;
        return std::min(size.x / columns / 4, size.y / rows / 3);
    };
    int best = 1;
    for (int columns = 2; columns <= count; columns++) {
        best = room(columns) > room(best) ? columns : best;
    }
    return best;
}

} // namespace

Stage::Stage(Session &session) : session_(session) {
    auto options = vsp_sized<vsp_gl_options>();
    options.own_batch = true;
    options.mipmaps = true;
    renderer_.reset(checked(vsp_gl_create, session.engine(), SDL_GL_GetProcAddress, &options));
    checkerboard_.set_checkerboard();
    glGenSamplers(1, &nearest_sampler_);
    glSamplerParameteri(nearest_sampler_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(nearest_sampler_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(nearest_sampler_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(nearest_sampler_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Stage::~Stage() {
    glDeleteSamplers(1, &nearest_sampler_);
}

void Stage::set_background_image(const std::string &path) {
    background_.load(path);
    session_.look.background = Background::image;
}

void Stage::zoom_by(float factor, ImVec2 focus) {
    Look &look = session_.look;
    look.zoom = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    factor = look.zoom / zoom_;
    look.pan = {focus.x + (look.pan.x - focus.x) * factor, focus.y + (look.pan.y - focus.y) * factor};
    zoom_ = look.zoom;
}

void Stage::draw(ImVec2 size) {
    for (Pane &pane : session_.panes()) {
        // A comparison would count the test pictures as a difference.
        pane.show_slots(session_.look.shows_interface && session_.look.shows_overlay &&
                        !(session_.comparison && session_.comparison->is_for(pane)));
    }
    vsp_error error;
    renderer_problem_ = vsp_gl_update(renderer_.get(), &error) ? "" : error.message;
    planes_.clear();
    pointer_.reset();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("stage", nullptr,
                 fixed_panel | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    // A compared pane takes a second cell, for the difference.
    std::vector<size_t> owners;
    for (size_t index = 0; index < session_.panes().size(); index++) {
        Pane &pane = session_.panes()[index];
        Comparison *comparison = session_.comparison ? &*session_.comparison : nullptr;
        if (comparison && comparison->is_for(pane) && pane.player() &&
            comparison->update(pane, session_.look.gain)) {
            source_.set_rgba(comparison->source_pixels(), pane.info().width, pane.info().height);
            difference_.set_rgba(comparison->difference_pixels(), pane.info().width, pane.info().height);
        }
        owners.insert(owners.end(), is_compared(pane) ? 2 : 1, index);
    }
    int count = static_cast<int>(owners.size());
    int columns = best_columns(count, size);
    int rows = (count + columns - 1) / columns;
    auto edge = [](int index, int parts, float length) {
        return std::floor(index * (length + gutter) / parts);
    };
    for (int index = 0; index < count; index++) {
        int column = index % columns;
        int row = index / columns;
        Box cell = {{edge(column, columns, size.x), edge(row, rows, size.y)},
                    {edge(column + 1, columns, size.x) - gutter, edge(row + 1, rows, size.y) - gutter}};
        if (cell.max.x > cell.min.x && cell.max.y > cell.min.y) {
            Pane &pane = session_.panes()[owners[index]];
            bool is_difference = index > 0 && owners[index] == owners[index - 1];
            ImGui::PushID(index);
            take_mouse(owners[index], cell, is_compared(pane) && !is_difference);
            ImGui::PopID();
            is_difference ? draw_difference(pane, cell) : draw_pane(pane, cell);
        }
    }
    if (count == 0) {
        draw_plate("Drop clips here", {size.x / 2, size.y / 2}, {0.5f, 0.5f}, size.x,
                   IM_COL32(50, 54, 66, 255));
    }
    ImGui::End();
}

bool Stage::is_compared(const Pane &pane) const {
    const std::optional<Comparison> &comparison = session_.comparison;
    return comparison && comparison->is_for(pane) && pane.player() && comparison->is_ready();
}

float Stage::wipe_x(Box cell) const {
    return std::floor(cell.min.x + (cell.max.x - cell.min.x) * session_.look.wipe);
}

void Stage::take_mouse(size_t index, Box cell, bool has_wipe) {
    ImGui::SetCursorScreenPos(cell.min);
    ImGui::InvisibleButton("pane", {cell.max.x - cell.min.x, cell.max.y - cell.min.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const ImGuiIO &io = ImGui::GetIO();
    bool is_on_wipe = has_wipe && std::abs(io.MousePos.x - wipe_x(cell)) <= wipe_reach;
    if (is_on_wipe && ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (ImGui::IsItemActivated()) {
        session_.select(index);
        places_ = session_.look.placing != Placing::nothing && io.MouseDown[ImGuiMouseButton_Left];
        drags_wipe_ = is_on_wipe && !places_;
    } else if (drags_wipe_ && (ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
        session_.look.wipe = std::clamp((io.MousePos.x - cell.min.x) / (cell.max.x - cell.min.x), 0.0f, 1.0f);
    } else if (!places_ && (ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
        session_.look.pan.x += io.MouseDelta.x;
        session_.look.pan.y += io.MouseDelta.y;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        zoom_by(std::exp2(io.MouseWheel / 4), {io.MousePos.x - (cell.min.x + cell.max.x) / 2,
                                               io.MousePos.y - (cell.min.y + cell.max.y) / 2});
    }
}

void Stage::draw_pane(Pane &pane, Box cell) {
    const Look &look = session_.look;
    canvas().PushClipRect(cell.min, cell.max);
    draw_background(cell);
    if (pane.player()) {
        Mapping mapping = place(pane, cell);
        take_placing(mapping);
        if (look.view != View::color && look.view != View::bounds) {
            draw_plane(pane, mapping);
        } else if (is_compared(pane)) {
            draw_wipe(pane, cell, mapping);
        } else {
            draw_sprite(pane, mapping);
        }
        if (look.view == View::bounds) {
            draw_bounds(pane, mapping);
        }
        if (look.view == View::bounds || look.placing != Placing::nothing) {
            draw_marks(pane, mapping);
        }
        vsp_rect bounds = vsp_player_get_view(pane.player())->bounds;
        if (!renderer_problem_.empty() && bounds.width > 0 &&
            !vsp_gl_get_sprite(renderer_.get(), pane.player())) {
            pane.set_problem(pane.path() + ": " + renderer_problem_);
        }
    }

    float width = cell.max.x - cell.min.x;
    float middle = cell.min.x + width / 2;
    float bottom = cell.max.y - 44;
    if (!pane.player()) {
        draw_plate(pane.problem(), {middle, (cell.min.y + cell.max.y) / 2}, {0.5f, 0.5f}, width,
                   IM_COL32(160, 36, 44, 255));
    } else if (!pane.problem().empty() && look.shows_interface) {
        bottom = draw_plate(pane.problem(), {middle, bottom}, {0.5f, 1}, width, IM_COL32(150, 96, 10, 255));
    } else if (!session_.slowness().empty() && look.shows_interface) {
        bottom =
            draw_plate(session_.slowness(), {middle, bottom}, {0.5f, 1}, width, IM_COL32(150, 96, 10, 255));
    }
    std::vector<std::string> lines = subtitle_lines(pane, look.subtitles);
    for (auto line = lines.rbegin(); line != lines.rend() && bottom > cell.min.y; ++line) {
        bottom = draw_plate(*line, {middle, bottom}, {0.5f, 1}, width, IM_COL32(0, 0, 0, 215));
    }
    if (session_.panes().size() > 1 && look.shows_interface) {
        bool is_selected = &pane == session_.selected();
        draw_plate(pane.name(), {cell.min.x + 8, cell.max.y - 8}, {0, 1}, width,
                   is_selected ? IM_COL32(58, 112, 200, 255) : label_fill);
        // Two thin lines, as Dear ImGui's versions disagree on which argument is the thickness.
        for (float inset : {0.0F, 1.0F}) {
            canvas().AddRect({cell.min.x + inset, cell.min.y + inset},
                             {cell.max.x - inset, cell.max.y - inset}, is_selected ? accent : 0);
        }
    }
    canvas().PopClipRect();
}

// The source is left of the line, and the clip right of it.
void Stage::draw_wipe(const Pane &pane, Box cell, const Mapping &mapping) {
    float x = wipe_x(cell);
    canvas().PushClipRect(cell.min, {x, cell.max.y}, true);
    draw_texture(source_.name(), mapping({0, 0, pane.info().width, pane.info().height}), {{0, 0}, {1, 1}},
                 mapping, session_.look.additive);
    canvas().PopClipRect();
    canvas().PushClipRect({x, cell.min.y}, cell.max, true);
    draw_sprite(pane, mapping);
    canvas().PopClipRect();
    if (session_.look.shows_interface) {
        float width = cell.max.x - cell.min.x;
        canvas().AddRectFilled({x, cell.min.y}, {x + 1, cell.max.y}, accent);
        draw_plate("Source", {x - 6, cell.min.y + 8}, {1, 0}, width, label_fill);
        draw_plate("Clip", {x + 7, cell.min.y + 8}, {0, 0}, width, label_fill);
    }
}

void Stage::draw_difference(const Pane &pane, Box cell) {
    canvas().PushClipRect(cell.min, cell.max);
    canvas().AddRectFilled(cell.min, cell.max, IM_COL32(20, 21, 26, 255));
    Mapping mapping = place(pane, cell);
    draw_texture(difference_.name(), mapping({0, 0, pane.info().width, pane.info().height}), {{0, 0}, {1, 1}},
                 mapping);
    if (session_.look.shows_interface && session_.comparison) {
        double psnr = session_.comparison->psnr();
        std::string text =
            std::isinf(psnr) ? "No difference" : format("Difference x %d, %.1f dB", session_.look.gain, psnr);
        draw_plate(text, {(cell.min.x + cell.max.x) / 2, cell.min.y + 8}, {0.5f, 0}, cell.max.x - cell.min.x,
                   label_fill);
    }
    canvas().PopClipRect();
}

Stage::Box Stage::Mapping::operator()(vsp_rect rectangle) const {
    ImVec2 corner(origin.x + rectangle.x * scale.x, origin.y + rectangle.y * scale.y);
    return {corner, {corner.x + rectangle.width * scale.x, corner.y + rectangle.height * scale.y}};
}

ImVec2 Stage::Mapping::to_window(ImVec2 point) const {
    return {origin.x + point.x * scale.x, origin.y + point.y * scale.y};
}

ImVec2 Stage::Mapping::to_canvas(ImVec2 point) const {
    return {(point.x - origin.x) / scale.x, (point.y - origin.y) / scale.y};
}

// The last item is the pane's.
void Stage::take_placing(const Mapping &mapping) {
    ImVec2 moved = ImGui::GetIO().MouseDelta;
    bool drags = (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && (moved.x != 0 || moved.y != 0);
    if (places_ && (ImGui::IsItemActivated() || drags)) {
        ImVec2 from = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left];
        ImVec2 to = ImGui::GetMousePos();
        place_mark(session_, mapping.to_canvas(from), mapping.to_canvas(to), ImGui::IsItemActivated(),
                   std::hypot(to.x - from.x, to.y - from.y) > wipe_reach);
    }
}

Stage::Mapping Stage::place(const Pane &pane, Box cell) {
    const Look &look = session_.look;
    const vsp_clip_info &info = pane.info();
    ImVec2 room(cell.max.x - cell.min.x, cell.max.y - cell.min.y);
    float fit = std::min({1.0f, room.x / info.display_width, room.y / info.display_height});
    float zoom = look.zoom > 0 ? look.zoom : fit;
    ImVec2 size(info.display_width * zoom, info.display_height * zoom);
    // On whole pixels, so that actual size is not blurred.
    Mapping mapping = {{std::floor(cell.min.x + (room.x - size.x) / 2 + look.pan.x),
                        std::floor(cell.min.y + (room.y - size.y) / 2 + look.pan.y)},
                       {size.x / info.width, size.y / info.height}};
    if (&pane == session_.selected()) {
        zoom_ = zoom;
        Box whole = mapping({0, 0, info.width, info.height});
        if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(whole.min, whole.max, false)) {
            pointer_ = mapping.to_canvas(ImGui::GetMousePos());
        }
    }
    return mapping;
}

void Stage::draw_background(Box cell) {
    const Look &look = session_.look;
    ImVec2 room(cell.max.x - cell.min.x, cell.max.y - cell.min.y);
    switch (look.background) {
    case Background::checkerboard:
        canvas().AddImage(texture_id(checkerboard_.name()), cell.min, cell.max, {0, 0},
                          {room.x / checker_size / 2, room.y / checker_size / 2});
        break;
    case Background::black:
        break;
    case Background::white:
        canvas().AddRectFilled(cell.min, cell.max, IM_COL32_WHITE);
        break;
    case Background::color:
        canvas().AddRectFilled(cell.min, cell.max, ImColor(look.color));
        break;
    case Background::image:
        // It covers the pane, and keeps its shape.
        ImVec2 size = background_.size();
        float scale = std::max(room.x / size.x, room.y / size.y);
        ImVec2 half(room.x / scale / size.x / 2, room.y / scale / size.y / 2);
        canvas().AddImage(texture_id(background_.name()), cell.min, cell.max, {0.5f - half.x, 0.5f - half.y},
                          {0.5f + half.x, 0.5f + half.y});
        break;
    }
}

// Blends as premultiplied, and shows single pixels when they are large enough to study.
void Stage::draw_texture(GLuint texture, Box box, Box uv, const Mapping &mapping, bool additive) {
    auto set_state = [](const ImDrawList *, const ImDrawCmd *command) {
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glBindSampler(0, command->UserCallbackData ? *static_cast<GLuint *>(command->UserCallbackData) : 0);
    };
    canvas().AddCallback(set_state,
                         std::min(mapping.scale.x, mapping.scale.y) >= 2 ? &nearest_sampler_ : nullptr);
    if (additive) {
        canvas().AddCallback([](const ImDrawList *, const ImDrawCmd *) { glBlendFunc(GL_ONE, GL_ONE); },
                             nullptr);
    }
    canvas().AddImage(texture_id(texture), box.min, box.max, uv.min, uv.max);
    canvas().AddCallback(ImDrawCallback_ResetRenderState, nullptr); // NOLINT(performance-no-int-to-ptr)
}

void Stage::draw_sprite(const Pane &pane, const Mapping &mapping) {
    if (const vsp_gl_sprite *sprite = vsp_gl_get_sprite(renderer_.get(), pane.player())) {
        draw_texture(sprite->texture, mapping(sprite->quad),
                     {{sprite->u0, sprite->v0}, {sprite->u1, sprite->v1}}, mapping, session_.look.additive);
    }
}

void Stage::draw_plane(const Pane &pane, const Mapping &mapping) {
    const vsp_frame *frame = vsp_player_get_view(pane.player())->frame;
    if (!frame || !vsp_player_restore_planes(pane.player(), nullptr)) {
        return;
    }
    int mask = mask_of(session_.look.view);
    int index =
        mask >= 0 ? VSP_PLANE_MASK + mask : static_cast<int>(session_.look.view) - static_cast<int>(View::y);
    bool is_chroma = index == VSP_PLANE_CB || index == VSP_PLANE_CR;
    Box whole = mapping({0, 0, pane.info().width, pane.info().height});
    Box area = mapping(frame->area);
    canvas().AddRectFilled(whole.min, whole.max, is_chroma ? IM_COL32(128, 128, 128, 255) : IM_COL32_BLACK);

    const vsp_plane &plane = frame->planes[index];
    if (plane.data && mask < frame->mask_count) {
        // An odd size uses half of the last sample of chroma, or of a mask.
        ImVec2 covered(plane.width << (is_chroma ? frame->chroma_shift_x : mask >= 0),
                       plane.height << (is_chroma ? frame->chroma_shift_y : mask >= 0));
        planes_.emplace_back().set_plane(plane);
        draw_texture(planes_.back().name(), area,
                     {{0, 0}, {frame->stored_area.width / covered.x, frame->stored_area.height / covered.y}},
                     mapping);
    } else if (index == VSP_PLANE_A && frame->bounds.width > 0) {
        canvas().AddRectFilled(area.min, area.max, IM_COL32_WHITE);
    }
}

void Stage::draw_bounds(const Pane &pane, const Mapping &mapping) {
    const vsp_clip_info &info = pane.info();
    auto outline = [&](vsp_rect rectangle, ImU32 color) {
        if (rectangle.width > 0) {
            Box box = mapping(rectangle);
            canvas().AddRect({box.min.x - 1, box.min.y - 1}, {box.max.x + 1, box.max.y + 1}, color);
        }
    };
    outline({0, 0, info.width, info.height}, canvas_color);
    outline(info.trim, trim_color);
    outline(vsp_player_get_view(pane.player())->bounds, bounds_color);
}

void Stage::draw_marks(const Pane &pane, const Mapping &mapping) {
    const vsp_clip_info &info = pane.info();
    auto label = [](ImVec2 at, ImU32 color, const std::string &name) {
        canvas().AddText({at.x + 1, at.y + 1}, IM_COL32_BLACK, printable(name).c_str());
        canvas().AddText(at, color, printable(name).c_str());
    };
    for (int index = 0; index < info.shape_count; index++) {
        const vsp_shape &key = info.shapes[index];
        vsp_shape box;
        if (key.kind == VSP_SHAPE_BOX &&
            vsp_player_get_shape(pane.player(), key.kind, key.name, VSP_ON_SHOW, &box) &&
            box.frame == key.frame) {
            ImVec2 corner = mapping.to_window({box.x, box.y});
            canvas().AddRect(corner, mapping.to_window({box.x + box.width, box.y + box.height}), box_color);
            label({corner.x, corner.y - ImGui::GetFontSize() - 2}, box_color, box.name);
        }
    }
    for (int index = 0; index < info.slot_count; index++) {
        if (vsp_shape slot;
            vsp_player_get_shape(pane.player(), VSP_SHAPE_SLOT, info.slots[index], VSP_ON_SHOW, &slot)) {
            auto corner = [&](int at) {
                return mapping.to_window({slot.corners[at][0], slot.corners[at][1]});
            };
            canvas().AddQuad(corner(0), corner(1), corner(2), corner(3), slot_color, 2);
            label({corner(0).x, corner(0).y - ImGui::GetFontSize() - 2}, slot_color, slot.name);
        }
    }
    const vsp_frame *shown = vsp_player_get_view(pane.player())->frame;
    for (const auto &[name, track] : pane.marks.points(info)) {
        if (Marks::Key key = Marks::key_at(track, shown ? shown->index : -1); !key.absent) {
            ImVec2 at = mapping.to_window(key.at);
            float angle = key.degrees * radians_per_degree;
            canvas().AddCircleFilled(at, 4, point_color);
            canvas().AddLine(at, {at.x + 24 * std::cos(angle), at.y + 24 * std::sin(angle)}, point_color, 2);
            label({at.x + 6, at.y - ImGui::GetFontSize() - 4}, point_color, name);
        }
    }
    ImVec2 pivot = mapping.to_window(pane.marks.pivot(info));
    canvas().AddCircle(pivot, 5, pivot_color, 0, 2);
    canvas().AddLine({pivot.x - 12, pivot.y}, {pivot.x + 12, pivot.y}, pivot_color);
    canvas().AddLine({pivot.x, pivot.y - 12}, {pivot.x, pivot.y + 12}, pivot_color);
}
