// Runs vsprite-encode: the one beside this program, or else the one on the PATH.
#pragma once

#include <string>
#include <vector>

// Its messages go to standard error. Returns whether it succeeded, and throws if it cannot be started.
bool run_encoder(std::vector<std::string> arguments);
