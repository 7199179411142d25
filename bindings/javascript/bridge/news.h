#ifndef VSPRITE_JAVASCRIPT_NEWS_H
#define VSPRITE_JAVASCRIPT_NEWS_H

#include <emscripten/val.h>

/** Updates the renderers, and gives all that has changed since the last time: News of src/protocol.ts. */
emscripten::val gather_news();

#endif
