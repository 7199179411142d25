// One file on show: its clip and player, or what is wrong with it. It follows the file as that changes.
#pragma once

#include "common/handles.h"
#include "marks.h"
#include "settings.h"

#include <optional>
#include <tuple>

class Pane {
public:
    Pane(vsp_engine *engine, std::string path, const Transport &transport);

    // Call a few times a second. Reloads once the file has changed and then stayed the same for one call.
    void watch(const Transport &transport);

    void reload(const Transport &transport);

    // Takes up new choices. It stays on its frame unless the segment changed or `restart` is set.
    void apply(const Transport &transport, bool restart = false);

    void seek(int frame);
    void step(int frames);
    void poll_events();
    void show_slots(bool are_shown);

    const std::string &path() const {
        return path_;
    }
    const std::string &name() const {
        return name_;
    }
    // Null while the file has never been playable.
    vsp_player *player() const {
        return player_.get();
    }
    vsp_clip *clip() const {
        return clip_.get();
    }
    const vsp_clip_info &info() const {
        return *vsp_clip_get_info(clip_.get());
    }
    // An error, or a warning if there is a player all the same.
    const std::string &problem() const {
        return problem_;
    }
    void set_problem(const std::string &sentence);

    bool has_segment(const std::string &segment) const;
    std::string describe_track(int index) const;
    int frame_at(int64_t time_ns) const;

    Marks marks;

private:
    using Stamp = std::tuple<int64_t, int64_t, int64_t, int64_t>;

    const vsp_segment *find_segment(const std::string &segment) const;
    int loops_for(const Transport &transport) const;
    Stamp read_stamp() const;
    void load(const Transport &transport);

    vsp_engine *engine_;
    std::string path_, name_, problem_;
    ClipHandle clip_;
    PlayerHandle player_;
    Stamp loaded_, seen_;
    // With `segment_`, what the player was last told to play: its loops, and whether they are ping-pong.
    std::optional<std::pair<int, bool>> loop_;
    std::string segment_;
    std::optional<bool> shows_slots_; // Empty while it is not settled for this version of the clip.
    std::optional<int> lost_frame_;   // Where it was paused before a reload that lacked that frame.
};
