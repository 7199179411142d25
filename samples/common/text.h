#pragma once

#include <string>

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Text from a file or its name, made safe to show: control characters and bytes that are not UTF-8
// become question marks.
std::string printable(const std::string &text);

// The same for a widget's label, which Dear ImGui would cut off at "##".
std::string printable_label(const std::string &text);
