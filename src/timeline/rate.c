#include "timeline/rate.h"

#include "base/numbers.h"

static const double fraction_unit = 4294967296.0;

void vsp_rate_set(vsp_rate *rate, double factor) {
    double scaled = (factor > 0 ? VSP_MIN(factor, VSP_MAX_RATE) : 0) * fraction_unit;
    /* Rounded up, so that ten steps at 0.1 do not stop a nanosecond short of one step at 1. */
    uint64_t fixed = (uint64_t)scaled;
    fixed += (double)fixed < scaled;
    rate->whole = (uint32_t)(fixed >> 32);
    rate->fraction = (uint32_t)fixed;
}

double vsp_rate_get(const vsp_rate *rate) {
    return rate->whole + rate->fraction / fraction_unit;
}

int64_t vsp_rate_apply(vsp_rate *rate, int64_t step_ns) {
    uint64_t step = (uint64_t)VSP_CLAMP(step_ns, 0, VSP_MAX_STEP_NS);
    uint64_t low = (step & UINT32_MAX) * rate->fraction + rate->carry;
    rate->carry = (uint32_t)low;
    return (int64_t)(step * rate->whole + (step >> 32) * rate->fraction + (low >> 32));
}

int64_t vsp_seconds_to_ns(double seconds) {
    const double limit = 9e9; /* Seconds that fit in 64 bits of nanoseconds. */
    if (!(seconds > 0 || seconds < 0)) {
        return 0;
    }
    return (int64_t)(VSP_CLAMP(seconds, -limit, limit) * 1e9 + (seconds > 0 ? 0.5 : -0.5));
}
