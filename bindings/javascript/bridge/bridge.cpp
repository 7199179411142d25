// The calls of src/protocol.ts, on the worker's one engine. The page has checked their arguments' types. It
// names objects by numbers that it never uses again, so one that is gone becomes NULL, which is harmless.
#include "describe.h"

#include <emscripten/bind.h>
#include <vsprite/audio.h>

#include <cmath>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace {

/** How long decoding may keep the page's calls waiting, besides the frame that is under way. */
constexpr int64_t SLICE_NS = 2000000;

/** A larger file is read as it plays. */
constexpr double LARGEST_HELD_BYTES = 16 << 20;

struct Player {
    vsp_player *player;
    vsp_sound *sound;
    bool straight_alpha;
    // What the page was last told.
    vsp_player_status status;
    uint64_t serial;
};

vsp_engine *engine;
std::map<int, vsp_clip *> clips;
std::map<int, Player> players;
vsp_error error;

// ---- Arguments ----

/** Zero, the library's default, for a field that is left out. */
double number(const val &from, const char *name) {
    val value = from[name];
    return value.isNumber() ? value.as<double>() : 0;
}

/** Saturates, so that the library sees a value that is out of range as such. */
int32_t whole(const val &from, const char *name) {
    return static_cast<int32_t>(std::fmax(INT32_MIN, std::fmin(number(from, name), INT32_MAX)));
}

int64_t large(const val &from, const char *name) {
    return static_cast<int64_t>(std::fmin(number(from, name), 0x1p53));
}

bool flag(const val &from, const char *name) {
    return from[name].isTrue();
}

std::string text(const val &from, const char *name) {
    val value = from[name];
    return value.isString() ? value.as<std::string>() : "";
}

vsp_clip *find_clip(const val &call) {
    auto found = clips.find(whole(call, "clip"));
    return found == clips.end() ? nullptr : found->second;
}

Player find_player(const val &call) {
    auto found = players.find(whole(call, "id"));
    return found == players.end() ? Player{} : found->second;
}

val outcome(bool succeeded, const val &result = val::undefined()) {
    return succeeded ? object({{"result", result}}) : object({{"error", describe(error)}});
}

// ---- The engine ----

val start(const val &call) {
    auto options = vsp_sized<vsp_engine_options>();
    options.cache_budget_bytes = large(call, "cacheBudgetBytes");
    if (call["cacheBudgetBytes"].isNumber() && options.cache_budget_bytes == 0) {
        options.cache_budget_bytes = VSP_NO_CACHE;
    }
    options.memory_budget_bytes = large(call, "memoryBudgetBytes");
    // As jobs, decodes come between the page's calls, and no reply waits for one.
    options.workers = 1;
    options.request_job = [](void *, vsp_engine *) { val::module_property("requestJob")(); };
    options.log = [](void *, const char *message) {
        val::module_property("warn")(val(std::string(message)));
    };
    engine = vsp_engine_create(&options, &error);
    vsp_engine_set_exact(engine, flag(call, "exact"));
    return outcome(engine != nullptr);
}

void decode() {
    vsp_engine_decode(engine, SLICE_NS);
}

vsp_stats current_stats() {
    auto result = vsp_sized<vsp_stats>();
    vsp_engine_get_stats(engine, &result);
    return result;
}

val update(const val &call) {
    vsp_engine_update(engine, vsp_seconds_to_ns(number(call, "seconds")));
    return outcome(true, val(current_stats().active_players > 0));
}

val set_time_scale(const val &call) {
    vsp_engine_set_time_scale(engine, number(call, "value"));
    return outcome(true);
}

val stats(const val &) {
    return outcome(true, describe(current_stats()));
}

val release(const val &call) {
    int id = whole(call, "id");
    if (auto player = players.extract(id)) {
        vsp_sound_release(player.mapped().sound);
        vsp_player_destroy(player.mapped().player);
    } else if (auto clip = clips.extract(id)) {
        vsp_clip_release(clip.mapped());
    }
    return outcome(true);
}

// ---- Clips ----

int64_t read_source(void *source, int64_t offset_bytes, void *buffer, size_t size_bytes) {
    val into(emscripten::typed_memory_view(size_bytes, static_cast<uint8_t *>(buffer)));
    return static_cast<val *>(source)->call<int>("read", static_cast<double>(offset_bytes), into);
}

