/* The NEON intrinsics of libvpx's 8-bit decoders as WebAssembly SIMD, for which libvpx has no code.
 *
 * SIMDe is the usual way, but with Debian 12's Emscripten it falls back on scalar code, and decodes at a
 * tenth of this speed or less. Here a 64-bit vector is a 128-bit one whose upper half may hold anything.
 * Every argument that NEON wants constant becomes so by inlining. */
#ifndef VSP_WASM_ARM_NEON_H
#define VSP_WASM_ARM_NEON_H

#include <stdint.h>
#include <wasm_simd128.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of names. */
#define NEON static inline __attribute__((always_inline))
#define AS(t, a) ((neon_##t)(a))
#define WASM(t, operation, a, b) AS(t, wasm_##operation((v128_t)(a), (v128_t)(b)))
#define LANES(a) ((int)(sizeof(a) / sizeof((a)[0])))
#define EACH_LANE(count) _Pragma("unroll") for (int i = 0; i < (count); i++)

#define TYPES(t, base, half, whole) \
    typedef base##_t neon_lane_##t; \
    typedef base##_t neon_##t __attribute__((vector_size(16))); \
    typedef neon_##t base##x##half##_t, base##x##whole##_t; \
    typedef struct { neon_##t val[2]; } neon_##t##x2, base##x##half##x2_t, base##x##whole##x2_t; \
    typedef struct { neon_##t val[3]; } neon_##t##x3, base##x##half##x3_t, base##x##whole##x3_t; \
    typedef struct { neon_##t val[4]; } neon_##t##x4, base##x##half##x4_t, base##x##whole##x4_t;
TYPES(s8, int8, 8, 16) TYPES(s16, int16, 4, 8) TYPES(s32, int32, 2, 4) TYPES(s64, int64, 1, 2)
TYPES(u8, uint8, 8, 16) TYPES(u16, uint16, 4, 8) TYPES(u32, uint32, 2, 4) TYPES(u64, uint64, 1, 2)
#define EACH_TYPE(X) X(s8) X(s16) X(s32) X(s64) X(u8) X(u16) X(u32) X(u64)

/* Defines vNAME and vNAMEq, which are the same here. */
#define BOTH(result, name, suffix, parameters, value) \
    NEON neon_##result name##_##suffix parameters { return value; } \
    NEON neon_##result name##q_##suffix parameters { return value; }
#define UNARY(name, t, value) BOTH(t, name, t, (neon_##t a), AS(t, value))
#define BINARY(name, t, value) BOTH(t, name, t, (neon_##t a, neon_##t b), AS(t, value))
#define SHIFT(name, t, value) BOTH(t, name, n_##t, (neon_##t a, int n), AS(t, value))

#define REINTERPRET(to, from) BOTH(to, vreinterpret, to##_##from, (neon_##from a), AS(to, a))
#define REINTERPRETS(t) REINTERPRET(t, s8) REINTERPRET(t, s16) REINTERPRET(t, s32) REINTERPRET(t, s64) \
    REINTERPRET(t, u8) REINTERPRET(t, u16) REINTERPRET(t, u32) REINTERPRET(t, u64)
EACH_TYPE(REINTERPRETS)

/* Memory and single lanes. libvpx passes pointers that are not aligned for their type. */
#define LANE_ACCESS(q, t) \
    NEON neon_lane_##t vget##q##_lane_##t(neon_##t a, int lane) { return a[lane]; } \
    NEON neon_##t vset##q##_lane_##t(neon_lane_##t value, neon_##t a, int lane) { a[lane] = value; return a; } \
    NEON neon_##t vld1##q##_lane_##t(const void *from, neon_##t a, int lane) { \
        neon_lane_##t value; __builtin_memcpy(&value, from, sizeof value); a[lane] = value; return a; } \
    NEON void vst1##q##_lane_##t(void *to, neon_##t a, int lane) { \
        neon_lane_##t value = a[lane]; __builtin_memcpy(to, &value, sizeof value); }
#define INTERLEAVED_LANE(count, t) \
    NEON neon_##t##x##count vld##count##_lane_##t(const neon_lane_##t *from, neon_##t##x##count a, int lane) { \
        EACH_LANE(count) { a.val[i][lane] = from[i]; } return a; } \
    NEON void vst##count##_lane_##t(neon_lane_##t *to, neon_##t##x##count a, int lane) { \
        EACH_LANE(count) { to[i] = a.val[i][lane]; } }
#define MOVES(t) LANE_ACCESS(, t) LANE_ACCESS(q, t) \
    NEON neon_##t vld1q_##t(const void *from) { return AS(t, wasm_v128_load(from)); } \
    NEON neon_##t vld1_##t(const void *from) { return AS(t, wasm_v128_load64_zero(from)); } \
    NEON void vst1q_##t(void *to, neon_##t a) { wasm_v128_store(to, (v128_t)a); } \
    NEON void vst1_##t(void *to, neon_##t a) { wasm_v128_store64_lane(to, (v128_t)a, 0); } \
    NEON neon_##t vget_low_##t(neon_##t a) { return a; } \
    NEON neon_##t vget_high_##t(neon_##t a) { return AS(t, wasm_i64x2_shuffle((v128_t)a, (v128_t)a, 1, 1)); } \
    NEON neon_##t vcombine_##t(neon_##t a, neon_##t b) { \
        return AS(t, wasm_i64x2_shuffle((v128_t)a, (v128_t)b, 0, 2)); } \
    NEON neon_##t vcreate_##t(uint64_t bits) { return AS(t, ((neon_u64){bits, bits})); } \
    BOTH(t, vdup, n_##t, (neon_lane_##t value), (neon_##t){0} + value) \
    BOTH(t, vdup, lane_##t, (neon_##t a, int lane), vdup_n_##t(a[lane])) \
    BOTH(t, vld1, dup_##t, (const neon_lane_##t *from), vdup_n_##t(*from))
EACH_TYPE(MOVES)
INTERLEAVED_LANE(2, u8) INTERLEAVED_LANE(3, u8) INTERLEAVED_LANE(4, u8)

/* Lane by lane. Sums and products wrap, which C promises only of unsigned lanes. */
#define ARITHMETIC(t, u) \
    BINARY(vadd, t, AS(u, a) + AS(u, b)) BINARY(vsub, t, AS(u, a) - AS(u, b)) BINARY(vmul, t, AS(u, a) * AS(u, b)) \
    BINARY(vand, t, a & b) BINARY(vorr, t, a | b) BINARY(veor, t, a ^ b) BINARY(vbic, t, a & ~b) \
    BINARY(vcge, t, a >= b) BINARY(vcgt, t, a > b) BINARY(vcle, t, a <= b) UNARY(vneg, t, -AS(u, a)) \
    SHIFT(vshl, t, AS(u, a) << n) SHIFT(vshr, t, a >> n) SHIFT(vrshr, t, (a >> n) + (a >> (n - 1) & 1)) \
    BOTH(t, vrsra, n_##t, (neon_##t a, neon_##t b, int n), vadd_##t(a, vrshr_n_##t(b, n))) \
    BOTH(t, vbsl, t, (neon_##u mask, neon_##t a, neon_##t b), (a & AS(t, mask)) | (b & ~AS(t, mask))) \
    BOTH(t, vmul, n_##t, (neon_##t a, neon_lane_##t b), vmul_##t(a, vdup_n_##t(b))) \
    BOTH(t, vmul, lane_##t, (neon_##t a, neon_##t b, int lane), vmul_n_##t(a, b[lane])) \
    BOTH(t, vmla, lane_##t, (neon_##t sum, neon_##t a, neon_##t b, int lane), vadd_##t(sum, vmul_n_##t(a, b[lane])))
#define BOTH_SIGNS(X, bits) X(s##bits, u##bits) X(u##bits, u##bits)
BOTH_SIGNS(ARITHMETIC, 8) BOTH_SIGNS(ARITHMETIC, 16) BOTH_SIGNS(ARITHMETIC, 32) BOTH_SIGNS(ARITHMETIC, 64)

#define CLAMPING(t, wasm) \
    BINARY(vqadd, t, WASM(t, wasm##_add_sat, a, b)) BINARY(vqsub, t, WASM(t, wasm##_sub_sat, a, b)) \
    BINARY(vmin, t, WASM(t, wasm##_min, a, b)) BINARY(vmax, t, WASM(t, wasm##_max, a, b))
CLAMPING(s8, i8x16) CLAMPING(u8, u8x16) CLAMPING(s16, i16x8) CLAMPING(u16, u16x8)
UNARY(vabs, s8, wasm_i8x16_abs((v128_t)a)) UNARY(vabs, s16, wasm_i16x8_abs((v128_t)a))
BINARY(vabd, u8, vqsub_u8(a, b) | vqsub_u8(b, a))
BINARY(vrhadd, u8, WASM(u8, u8x16_avgr, a, b))
BINARY(vhadd, u8, vrhadd_u8(a, b) - ((a ^ b) & 1))
BOTH(s16, vqrdmulh, n_s16, (neon_s16 a, int16_t b), WASM(s16, i16x8_q15mulr_sat, a, vdup_n_s16(b)))
BOTH(s16, vqrdmulh, lane_s16, (neon_s16 a, neon_s16 b, int lane), vqrdmulh_n_s16(a, b[lane]))
BOTH(s16, vqdmulh, n_s16, (neon_s16 a, int16_t b),
     WASM(s16, i16x8_narrow_i32x4, WASM(s32, i32x4_extmul_low_i16x8, a, vdup_n_s16(b)) >> 15,
          WASM(s32, i32x4_extmul_high_i16x8, a, vdup_n_s16(b)) >> 15))
BOTH(u16, vqshlu, n_s16, (neon_s16 a, int n),
     AS(u16, vmax_s16(a, vdup_n_s16(0))) << n | AS(u16, a > vdup_n_s16((int16_t)(0xFFFF >> n))))

/* Interleaving. The compiler leaves WebAssembly's own shuffles as they are, so a browser finds its processor's
 * instruction for them. Few have one for a transpose, so that works on lanes of twice the width. */
#define SHUFFLE(bits, a, b, ...) SHUFFLE_##bits((v128_t)(a), (v128_t)(b), __VA_ARGS__)
#define SHUFFLE_8 wasm_i8x16_shuffle
#define SHUFFLE_16 wasm_i16x8_shuffle
#define SHUFFLE_32 wasm_i32x4_shuffle
#define ZIP_32(i, count) i, (i) + (count), (i) + 1, (i) + 1 + (count)
#define ZIP_16(i, count) ZIP_32(i, count), ZIP_32((i) + 2, count)
#define ZIP_8(i, count) ZIP_16(i, count), ZIP_16((i) + 4, count)
#define EVEN_32(i) i, (i) + 2, (i) + 4, (i) + 6
#define EVEN_16(i) EVEN_32(i), EVEN_32((i) + 8)
#define EVEN_8(i) EVEN_16(i), EVEN_16((i) + 16)
#define PAIR(name, t, first, second) \
    NEON neon_##t##x2 name##_##t(neon_##t a, neon_##t b) { return (neon_##t##x2){{AS(t, first), AS(t, second)}}; }
#define PERMUTES(t, bits, count, wide) \
    PAIR(vzipq, t, SHUFFLE(bits, a, b, ZIP_##bits(0, count)), SHUFFLE(bits, a, b, ZIP_##bits((count) / 2, count))) \
    PAIR(vuzpq, t, SHUFFLE(bits, a, b, EVEN_##bits(0)), SHUFFLE(bits, a, b, EVEN_##bits(1))) \
    PAIR(vtrnq, t, (AS(wide, a) & (neon_lane_u##bits)-1) | AS(wide, b) << (bits), \
         AS(wide, a) >> (bits) | (AS(wide, b) & ~vdup_n_##wide((neon_lane_u##bits)-1))) \
    PAIR(vtrn, t, vtrnq_##t(a, b).val[0], vtrnq_##t(a, b).val[1]) \
    PAIR(vzip, t, vzipq_##t(a, b).val[0], vget_high_##t(vzipq_##t(a, b).val[0])) \
    PAIR(vuzp, t, vuzpq_##t(vcombine_##t(a, b), a).val[0], vuzpq_##t(vcombine_##t(a, b), a).val[1]) \
    NEON neon_##t vpadd_##t(neon_##t a, neon_##t b) { return vadd_##t(vuzp_##t(a, b).val[0], vuzp_##t(a, b).val[1]); } \
    NEON neon_##t##x2 vld2q_##t(const neon_lane_##t *from) { \
        return vuzpq_##t(vld1q_##t(from), vld1q_##t(from + (count))); } \
    NEON void vst2q_##t(neon_lane_##t *to, neon_##t##x2 a) { \
        EACH_LANE(2) { vst1q_##t(to + i * (count), vzipq_##t(a.val[0], a.val[1]).val[i]); } }
PERMUTES(s8, 8, 16, u16) PERMUTES(s16, 16, 8, u32) PERMUTES(s32, 32, 4, u64)
PERMUTES(u8, 8, 16, u16) PERMUTES(u16, 16, 8, u32) PERMUTES(u32, 32, 4, u64)
NEON neon_u8x4 vld4_u8(const uint8_t *from) {
    neon_u8x2 pairs = vld2q_u8(from), even = vuzpq_u8(pairs.val[0], pairs.val[0]);
    neon_u8x2 odd = vuzpq_u8(pairs.val[1], pairs.val[1]);
    return (neon_u8x4){{even.val[0], odd.val[0], even.val[1], odd.val[1]}};
}
UNARY(vrev64, u8, SHUFFLE(8, a, a, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8))
#define NEON_FOUR(n) n, (n) + 1, (n) + 2, (n) + 3
#define vextq_u8(a, b, n) \
    AS(u8, SHUFFLE(8, a, b, NEON_FOUR(n), NEON_FOUR((n) + 4), NEON_FOUR((n) + 8), NEON_FOUR((n) + 12)))
NEON neon_u8 vext_u8(neon_u8 a, neon_u8 b, int n) {
    return n ? AS(u8, AS(u64, a) >> 8 * n | AS(u64, b) << (64 - 8 * n)) : a;
}

/* Between a type and the one of twice its width. */
#define WIDENS(t, wide, extend) \
    NEON neon_##wide vmovl_##t(neon_##t a) { return AS(wide, wasm_##extend((v128_t)a)); }
WIDENS(s8, s16, i16x8_extend_low_i8x16) WIDENS(s16, s32, i32x4_extend_low_i16x8)
WIDENS(u8, u16, u16x8_extend_low_u8x16) WIDENS(u16, u32, u32x4_extend_low_u16x8)
WIDENS(s32, s64, i64x2_extend_low_i32x4) WIDENS(u32, u64, u64x2_extend_low_u32x4)
#define LONG_PRODUCT(t, wide) \
    NEON neon_##wide vmull_##t(neon_##t a, neon_##t b) { return vmul_##wide(vmovl_##t(a), vmovl_##t(b)); }
LONG_PRODUCT(s8, s16) LONG_PRODUCT(u8, u16) LONG_PRODUCT(u16, u32) LONG_PRODUCT(s32, s64) LONG_PRODUCT(u32, u64)
/* A dot product with zeros in every other place is far cheaper than a product of 32-bit lanes. */
NEON neon_s32 vmull_s16(neon_s16 a, neon_s16 b) {
    return WASM(s32, i32x4_dot_i16x8, vmovl_u16(AS(u16, a)), vmovl_u16(AS(u16, b)));
}
#define ACCUMULATES(name, t, wide, add) \
    NEON neon_##wide name##_##t(neon_##wide sum, neon_##t a, neon_##t b) { return add##_##wide(sum, vmull_##t(a, b)); } \
    NEON neon_##wide name##_n_##t(neon_##wide sum, neon_##t a, neon_lane_##t b) { \
        return name##_##t(sum, a, vdup_n_##t(b)); } \
    NEON neon_##wide name##_lane_##t(neon_##wide sum, neon_##t a, neon_##t b, int lane) { \
        return name##_n_##t(sum, a, b[lane]); }
#define WIDTHS(t, wide, bits) ACCUMULATES(vmlal, t, wide, vadd) ACCUMULATES(vmlsl, t, wide, vsub) \
    NEON neon_##wide vmull_n_##t(neon_##t a, neon_lane_##t b) { return vmull_##t(a, vdup_n_##t(b)); } \
    NEON neon_##wide vmull_lane_##t(neon_##t a, neon_##t b, int lane) { return vmull_n_##t(a, b[lane]); } \
    NEON neon_##wide vaddw_##t(neon_##wide a, neon_##t b) { return vadd_##wide(a, vmovl_##t(b)); } \
    NEON neon_##wide vsubw_##t(neon_##wide a, neon_##t b) { return vsub_##wide(a, vmovl_##t(b)); } \
    NEON neon_##wide vaddl_##t(neon_##t a, neon_##t b) { return vaddw_##t(vmovl_##t(a), b); } \
    NEON neon_##wide vsubl_##t(neon_##t a, neon_##t b) { return vsubw_##t(vmovl_##t(a), b); } \
    NEON neon_##wide vshll_n_##t(neon_##t a, int n) { return vshl_n_##wide(vmovl_##t(a), n); } \
    BOTH(wide, vpaddl, t, (neon_##t a), (vshl_n_##wide(AS(wide, a), bits) >> (bits)) + (AS(wide, a) >> (bits))) \
    BOTH(wide, vpadal, t, (neon_##wide sum, neon_##t a), vadd_##wide(sum, vpaddl_##t(a))) \
    NEON neon_##t vmovn_##wide(neon_##wide a) { return vuzpq_##t(AS(t, a), AS(t, a)).val[0]; } \
    NEON neon_##t vshrn_n_##wide(neon_##wide a, int n) { return vmovn_##wide(a >> n); } \
    NEON neon_##t vrshrn_n_##wide(neon_##wide a, int n) { /* A carry out of the top is dropped anyway. */ \
        return vshrn_n_##wide(vadd_##wide(a, vdup_n_##wide(1) << (n - 1)), n); }
WIDTHS(s8, s16, 8) WIDTHS(s16, s32, 16) WIDTHS(s32, s64, 32)
WIDTHS(u8, u16, 8) WIDTHS(u16, u32, 16) WIDTHS(u32, u64, 32)

NEON neon_s8 vqmovn_s16(neon_s16 a) { return WASM(s8, i8x16_narrow_i16x8, a, a); }
NEON neon_u8 vqmovun_s16(neon_s16 a) { return WASM(u8, u8x16_narrow_i16x8, a, a); }
NEON neon_s8 vqshrn_n_s16(neon_s16 a, int n) { return vqmovn_s16(a >> n); }
/* Where the rounding saturates, the result is clamped to 255 anyway, if n is 7 or less. */
NEON neon_u8 vqrshrun_n_s16(neon_s16 a, int n) {
    return vqmovun_s16(n <= 7 ? vqadd_s16(a, vdup_n_s16(1) << (n - 1)) >> n : vrshr_n_s16(a, n));
}
NEON neon_u8 vqrshrn_n_u16(neon_u16 a, int n) {
    return vqmovun_s16(AS(s16, vqadd_u16(a, vdup_n_u16(1) << (n - 1)) >> n));
}
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
