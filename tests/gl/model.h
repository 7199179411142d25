/* The batch, worked out on the CPU from the CPU compositor's picture. */
#ifndef VSP_TESTS_GL_MODEL_H
#define VSP_TESTS_GL_MODEL_H

#include "gl/stage.h"

typedef struct canvas_point {
    double x, y;
} canvas_point;

/** Undoes the camera, which may be NULL, and then each step of a placement that has its scales and pivot set.
 */
canvas_point model_unplace(const vsp_gl_placement *at, const vsp_gl_camera *camera, double x, double y);

/** Premultiplied levels, 0 to 255. The canvas is clear outside. */
void model_sample(const image *canvas, canvas_point point, bool is_nearest, double color[4]);

/** Draws a player over a grey screen as the header describes it, but for effects. Returns the solid pixels.
 */
int model_draw(image *screen, int level, int alpha, const vsp_player *player, const vsp_gl_placement *at,
               const vsp_gl_camera *camera);

/** The ways that the batch gets a picture: from a target, from planes, and from two sets of planes that fade.
 */
enum {
    MODEL_CASES = 3
};

/** Starts the renderer of a case, and returns a new player of a soft disc, 64x48, brought up to date. */
vsp_player *model_start(int number, bool skip_state_restore);

/** What a filtered pixel may be off by. */
#define MODEL_TOLERANCE (spy.is_bare ? 12 : 4)

#endif
