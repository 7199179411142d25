// Chooses a subtitle track for all the clips.
#pragma once

#include "pane.h"

#include <vector>

// The tracks that a game could ask this clip for, each as "LANGUAGE" or "LANGUAGE:NAME"; then `no_subtitles`.
std::vector<std::string> subtitle_choices(const Pane &pane);

// The place among those of what `wanted` finds.
int subtitle_choice(const Pane &pane, const std::string &wanted);

// Null if the pane has no such track.
const vsp_subtitle_track *subtitle_track(const Pane &pane, const std::string &wanted);

// What to show now, safe to draw.
std::vector<std::string> subtitle_lines(const Pane &pane, const std::string &wanted);
