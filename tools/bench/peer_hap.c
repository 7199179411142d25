/* Hap Alpha: each frame is DXT5 blocks, compressed with Snappy, which the GPU samples as they are. */
#include "packets.h"
#include "peer.h"

#include <snappy-c.h>

enum {
    SHORT_HEADER_BYTES = 4,
    LONG_HEADER_BYTES = 8, /* When the short one's size is 0. */
    PLAIN_DXT5 = 0xAE,
    SNAPPY_DXT5 = 0xBE
};

static const void *blocks_of(const AVPacket *packet, size_t size_bytes) {
    const uint8_t *header = packet->data;
    if (packet->size < LONG_HEADER_BYTES) {
        return NULL;
    }
    size_t header_bytes = header[0] || header[1] || header[2] ? SHORT_HEADER_BYTES : LONG_HEADER_BYTES;
    const char *body = (const char *)header + header_bytes;
    size_t body_bytes = (size_t)packet->size - header_bytes;
    if (header[3] == PLAIN_DXT5) {
        return body_bytes >= size_bytes ? body : NULL;
    }
    char *blocks = (char *)peer_scratch(size_bytes);
    return header[3] == SNAPPY_DXT5 && snappy_uncompress(body, body_bytes, blocks, &size_bytes) == SNAPPY_OK
               ? blocks
               : NULL;
}

static void upload(peer_sprite *sprite) {
    texture *picture = &sprite->textures[0];
    if (!picture->name) {
        *picture = texture_create(TEXTURE_DXT5, sprite->played->width, sprite->played->height);
    }
    const void *blocks = blocks_of(packets_get(sprite->clip, 0, sprite->frame), texture_size_bytes(picture));
    if (!blocks) {
        die("frame %d is no Hap Alpha frame of one chunk; pass --remake", sprite->frame);
    }
    texture_upload(picture, blocks, picture->width, picture->height, 0);
}

static const peer hap = {packets_open, packets_close, .upload = upload, .draw = peer_draw_canvas};

const contender hap_peer = {"hap", "Hap Alpha", ".hap.mov", true, &peer_methods, &hap, NULL};
