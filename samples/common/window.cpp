#include "window.h"

#include "screenshot.h"
#include "text.h"

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace {

// SDL falls back on drivers that show nothing, where a program would seem to hang.
bool has_display() {
    std::string driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

void set_theme() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {6, 6};
    style.Colors[ImGuiCol_Text] = ImColor(228, 230, 236);
    style.Colors[ImGuiCol_TextDisabled] = ImColor(150, 155, 170);
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] = ImColor(28, 30, 37);
    for (ImGuiCol resting : {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Header}) {
        // Each is followed by its hovered and its active colour.
        style.Colors[resting] = ImColor(50, 54, 66);
        style.Colors[resting + 1] = ImColor(70, 76, 94);
        style.Colors[resting + 2] = ImColor(58, 112, 200);
    }
}

} // namespace

Window::Video::Video(Mode mode) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#if defined(__linux__) && defined(SDL_HINT_VIDEODRIVER)
    // Looking for Wayland where it cannot be prints a misleading error.
    if (!SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR")) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,offscreen");
    }
#endif
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (mode == Mode::capture && !(started && has_display())) {
        started = SDL_VideoInit("offscreen") == 0;
    }
    if (!started || (mode == Mode::on_screen && !has_display())) {
        SDL_Quit();
        throw std::runtime_error(mode == Mode::capture
                                     ? "there is no display, and this SDL cannot draw without one"
                                     : "there is no display to open a window on; check DISPLAY or "
                                       "WAYLAND_DISPLAY, or write a picture with --screenshot FILE.png");
    }
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(const char *title, int width, int height, Mode mode)
    : mode_(mode), width_(width), height_(height), video_(mode) {
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        width = std::min(width, desktop.w);
        height = std::min(height, desktop.h);
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags =
        mode == Mode::capture ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window_.reset(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_OPENGL | flags));
    context_.reset(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr);
    if (!context_ || !gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress))) {
        throw std::runtime_error(format("cannot open an OpenGL 3.3 window: %s", SDL_GetError()));
    }
    SDL_GL_SetSwapInterval(1);
    if (mode == Mode::capture) {
        create_capture_target();
    }

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_theme();
    ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

// A hidden window's own pixels are undefined. The target goes with the context.
void Window::create_capture_target() {
    GLuint pixels = 0;
    GLuint framebuffer = 0;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width_, height_);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error(format("this GL driver cannot draw a %dx%d picture", width_, height_));
    }
}

bool Window::poll(SDL_Event &event) {
    if (has_new_button_ || !SDL_PollEvent(&event)) {
        return false;
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = ImVec2(event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        pointer_ = ImVec2(event.button.x, event.button.y);
        Uint32 button = SDL_BUTTON(event.button.button);
        buttons_ = event.type == SDL_MOUSEBUTTONDOWN ? buttons_ | button : buttons_ & ~button;
        has_new_button_ = true;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !buttons_) {
        pointer_ = {-FLT_MAX, -FLT_MAX};
    }
    return true;
}

double Window::tick() {
    auto elapsed = [this](Uint64 now) {
        return last_tick_ ? static_cast<double>(now - last_tick_) / SDL_GetPerformanceFrequency() : 0;
    };
    SDL_DisplayMode display{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &display);
    double spare_ms =
        900.0 / std::max(display.refresh_rate, 60) - elapsed(SDL_GetPerformanceCounter()) * 1000;
    if (spare_ms >= 1) {
        SDL_Delay(static_cast<Uint32>(spare_ms));
    }
    Uint64 now = SDL_GetPerformanceCounter();
    double seconds = elapsed(now);
    last_tick_ = now;
    return seconds;
}

void Window::draw(const std::function<void()> &paint) {
    if (fonts_.rebuild_if_needed()) {
        ImGui_ImplOpenGL3_DestroyDeviceObjects();
    }
    ImGui_ImplOpenGL3_NewFrame();
    if (mode_ == Mode::capture) {
        ImGui::GetIO().DisplaySize = ImVec2(width_, height_);
    } else {
        ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
        // These versions ask for the mouse's present state, which loses clicks and drags on a slow frame.
        ImGuiIO &io = ImGui::GetIO();
        io.MousePos = pointer_;
        io.MouseDown[ImGuiMouseButton_Left] = buttons_ & SDL_BUTTON_LMASK;
        io.MouseDown[ImGuiMouseButton_Middle] = buttons_ & SDL_BUTTON_MMASK;
#endif
        has_new_button_ = false;
    }
    ImGui::NewFrame();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    paint();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (mode_ == Mode::on_screen) {
        SDL_GL_SwapWindow(window_.get());
    }
}

void Window::capture(const std::function<void()> &paint, const std::string &path) {
    // Panels that fit their contents take two frames to find their size.
    for (int frame = 0; frame < 3; frame++) {
        draw(paint);
    }
    save_screenshot(path, width_, height_);
}

void Window::set_title(const std::string &title) {
    if (title != SDL_GetWindowTitle(window_.get())) {
        SDL_SetWindowTitle(window_.get(), title.c_str());
    }
}
