// Runs the renderer's commands with Godot's textures, viewports and canvas items. It is for the main thread.
//
// Godot changes a texture at once, but draws to a viewport only at the end of its frame. So a draw waits as a
// canvas item, and what it reads is kept until then.
#pragma once

#include "server.h"

#include <vsprite/render.h>

#include <map>
#include <memory>

class Executor {
public:
    enum Alpha {
        straight,
        premultiplied,
        linear_light // Premultiplied in linear light, and then encoded as sRGB.
    };

    // Each reads only what the ones before it have drawn.
    enum Stage {
        merging,
        mixing,
        straightening,
        copying
    };

    // A viewport that keeps what is drawn to it.
    struct Target {
        Owned canvas, viewport;
        gd::Rid texture;
        int width = 0, height = 0;
    };

    // A player's picture, in a part of one of Godot's textures.
    struct Sprite {
        gd::Rid texture; // None if there is nothing to draw.
        gd::Rect2 source;
        vsp_rect quad;

        bool operator==(const Sprite &other) const;
    };

    // How a draw's colour meets its target, in Godot's shading language.
    struct Output {
        const char *blend, *color;
    };

    explicit Executor(vsp_engine *engine);
    ~Executor();
    Executor(const Executor &) = delete;
    Executor &operator=(const Executor &) = delete;

    // As Godot's frame begins, and just before it is drawn.
    void start_frame();
    void finish_frame();

    // Godot is not drawing, as in a minimised window, so nothing more is queued.
    bool is_behind() const;
    bool has_waiting_draws() const;
    // Goes up once Godot has drawn.
    int64_t round() const {
        return round_ + were_drawn_;
    }

    // Until the frame is drawn, a cached picture that the renderer has lost is waited for.
    void insist();

    // The next update also frees the textures that no sprite needs.
    void purge();

    void update();
    vsp_render_stats stats() const;
    Sprite sprite_of(const vsp_player *player) const;
    Target make_target(int width, int height, Stage stage);
    // Replaces all of a target with a player's canvas.
    void copy(const vsp_player *player, const Target &target, Alpha alpha);
    void copy_masks(const vsp_player *player, const Target &target);

    // What a slot's fill calls a target, which must stay where it is. A RID would not fit on every processor.
    static uintptr_t name_of(const Target &target);
    // Frees a target once no draw that waits can read it.
    void retire(Target target);

    // For a canvas item that draws a premultiplied texture.
    gd::Rid premultiplied_material(bool is_linear, bool is_grouped);

private:
    struct Texture {
        int width = 0, height = 0;
        Target target;
        Owned uploaded;
        gd::Variant image; // The uploads of this list, until they go up.
        int64_t read_in = -1;
    };
    struct Draw {
        Owned material, item;
        gd::Rid shader = {};
    };

    void run(const vsp_commands &list, const Target *screen = nullptr, Alpha alpha = straight);
    void upload(const vsp_command &command, Texture &texture);
    void send(Texture &texture);
    gd::Rid read(Texture &texture);
    void draw(const vsp_command &command, const vsp_record &record, gd::Rid program, const Target &target);
    void report(bool has_succeeded, const vsp_error &error);
    gd::Rid shader(const char *code, const Output *output = nullptr);
    void recycle();

    vsp_renderer *renderer_;
    std::string last_error_;
    std::vector<Owned> ancestors_;
    std::map<std::pair<const char *, const Output *>, Owned> shaders_;
    std::array<Owned, 4> premultiplied_materials_;
    std::map<uint32_t, Texture> textures_;
    std::vector<Texture> destroyed_;
    std::vector<Draw> draws_;
    size_t waiting_count_ = 0; // The first of those.
    int64_t round_ = 0;        // Counts the times that they have been drawn.
    int64_t waiting_since_ = 0;
    bool were_drawn_ = false, insists_ = false, purges_ = false;
};
