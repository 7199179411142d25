#include "png_writer.h"

#include "report.h"

/* libpng reports failure by a long jump, to the last setjmp on its struct. */
static void on_error(png_structp png, png_const_charp message) {
    const output *stream = png_get_error_ptr(png);
    report("cannot write %s: %s", stream->name, message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size_bytes) {
    if (staging_is_interrupted() || !output_write(png_get_io_ptr(png), bytes, size_bytes)) {
        png_longjmp(png, 1);
    }
}

static void flush_nothing(png_structp png) {
    (void)png;
}

bool png_writer_begin(png_writer *writer, output *stream, int32_t width, int32_t height) {
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, stream, on_error, NULL);
    writer->info = png_create_info_struct(writer->png);
    writer->row_bytes = (size_t)width * 4;
    if (!writer->info) {
        return FAIL("out of memory for %s", stream->name);
    }
    if (setjmp(png_jmpbuf(writer->png))) {
        return false;
    }
    png_set_write_fn(writer->png, stream, write_bytes, flush_nothing);
    png_set_compression_level(writer->png, 3); /* The higher levels search much longer, for little. */
    png_set_IHDR(writer->png, writer->info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer->png, writer->info);
    return true;
}

bool png_writer_add_rows(png_writer *writer, const uint8_t *pixels, int32_t rows) {
    if (setjmp(png_jmpbuf(writer->png))) {
        return false;
    }
    for (int32_t y = 0; y < rows; y++) {
        png_write_row(writer->png, pixels + (size_t)y * writer->row_bytes);
    }
    return true;
}

static bool write_end(png_writer *writer) {
    if (setjmp(png_jmpbuf(writer->png))) {
        return false;
    }
    png_write_end(writer->png, NULL);
    return true;
}

bool png_writer_end(png_writer *writer, bool complete) {
    complete = complete && write_end(writer);
    png_destroy_write_struct(&writer->png, &writer->info);
    return complete;
}
