#include "slots.h"

#include "report.h"
#include "system.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIDE = 16384
};

static bool fill_from_png(vsp_player *player, const char *name, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_on_file("read", path);
    }
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_begun = png_image_begin_read_from_stdio(&image, file);
    bool fits = image.width <= MAX_SIDE && image.height <= MAX_SIDE;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    void *pixels = is_begun && fits ? calloc(image.height, 4 * (size_t)image.width) : NULL;
    bool is_read = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    vsp_slot_fill fill =
        VSP_SLOT_FILL(.pixels = pixels, .width = (int32_t)image.width, .height = (int32_t)image.height);
    vsp_error error;
    bool is_filled =
        is_read ? vsp_player_fill_slot(player, name, &fill, &error) || FAIL("%s", error.message)
        : fits  ? FAIL("cannot read %s as a PNG: %s", path, *image.message ? image.message : "out of memory")
                : FAIL("%s is larger than %d pixels a side", path, MAX_SIDE);
    png_image_free(&image);
    free(pixels);
    fclose(file);
    return is_filled;
}

bool slots_fill(const options *given, vsp_player *player) {
    bool are_filled = true;
    for (int i = 0; are_filled && i < VSP_MAX_SLOTS && given->slots[i]; i++) {
        const char *path = strchr(given->slots[i], '=') + 1;
        char name[1024];
        snprintf(name, sizeof name, "%.*s", (int)(path - 1 - given->slots[i]), given->slots[i]);
        const char *written = given->sheet ? given->sheet : given->output;
        are_filled = written && system_same_file(written, path)
                         ? FAIL("%s is a slot's picture; write to another file", written)
                         : fill_from_png(player, name, path);
    }
    return are_filled;
}
