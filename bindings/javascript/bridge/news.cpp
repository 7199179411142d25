// What changes in every frame goes as rows of numbers: an object for each of a crowd would cost more than all
// else that the crowd does.
#include "news.h"

#include "describe.h"
#include "objects.h"

#include <vsprite/private/masks.h>
extern "C" {
#include <vsprite/private/observer.h>
}

#include <cstddef>
#include <cstring>
#include <vector>

// src/commands.ts and src/image.ts count the words of these.
static_assert(sizeof(vsp_commands) == 4 * 4 && sizeof(vsp_command) == 40 * 4 && sizeof(vsp_record) == 40 * 4);
static_assert(offsetof(vsp_command, pipeline) == 12 * 4 && offsetof(vsp_command, matrix) == 26 * 4);
static_assert(sizeof(Image) == 68 * 4);

void PageMemory::set(size_t size_bytes) {
    int64_t change = static_cast<int64_t>(size_bytes) - held_bytes;
    if (change > 0) {
        vsp_engine_reserve_memory(engine, change, VSP_RESERVE_ALWAYS, nullptr);
    } else if (change < 0) {
        vsp_engine_release_memory(engine, -change);
    }
    held_bytes += change;
}

namespace {

/** A record's code: its texture unit, and whether that holds pairs of planes. */
constexpr int CODE_UNIT = 7;
constexpr int CODE_PAIRS = 1 << 12;

/** A copy, in a buffer that the worker hands over to the page. */
val send(const void *data, size_t size_bytes, const char *how = "send") {
    return val::module_property(how)(
        emscripten::typed_memory_view(size_bytes, static_cast<const uint8_t *>(data)));
}

template <typename Row>
val send(const std::vector<Row> &rows) {
    return send(rows.data(), rows.size() * sizeof(Row));
}

// ---- Renderers ----

/** Returns false if there is no memory for the copy. */
bool send_list(Renderer &each, const vsp_commands &list, val &news) {
    size_t size_bytes = list.command_count ? vsp_commands_copy(&list, nullptr, 0) : 0;
    each.list.set(size_bytes);
    if (size_bytes == 0) {
        return true;
    }
    Bytes copy = allocate(size_bytes);
    if (copy) {
        vsp_commands_copy(&list, copy.get(), size_bytes);
        news.set("list", send(copy.get(), size_bytes, "lend"));
    }
    return copy != nullptr;
}

/** Adds where the masks lie, with an image of their own if the player's will not do. */
void find_masks(const Renderer &each, std::vector<Image> &images) {
    size_t at = 0;
    for (const auto &[id, player] : players) {
        Image &image = images[at++];
        vsp_mask_picture masks;
        vsp_renderer_get_masks(each.renderer, player.player, &masks);
        image.mask_texture = masks.shown_mask_texture;
        bool is_apart = masks.texture && masks.texture != image.texture;
        if (is_apart || (player.masked_clip && each.images.count(-id))) {
            Image &apart = images.emplace_back();
            apart.player = -id;
            if (is_apart) {
                apart.texture = masks.texture;
                apart.mask_texture = masks.mask_texture;
                apart.record = masks.record;
                std::memcpy(apart.matrix, masks.matrix, sizeof apart.matrix);
            }
        }
    }
}

/** The page cannot wait for the worker while it draws. So every player is drawn here, at the origin, and the
 * page moves those records to where it wants them. */
std::vector<Image> find_images(const Renderer &each) {
    std::vector<Image> images;
    images.reserve(players.size());
    auto placement = vsp_sized<vsp_placement>();
    for (const auto &[id, player] : players) {
        placement.effect_values[0] = static_cast<float>(images.size());
        vsp_renderer_draw(each.renderer, player.player, &placement, nullptr);
        Image &image = images.emplace_back();
        image.player = id;
        vsp_renderer_get_sprite(each.renderer, player.player, &image.sprite);
    }
    const vsp_camera unmoved = {sizeof unmoved, 2, 2, true, {1, 0, 0, 1, 1, 1}, false};
    vsp_commands list;
    vsp_renderer_flush(each.renderer, &unmoved, &list, nullptr);
    for (const vsp_command *draw = list.commands; draw != list.commands + list.command_count; draw++) {
        for (int32_t at = 0; at < draw->record_count; at += each.vertices_per_record) {
            const vsp_record &record = list.records[draw->first_record + at];
            Image &image = images[static_cast<size_t>(record.values[0])];
            int code = static_cast<int>(record.code);
            image.texture = draw->textures[code & CODE_UNIT];
            image.record = record;
            image.record.code = static_cast<float>(code & ~CODE_UNIT);
            image.record.values[0] = 0;
            if (code & CODE_PAIRS) {
                std::memcpy(image.matrix, draw->matrix, sizeof image.matrix);
            }
        }
    }
    find_masks(each, images);
    return images;
}

val renderer_news(int id, Renderer &each, bool *has_failed) {
    val news = object({{"id", id}});
    vsp_commands list;
    vsp_error error;
    bool succeeded = vsp_renderer_update(each.renderer, &list, &error);
    if (!send_list(each, list, news)) {
        vsp_renderer_reset(each.renderer, nullptr, nullptr);
        each.images.clear();
        news.set("startsAnew", true);
        error = {VSP_ERROR_MEMORY, "there is no memory to send pictures to the page; show fewer at once"};
        succeeded = false;
    }
    if (!succeeded) {
        news.set("error", describe(error));
        *has_failed = true;
    }
    std::vector<Image> changed;
    for (const Image &image : find_images(each)) {
        Image &told = each.images[image.player];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what is sent.
        if (std::memcmp(&told, &image, sizeof image) != 0) {
            changed.push_back(told = image);
        }
    }
    news.set("images", send(changed));
    return news;
}

// ---- Players ----

enum Change {
    SAME_PICTURE,
    NO_PICTURE,
    NEW_PICTURE
};

/** src/report.ts reads it. */
struct Row {
    double id, state, frame, time, loops_done, queued, waited, is_endless;
    double change, shown_frame, x, y, width, height;
};

bool is_same(const vsp_player_status &a, const vsp_player_status &b) {
    return a.size == b.size && a.state == b.state && a.frame == b.frame && a.time_ns == b.time_ns &&
           a.loops_done == b.loops_done && a.queued == b.queued && a.segment == b.segment &&
           a.waited_ns == b.waited_ns;
}

Row row_of(int id, const Player &each, Change change) {
    const vsp_player_status &status = each.status;
    const vsp_view &view = *vsp_player_get_view(each.player);
    auto entry = vsp_sized<vsp_play_options>();
    vsp_player_get_entry(each.player, 0, nullptr, &entry);
    auto row = [](auto... numbers) { return Row{static_cast<double>(numbers)...}; };
    return row(id, status.state, status.frame, seconds(status.time_ns), status.loops_done, status.queued,
               seconds(status.waited_ns), entry.loops == VSP_FOREVER && status.queued == 0, change,
               view.frame ? view.frame->index : 0, view.bounds.x, view.bounds.y, view.bounds.width,
               view.bounds.height);
}

/** The rarer news of one player. */
class Notes {
public:
    Notes(val &all, int id) : all(all), id(id) {
    }
    void add(const char *name, const val &value) {
        all.call<void>("push", object({{"id", id}, {name, value}}));
        count++;
    }
    int count = 0;

private:
    val &all;
    int id;
};

/** Takes a box of a frame's stored pixels to the canvas. */
val describe_stored(const vsp_frame &frame, double x, double y, double width, double height) {
    double across = 1.0 * frame.trim.width / frame.stored_width;
    double down = 1.0 * frame.trim.height / frame.stored_height;
    return object({{"x", frame.trim.x + x * across},
                   {"y", frame.trim.y + y * down},
                   {"width", width * across},
                   {"height", height * down}});
}

/** A plane of a frame, and the box on the canvas that it spans. `step` is a sample's side in stored pixels.
 */
val send_plane(const vsp_frame &frame, int index, int step) {
    const vsp_plane &plane = frame.planes[index];
    if (!plane.data) {
        return val::undefined();
    }
    int32_t left = frame.stored_area.x / step;
    int32_t top = frame.stored_area.y / step;
    size_t size_bytes = static_cast<size_t>(plane.height - 1) * plane.stride_bytes + plane.width;
    return object(
        {{"samples", send(plane.data, size_bytes)},
         {"columns", plane.width},
         {"rows", plane.height},
         {"stride", plane.stride_bytes},
         {"box", describe_stored(frame, left * step, top * step, plane.width * step, plane.height * step)}});
}

/** For src/mask-layers.ts. Copying planes is cheap, and working out a mask for every pixel is not. */
val send_mask_layers(const vsp_view &view) {
    val layers = val::array();
    auto add = [&](const vsp_frame *frame, float weight, int32_t x, int32_t y) {
        if (!frame || frame->bounds.width <= 0 || frame->bounds.height <= 0) {
            return;
        }
        val masks = val::array();
        for (int mask = 0; mask < frame->mask_count; mask++) {
            masks.set(mask, send_plane(*frame, VSP_PLANE_MASK + mask, 2));
        }
        const vsp_rect &bounds = frame->bounds;
        const vsp_rect &stored = frame->stored_bounds;
        val centres =
            describe_stored(*frame, stored.x + 0.5, stored.y + 0.5, stored.width - 1, stored.height - 1);
        layers.call<void>("push", object({{"weight", weight},
                                          {"x", x},
                                          {"y", y},
                                          {"bounds", object({{"x", bounds.x},
                                                             {"y", bounds.y},
                                                             {"width", bounds.width},
                                                             {"height", bounds.height}})},
                                          {"centres", centres},
                                          {"names", describe_masks(*vsp_clip_get_info(frame->clip))},
                                          {"masks", masks},
                                          {"alpha", view.fade_frame ? send_plane(*frame, VSP_PLANE_A, 1)
                                                                    : val::undefined()}}));
    };
    add(view.frame, 1 - view.fade_weight, 0, 0);
    add(view.fade_frame, view.fade_weight, view.fade_offset_x, view.fade_offset_y);
    return layers;
}

void add_pixels(Player &each, const vsp_frame &frame, Notes &notes) {
    const vsp_clip_info &info = *vsp_clip_get_info(frame.clip);
    size_t stride_bytes = static_cast<size_t>(info.width) * 4;
    size_t size_bytes = stride_bytes * info.height;
    each.pixels.set(size_bytes);
    Bytes pixels = allocate(size_bytes);
    auto options = vsp_sized<vsp_composite_options>();
    options.straight_alpha = each.straight_alpha;
    vsp_error error = {VSP_ERROR_MEMORY, "there is no memory for the picture's pixels"};
    if (pixels && vsp_player_composite(each.player, pixels.get(), info.width, info.height, stride_bytes,
                                       &options, &error)) {
        notes.add("pixels", send(pixels.get(), size_bytes));
        if (each.masked_clip) {
            notes.add("maskLayers", send_mask_layers(*vsp_player_get_view(each.player)));
        }
        return;
    }
    auto event = vsp_sized<vsp_event>();
    event.type = VSP_EVENT_ERROR;
    event.frame = frame.index;
    event.error = error.code;
    event.name = error.message;
    event.segment = "";
    notes.add("event", describe(event));
}

bool has_image(int id) {
    for (auto &[renderer_id, each] : renderers) {
        if (each.images[id].texture) {
            return true;
        }
    }
    return false;
}

/** The page reads pixels and hit tests back from a renderer, if one has the picture. */
Change add_picture(int id, Player &each, bool has_renderer_failed, Notes &notes) {
    const vsp_view &view = *vsp_player_get_view(each.player);
    bool is_new = view.serial != each.serial;
    each.serial = view.serial;
    if (!view.frame || view.hidden) {
        each.pixels.set(0);
        return is_new ? NO_PICTURE : SAME_PICTURE;
    }
    const vsp_clip_info &info = *vsp_clip_get_info(view.frame->clip);
    if (info.id != each.shown_clip) {
        each.shown_clip = info.id;
        notes.add("canvas", info.id == each.own_clip ? val::null() : describe_canvas(info));
    }
    bool needs_pixels = each.wants_pixels || renderers.empty() || (has_renderer_failed && !has_image(id));
    if (needs_pixels && (is_new || each.pixels.is_empty())) {
        add_pixels(each, *view.frame, notes);
    } else if (is_new) {
        each.pixels.set(0);
    }
    return is_new ? NEW_PICTURE : SAME_PICTURE;
}

/** Tells the names of the masks on show, in the order that a renderer has them. They stay if there are none.
 */
void add_masks(Player &each, Notes &notes) {
    const vsp_view &view = *vsp_player_get_view(each.player);
    const vsp_frame *frame = view.frame && view.frame->mask_count ? view.frame : view.fade_frame;
    const vsp_clip_info *info = frame && frame->mask_count ? vsp_clip_get_info(frame->clip) : nullptr;
    if (info && info->id != each.masked_clip) {
        each.masked_clip = info->id;
        notes.add("masks", describe_masks(*info));
    }
}

void add_subtitle(Player &each, const vsp_clip *clip, Notes &notes) {
    int32_t track = -1;
    const char *text = "";
    for (const std::string &language : each.subtitle_languages) {
        track = vsp_clip_find_subtitles(clip, language.c_str());
        if (track >= 0) {
            text = vsp_player_get_subtitle(each.player, language.c_str());
            break;
        }
    }
    if (track == each.subtitle_track && (!*text || text == each.cue_text) && each.subtitle == text) {
        return;
    }
    each.subtitle_track = track;
    each.subtitle = each.cue_text = text;
    const vsp_subtitle_track *cues = *text ? &vsp_clip_get_info(clip)->subtitle_tracks[track] : nullptr;
    int32_t cue = cues ? cues->cue_count - 1 : -1;
    while (cue >= 0 && cues->cues[cue].text != text) {
        cue--;
    }
    notes.add("subtitle", object({{"track", track}, {"cue", cue}, {"text", text}}));
}

} // namespace

val gather_news() {
    val of_renderers = val::array();
    bool has_renderer_failed = false;
    for (auto &[id, each] : renderers) {
        of_renderers.call<void>("push", renderer_news(id, each, &has_renderer_failed));
    }
    std::vector<Row> rows;
    val all_notes = val::array();
    for (auto &[id, each] : players) {
        Notes notes(all_notes, id);
        for (auto event = vsp_sized<vsp_event>(); vsp_player_poll_event(each.player, &event);) {
            notes.add("event", describe(event));
        }
        auto status = vsp_sized<vsp_player_status>();
        vsp_player_get_status(each.player, &status);
        if (each.segment != (status.segment ? status.segment : "")) {
            each.segment = status.segment ? status.segment : "";
            notes.add("segment", val(each.segment));
        }
        add_subtitle(each, status.clip, notes);
        add_masks(each, notes);
        Change change = add_picture(id, each, has_renderer_failed, notes);
        if (change != SAME_PICTURE || notes.count > 0 || !is_same(status, each.status)) {
            each.status = status;
            rows.push_back(row_of(id, each, change));
        }
    }
    return object({{"renderers", of_renderers}, {"rows", send(rows)}, {"notes", all_notes}});
}
