/* What the tasks of vsprite-vpx share. Each reads standard input to its end, and any failure ends the
 * program.
 *
 * A frame is rows of 8-bit RGBA. A picture is what a stream holds: three 8-bit planes with no padding. */
#ifndef VSPRITE_VPX_PROGRAM_H
#define VSPRITE_VPX_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_SETTING = 1000000
};

/* Each is 0 unless it is given. */
typedef struct settings {
    int vp8, width, height, full_chroma, full_range, rgb;
    int shown_width, shown_height; /* Of a frame. They exceed a picture's at a lower density. */
    int has_alpha, premultiplied, has_light;
    int snap_low, snap_high;
    int level, key_level;      /* Quantisers from 0, which is lossless in VP9, to 63. */
    int ease_from, last_level; /* From that picture on, the level goes to this one in a few steps. */
    int speed, real_time, hidden_frames, tile_columns_log2;
} settings;

extern settings given;

void require(bool holds, const char *otherwise);
void *resized(void *memory, size_t size_bytes);

/* Returns false at the end of the input, which must come before the first byte. */
bool get(void *data, size_t size_bytes, bool may_end);
void put(const void *data, size_t size_bytes);
/* Ends an answer, for which the caller may be waiting. */
void flush(void);

/* Pictures to packets. A packet follows its size, in four bytes with the lowest first. With hidden_frames=1
 * the pictures are read twice, so they must come from a file. */
void encode(void);
/* Packets to pictures. */
void decode(void);
/* Answers each frame with its colour picture and, if it has alpha, the Y plane of its alpha picture. */
void prepare(void);
/* Answers each mask, which has a byte for each pixel of a frame, with a chroma plane of the alpha picture. */
void fit_mask(void);
/* Answers each source frame and its decoded planes with how they differ: see show.c. */
void show(void);
/* Answers each plane with a guess at what VP9 would make of it: see estimate.c. */
void estimate(void);

#endif
