/* The floor: two libvpx decoders for each sprite, on one thread, and nothing done with their pictures. */
#include "packets.h"
#include "peer.h"

#include <stdlib.h>
#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>

static vpx_codec_ctx_t *open_decoder(void) {
    vpx_codec_ctx_t *decoder = allocate(1, sizeof *decoder);
    if (vpx_codec_dec_init(decoder, vpx_codec_vp9_dx(), &(vpx_codec_dec_cfg_t){.threads = 1}, 0)) {
        die("libvpx cannot start a decoder");
    }
    return decoder;
}

static void close_decoder(void *decoder) {
    vpx_codec_destroy(decoder);
    free(decoder);
}

static void decode(peer_sprite *sprite, int frame) {
    for (int stream = 0; stream < 2; stream++) {
        if (!sprite->decoders[stream]) {
            sprite->decoders[stream] = open_decoder();
        }
        const AVPacket *packet = packets_get(sprite->clip, stream, frame);
        vpx_codec_iter_t position = NULL;
        if (vpx_codec_decode(sprite->decoders[stream], packet->data, (unsigned)packet->size, NULL, 0) ||
            !vpx_codec_get_frame(sprite->decoders[stream], &position)) {
            die("libvpx cannot decode frame %d", frame);
        }
    }
}

static const peer libvpx = {packets_open, packets_close, decode, .close_decoder = close_decoder};

const contender libvpx_peer = {"libvpx", "bare libvpx, nothing drawn", ".webm", false, &peer_methods, &libvpx,
                               NULL};
