"""The installed library, used in each way that the manual shows."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SCRATCH

PREFIX = Path(SCRATCH.name) / "prefix"
CMAKE, CC, SDL3_DIR = (os.environ[name] for name in ("VSPRITE_CMAKE", "CC", "SDL3_DIR"))
SAMPLE = ROOT / "samples/sdl_gpu.c"
GAME = """#include <vsprite/sdl_gpu.h>
vsp_error error; vsp_engine *engine; vsp_sdl_gpu *gpu; vsp_renderer *renderer; vsp_player *dragon, *glow;
SDL_Window *window; SDL_GPUDevice *device; SDL_GPUCommandBuffer *commands; SDL_GPURenderPass *pass;
SDL_GPUColorTargetInfo screen; int64_t elapsed_ns;
void draw_foliage(SDL_GPURenderPass *), draw_quad(SDL_GPURenderPass *, vsp_rect, float, float, float, float);
"""


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs/sdl_gpu.md").read_text(), re.M | re.S)


def call(*command, status=0, **options):
    result = subprocess.run(command, text=True, capture_output=True, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def pkg_config(*options):
    folders = [next(PREFIX.rglob("pkgconfig")), Path(SDL3_DIR) / "../../pkgconfig"]
    variables = {**os.environ, "PKG_CONFIG_PATH": os.pathsep.join(map(str, folders))}
    return call("pkg-config", *options, "vsprite-sdl-gpu", env=variables).split()


def setUpModule():
    call(CMAKE, "--install", BUILD, "--prefix", PREFIX)


class Package(unittest.TestCase):
    def test_cmake_links_the_sample_with_either_kind(self):
        game = Path(SCRATCH.name)
        [lines] = examples("cmake")
        (game / "CMakeLists.txt").write_text(
            f'cmake_minimum_required(VERSION 3.21)\nproject(g C)\nadd_executable(game "{SAMPLE}")\n{lines}')
        for shared in False, True:
            call(CMAKE, "-S", game, "-B", game / "build", f"-DCMAKE_PREFIX_PATH={PREFIX}",
                 f"-DSDL3_DIR={SDL3_DIR}", f"-DBUILD_SHARED_LIBS={shared}")
            call(CMAKE, "--build", game / "build")
            call(game / "build/game", status=2)
            self.assertEqual("libvsprite-sdl-gpu.so" in call("readelf", "-d", game / "build/game"), shared)

    def test_pkg_config_links_the_sample(self):
        call(CC, SAMPLE, "-o", PREFIX / "game", *pkg_config("--cflags", "--libs"))

    def test_every_symbol_has_the_prefix(self):
        for kind, option in ("a", "-g"), ("so", "-D"):
            listed = call("nm", option, "--defined-only", next(PREFIX.rglob(f"libvsprite-sdl-gpu.{kind}")))
            self.assertIn("vsp_sdl_gpu_create", listed)
            self.assertEqual(re.findall(r" [A-Z] (?!vsp_)\w+", listed), [])

    def test_the_examples_compile(self):
        self.assertGreater(len(examples("c")), 2)
        for example in examples("c"):
            call(CC, "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc", "-",
                 *pkg_config("--cflags"), input=f"{GAME}void example(void) {{\n{example}}}\n")
