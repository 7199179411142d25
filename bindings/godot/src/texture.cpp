// VSpriteTexture: a clip that plays wherever a Texture2D goes.
#include "canvas.h"
#include "module.h"
#include "playback.h"

using gd::Variant;

namespace {

class Texture : public Playback {
public:
    static constexpr const char *class_name = "VSpriteTexture";
    static constexpr const char *parent_name = "Texture2D";

    static void bind() {
        gd::Class<Texture> type;
        Playback::bind(type);
        type.property("mipmaps", &Texture::set_mipmaps, &Texture::has_mipmaps_, "has_mipmaps_enabled");
        type.property("ignore_pause", &Texture::set_ignore_pause, &Texture::ignores_pause_,
                      "is_ignoring_pause");
        bind_audio(type);
        type.implement("_get_rid", &Texture::rid);
        type.implement("_get_width", &Texture::width);
        type.implement("_get_height", &Texture::height);
        type.implement("_has_alpha", &Texture::has_alpha);
        type.implement("_is_pixel_opaque", &Texture::is_pixel_opaque);
    }

    // Materials keep its RID, and may ask for that on a loading thread, where making a viewport would wait
    // for the main one. So it is a proxy, which must go before Godot's renderer does.
    void notified(int32_t what) {
        constexpr int postinitialize = 0;
        if (what == postinitialize) {
            Lock lock;
            enlist();
            blank_ = Owned("texture_2d_create", make_image(1, 1));
            proxy_ = Owned("texture_proxy_create", blank_.rid());
            shown_ = blank_.rid();
        }
    }

private:
    gd::Rid rid() {
        was_asked_for_ = true;
        return proxy_.rid();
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

    void set_mipmaps(bool has_mipmaps) {
        has_mipmaps_ = has_mipmaps;
        invalidate();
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
        if (should_autoplay_ && !(has_autoplay() && is_cued_ && is_unseen())) {
            should_autoplay_ = false;
            is_stale_ = is_stale_ || has_mipmaps_;
            if (is_cued_) {
                start_autoplay();
            }
        }
    }

    // One that came from a file may have been loaded long before it is needed.
    bool is_unseen() {
        bool was_loaded =
            !self().call("get_path").as<std::string>().empty() || self().call("is_local_to_scene").as<bool>();
        if (!was_loaded ||
            Variant::singleton("DisplayServer").call("get_name").as<std::string>() == "headless") {
            return false;
        }
        if (std::exchange(was_asked_for_, false)) {
            canvas_.watch();
        }
        return !canvas_.was_seen();
    }

    // The editor, and a game in low processor mode, draw only when something has changed.
    void update() override {
        finish_frame();
    }

    void finish_frame() override {
        const vsp_view &shown = is_stale_ ? fresh_view() : view();
        if (!std::exchange(is_stale_, false) && shown.serial == painted_serial_ &&
            host.executor->sprite_of(shown_player()) == painted_sprite_) {
            return;
        }
        painted_serial_ = shown.serial;
        if (shown.frame) {
            bool is_linear = is_premultiplied_ && blends_linearly(host.tree.call("get_root"));
            // Only a viewport can tell when it is first seen.
            canvas_.paint(shown_player(), {is_linear           ? Canvas::linear_light
                                           : is_premultiplied_ ? Canvas::premultiplied
                                                               : Canvas::straight,
                                           has_mipmaps_ && !should_autoplay_});
        }
        painted_sprite_ = host.executor->sprite_of(shown_player());
        gd::Rid texture = shown.frame && canvas_.texture().id != 0 ? canvas_.texture() : blank_.rid();
        if (std::exchange(shown_, texture).id != texture.id) {
            proxy_.call("texture_proxy_update", texture);
        }
    }

    void close() override {
        proxy_ = {};
        blank_ = {};
        canvas_ = {};
        Playback::close();
    }

    Canvas canvas_;
    Owned blank_, proxy_;
    gd::Rid shown_; // What the proxy stands for.
    Executor::Sprite painted_sprite_ = {};
    uint64_t painted_serial_ = 0;
    bool is_stale_ = false, should_autoplay_ = false, was_asked_for_ = false;
    bool ignores_pause_ = false, has_mipmaps_ = false;
};

const Module texture_module(Texture::bind);

} // namespace
