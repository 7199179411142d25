"""What the tests of other targets share: the two builds, the sample clip, and the package."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

BUILD = Path(os.environ["VSPRITE_BUILD"])
NATIVE_BUILD = Path(os.environ["VSPRITE_NATIVE_BUILD"])
TOOLCHAIN = os.environ["VSPRITE_TOOLCHAIN"]
os.environ.pop("CMAKE_C_COMPILER_LAUNCHER", None)  # ccache loses clang-cl's output.
CLIP = NATIVE_BUILD / "share/vsprite/samples/creature.webm"


def run(*command, status=0, **options):
    result = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True,
                            timeout=600, **options)
    if result.returncode != status:
        output = (result.stdout[-3000:] + result.stderr[-3000:]).decode(errors="replace")
        raise AssertionError(f"{command} exited with {result.returncode}:\n{output}")
    return result


def native(*arguments):
    return run(NATIVE_BUILD / "bin/vsprite", *arguments).stdout


def native_frame(number):
    """A frame of the sample clip as premultiplied RGBA. A negative number counts from the end."""
    info = json.loads(native("info", CLIP, "--json"))
    pixels = native("export", CLIP, "--raw", "rgba", "--frames", number % info["frames"], "-o", "-")
    return np.frombuffer(pixels, "u1").reshape(info["height"], info["width"], 4).astype(int)


def unpack_package(folder):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder / "packed")
    archive, = (folder / "packed").glob("vsprite-*")
    shutil.unpack_archive(archive, folder / "unpacked")
    package, = (folder / "unpacked").iterdir()
    return package


def build_game(folder, package, *options):
    """Builds game/ against the package, and puts the clip that it plays beside it."""
    run("cmake", "-S", Path(__file__).parent / "game", "-B", folder, "-G", "Ninja",
        f"-Dvsprite_DIR={package}/lib/cmake/vsprite", *options)
    run("cmake", "--build", folder)
    run("ffmpeg", "-f", "lavfi", "-i", "color=red:s=32x32,format=rgba,pad=64:64:16:16:black@0",
        "-frames:v", 6, "-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", folder / "clip.webm")


class FolderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
