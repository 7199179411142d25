#include "stage.h"

#include "driver.h"
#include "ours.h"
#include "painter.h"

enum {
    MOST_SETTLING_LOOPS = 20
};

void stage_start(const stage *setup, clockid_t driver_clock, bool rasterising) {
    if (setup->player->draws) {
        driver_start();
        painter_start();
        driver_use_clock(driver_clock);
        driver_set_rasterising(rasterising);
    }
    setup->player->methods->start(setup->player, setup->played);
}

void stage_draw(const stage *setup) {
    if (setup->player->draws) {
        painter_begin_frame();
        setup->player->methods->draw();
        painter_end_frame();
    }
}

void stage_tick(const stage *setup, int count) {
    for (int tick = 0; tick < count; tick++) {
        setup->player->methods->update(TICK_NS);
        stage_draw(setup);
    }
}

int stage_ticks_in_loop(const stage *setup) {
    return setup->played->frame_count * TICKS_PER_FRAME;
}

void stage_settle(const stage *setup) {
    for (int loop = 0; ours_gl_stats().frames_to_compress > 0; loop++) {
        if (loop == MOST_SETTLING_LOOPS) {
            die("the renderer's cache has not settled after %d loops", loop);
        }
        stage_tick(setup, stage_ticks_in_loop(setup));
    }
}

void stage_warm_up(const stage *setup) {
    stage_tick(setup, setup->player->methods->warm_up_loops * stage_ticks_in_loop(setup));
    stage_settle(setup);
}
