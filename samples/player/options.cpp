#include "options.h"

#include <climits>

namespace {

using Value = const std::string &;

void parse_background(Value text, Options &options) {
    Look &look = options.look;
    std::string digits = text.substr(text.rfind('#', 0) == 0 ? 1 : 0);
    if (digits.size() == 6 && digits.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos) {
        int rgb = std::stoi(digits, nullptr, 16);
        look.color = ImColor(rgb >> 16, rgb >> 8 & 255, rgb & 255);
        look.background = Background::color;
    } else if (text.find_first_of("./") != std::string::npos) {
        options.background_image = text;
    } else {
        try {
            look.background = static_cast<Background>(parse_choice(text, {"checkerboard", "black", "white"}));
        } catch (const UsageError &) {
            throw UsageError("checkerboard, black, white, a colour as RRGGBB, or an image file");
        }
    }
}

void parse_size(Value text, Options &options) {
    size_t cross = text.find('x');
    try {
        options.width = parse_whole_number(text.substr(0, cross), 1, 8192);
        options.height =
            parse_whole_number(cross == std::string::npos ? "" : text.substr(cross + 1), 1, 8192);
    } catch (const UsageError &) {
        throw UsageError("a size such as 1280x720, up to 8192 a side");
    }
}

} // namespace

Program describe_program(Options &options) {
    Transport &transport = options.transport;
    Look &look = options.look;
    std::vector<Option> table = {
        {"--segment", "NAME", "play only this segment", [&](Value name) { transport.segment = name; }},
        {"--frame", "N", "start paused on this frame of the clip, counted from 0",
         [&](Value text) { options.frame = parse_whole_number(text, 0, INT_MAX); }},
        {"--loop", "MODE", "auto (the default: as the segment says, or else loop), ping-pong, once or loop",
         [&](Value text) {
             transport.loop =
                 static_cast<LoopMode>(parse_choice(text, {"auto", "ping-pong", "once", "loop"}));
         }},
        {"--speed", "FACTOR", "1 is normal speed",
         [&](Value text) { transport.speed = parse_number(text, speeds.front(), speeds.back()); }},
        {"--reverse", nullptr, "play backwards", [&](Value) { transport.reverse = true; }},
        {"--track", "TRACK", "the sound track, by its language or its number from 0",
         [&](Value name) { options.track = name; }},
        {"--subtitles", "LANGUAGE", "the subtitles to show, or none (default: the clip's choice)",
         [&](Value name) { look.subtitles = name; }},
        {"--volume", "PERCENT", "from 0 to 100",
         [&](Value text) { options.hearing.percent = parse_whole_number(text, 0, 100); }},
        {"--mute", nullptr, "start with the sound off", [&](Value) { options.hearing.is_muted = true; }},
        {"--view", "VIEW", "color (the default), the plane y, cb, cr or a, bounds, mask1 or mask2",
         [&](Value text) {
             look.view = static_cast<View>(
                 parse_choice(text, {"color", "y", "cb", "cr", "a", "bounds", "mask1", "mask2"}));
         }},
        {"--background", "WHAT", "checkerboard (the default), black, white, RRGGBB, or a PNG or JPEG file",
         [&](Value text) { parse_background(text, options); }},
        {"--additive", nullptr, "add the clips to the background, as light",
         [&](Value) { look.additive = true; }},
        {"--compare", "SOURCE", "wipe between the clip and what it was made from, beside their difference",
         [&](Value name) { options.source = name; }},
        {"--source-options", "TEXT", "how vsprite-encode read that source, such as \"--grid 8x4\"",
         [&](Value text) { options.source_options = text; }},
        {"--wipe", "SHARE", "how much of the pane shows the source, from 0 to 1",
         [&](Value text) { look.wipe = parse_number(text, 0, 1); }},
        {"--gain", "FACTOR", "multiplies the difference (default: 8)",
         [&](Value text) { look.gain = parse_whole_number(text, 1, most_gain); }},
        {"--place", "WHAT", "start placing the pivot, point:NAME or event:NAME",
         [&](Value text) {
             size_t colon = text.find(':');
             look.placing =
                 static_cast<Placing>(1 + parse_choice(text.substr(0, colon), {"pivot", "point", "event"}));
             look.mark_name = colon == std::string::npos ? "" : text.substr(colon + 1);
         }},
        {"--settings", "FILE.toml", "where to save what is placed (default: the source's vsprite.toml)",
         [&](Value name) { options.settings_path = name; }},
        {"--zoom", "FACTOR", "1 is actual size (default: shrink to fit)",
         [&](Value text) { look.zoom = parse_number(text, least_zoom, most_zoom); }},
        {"--size", "WxH", "the window's size", [&](Value text) { parse_size(text, options); }},
        {"--bare", nullptr, "hide the timeline, the buttons, the overlay and the slots' test pictures",
         [&](Value) { look.shows_interface = false; }},
        {"--screenshot", "FILE.png", "write a picture of the window and exit; needs no display",
         [&](Value name) { options.screenshot = parse_png_name(name); }},
    };
    return {program_name, "[options] CLIP...",
            "Plays WebM clips with transparency, and reloads them when they change.\n"
            "Press H in the window for the keys.",
            table};
}
