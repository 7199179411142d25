"""Large clips get tile columns, and key frames as often as a quick seek needs."""

from unittest import mock

import numpy as np
from support import Warnings, balls, psnr
from test_library import LibraryTest
from vsprite_encode.base.model import Frame
from vsprite_encode.coding import seeking
from vsprite_encode.coding.footage import Footage
from vsprite_encode.coding.pipeline import make_clip
from vsprite_encode.container.webm import read_packets
from vsprite_encode.options.settings import Settings


def tile_columns(key_frame):
    """Of a VP9 key frame in profile 0, from 512 to 4096 pixels wide, with no loop filter or segments."""
    bits = "".join(f"{byte:08b}" for byte in key_frame[:24])
    at = 8 + 24 + 4 + 32 + 1 + 4 + 9  # the flags, the sync code, the colours, the size, contexts, the filter
    if bits[at:at + 2] == "11":  # the filter's deltas are updated
        at += 2
        for _ in range(6):
            at += 8 if bits[at] == "1" else 1
    else:
        at += 1 + int(bits[at])
    return 1 << bits[at + 8 + 3 + 1:].index("0")  # after the quantiser and the segmentation's flag


class Seeking(LibraryTest):
    def make(self, frames, **options):
        """As if the clip were a hundred times as large."""
        settings = Settings(density=1, **options)
        footage = Footage((Frame(pixels, "art") for pixels in frames), settings, self.folder)
        with mock.patch.multiple(seeking, PLANNED_SEEK_NS=seeking.PLANNED_SEEK_NS / 100,
                                 MAX_SEEK_NS=seeking.MAX_SEEK_NS / 100):
            self.clip = make_clip(footage, settings, self.folder, Warnings()).path
        return self.info()["seek_points"]

    def test_only_wide_clips_have_tile_columns(self):
        for width, columns in ((960, 1), (1920, 4), (3840, 8)):
            noise = np.random.default_rng(1).integers(0, 256, (8, width, 4), np.uint8)
            self.encode(self.write("wide.png", noise), "--chroma", "420")
            for alpha in (False, True):
                self.assertEqual(tile_columns(next(read_packets(self.clip, alpha))), columns)

    def test_key_frames_crowd_where_the_art_is_busy(self):
        frames, random = np.array(balls(60)), np.random.default_rng(1)
        frames[45:, ..., :3] = random.integers(0, 256, (15, 48, 64, 1))
        frames[45:, ..., 3] = 255
        frames[41:43] = frames[40]
        keys = self.make(frames)
        runs = np.diff([*keys, 60])
        self.assertTrue(runs.max() > 20 and 45 < keys[-1] < 57, keys)
        in_order = next(self.shown())
        self.assertGreater(psnr(in_order, frames), 33)
        self.assert_close(next(self.shown("--frames", "59,44,50")), in_order[[59, 44, 50]])
        self.assertEqual(self.make(frames, keyframe_interval=30), [0, 30])
