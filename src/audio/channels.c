#include "audio/channels.h"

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

/* A letter for each channel: Left, Right or Mono in full; left, right or centre at -3 dB; the back centre at
 * -6 dB; and the subwoofer left out. Of a layout that nobody knows, the first two are taken. */
static const char *layout_of(int32_t channels) {
    static const char *const layouts[VSP_MAX_CHANNELS] = {"M",     "LR",     "LRc",     "LRlr",
                                                          "LRclr", "LRc-lr", "LRc-blr", "LRc-lrlr"};
    return channels <= VSP_MAX_CHANNELS ? layouts[channels - 1] : "LR";
}

static float share_of(char place, char front, char behind) {
    const float half_power = 0.70710678F;
    if (place == front || place == 'M') {
        return 1;
    }
    return place == behind || place == 'c' ? half_power : place == 'b' ? 0.5F : 0;
}

void vsp_convert_channels(const float *from, int32_t from_channels, float *to, int32_t to_channels,
                          int32_t count) {
    size_t to_bytes = (size_t)count * (size_t)to_channels * sizeof(float);
    if (from_channels == to_channels) {
        memcpy(to, from, to_bytes);
        return;
    }
    memset(to, 0, to_bytes);
    const char *layout = layout_of(from_channels);
    float scale = to_channels == 1 ? 0.5F : 1;
    int32_t right_channel = to_channels == 1 ? 0 : 1;
    for (int32_t channel = 0; layout[channel]; channel++) {
        float left = scale * share_of(layout[channel], 'L', 'l');
        float right = scale * share_of(layout[channel], 'R', 'r');
        for (int32_t at = 0; at < count; at++) {
            float value = from[at * from_channels + channel];
            to[at * to_channels] += left * value;
            to[at * to_channels + right_channel] += right * value;
        }
    }
}
