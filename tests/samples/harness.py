"""A display of the tests' own, the programs on it, and small clips whose pixels name their frame."""

import functools
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VSPRITE_BUILD", ROOT / "build"))
PATIENCE_SECONDS = 90
SCRATCH = tempfile.TemporaryDirectory(prefix="vsprite-samples-")

CANVAS = (96, 64)
# Points of the test clips, from the canvas's centre.
SOLID, HALF_CLEAR, CLEAR = (0, 0), (28, 0), (-42, -28)


def color_of(frame, blue=0):
    return (20 + frame * 20, 200, blue)


@functools.cache
def clip(frames=12, blue=0):
    """A lossless clip at 12 frames a second, whose halves are the segments walk and jump."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    for frame in range(frames):
        picture = Image.new("RGBA", CANVAS)
        picture.paste((*color_of(frame, blue), 255), (16, 12, 64, 52))
        picture.paste((255, 0, 0, 128), (64, 12, 88, 52))
        picture.save(folder / f"{frame}.png")
    subprocess.run([BUILD / "bin/vsprite-encode", folder, "-o", folder / "clip.webm", "--lossless", "--quiet",
                    "--fps", "12", "--segment", f"walk=0-{frames // 2 - 1}",
                    "--segment", f"jump={frames // 2}-{frames - 1}", "--event", "step=1"], check=True)
    return folder / "clip.webm"


@functools.cache
def card():
    """The same with two masks, which end at x = 40, and a slot until frame 6."""
    folder, options = Path(tempfile.mkdtemp(dir=SCRATCH.name)), []
    for name, level in (("team", 255), ("glow", 64)):
        (folder / name).mkdir()
        mask = Image.new("L", CANVAS)
        mask.paste(level, (0, 0, 40, CANVAS[1]))
        for frame in range(12):
            mask.save(folder / name / f"{frame}.png")
        options += ["--mask", f"{name}={folder / name}"]
    subprocess.run([BUILD / "bin/vsprite-encode", clip().parent, "-o", folder / "card.webm", "--lossless",
                    "--quiet", "--fps", "12", "--slot", "face@0=24,20,48,28", "--slot", "face@6=none",
                    *options], check=True)
    return folder / "card.webm"


def close_to(color, expected):
    return all(abs(got - wanted) <= 4 for got, wanted in zip(color, expected))


def environment(display=None, **extra):
    kept = {name: value for name, value in os.environ.items()
            if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR") and not name.startswith("SDL_")}
    # The display's and the GL driver's libraries keep memory to the end, which is no leak of ours.
    kept["ASAN_OPTIONS"] = kept.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
    return {**kept, **({"DISPLAY": display} if display else {}), **extra}


def run(program, *arguments):
    """Runs a program to its end, with no display."""
    return subprocess.run([BUILD / "bin" / program, *map(str, arguments)], env=environment(), text=True,
                          capture_output=True, timeout=PATIENCE_SECONDS)


def stop(process):
    process.kill()
    process.wait()


class FolderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))


class WindowTest(FolderTest):
    """Each window is centred on the screen. With no window manager, the keys go where the mouse is."""

    SCREEN = (640, 480)

    @classmethod
    def setUpClass(cls):
        for tool in ("Xvfb", "xdotool"):
            if not shutil.which(tool):
                raise RuntimeError(f"the window tests need {tool}: sudo apt-get install {tool.lower()}")
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                                   "%dx%dx24" % cls.SCREEN],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.terminate)
        with server.stdout:
            cls.display = f":{int(server.stdout.readline())}"

    def start(self, program, *arguments, **variables):
        self.errors = self.folder / "errors.txt"
        self.xdotool("mouseup", 1, "mousemove", self.SCREEN[0] // 2, 5)
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen([BUILD / "bin" / program, *map(str, arguments)], stderr=errors,
                                            env=environment(self.display, **variables))
        self.addCleanup(stop, self.process)

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)],
                              env=environment(self.display, LC_ALL="C.UTF-8"),
                              capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS).stdout.strip()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def window(self):
        return self.xdotool("search", "--onlyvisible", "--class", "vsprite")

    def title(self):
        return self.xdotool("search", "--onlyvisible", "--class", "vsprite", "getwindowname")

    def screen(self):
        return ImageGrab.grab(xdisplay=self.display)

    def wait_for(self, what, look, is_right=bool):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_right(seen := look()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.fail(f"waited for {what}, but saw {seen!r}; exit status {self.process.poll()}, "
                          f"messages {self.errors.read_text()!r}")
            time.sleep(0.03)
        return seen

    def expect_title(self, part):
        self.wait_for(f"{part!r} in the title", self.title, lambda title: part in title)

    def expect_color(self, point, color):
        self.wait_for(f"{color} at {point}", lambda: self.screen().getpixel(point),
                      lambda seen: close_to(seen, color))

    def expect_exit(self, status):
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), status, self.errors.read_text())

    def check_looping_sample(self, program, **variables):
        """The sample draws the clip's pivot at its centre, over dark blue, and quits when asked."""
        self.start(program, clip(), **variables)
        x, y = self.SCREEN[0] // 2, self.SCREEN[1] // 2
        self.expect_color((x + HALF_CLEAR[0], y), (153, 25, 51))
        self.expect_color((x + CLEAR[0], y + CLEAR[1]), (51, 51, 102))
        reds = []

        def has_looped():
            reds.append(self.screen().getpixel((x, y))[0])
            return reds != sorted(reds)

        self.wait_for("the clip to loop", has_looped)
        self.process.terminate()
        self.expect_exit(0)

    def check_names_a_missing_file(self, program):
        self.start(program, self.folder / "absent.webm")
        self.expect_exit(1)
        self.assertIn("absent.webm", self.errors.read_text())
