/* The layouts are those of RFC 6386, section 9.1, and of the VP9 specification, section 6.2 and annex B. */
#include "container/frame_header.h"

#include <string.h>

enum {
    VP8_TAG_BYTES = 3,
    VP8_KEY_HEADER_BYTES = 10,
    VP9_FRAME_MARKER = 2,
    VP9_SYNC_CODE = 0x498342,
    VP9_COLOR_SPACE_RGB = 7,
    VP9_REFERENCES = 3
};

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

static bool parse_vp8(vsp_bytes frame, vsp_frame_header *header) {
    if (frame.size_bytes < VP8_TAG_BYTES) {
        return false;
    }
    uint32_t tag = little_endian(frame.data, VP8_TAG_BYTES);
    header->key = !(tag & 1);
    header->shown = tag >> 4 & 1;
    size_t first_partition_bytes = tag >> 5;
    if (!header->key) {
        return VP8_TAG_BYTES + first_partition_bytes <= frame.size_bytes;
    }
    if (VP8_KEY_HEADER_BYTES + first_partition_bytes > frame.size_bytes ||
        memcmp(frame.data + VP8_TAG_BYTES, "\x9d\x01\x2a", 3) != 0) {
        return false;
    }
    header->width = (int32_t)(little_endian(frame.data + 6, 2) & 0x3FFF);
    header->height = (int32_t)(little_endian(frame.data + 8, 2) & 0x3FFF);
    return header->width > 0 && header->height > 0;
}

/* Reading past the end gives zeros, and shows in `position`. */
typedef struct bit_reader {
    vsp_bytes bytes;
    size_t position;
} bit_reader;

static int32_t read_bits(bit_reader *reader, int count) {
    int32_t value = 0;
    for (int i = 0; i < count; i++, reader->position++) {
        size_t byte = reader->position / 8;
        int bit =
            byte < reader->bytes.size_bytes ? reader->bytes.data[byte] >> (7 - reader->position % 8) : 0;
        value = value << 1 | (bit & 1);
    }
    return value;
}

static void read_size(bit_reader *reader, vsp_frame_header *header) {
    header->width = read_bits(reader, 16) + 1;
    header->height = read_bits(reader, 16) + 1;
}

static bool read_color_config(bit_reader *reader, int profile, vsp_frame_header *header) {
    if (profile >= 2) {
        header->bit_depth = read_bits(reader, 1) ? 12 : 10;
    }
    bool rgb = read_bits(reader, 3) == VP9_COLOR_SPACE_RGB;
    if (!rgb) {
        read_bits(reader, 1); /* The range. */
    }
    if (profile % 2 == 0) {
        return !rgb;
    }
    header->chroma_shift_x = rgb ? 0 : read_bits(reader, 1);
    header->chroma_shift_y = rgb ? 0 : read_bits(reader, 1);
    return read_bits(reader, 1) == 0 && !(header->chroma_shift_x && header->chroma_shift_y);
}

static bool read_intra_frame(bit_reader *reader, int profile, vsp_frame_header *header) {
    if (read_bits(reader, 24) != VP9_SYNC_CODE ||
        ((header->key || profile > 0) && !read_color_config(reader, profile, header))) {
        return false;
    }
    header->refreshed_slots = header->key ? 0xFF : (uint8_t)read_bits(reader, VSP_SLOT_COUNT);
    read_size(reader, header);
    return true;
}

static void read_inter_frame(bit_reader *reader, vsp_frame_header *header) {
    header->refreshed_slots = (uint8_t)read_bits(reader, VSP_SLOT_COUNT);
    for (int i = 0; i < VP9_REFERENCES; i++) {
        header->read_slots |= 1U << read_bits(reader, 3);
        read_bits(reader, 1); /* The sign bias. */
    }
    for (int i = 0; i < VP9_REFERENCES; i++) {
        if (read_bits(reader, 1)) {
            return; /* It has the size of that reference. */
        }
    }
    read_size(reader, header);
}

static bool read_vp9(bit_reader *reader, vsp_frame_header *header) {
    if (read_bits(reader, 2) != VP9_FRAME_MARKER) {
        return false;
    }
    int profile = read_bits(reader, 1);
    profile += 2 * read_bits(reader, 1);
    if (profile == 3 && read_bits(reader, 1)) {
        return false;
    }
    if (read_bits(reader, 1)) {
        header->shown = header->shows_slot = true;
        header->read_slots = (uint8_t)(1U << read_bits(reader, 3));
        return true;
    }
    header->key = !read_bits(reader, 1);
    header->shown = read_bits(reader, 1);
    bool error_resilient = read_bits(reader, 1);
    if (!header->key) {
        header->intra_only = !header->shown && read_bits(reader, 1);
        read_bits(reader, error_resilient ? 0 : 2); /* Which contexts it resets. */
    }
    if (header->key || header->intra_only) {
        return read_intra_frame(reader, profile, header);
    }
    read_inter_frame(reader, header);
    return true;
}

bool vsp_frame_header_parse(vsp_codec codec, vsp_bytes frame, vsp_frame_header *header) {
    *header = (vsp_frame_header){.chroma_shift_x = 1, .chroma_shift_y = 1, .bit_depth = 8};
    if (codec == VSP_CODEC_VP8) {
        return parse_vp8(frame, header);
    }
    bit_reader reader = {frame, 0};
    return read_vp9(&reader, header) && (reader.position + 7) / 8 <= frame.size_bytes;
}

int vsp_superframe_split(vsp_codec codec, vsp_bytes data, vsp_bytes parts[VSP_MAX_SUPERFRAME_PARTS]) {
    uint8_t marker = data.data[data.size_bytes - 1];
    if (codec == VSP_CODEC_VP8 || (marker & 0xE0) != 0xC0) {
        parts[0] = data;
        return 1;
    }
    size_t entries = (marker & 7U) + 1;
    size_t entry_bytes = (marker >> 3 & 3U) + 1;
    size_t index_bytes = 2 + entries * entry_bytes;
    if (data.size_bytes < index_bytes || data.data[data.size_bytes - index_bytes] != marker) {
        return 0;
    }
    size_t frames_bytes = data.size_bytes - index_bytes;
    size_t offset = 0;
    int count = 0;
    for (size_t i = 0; i < entries; i++) {
        size_t size_bytes = little_endian(data.data + frames_bytes + 1 + i * entry_bytes, entry_bytes);
        if (size_bytes > frames_bytes - offset) {
            return 0;
        }
        if (size_bytes > 0) {
            parts[count++] = (vsp_bytes){data.data + offset, size_bytes};
        }
        offset += size_bytes;
    }
    return count;
}
