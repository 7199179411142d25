"""A whole folder in one command, and the same from a build tool."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image
from support import ENCODER, EncoderTest, Warnings, balls
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.commands.discovery import Search
from vsprite_encode.commands.job import gather_settings
from vsprite_encode.options.settings import Settings

FRAMES = balls(2, width=16, height=12)


class Discovery(EncoderTest):
    def test_what_becomes_a_clip(self):
        for name in ("hero/idle", "hero/walk", "dragon/idle", "dragon/bite", ".git/x", "out/x"):
            self.write_frames(FRAMES, name)
        for name in ("fx/hit_1", "fx/hit_2", "fx/pop-1", "fx/pop-2", "fx/logo", "fx/sheet", "fx/packed",
                     "sheets/a1", "sheets/a2"):
            self.write(f"{name}.png", FRAMES[0])
        first, second = map(Image.fromarray, FRAMES)
        for name in ("fx/spark1.png", "fx/spark2.gif"):
            first.save(self.folder / name, save_all=True, append_images=[second])
        atlas = '{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}'
        for name, text in {"dragon/vsprite.toml": "[events]", "fx/sheet.toml": "",
                           "sheets/vsprite.toml": "grid = [2, 1]",
                           "fx/render.mov": "", "fx/notes.txt": "", "fx/other.json": "{}",
                           "fx/raw.aseprite": "",
                           "fx/packed.json": atlas}.items():
            (self.folder / name).write_text(text)
        self.warnings = Warnings()
        search = Search(self.folder, self.folder / "out",
                        lambda at: gather_settings([str(at)], {}, Warnings())[0], self.warnings)
        self.assertEqual(sorted(animation.name.as_posix() for animation in search.animations), [
            "dragon", "fx/hit", "fx/packed", "fx/pop", "fx/render", "fx/sheet", "fx/spark1", "fx/spark2",
            "hero/idle", "hero/walk", "sheets/a1", "sheets/a2"])
        self.assert_warned("raw.aseprite", "logo.png is passed over")

    def test_a_frame_is_not_passed_over_or_taken_from_its_preview(self):
        for name in ("a/Run", "a/Run (2)", "a/Run (3)", "b/0", "b/1", "b/2 fixed", "c/0", "c/1", "d/fx0",
                     "d/fx1", "d/logo"):
            self.write(f"{name}.png", FRAMES[0])
        for number in range(3):
            self.write(f"c/{number}.jpg", FRAMES[0])
        self.write("d/fx.png", np.hstack(FRAMES))
        search = Search(self.folder, self.folder / "out", lambda _: Settings(), Warnings())
        faults = [animation.fault or "none" for animation in search.animations]
        for fault, phrase in zip(faults, ["Run.png has the name", "2 fixed.png has the name",
                                          "2.jpg is a frame of another format", "none"], strict=True):
            self.assertIn(phrase, fault)

    def test_settings_under_another_name_are_not_passed_over(self):
        folder = self.write_frames(FRAMES, "walk")
        frames = [str(path) for path in folder.iterdir()]
        (folder / "Cargo.toml").write_text("[package]")
        for sources in [str(folder)], frames:
            self.assertIsNone(gather_settings(sources, {}, Warnings())[0].fps)
            for name in "vsprite.toml.txt", "vsprite.toml.toml", "Walk.toml":
                (folder / name).write_text("fps = 12")
                with self.assertRaisesRegex(EncodeError, f"{name} has settings"):
                    gather_settings(sources, {}, Warnings())
                (folder / name).unlink()


class Batch(EncoderTest):
    def setUp(self):
        super().setUp()
        self.write_frames(FRAMES, "art/hero/idle")
        self.write_frames(FRAMES, "art/my $fx #1")
        (self.folder / "art/vsprite.toml").write_text("fps = 10\nlossless = true\n")

    def batch(self, *options, status=0):
        result = self.run_encoder("--batch", "art", "-o", "clips", "--json", *options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.clips = {Path(clip["output"]).stem: clip for clip in json.loads(result.stdout)["clips"]}
        return {name: clip["status"] for name, clip in self.clips.items() if clip["status"] != "unchanged"}

    def test_only_what_changed_is_encoded_again(self):
        self.assertEqual(self.batch(), {"idle": "encoded", "my $fx #1": "encoded"})
        self.write_frames(FRAMES, "art/hero/idle")
        self.assertEqual(self.batch(), {})
        self.assertEqual(self.clips["idle"]["duration"], 0.2)
        (self.folder / "art/hero/vsprite.toml").write_text("fps = 20\n")
        self.assertEqual((self.batch(), self.clips["idle"]["duration"], self.clips["idle"]["lossless"]),
                         ({"idle": "encoded"}, 0.1, True))
        self.write_frames(FRAMES[::-1], "art/hero/idle")
        (self.folder / "clips/my $fx #1.webm").unlink()
        self.assertEqual(len(self.batch()), 2)
        self.encode("art/hero/idle", "--inherit", "art")
        self.assertEqual(self.clip.read_bytes(), (self.folder / "clips/hero/idle.webm").read_bytes())

    def test_it_goes_on_past_bad_ones_and_ends_with_a_table(self):
        (self.folder / "art/hero/idle/0001.png").write_bytes(b"junk")
        (self.folder / "art/hero/IDLE.mov").touch()
        (self.folder / "art/junk.gif").write_bytes(b"GIF89a")
        result = self.run_encoder("--batch", "art", "-o", "clips")
        self.assertEqual(result.returncode, 1)
        self.assertIn("0001.png is damaged", result.stderr)
        self.assertIn("would make the same clip", result.stderr)
        self.assertRegex(result.stderr, r"#1.webm +16x12 +2 +[\d.]+ kB +[\d.]+ dB +[\d.]+ [kM]B .*encoded")
        self.assertIn("1 encoded, 0 unchanged, 3 failed", result.stderr)

    def test_a_sheet_with_its_own_settings_inherits_a_grid(self):
        shutil.rmtree(self.folder / "art")
        for name in "art", "other":
            self.write(f"art/{name}.png", np.hstack(FRAMES))
        (self.folder / "art/art.toml").write_text("fps = 5")
        self.batch("--grid", "2x1", "--lossless")
        self.assertEqual([self.clips[name]["duration"] for name in ("art", "other")], [2 / 5, 2 / 30])

    def test_several_densities(self):
        self.batch("--densities", "1,0.5", "--preset", "fast")
        self.assertEqual([self.clips[name]["density"] for name in ("idle", "idle@0.5x")], [1, 0.5])
        self.assertEqual(len(list(self.folder.glob("clips/**/*.webm"))), 4)
        self.assertEqual([self.clips[name]["lossless"] for name in ("idle", "idle@0.5x")], [True, False])
        (self.folder / "art/vsprite.toml").write_text("density = 0.25\n")
        self.batch("--densities", "1", "--preset", "fast")
        self.assertEqual(self.clips["idle"]["density"], 1)

    def test_a_matte_makes_no_clip_of_its_own(self):
        self.write_frames([pixels[..., 3] for pixels in FRAMES], "art/hero/mask")
        (self.folder / "art/hero/idle/vsprite.toml").write_text('matte = "../mask"')
        self.assertEqual(self.batch().keys(), {"idle", "my $fx #1"})

    def test_a_killed_run_resumes(self):
        self.write("art/hero/idle/0002.png", np.flip(FRAMES[0], 0))  # the largest goes first
        with subprocess.Popen([ENCODER, "--batch", "art", "-o", "clips", "--jobs", "1"], cwd=self.folder,
                              stderr=subprocess.PIPE,
                              env={**os.environ, "TMPDIR": str(self.folder)}) as process:
            self.assertIn(b"idle.webm", process.stderr.readline())
            process.terminate()
        self.assertEqual(list(self.folder.glob("vsprite-encode-*")), [])
        self.assertNotIn("idle", self.batch())
        self.assertEqual(len(list(self.folder.glob("clips/**/*.webm"))), 2)

    def test_make_and_ninja_follow_the_depfile(self):
        command = f"'{ENCODER}' art/my* -o clip.webm --inherit art --depfile clip.d && echo >> runs"
        (self.folder / "Makefile").write_text(f"clip.webm:\n\t{command}\n-include clip.d\n")
        (self.folder / "build.ninja").write_text(f"rule clip\n command = {command}\n depfile = clip.d\nbuild "
                                                 "clip.webm: clip\n")
        extra, runs = self.folder / "art/my $fx #1/0002.png", self.folder / "runs"
        for tool in filter(shutil.which, ("make", "ninja")):
            runs.write_text("")
            for change, count in [(lambda: self.clip.unlink(missing_ok=True), 1), (lambda: None, 1),
                                  (lambda: self.write(extra, FRAMES[0]), 2), (extra.unlink, 3),
                                  ((self.folder / "art/vsprite.toml").touch, 4)]:
                time.sleep(0.02)  # file times are coarse
                change()
                subprocess.run([tool], cwd=self.folder, check=True, capture_output=True)
                self.assertEqual(len(runs.read_text()), count, tool)
