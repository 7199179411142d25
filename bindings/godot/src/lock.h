// The lock round the engine and all of the binding's objects, as Godot loads, makes and frees them on any
// thread.
#pragma once

#include "gd/class.h"

// It may be taken again by its holder. Nothing under it may run a script or wait for another thread.
class Lock {
public:
    Lock();
    ~Lock();
    Lock(const Lock &) = delete;
    Lock &operator=(const Lock &) = delete;
};

// Calls a method once the lock is let go, unless its object has been freed by then.
void call_later(uint64_t object_id, const char *method, std::vector<gd::Variant> arguments = {});
