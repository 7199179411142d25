#include "gl/model.h"

#include <math.h>

canvas_point model_unplace(const vsp_gl_placement *at, const vsp_gl_camera *camera, double x, double y) {
    if (camera && camera->has_matrix) {
        const float *m = camera->matrix;
        double determinant = (double)m[0] * m[3] - (double)m[1] * m[2];
        double across = x - m[4];
        x = (across * m[3] - (y - m[5]) * m[2]) / determinant;
        y = ((y - m[5]) * m[0] - across * m[1]) / determinant;
    }
    double dx = x - at->x;
    double dy = y - at->y;
    double angle = at->rotation;
    return (canvas_point){
        (dx * cos(angle) + dy * sin(angle)) / (at->flip_x ? -at->scale_x : at->scale_x) + at->pivot_x,
        (dy * cos(angle) - dx * sin(angle)) / (at->flip_y ? -at->scale_y : at->scale_y) + at->pivot_y};
}

void model_sample(const image *canvas, canvas_point point, bool is_nearest, double color[4]) {
    double u = is_nearest ? floor(point.x) : point.x - 0.5;
    double v = is_nearest ? floor(point.y) : point.y - 0.5;
    memset(color, 0, 4 * sizeof *color);
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(u) + i % 2;
        int row = (int)floor(v) + i / 2;
        bool is_inside = column >= 0 && row >= 0 && column < canvas->width && row < canvas->height;
        for (int channel = 0; is_inside && channel < 4; channel++) {
            color[channel] +=
                pixel_at(canvas, column, row)[channel] * (1 - fabs(u - column)) * (1 - fabs(v - row));
        }
    }
}

static double blended(const vsp_gl_placement *at, const double color[4], int channel, double behind) {
    double opacity = at->has_tint ? at->tint[3] : 1;
    double alpha = color[3] / 255 * opacity;
    double hidden = at->additive ? 0 : alpha;
    if (channel == 3) {
        return at->blend == VSP_GL_BLEND_MULTIPLY ? behind : hidden + behind * (1 - hidden);
    }
    double tinted = color[channel] / 255 * opacity * (at->has_tint ? at->tint[channel] : 1);
    double own = tinted + (at->flash[channel] * alpha - tinted) * at->flash[3];
    switch (at->blend) {
    case VSP_GL_BLEND_MULTIPLY:
        return behind * own + behind * (1 - alpha);
    case VSP_GL_BLEND_SCREEN:
        return 1 - (1 - behind) * (1 - own);
    default:
        return fmin(1, own + behind * (1 - hidden));
    }
}

int model_draw(image *screen, int level, int alpha, const vsp_player *player, const vsp_gl_placement *at,
               const vsp_gl_camera *camera) {
    image canvas;
    read_cpu(player, &canvas);
    screen->width = screen->height = SCREEN_SIDE;
    int solid_pixels = 0;
    for (int i = 0; i < SCREEN_SIDE * SCREEN_SIDE; i++) {
        int row = camera && camera->flip_y ? SCREEN_SIDE - 1 - i / SCREEN_SIDE : i / SCREEN_SIDE;
        double x = (i % SCREEN_SIDE + 0.5) * (camera ? camera->width / SCREEN_SIDE : 1);
        double y = (row + 0.5) * (camera ? camera->height / SCREEN_SIDE : 1);
        double color[4];
        model_sample(&canvas, model_unplace(at, camera, x, y), at->nearest, color);
        solid_pixels += color[3] > 254.5;
        for (int channel = 0; channel < 4; channel++) {
            double behind = (channel < 3 ? level : alpha) / 255.0;
            screen->pixels[4 * i + channel] = (uint8_t)lround(255 * blended(at, color, channel, behind));
        }
    }
    return solid_pixels;
}

vsp_player *model_start(int number, bool skip_state_restore) {
    test_clip *built = TEST_CLIP(.frame_count = 6, .lossless = true, .paint = paint_disc);
    vsp_player *player = stage_loop(stage_open_clip(built, &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER)), 2);
    stage_start(
        &VSP_GL_OPTIONS(.target = both_targets[number > 0], .skip_state_restore = skip_state_restore));
    stage_step(1);
    if (number == 2) {
        assert_done(vsp_player_play(player, NULL, &VSP_PLAY(.fade_ns = 2 * (int64_t)FRAME_NS), &stage.error));
        stage_step(1);
        assert_non_null(vsp_player_get_view(player)->fade_frame);
    }
    return player;
}
