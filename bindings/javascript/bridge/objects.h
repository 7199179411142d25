// The worker's one engine, and what is on it. The page names objects by numbers that it never uses again.
#ifndef VSPRITE_JAVASCRIPT_OBJECTS_H
#define VSPRITE_JAVASCRIPT_OBJECTS_H

#include <vsprite/audio.h>
#include <vsprite/render.h>

#include <map>
#include <string>
#include <vector>

/** Memory on the page that the engine's counters and budget cover. */
class PageMemory {
public:
    PageMemory() = default;
    PageMemory(const PageMemory &) = delete;
    PageMemory &operator=(const PageMemory &) = delete;
    ~PageMemory() {
        set(0);
    }
    void set(size_t size_bytes);
    bool is_empty() const {
        return held_bytes == 0;
    }

private:
    int64_t held_bytes = 0;
};

struct Player {
    vsp_player *player;
    vsp_sound *sound;
    uint64_t own_clip;
    bool straight_alpha, wants_pixels;
    std::vector<std::string> subtitle_languages; // The best first.
    // What the page was last told.
    vsp_player_status status;
    std::string segment, subtitle;
    const char *cue_text; // Never read: it tells cues with the same text apart.
    int32_t subtitle_track = -1;
    uint64_t serial, shown_clip, masked_clip;
    PageMemory pixels;
};

/** How a player's picture lies on the GPU. src/image.ts reads it. */
struct Image {
    int32_t player;   // Negated for the picture of its masks, if that is another.
    uint32_t texture; // 0 if there is nothing to draw.
    uint32_t mask_texture;
    vsp_record record; // Puts the pivot at (0, 0), in pixels of the display size.
    float matrix[3][4];
    vsp_sprite sprite;
};

struct Renderer {
    vsp_renderer *renderer;
    int32_t vertices_per_record;
    std::map<int, Image> images; // What the page was last told.
    PageMemory list;
};

inline vsp_engine *engine;
inline std::map<int, vsp_clip *> clips;
inline std::map<int, Player> players;
inline std::map<int, Renderer> renderers;

#endif
