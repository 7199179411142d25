#include "packets.h"

#include "process.h"

#include <libavformat/avformat.h>
#include <libavutil/avstring.h>

enum {
    ADDITION_ID_BYTES = 8
};

static AVPacket *copy_of(const uint8_t *data, size_t size_bytes) {
    AVPacket *packet = av_packet_alloc();
    if (!packet || av_new_packet(packet, (int)size_bytes) < 0) {
        die("out of memory");
    }
    memcpy(packet->data, data, size_bytes);
    return packet;
}

void *packets_open(const char *path) {
    AVFormatContext *file = NULL;
    char *address = av_asprintf("file:%s", path);
    AVPacket *packet = av_packet_alloc();
    if (!address || !packet || avformat_open_input(&file, address, NULL, NULL) < 0) {
        die("libavformat cannot open %s; pass --remake", path);
    }
    packets *clip = allocate(1, sizeof *clip);
    for (int frame = 0; frame < MAX_PACKETS && av_read_frame(file, packet) >= 0; frame++) {
        size_t size_bytes = 0;
        const uint8_t *alpha =
            av_packet_get_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, &size_bytes);
        clip->streams[0][frame] = copy_of(packet->data, (size_t)packet->size);
        if (alpha && size_bytes > ADDITION_ID_BYTES) {
            clip->streams[1][frame] = copy_of(alpha + ADDITION_ID_BYTES, size_bytes - ADDITION_ID_BYTES);
        }
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    av_free(address);
    avformat_close_input(&file);
    return clip;
}

void packets_close(void *clip) {
    for (int frame = 0; frame < MAX_PACKETS; frame++) {
        av_packet_free(&((packets *)clip)->streams[0][frame]);
        av_packet_free(&((packets *)clip)->streams[1][frame]);
    }
    free(clip);
}

const AVPacket *packets_get(const void *clip, int stream, int frame) {
    const AVPacket *packet = frame < MAX_PACKETS ? ((const packets *)clip)->streams[stream][frame] : NULL;
    if (!packet) {
        die("a peer's file lacks frame %d; pass --remake", frame);
    }
    return packet;
}
