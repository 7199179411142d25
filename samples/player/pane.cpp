#include "pane.h"

#include "common/program.h"
#include "common/text.h"
#include "slots.h"

#include <filesystem>
#include <sys/stat.h>

namespace {

// A reloaded clip's frame may take this long before the window goes on without it.
constexpr int64_t reload_wait_ns = 250'000'000;

// Larger files are streamed. Others are held, so that they stay on show while the file is written over.
constexpr uintmax_t most_held_bytes = 128 << 20;

vsp_clip *open_clip(vsp_engine *engine, const std::string &path, const vsp_clip_options *options) {
    std::error_code failure;
    uintmax_t size_bytes = std::filesystem::file_size(std::filesystem::u8path(path), failure);
    return !failure && size_bytes > most_held_bytes
               ? checked(vsp_clip_open_range, engine, path.c_str(), 0, VSP_TO_END, options)
               : checked(vsp_clip_open_file, engine, path.c_str(), options);
}

} // namespace

Pane::Pane(vsp_engine *engine, std::string path, const Transport &transport)
    : engine_(engine), path_(std::move(path)), loaded_(read_stamp()), seen_(loaded_) {
    std::string file_name = std::filesystem::u8path(path_).filename().u8string();
    name_ = printable(file_name.empty() ? path_ : file_name);
    load(transport);
}

Pane::Stamp Pane::read_stamp() const {
    struct stat status {};
    stat(path_.c_str(), &status);
    std::error_code ignored;
    auto written =
        std::filesystem::last_write_time(std::filesystem::u8path(path_), ignored).time_since_epoch();
    return {status.st_ino, status.st_size, status.st_ctime, written.count()};
}

void Pane::watch(const Transport &transport) {
    Stamp now = read_stamp();
    if (now != loaded_ && now == seen_) {
        loaded_ = now;
        load(transport);
    }
    seen_ = now;
}

void Pane::reload(const Transport &transport) {
    loaded_ = seen_ = read_stamp();
    load(transport);
}

void Pane::load(const Transport &transport) {
    auto options = vsp_sized<vsp_clip_options>();
    // The overlay should show what decoding costs, and the plane views whole planes.
    options.cache = VSP_CACHE_NEVER;
    // A file that is cut short is probably still being written, and should not replace a whole one.
    options.strict = clip_ && !info().truncated;
    std::optional<int> frame = lost_frame_;
    if (player_ && !frame) {
        frame = status_of(player()).frame;
    }
    bool had_segment = has_segment(transport.segment);
    bool is_replaced = false;
    try {
        ClipHandle clip(open_clip(engine_, path_, &options));
        // That fails if the segment being played is gone, and then a new player plays the whole clip.
        is_replaced = clip_ && vsp_clip_replace(clip_.get(), clip.get(), nullptr);
        if (!is_replaced) {
            player_.reset(checked(vsp_player_create, clip.get(), nullptr));
            vsp_player_set_wait_for_frames(player(), true);
        }
        clip_ = std::move(clip);
        shows_slots_.reset();
    } catch (const std::runtime_error &error) {
        set_problem(error.what() + std::string(clip_ ? " (showing the last good version)" : ""));
        return;
    }
    set_problem(info().truncated ? path_ + " is cut short; its whole frames play" : "");
    bool restarts = !is_replaced || had_segment != has_segment(transport.segment);
    apply(transport, restarts);
    if (frame && (restarts || transport.paused)) {
        seek(*frame);
        if (transport.paused && status_of(player()).frame != *frame) {
            lost_frame_ = frame;
        }
        vsp_player_wait(player(), reload_wait_ns, nullptr);
    }
}

void Pane::apply(const Transport &transport, bool restart) {
    if (!player_) {
        return;
    }
    vsp_player_set_speed(player(), transport.reverse ? -transport.speed : transport.speed);
    restart = restart || transport.segment != segment_;
    std::pair<int, bool> loop(loops_for(transport), transport.loop == LoopMode::ping_pong);
    if (restart || loop != loop_) {
        int frame = status_of(player()).frame;
        auto options = vsp_sized<vsp_play_options>();
        options.loops = loop.first;
        options.ping_pong = loop.second;
        checked(vsp_player_play, player(),
                has_segment(transport.segment) ? transport.segment.c_str() : nullptr, &options);
        if (!restart) {
            vsp_player_seek(player(), frame);
        }
        segment_ = transport.segment;
        loop_ = loop;
    }
    vsp_player_set_paused(player(), transport.paused);
    if (restart || !transport.paused) {
        lost_frame_.reset();
    }
}

void Pane::seek(int frame) {
    lost_frame_.reset();
    vsp_player_seek(player(), frame);
}

void Pane::step(int frames) {
    if (player_) {
        // By frame number, so that the keys keep their direction in reverse and in ping-pong.
        vsp_player_status status = status_of(player());
        int offset = (status.frame - status.first_frame + frames) % status.frame_count;
        seek(status.first_frame + (offset + status.frame_count) % status.frame_count);
    }
}

void Pane::poll_events() {
    auto event = vsp_sized<vsp_event>();
    while (vsp_player_poll_event(player(), &event)) {
        if (event.type == VSP_EVENT_ERROR && problem_.empty()) {
            set_problem(path_ + ": " + event.name);
        }
    }
}

void Pane::show_slots(bool are_shown) {
    if (player_ && shows_slots_ != are_shown) {
        fill_slots(player(), info(), are_shown);
        shows_slots_ = are_shown;
    }
}

void Pane::set_problem(const std::string &sentence) {
    std::string problem = printable(sentence);
    if (!problem.empty() && problem != problem_) {
        report(program_name, problem);
    }
    problem_ = problem;
}

const vsp_segment *Pane::find_segment(const std::string &segment) const {
    for (int index = 0; clip_ && index < info().segment_count; index++) {
        if (segment == info().segments[index].name) {
            return &info().segments[index];
        }
    }
    return nullptr;
}

bool Pane::has_segment(const std::string &segment) const {
    return find_segment(segment) != nullptr;
}

int Pane::loops_for(const Transport &transport) const {
    const vsp_segment *segment = find_segment(transport.segment);
    if (transport.loop == LoopMode::automatic && segment && segment->loops != 0) {
        return segment->loops;
    }
    return transport.loop == LoopMode::once ? 1 : VSP_FOREVER;
}

std::string Pane::describe_track(int index) const {
    const vsp_audio_track &track = info().audio_tracks[index];
    return printable(format("%d %s%s%s", index, track.language, *track.name ? " " : "", track.name));
}

int Pane::frame_at(int64_t time_ns) const {
    int first = 0;
    for (int last = info().frame_count - 1; first < last;) {
        int middle = (first + last + 1) / 2;
        if (vsp_clip_get_frame_time(clip(), middle) <= time_ns) {
            first = middle;
        } else {
            last = middle - 1;
        }
    }
    return first;
}
