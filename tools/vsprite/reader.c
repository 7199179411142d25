#include "reader.h"

#include "report.h"
#include "slots.h"
#include "staging.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORKERS = 2,                  /* One for colour, and one for alpha. */
    INTERRUPT_CHECK_NS = 50000000 /* A seek far from a key frame can take long. */
};

static void warn(void *user, const char *message) {
    (void)user;
    report("warning: %s", message);
}

bool reader_open(reader *source, const options *given) {
    *source = (reader){.given = given};
    /* With no cache, and in exact mode, no frame is kept: the planes are whole, and not cropped to what
     * shows. */
    vsp_engine_options engine_options =
        VSP_ENGINE_OPTIONS(.workers = given->command == COMMAND_EXPORT ? WORKERS : VSP_NO_WORKERS,
                           .cache_budget_bytes = VSP_NO_CACHE, .max_file_bytes = given->max_file_bytes,
                           .max_dimension = (int32_t)given->max_dimension,
                           .max_frames = (int32_t)given->max_frames,
                           .max_nesting = (int32_t)given->max_nesting,
                           .max_metadata_bytes = (int32_t)given->max_metadata_bytes, .log = warn);
    vsp_clip_options clip_options =
        VSP_CLIP_OPTIONS(.strict = given->strict, .alpha_snap = (int32_t)given->snap_alpha,
                         .cache = VSP_CACHE_NEVER);
    vsp_error error;
    source->engine = vsp_engine_create(&engine_options, &error);
    if (source->engine) {
        vsp_engine_set_exact(source->engine, true);
        source->clip = given->stream ? vsp_clip_open_range(source->engine, given->clip, 0, VSP_TO_END,
                                                           &clip_options, &error)
                                     : vsp_clip_open_file(source->engine, given->clip, &clip_options, &error);
    }
    if (!source->clip) {
        return FAIL("%s", error.message);
    }
    source->info = vsp_clip_get_info(source->clip);
    return true;
}

static bool wants_straight_alpha(const reader *source) {
    return source->given->raw == RAW_NONE;
}

static bool start_compositor(reader *source) {
    source->canvas_bytes = (size_t)source->info->width * (size_t)source->info->height * 4;
    source->canvas = calloc((size_t)source->info->height, (size_t)source->info->width * 4);
    if (!source->canvas) {
        return FAIL("out of memory for a canvas of %dx%d", source->info->width, source->info->height);
    }
    if (source->given->backend == BACKEND_CPU || source->given->raw == RAW_MASK) {
        return true;
    }
    vsp_error error;
    if (source->given->backend == BACKEND_SDL_GPU) {
        return sdl_gpu_backend_open(&source->sdl, source->engine, wants_straight_alpha(source), &error) ||
               FAIL("%s", error.message);
    }
    source->gl = gl_backend_create(source->engine, (backend)source->given->backend,
                                   wants_straight_alpha(source), &error);
    return source->gl || FAIL("%s", error.message);
}

bool reader_start(reader *source) {
    if (source->given->raw != RAW_PLANES && !start_compositor(source)) {
        return false;
    }
    /* Its clock never moves, but a playing player decodes the next frame while this one is written. */
    vsp_error error;
    source->player = vsp_player_create(source->clip, NULL, &error);
    return source->player && vsp_player_play(source->player, NULL, NULL, &error)
               ? slots_fill(source->given, source->player)
               : FAIL("%s", error.message);
}

static bool fail_on_frame(const reader *source, int32_t frame, const vsp_error *error) {
    return FAIL("%s: cannot export frame %d: %s", source->given->clip, frame, error->message);
}

const vsp_frame *reader_fetch_planes(reader *source, int32_t frame) {
    vsp_player_seek(source->player, frame);
    while (!staging_is_interrupted()) {
        vsp_error error;
        if (vsp_player_wait(source->player, INTERRUPT_CHECK_NS, &error)) {
            return vsp_player_get_view(source->player)->frame;
        }
        if (error.code != VSP_ERROR_TIMEOUT) {
            fail_on_frame(source, frame, &error);
            break;
        }
    }
    return NULL;
}

/* A straight render target keeps colour under its clear pixels, for the GPU's filter. */
static void drop_hidden_color(reader *source) {
    for (uint8_t *pixel = source->canvas; pixel < source->canvas + source->canvas_bytes; pixel += 4) {
        if (pixel[3] == 0) {
            memset(pixel, 0, 3);
        }
    }
}

bool reader_fetch_canvas(reader *source, int32_t frame) {
    if (!reader_fetch_planes(source, frame)) {
        return false;
    }
    vsp_error error;
    if (source->given->backend != BACKEND_CPU) {
        if (source->gl ? !gl_backend_read(source->gl, source->player, source->canvas, &error)
                       : !sdl_gpu_backend_read(&source->sdl, source->player, source->canvas, &error)) {
            return fail_on_frame(source, frame, &error);
        }
        if (wants_straight_alpha(source)) {
            drop_hidden_color(source);
        }
        return true;
    }
    const vsp_clip_info *info = source->info;
    return vsp_player_composite(
               source->player, source->canvas, info->width, info->height, (size_t)info->width * 4,
               &VSP_COMPOSITE_OPTIONS(.straight_alpha = wants_straight_alpha(source)), &error) ||
           fail_on_frame(source, frame, &error);
}

void reader_close(reader *source) {
    gl_backend_destroy(source->gl);
    sdl_gpu_backend_close(&source->sdl);
    vsp_engine_destroy(source->engine);
    free(source->canvas);
}
