/* A file's compressed frames, read into memory once, with libavformat. */
#ifndef VSP_BENCH_PACKETS_H
#define VSP_BENCH_PACKETS_H

#include <libavcodec/packet.h>

enum {
    MAX_PACKETS = 64
};

typedef struct packets {
    AVPacket *streams[2][MAX_PACKETS]; /* Colour, and WebM's alpha, by frame. */
} packets;

/** A peer's open_clip and close_clip, for a `packets`. */
void *packets_open(const char *path);
void packets_close(void *clip);

/** Dies if there is none. */
const AVPacket *packets_get(const void *clip, int stream, int frame);

#endif
