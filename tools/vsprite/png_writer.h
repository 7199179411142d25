/* Writes an 8-bit RGBA PNG, some rows at a time. */
#ifndef VSP_CLI_PNG_WRITER_H
#define VSP_CLI_PNG_WRITER_H

#include "output.h"

#include <png.h>
#include <stdint.h>

typedef struct png_writer {
    png_structp png;
    png_infop info;
    size_t row_bytes;
} png_writer;

/** Call png_writer_end even if this fails. */
bool png_writer_begin(png_writer *writer, output *stream, int32_t width, int32_t height);

bool png_writer_add_rows(png_writer *writer, const uint8_t *pixels, int32_t rows);

/** Returns whether the picture was `complete` and is now written. */
bool png_writer_end(png_writer *writer, bool complete);

#endif
