/* Turns a run of pixels in one row of a frame into RGBA. Every kernel does the same 16-bit arithmetic, and
 * so gives the same bytes:
 *
 *     chroma = bilinear, times -128               (so that it fills a signed 16-bit value)
 *     level  = (256 Y * luma >> 16) + (Cb * cb >> 16) + (Cr * cr >> 16) + bias, clamped   (in sixteenths)
 *     out    = (level * 257 a >> 16) + 9 >> 4     when it multiplies by alpha
 *            = min(level + 8 >> 4, limit)         when it does not
 *
 * The two last lines agree where a is 255. libyuv is not used because it caps the weight of Cb at 2, which
 * puts a saturated BT.709 blue 12 levels off, and knows only centred chroma. */
#ifndef VSP_COLOR_RUN_H
#define VSP_COLOR_RUN_H

#include <vsprite/vsprite.h>

#ifdef _MSC_VER
#define VSP_ALWAYS_INLINE __forceinline
#else
#define VSP_ALWAYS_INLINE __attribute__((always_inline)) inline
#endif

enum {
    VSP_LEVEL_MAX = 255 * 16,
    VSP_CHROMA_SCALE = -128,
    VSP_BLEND_ONE = 4096 /* The sum of two rows' weights. The high half of a product is then in sixteenths. */
};

typedef enum vsp_alpha_use {
    VSP_ALPHA_MULTIPLIES, /* Straight colour in, premultiplied out. */
    VSP_ALPHA_LIMITS,     /* Premultiplied in and out: the limit is alpha. */
    VSP_ALPHA_MASKS,      /* Straight in and out: the limit is 0 for clear pixels, and otherwise 255. */
    VSP_ALPHA_APART       /* Premultiplied with light: the limit is 255, even where alpha is 0. */
} vsp_alpha_use;

typedef struct vsp_channel_weights {
    uint16_t luma;
    int16_t cb, cr, bias;
} vsp_channel_weights;

/** A frame's colour conversion in fixed point. */
typedef struct vsp_conversion {
    const vsp_frame *frame;
    vsp_channel_weights channels[3];
    int32_t offset_x_quarters, offset_y_quarters;
    uint8_t snap_low, snap_high;
    vsp_alpha_use alpha_use;
} vsp_conversion;

/** Where a pixel reads chroma along one axis: `weight` quarters of sample `index + 1`, and the rest of
 *  sample `index`. Neither is clamped to the plane yet. */
typedef struct vsp_chroma_tap {
    int32_t index, weight;
} vsp_chroma_tap;

/** The starts of the plane rows that one row of pixels reads. */
typedef struct vsp_source_row {
    const uint8_t *luma;
    const uint8_t *alpha; /* NULL: opaque. */
    const uint8_t *chroma_above[2], *chroma_below[2];
    int32_t below_weight; /* In quarters. */
} vsp_source_row;

/** Writes the pixels of `part`, which is in the planes' coordinates and within them. */
typedef void vsp_run_kernel(const vsp_conversion *conversion, vsp_rect part, uint8_t *pixels,
                            size_t stride_bytes);

vsp_run_kernel vsp_run_portable;

/** For the vectors that every processor of this build has: SSE2, NEON or WebAssembly SIMD. NULL if none. */
vsp_run_kernel *vsp_run_find_baseline(void);

/** NULL if this processor or build has no AVX2. */
vsp_run_kernel *vsp_run_find_avx2(void);

/** For stretching: blends two rows of levels, each times 256, into bytes. It has the same three kinds. */
typedef void vsp_blend_kernel(const uint16_t *upper, const uint16_t *lower, uint32_t lower_weight,
                              ptrdiff_t count, uint8_t *levels);
vsp_blend_kernel vsp_blend_portable;
vsp_blend_kernel *vsp_blend_find_baseline(void);
vsp_blend_kernel *vsp_blend_find_avx2(void);

vsp_conversion vsp_run_prepare(const vsp_frame *frame, vsp_alpha_use alpha_use);

vsp_source_row vsp_run_source_row(const vsp_conversion *conversion, int32_t y);

static inline vsp_chroma_tap vsp_run_tap(int32_t pixel, int32_t shift, int32_t offset_quarters) {
    int32_t quarters_plus_one_sample = (pixel * 4 >> shift) + offset_quarters + 4;
    return (vsp_chroma_tap){(quarters_plus_one_sample >> 2) - 1, quarters_plus_one_sample & 3};
}

#endif
