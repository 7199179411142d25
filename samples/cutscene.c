/* A cutscene with sound, streamed from inside a tar archive. The pictures keep to the audio device's clock.
 */
#include <SDL.h>
#include <stdio.h>
#include <vsprite/audio.h>

enum {
    RATE = 48000,
    CHANNELS = 2,
    DEVICE_SAMPLES = 1024,
    LATENCY_MS = 2 * DEVICE_SAMPLES * 1000 / RATE, /* One buffer plays while the next is filled. */
    TAR_BLOCK_BYTES = 512
};

static bool fail(vsp_error *error, const char *what, const char *cause) {
    snprintf(error->message, sizeof error->message, "%s: %s", what, cause);
    return false;
}

/* A game would look in its own pack's table. In a tar, each file follows a block with its name and size. */
static vsp_clip *open_member(vsp_engine *engine, const char *archive, const char *name, vsp_error *error) {
    SDL_RWops *file = SDL_RWFromFile(archive, "rb");
    if (!file) {
        fail(error, archive, SDL_GetError());
        return NULL;
    }
    char header[TAR_BLOCK_BYTES + 1] = "";
    while (SDL_RWread(file, header, TAR_BLOCK_BYTES, 1) == 1 && SDL_strncmp(header + 257, "ustar", 5) == 0) {
        int64_t offset_bytes = SDL_RWtell(file);
        int64_t size_bytes = (int64_t)(SDL_strtoull(header + 124, NULL, 8) & 077777777777);
        if (SDL_strncmp(header, name, 100) == 0) {
            SDL_RWclose(file);
            return vsp_clip_open_range(engine, archive, offset_bytes, size_bytes, NULL, error);
        }
        SDL_RWseek(file, (size_bytes + TAR_BLOCK_BYTES - 1) / TAR_BLOCK_BYTES * TAR_BLOCK_BYTES, RW_SEEK_CUR);
    }
    SDL_RWclose(file);
    fail(error, name, "the archive is no tar with a file of this name");
    return NULL;
}

static void SDLCALL fill_device(void *sound, Uint8 *samples, int size_bytes) {
    vsp_sound_read(sound, (float *)samples, size_bytes / (int)(CHANNELS * sizeof(float)));
}

static bool draw(SDL_Renderer *renderer, SDL_Texture *texture, const vsp_player *player, uint64_t *serial,
                 vsp_error *error) {
    const vsp_view *view = vsp_player_get_view(player);
    void *pixels;
    int pitch;
    bool is_drawn = true;
    if (view->frame && view->serial != *serial && SDL_LockTexture(texture, NULL, &pixels, &pitch) == 0) {
        const vsp_clip_info *info = vsp_clip_get_info(view->frame->clip);
        is_drawn =
            vsp_player_composite(player, pixels, info->width, info->height, (size_t)pitch, NULL, error);
        SDL_UnlockTexture(texture);
        *serial = view->serial;
    }
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
    return is_drawn;
}

/* Returns false once it has finished. After a failed read or a damaged frame, it goes on. */
static bool take_events(vsp_player *player) {
    for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(player, &event);) {
        if (event.type == VSP_EVENT_ERROR) {
            fprintf(stderr, "vsprite-cutscene: %s\n", event.name);
        } else if (event.type == VSP_EVENT_FINISHED) {
            return false;
        }
    }
    return true;
}

/* A game would draw the text in its own font. */
static void print_subtitle(const char *text, const char **printed) {
    if (*text && text != *printed) {
        puts(text);
        fflush(stdout);
    }
    *printed = text;
}

static bool play(SDL_Renderer *renderer, vsp_engine *engine, vsp_clip *clip, const char *language,
                 vsp_error *error) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    SDL_RenderSetLogicalSize(renderer, info->display_width, info->display_height);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                             info->width, info->height);
    if (!texture) {
        return fail(error, "SDL failed", SDL_GetError());
    }
    vsp_player *player = vsp_player_create(clip, NULL, error);
    if (!player || !vsp_player_wait(player, VSP_FOREVER, error)) {
        return false;
    }
    vsp_sound *sound = vsp_sound_create(player,
                                        &VSP_SOUND_OPTIONS(.rate = RATE, .channels = CHANNELS, .leads = true,
                                                           .latency_ns = LATENCY_MS * INT64_C(1000000),
                                                           .language = language),
                                        error);
    if (!sound) {
        return false;
    }

    /* With no device nobody reads the sound, and the pictures go by the updates' steps. */
    SDL_AudioSpec wanted = {.freq = RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = DEVICE_SAMPLES,
                            .callback = fill_device,
                            .userdata = sound};
    SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (!device) {
        fprintf(stderr, "vsprite-cutscene: playing without sound: %s\n", SDL_GetError());
    }
    SDL_PauseAudioDevice(device, 0);

    uint64_t serial = 0;
    const char *printed = "";
    bool is_fine = vsp_player_play(player, NULL, &VSP_PLAY(.from_next_update = true), error);
    for (Uint64 before_ms = SDL_GetTicks64(); is_fine && take_events(player) && !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* A game would read its input here. */
        Uint64 now_ms = SDL_GetTicks64();
        vsp_engine_update(engine, (int64_t)(now_ms - before_ms) * 1000000);
        before_ms = now_ms;
        print_subtitle(vsp_player_get_subtitle(player, language), &printed);
        is_fine = draw(renderer, texture, player, &serial, error);
        SDL_Delay(1); /* For a display with no vertical sync. */
    }
    SDL_CloseAudioDevice(device);
    vsp_sound_release(sound);
    return is_fine;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4 || argv[1][0] == '-') {
        fprintf(stderr, "usage: vsprite-cutscene ARCHIVE.tar CLIP [LANGUAGE]\n");
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_Window *window = SDL_CreateWindow("vsprite-cutscene", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          960, 540, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;

    vsp_error error;
    bool has_window = renderer || fail(&error, "SDL failed", SDL_GetError());
    vsp_engine *engine = has_window ? vsp_engine_create(NULL, &error) : NULL;
    vsp_clip *clip = engine ? open_member(engine, argv[1], argv[2], &error) : NULL;
    bool succeeded = clip && play(renderer, engine, clip, argv[3], &error);
    if (!succeeded) {
        fprintf(stderr, "vsprite-cutscene: %s\n", error.message);
    }
    vsp_engine_destroy(engine);    /* With the clip and the player. */
    SDL_DestroyRenderer(renderer); /* With the texture. */
    SDL_Quit();
    return succeeded ? 0 : 1;
}
