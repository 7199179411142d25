// Godot's RenderingServer, and the things that it makes. The lock must be held.
#pragma once

#include "host.h"

#include <utility>

// Something of the server's, which goes with this.
class Owned {
public:
    Owned() = default;
    template <typename... Arguments>
    explicit Owned(const char *method, const Arguments &...arguments)
        : rid_(host.server().call(method, arguments...).template as<gd::Rid>()) {
    }
    Owned(Owned &&other) noexcept : rid_(std::exchange(other.rid_, {})) {
    }
    Owned &operator=(Owned other) noexcept {
        std::swap(rid_, other.rid_);
        return *this;
    }
    ~Owned() {
        if (*this) {
            call("free_rid");
        }
    }

    explicit operator bool() const {
        return rid_.id != 0;
    }

    gd::Rid rid() const {
        return rid_;
    }

    // A method of the server whose first argument is this.
    template <typename... Arguments>
    gd::Variant call(const char *method, const Arguments &...arguments) const {
        return host.server().call(method, rid_, arguments...);
    }

private:
    gd::Rid rid_;
};

// RenderingServer's and Image's constants.
constexpr int update_once = 1;
constexpr int format_r8 = 2, format_rg8 = 3, format_rgba8 = 5;

// An Image of zeros.
inline gd::Variant make_image(int width, int height, int format = format_rgba8) {
    return gd::Variant::singleton("ClassDB").call("class_call_static", "Image", "create_empty", width, height,
                                                  false, format);
}

inline uint8_t *pixels_of(const gd::Variant &image) {
    return gd::api.image_ptrw(image.object_pointer());
}
