#include "support/repeat.h"

#include <string.h>

#include "base/hash.h"
#include "container/elements.h"

enum {
    ID_VOID = 0xEC,
    LONG_HEADER_BYTES = 4 + 8,
    TIMECODE_END = LONG_HEADER_BYTES + 2 + 8
};

static size_t find(const uint8_t *data, size_t size, const char *text) {
    size_t at = 0;
    while (at + strlen(text) <= size && memcmp(data + at, text, strlen(text)) != 0) {
        at++;
    }
    return at + strlen(text) <= size ? at : SIZE_MAX;
}

static void put(test_bytes *bytes, int count, const int64_t *numbers) {
    for (const int64_t *number = numbers; number < numbers + count; number++) {
        uint64_t left = (uint64_t)*number;
        do {
            test_bytes_append(bytes, &(uint8_t){(uint8_t)((left & 0x7F) | (left > 0x7F ? 0x80 : 0))}, 1);
            left >>= 7;
        } while (left > 0);
    }
}
#define PUT(bytes, ...)                                                                                      \
    put(bytes, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), (int64_t[]){__VA_ARGS__})

static void write_index(test_repeat *repeat, const test_clip *clip, test_repeat_spec spec) {
    test_bytes *head = &repeat->head;
    int64_t cluster_bytes = (int64_t)repeat->cluster.size;
    int64_t frames = clip->block_count;
    int64_t total_frames = frames * spec.count + spec.extra_frames * (spec.count - 1);
    int64_t slots = 0xFF; /* All live: safe, whatever the clip. */
    size_t body = ebml_begin(head, ID_VOID);
    test_bytes_append(head, "VSPINDEX", 8);
    PUT(head, spec.count * cluster_bytes + spec.extra_tail_bytes, 0);
    PUT(head, (int64_t)clip->file.size, 3, 3, (int64_t)clip->file.size, 3, 3);
    PUT(head, spec.count);
    for (int64_t chunk = 0; chunk < spec.count; chunk++) {
        PUT(head, cluster_bytes, frames + (chunk > 0 ? spec.extra_frames : 0), slots, slots, 0, 0);
    }
    PUT(head, 1, frames, spec.count - 1);
    if (clip->spec.tags) {
        PUT(head, 0, 0);
    } else {
        PUT(head, 1, repeat->cluster_ms / frames, total_frames - 1, 0);
    }
    if (spec.cues) {
        test_bytes_append(head, spec.cues, strlen(spec.cues));
    }
    test_bytes_append(head, "the hash", 8);
    ebml_end(head, body);
    test_repeat_seal(head->data, head->size);
}

void test_repeat_seal(uint8_t *data, size_t size) {
    size_t body = find(data, size, "VSPINDEX");
    if (body == SIZE_MAX || body < 3) {
        return;
    }
    size_t body_bytes = (size_t)data[body - 3] << 16 | (size_t)data[body - 2] << 8 | data[body - 1];
    if (body_bytes >= 16 && body_bytes <= size - body) {
        uint64_t hash = vsp_hash(VSP_HASH_START, data + body, body_bytes - 8);
        for (size_t at = 0; at < 8; at++) {
            data[body + body_bytes - 8 + at] = (uint8_t)(hash >> (8 * at));
        }
    }
}

test_repeat test_repeat_build(test_clip *clip, test_repeat_spec spec) {
    clip->layout.cluster_blocks = clip->block_count;
    test_clip_mux(clip);
    const test_bytes *file = &clip->file;
    test_repeat repeat = {.cluster_ms = INT64_C(1000) * clip->block_count * clip->spec.rate_denominator /
                                        clip->spec.rate_numerator};
    size_t cluster = ebml_begin(&repeat.cluster, VSP_ID_CLUSTER);
    ebml_binary(&repeat.cluster, VSP_ID_TIMECODE, (uint8_t[8]){0}, 8);
    test_bytes_append(&repeat.cluster, file->data + clip->blocks[0].offset,
                      file->size - clip->blocks[0].offset);
    void *padding = calloc(1, spec.padding_bytes + 1);
    ebml_binary(&repeat.cluster, ID_VOID, padding, spec.padding_bytes);
    free(padding);
    ebml_end(&repeat.cluster, cluster);

    test_bytes_append(&repeat.head, file->data, find(file->data, file->size, "\x1f\x43\xb6\x75"));
    if (spec.has_index) {
        write_index(&repeat, clip, spec);
    }
    repeat.size_bytes = (int64_t)repeat.head.size + spec.count * (int64_t)repeat.cluster.size;
    size_t segment = find(file->data, file->size, "\x18\x53\x80\x67") + LONG_HEADER_BYTES;
    ebml_set_size(&repeat.head, segment, (uint64_t)repeat.size_bytes - segment);
    return repeat;
}

void test_repeat_free(test_repeat *repeat) {
    test_bytes_free(&repeat->head);
    test_bytes_free(&repeat->cluster);
}

/* A read ends where the head or a cluster does. */
int64_t test_repeat_read(void *user, int64_t offset, void *buffer, size_t size) {
    test_repeat *repeat = user;
    const test_bytes *piece = &repeat->head;
    if (offset >= (int64_t)piece->size) {
        offset -= (int64_t)piece->size;
        piece = &repeat->cluster;
        uint64_t time_ms = (uint64_t)(offset / (int64_t)piece->size * repeat->cluster_ms);
        offset %= (int64_t)piece->size;
        for (size_t at = 0; at < 8; at++) {
            piece->data[TIMECODE_END - 1 - at] = (uint8_t)(time_ms >> (8 * at));
        }
    }
    size_t left = piece->size - (size_t)offset;
    size = size < left ? size : left;
    memcpy(buffer, piece->data + offset, size);
    repeat->read_bytes += (int64_t)size;
    return (int64_t)size;
}
