"""PNG frames go through the encoder, the threaded player and each compositor, and come back."""

import json
import os
from fractions import Fraction

import numpy as np
from PIL import Image
from support import PROGRAMS, ROOT, EncoderTest, ball, balls, output_of, premultiplied, psnr
from vsprite_encode.base.model import Description, Layout, Rectangle, Size, Snap, Timing
from vsprite_encode.coding.recipe import Recipe
from vsprite_encode.coding.vpx import Run, encode_runs
from vsprite_encode.container.webm import read_packets, write_webm

BACKENDS = os.environ.get("VSPRITE_BACKENDS", "cpu,gl").split(",")


class LibraryTest(EncoderTest):
    def info(self):
        return json.loads(output_of(PROGRAMS / "vsprite", "info", self.clip, "--json"))

    def shown(self, *options):
        """The clip's frames from each compositor in turn."""
        info = self.info()
        for backend in BACKENDS:
            data = output_of(PROGRAMS / "vsprite", "export", self.clip, "--raw", "rgba", "--backend", backend,
                             *options, "-o", "-")
            yield np.frombuffer(data, np.uint8).reshape(-1, info["height"], info["width"], 4)


class RoundTrip(LibraryTest):
    def assert_resembles(self, frames, decibels):
        alpha = np.array(frames)[..., 3]
        for shown in self.shown():
            self.assertGreater(psnr(shown, frames), decibels)
            self.assertLess(np.mean(shown[alpha == 0, 3] != 0), 0.005)
            self.assertLess(np.mean(shown[alpha == 255, 3] != 255), 0.01)
            self.assertFalse(shown[shown[..., 3] == 0].any())

    def test_the_defaults(self):
        frames = balls(12, width=97, height=71)
        summary = self.encode(self.write_frames(frames))
        self.assert_resembles(frames, 36)
        self.assertLess(summary["trim"]["width"], 70)
        info = self.info()
        for key in summary.keys() & info.keys() - {"duration"}:
            self.assertEqual(info[key], summary[key], key)

    def test_each_way_of_storing_colour(self):
        frames = balls(3)
        source = self.write_frames(frames)
        for options in (["--alpha-mode", "straight"], ["--alpha-mode", "premultiplied"], ["--chroma", "444"],
                        ["--codec", "vp8"]):
            with self.subTest(options):
                self.encode(source, *options)
                self.assert_resembles(frames, 33)

    def test_lossless_is_exact(self):
        frames = np.random.default_rng(1).integers(0, 256, (3, 33, 35, 4), np.uint8)
        frames[0, ..., 3] = 255
        self.encode(self.write_frames(frames), "--lossless")
        for shown in self.shown():
            self.assert_close(shown[..., 3], frames[..., 3])
            self.assert_close(shown[0], frames[0])
            self.assert_close(shown, premultiplied(frames), 1)
        output_of(PROGRAMS / "vsprite", "export", self.clip, "--png", self.folder / "out")
        straight = [np.asarray(Image.open(path)) for path in sorted((self.folder / "out").iterdir())]
        self.assert_close(straight, frames * (frames[..., 3:] > 0))

    def test_the_library_proves_a_lean_clip_lean(self):
        frames = [ball(step // 2) for step in range(20)]
        self.encode(self.write_frames(frames), "--preset", "lean")
        self.assertTrue(self.info()["lean"])
        self.assert_resembles(frames, 35)

    def test_slow_motion_with_held_frames(self):
        """It gets hidden frames, which change the slot that a held frame is shown from."""
        y, x = np.mgrid[:48, :64]
        textures = [128 + 45 * np.sin(x + step // 2 / 7) + 45 * np.sin(y * x / 40 + step // 2 / 9)
                    for step in range(40)]
        frames = [np.dstack([texture] * 3 + [ball(0)[..., 3]]).astype(np.uint8) for texture in textures]
        self.encode(self.write_frames(frames), "--alpha-mode", "straight")
        self.assertTrue(any(packet[-1] & 0xE0 == 0xC0 for packet in read_packets(self.clip, alpha=False)))
        self.assert_resembles(frames, 36)
        for shown in self.shown():
            self.assert_close(shown[1::2], shown[::2])

    def test_both_streams_have_key_frames_at_segments_and_intervals(self):
        frames = [ball(step // 3) for step in range(15)]
        self.encode(self.write_frames(frames), "--segment", "late=4-14", "--keyframe-interval", "6",
                    "--alpha-mode", "straight")
        self.assertEqual(self.info()["seek_points"], [0, 4, 10])
        self.assert_resembles(frames, 35)
        for in_order, sought in zip(self.shown(), self.shown("--frames", "14,2,8,7")):
            self.assert_close(sought, in_order[[14, 2, 8, 7]])

    def test_opaque_empty_and_tiny_sources(self):
        for name, pixels in [("opaque", np.full((9, 7, 4), (200, 30, 90, 255))),
                             ("empty", np.zeros((9, 7, 4))),
                             ("tiny", np.full((1, 1, 4), (250, 120, 0, 128)))]:
            with self.subTest(name):
                self.encode(self.write(f"{name}.png", pixels.astype(np.uint8)))
                self.assertEqual(self.info()["has_alpha"], name != "opaque")
                for shown in self.shown():
                    self.assert_close(shown, premultiplied([pixels]), 3)


class Tags(LibraryTest):
    """Grey 100 under every alpha from 0 to 255, stored exactly, with one tag changed at a time."""

    ALPHA = np.arange(256).reshape(16, 16)

    def expect(self, grey, alpha, is_premultiplied=False, snap=None, canvas=Size(16, 16), corner=(0, 0)):
        layout = Layout(Size(16, 16), "vp9", True, True, is_premultiplied, True)
        runs = [Run(self.folder / name, layout, Recipe(None)) for name in ("color", "alpha")]
        for run, plane in zip(runs, (bytes([100] * 256), bytes(range(256)))):
            run.add(plane + bytes([128] * 128))
        encode_runs(runs, lambda share: None)
        trim, timing = Rectangle(*corner, 16, 16), Timing([Fraction(0), Fraction(1)], Fraction(1))
        write_webm(self.clip, Description(layout, canvas, trim, timing, [0], [], [], None, snap),
                   *(list(run.packets()) for run in runs))
        expected = np.zeros((1, canvas.height, canvas.width, 4))
        expected[0][trim.window] = np.dstack([grey, grey, grey, alpha])
        for shown in self.shown():
            self.assert_close(shown[..., 3], expected[..., 3])
            self.assert_close(shown, expected, 1)

    def test_straight_colour_is_multiplied(self):
        self.expect(100 * self.ALPHA / 255, self.ALPHA)

    def test_premultiplied_colour_is_capped(self):
        self.expect(np.minimum(100, self.ALPHA), self.ALPHA, is_premultiplied=True)

    def test_snapping_comes_before_either(self):
        snapped = np.select([self.ALPHA <= 9, self.ALPHA >= 240], [0, 255], self.ALPHA)
        self.expect(100 * snapped / 255, snapped, snap=Snap(9, 240))
        self.expect(np.minimum(100, snapped), snapped, is_premultiplied=True, snap=Snap(9, 240))

    def test_the_picture_sits_at_its_trim(self):
        self.expect(100 * self.ALPHA / 255, self.ALPHA, canvas=Size(31, 22), corner=(7, 3))


class Version1(LibraryTest):
    """A clip from release 1.0, which every later release must play. Never encode it again."""

    def setUp(self):
        super().setUp()
        self.clip = ROOT / "tests" / "data" / "version1.webm"

    def test_its_tags(self):
        expected = {
            "width": 64, "height": 48, "frames": 12, "codec": "vp9", "has_alpha": True, "premultiplied": True,
            "trim": {"x": 6, "y": 10, "width": 42, "height": 33}, "alpha_snap": {"low": 5, "high": 251},
            "pivot": {"x": 22.5, "y": -4.25}, "frame_rate": {"numerator": 30000, "denominator": 1001},
            "seek_points": [0, 9],
            "segments": [{"name": "roll", "first_frame": 0, "frame_count": 9, "loops": 0},
                         {"name": "arrêt", "first_frame": 9, "frame_count": 3, "loops": 0}],
            "events": [{"name": "set off", "frame": 0}, {"name": "着地", "frame": 9}],
        }
        info = self.info()
        self.assertEqual({key: info[key] for key in expected}, expected)

    def test_its_pictures(self):
        for shown in self.shown():
            self.assertGreater(psnr(shown, balls(10) + [ball(9)] * 2), 35)
