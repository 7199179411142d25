"""The zip, as a studio gets it."""

import re
import shutil
import tempfile
from pathlib import Path

from support import BUILD, TOOLCHAIN, FolderTest, build_game, run, unpack_package

WINDOWS_OWN = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "opengl32",
               "setupapi", "shell32", "user32", "version", "winmm"}


def tables(path):
    return run("x86_64-w64-mingw32-objdump", "-p", path).stdout.decode()


def exports(path):
    return set(re.findall(r"^\s*\[ *\d+\] (\w+)$", tables(path), re.M))


class Package(FolderTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        cls.package = unpack_package(folder)

    def test_it_has_the_programs_and_the_notices(self):
        notices = [f"share/doc/vsprite/notices/{name}" for name in (
            "libvpx/LICENSE", "libvpx/PATENTS", "libwebm/LICENSE.TXT", "glad", "SDL2", "imgui", "mingw-w64",
            "libopus/COPYING", "libvorbis/COPYING", "libogg/COPYING")]
        for name in "bin/vsprite.exe", "bin/vsprite-play.exe", "bin/vsprite-encode.exe", *notices:
            self.assertTrue((self.package / name).exists(), name)

    def test_nothing_needs_a_dll_but_windows_own(self):
        for path in (self.package / "bin").iterdir():
            needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.(?:dll|DLL)", tables(path))}
            self.assertIn("kernel32", needed)
            ours = {"vsprite"} if path.match("vsprite-*.dll") else set()
            self.assertEqual(needed - WINDOWS_OWN, ours, path)

    def test_the_dlls_export_what_the_headers_declare(self):
        folders = self.package / "include/vsprite", Path(__file__).parents[2] / "include/vsprite/private"
        headers = "".join(path.read_text() for folder in folders for path in folder.iterdir())
        declared = set(re.findall(r"^VSP_API [^(]*?(\w+)\(", headers, re.M))
        self.assertEqual(set().union(*map(exports, self.package.glob("bin/*.dll"))), declared)

    def test_the_dll_has_no_encoder(self):
        symbols = run("x86_64-w64-mingw32-nm", BUILD / "bin/vsprite.dll").stdout
        self.assertIn(b"vpx_codec_vp9_dx", symbols)
        self.assertEqual(re.findall(rb"\w*(?:_cx\b|fdct|_sad\d)\w*", symbols), [])

    def test_a_mingw_game_links_statically_and_exports_nothing(self):
        build_game(self.folder, self.package, "--toolchain", TOOLCHAIN, "-DCMAKE_EXE_LINKER_FLAGS=-static")
        for name, has_codecs in ("game.exe", False), ("talkie.exe", True):
            self.assertEqual(exports(self.folder / name), set())
            symbols = run("x86_64-w64-mingw32-nm", self.folder / name).stdout
            self.assertEqual([b" opus_" in symbols, b" vorbis_" in symbols], [has_codecs] * 2)
            run("wine", name, cwd=self.folder)

    def test_a_clang_cl_game_links_the_dlls(self):
        tools = Path(run("clang", "-print-resource-dir").stdout.decode()).parents[2] / "bin"
        build_game(self.folder, self.package, "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_BUILD_TYPE=Release",
                   f"-DCMAKE_C_COMPILER={tools}/clang-cl", f"-DCMAKE_LINKER={tools}/lld-link",
                   "-DCMAKE_C_FLAGS=--target=x86_64-pc-windows-msvc /GS- /Zl",
                   "-DCMAKE_C_STANDARD_LIBRARIES=",
                   "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", f"-DCMAKE_RC_COMPILER={tools}/llvm-rc",
                   "-DCMAKE_EXE_LINKER_FLAGS=/entry:main /nodefaultlib /manifest:no")
        for path in (self.package / "bin").glob("*.dll"):
            shutil.copy(path, self.folder)
        for name in "game.exe", "talkie.exe":
            run("wine", name, cwd=self.folder)
        (self.folder / "clip.webm").unlink()
        run("wine", "game.exe", cwd=self.folder, status=1)
