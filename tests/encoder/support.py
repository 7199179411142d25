"""Art, scratch folders and ways to run the programs, for the encoder's tests."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("VSPRITE_BIN", ROOT / "build" / "bin")).resolve()
ENCODER = PROGRAMS / "vsprite-encode"
os.environ["VSPRITE_VPX"] = str(PROGRAMS / "vsprite-vpx")
sys.path.insert(0, str(ROOT / "tools" / "encoder"))

from vsprite_encode.options.settings import Settings  # noqa: E402
from vsprite_encode.sources.sources import Source  # noqa: E402


def ball(step, width=64, height=48):
    """A shaded ball with a soft rim, which moves with `step`. Its clear pixels hide bright green."""
    y, x = np.mgrid[:height, :width]
    distance = np.hypot(x - width * 0.35 - step % 12, y - height * 0.55)
    alpha = np.clip((height * 0.3 - distance) * 90, 0, 255)
    pixels = np.dstack([230 - distance * 4, 40 + y, 60 + step % 12 * 9 + 0 * x, alpha]).clip(0, 255)
    pixels = pixels.round().astype(np.uint8)
    pixels[pixels[..., 3] == 0] = (0, 255, 0, 0)
    return pixels


def balls(count, **size):
    return [ball(step, **size) for step in range(count)]


def flat(color, width=16, height=8):
    return np.tile(np.array(color, np.uint8), (height, width, 1))


def premultiplied(frames):
    result = np.array(frames, float)
    result[..., :3] *= result[..., 3:] / 255
    return result


def psnr(shown, frames):
    """Of premultiplied pictures against straight ones, for each visible pixel."""
    error = np.square(shown - premultiplied(frames)).mean(axis=-1).sum()
    return 10 * np.log10(255**2 * np.count_nonzero(np.array(frames)[..., 3]) / error)


def output_of(*command, **options):
    return subprocess.check_output([str(word) for word in command], **options)


def probe(clip):
    return json.loads(output_of("ffprobe", "-v", "error", "-show_streams", "-show_format", "-show_chapters",
                                "-show_packets", "-of", "json", clip))


class Warnings(list):
    """Stands in for the console."""

    warn = list.append

    def progress(self, *_):
        pass


class EncoderTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.clip = self.folder / "clip.webm"
        cache = tempfile.TemporaryDirectory()
        self.addCleanup(cache.cleanup)
        os.environ["XDG_CACHE_HOME"] = cache.name

    def write(self, name, pixels):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(path, "PNG")
        return path

    def write_frames(self, frames, name="frames"):
        for number, pixels in enumerate(frames):
            self.write(f"{name}/{number:04}.png", pixels)
        return self.folder / name

    def read(self, *paths, **settings):
        """The frames of a source, with its warnings in self.warnings."""
        self.warnings = Warnings()
        return list(Source([str(self.folder / path) for path in paths], Settings(**settings),
                           self.warnings).frames())

    def assert_warned(self, *phrases):
        """Of each of these, and of nothing else."""
        self.assertEqual(len(self.warnings), len(phrases), self.warnings)
        for warning, phrase in zip(self.warnings, phrases):
            self.assertIn(phrase, warning)

    def ffmpeg(self, *arguments, **options):
        return output_of("ffmpeg", "-v", "error", "-y", *arguments, cwd=self.folder, **options)

    def run_encoder(self, *arguments, **environment):
        return subprocess.run([ENCODER, *map(str, arguments)], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, **environment})

    def encode(self, *arguments):
        """Writes self.clip, and returns the summary."""
        result = self.run_encoder(*arguments, "-o", self.clip, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_refused(self, status, phrase, *arguments, **environment):
        result = self.run_encoder("-o", self.clip, *arguments, **environment)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(phrase, result.stderr)
        self.assertNotIn("Traceback", result.stderr)

    def assert_close(self, actual, expected, levels=0):
        self.assertEqual(np.shape(actual), np.shape(expected))
        self.assertLessEqual(np.abs(np.array(actual, float) - expected).max(), levels)
