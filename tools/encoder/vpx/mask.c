/* Fits a mask to the half-size plane that holds it, which the player reads bilinearly. */
#include "plane.h"

void fit_mask(void) {
    plane whole = plane_new((size_t)given.shown_width, (size_t)given.shown_height), stored = whole;
    if (given.width != given.shown_width || given.height != given.shown_height) {
        stored = plane_new((size_t)given.width, (size_t)given.height);
    }
    uint8_t *levels = stack_take(plane_area(whole));
    for (size_t mark = stack_mark(); get(levels, plane_area(whole), true); stack_release(mark)) {
        for (size_t i = 0; i < plane_area(whole); i++) {
            whole.at[i] = levels[i];
        }
        if (stored.at != whole.at) {
            plane_resize(whole, stored);
        }
        plane half = plane_halve(stored), fit = plane_halve(stored);
        plane_sharpen(fit);
        take_fit_between_ends(half, fit);
        for (size_t i = 0; i < plane_area(half); i++) {
            levels[i] = to_level(half.at[i]);
        }
        put(levels, plane_area(half));
        flush();
    }
}
