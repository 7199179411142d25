// The calls of src/protocol.ts. The page has checked their arguments' types. An object that is gone becomes
// NULL, which is harmless.
#include "arguments.h"
#include "describe.h"
#include "news.h"
#include "objects.h"

#include <emscripten/bind.h>

#include <deque>
#include <string>
#include <vector>

namespace {

/** How long decoding may keep the page's calls waiting, besides the frame that is under way. */
constexpr int64_t SLICE_NS = 2000000;

/** A larger file is read as it plays. */
constexpr double LARGEST_HELD_BYTES = 16 << 20;

/** By renderers that are gone. */
int64_t uploaded_bytes;
vsp_error error;

vsp_clip *find_clip(const val &call) {
    auto found = clips.find(whole(call, "clip"));
    return found == clips.end() ? nullptr : found->second;
}

Player &find_player(const val &call, const char *name = "id") {
    static Player none;
    auto found = players.find(whole(call, name));
    return found == players.end() ? none : found->second;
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

vsp_render_stats stats_of(const Renderer &each) {
    auto result = vsp_sized<vsp_render_stats>();
    vsp_renderer_get_stats(each.renderer, &result);
    return result;
}

val update(const val &call) {
    vsp_engine_update(engine, vsp_seconds_to_ns(number(call, "seconds")));
    bool is_busy = current_stats().active_players > 0;
    for (const auto &[id, each] : renderers) {
        is_busy |= stats_of(each).frames_to_settle > 0;
    }
    return outcome(true, val(is_busy));
}

val set_clock_scale(const val &call) {
    vsp_engine_set_clock_scale(engine, whole(call, "clock"), number(call, "value"));
    return outcome(true);
}

val purge(const val &) {
    vsp_engine_purge(engine);
    return outcome(true);
}

val stats(const val &) {
    int64_t all_uploaded_bytes = uploaded_bytes;
    for (const auto &[id, each] : renderers) {
        all_uploaded_bytes += stats_of(each).uploaded_bytes;
    }
    return outcome(true, describe(current_stats(), all_uploaded_bytes));
}

val release(const val &call) {
    int id = whole(call, "id");
    if (auto player = players.extract(id)) {
        vsp_sound_release(player.mapped().sound);
        vsp_player_destroy(player.mapped().player);
        for (auto &[renderer_id, each] : renderers) {
            each.images.erase(id);
            each.images.erase(-id);
        }
    } else if (auto renderer = renderers.extract(id)) {
        uploaded_bytes += stats_of(renderer.mapped()).uploaded_bytes;
        vsp_renderer_destroy(renderer.mapped().renderer);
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
        segments.push_back(
            {name_of(each), whole(each, "firstFrame"), whole(each, "frameCount"), loops(each)});
    }
    std::vector<vsp_clip_event> events;
    for (const val &each : emscripten::vecFromJSArray<val>(call["events"])) {
        events.push_back({name_of(each), whole(each, "frame")});
    }
    auto options = vsp_sized<vsp_clip_options>();
    options.name = name_of(call);
    options.strict = flag(call, "strict");
    options.alpha_snap = whole(call, "alphaSnap");
    options.cache = static_cast<vsp_cache_policy>(whole(call, "cache"));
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
    const vsp_clip_info &info = *vsp_clip_get_info(clip);
    return outcome(true, object({{"info", describe(info)}, {"canvas", describe_canvas(info)}}));
}

val preload(const val &call) {
    std::string segment = text(call, "segment");
    float progress = 0;
    bool succeeded =
        vsp_clip_preload(find_clip(call), segment.empty() ? nullptr : segment.c_str(), &progress, &error);
    return outcome(succeeded, val(progress));
}

// ---- Renderers ----

val create_renderer(const val &call) {
    auto abilities = vsp_sized<vsp_render_abilities>();
    abilities.has_shaders = true;
    abilities.has_instancing = flag(call, "hasInstancing");
    abilities.has_low_precision = flag(call, "hasLowPrecision");
    abilities.needs_power_of_two = flag(call, "needsPowerOfTwo");
    abilities.max_texture_size = whole(call, "maxTextureSize");
    auto options = vsp_sized<vsp_render_options>();
    options.target = flag(call, "linearLight") ? VSP_TARGET_SRGB8 : VSP_TARGET_RGBA8;
    options.own_batch = flag(call, "ownBatch");
    options.straight_alpha = flag(call, "straightAlpha");
    options.mipmaps = flag(call, "mipmaps");
    options.padding = whole(call, "padding");
    vsp_renderer *renderer = vsp_renderer_create(engine, &abilities, &options, &error);
    if (renderer) {
        Renderer &each = renderers[whole(call, "id")];
        each.renderer = renderer;
        each.vertices_per_record = abilities.has_instancing ? 1 : 6;
    }
    return outcome(renderer != nullptr);
}

val lose_texture(const val &call) {
    auto found = renderers.find(whole(call, "id"));
    if (found != renderers.end()) {
        vsp_renderer_lose_texture(found->second.renderer, static_cast<uint32_t>(whole(call, "value")));
    }
    return outcome(true);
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
        Player &each = players[whole(call, "id")];
        each.player = player;
        each.sound = sound;
        each.own_clip = each.shown_clip = vsp_clip_get_info(find_clip(call))->id;
        each.straight_alpha = each.wants_pixels = flag(call, "straightAlpha");
        each.subtitle_languages = emscripten::vecFromJSArray<std::string>(call["subtitles"]);
    }
    return outcome(player != nullptr);
}

template <auto enter>
val enter_segment(const val &call) {
    auto options = vsp_sized<vsp_play_options>();
    options.loops = loops(call);
    options.fade_ns = vsp_seconds_to_ns(number(call, "fade"));
    options.frame_offset = whole(call, "frameOffset");
    options.frame_count = whole(call, "frameCount");
    options.ping_pong = flag(call, "pingPong");
    options.reverse = flag(call, "reverse");
    options.unless_playing = flag(call, "unlessPlaying");
    options.unless_finished = flag(call, "unlessFinished");
    options.from_next_update = flag(call, "fromNextUpdate");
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

val want_pixels(const val &call) {
    find_player(call).wants_pixels = true;
    return outcome(true);
}

/** What the page's setters would have told. */
val describe_pace(const vsp_player *player) {
    auto status = vsp_sized<vsp_player_status>();
    vsp_player_get_status(player, &status);
    return object({{"speed", status.speed}, {"clock", status.clock}});
}

val join(const val &call) {
    return outcome(vsp_player_join(find_player(call).player, find_player(call, "other").player, &error));
}

val leave(const val &call) {
    return outcome(vsp_player_leave(find_player(call).player, &error));
}

val save(const val &call) {
    vsp_player *player = find_player(call).player;
    std::vector<uint8_t> state(vsp_player_save(player, nullptr, 0));
    vsp_player_save(player, state.data(), state.size());
    return outcome(true, val(emscripten::typed_memory_view(state.size(), state.data())).call<val>("slice"));
}

val restore(const val &call) {
    vsp_player *player = find_player(call).player;
    auto size_bytes = static_cast<size_t>(large(call["value"], "length"));
    Bytes state = copy_in(call["value"]);
    if (!state) {
        error = {VSP_ERROR_MEMORY,
                 "there is no memory for these bytes, which are too many for a saved state"};
        return outcome(false);
    }
    bool succeeded = vsp_player_restore(player, state.get(), size_bytes, &error);
    return outcome(succeeded, describe_pace(player));
}

/** Gives whether the player is ready, after a slice of decoding. A wait of the library's could hear no
 * helper. */
val await_picture(const val &call) {
    vsp_player *player = find_player(call).player;
    bool is_ready = vsp_player_wait(player, 0, &error);
    if (!is_ready && error.code == VSP_ERROR_TIMEOUT) {
        decode();
        is_ready = vsp_player_wait(player, 0, &error);
    }
    return outcome(is_ready || error.code == VSP_ERROR_TIMEOUT, val(is_ready));
}

val set_subtitles(const val &call) {
    find_player(call).subtitle_languages = emscripten::vecFromJSArray<std::string>(call["value"]);
    return outcome(true);
}

val recolor(const val &call) {
    std::vector<float> color = emscripten::vecFromJSArray<float>(call["color"]);
    return outcome(
        vsp_player_recolor(find_player(call).player, text(call, "mask").c_str(), color.data(), &error));
}

val fill_slot(const val &call) {
    bool is_filled = !call["pixels"].isUndefined();
    Bytes pixels = is_filled ? copy_in(call["pixels"]) : allocate(0);
    if (!pixels) {
        error = {VSP_ERROR_MEMORY, "there is no memory for the slot's picture; pass a smaller one"};
        return outcome(false);
    }
    auto fill = vsp_sized<vsp_slot_fill>();
    fill.width = whole(call, "width");
    fill.height = whole(call, "height");
    fill.pixels = pixels.get();
    return outcome(vsp_player_fill_slot(find_player(call).player, text(call, "slot").c_str(),
                                        is_filled ? &fill : nullptr, &error));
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
        vsp_sound_set_latency(sound, nanoseconds(call, "latency"));
        vsp_sound_read(sound, samples.data(), count);
    }
    val borrowed(emscripten::typed_memory_view(samples.size(), samples.data()));
    return outcome(true, object({{"samples", borrowed.call<val>("slice")}, {"jumps", status.jumps}}));
}

} // namespace

