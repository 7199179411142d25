#include "screenshot.h"

#include "text.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <glad/gl.h>
#include <stb_image_write.h>
#include <stdexcept>
#include <unistd.h>
#include <vector>

namespace {

std::string encode_framebuffer(int width, int height) {
    std::vector<unsigned char> pixels(static_cast<size_t>(width) * height * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

    std::string png;
    auto append = [](void *bytes, void *data, int size) {
        static_cast<std::string *>(bytes)->append(static_cast<const char *>(data), size);
    };
    stbi_flip_vertically_on_write(1);
    if (!stbi_write_png_to_func(append, &png, width, height, 3, pixels.data(), width * 3)) {
        throw std::runtime_error("there is not enough memory for the screenshot");
    }
    return png;
}

// Returns 0, or the errno of what failed.
int replace_file(const std::filesystem::path &path, const std::string &bytes) {
    std::filesystem::path partial = path.parent_path() / format(".screenshot-%d.partial", getpid());
    FILE *file = std::fopen(partial.c_str(), "wbx");
    if (!file) {
        return errno;
    }
    bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) == 0 && written && std::rename(partial.c_str(), path.c_str()) == 0) {
        return 0;
    }
    int cause = errno;
    std::remove(partial.c_str());
    return cause;
}

} // namespace

void save_screenshot(const std::string &path, int width, int height) {
    // A limit on file sizes should fail the write, not end the program half way through it.
    std::signal(SIGXFSZ, SIG_IGN);
    if (int cause = replace_file(path, encode_framebuffer(width, height))) {
        throw std::runtime_error("cannot write " + path + ": " + std::strerror(cause));
    }
}
