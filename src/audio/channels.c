#include "audio/channels.h"

#include <math.h>

int32_t vsp_vorbis_channel(int32_t channels, int32_t channel) {
    static const uint8_t places[VSP_MAX_CHANNELS][VSP_MAX_CHANNELS] = {
        {0},
        {0, 1},
        {0, 2, 1},
        {0, 1, 2, 3},
        {0, 2, 1, 3, 4},
        {0, 2, 1, 5, 3, 4},
        {0, 2, 1, 6, 5, 3, 4},
        {0, 2, 1, 7, 5, 6, 3, 4},
    };
    return channels <= VSP_MAX_CHANNELS ? places[channels - 1][channel] : channel;
}

vsp_layout vsp_layout_of(const vsp_audio_track *track) {
    int family = track->codec == VSP_AUDIO_OPUS ? track->setup[VSP_OPUS_FAMILY] : VSP_FAMILY_VORBIS;
    if (family == VSP_FAMILY_AMBISONIC || family == VSP_FAMILY_PROJECTED) {
        return VSP_LAYOUT_AMBISONIC;
    }
    /* One or two channels of no stated meaning can only be taken for mono or stereo. */
    return track->channels <= (family <= VSP_FAMILY_VORBIS ? VSP_MAX_CHANNELS : 2) ? VSP_LAYOUT_SPEAKERS
                                                                                   : VSP_LAYOUT_DISCRETE;
}

static void add_route(vsp_routing *routing, int32_t from, int32_t to, float gain) {
    if (gain != 0) {
        routing->routes[routing->count++] = (vsp_route_line){from, to, gain};
    }
}

static void add_to_front(vsp_routing *routing, int32_t from, float left, float right) {
    bool is_mono = routing->to_channels == 1;
    add_route(routing, from, 0, is_mono ? (left + right) / 2 : left);
    add_route(routing, from, 1, is_mono ? 0 : right);
}

/* A letter for each speaker: Left, Right or Mono in full; left, right or centre at -3 dB; the back centre at
 * -6 dB; and the subwoofer left out. */
static float share_of(char speaker, char front, char behind) {
    const float half_power = 0.70710678F;
    if (speaker == front || speaker == 'M') {
        return 1;
    }
    return speaker == behind || speaker == 'c' ? half_power : speaker == 'b' ? 0.5F : 0;
}

static void route_speakers(vsp_routing *routing) {
    static const char *const layouts[VSP_MAX_CHANNELS] = {"M",     "LR",     "LRc",     "LRlr",
                                                          "LRclr", "LRc-lr", "LRc-blr", "LRc-lrlr"};
    const char *layout = layouts[routing->from_channels - 1];
    /* Where the codecs have the centre of 3.0 and 5.0, SDL has the subwoofer of 2.1 and 4.1. */
    bool has_centre = routing->to_channels > 5;
    for (int32_t at = 0; layout[at]; at++) {
        if (routing->from_channels == routing->to_channels && (layout[at] != 'c' || has_centre)) {
            add_route(routing, at, at, 1);
        } else {
            add_to_front(routing, at, share_of(layout[at], 'L', 'l'), share_of(layout[at], 'R', 'r'));
        }
    }
}

/* By RFC 8486, section 4. The channels are a square number, W and Y first, and then perhaps a stereo pair. */
static void route_ambisonics(vsp_routing *routing) {
    int32_t root = (int32_t)sqrt(routing->from_channels);
    bool has_pair = root * root < routing->from_channels;
    float gain = has_pair ? 0.25F : 0.5F;
    add_to_front(routing, 0, gain, gain);
    if (root > 1) {
        add_to_front(routing, 1, gain, -gain);
    }
    if (has_pair) {
        add_to_front(routing, routing->from_channels - 2, 0.5F, 0);
        add_to_front(routing, routing->from_channels - 1, 0, 0.5F);
    }
}

bool vsp_routing_find(vsp_routing *routing, const vsp_audio_track *track, int32_t channels) {
    *routing = (vsp_routing){.from_channels = track->channels, .to_channels = channels};
    switch (vsp_layout_of(track)) {
    case VSP_LAYOUT_SPEAKERS:
        route_speakers(routing);
        break;
    case VSP_LAYOUT_AMBISONIC:
        route_ambisonics(routing);
        break;
    case VSP_LAYOUT_DISCRETE:
        for (int32_t at = 0; track->channels == channels && at < channels; at++) {
            add_route(routing, at, at, 1);
        }
    }
    return routing->count > 0;
}

void vsp_route(const vsp_routing *routing, const float *input, int32_t count, float *output) {
    memset(output, 0, (size_t)count * (size_t)routing->to_channels * sizeof(float));
    for (int32_t number = 0; number < routing->count; number++) {
        vsp_route_line line = routing->routes[number];
        for (int32_t at = 0; at < count; at++) {
            output[at * routing->to_channels + line.to] +=
                line.gain * input[at * routing->from_channels + line.from];
        }
    }
}
