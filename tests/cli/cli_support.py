"""The clips that the tests of the vsprite program share, and a way to run it."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

PROGRAMS = Path(os.environ["VSPRITE_BIN"])
HAS_GL = os.environ.get("VSPRITE_GL") == "1"
SANITIZED = os.environ.get("VSPRITE_SANITIZED") == "1"
WIDTH, HEIGHT, FRAMES = 75, 41, 8
EVENT = 'say "hé" \\ 🔥'
CLIPS = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, CLIPS)


def source_frames():
    """A grey block, with a ramp of alpha, that moves over a clear canvas."""
    frames = np.zeros((FRAMES, HEIGHT, WIDTH, 4), "u1")
    for number, frame in enumerate(frames):
        block = frame[10:30, 8 + 2 * number:48 + 2 * number]
        block[..., :3] = 60 + 20 * number
        block[..., 3] = np.linspace(3, 255, 40)
    return frames


@functools.cache
def tagged_clip():
    """The source frames, through vsprite-encode."""
    folder, clip = CLIPS / "frames", CLIPS / "tagged.webm"
    folder.mkdir()
    for number, frame in enumerate(source_frames()):
        Image.fromarray(frame).save(folder / f"{number}.png")
    subprocess.run([PROGRAMS / "vsprite-encode", folder, "-o", clip, "--quiet", "--lossless", "--fps", "25",
                    "--alpha-mode", "straight", "--segment", "idle=0-2", "--segment", "run=3-7",
                    "--event", f"{EVENT}=5", "--pivot", "30,40"], check=True)
    return clip


def source_planes():
    size = WIDTH * HEIGHT * 2 + (WIDTH + 1) // 2 * ((HEIGHT + 1) // 2) * 2
    return np.random.default_rng(1).integers(0, 256, (FRAMES, size), "u1")


@functools.cache
def plain_clip():
    """The source planes, through ffmpeg with no loss."""
    clip = CLIPS / "plain.webm"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "yuva420p",
                    "-s", f"{WIDTH}x{HEIGHT}", "-i", "-", "-c:v", "libvpx-vp9", "-lossless", "1", "-g", "4",
                    "-deadline", "realtime", clip], input=source_planes().tobytes(), check=True)
    return clip


def command(*arguments):
    return [str(word) for word in (PROGRAMS / "vsprite", *arguments)]


class ProgramTest(unittest.TestCase):
    """Each test runs the program in an empty folder of its own."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def vsprite(self, *arguments, status=0, says="", **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(command(*arguments), cwd=self.folder, stderr=subprocess.PIPE, timeout=120,
                                **options)
        messages = result.stderr.decode()
        self.assertEqual(result.returncode, status, messages)
        self.assertIn(says, messages)
        self.assertNotIn("Sanitizer", messages)
        return result.stdout

    def assert_files(self, *names):
        self.assertEqual(sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*")),
                         sorted(names))
