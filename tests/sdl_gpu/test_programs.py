"""The sample and `vsprite export --backend sdl-gpu`."""

import numpy as np
from harness import CLEAR, HALF_CLEAR, FolderTest, WindowTest, clip, run
from PIL import Image


class Sample(WindowTest):
    def test_loops_in_the_middle_of_its_window(self):
        self.check_looping_sample("vsprite-sdl-gpu")

    def test_follows_a_window_that_is_resized(self):
        self.start("vsprite-sdl-gpu", clip())
        window = self.wait_for("the window", self.window)
        for width, height in (300, 200), (520, 440):
            self.xdotool("windowmove", window, 0, 0, "windowsize", window, width, height)
            self.expect_color((width // 2 + HALF_CLEAR[0], height // 2), (153, 25, 51))
            self.expect_color((width // 2 + CLEAR[0], height // 2 + CLEAR[1]), (51, 51, 102))

    def test_names_a_missing_file(self):
        self.check_names_a_missing_file("vsprite-sdl-gpu")


class Export(FolderTest):
    def sheet(self, backend):
        result = run("vsprite", "export", clip(), "--backend", backend, "--sheet", self.folder / "sheet.png")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        with Image.open(self.folder / "sheet.png") as sheet:
            return np.asarray(sheet, int)

    def test_writes_what_the_cpu_writes_with_no_display(self):
        self.assertLessEqual(np.abs(self.sheet("sdl-gpu") - self.sheet("cpu")).max(), 2)
