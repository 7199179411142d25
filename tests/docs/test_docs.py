"""The docs' C examples compile, and their API names are real."""

import os
import re
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused", "-fsyntax-only"]


class Docs(unittest.TestCase):
    def test_every_c_example_compiles(self):
        count = 0
        for page in set(PAGES) - {ROOT / "docs/sdl_gpu.md"}:  # tests/sdl_gpu has its headers
            for example in re.findall(r"^```c\n(.*?)^```", page.read_text(), re.M | re.S):
                count += 1
                if not re.search(r"^static .*\) \{$", example, re.M):
                    example = f"static void example(void) {{\n{example}}}\n"
                command = [os.environ.get("CC", "cc"), *FLAGS, "-I", ROOT / "include",
                           "-include", HERE / "game.h", "-x", "c", "-"]
                result = subprocess.run(command, input=example, text=True, capture_output=True)
                with self.subTest(page=page.name):
                    self.assertEqual(result.returncode, 0, example + result.stderr)
        self.assertGreater(count, 10)

    def test_every_kind_of_loader_passes_with_no_cast(self):
        cc, cxx = os.environ.get("CC", "cc"), os.environ.get("CXX", "c++")
        for language in ([cc, "-xc", "-std=c99"], [cc, "-xc", "-std=c11"], [cxx, "-xc++", "-std=c++11"]):
            command = [*language, *FLAGS[1:], "-I", ROOT / "include", HERE / "loaders.c"]
            with self.subTest(language):
                result = subprocess.run(command, text=True, capture_output=True)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertNotEqual(subprocess.run([*command, "-DWRONG"], capture_output=True).returncode, 0)

    def test_every_api_name_is_in_a_header(self):
        headers = "".join(header.read_text() for header in (ROOT / "include/vsprite").glob("*.h"))
        known = set(re.findall(r"\w+", headers))
        for page in PAGES:
            names = set(re.findall(r"\b(?:vsp|VSP)_\w*[a-zA-Z0-9]\b", page.read_text()))
            with self.subTest(page=page.name):
                self.assertEqual(names - known, set())
