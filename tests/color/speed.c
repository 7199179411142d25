/* Times the compositor's kernels on a sprite with a soft edge: color_speed [KERNEL PICTURES]
 * With arguments it only draws that many pictures, for a tool that counts instructions. It is no test. */
#include "base/numbers.h"
#include "base/thread.h"
#include "color/run.h"
#include "frames.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* run_portable.c, compiled once more with the vectoriser off. */
vsp_run_kernel run_scalar;

enum {
    WIDTH = 640,
    HEIGHT = 400
};

/* An ellipse that touches the edges, and fades out over the outer fifth of its radius. */
static vsp_frame make_sprite(void) {
    vsp_frame frame =
        frame_of_color((vsp_rect){0, 0, WIDTH, HEIGHT}, (vsp_color_tags){0}, (uint8_t[]){90, 60, 200, 0});
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            double radius = hypot(2.0 * x / WIDTH - 1, 2.0 * y / HEIGHT - 1);
            *frame_sample(&frame, VSP_PLANE_A, x, y) = (uint8_t)(VSP_CLAMP((1 - radius) * 5, 0, 1) * 255);
        }
    }
    return frame;
}

static double best_ms(vsp_run_kernel *kernel, const vsp_conversion *conversion, long pictures) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    int64_t best_ns = INT64_MAX;
    for (long i = 0; i < pictures; i++) {
        int64_t start_ns = vsp_clock_ns();
        kernel(conversion, conversion->frame->area, pixels[0][0], sizeof pixels[0]);
        int64_t spent_ns = vsp_clock_ns() - start_ns;
        best_ns = VSP_MIN(best_ns, spent_ns);
    }
    return (double)best_ns / VSP_NS_PER_MS;
}

int main(int count, char **arguments) {
    const char *names[] = {"scalar", "portable", "baseline", "avx2"};
    vsp_run_kernel *kernels[] = {run_scalar, vsp_run_portable, vsp_run_find_baseline(), vsp_run_find_avx2()};
    vsp_frame frame = make_sprite();
    vsp_conversion conversion = vsp_run_prepare(&frame, VSP_ALPHA_MULTIPLIES);
    for (int i = 0; i < COUNT_OF(kernels); i++) {
        if (kernels[i] && (count < 3 || strcmp(arguments[1], names[i]) == 0)) {
            long pictures = count < 3 ? 300 : strtol(arguments[2], NULL, 10);
            printf("%-8s %.3f ms\n", names[i], best_ms(kernels[i], &conversion, pictures));
        }
    }
    frame_free(&frame);
    return 0;
}
