"""Flat colours and the hue of faint edges come back true."""

from unittest import mock

import numpy as np
from support import Warnings, premultiplied
from test_library import LibraryTest
from vsprite_encode.coding.check import check_pictures
from vsprite_encode.coding.footage import Footage
from vsprite_encode.base.model import Frame, Layout, Size
from vsprite_encode.coding.pipeline import make_clip
from vsprite_encode.coding.playback import showing
from vsprite_encode.coding.retouch import Picture
from vsprite_encode.options.settings import Settings

PRESETS = ("default", "lean", "fast")
SWATCHES = [(0, 0, 20), (8, 0, 0), (0, 6, 0), (255, 255, 230), (250, 255, 255), (255, 255, 0), (0, 0, 255),
            (255, 0, 0), (0, 255, 255), (0, 40, 255), (0, 0, 0), (255, 255, 255)]


def swatches():
    return np.array([SWATCHES], np.uint8).repeat(32, axis=0).repeat(32, axis=1)


def glow(color):
    y, x = np.mgrid[:96, :96]
    alpha = np.clip(1 - np.hypot(x - 48, y - 48) / 46, 0, 1) ** 2 * 255
    return np.dstack([np.full((96, 96, 3), color), alpha.round()]).astype(np.uint8)


class Colors(LibraryTest):
    def test_flat_colours_keep_their_value(self):
        source = self.write("swatches.png", swatches())
        for options in [["--preset", preset] for preset in PRESETS] + [["--chroma", "444"], ["--web"]]:
            for quality, levels in ((75, 3), (100, 2)):
                with self.subTest(options, quality=quality):
                    self.encode(source, *options, "--quality", quality)
                    self.assert_close(next(self.shown())[0, 16, 16::32, :3], SWATCHES, levels)

    def test_the_rim_of_a_glow_keeps_its_hue(self):
        for color in ((0, 0, 255), (0, 60, 255), (255, 40, 0)):
            frame = glow(color)
            rim = (frame[..., 3] > 4) & (frame[..., 3] < 40)
            for mode in ("straight", "premultiplied"):
                with self.subTest(color=color, mode=mode):
                    self.encode(self.write("glow.png", frame), "--alpha-mode", mode)
                    error = next(self.shown())[0] - premultiplied(frame)
                    self.assert_close(error[rim].mean(axis=0), [0] * 4, 1)

    def test_the_check_finds_a_shift_that_is_far_smaller_than_the_noise(self):
        def bias(shown):
            with showing(Layout(Size(384, 32), "vp9", False, True, False, False, rgb=True)) as show:
                planes = np.moveaxis(shown.clip(0, 255).astype(np.uint8), 2, 0)[[1, 2, 0]]
                return show(Picture(source, False), [planes.tobytes()]).bias

        source = np.dstack([swatches(), np.full((32, 384), 255, np.uint8)])
        noisy = swatches() + np.random.default_rng(1).integers(-3, 4, (32, 384, 3))
        self.assertLess(bias(noisy).levels, 1.5)
        noisy[:, 96:128, 1] -= 8
        self.assertAlmostEqual(bias(noisy).levels, 8, delta=1)
        self.assertEqual(bias(noisy).source, (255, 255, 230, 255))

    def test_the_default_quality_rises_until_no_colour_is_shifted(self):
        art = np.full((96, 96, 4), (90, 90, 90, 255), np.uint8)
        art[np.random.default_rng(1).random((24, 24)).repeat(4, 0).repeat(4, 1) < 0.2, :3] = 101

        def make(**options):
            settings, console = Settings(density=1, chroma="420", **options), Warnings()
            footage = Footage([Frame(art, "a")], settings, self.folder)
            return make_clip(footage, settings, self.folder, console), console

        with mock.patch("vsprite_encode.options.settings.DEFAULT_QUALITY", 0):
            outcome, warnings = make()
        self.assertEqual(warnings, [])
        self.assertTrue(outcome.color.quality > 0 and outcome.findings.bias.levels <= 4)
        outcome, [warning] = make(quality=0)
        self.assertEqual(outcome.color.quality, 0)
        self.assertIn("a higher --quality", warning)

    def test_a_shifted_colour_is_named(self):
        def footage(pixels):
            return Footage([Frame(np.dstack([pixels, np.full((32, 384), 255, np.uint8)]), "swatches")],
                           Settings(), self.folder)

        console, art = Warnings(), swatches()
        outcome = make_clip(footage(art), Settings(chroma="420"), self.folder, console)
        self.assertEqual(console, [])
        art[:, :32] = (0, 0, 12)
        [damage] = check_pictures(outcome.path, outcome.clip, footage(art), False, console).damage
        self.assertRegex(damage, r"the colour \(0, 0, 12, 255\) come back as \(., ., (1[89]|2.),")
