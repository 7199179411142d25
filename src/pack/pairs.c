#include "pack/pairs.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"

enum {
    SIDE = VSP_BLOCK_SIDE,
    CLEAR_LUMA_WEIGHT = 64 /* It shows only where the filter mixes it with a neighbour. */
};

/* Masks lie in the middle of the pixels that they cover. */
static const float MASK_OFFSET = -0.25F;

/* The most that a channel of the pixels which show may be off by, as a mean of squared levels: 38 dB. */
static const double MAX_MEAN_SQUARE = 10.3;

int64_t vsp_format_bytes(vsp_texture_format format, int32_t width, int32_t height) {
    static const int texel_bytes[] = {
        [VSP_TEXTURE_R8] = 1,       [VSP_TEXTURE_RG8] = 2,   [VSP_TEXTURE_BC5] = 1,
        [VSP_TEXTURE_EAC_RG11] = 1, [VSP_TEXTURE_RGBA8] = 4, [VSP_TEXTURE_RGBA4444] = 2,
        [VSP_TEXTURE_SRGB8] = 4};
    return (int64_t)width * height * texel_bytes[format];
}

float vsp_chroma_position(float position, int32_t shift, float offset) {
    return (position - 0.5F) / (float)(1 << shift) + offset + 0.5F;
}

static void find_chroma_span(int32_t *first, int32_t *count, int32_t shift, float offset) {
    float start = floorf(vsp_chroma_position((float)*first + 0.5F, shift, offset) - 0.5F);
    float last = ceilf(vsp_chroma_position((float)(*first + *count) - 0.5F, shift, offset) - 0.5F);
    *first = (int32_t)start;
    *count = (int32_t)(last - start) + 1;
}

vsp_rect vsp_pair_part(const vsp_frame *frame, vsp_rect stored, vsp_pair pair, vsp_texture_format format) {
    vsp_rect part = {stored.x - frame->stored_area.x, stored.y - frame->stored_area.y, stored.width,
                     stored.height};
    if (pair == VSP_PAIR_CHROMA) {
        find_chroma_span(&part.x, &part.width, frame->chroma_shift_x, frame->chroma_offset_x);
        find_chroma_span(&part.y, &part.height, frame->chroma_shift_y, frame->chroma_offset_y);
    } else if (pair == VSP_PAIR_MASKS) {
        find_chroma_span(&part.x, &part.width, 1, MASK_OFFSET);
        find_chroma_span(&part.y, &part.height, 1, MASK_OFFSET);
    }
    if (vsp_is_block_format(format)) {
        part.width = (part.width + SIDE - 1) / SIDE * SIDE;
        part.height = (part.height + SIDE - 1) / SIDE * SIDE;
    }
    return part;
}

/* ---- Plain pairs ---- */

static const int planes_of[VSP_PAIRS][2] = {
    {VSP_PLANE_Y, VSP_PLANE_A}, {VSP_PLANE_CB, VSP_PLANE_CR}, {VSP_PLANE_MASK, VSP_PLANE_MASK + 1}};

/* These loops are simple enough for compilers to turn into vector code. */
static void weave(uint8_t *restrict texels, const uint8_t *first, const uint8_t *second, size_t count) {
    for (size_t i = 0; i < count; i++) {
        texels[2 * i] = first[i];
        texels[2 * i + 1] = second[i];
    }
}

static void weave_level(uint8_t *restrict texels, const uint8_t *first, uint8_t second, size_t count) {
    for (size_t i = 0; i < count; i++) {
        texels[2 * i] = first[i];
        texels[2 * i + 1] = second;
    }
}

static void weave_alpha(uint8_t *restrict texels, const uint8_t *luma, const uint8_t *alpha, size_t count,
                        const vsp_frame *frame) {
    uint8_t low = (uint8_t)frame->alpha_snap_low;
    uint8_t high = (uint8_t)frame->alpha_snap_high;
    uint8_t unweighted = frame->premultiplied ? 255 : 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t snapped = (uint8_t)((alpha[i] > low ? alpha[i] : 0) | (alpha[i] >= high ? 255 : 0));
        uint16_t product = (uint16_t)(luma[i] * (uint8_t)(snapped | unweighted) + 128);
        texels[2 * i] = (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
        texels[2 * i + 1] = snapped;
    }
}

static const uint8_t *sample_at(const vsp_plane *plane, int32_t x, int32_t y) {
    return plane->data + (ptrdiff_t)VSP_CLAMP(y, 0, plane->height - 1) * plane->stride_bytes + x;
}

