#include "slots.h"

#include "common/handles.h"

#include <array>
#include <cstdlib>
#include <vector>

namespace {

constexpr int side = 256;
constexpr int square = side / 8;

using Pixel = std::array<uint8_t, 4>;

// Its squares show perspective, and its arrow and colours which way up and round it is.
Pixel test_pixel(int x, int y) {
    int aside = std::abs(2 * x + 1 - side) / 2;
    if (y >= 2 * square && (y < 4 * square ? aside < y - 2 * square : y < 6 * square && aside < square / 2)) {
        return {255, 255, 255, 255};
    }
    int light = (x / square + y / square) % 2 ? 170 : 255;
    auto level = [&](int share) { return static_cast<uint8_t>(share * light / side); };
    return {level(side - x), level(40 + y * 3 / 4), level(x), 255};
}

} // namespace

void fill_slots(vsp_player *player, const vsp_clip_info &info, bool is_filled) {
    std::vector<Pixel> pixels(is_filled && info.slot_count > 0 ? side * side : 0);
    for (int at = 0; at < static_cast<int>(pixels.size()); at++) {
        pixels[at] = test_pixel(at % side, at / side);
    }
    auto fill = vsp_sized<vsp_slot_fill>();
    fill.width = fill.height = side;
    fill.pixels = pixels.data();
    for (int slot = 0; slot < info.slot_count; slot++) {
        checked(vsp_player_fill_slot, player, info.slots[slot], is_filled ? &fill : nullptr);
    }
}
