"""The macOS package as a studio gets it, and its check. `tools/dev --target macos test` runs this."""

from __future__ import annotations

import itertools
import os
import platform
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OPTIONS = [line for line in os.environ["VSPRITE_CMAKE_OPTIONS"].splitlines() if line]
GL_HEADER = ROOT / "include/vsprite/gl.h"


def run(*command: str | Path, folder: Path = ROOT) -> subprocess.CompletedProcess:
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, timeout=600)


class Package(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.unpack_archive(os.environ["VSPRITE_PACKAGE"], self.folder)
        self.package, = self.folder.iterdir()
        self.library = (self.package / "lib/libvsprite-gl.dylib").resolve()

    def succeed(self, *command: str | Path, folder: Path = ROOT) -> None:
        result = run(*command, folder=folder)
        self.assertEqual(result.returncode, 0, result.stdout)

    def check(self, *options: str | Path) -> subprocess.CompletedProcess:
        return run(sys.executable, "-B", ROOT / "tools/targets/check_macho.py", self.library, *options)

    def assert_refused(self, problem: str, *options: str) -> None:
        result = self.check("--headers", GL_HEADER, *options)
        self.assertEqual(result.returncode, 1)
        self.assertIn(problem, result.stdout)

    def change(self, old: bytes, new: bytes) -> None:
        self.library.write_bytes(self.library.read_bytes().replace(old, new))

    def test_it_has_the_notices(self) -> None:
        for name in "libvpx", "libwebm", "libopus", "libvorbis", "libogg", "glad":
            self.assertTrue(any((self.package / "share/doc/vsprite/notices" / name).iterdir()), name)

    def test_a_game_links_either_kind_of_library_for_either_processor_and_plays_on_a_mac(self) -> None:
        for processor, shared in itertools.product(("arm64", "x86_64"), ("OFF", "ON")):
            game = self.folder / f"{processor}-{shared}"
            self.succeed("cmake", "-S", Path(__file__).parent / "game", "-B", game, "-G", "Ninja", *OPTIONS,
                         f"-Dvsprite_DIR={self.package}/lib/cmake/vsprite", f"-DBUILD_SHARED_LIBS={shared}",
                         f"-DCMAKE_OSX_ARCHITECTURES={processor}", "-DCMAKE_OSX_DEPLOYMENT_TARGET=11.0",
                         "-DCMAKE_C_FLAGS=-Wl,-dead_strip")  # Our libc++ on Linux has no iostreams.
            self.succeed("cmake", "--build", game, "--target", "game", "talkie")
            self.assertEqual(b"@rpath/libvsprite-audio." in (game / "talkie").read_bytes(), shared == "ON")
            if sys.platform == "darwin" and platform.machine() == processor:
                self.succeed(game / "talkie", folder=game)

    @unittest.skipUnless(sys.platform == "darwin", "only a Mac has codesign")
    def test_apples_own_tool_accepts_the_signatures(self) -> None:
        for library in self.package.glob("lib/*.dylib"):
            self.succeed("codesign", "--verify", "--all-architectures", library)

    def test_the_check_passes_a_library_as_it_was_packed(self) -> None:
        result = self.check("--headers", GL_HEADER)
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_the_check_finds_a_missing_export_and_a_stray_one(self) -> None:
        self.assert_refused("does not export vsp_absent", "--exports", "vsp_absent")
        self.assertIn("also exports vsp_gl_restore", self.check().stdout)

    def test_the_check_finds_a_foreign_import(self) -> None:
        self.change(b"/usr/lib/libSystem", b"/opt/lib/libSystem")
        self.assert_refused("needs /opt/lib/libSystem")

    def test_the_check_finds_a_search_path_of_the_builders(self) -> None:
        self.change(b"@loader_path", b"/tmp/builder")
        self.assert_refused("looks for libraries in /tmp/builder")

    def test_the_check_finds_a_wrong_install_name(self) -> None:
        self.change(b"@rpath/libvsprite-gl", b"/build/libvsprite-gl")
        self.assert_refused("its install name, /build/")

    def test_the_check_finds_a_changed_byte_in_either_slice(self) -> None:
        whole = self.library.read_bytes()
        for processor, _, start, _, _ in struct.iter_unpack(">5I", whole[8:48]):
            changed = bytearray(whole)
            changed[start + 5000] ^= 1
            self.library.write_bytes(changed)
            self.assert_refused(f"for {'x86_64' if processor & 0xFF == 7 else 'arm64'}, it has changed since")

    def test_the_check_finds_missing_vector_code(self) -> None:
        self.assert_refused("for arm64, it lacks the vector code", "--decodes")

    def test_the_check_finds_a_missing_slice_and_a_cut_file(self) -> None:
        whole = self.library.read_bytes()
        self.library.write_bytes(whole[:7] + b"\1" + whole[8:])
        self.assert_refused("no universal library with a slice for")
        self.library.write_bytes(whole[:100])
        self.assert_refused("cannot be read as a library")


if __name__ == "__main__":
    unittest.main()
