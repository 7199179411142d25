#include "base/sized.h"

#include <string.h>

#include "base/error.h"
#include "base/numbers.h"

enum {
    MAX_PLAUSIBLE_BYTES = 4096
};

static size_t declared_bytes(const void *sized) {
    uint32_t size = 0;
    memcpy(&size, sized, sizeof size);
    return size >= sizeof size && size % sizeof size == 0 && size <= MAX_PLAUSIBLE_BYTES ? size : 0;
}

bool vsp_sized_read(void *ours, size_t our_bytes, const void *theirs, const char *type_name,
                    vsp_error *error) {
    memset(ours, 0, our_bytes);
    if (!theirs) {
        return true;
    }
    size_t their_bytes = declared_bytes(theirs);
    if (their_bytes == 0) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the size field is not set; set it to sizeof(%s)",
                        type_name);
    }
    for (size_t at = our_bytes; at < their_bytes; at++) {
        if (((const uint8_t *)theirs)[at] != 0) {
            return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                            "%s sets a field that this version of vsprite lacks; link a newer one",
                            type_name);
        }
    }
    memcpy(ours, theirs, VSP_MIN(our_bytes, their_bytes));
    return true;
}

void vsp_sized_write(void *theirs, const void *ours, size_t our_bytes) {
    const size_t skipped = sizeof(uint32_t);
    size_t their_bytes = theirs ? declared_bytes(theirs) : 0;
    if (their_bytes > 0) {
        memset((char *)theirs + skipped, 0, their_bytes - skipped);
        memcpy((char *)theirs + skipped, (const char *)ours + skipped,
               VSP_MIN(our_bytes, their_bytes) - skipped);
    }
}
