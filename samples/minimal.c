/* The smallest complete game loop: one clip, looping in the middle of a window. */
#include <SDL.h>
#include <glad/gl.h>
#include <stdio.h>
#include <vsprite/gl.h>

static bool run(SDL_Window *window, vsp_engine *engine, vsp_gl *gl, const char *path, vsp_error *error) {
    vsp_clip *clip = vsp_clip_open_file(engine, path, NULL, error);
    vsp_player *player = clip ? vsp_player_create(clip, NULL, error) : NULL;
    vsp_clip_release(clip); /* The player holds a reference of its own. */
    if (!player || !vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), error)) {
        return false;
    }

    for (Uint64 before_ms = SDL_GetTicks64(); !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* A game would read its input here. */
        Uint64 now_ms = SDL_GetTicks64();
        vsp_engine_update(engine, (int64_t)(now_ms - before_ms) * 1000000);
        before_ms = now_ms;

        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClearColor(0.2f, 0.2f, 0.4f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        if (!vsp_gl_update(gl, error) ||
            !vsp_gl_draw(gl, player, &VSP_AT(.x = width / 2.0f, .y = height / 2.0f), error) ||
            !vsp_gl_flush(gl, width, height, error)) {
            return false;
        }
        SDL_GL_SwapWindow(window);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: vsprite-minimal CLIP\n");
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("vsprite-minimal", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          960, 720, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context || !gladLoadGL((GLADloadfunc)SDL_GL_GetProcAddress)) {
        fprintf(stderr, "vsprite-minimal: cannot open an OpenGL 3.3 window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    vsp_error error;
    vsp_engine *engine = vsp_engine_create(NULL, &error);
    vsp_gl *gl = engine ? vsp_gl_create(engine, SDL_GL_GetProcAddress, NULL, &error) : NULL;
    bool succeeded = gl && run(window, engine, gl, argv[1], &error);
    if (!succeeded) {
        fprintf(stderr, "vsprite-minimal: %s\n", error.message);
    }
    vsp_gl_destroy(gl);
    vsp_engine_destroy(engine); /* With its players and clips. */
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return succeeded ? 0 : 1;
}
