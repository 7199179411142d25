"""The programs and the samples, under Wine."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab
from support import BUILD, CLIP, NATIVE_BUILD, FolderTest, native, native_frame, run

sys.path.append(str(Path(__file__).parents[1] / "samples"))
import cutscene  # noqa: E402

NAME = "drák 龍 🔥"


class WineTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.clip = f"{NAME}.webm"
        shutil.copy(CLIP, self.folder / self.clip)

    def wine(self, program, *arguments, **options):
        return run("wine", BUILD / f"bin/{program}.exe", *arguments, cwd=self.folder, **options)

    def picture(self, name):
        with Image.open(self.folder / name) as picture:
            return np.asarray(picture, int)


class Program(WineTest):
    def test_info_is_the_native_programs(self):
        self.assertEqual(json.loads(self.wine("vsprite", "info", self.clip, "--json").stdout),
                         json.loads(native("info", CLIP, "--json")))

    def test_piped_frames_are_the_native_programs_bytes(self):
        for kind in "planes", "rgba":
            options = "--raw", kind, "--frames", "5,0,1", "-o", "-"
            piped = self.wine("vsprite", "export", self.clip, *options).stdout
            self.assertTrue(piped == native("export", CLIP, *options), kind)

    def test_streamed_sound_is_the_native_programs(self):
        clip = Path(__file__).parents[1] / "data/version1.2.webm"
        options = "--raw", "audio", "-o", "-"
        piped = np.frombuffer(self.wine("vsprite", "export", clip, "--stream", *options).stdout, "<f4")
        wanted = np.frombuffer(native("export", clip, *options), "<f4")
        self.assertGreater(wanted.max(), 0.4)
        np.testing.assert_allclose(piped, wanted, atol=1e-4)

    def test_the_gl_backend_draws_the_same_picture(self):
        piped = self.wine("vsprite", "export", self.clip, "--raw", "rgba", "--frames", 3, "--backend", "gl",
                          "-o", "-").stdout
        wanted = native_frame(3)
        self.assertLessEqual(np.abs(np.frombuffer(piped, "u1").reshape(wanted.shape) - wanted).max(), 2)

    def test_it_makes_folders_and_replaces_files_under_any_name(self):
        for frames in "0", "0,1":
            self.wine("vsprite", "export", self.clip, "--png", f"out\\{NAME}/deep", "--frames", frames)
            self.wine("vsprite", "export", self.clip, "--sheet", f"out\\{NAME}.png", "--frames", frames)
        self.assertEqual(len(os.listdir(self.folder / "out" / NAME / "deep")), 2)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [NAME, f"{NAME}.png"])
        self.assertEqual(self.picture(f"out/{NAME}.png").size, 2 * native_frame(0).size)

    def test_it_spares_its_input_under_another_spelling(self):
        result = self.wine("vsprite", "export", self.clip, "--raw", "rgba", "-o", f".\\{NAME}.WEBM", status=1)
        self.assertIn(f"{NAME}.WEBM is the clip that is being read", result.stderr.decode())
        self.assertEqual((self.folder / self.clip).read_bytes(), CLIP.read_bytes())

    def test_it_writes_to_a_device_as_it_is(self):
        self.wine("vsprite", "export", self.clip, "--raw", "planes", "--frames", 0, "-o", "NUL")
        self.assertEqual(os.listdir(self.folder), [self.clip])


class Samples(WineTest):
    def test_the_battle_breathes_fire(self):
        self.wine("vsprite-battle", "--screenshot", f"{NAME}.png", "--moment", "attack")
        between = self.picture(f"{NAME}.png")[410:450, 680:760]
        self.assertGreater(np.mean((between[..., 0] > 230) & (between[..., 0] > between[..., 2] + 20)), 0.5)

    def assert_shows_the_creature(self, pixels):
        frame = native_frame(0)
        colours, counts = np.unique(frame[frame[..., 3] == 255][:, :3] // 8, axis=0, return_counts=True)
        self.assertGreater(np.sum(np.all(pixels[..., :3] // 8 == colours[counts.argmax()], axis=-1)), 300)

    def test_the_player_draws_a_clip(self):
        (self.folder / "shot.png").write_text("to be replaced")
        self.wine("vsprite-play", self.clip, "--screenshot", "shot.png")
        self.assert_shows_the_creature(self.picture("shot.png"))

    def test_the_player_spares_a_picture_that_it_reads(self):
        Image.new("RGB", (8, 8)).save(self.folder / f"{NAME}.png")
        self.wine("vsprite-play", self.clip, "--background", f"{NAME}.png", "--screenshot", f"{NAME}.png",
                  status=1)
        self.assertEqual(self.picture(f"{NAME}.png").shape, (8, 8, 3))

    def test_the_small_samples_draw_in_their_windows(self):
        for program in "vsprite-minimal", "vsprite-sdl-renderer":
            with self.subTest(program):
                self.wait_for_screen(self.assert_is_empty)
                process = subprocess.Popen(["wine", BUILD / f"bin/{program}.exe", self.clip], cwd=self.folder)
                try:
                    self.wait_for_screen(self.assert_shows_the_creature)
                finally:
                    process.kill()
                    process.wait()

    def test_the_cutscene_is_heard_from_inside_its_archive(self):
        cutscene.make(NATIVE_BUILD / "bin", self.folder)
        self.wine("vsprite-cutscene", "game.tar", "scenes/talk.webm", "fr",
                  env={**os.environ, **cutscene.disk_driver("heard.raw")})
        self.assertGreater(cutscene.share_heard(self.folder / "heard.raw", self.folder, "fr"), 0.95)

    def assert_is_empty(self, pixels):
        self.assertLess(np.mean(pixels > 0), 0.001)

    def wait_for_screen(self, check):
        deadline = time.monotonic() + 120
        while True:
            try:
                return check(np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]), int))
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.3)


class Encoder(WineTest):
    def test_the_launcher_says_how_to_get_python(self):
        result = self.wine("vsprite-encode", "--version", status=1)
        self.assertIn("pip install numpy pillow", result.stderr.decode())
