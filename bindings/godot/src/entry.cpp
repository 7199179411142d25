// Where Godot loads the extension, gives it each frame, and lets it go.
#include "canvas.h"
#include "host.h"
#include "module.h"
#include "notices.h"
#include "playback.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

using gd::Variant;

namespace {

// Before any node's _process, so that those see the frame that is about to be drawn.
Variant on_process_frame() {
    auto time_scale = Variant::singleton("Engine").call("get_time_scale").as<double>();
    auto scaled_seconds = host.tree.call("get_root").call("get_process_delta_time").as<double>();
    // Sound follows a clock's scale, and could not follow scaled steps.
    Playback::update_all(time_scale > 0 ? scaled_seconds / time_scale : 0, time_scale);
    Lock lock;
    Canvas::sweep();
    return {};
}

Variant on_frame_pre_draw() {
    Playback::finish_frame_all();
    return {};
}

void start() {
    Variant loop = Variant::singleton("Engine").call("get_main_loop");
    if (loop.object_id() != 0 && loop.call("is_class", "SceneTree").as<bool>()) {
        host.tree = loop;
        Lock lock;
        loop.call("connect", "process_frame", Variant::callable(on_process_frame));
        host.server().call("connect", "frame_pre_draw", Variant::callable(on_frame_pre_draw));
        listen_for_notices();
    }
}

void initialize(void *, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        host.open();
        Clip::bind();
        Sound::bind();
    }
    for (const Module *module : Module::all()) {
        if (module->level == level) {
            module->open();
        }
    }
}

void disconnect(const Variant &object, const char *signal, Variant (*function)()) {
    if (object.object_pointer() &&
        object.call("is_connected", signal, Variant::callable(function)).as<bool>()) {
        object.call("disconnect", signal, Variant::callable(function));
    }
}

// Objects may outlive this: those that the game leaked, and those that Godot's servers still hold. They
// become empty shells. Their classes stay registered, for Godot to free them by.
void deinitialize(void *, GDExtensionInitializationLevel level) {
    for (const Module *module : Module::all()) {
        if (module->level == level && module->close) {
            module->close();
        }
    }
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    disconnect(host.tree, "process_frame", on_process_frame);
    disconnect(host.rendering_server, "frame_pre_draw", on_frame_pre_draw);
    Sound::wait_for_last_mix();
    Lock lock;
    Playback::close_all();
    Clip::close_all();
    Canvas::close_all();
    host.close();
    gd::Registration::forget_defaults();
}

} // namespace

extern "C" EXPORTED GDExtensionBool vsprite_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                       GDExtensionClassLibraryPtr library,
                                                       GDExtensionInitialization *initialization) {
    bool is_complete = true;
#define GD_LOAD(name, type)                                                                                  \
    gd::api.name = reinterpret_cast<GDExtensionInterface##type>(find(#name));                                \
    is_complete = is_complete && gd::api.name;
    GD_FUNCTIONS(GD_LOAD)
#undef GD_LOAD
    if (!is_complete) {
        return false;
    }
    gd::api.library = library;
    const GDExtensionMainLoopCallbacks callbacks = {start, nullptr, nullptr};
    gd::api.register_main_loop_callbacks(library, &callbacks);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return true;
}
