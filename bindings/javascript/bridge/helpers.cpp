// vsprite/private/helpers.h, for src/helpers.ts, which carries the messages.
#include "objects.h"

#include <emscripten/bind.h>
#include <vsprite/private/helpers.h>

namespace {

using emscripten::typed_memory_view;
using emscripten::val;

void send(int32_t helper, const vsp_piece *pieces, int32_t count) {
    val views = val::array();
    for (int32_t at = 0; at < count; at++) {
        views.set(at,
                  typed_memory_view(pieces[at].size_bytes, static_cast<const uint8_t *>(pieces[at].data)));
    }
    val::module_property("post").call<void>("send", helper, views);
}

void read(void *bytes, size_t size_bytes) {
    val into = bytes ? val(typed_memory_view(size_bytes, static_cast<uint8_t *>(bytes))) : val::undefined();
    val::module_property("post").call<void>("read", size_bytes, into);
}

const vsp_post post = {send, read};

/** With no memory for them, it decodes alone. */
void set_helpers(int count) {
    vsp_engine_set_helpers(engine, count, &post, nullptr);
}

void hear_helper() {
    vsp_engine_hear_helper(engine);
}

bool awaits_helper() {
    return vsp_engine_awaits_helper(engine);
}

bool serve() {
    static vsp_helper *helper = vsp_helper_create(&post);
    return helper && vsp_helper_serve(helper);
}

} // namespace

EMSCRIPTEN_BINDINGS(vsprite_helpers) {
    emscripten::function("setHelpers", set_helpers);
    emscripten::function("hearHelper", hear_helper);
    emscripten::function("awaitsHelper", awaits_helper);
    emscripten::function("serve", serve);
}
