/* libwebm's parser, behind a C interface. It splits the file into elements and blocks into frames, and is
 * never asked to read a value, because it would allocate whatever size the value claims. */
#ifndef VSP_CONTAINER_PARSER_H
#define VSP_CONTAINER_PARSER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VSP_UNKNOWN_SIZE UINT64_MAX

typedef enum vsp_parser_step {
    VSP_PARSER_ENTER,
    VSP_PARSER_SKIP,
    VSP_PARSER_HALT
} vsp_parser_step;

typedef enum vsp_parser_halt {
    VSP_PARSER_ASKED,    /* By the listener. */
    VSP_PARSER_TOO_DEEP, /* For libwebm. */
    VSP_PARSER_STUCK     /* At the end of the file, or at bytes that make no sense. */
} vsp_parser_halt;

typedef struct vsp_parser_listener {
    /* Copies bytes from within the file. Returns false to halt. */
    bool (*read)(void *user, uint64_t position, uint8_t *buffer, size_t size_bytes);
    /* `position` is that of the element's body. Its size has not been checked against the file. */
    vsp_parser_step (*element)(void *user, uint32_t id, uint64_t position, uint64_t size_bytes);
    /* A frame of the block last entered, likewise unchecked. Returns false to halt. */
    bool (*frame)(void *user, uint64_t track, int timecode, uint64_t position, uint64_t size_bytes);
    /* Returns whether to go on, from the element that starts at `*position`. */
    bool (*halted)(void *user, vsp_parser_halt why, uint64_t *position);
    void *user;
} vsp_parser_listener;

/** The bytes are a whole file, or a part that starts with any element. Returns false if libwebm ran out of
 *  memory. */
bool vsp_parser_run(uint64_t size_bytes, bool is_part, const vsp_parser_listener *listener);

#ifdef __cplusplus
}
#endif

#endif
