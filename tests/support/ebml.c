#include "support/ebml.h"

#include <string.h>

enum {
    LONG_SIZE_BYTES = 8,
    MAX_SHORT_SIZE = 126
};

void test_bytes_append(test_bytes *bytes, const void *data, size_t size) {
    if (size == 0) {
        return;
    }
    if (bytes->size + size > bytes->capacity) {
        bytes->capacity = 2 * bytes->size + size;
        uint8_t *grown = realloc(bytes->data, bytes->capacity);
        test_require(grown != NULL, "out of memory");
        bytes->data = grown;
    }
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

void test_bytes_free(test_bytes *bytes) {
    free(bytes->data);
    *bytes = (test_bytes){0};
}

/* Big-endian, in as few bytes as hold it. Returns how many. */
static size_t pack(uint64_t number, uint8_t packed[8]) {
    size_t size = 1;
    while (size < 8 && number >> (8 * size) != 0) {
        size++;
    }
    for (size_t i = 0; i < size; i++) {
        packed[i] = (uint8_t)(number >> (8 * (size - 1 - i)));
    }
    return size;
}

static void append_packed(test_bytes *bytes, uint64_t number) {
    uint8_t packed[8];
    test_bytes_append(bytes, packed, pack(number, packed));
}

void ebml_binary(test_bytes *bytes, uint32_t id, const void *data, size_t size) {
    append_packed(bytes, id);
    append_packed(bytes, size | (size <= MAX_SHORT_SIZE ? 0x80 : UINT64_C(1) << 56));
    test_bytes_append(bytes, data, size);
}

void ebml_string(test_bytes *bytes, uint32_t id, const char *text) {
    ebml_binary(bytes, id, text, strlen(text));
}

void ebml_number(test_bytes *bytes, uint32_t id, uint64_t number) {
    uint8_t packed[8];
    ebml_binary(bytes, id, packed, pack(number, packed));
}

size_t ebml_begin(test_bytes *bytes, uint32_t id) {
    append_packed(bytes, id);
    append_packed(bytes, UINT64_C(0x01FFFFFFFFFFFFFF));
    return bytes->size;
}

void ebml_set_size(test_bytes *bytes, size_t body, uint64_t size) {
    pack(size | UINT64_C(1) << 56, bytes->data + body - LONG_SIZE_BYTES);
}

void ebml_end(test_bytes *bytes, size_t body) {
    ebml_set_size(bytes, body, bytes->size - body);
}
