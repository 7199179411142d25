#pragma once

#include <string>

// Writes the bound framebuffer as a PNG file, whole or not at all. Throws if it cannot.
void save_screenshot(const std::string &path, int width, int height);