vsp_clip *open_streamed(const val &source, const vsp_clip_options &options) {
    auto reader = vsp_sized<vsp_reader>();
    reader.size_bytes = large(source, "size");
    reader.read = read_source;
    reader.close = [](void *user) { delete static_cast<val *>(user); };
    reader.user = new val(source);
    vsp_clip *clip = vsp_clip_open_reader(engine, &reader, &options, &error);
    if (!clip) {
        reader.close(reader.user);
    }
    return clip;
}

vsp_clip *open_held(val source, const vsp_clip_options &options) {
    auto size_bytes = static_cast<size_t>(large(source, "size"));
    Bytes data = allocate(size_bytes);
    if (!data) {
        error = {VSP_ERROR_MEMORY, "there is no memory for the file; dispose of other clips"};
        return nullptr;
    }
    if (read_source(&source, 0, data.get(), size_bytes) != static_cast<int64_t>(size_bytes)) {
        error = {VSP_ERROR_SYSTEM, "the file could not be read; it may have changed since it was chosen"};
        return nullptr;
    }
    return vsp_clip_open_memory(engine, data.get(), size_bytes, &options, &error);
}

val open_clip(const val &call) {
    std::deque<std::string> names;
    auto name_of = [&names](const val &from) { return names.emplace_back(text(from, "name")).c_str(); };
    std::vector<vsp_segment> segments;
    for (const val &each : emscripten::vecFromJSArray<val>(call["segments"])) {
        segments.push_back({name_of(each), whole(each, "firstFrame"), whole(each, "frameCount")});
    }
    std::vector<vsp_clip_event> events;
    for (const val &each : emscripten::vecFromJSArray<val>(call["events"])) {
        events.push_back({name_of(each), whole(each, "frame")});
    }
    auto options = vsp_sized<vsp_clip_options>();
    options.name = name_of(call);
    options.strict = flag(call, "strict");
    options.alpha_snap = whole(call, "alphaSnap");
    options.segments = segments.data();
    options.segment_count = static_cast<int32_t>(segments.size());
    options.events = events.data();
    options.event_count = static_cast<int32_t>(events.size());

    val source = call["source"];
    bool streams = number(source, "size") > LARGEST_HELD_BYTES;
    vsp_clip *clip = streams ? open_streamed(source, options) : open_held(source, options);
    if (!clip) {
        return outcome(false);
    }
    clips[whole(call, "id")] = clip;
    return outcome(true, describe(*vsp_clip_get_info(clip)));
}

// ---- Players ----

val create_player(const val &call) {
    vsp_player *player = vsp_player_create(find_clip(call), nullptr, &error);
    vsp_sound *sound = nullptr;
    if (player && call["rate"].isNumber()) {
        std::string language = text(call, "language");
        auto options = vsp_sized<vsp_sound_options>();
        options.rate = whole(call, "rate");
        options.leads = flag(call, "soundLeads");
        options.latency_ns = vsp_seconds_to_ns(0.15); // speaker.ts fills its queue in the first read.
        options.language = language.c_str();
        sound = vsp_sound_create(player, &options, &error);
        if (!sound) {
            vsp_player_destroy(player);
            return outcome(false);
        }
    }
    if (player) {
        players[whole(call, "id")] = {player, sound, flag(call, "straightAlpha"), {}, 0};
    }
    return outcome(player != nullptr);
}

template <auto enter>
val enter_segment(const val &call) {
    auto options = vsp_sized<vsp_play_options>();
    options.loops = std::isinf(number(call, "loops")) ? VSP_FOREVER : whole(call, "loops");
    options.fade_ns = vsp_seconds_to_ns(number(call, "fade"));
    options.frame_offset = whole(call, "frameOffset");
    options.frame_count = whole(call, "frameCount");
    options.ping_pong = flag(call, "pingPong");
    options.reverse = flag(call, "reverse");
    options.unless_playing = flag(call, "unlessPlaying");
    options.unless_finished = flag(call, "unlessFinished");
    options.clip = find_clip(call);
    return outcome(enter(find_player(call).player, text(call, "segment").c_str(), &options, &error));
}

template <auto change>
val control(const val &call) {
    change(find_player(call).player);
    return outcome(true);
}

template <auto change, auto read>
val control_with(const val &call) {
    change(find_player(call).player, read(call, "value"));
    return outcome(true);
}

