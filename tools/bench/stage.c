#include "stage.h"

#include "driver.h"
#include "painter.h"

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

void stage_warm_up(const stage *setup) {
    stage_tick(setup, setup->player->methods->warm_up_loops * stage_ticks_in_loop(setup));
}
