/* A sprite with no GL of its own: the CPU compositor fills a streaming texture for SDL_Renderer. */
#include <SDL.h>
#include <stdio.h>
#include <vsprite/vsprite.h>

typedef struct sprite {
    vsp_player *player;
    const vsp_clip_info *info;
    SDL_Texture *texture;
    bool straight_alpha;
    uint64_t serial; /* Of the view that the texture holds. */
    vsp_rect quad;   /* The part of the canvas that it holds, in its top left corner. */
} sprite;

static bool fail_in_sdl(vsp_error *error) {
    snprintf(error->message, sizeof error->message, "SDL failed: %s", SDL_GetError());
    return false;
}

static bool create_texture(sprite *self, SDL_Renderer *renderer, vsp_error *error) {
    self->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                      self->info->trim.width, self->info->trim.height);
    if (!self->texture) {
        return fail_in_sdl(error);
    }
    /* Premultiplied alpha filters without fringes, but the software renderer cannot blend it. */
    SDL_BlendMode premultiplied = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
        SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    self->straight_alpha = SDL_SetTextureBlendMode(self->texture, premultiplied) != 0;
    if (self->straight_alpha) {
        SDL_SetTextureBlendMode(self->texture, SDL_BLENDMODE_BLEND);
    }
    return true;
}

/* Composites only when the picture has changed, and only the part of it that is not clear. */
static bool update_texture(sprite *self, vsp_error *error) {
    const vsp_view *view = vsp_player_get_view(self->player);
    if (view->serial == self->serial) {
        return true;
    }
    self->serial = view->serial;
    self->quad = view->bounds;
    SDL_Rect area = {0, 0, self->quad.width, self->quad.height};
    if (SDL_RectEmpty(&area)) {
        return true;
    }
    void *pixels;
    int pitch;
    if (SDL_LockTexture(self->texture, &area, &pixels, &pitch) != 0) {
        return fail_in_sdl(error);
    }
    bool composited = vsp_player_composite(
        self->player, pixels, area.w, area.h, (size_t)pitch,
        &VSP_COMPOSITE_OPTIONS(.x = self->quad.x, .y = self->quad.y, .straight_alpha = self->straight_alpha),
        error);
    SDL_UnlockTexture(self->texture);
    return composited;
}

/* The pivot lands on (x, y). */
static void draw(const sprite *self, SDL_Renderer *renderer, float x, float y) {
    const vsp_clip_info *info = self->info;
    float scale_x = (float)info->display_width / info->width;
    float scale_y = (float)info->display_height / info->height;
    SDL_Rect source = {0, 0, self->quad.width, self->quad.height};
    SDL_FRect target = {x + (self->quad.x - info->pivot_x) * scale_x,
                        y + (self->quad.y - info->pivot_y) * scale_y, source.w * scale_x, source.h * scale_y};
    if (!SDL_RectEmpty(&source)) {
        SDL_RenderCopyF(renderer, self->texture, &source, &target);
    }
}

static bool run(SDL_Renderer *renderer, vsp_engine *engine, const char *path, vsp_error *error) {
    vsp_clip *clip = vsp_clip_open_file(engine, path, NULL, error);
    if (!clip) {
        return false;
    }
    sprite hero = {.player = vsp_player_create(clip, NULL, error), .info = vsp_clip_get_info(clip)};
    vsp_clip_release(clip);
    if (!hero.player || !vsp_player_play(hero.player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), error) ||
        !create_texture(&hero, renderer, error)) {
        return false;
    }

    for (Uint64 before_ms = SDL_GetTicks64(); !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* A game would read its input here. */
        Uint64 now_ms = SDL_GetTicks64();
        vsp_engine_update(engine, (int64_t)(now_ms - before_ms) * 1000000);
        before_ms = now_ms;
        if (!update_texture(&hero, error)) {
            return false;
        }

        int width, height;
        SDL_GetRendererOutputSize(renderer, &width, &height);
        SDL_SetRenderDrawColor(renderer, 51, 51, 102, 255);
        SDL_RenderClear(renderer);
        draw(&hero, renderer, width / 2.0f, height / 2.0f);
        SDL_RenderPresent(renderer);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: vsprite-sdl-renderer CLIP\n");
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("vsprite-sdl-renderer", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 960, 720, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;

    vsp_error error;
    vsp_engine *engine = vsp_engine_create(NULL, &error);
    bool succeeded = renderer ? engine && run(renderer, engine, argv[1], &error) : fail_in_sdl(&error);
    if (!succeeded) {
        fprintf(stderr, "vsprite-sdl-renderer: %s\n", error.message);
    }
    vsp_engine_destroy(engine);
    SDL_DestroyRenderer(renderer); /* With its textures. */
    SDL_Quit();
    return succeeded ? 0 : 1;
}
