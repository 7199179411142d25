// Has Godot load each .webm as a VSpriteClip.
#include "clip.h"
#include "module.h"

using gd::Variant;

namespace {

class Loader : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteLoader";
    static constexpr const char *parent_name = "ResourceFormatLoader";

    gd::Strings extensions() const {
        return {"webm"};
    }

    bool handles(const gd::Name &type) const {
        return type == Clip::class_name || type == Clip::parent_name;
    }

    std::string type_of(const std::string &path) const {
        return Variant(path).call("to_lower").call("ends_with", ".webm").as<bool>() ? Clip::class_name : "";
    }

    Variant load(const std::string &path) const {
        Variant clip;
        int error = gd::Class<Clip>::create(clip).open(path);
        return error ? Variant(error) : clip;
    }
};

Variant loader;

void add_loader() {
    gd::Class<Loader> type(false);
    type.implement("_get_recognized_extensions", &Loader::extensions);
    type.implement("_handles_type", &Loader::handles);
    type.implement("_get_resource_type", &Loader::type_of);
    type.implement("_load", &Loader::load);
    gd::Class<Loader>::create(loader);
    Variant::singleton("ResourceLoader").call("add_resource_format_loader", loader);
}

void remove_loader() {
    Variant::singleton("ResourceLoader").call("remove_resource_format_loader", std::exchange(loader, {}));
}

const Module loader_module(add_loader, remove_loader);

} // namespace
