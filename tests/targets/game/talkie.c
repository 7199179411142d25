/* Plays sound.webm, which starts with a tone at half of full scale, and exits with 0 if that is heard. Like
 * game.c, it uses no C library. */
#include <vsprite/audio.h>

#ifdef _MSC_VER
int _fltused; /* The C library would define it. NOLINT(bugprone-reserved-identifier) */
#endif

enum {
    STEPS = 40,
    STEP_NS = 10000000,
    STEP_SAMPLES = 480 /* At the default rate. */
};

static float mean_power(vsp_engine *engine, vsp_sound *sound) {
    static float samples[STEP_SAMPLES];
    float sum = 0;
    for (int step = 0; step < STEPS; step++) {
        vsp_engine_update(engine, step > 0 ? STEP_NS : 0);
        vsp_sound_read(sound, samples, STEP_SAMPLES);
        for (int i = 0; i < STEP_SAMPLES; i++) {
            sum += samples[i] * samples[i];
        }
    }
    return sum / (STEPS * STEP_SAMPLES);
}

int main(void) {
    static const vsp_sound_options mono = {.size = sizeof mono, .channels = 1};
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = vsp_player_create(vsp_clip_open_file(engine, "sound.webm", NULL, NULL), NULL, NULL);
    vsp_sound *sound = vsp_sound_create(player, &mono, NULL);
    float power = vsp_player_play(player, NULL, NULL, NULL) ? mean_power(engine, sound) : 0;
    vsp_sound_release(sound);
    vsp_engine_destroy(engine);
    return power > 0.11F && power < 0.14F ? 0 : 1;
}
