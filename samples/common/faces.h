// The system's fonts, as fontconfig or Windows finds them.
#pragma once

#include <imgui.h>
#include <set>
#include <string>
#include <vector>

struct Face {
    std::string bytes; // A TrueType or OpenType file.
    int index = 0;     // Within that file.
    std::vector<ImWchar> characters;
};

// The system's sans-serif, then other fonts for the characters that it lacks.
std::vector<Face> find_faces(bool bold, std::set<ImWchar> missing);

// Moves the characters for which `has` is true out of `missing`.
template <typename Test>
std::vector<ImWchar> take_covered(std::set<ImWchar> &missing, Test has) {
    std::vector<ImWchar> covered;
    for (auto character = missing.begin(); character != missing.end();) {
        if (has(*character)) {
            covered.push_back(*character);
            character = missing.erase(character);
        } else {
            ++character;
        }
    }
    return covered;
}