void vsp_pair_write(const vsp_frame *frame, vsp_pair pair, vsp_rect part, uint8_t *texels) {
    const vsp_plane *first = &frame->planes[planes_of[pair][0]];
    const vsp_plane *second = &frame->planes[planes_of[pair][1]];
    int32_t left = VSP_CLAMP(part.x, 0, first->width - 1);
    size_t before = (size_t)VSP_CLAMP(-part.x, 0, part.width - 1);
    size_t count = VSP_MIN((size_t)part.width - before, (size_t)(first->width - left));
    for (int32_t y = part.y; y < part.y + part.height; y++, texels += 2 * (size_t)part.width) {
        uint8_t *inside = texels + 2 * before;
        if (!second->data) {
            weave_level(inside, sample_at(first, left, y), pair == VSP_PAIR_LUMA ? 255 : 0, count);
        } else if (pair == VSP_PAIR_LUMA) {
            weave_alpha(inside, sample_at(first, left, y), sample_at(second, left, y), count, frame);
        } else {
            weave(inside, sample_at(first, left, y), sample_at(second, left, y), count);
        }
        for (size_t x = 0; x < before; x++) {
            memcpy(texels + 2 * x, inside, 2);
        }
        for (size_t x = before + count; x < (size_t)part.width; x++) {
            memcpy(texels + 2 * x, inside + 2 * (count - 1), 2);
        }
    }
}

/* ---- Blocks ---- */

size_t vsp_pairs_bytes(const vsp_frame *frame, vsp_texture_format format) {
    size_t size_bytes = 0;
    for (vsp_pair pair = 0; pair < vsp_pair_count(frame); pair++) {
        vsp_rect part = vsp_pair_part(frame, frame->stored_bounds, pair, format);
        size_bytes += (size_t)vsp_format_bytes(format, part.width, part.height);
    }
    return size_bytes;
}

typedef struct tally {
    double squares[VSP_PLANES]; /* Of each plane's errors, as far as they show. */
    int64_t pixels;             /* Those that show. */
} tally;

/* How much of a chroma sample's colour shows: the alpha of the first pixel that it covers. */
static float chroma_share(const vsp_frame *frame, int32_t x, int32_t y) {
    const vsp_plane *alpha = &frame->planes[VSP_PLANE_A];
    if (!alpha->data || frame->has_light) {
        return 1;
    }
    int32_t column = VSP_CLAMP(x * (1 << frame->chroma_shift_x), 0, alpha->width - 1);
    return (float)*sample_at(alpha, column, y * (1 << frame->chroma_shift_y)) / 255;
}

static void compress_block(const vsp_frame *frame, vsp_pair pair, vsp_rect part, vsp_texture_format format,
                           uint8_t *bytes, tally *total) {
    uint8_t texels[VSP_BLOCK_SAMPLES][2] = {{0}};
    float shares[VSP_BLOCK_SAMPLES];
    vsp_pair_write(frame, pair, part, (uint8_t *)texels);
    for (int i = 0; i < VSP_BLOCK_SAMPLES; i++) {
        bool shows = texels[i][1] > 0 || frame->has_light;
        shares[i] = pair == VSP_PAIR_LUMA    ? (float)shows
                    : pair == VSP_PAIR_MASKS ? 1
                                             : chroma_share(frame, part.x + i % SIDE, part.y + i / SIDE);
        total->pixels += pair == VSP_PAIR_LUMA && shows;
    }
    for (int half = 0; half < 2; half++) {
        int plane = planes_of[pair][half];
        vsp_block block = {.keeps_ends = plane >= VSP_PLANE_A};
        for (int i = 0; i < VSP_BLOCK_SAMPLES; i++) {
            block.samples[i] = texels[i][half];
            block.weights[i] = plane == VSP_PLANE_Y && shares[i] == 0 ? CLEAR_LUMA_WEIGHT : 255;
        }
        float errors[VSP_BLOCK_SAMPLES];
        vsp_block_encode(format, &block, bytes + half * VSP_BLOCK_BYTES, errors);
        for (int i = 0; i < VSP_BLOCK_SAMPLES; i++) {
            total->squares[plane] += errors[i] * shares[i] * errors[i] * shares[i];
        }
    }
}

/* Over red, green, blue and alpha. Interpolation averages half of chroma's error away, and of a mask's. */
static double mean_square(const vsp_frame *frame, const tally *total) {
    double squares = total->squares[VSP_PLANE_A] +
                     2 * (total->squares[VSP_PLANE_MASK] + total->squares[VSP_PLANE_MASK + 1]);
    double covered = frame->chroma_shift_x + frame->chroma_shift_y > 1 ? 2 : 1;
    for (int i = 0; i < 9; i++) {
        int plane = i % 3;
        squares += total->squares[plane] * frame->matrix[i] * frame->matrix[i] *
                   (plane == VSP_PLANE_Y ? 1 : covered);
    }
    return squares / (4 * (double)VSP_MAX(total->pixels, 1));
}

bool vsp_pairs_compress(const vsp_frame *frame, vsp_texture_format format, uint8_t *blocks) {
    tally total = {0};
    for (vsp_pair pair = 0; pair < vsp_pair_count(frame); pair++) {
        vsp_rect part = vsp_pair_part(frame, frame->stored_bounds, pair, format);
        for (int32_t y = part.y; y < part.y + part.height; y += SIDE) {
            for (int32_t x = part.x; x < part.x + part.width; x += SIDE, blocks += 2 * VSP_BLOCK_BYTES) {
                compress_block(frame, pair, (vsp_rect){x, y, SIDE, SIDE}, format, blocks, &total);
            }
        }
    }
    return mean_square(frame, &total) <= MAX_MEAN_SQUARE;
}