EMSCRIPTEN_BINDINGS(vsprite) {
    using emscripten::function;
    function("decode", decode);
    function("gatherNews", gather_news);

    function("start", start);
    function("update", update);
    function("setClockScale", set_clock_scale);
    function("purge", purge);
    function("stats", stats);
    function("release", release);
    function("open", open_clip);
    function("preload", preload);
    function("createRenderer", create_renderer);
    function("loseTexture", lose_texture);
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
    function("setClock", control_with<vsp_player_set_clock, whole>);
    function("setPriority", control_with<vsp_player_set_priority, whole>);
    function("setUpdateRate", control_with<vsp_player_set_update_rate, number>);
    function("setWaitForFrames", control_with<vsp_player_set_wait_for_frames, flag>);
    function("advance", control_with<vsp_player_advance, nanoseconds>);
    function("wantPixels", want_pixels);
    function("join", join);
    function("leave", leave);
    function("save", save);
    function("restore", restore);
    function("seek", control_with<vsp_player_seek, whole>);
    function("seekTime", control_with<vsp_player_seek_time, nanoseconds>);
    function("step", control_with<vsp_player_step, whole>);
    function("wait", await_picture);
    function("recolor", recolor);
    function("fillSlot", fill_slot);
    function("setSubtitles", set_subtitles);
    function("setAudioTrack", set_audio_track);
    function("readSound", read_sound);
}
