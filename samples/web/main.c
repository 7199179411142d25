/* One clip on a web page's canvas: main CLIP-URL WEBGL-VERSION LOOPS, where 0 loops are endless.
 * start.js passes these, and shows what is printed. */
#include <GLES2/gl2.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <stdlib.h>
#include <vsprite/gl.h>

static struct {
    vsp_engine *engine;
    vsp_gl *gl;
    vsp_player *player;
    const vsp_clip_info *info;
    int32_t loops;
    double before_ms;
    vsp_error error;
} game;

static EM_BOOL draw(double now_ms, void *unused) {
    (void)unused;
    vsp_engine_update(game.engine, game.before_ms ? vsp_seconds_to_ns((now_ms - game.before_ms) / 1000) : 0);
    game.before_ms = now_ms;

    const vsp_clip_info *info = game.info;
    glViewport(0, 0, info->width, info->height);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!vsp_gl_update(game.gl, &game.error) ||
        !vsp_gl_draw(game.gl, game.player, &VSP_AT(.x = info->pivot_x, .y = info->pivot_y), &game.error) ||
        !vsp_gl_flush(game.gl, info->width, info->height, &game.error)) {
        puts(game.error.message);
        return EM_FALSE;
    }
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(game.player, &status);
    if (status.state == VSP_STATE_FINISHED && vsp_player_is_ready(game.player)) {
        puts("finished");
        return EM_FALSE;
    }
    return EM_TRUE;
}

static void play(void *unused, void *bytes, int size_bytes) {
    (void)unused;
    vsp_clip *clip = vsp_clip_open_memory(game.engine, bytes, (size_t)size_bytes, NULL, &game.error);
    game.player = clip ? vsp_player_create(clip, NULL, &game.error) : NULL;
    game.info = vsp_clip_get_info(clip);
    vsp_clip_release(clip); /* The player holds a reference of its own. */
    if (!game.player || !vsp_player_play(game.player, NULL, &VSP_PLAY(.loops = game.loops), &game.error)) {
        puts(game.error.message);
        return;
    }
    emscripten_set_canvas_element_size("canvas", game.info->width, game.info->height);
    emscripten_request_animation_frame_loop(draw, NULL);
}

static void report_missing(void *unused) {
    (void)unused;
    puts("the clip could not be downloaded");
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return 2;
    }
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = (int)strtol(argv[2], NULL, 10);
    attributes.antialias = EM_FALSE;
    if (emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes)) != 0) {
        puts("this browser has no such WebGL");
        return 1;
    }
    game.engine = vsp_engine_create(NULL, &game.error);
    game.gl =
        game.engine ? vsp_gl_create(game.engine, emscripten_webgl_get_proc_address, NULL, &game.error) : NULL;
    if (!game.gl) {
        puts(game.error.message);
        return 1;
    }
    game.loops = (int32_t)strtol(argv[3], NULL, 10);
    game.loops = game.loops ? game.loops : VSP_FOREVER;
    emscripten_async_wget_data(argv[1], NULL, play, report_missing);
    return 0;
}