int64_t nanoseconds(const val &from, const char *name) {
    return vsp_seconds_to_ns(number(from, name));
}

/** Gives whether the player is ready, after a slice of waiting. */
val await_picture(const val &call) {
    bool is_ready = vsp_player_wait(find_player(call).player, SLICE_NS, &error);
    return outcome(is_ready || error.code == VSP_ERROR_TIMEOUT, val(is_ready));
}

val set_audio_track(const val &call) {
    return outcome(vsp_sound_set_track(find_player(call).sound, whole(call, "value"), &error));
}

val read_sound(const val &call) {
    vsp_sound *sound = find_player(call).sound;
    auto status = vsp_sized<vsp_sound_status>();
    vsp_sound_get_status(sound, &status);
    // Silence at the head of a queue would only delay the sound.
    bool is_wanted =
        status.jumps == large(call, "jumps") && (status.ready_samples || !flag(call, "isQueueEmpty"));
    int32_t count = is_wanted ? whole(call, "count") : 0;
    std::vector<float> samples(static_cast<size_t>(count) * 2);
    if (count > 0) {
        val clock = val::global("performance");
        double now_ms = number(clock, "timeOrigin") + clock.call<double>("now");
        vsp_sound_set_latency(sound, vsp_seconds_to_ns((number(call, "heardAtMs") - now_ms) / 1000));
        vsp_sound_read(sound, samples.data(), count);
    }
    val borrowed(emscripten::typed_memory_view(samples.size(), samples.data()));
    return outcome(true, object({{"samples", borrowed.call<val>("slice")}, {"jumps", status.jumps}}));
}

// ---- News ----

bool is_same(const vsp_player_status &a, const vsp_player_status &b) {
    return a.size == b.size && a.state == b.state && a.frame == b.frame && a.time_ns == b.time_ns &&
           a.loops_done == b.loops_done && a.queued == b.queued && a.segment == b.segment;
}

/** What has happened to the players since the last time. */
val report() {
    val reports = val::array();
    for (auto &[id, each] : players) {
        auto status = vsp_sized<vsp_player_status>();
        vsp_player_get_status(each.player, &status);
        uint64_t serial = vsp_player_get_view(each.player)->serial;
        auto event = vsp_sized<vsp_event>();
        bool has_event = vsp_player_poll_event(each.player, &event);
        if (!has_event && serial == each.serial && is_same(status, each.status)) {
            continue;
        }
        val events = val::array();
        for (; has_event; has_event = vsp_player_poll_event(each.player, &event)) {
            events.call<void>("push", describe(event));
        }
        val picture = val::undefined();
        if (serial != each.serial) {
            picture = describe_picture(each.player, each.straight_alpha, &error);
            if (picture.isUndefined()) {
                event = vsp_sized<vsp_event>();
                event.type = VSP_EVENT_ERROR;
                event.frame = status.frame;
                event.error = error.code;
                event.name = error.message;
                event.segment = "";
                events.call<void>("push", describe(event));
            }
        }
        reports.call<void>(
            "push",
            object({{"id", id}, {"status", describe(status)}, {"events", events}, {"picture", picture}}));
        each.status = status;
        each.serial = serial;
    }
    return reports;
}

} // namespace

EMSCRIPTEN_BINDINGS(vsprite) {
    using emscripten::function;
    function("decode", decode);
    function("report", report);

    function("start", start);
    function("update", update);
    function("setTimeScale", set_time_scale);
    function("stats", stats);
    function("release", release);
    function("open", open_clip);
    function("createPlayer", create_player);
    function("play", enter_segment<vsp_player_play>);
    function("queue", enter_segment<vsp_player_queue>);
    function("keepReady", enter_segment<vsp_player_keep_ready>);
    function("stop", control<vsp_player_stop>);
    function("clearQueue", control<vsp_player_clear_queue>);
    function("clearReady", control<vsp_player_clear_ready>);
    function("setPaused", control_with<vsp_player_set_paused, flag>);
    function("setHidden", control_with<vsp_player_set_hidden, flag>);
    function("setSpeed", control_with<vsp_player_set_speed, number>);
    function("seek", control_with<vsp_player_seek, whole>);
    function("seekTime", control_with<vsp_player_seek_time, nanoseconds>);
    function("step", control_with<vsp_player_step, whole>);
    function("wait", await_picture);
    function("setAudioTrack", set_audio_track);
    function("readSound", read_sound);
}
