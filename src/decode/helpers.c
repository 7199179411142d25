#include "decode/helpers.h"

#include "base/numbers.h"
#include "codec/stream.h"

enum {
    /* One core keeps up with frames of this size in all, so helpers would only add to their cost. */
    MIN_LOAD_BYTES = 2 * 1000 * 1000,
    /* A smaller frame decodes in about the time that its messages take. */
    MIN_FRAME_BYTES = 64 * 1024,
    /* One is being decoded, while the other is on its way. */
    STEPS_PER_HELPER = 2
};

bool vsp_helpers_are_full(const vsp_helpers *helpers) {
    return helpers && !helpers->is_blocked && helpers->steps_out >= STEPS_PER_HELPER * helpers->count;
}

static void count_references(const vsp_helpers *helpers, vsp_helped *helped, vsp_part part,
                             int64_t size_bytes) {
    vsp_heap_count(helpers->pool->store->heap, VSP_MEMORY_LIBVPX, size_bytes - helped->reference_bytes[part]);
    helped->reference_bytes[part] = size_bytes;
}

static void take_back(vsp_helpers *helpers, vsp_helped *helped, vsp_part part) {
    if (helped->parts >> part & 1) {
        vsp_remote_end(&helpers->post, helped->helpers[part], helped->name, 1U << part);
        count_references(helpers, helped, part, 0);
        helped->parts &= ~(1U << part);
    }
    if (!helped->parts) {
        vsp_list_remove(&helped->in_helpers);
    }
}

static bool is_worth_sending(const vsp_helpers *helpers, const vsp_pooled_decoder *decoder) {
    int64_t load_bytes = 0;
    VSP_EACH (const vsp_pooled_decoder, each, &helpers->pool->decoders, in_pool) {
        load_bytes += each->clip->frame_bytes;
    }
    return !helpers->is_blocked && decoder->clip->frame_bytes >= MIN_FRAME_BYTES &&
           load_bytes >= MIN_LOAD_BYTES;
}

/* While there are helpers to spare, colour and alpha run side by side. Otherwise they share their messages.
 */
static int32_t choose_helper(const vsp_helpers *helpers, const vsp_helped *helped, vsp_part part) {
    if (helpers->pool->count >= helpers->count && (helped->parts >> !part & 1)) {
        return helped->helpers[!part];
    }
    int64_t loads[VSP_MAX_HELPERS] = {0};
    VSP_EACH (const vsp_pooled_decoder, each, &helpers->decoders, helped.in_helpers) {
        for (vsp_part other = 0; other < VSP_PARTS; other++) {
            loads[each->helped.helpers[other]] +=
                each->helped.parts >> other & 1 ? each->clip->frame_bytes : 0;
        }
    }
    int32_t least = 0;
    for (int32_t helper = 1; helper < helpers->count; helper++) {
        least = loads[helper] < loads[least] ? helper : least;
    }
    return least;
}

/* Returns whether this part of the step is for a helper. */
static bool place_part(vsp_helpers *helpers, vsp_pooled_decoder *decoder, vsp_part part) {
    vsp_helped *helped = &decoder->helped;
    vsp_feed step = vsp_decoder_get_feed(decoder->codec, part);
    if (step.packet_count == 0 || vsp_track_key_frame(step.stream->track, step.frame) < 0) {
        return false;
    }
    bool is_key = step.packets[0].flags & VSP_PACKET_KEY;
    if (is_key && !is_worth_sending(helpers, decoder)) {
        take_back(helpers, helped, part);
    } else if (is_key && !(helped->parts >> part & 1)) {
        if (!helped->parts) {
            helped->name = ++helpers->last_name;
            vsp_list_append(&helpers->decoders, &helped->in_helpers);
        }
        helped->helpers[part] = choose_helper(helpers, helped, part);
        helped->parts |= 1U << part;
    }
    return helped->parts >> part & 1;
}

void vsp_helpers_take(vsp_helpers *helpers, vsp_pooled_decoder *decoder) {
    if (!helpers || !decoder) {
        return;
    }
    unsigned parts_for[VSP_MAX_HELPERS] = {0};
    for (vsp_part part = 0; part < VSP_PARTS; part++) {
        if ((decoder->waiting_parts >> part & 1) && place_part(helpers, decoder, part)) {
            parts_for[decoder->helped.helpers[part]] |= 1U << part;
            decoder->waiting_parts &= ~(1U << part);
        }
    }
    vsp_lock_release(helpers->pool->store->lock);
    for (int32_t helper = 0; helper < helpers->count; helper++) {
        if (parts_for[helper]) {
            vsp_remote_send(&helpers->post, helper, decoder->helped.name, decoder->codec, parts_for[helper]);
            decoder->running_parts++;
        }
    }
    vsp_lock_acquire(helpers->pool->store->lock);
    helpers->steps_out += decoder->running_parts > 0;
}

static void end_step(vsp_helpers *helpers, vsp_pooled_decoder *decoder) {
    helpers->steps_out--;
    vsp_list_append(helpers->finished_steps, &decoder->in_shared_steps);
}

void vsp_helpers_hear(vsp_helpers *helpers) {
    vsp_remote_answer answer;
    helpers->post.read(&answer, sizeof answer);
    /* One that was recalled has no name any more, or another. */
    VSP_EACH (vsp_pooled_decoder, decoder, &helpers->decoders, helped.in_helpers) {
        if (decoder->helped.name != answer.name) {
            continue;
        }
        vsp_lock_release(helpers->pool->store->lock);
        vsp_remote_receive(&helpers->post, &answer, decoder->codec);
        vsp_lock_acquire(helpers->pool->store->lock);
        for (vsp_part part = 0; part < VSP_PARTS; part++) {
            if (answer.parts >> part & 1) {
                count_references(helpers, &decoder->helped, part, answer.peak_bytes[part]);
            }
        }
        if (--decoder->running_parts == 0) {
            end_step(helpers, decoder);
        }
    }
}

void vsp_helpers_forget(vsp_helpers *helpers, vsp_pooled_decoder *decoder) {
    if (!helpers || !decoder->helped.parts) {
        return;
    }
    for (vsp_part part = 0; part < VSP_PARTS; part++) {
        take_back(helpers, &decoder->helped, part);
    }
    if (decoder->running_parts > 0) {
        decoder->running_parts = 0;
        end_step(helpers, decoder);
    }
}

static bool is_awaited(const vsp_pooled_decoder *decoder) {
    VSP_EACH (const vsp_request, request, &decoder->parked_requests, in_parked) {
        if (request->terms.is_awaited) {
            return true;
        }
    }
    return false;
}

bool vsp_helpers_recall(vsp_helpers *helpers) {
    int32_t steps_out = helpers ? helpers->steps_out : 0;
    for (int takes_any = 0; steps_out > 0 && helpers->steps_out == steps_out; takes_any++) {
        VSP_EACH (vsp_pooled_decoder, decoder, &helpers->decoders, helped.in_helpers) {
            if (decoder->running_parts > 0 && (takes_any || is_awaited(decoder))) {
                vsp_helpers_forget(helpers, decoder);
                vsp_decoder_pool_rewind(decoder);
            }
        }
    }
    return steps_out > 0;
}
