/* A growing buffer, and an EBML writer on it. Like the rest of the test support, it aborts on failure. */
#ifndef VSP_TESTS_EBML_H
#define VSP_TESTS_EBML_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/** Starts zeroed. */
typedef struct test_bytes {
    uint8_t *data;
    size_t size, capacity;
} test_bytes;

/** Aborts with the message unless the condition holds. */
static inline void test_require(int condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "test support: %s\n", message);
        abort();
    }
}

void test_bytes_append(test_bytes *bytes, const void *data, size_t size);
void test_bytes_free(test_bytes *bytes);

void ebml_binary(test_bytes *bytes, uint32_t id, const void *data, size_t size);
void ebml_string(test_bytes *bytes, uint32_t id, const char *text);
void ebml_number(test_bytes *bytes, uint32_t id, uint64_t number);

/** Opens an element, and returns where its body starts. Its size is "unknown" until ebml_end. */
size_t ebml_begin(test_bytes *bytes, uint32_t id);
void ebml_end(test_bytes *bytes, size_t body);

/** Makes the element that ebml_begin opened claim any size. */
void ebml_set_size(test_bytes *bytes, size_t body, uint64_t size);

#endif
