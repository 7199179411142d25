#pragma once

#include "common/program.h"
#include "settings.h"

#include <optional>

struct Options {
    Transport transport;
    Look look;
    Hearing hearing;
    std::string track;
    std::optional<int> frame;
    std::string background_image;
    std::string source, source_options, settings_path;
    std::string screenshot;
    int width = 1240, height = 760;
};

// The command line, whose options fill `options`.
Program describe_program(Options &options);
