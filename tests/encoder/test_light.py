"""Colour that is brighter than its alpha goes through the encoder and each compositor."""

import numpy as np
from support import ROOT, ball, flat, premultiplied
from test_library import LibraryTest


def fire(step=0):
    """Premultiplied: pure light, light over smoke, and smoke alone, in clear surroundings."""
    pixels = flat((0, 0, 0, 0), 112, 48)
    for left, color in ((16, (255, 128, 0, 0)), (48, (255, 200, 50, 64)), (80, (10, 10, 20, 128))):
        pixels[12 + step:36 + step, left:left + 24] = color
    return pixels


PATCHES = np.s_[..., 24, [8, 28, 60, 92], :]


class Light(LibraryTest):
    def test_light_and_smoke_share_a_clip(self):
        frames = [fire(0), fire(2)]
        source = self.write_frames(frames)
        for levels, *options in ([2], [12, "--density", "0.5"], [2, "--codec", "vp8"]):
            summary = self.encode(source, "--premultiplied", "--quality", "100", *options)
            self.assertTrue(summary["has_light"] and self.info()["has_light"])
            self.assertEqual(summary["trim"]["x"], 14)
            for shown in self.shown():
                self.assert_close(shown[PATCHES], np.array(frames)[PATCHES], levels)

    def test_lossless_is_exact_though_only_some_frames_have_light(self):
        faint = flat((0, 0, 0, 0), 112, 48)
        faint[3, 5] = (0, 0, 1, 0)
        frames = [premultiplied(ball(0, 112, 48)).round().astype(np.uint8), fire(), faint]
        self.encode(self.write_frames(frames), "--premultiplied", "--lossless")
        for shown in self.shown():
            self.assert_close(shown, frames)

    def test_additive_art_is_pure_light(self):
        art = np.dstack([fire()[..., :3], np.full((48, 112), 255, np.uint8)])
        art[:, 48:, 3] = 51
        self.encode(self.write("a.png", art), "--additive", "--lossless", "--scale", "2", "--filter",
                    "nearest")
        for shown in self.shown():
            self.assert_close(shown[0, ::2, ::2][PATCHES],
                              [(0, 0, 0, 0), (255, 128, 0, 0), (51, 40, 10, 0), (2, 2, 4, 0)])

    def test_scaling_keeps_light_and_invents_none(self):
        self.encode(self.write("a.png", fire()), "--premultiplied", "--lossless", "--scale", "0.5")
        self.assert_close(next(self.shown())[0, 12, 14], (255, 128, 0, 0))
        plain = self.write("b.png", premultiplied(ball(0)).round().astype(np.uint8))
        self.assertFalse(self.encode(plain, "--premultiplied", "--lossless", "--scale", "1.5")["has_light"])

    def test_quality_is_measured_against_the_source_even_where_light_is_lost(self):
        source = self.write("a.png", fire())
        for options in ([], ["--web"]):
            summary = self.encode(source, "--premultiplied", "--preset", "fast", *options)
            error = next(self.shown())[0] - fire().astype(float)
            squared = (np.square(error[..., :3]).sum() + np.square(error[..., :3] - error[..., 3:]).sum()) / 6
            self.assertAlmostEqual(summary["psnr"], 10 * np.log10(255**2 * 3 * 24 * 24 / squared), delta=0.3)
        self.assertLess(summary["psnr"], 15)
        self.assert_close(next(self.shown())[0, 24, 28], (255, 128, 0, 255), 6)
        self.assertIn("has light",
                      self.run_encoder(source, "--premultiplied", "--web", "-o", self.clip).stderr)

    def test_the_stored_clip_of_version_1_1(self):
        self.clip = ROOT / "tests/data/version1.1.webm"
        info = self.info()
        self.assertEqual((info["has_light"], info["frames"], info["events"]),
                         (True, 2, [{"name": "flare", "frame": 1}]))
        self.assertEqual([segment["name"] for segment in info["segments"]], ["all", "start"])
        self.assertEqual((info["points"], info["boxes"]), (
            [{"name": "tip", "frame": 0, "x": 14.5, "y": -2, "angle": 90},
             {"name": "tip", "frame": 1, "absent": True}],
            [{"name": "hot spot", "frame": 1, "x": 16, "y": 14, "width": 24, "height": 20}]))
        for shown in self.shown():
            self.assert_close(shown[PATCHES], np.array([fire(0), fire(2)])[PATCHES], 6)
