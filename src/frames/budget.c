#include "frames/budget.h"

#include "base/numbers.h"

enum {
    MARGIN_SHARE = 8
};

static int64_t bytes_of(const vsp_budget *budget, vsp_memory_kind kind) {
    return vsp_heap_bytes(budget->store->heap, kind);
}

int64_t vsp_budget_room(const vsp_budget *budget) {
    VSP_ASSERT_LOCKED(budget->store->lock);
    int64_t unfilled_bytes = budget->store->reserved_bytes - bytes_of(budget, VSP_MEMORY_CACHE) -
                             bytes_of(budget, VSP_MEMORY_WINDOWS) -
                             bytes_of(budget, VSP_MEMORY_RENDERER_OPTIONAL);
    return budget->limit_bytes - vsp_heap_total_bytes(budget->store->heap) - budget->promised_bytes -
           VSP_MAX(unfilled_bytes, 0);
}

int64_t vsp_budget_spare_room(const vsp_budget *budget) {
    return vsp_budget_room(budget) - budget->wanted_bytes - budget->limit_bytes / MARGIN_SHARE;
}

int64_t vsp_budget_greatest_room(const vsp_budget *budget) {
    int64_t held_bytes = bytes_of(budget, VSP_MEMORY_CACHE) + bytes_of(budget, VSP_MEMORY_WINDOWS) +
                         bytes_of(budget, VSP_MEMORY_RENDERER_OPTIONAL);
    return vsp_budget_room(budget) + budget->decoder_bytes +
           VSP_MAX(budget->store->reserved_bytes, held_bytes);
}

bool vsp_budget_is_nearly_full(const vsp_budget *budget) {
    return vsp_budget_room(budget) < budget->limit_bytes / MARGIN_SHARE / 2 ||
           vsp_budget_greatest_room(budget) < (budget->limit_bytes - vsp_budget_fixed_bytes(budget)) / 2;
}

int64_t vsp_budget_fixed_bytes(const vsp_budget *budget) {
    return bytes_of(budget, VSP_MEMORY_CLIPS) + bytes_of(budget, VSP_MEMORY_OTHER) +
           bytes_of(budget, VSP_MEMORY_RENDERER);
}
