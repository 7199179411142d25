// A part of the addon that has classes to register. Each file defines its own, as a static object.
#pragma once

#include "gd/interface.h"

#include <vector>

struct Module {
    using Step = void (*)();

    // `open` runs after the engine and VSpriteClip exist, and `close` before they go. Neither has the lock.
    explicit Module(Step opening, Step closing = nullptr,
                    GDExtensionInitializationLevel at = GDEXTENSION_INITIALIZATION_SCENE)
        : open(opening), close(closing), level(at) {
        all().push_back(this);
    }

    static std::vector<const Module *> &all() {
        static std::vector<const Module *> modules;
        return modules;
    }

    Step open, close;
    GDExtensionInitializationLevel level;
};
