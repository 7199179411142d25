// VSpriteTexture: a clip that plays wherever a Texture2D goes. VSpriteMaskTexture: its masks.
#include "canvas.h"
#include "module.h"
#include "playback.h"

#include <algorithm>

using gd::Variant;

namespace {

constexpr int postinitialize = 0;

// Materials keep a texture's RID, and may ask for that on a loading thread, where making a viewport would
// wait for the main one. So it is a proxy, which must go before Godot's renderer does.
class Proxy {
public:
    void open() {
        blank_ = Owned("texture_2d_create", make_image(1, 1));
        proxy_ = Owned("texture_proxy_create", blank_.rid());
        shown_ = blank_.rid();
    }

    void close() {
        proxy_ = {};
        blank_ = {};
    }

    // With none, it is clear.
    void show(gd::Rid texture) {
        texture = texture.id != 0 ? texture : blank_.rid();
        if (std::exchange(shown_, texture).id != texture.id && proxy_) {
            proxy_.call("texture_proxy_update", texture);
        }
    }

    gd::Rid rid() const {
        return proxy_.rid();
    }

private:
    Owned blank_, proxy_;
    gd::Rid shown_;
};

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

    void notified(int32_t what) {
        if (what == postinitialize) {
            Lock lock;
            enlist();
            proxy_.open();
        }
    }

    // Null if the object is none of these.
    static Texture *find(const Variant &object) {
        bool is_one = object.object_id() != 0 && object.call("is_class", class_name).as<bool>();
        return is_one ? static_cast<Texture *>(with_id(object.object_id())) : nullptr;
    }

    void add_mask_proxy(Proxy *proxy) {
        mask_proxies_.push_back(proxy);
        invalidate();
    }

    void remove_mask_proxy(Proxy *proxy) {
        mask_proxies_.erase(std::remove(mask_proxies_.begin(), mask_proxies_.end(), proxy),
                            mask_proxies_.end());
        proxy->show({});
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
        // Only a canvas that stands still can tell.
        if (!was_loaded || has_live_fill() ||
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
            Executor::Alpha alpha = is_linear           ? Canvas::linear_light
                                    : is_premultiplied_ ? Canvas::premultiplied
                                                        : Canvas::straight;
            canvas_.paint(shown_player(),
                          form_for(alpha, has_mipmaps_ && !should_autoplay_, !mask_proxies_.empty()));
        }
        painted_sprite_ = host.executor->sprite_of(shown_player());
        proxy_.show(shown.frame ? canvas_.texture() : gd::Rid{});
        for (Proxy *each : mask_proxies_) {
            each->show(shown.frame ? canvas_.masks() : gd::Rid{});
        }
    }

    void close() override {
        proxy_.close();
        canvas_ = {};
        Playback::close();
    }

    Canvas canvas_;
    Proxy proxy_;
    std::vector<Proxy *> mask_proxies_;
    Executor::Sprite painted_sprite_ = {};
    uint64_t painted_serial_ = 0;
    bool is_stale_ = false, should_autoplay_ = false, was_asked_for_ = false;
    bool ignores_pause_ = false, has_mipmaps_ = false;
};

class MaskTexture : public gd::Object {
public:
    using Guard = Lock;
    static constexpr const char *class_name = "VSpriteMaskTexture";
    static constexpr const char *parent_name = "Texture2D";

    static void bind() {
        Texture::bind();
        gd::Class<MaskTexture> type;
        type.property("texture", &MaskTexture::set_texture, &MaskTexture::texture_, nullptr,
                      gd::hint_resource, Texture::class_name);
        type.implement("_get_rid", &MaskTexture::rid);
        type.implement("_get_width", &MaskTexture::width);
        type.implement("_get_height", &MaskTexture::height);
    }

    static void close_all() {
        Lock lock;
        while (!all_.empty()) {
            all_.back()->close();
        }
    }

    ~MaskTexture() {
        close();
    }

    void notified(int32_t what) {
        if (what == postinitialize) {
            Lock lock;
            all_.push_back(this);
            proxy_.open();
        }
    }

private:
    void set_texture(const gd::Ref<Texture> &texture) {
        Texture *source = Texture::find(texture);
        if (texture.object_id() != 0 && !source) {
            return gd::print_error("texture takes a VSpriteTexture, not a " +
                                   texture.call("get_class").as<std::string>());
        }
        follow(source);
        texture_ = texture;
        call_later(id, "emit_changed");
    }

    void follow(Texture *source) {
        if (source_) {
            source_->remove_mask_proxy(&proxy_);
        }
        source_ = source;
        if (source_) {
            source_->add_mask_proxy(&proxy_);
        }
    }

    void close() {
        all_.erase(std::remove(all_.begin(), all_.end(), this), all_.end());
        proxy_.close();
        follow(nullptr);
    }

    gd::Rid rid() const {
        return proxy_.rid();
    }

    int width() const {
        return source_ ? texture_.call("get_width").as<int>() : 1;
    }

    int height() const {
        return source_ ? texture_.call("get_height").as<int>() : 1;
    }

    static inline std::vector<MaskTexture *> all_;

    gd::Ref<Texture> texture_;
    Texture *source_ = nullptr; // The same object.
    Proxy proxy_;
};

const Module texture_module(MaskTexture::bind, MaskTexture::close_all);

} // namespace
