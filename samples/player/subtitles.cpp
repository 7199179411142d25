#include "subtitles.h"

#include "common/text.h"

#include <algorithm>
#include <sstream>

const vsp_subtitle_track *subtitle_track(const Pane &pane, const std::string &wanted) {
    int index = wanted == no_subtitles ? -1 : vsp_clip_find_subtitles(pane.clip(), wanted.c_str());
    return index < 0 ? nullptr : &pane.info().subtitle_tracks[index];
}

std::vector<std::string> subtitle_choices(const Pane &pane) {
    std::vector<std::string> choices;
    for (int index = 0; pane.clip() && index < pane.info().subtitle_track_count; index++) {
        const vsp_subtitle_track &track = pane.info().subtitle_tracks[index];
        std::string named = format("%s:%s", track.language, track.name);
        if (!*track.name && subtitle_track(pane, track.language) == &track) {
            choices.emplace_back(track.language);
        } else if (subtitle_track(pane, named) == &track) {
            choices.push_back(named);
        }
    }
    choices.emplace_back(no_subtitles);
    return choices;
}

int subtitle_choice(const Pane &pane, const std::string &wanted) {
    std::vector<std::string> choices = subtitle_choices(pane);
    auto found = std::find_if(choices.begin(), choices.end(), [&](const std::string &choice) {
        return subtitle_track(pane, choice) == subtitle_track(pane, wanted);
    });
    return found == choices.end() ? 0 : static_cast<int>(found - choices.begin());
}

std::vector<std::string> subtitle_lines(const Pane &pane, const std::string &wanted) {
    std::vector<std::string> lines;
    std::istringstream text(wanted == no_subtitles ? ""
                                                   : vsp_player_get_subtitle(pane.player(), wanted.c_str()));
    for (std::string line; std::getline(text, line);) {
        lines.push_back(printable(line));
    }
    return lines;
}
