// A GL texture of the player's own, for backgrounds, plane views and comparisons.
#pragma once

#include <glad/gl.h>
#include <imgui.h>
#include <string>
#include <vsprite/vsprite.h>

class Texture {
public:
    Texture();
    ~Texture();
    Texture(const Texture &) = delete;
    Texture &operator=(const Texture &) = delete;

    // Shows the samples as greys.
    void set_plane(const vsp_plane &plane);
    void set_rgba(const uint8_t *pixels, int width, int height);
    // Two squares by two, which repeat.
    void set_checkerboard();
    // Throws, and keeps what it had, if the file is no picture.
    void load(const std::string &path);

    GLuint name() const {
        return name_;
    }
    // Zero while it is empty.
    ImVec2 size() const {
        return size_;
    }

private:
    void upload(GLenum channels, int width, int height, int row_length, const void *pixels);

    GLuint name_ = 0;
    ImVec2 size_;
};
