#include "picture.h"

#include "host.h"
#include "lock.h"
#include "merge_shader.h"

#include <algorithm>
#include <cstring>
#include <utility>

using gd::Rid;
using gd::Variant;

namespace {

// Godot's constants.
constexpr int update_once = 1;
constexpr int format_r8 = 2;

constexpr double spare_seconds = 2;
// Godot draws the most deeply nested viewports first. Ours hang below this many that are never drawn, so that
// they are ready for whichever of the game's own shows them.
constexpr int nesting = 8;

constexpr const char *premultiplied_shader =
    "shader_type canvas_item; render_mode blend_premul_alpha; void vertex() { COLOR.rgb *= COLOR.a; }";

struct Shared {
    Variant server, classes;
    Rid merge_shader, premultiplied_shader, premultiplied_material;
    std::vector<Rid> ancestors;
    std::vector<std::shared_ptr<Picture>> pictures;
} shared;

template <typename... Arguments>
Rid make(const char *method, const Arguments &...arguments) {
    return shared.server.call(method, arguments...).template as<Rid>();
}

void free_rid(Rid rid) {
    if (rid.id != 0) {
        shared.server.call("free_rid", rid);
    }
}

Rid make_shader(const char *code) {
    Rid shader = make("shader_create");
    shared.server.call("shader_set_code", shader, code);
    return shader;
}

Rid make_material(Rid shader) {
    Rid material = make("material_create");
    shared.server.call("material_set_shader", material, shader);
    return material;
}

Rid make_viewport() {
    Rid viewport = make("viewport_create");
    shared.server.call("viewport_set_disable_3d", viewport, true);
    if (!shared.ancestors.empty()) {
        shared.server.call("viewport_set_parent_viewport", viewport, shared.ancestors.back());
    }
    shared.server.call("viewport_set_active", viewport, true);
    return viewport;
}

bool is_empty(const vsp_frame *frame) {
    return !frame || frame->bounds.width == 0 || frame->bounds.height == 0;
}

template <typename... Numbers>
void append(std::vector<float> &rows, Numbers... numbers) {
    rows.insert(rows.end(), {static_cast<float>(numbers)...});
}

// Adds a frame's nine rows, as merge.gdshader names them.
void describe(std::vector<float> &rows, const vsp_frame *frame, int x, int y, float weight) {
    if (is_empty(frame)) {
        rows.resize(rows.size() + 36);
        return;
    }
    const vsp_rect &bounds = frame->stored_bounds, &trim = frame->trim;
    const vsp_plane &chroma = frame->planes[VSP_PLANE_CB];
    append(rows, x + trim.x, y + trim.y, x + trim.x + trim.width, y + trim.y + trim.height);
    append(rows, 1.0 * frame->stored_width / trim.width, 1.0 * frame->stored_height / trim.height,
           frame->stored_width - 1, frame->stored_height - 1);
    append(rows, bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height);
    append(rows, frame->stored_area.x, frame->stored_area.y, chroma.width - 1, chroma.height - 1);
    append(rows, 1.0 / (1 << frame->chroma_shift_x), 1.0 / (1 << frame->chroma_shift_y),
           frame->chroma_offset_x, frame->chroma_offset_y);
    for (int i = 0; i < 3; i++) {
        append(rows, frame->matrix[3 * i], frame->matrix[3 * i + 1], frame->matrix[3 * i + 2],
               frame->bias[i]);
    }
    double solid = frame->planes[VSP_PLANE_A].data ? (frame->alpha_snap_high - 0.5) / 255 : 0;
    append(rows, (frame->alpha_snap_low + 0.5) / 255, solid, frame->has_light ? 2 : frame->premultiplied,
           weight);
}

// Godot has no RenderingServer yet when it loads an extension.
void open_shared() {
    Lock lock;
    if (shared.server.object_id() != 0) {
        return;
    }
    shared.server = Variant::singleton("RenderingServer");
    shared.classes = Variant::singleton("ClassDB");
    shared.merge_shader = make_shader(merge_shader);
    shared.premultiplied_shader = make_shader(premultiplied_shader);
    shared.premultiplied_material = make_material(shared.premultiplied_shader);
    for (int i = 0; i < nesting; i++) {
        shared.ancestors.push_back(make_viewport());
    }
}

} // namespace

void Picture::close_shared() {
    shared.pictures.clear();
    std::for_each(shared.ancestors.rbegin(), shared.ancestors.rend(), free_rid);
    for (Rid rid : {shared.premultiplied_material, shared.premultiplied_shader, shared.merge_shader}) {
        free_rid(rid);
    }
    shared = {};
}

Variant &Picture::server() {
    open_shared();
    return shared.server;
}

Rid Picture::premultiplied_material() {
    open_shared();
    return shared.premultiplied_material;
}

std::shared_ptr<Picture> Picture::of(const vsp_view &view, bool premultiplied) {
    const vsp_clip_info &info = *vsp_clip_get_info(view.frame->clip);
    const std::shared_ptr<Picture> *spare = nullptr;
    for (const std::shared_ptr<Picture> &each : shared.pictures) {
        if (each->shows(view, premultiplied)) {
            return each;
        }
        if (each.use_count() == 1 && each->width_ == info.width && each->height_ == info.height && !spare) {
            spare = &each;
        }
    }
    std::shared_ptr<Picture> picture =
        spare ? *spare : shared.pictures.emplace_back(std::make_shared<Picture>());
    picture->paint(view, info.width, info.height, premultiplied);
    return picture;
}

