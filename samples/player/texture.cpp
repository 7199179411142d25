#include "texture.h"

#include "common/handles.h"
#include "common/text.h"

#include <cerrno>
#include <cstring>
#include <stb_image.h>

Texture::Texture() {
    glGenTextures(1, &name_);
}

Texture::~Texture() {
    glDeleteTextures(1, &name_);
}

void Texture::upload(GLenum channels, int width, int height, int row_length, const void *pixels) {
    glBindTexture(GL_TEXTURE_2D, name_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    glTexImage2D(GL_TEXTURE_2D, 0, channels, width, height, 0, channels, GL_UNSIGNED_BYTE, pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    size_ = ImVec2(width, height);
}

void Texture::set_plane(const vsp_plane &plane) {
    upload(GL_RED, plane.width, plane.height, plane.stride_bytes, plane.data);
    const GLint grey[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, grey);
}

void Texture::set_rgba(const uint8_t *pixels, int width, int height) {
    upload(GL_RGBA, width, height, width, pixels);
    // As the clips have, so that both sides of a wipe shrink alike.
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Texture::set_checkerboard() {
    const uint8_t squares[] = {102, 128, 128, 102};
    set_plane({squares, 2, 2, 2});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

void Texture::load(const std::string &path) {
    auto failure = [&](const std::string &cause) {
        return std::runtime_error("cannot use " + path + " as a background: " + cause);
    };
    Handle<FILE, fclose> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        throw failure(std::strerror(errno));
    }
    int width = 0;
    int height = 0;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (stbi_info_from_file(file.get(), &width, &height, nullptr) && (width > largest || height > largest)) {
        throw failure(format("it is %dx%d, and the largest texture is %d a side", width, height, largest));
    }
    Handle<void, stbi_image_free> pixels(stbi_load_from_file(file.get(), &width, &height, nullptr, 4));
    if (!pixels) {
        throw failure("it is not a whole PNG, JPEG, BMP or TGA picture");
    }
    upload(GL_RGBA, width, height, width, pixels.get());
}
