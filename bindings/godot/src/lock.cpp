#include "lock.h"

#ifdef _WIN32
// All files are built as one, so the rest of its names would reach the others.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <mutex>
#endif

namespace {

#ifdef _WIN32
// MinGW has no std::recursive_mutex with Windows' own threads.
class Mutex {
public:
    Mutex() {
        InitializeCriticalSection(&section_);
    }
    void lock() {
        EnterCriticalSection(&section_);
    }
    void unlock() {
        LeaveCriticalSection(&section_);
    }

private:
    CRITICAL_SECTION section_;
};
#else
using Mutex = std::recursive_mutex;
#endif

struct Call {
    uint64_t object_id;
    const char *method;
    std::vector<gd::Variant> arguments;
};

Mutex mutex; // Also guards the two below.
int depth;
std::vector<Call> waiting;

} // namespace

Lock::Lock() {
    mutex.lock();
    depth++;
}

Lock::~Lock() {
    std::vector<Call> calls;
    if (--depth == 0) {
        calls.swap(waiting);
    }
    mutex.unlock();
    for (const Call &call : calls) {
        gd::Variant object = gd::Variant::object(gd::api.object_get_instance_from_id(call.object_id));
        if (object.object_id() != 0) {
            object.call_with(call.method, call.arguments.data(), call.arguments.size());
        }
    }
}

void call_later(uint64_t object_id, const char *method, std::vector<gd::Variant> arguments) {
    waiting.push_back({object_id, method, std::move(arguments)});
}
