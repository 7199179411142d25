// An SDL window with an OpenGL 3.3 context and Dear ImGui.
#pragma once

#include "fonts.h"
#include "handles.h"

#include <SDL.h>
#include <functional>
#include <string>

class Window {
public:
    enum class Mode {
        on_screen, // Shrinks to fit the display. Throws if there is none.
        capture    // Hidden, deaf to input, and of exactly the size asked for. It needs no display.
    };

    Window(const char *title, int width, int height, Mode mode);
    ~Window();
    Window(const Window &) = delete;
    Window &operator=(const Window &) = delete;

    // Takes the next event, which the interface has already seen. After a mouse button's, there are none
    // until the next draw, so that the interface misses no press or release.
    bool poll(SDL_Event &event);

    // Seconds since the last call. Where swapping does not pace the loop, this sleeps.
    double tick();

    // Clears the window, calls `paint`, draws the interface that it made on top, and shows the result.
    void draw(const std::function<void()> &paint);

    // Draws, and saves the picture as a PNG file. For Mode::capture.
    void capture(const std::function<void()> &paint, const std::string &path);

    void set_title(const std::string &title);

    Fonts &fonts() {
        return fonts_;
    }

private:
    struct Video {
        explicit Video(Mode mode);
        ~Video();
    };

    void create_capture_target();

    Mode mode_;
    int width_, height_;
    Video video_;
    Handle<SDL_Window, SDL_DestroyWindow> window_;
    Handle<void, SDL_GL_DeleteContext> context_;
    Fonts fonts_;
    // The mouse, as of the last event taken.
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    Uint32 buttons_ = 0;
    bool has_new_button_ = false;
    Uint64 last_tick_ = 0;
};
