#include "screenshot.h"

#include "text.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <glad/gl.h>
#include <random>
#include <stb_image_write.h>
#include <stdexcept>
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

std::error_code replace_file(const std::filesystem::path &path, const std::string &bytes) {
    std::filesystem::path partial =
        path.parent_path() / format(".screenshot-%08x.partial", std::random_device()());
    FILE *file = std::fopen(partial.u8string().c_str(), "wb");
    if (!file) {
        return {errno, std::generic_category()};
    }
    bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    std::error_code cause;
    if (std::fclose(file) == 0 && written) {
        std::filesystem::rename(partial, path, cause);
    } else {
        cause = {errno, std::generic_category()};
    }
    std::remove(partial.u8string().c_str());
    return cause;
}

} // namespace

void save_screenshot(const std::string &path, int width, int height) {
#ifdef SIGXFSZ
    // A limit on file sizes should fail the write, not end the program half way through it.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    if (std::error_code cause =
            replace_file(std::filesystem::u8path(path), encode_framebuffer(width, height))) {
        throw std::runtime_error("cannot write " + path + ": " + cause.message());
    }
}
