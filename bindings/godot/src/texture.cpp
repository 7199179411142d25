// VSpriteTexture: a clip that plays wherever a Texture2D goes.
#include "host.h"
#include "module.h"
#include "picture.h"
#include "playback.h"

namespace {

class Texture : public Playback {
public:
    static constexpr const char *class_name = "VSpriteTexture";
    static constexpr const char *parent_name = "Texture2D";

    static void bind() {
        gd::Class<Texture> type;
        Playback::bind(type);
        type.property("ignore_pause", &Texture::set_ignore_pause, &Texture::ignores_pause_,
                      "is_ignoring_pause");
        bind_audio(type);
        type.implement("_get_rid", &Texture::rid);
        type.implement("_get_width", &Texture::width);
        type.implement("_get_height", &Texture::height);
        type.implement("_has_alpha", &Texture::has_alpha);
        type.implement("_is_pixel_opaque", &Texture::is_pixel_opaque);
    }

    // A texture with no clip has a picture too, which must go before Godot's renderer does.
    void notified(int32_t what) {
        constexpr int postinitialize = 0;
        if (what == postinitialize) {
            Lock lock;
            enlist();
        }
    }

private:
    gd::Rid rid() const {
        return picture_ ? picture_->texture() : gd::Rid{};
    }

    int width() const {
        return info() ? info()->width : 1;
    }

    int height() const {
        return info() ? info()->height : 1;
    }

    bool has_alpha() const {
        return !info() || info()->has_alpha;
    }

    bool is_pixel_opaque(int x, int y) const {
        return get_alpha({x + 0.5F, y + 0.5F}) > 0.1;
    }

    void set_ignore_pause(bool ignores) {
        ignores_pause_ = ignores;
    }

    void set_autoplay(const std::string &animation) override {
        Playback::set_autoplay(animation);
        should_autoplay_ = true;
    }

    void clip_opened() override {
        should_autoplay_ = true;
        call_later(id, "emit_changed");
    }

    void invalidate() override {
        is_stale_ = true;
    }

    // It may have been loaded on another thread, so it starts here, with all of its properties set.
    void start_frame() override {
        set_running(ignores_pause_ || !host.tree.call("is_paused").as<bool>());
        if (std::exchange(should_autoplay_, false) && is_cued_) {
            start_autoplay();
        }
    }

    // The editor, and a game in low processor mode, draw only when something has changed.
    void update() override {
        finish_frame();
    }

    void finish_frame() override {
        const vsp_view &shown = is_stale_ ? fresh_view() : view();
        if (std::exchange(is_stale_, false) || shown.serial != painted_serial_) {
            painted_serial_ = shown.serial;
            picture_->paint(shown, width(), height(), is_premultiplied_);
        }
    }

    void close() override {
        picture_.reset();
        Playback::close();
    }

    // Its own for good, as materials keep the texture's RID.
    std::unique_ptr<Picture> picture_ = std::make_unique<Picture>();
    uint64_t painted_serial_ = 0;
    bool is_stale_ = false, should_autoplay_ = false, ignores_pause_ = false;
};

const Module texture_module(Texture::bind);

} // namespace
