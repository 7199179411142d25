// What changes in every frame goes as rows of numbers: an object for each of a crowd would cost more than all
// else that the crowd does.
#include "news.h"

#include "describe.h"
#include "objects.h"

extern "C" {
#include <vsprite/private/observer.h>
}

#include <cstddef>
#include <cstring>
#include <vector>

// src/commands.ts and src/image.ts count the words of these.
static_assert(sizeof(vsp_commands) == 4 * 4 && sizeof(vsp_command) == 40 * 4 && sizeof(vsp_record) == 40 * 4);
static_assert(offsetof(vsp_command, pipeline) == 12 * 4 && offsetof(vsp_command, matrix) == 26 * 4);
static_assert(sizeof(Image) == 67 * 4);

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

/** The page cannot wait for the worker while it draws. So every player is drawn here, at the origin, and the
 * page moves those records to where it wants them. Returns an image for each player, in their order. */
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
        Change change = add_picture(id, each, has_renderer_failed, notes);
        if (change != SAME_PICTURE || notes.count > 0 || !is_same(status, each.status)) {
            each.status = status;
            rows.push_back(row_of(id, each, change));
        }
    }
    return object({{"renderers", of_renderers}, {"rows", send(rows)}, {"notes", all_notes}});
}
