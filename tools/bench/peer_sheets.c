/* Sprite sheets: PNG pages of trimmed frames, all in RGBA8 textures. sheets.py defines the index. */
#include "peer.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_FRAMES = 64
};

typedef struct cell {
    int page;
    vsp_rect part;
    int x, y; /* On the canvas. */
} cell;

typedef struct sheet {
    int page_count, frame_count;
    cell cells[MAX_FRAMES];
    texture pages[MAX_FRAMES];
} sheet;

static int read_number(FILE *index, const char *path, int bound) {
    char word[16];
    long number = fscanf(index, "%15s", word) == 1 ? strtol(word, NULL, 10) : -1;
    if (number < 0 || number >= bound) {
        die("%s is damaged; pass --remake", path);
    }
    return (int)number;
}

static sheet *read_index(const char *path) {
    FILE *index = fopen(path, "r");
    if (!index) {
        die("cannot read %s; pass --remake", path);
    }
    sheet *clip = allocate(1, sizeof *clip);
    clip->page_count = read_number(index, path, MAX_FRAMES + 1);
    clip->frame_count = read_number(index, path, MAX_FRAMES + 1);
    for (cell *frame = clip->cells; frame < clip->cells + clip->frame_count; frame++) {
        frame->page = read_number(index, path, clip->page_count);
        int *fields[] = {&frame->part.x,      &frame->part.y, &frame->part.width,
                         &frame->part.height, &frame->x,      &frame->y};
        for (int i = 0; i < COUNT_OF(fields); i++) {
            *fields[i] = read_number(index, path, INT16_MAX);
        }
    }
    fclose(index);
    return clip;
}

static texture load_page(const char *index_path, int page) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s.%d.png", index_path, page);
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        die("%s: %s", path, image.message);
    }
    image.format = PNG_FORMAT_RGBA;
    void *pixels = allocate(image.height, (size_t)image.width * 4);
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        die("%s: %s", path, image.message);
    }
    texture picture = texture_create(TEXTURE_RGBA, (int)image.width, (int)image.height);
    texture_upload(&picture, pixels, picture.width, picture.height, picture.width * 4);
    free(pixels);
    return picture;
}

static void *open_sheet(const char *path) {
    sheet *clip = read_index(path);
    for (int page = 0; page < clip->page_count; page++) {
        clip->pages[page] = load_page(path, page);
    }
    return clip;
}

static void close_sheet(void *opened) {
    sheet *clip = opened;
    for (int page = 0; page < clip->page_count; page++) {
        texture_destroy(&clip->pages[page]);
    }
    free(clip);
}

static void draw(const peer_sprite *sprite) {
    const sheet *clip = sprite->clip;
    const cell *frame = &clip->cells[sprite->frame % MAX_FRAMES];
    painter_draw(&clip->pages[frame->page], frame->part, sprite->place.x + frame->x,
                 sprite->place.y + frame->y, false);
}

static const peer sheets = {open_sheet, close_sheet, .draw = draw};

const contender sheets_peer = {"sheets", "sprite sheets, RGBA8", ".sheet.txt", true, &peer_methods, &sheets,
                               NULL};

int64_t sheets_trimmed_pixels(const scene *played) {
    int64_t pixels = 0;
    for (int number = 0; number < played->clip_count; number++) {
        char path[PATH_MAX];
        scene_path(played, number, sheets_peer.suffix, path);
        sheet *clip = read_index(path);
        for (int frame = 0; frame < clip->frame_count; frame++) {
            pixels += (int64_t)clip->cells[frame].part.width * clip->cells[frame].part.height;
        }
        free(clip);
    }
    return pixels;
}
