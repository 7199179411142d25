/* Turns a subtitle block into plain text. */
#ifndef VSP_CONTAINER_MARKUP_H
#define VSP_CONTAINER_MARKUP_H

#include "container/indexer.h"

/** What comes before the text in a block. */
typedef enum vsp_cue_syntax {
    VSP_CUE_BARE,   /* Nothing: Matroska's SRT and WebVTT. */
    VSP_CUE_WEBM,   /* A line for the cue's identifier, and one for its settings. */
    VSP_CUE_SCRIPT, /* The eight other fields of SSA and ASS, whose text has escapes and no tags. */
} vsp_cue_syntax;

/** Writes the text without markup, control characters, empty lines or spaces around a line, and with no
 *  terminator. Returns its size, which is at most the block's. It may not be valid UTF-8. */
size_t vsp_markup_to_plain(vsp_bytes block, vsp_cue_syntax syntax, uint8_t *out);

#endif
