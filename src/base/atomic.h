/* A counter that any thread may change. MSVC has C11's atomics only behind an experimental switch. */
#ifndef VSP_BASE_ATOMIC_H
#define VSP_BASE_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

/** Zeroed memory is a counter at 0. Every operation is sequentially consistent. */
typedef struct vsp_atomic {
    _Alignas(8) volatile int64_t value;
} vsp_atomic;

#ifdef _MSC_VER
#include <intrin.h>

static inline int64_t vsp_atomic_load(const vsp_atomic *counter) {
    return _InterlockedCompareExchange64((volatile int64_t *)&counter->value, 0, 0);
}

/* Comparing and exchanging is the one 64-bit operation that MSVC has for every processor. */
static inline int64_t vsp_atomic_add(vsp_atomic *counter, int64_t amount) {
    int64_t seen = 0;
    for (int64_t expected = -1; seen != expected;) {
        expected = seen;
        seen = _InterlockedCompareExchange64(&counter->value, expected + amount, expected);
    }
    return seen + amount;
}

static inline void vsp_atomic_store(vsp_atomic *counter, int64_t value) {
    for (int64_t seen = 0, expected = -1; seen != expected;) {
        expected = seen;
        seen = _InterlockedCompareExchange64(&counter->value, value, expected);
    }
}

static inline bool vsp_atomic_exchange_if(vsp_atomic *counter, int64_t expected, int64_t value) {
    return _InterlockedCompareExchange64(&counter->value, value, expected) == expected;
}
#else
static inline int64_t vsp_atomic_load(const vsp_atomic *counter) {
    return __atomic_load_n(&counter->value, __ATOMIC_SEQ_CST);
}

/** Returns the sum. */
static inline int64_t vsp_atomic_add(vsp_atomic *counter, int64_t amount) {
    return __atomic_add_fetch(&counter->value, amount, __ATOMIC_SEQ_CST);
}

static inline void vsp_atomic_store(vsp_atomic *counter, int64_t value) {
    __atomic_store_n(&counter->value, value, __ATOMIC_SEQ_CST);
}

/** Stores `value` if the counter is `expected`, and returns whether it was. */
static inline bool vsp_atomic_exchange_if(vsp_atomic *counter, int64_t expected, int64_t value) {
    return __atomic_compare_exchange_n(&counter->value, &expected, value, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
}
#endif

#endif
