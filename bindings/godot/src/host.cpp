#include "host.h"

#include "executor.h"
#include "lock.h"

using gd::Variant;

namespace {

constexpr int64_t mebibyte = 1 << 20;

// Lists a setting in the project's dialog, and returns its value.
Variant setting(const char *name, const Variant &initial) {
    Variant settings = Variant::singleton("ProjectSettings");
    if (!settings.call("has_setting", name).as<bool>()) {
        settings.call("set_setting", name, initial);
    }
    settings.call("set_initial_value", name, initial);
    settings.call("set_as_basic", name, true);
    return settings.call("get_setting_with_override", name);
}

int64_t size_setting(const char *name, int initial_mib) {
    return setting(name, initial_mib).as<int32_t>() * mebibyte;
}

vsp_stats stats() {
    auto stats = vsp_sized<vsp_stats>();
    vsp_engine_get_stats(host.engine, &stats);
    return stats;
}

void add_monitor(const char *name, Variant (*read)()) {
    Variant::singleton("Performance").call("add_custom_monitor", name, Variant::callable(read));
}

} // namespace

void Host::open() {
    Variant godot = Variant::singleton("Engine");
    is_editor = godot.call("is_editor_hint").as<bool>();
    stream_from_bytes = size_setting("vsprite/memory/stream_from_mib", 8);

    auto options = vsp_sized<vsp_engine_options>();
    int64_t cache_bytes = size_setting("vsprite/memory/cache_mib", 64);
    options.cache_budget_bytes = cache_bytes > 0 ? cache_bytes : VSP_NO_CACHE;
    options.memory_budget_bytes = size_setting("vsprite/memory/budget_mib", 0);
#ifdef __EMSCRIPTEN__
    // A page starts no thread beyond its pool while the game waits, and Godot takes most of the pool. So
    // there are no readers, which a pack that is all in memory does not need.
    options.workers = Variant::singleton("OS").call("has_feature", "threads").as<bool>() ? 2 : VSP_NO_WORKERS;
    stream_from_bytes = INT64_MAX;
#endif
    options.log = [](void *, const char *message) { gd::print_warning(message); };
    vsp_error error;
    engine = vsp_engine_create(&options, &error);
    if (!engine) {
        gd::print_error(error.message);
    }
    executor = new Executor(engine);
    vsp_engine_set_clock_scale(engine, stopped_clock, 0);
    bool is_recording = !godot.call("get_write_movie_path").as<std::string>().empty();
    is_exact = setting("vsprite/playback/exact", false).as<bool>() || is_recording;
    vsp_engine_set_exact(engine, is_exact);

    add_monitor("vsprite/memory_mib", [] { // Godot counts the textures itself.
        Lock lock;
        vsp_render_stats drawn = host.executor->stats();
        int64_t texture_bytes = drawn.plane_bytes + drawn.target_bytes + drawn.cache_bytes;
        return Variant(static_cast<double>(stats().total_bytes - texture_bytes) / mebibyte);
    });
    add_monitor("vsprite/uploaded_mib", [] {
        Lock lock;
        return Variant(static_cast<double>(host.executor->stats().uploaded_bytes) / mebibyte);
    });
    add_monitor("vsprite/late_frames", [] { return Variant(stats().late_frames); });
}

void Host::close() {
    for (const char *name : {"vsprite/memory_mib", "vsprite/uploaded_mib", "vsprite/late_frames"}) {
        Variant::singleton("Performance").call("remove_custom_monitor", name);
    }
    delete executor;
    vsp_engine_destroy(engine);
    *this = {};
}

const Variant &Host::server() {
    if (rendering_server.object_id() == 0) {
        rendering_server = Variant::singleton("RenderingServer");
    }
    return rendering_server;
}

bool blends_linearly(const Variant &viewport) {
    return viewport.call("is_using_hdr_2d").as<bool>() &&
           host.server().call("get_current_rendering_method").as<std::string>() != "gl_compatibility";
}
