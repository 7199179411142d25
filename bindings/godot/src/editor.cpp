// Gives the editor the classes' help, and starts the addon's scripts in it, with no plugin to enable.
#include "module.h"

#include "gd/class.h"

#include <help_pages.h>

using gd::Variant;

namespace {

class Plugin : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteEditorPlugin";
    static constexpr const char *parent_name = "EditorPlugin";

    void notified(int32_t what) const {
        constexpr int is_ready = 13;
        if (what != is_ready) {
            return;
        }
        gd::Text library = gd::Text::string("");
        gd::api.get_library_path(gd::api.library, library.get());
        Variant folder =
            Variant::load(gd::kind_of<std::string>, library.get()).call("get_base_dir").call("get_base_dir");
        Variant path = Variant::singleton("ProjectSettings")
                           .call("localize_path", folder.call("path_join", "editor/plugin.gd"));
        Variant script = Variant::singleton("ResourceLoader").call("load", path);
        if (script.object_id() != 0) {
            self().call("add_child", script.call("new"));
        }
    }
};

void add_plugin() {
    for (const char *page : help_pages) {
        gd::api.editor_help_load_xml_from_utf8_chars(page);
    }
    gd::Class<Plugin> type(false);
    gd::api.editor_add_plugin(gd::Text::name(Plugin::class_name).get());
}

void remove_plugin() {
    gd::api.editor_remove_plugin(gd::Text::name(Plugin::class_name).get());
}

const Module editor_module(add_plugin, remove_plugin, GDEXTENSION_INITIALIZATION_EDITOR);

} // namespace
