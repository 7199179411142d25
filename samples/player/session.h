// The open clips, and the commands that keys and buttons give. Clips play side by side under one transport;
// the selected one has the timeline and the overlay.
#pragma once

#include "comparison.h"

#include <vector>

class Session {
public:
    Session(Transport first_transport, const Look &first_look);

    // Adds a pane and selects it. A file that is already open is only selected.
    void open(const std::string &path);
    void close_selected();
    void select(size_t index);

    void update(double seconds);

    // Call after changing `transport`.
    void apply();
    void toggle_pause();
    void step(int frames);
    // Pauses the selected clip on a frame, and the others at the same time. It leaves a segment that lacks
    // it.
    void scrub(int frame);
    void change_speed(int notches);
    void change_segment(int places);
    void next_track();
    void next_subtitles();

    vsp_engine *engine() const {
        return engine_.get();
    }
    std::vector<Pane> &panes() {
        return panes_;
    }
    // Null if there is none.
    Pane *selected();
    // The selected pane if it has a clip, or null.
    Pane *playable();
    // The selected pane if its clip has sound, or null; and the track to play of that.
    Pane *audible();
    int track();
    // The selected pane if its clip has subtitles, or null.
    Pane *subtitled();
    bool is_playing();
    bool has_unsaved_marks() const;
    std::string title();
    // Says how far play has slowed down for decoding to keep up. Empty if it has not.
    const std::string &slowness() const {
        return slowness_;
    }

    Transport transport;
    Look look;
    Hearing hearing;
    std::string settings_path; // Where marks are saved. Empty: by the source or the clip.
    std::optional<Comparison> comparison;

private:
    void note_pace(double seconds, bool has_waited);

    EngineHandle engine_;
    std::vector<Pane> panes_;
    size_t selected_ = 0;
    double since_watch_seconds_ = 0;
    double pace_seconds_ = 0, waited_seconds_ = 0;
    std::string slowness_;
    bool has_reported_slowness_ = false;
};
