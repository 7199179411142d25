/* An executor of the renderer's commands, for a host with no shaders: SDL_Renderer. Players on the same frame
 * share one upload, and cached loops need none. */
#include <SDL.h>
#include <stdio.h>
#include <vsprite/render.h>

typedef struct host {
    SDL_Renderer *sdl;
    SDL_BlendMode blend;
    vsp_renderer *renderer;
    SDL_Texture *textures[1024]; /* By their ids. */
} host;

static SDL_Texture *texture_of(const host *self, uint32_t id) {
    return id < SDL_arraysize(self->textures) ? self->textures[id] : NULL;
}

static void create(host *self, const vsp_command *command) {
    SDL_Texture *texture = NULL;
    if (command->texture < SDL_arraysize(self->textures)) {
        texture = self->textures[command->texture] =
            SDL_CreateTexture(self->sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                              command->rect.width, command->rect.height);
    }
    if (!texture) {
        vsp_renderer_lose_texture(self->renderer, command->texture);
    }
    SDL_SetTextureBlendMode(texture, self->blend);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
}

/* This game has no tints and only normal blending. Others would read `record->tint` and `command->blend`. */
static void draw(const host *self, const vsp_command *command, const vsp_record *record) {
    static const int triangles[] = {0, 1, 2, 2, 1, 3};
    SDL_Vertex vertices[4];
    SDL_Rect viewport;
    SDL_RenderGetViewport(self->sdl, &viewport);
    for (int i = 0; i < 4; i++) {
        vsp_vertex corner = vsp_record_get_corner(record, i);
        vertices[i] = (SDL_Vertex){{(corner.x + 1) / 2 * viewport.w, (corner.y + 1) / 2 * viewport.h},
                                   {255, 255, 255, 255},
                                   {corner.u, corner.v}};
    }
    SDL_RenderGeometry(self->sdl, texture_of(self, command->textures[0]), vertices, 4, triangles, 6);
}

static void execute(host *self, const vsp_commands *list) {
    for (int32_t i = 0; i < list->command_count; i++) {
        const vsp_command *command = &list->commands[i];
        SDL_Texture *texture = texture_of(self, command->texture);
        vsp_rect to = command->rect;
        if (command->type == VSP_COMMAND_CREATE) {
            create(self, command);
        } else if (command->type == VSP_COMMAND_DESTROY && texture) {
            SDL_DestroyTexture(texture);
            self->textures[command->texture] = NULL;
        } else if (command->type == VSP_COMMAND_UPLOAD && texture) {
            SDL_UpdateTexture(texture, &(SDL_Rect){to.x, to.y, to.width, to.height}, command->bytes,
                              command->stride_bytes);
        }
        for (int32_t at = 0; command->type == VSP_COMMAND_DRAW && at < command->record_count; at++) {
            draw(self, command, &list->records[command->first_record + at]);
        }
    }
}

static bool open_host(host *self, vsp_engine *engine, vsp_error *error) {
    /* Premultiplied alpha can add light, but the software renderer cannot blend it. */
    self->blend = SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                             SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                             SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    bool is_straight = SDL_SetRenderDrawBlendMode(self->sdl, self->blend) != 0;
    self->blend = is_straight ? SDL_BLENDMODE_BLEND : self->blend;
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(self->sdl, &info);
    self->renderer = vsp_renderer_create(
        engine,
        &VSP_RENDER_ABILITIES(.max_texture_size = info.max_texture_width ? info.max_texture_width : 16384),
        &VSP_RENDER_OPTIONS(.straight_alpha = is_straight), error);
    return self->renderer != NULL;
}

static bool run(host *self, vsp_engine *engine, const char *path, vsp_error *error) {
    vsp_clip *clip = vsp_clip_open_file(engine, path, NULL, error);
    vsp_player *hero = clip ? vsp_player_create(clip, NULL, error) : NULL;
    vsp_clip_release(clip);
    bool succeeded = hero && vsp_player_play(hero, NULL, &VSP_PLAY(.loops = VSP_FOREVER), error);

    for (Uint64 before_ms = SDL_GetTicks64(); succeeded && !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* A game would read its input here. */
        Uint64 now_ms = SDL_GetTicks64();
        vsp_engine_update(engine, (int64_t)(now_ms - before_ms) * 1000000);
        before_ms = now_ms;
        vsp_commands list;
        succeeded = vsp_renderer_update(self->renderer, &list, error);
        execute(self, &list);

        int width, height;
        SDL_GetRendererOutputSize(self->sdl, &width, &height);
        SDL_SetRenderDrawColor(self->sdl, 51, 51, 102, 255);
        SDL_RenderClear(self->sdl);
        /* These two fail only with no memory or no room to draw in, and the list is then empty. */
        vsp_renderer_draw(self->renderer, hero, &VSP_AT(.x = width / 2.0f, .y = height / 2.0f), NULL);
        vsp_renderer_flush(self->renderer, &VSP_CAMERA(.width = width, .height = height), &list, NULL);
        execute(self, &list);
        SDL_RenderPresent(self->sdl);
    }
    return succeeded;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: vsprite-sdl-renderer CLIP\n");
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("vsprite-sdl-renderer", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 960, 720, SDL_WINDOW_RESIZABLE);
    static host self;
    self.sdl = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;

    vsp_error error;
    snprintf(error.message, sizeof error.message, "SDL failed: %s", SDL_GetError());
    vsp_engine *engine = self.sdl ? vsp_engine_create(NULL, &error) : NULL;
    bool succeeded = engine && open_host(&self, engine, &error) && run(&self, engine, argv[1], &error);
    if (!succeeded) {
        fprintf(stderr, "vsprite-sdl-renderer: %s\n", error.message);
    }
    vsp_renderer_destroy(self.renderer);
    vsp_engine_destroy(engine);
    SDL_DestroyRenderer(self.sdl); /* With its textures. */
    SDL_Quit();
    return succeeded ? 0 : 1;
}
