/* Plays clip.webm to its end on the default engine, and exits with 0 if every frame showed a solid centre.
 * It uses no C library, so that clang-cl can build it where Microsoft's is not to be had. */
#include <vsprite/gl.h>

#ifdef _MSC_VER
int _fltused; /* The C library would define it. NOLINT(bugprone-reserved-identifier) */
#endif

static bool plays(vsp_engine *engine) {
    vsp_clip *clip = vsp_clip_open_file(engine, "clip.webm", NULL, NULL);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    if (!vsp_player_play(player, NULL, NULL, NULL) || !vsp_player_wait(player, VSP_FOREVER, NULL)) {
        return false;
    }
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    vsp_engine_set_exact(engine, true);
    for (int32_t frame = 1; frame < info->frame_count; frame++) {
        vsp_engine_update(engine,
                          vsp_clip_get_frame_time(clip, frame) - vsp_clip_get_frame_time(clip, frame - 1));
        if (vsp_player_get_view(player)->frame->index != frame ||
            vsp_player_get_alpha(player, (float)info->width / 2, (float)info->height / 2) < 250) {
            return false;
        }
    }
    return true;
}

int main(void) {
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_error error;
    bool has_renderer = !vsp_gl_create(engine, NULL, NULL, &error) && error.code == VSP_ERROR_ARGUMENT;
    bool played = plays(engine);
    vsp_engine_destroy(engine);
    return has_renderer && played ? 0 : 1;
}
