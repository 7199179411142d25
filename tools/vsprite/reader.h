/* Fetches a clip's frames by number, through the player that a game would use. */
#ifndef VSP_CLI_READER_H
#define VSP_CLI_READER_H

#include "gl_backend.h"
#include "sdl_gpu_backend.h"

typedef struct reader {
    const options *given;
    vsp_engine *engine;
    vsp_clip *clip;
    const vsp_clip_info *info;
    vsp_player *player;
    gl_backend *gl; /* At most one of these two is open. */
    sdl_gpu_backend sdl;
    uint8_t *canvas;
    size_t canvas_bytes;
} reader;

/** Opens and indexes the clip. Call reader_close even if this fails. */
bool reader_open(reader *source, const options *given);

/** Gets ready to fetch frames. */
bool reader_start(reader *source);

/** NULL if it fails. Valid until the next fetch. */
const vsp_frame *reader_fetch_planes(reader *source, int32_t frame);

/** Fills `canvas`: premultiplied for --raw, and otherwise straight. */
bool reader_fetch_canvas(reader *source, int32_t frame);

void reader_close(reader *source);

#endif
