#include "notices.h"

#include "executor.h"
#include "module.h"
#include "playback.h"

namespace {

// Godot tells only nodes, and a game may have none of ours but textures and clips.
class Notices : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteNotices";
    static constexpr const char *parent_name = "Node";

    // Android gives Godot no warning, and ends the largest apps in the background first. So a pause is one.
    void notified(int32_t what) {
        constexpr int memory_warning = 2009, resumed = 2014, paused = 2015;
        if (what == memory_warning || what == paused) {
            free_memory();
        }
        is_in_background_ = what == paused || (is_in_background_ && what != resumed);
    }

private:
    void free_memory() const {
        Lock lock;
        vsp_engine_purge(host.engine);
        host.executor->purge();
        if (!is_in_background_) { // There, iOS ends an app that uses the GPU.
            Playback::present();
            host.executor->start_frame(); // It frees the textures, and no frame may come for long.
        }
    }

    bool is_in_background_ = false;
};

const Module notices_module([] { gd::Class<Notices> type(false); });

} // namespace

void listen_for_notices() {
    constexpr int internal_at_front = 1;
    gd::Variant node;
    gd::Class<Notices>::create(node);
    host.tree.call("get_root").call("add_child", node, false, internal_at_front);
}