void Picture::sweep() {
    auto is_stale = [](const std::shared_ptr<Picture> &each) {
        if (each.use_count() > 1) {
            each->used_at_seconds_ = host.seconds;
        }
        return host.seconds - each->used_at_seconds_ > spare_seconds;
    };
    auto &pictures = shared.pictures;
    pictures.erase(std::remove_if(pictures.begin(), pictures.end(), is_stale), pictures.end());
}

Picture::Picture() {
    open_shared();
    viewport_ = make_viewport();
    canvas_ = make("canvas_create");
    item_ = make("canvas_item_create");
    material_ = make_material(shared.merge_shader);
    shared.server.call("viewport_set_transparent_background", viewport_, true);
    shared.server.call("viewport_set_size", viewport_, 2, 2);
    shared.server.call("viewport_set_update_mode", viewport_, update_once);
    shared.server.call("viewport_attach_canvas", viewport_, canvas_);
    shared.server.call("canvas_item_set_parent", item_, canvas_);
    shared.server.call("canvas_item_set_material", item_, material_);
    texture_ = make("viewport_get_texture", viewport_);
}

Picture::~Picture() {
    for (Rid rid : {viewport_, item_, canvas_, material_}) {
        free_rid(rid);
    }
    for (const Layer &layer : layers_) {
        for (const Plane &plane : layer.planes) {
            free_rid(plane.texture);
        }
    }
}

bool Picture::shows(const vsp_view &view, bool premultiplied) const {
    return layers_[0].index == view.frame->index &&
           layers_[0].clip_id == vsp_clip_get_info(view.frame->clip)->id &&
           is_premultiplied_ == premultiplied && !is_fading_ && !view.fade_frame;
}

void Picture::paint(const vsp_view &view, int width, int height, bool premultiplied) {
    if (width != width_ || height != height_) {
        // Godot draws no viewport that is one pixel wide or high.
        shared.server.call("viewport_set_size", viewport_, std::max(width, 2), std::max(height, 2));
    }
    width_ = width;
    height_ = height;
    is_premultiplied_ = premultiplied;
    is_fading_ = view.fade_frame != nullptr;
    used_at_seconds_ = host.seconds;

    shared.server.call("canvas_item_clear", item_);
    shared.server.call("viewport_set_update_mode", viewport_, update_once);
    if (!view.frame) {
        return;
    }
    upload(0, *view.frame);
    if (is_fading_) {
        upload(1, *view.fade_frame);
    }
    float fade_weight = is_fading_ ? view.fade_weight : 0;
    std::vector<float> rows;
    describe(rows, view.frame, 0, 0, 1 - fade_weight);
    describe(rows, view.fade_frame, view.fade_offset_x, view.fade_offset_y, fade_weight);
    append(rows, width - 1, height - 1, !premultiplied, 0);
    shared.server.call("material_set_param", material_, "rows", rows);

    // The clear pixels next to the bounds get a colour too.
    const vsp_rect &bounds = view.bounds;
    gd::Rect2 painted = {{static_cast<float>(bounds.x - 1), static_cast<float>(bounds.y - 1)},
                         {static_cast<float>(bounds.width + 2), static_cast<float>(bounds.height + 2)}};
    shared.server.call("canvas_item_add_rect", item_, painted, gd::Color{1, 1, 1, 1});
}

void Picture::upload(int number, const vsp_frame &frame) {
    Layer &layer = layers_[number];
    uint64_t clip_id = vsp_clip_get_info(frame.clip)->id;
    // The store may crop a frame while it is on show.
    if (layer.clip_id == clip_id && layer.index == frame.index &&
        std::memcmp(&layer.area, &frame.stored_area, sizeof layer.area) == 0) {
        return;
    }
    layer.clip_id = clip_id;
    layer.index = frame.index;
    layer.area = frame.stored_area;
    const char *const names[] = {"y", "cb", "cr", "a"};
    for (int i = 0; i < 4; i++) {
        if (frame.planes[i].data && !is_empty(&frame)) {
            upload(layer.planes[i], frame.planes[i], names[i] + std::to_string(number));
        }
    }
}

// Godot replaces a texture's pixels only as a whole. Cached frames differ in size, so the textures only grow.
void Picture::upload(Plane &plane, const vsp_plane &samples, const std::string &uniform) {
    bool fits = samples.width <= plane.width && samples.height <= plane.height;
    plane.width = std::max(plane.width, samples.width);
    plane.height = std::max(plane.height, samples.height);
    Variant image = shared.classes.call("class_call_static", "Image", "create_empty", plane.width,
                                        plane.height, false, format_r8);
    uint8_t *pixels = gd::api.image_ptrw(image.object_pointer());
    for (int y = 0; y < samples.height; y++) {
        std::copy_n(samples.data + y * samples.stride_bytes, samples.width, pixels + y * plane.width);
    }
    if (fits) {
        shared.server.call("texture_2d_update", plane.texture, image, 0);
    } else {
        Rid old = std::exchange(plane.texture, make("texture_2d_create", image));
        shared.server.call("material_set_param", material_, uniform, plane.texture);
        free_rid(old);
    }
}
