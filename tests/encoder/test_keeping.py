"""No work is lost: neither a user's file, nor an edit, nor a finished encode."""

import json
import os
import shutil
from pathlib import Path
from unittest import mock

import numpy as np
from support import PROGRAMS, EncoderTest, Warnings, balls, output_of
from vsprite_encode.base import output
from vsprite_encode.commands.making import Job, Overheard, run_job
from vsprite_encode.commands.records import CachedRecord, batch_record
from vsprite_encode.options.settings import Settings
from vsprite_encode.sources.sources import Source

FRAMES = balls(4, width=16, height=12)
RELEASE = Path(__file__).with_name("release-1.1")  # a batch that it ran, with --report


class KeepingTest(EncoderTest):
    def setUp(self):
        super().setUp()
        self.start_patch(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))

    def start_patch(self, patch):
        patch.start()
        self.addCleanup(patch.stop)

    def done(self, *arguments, status=0):
        result = self.run_encoder(*arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotIn("Traceback", result.stderr)
        self.said = result.stderr
        return result.stdout

    def batch(self, *options, status=0):
        clips = json.loads(self.done("--batch", "art", "-o", "clips", "--json", *options, status=status))
        return clips["clips"][0]

    def info(self, name="clips/fire.webm"):
        return json.loads(output_of(PROGRAMS / "vsprite", "info", self.folder / name, "--json"))

    def events(self, name="clips/fire.webm"):
        return {event["name"]: event["frame"] for event in self.info(name)["events"]}

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


class Inputs(KeepingTest):
    def test_no_option_writes_over_one(self):
        self.write_frames(FRAMES)
        self.encode("frames", "--preset", "fast", "--report", "--depfile", "deps")
        self.encode("frames", "--preset", "fast", "--report", "--depfile", "deps")  # its own, it replaces
        for name, text in {"frames/vsprite.toml": "fps = 9", "track.d": "frame,x,y\n0,1,1", "voice.webm": "a",
                           "first.tga": "a frame"}.items():
            (self.folder / name).write_text(text)
        (self.folder / "soft.webm").symlink_to("frames/vsprite.toml")
        os.link(self.folder / "frames/0001.png", self.folder / "hard.webm")
        before = self.files()
        for phrase, *arguments in [
                ("is no report", "--report", *sorted(self.folder.glob("frames/*.png"))),
                ("is no clip", "frames", "-o", "first.tga"),
                ("is no depfile", "frames", "--depfile", "first.tga"),
                ("one of the sources", "frames", "--report", "frames/../frames/0002.png"),
                ("(frames/vsprite.toml)", "frames", "-o", "soft.webm"),
                ("(frames/0001.png)", "frames", "-o", "hard.webm"),
                ("one of the sources", "frames", "--audio", "voice.webm", "-o", "./voice.webm"),
                ("one of the sources", "frames", "--track", "track.d", "--depfile", "track.d"),
                ("both the clip and the depfile", "frames", "-o", "new", "--depfile", "NEW"),
                ("one of the sources", "--edit", self.clip, "--track", "track.d", "-o", "track.d"),
                ("one of the sources", "--edit", self.clip, "--track", "track.d", "--save-settings=track.d"),
                ("both the clip and the settings", "--edit", self.clip, "--pivot", "top", "-o", "soft.webm",
                 "--save-settings", "frames/vsprite.toml")]:
            with self.subTest(arguments):
                self.assert_refused(1, phrase, *arguments)
        self.assertEqual(self.files(), before)


class Batches(KeepingTest):
    def setUp(self):
        super().setUp()
        self.settings = self.write_frames(FRAMES, "art/fire") / "vsprite.toml"
        (self.folder / "art/vsprite.toml").write_text('preset = "fast"')
        self.fire = self.folder / "clips/fire.webm"

    def edit(self, *options):
        self.done("--edit", self.fire, *options)

    def test_an_edit_outlasts_new_pictures_and_a_new_scale(self):
        self.settings.write_text("[events]\nstep = 1\nold = 0\n[segments]\na = [2, 2]\n[durations]\n0 = 70")
        self.batch()
        self.edit("--event", "hit=2", "--remove-event", "old", "--point", "hand@0=3,5", "--pivot", "bottom",
                  "--remove-segment", "a")
        edited = self.fire.read_bytes()
        clip = self.batch()
        self.assertEqual((clip["status"], clip["edited"], clip["pivot"], self.fire.read_bytes()),
                         ("unchanged", True, {"x": 8, "y": 12}, edited))
        self.write_frames(FRAMES[::-1], "art/fire")
        self.settings.write_text("scale = 2\n[events]\nstep = 3\nold = 0")
        self.assertEqual((self.batch()["status"], self.events()), ("encoded", {"hit": 2, "step": 3}))
        info = self.info()
        self.assertEqual((info["width"], info["points"][0]["y"], info["pivot"]), (32, 10, {"x": 16, "y": 24}))

    def test_an_edit_follows_its_segment(self):
        shutil.rmtree(self.folder / "art/fire")
        self.write_frames(FRAMES[:2], "art/fire/a")
        self.write_frames(FRAMES, "art/fire/b")
        self.settings.write_text("[segments]")
        self.batch()
        self.edit("--event", "hit=b+3")
        self.write_frames(FRAMES, "art/fire/a")
        self.batch()
        self.assertEqual(self.events(), {"hit": 7})
        (self.folder / "art/fire/b/0003.png").unlink()
        self.assertIn("an edit no longer fits", self.batch(status=1)["error"])

    def test_a_mark_that_both_have_changed(self):
        self.batch()
        self.edit("--event", "hit=2")
        self.settings.write_text("[events]\nhit = 3")
        self.assertIn("event 'hit' was changed both", self.batch(status=1)["error"])
        self.edit("--event", "hit=1", "--save-settings", self.settings)
        self.assertEqual((self.batch()["edited"], self.events()), (False, {"hit": 1}))
        self.edit("--event", "hit=2")
        self.batch()
        self.settings.write_text("[events]\nhit = 0")
        self.batch()
        self.assertIn("the source has changed it since", self.said)
        self.assertEqual(self.events(), {"hit": 0})

    def test_only_its_own_files_are_replaced(self):
        self.batch()
        shutil.rmtree(self.folder / "clips/.vsprite-batch")
        self.batch()  # the same bytes are its own
        self.done("art/fire", "-o", self.fire, "--lossless")
        for data in (self.fire.read_bytes(), b"by hand"):
            self.fire.write_bytes(data)
            self.assertIn("did not make", self.batch(status=1)["error"])
            self.assertEqual(self.fire.read_bytes(), data)
        self.fire.unlink()
        self.write("clips/fire.report.png", FRAMES[0])
        self.assertIn("is no report", self.batch("--report", status=1)["error"])

    def test_warnings_are_repeated(self):
        self.write_frames([np.zeros_like(FRAMES[0])] * 4, "art/fire")
        self.ffmpeg("-f", "lavfi", "-i", "sine=d=1", "a.wav")
        said = []
        for status, *marks in (["encoded"], ["unchanged"], ["encoded", "--event=a=1"]):
            self.assertEqual(self.batch("--quiet", "--audio", "a.wav", *marks)["status"], status)
            said.append(self.said)
        self.assertRegex(said[0], "(?s)fully transparent.*a.wav goes on")
        self.assertEqual(said, said[:1] * 3)

    def test_the_records_settings_and_clips_of_release_1_1(self):
        shutil.rmtree(self.folder / "art")
        shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)
        pictures = ["export", self.fire, "--raw", "rgba", "-o", "-"]
        shown = output_of(PROGRAMS / "vsprite", *pictures)
        self.edit("--event", "new=1")
        self.assertEqual(output_of(PROGRAMS / "vsprite", *pictures), shown)  # at half density
        before = self.info()
        self.batch("--report")
        after = self.info()
        for key in ("width", "height", "duration", "pivot", "segments", "events", "points", "boxes"):
            self.assertEqual(after[key], before[key])
        self.assertIn("new", self.events())


class Reuse(KeepingTest):
    def setUp(self):
        super().setUp()
        self.settings = self.write_frames(FRAMES, "art/fire") / "vsprite.toml"
        self.calls = self.folder / "calls"
        program = self.folder / "vsprite-vpx"
        program.write_text(f'#!/bin/sh\necho "$1" >>"{self.calls}"\nexec "{PROGRAMS}/vsprite-vpx" "$@"\n')
        program.chmod(0o755)
        self.start_patch(mock.patch.dict(os.environ, VSPRITE_VPX=str(program)))

    def encoded(self):
        """Since the last call."""
        calls = self.calls.read_text().split() if self.calls.exists() else []
        self.calls.unlink(missing_ok=True)
        return "encode" in calls

    def assert_as_fresh(self, path, summary, *options):
        self.assertFalse(self.encoded())
        fresh = json.loads(self.done("art/fire", "-o", "fresh.webm", "--json", *options))
        self.assertTrue(self.encoded())
        self.assertEqual(path.read_bytes(), (self.folder / "fresh.webm").read_bytes())
        self.assertEqual({key for key in fresh if fresh[key] != summary[key]}, {"output", "reused"})
        (self.folder / "fresh.webm").unlink()

    def test_other_marks_need_no_encoding(self):
        self.ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", "a.wav")
        (self.folder / "t.csv").write_text("frame,name,x,y\n1,hand,2.5,3")
        same = ["--scale", "2", "--density", "0.5", "--segment", "a=2-3", "--audio", "ja=a.wav",
                "--duration", "0=70ms"]
        self.encode("art/fire", *same, "--event", "old=0", "--pivot", "top")
        self.assertTrue(self.encoded())
        for marks in (["--event", "hit=a+1", "--track", "t.csv", "--box", "b@0=1,1,2,2"], ["--pivot", "8,6"]):
            self.assert_as_fresh(self.clip, self.encode("art/fire", *same, *marks), *same, *marks)
            self.done("--edit", self.clip, "--segment", "a=0-0")

    def test_in_a_batch_and_under_a_size_limit(self):
        limit = ["--preset", "fast", "--max-size", self.batch("--preset", "fast")["bytes"] + 200]
        self.batch(*limit)
        self.assertTrue(self.encoded())
        self.settings.write_text("pivot = [1, 2]\n[events]\nhit = 2")
        self.assert_as_fresh(self.folder / "clips/fire.webm", self.batch(*limit), *limit)

    def test_a_slice_that_moves_within_an_atlas(self):
        self.write("a.png", FRAMES[0])
        for x in (1, 2):
            box = {"x": x, "y": 0, "w": 4, "h": 4}
            (self.folder / "a.json").write_text(json.dumps({
                "frames": [{"filename": "a 0.aseprite", "frame": {"x": 0, "y": 0, "w": 16, "h": 12},
                            "duration": 100}],
                "meta": {"app": "https://www.aseprite.org/", "image": "a.png",
                         "slices": [{"name": "hurt", "keys": [{"frame": 0, "bounds": box}]}]}}))
            self.encode("a.json", "--lossless")
            self.assertEqual((self.encoded(), self.info(self.clip)["boxes"][0]["x"]), (x == 1, x))

    def test_any_other_change_does(self):
        options = ["art/fire", "--preset", "fast", "--audio", "a.wav"]
        self.ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", "a.wav")
        for change in (lambda: None, lambda: self.write("art/fire/0001.png", FRAMES[0]),
                       lambda: self.ffmpeg("-f", "lavfi", "-i", "sine=880:d=0.1", "a.wav"),
                       lambda: options.append("--segment=a=1-2"), lambda: options.append("--report"),
                       lambda: self.ffmpeg("-i", "a.wav", self.clip)):
            change()
            self.encode(*options)
            self.assertTrue(self.encoded())

    def test_a_clip_that_is_in_use_keeps_the_finished_work(self):
        def replace(source, target, replace=os.replace):
            if Path(target).name == "fire.webm":
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        def run(job):
            console = Overheard(Warnings())
            run_job(job, Source(job.sources, job.settings, console), console)

        clip, sources = self.folder / "fire.webm", [str(self.folder / "art/fire")]
        for record, inputs in ((CachedRecord(clip), ""), (batch_record(clip, self.folder), "a batch's")):
            run(Job(sources, clip, Settings(preset="fast"), record, inputs=inputs))
            earlier = clip.read_bytes()
            job = Job(sources, clip, Settings(lossless=True), record, inputs=inputs)
            with mock.patch("os.replace", replace), mock.patch.object(output, "RETRY_SECONDS", ()):
                self.assertRaisesRegex(output.InUse, "kept as fire.webm.new beside", run, job)
                finished = (self.folder / "fire.webm.new").read_bytes()
                self.assertTrue(self.encoded())
                self.assertRaises(output.InUse, run, job)
            self.assertEqual((clip.read_bytes(), len(list(self.folder.glob("*.new*")))), (earlier, 1))
            run(job)
            self.assertEqual((clip.read_bytes(), self.encoded(), list(self.folder.glob("*.new*"))),
                             (finished, False, []))
            clip.unlink()


class Summary(KeepingTest):
    def test_it_says_when_the_rate_is_a_guess(self):
        self.write_frames(FRAMES)
        for options, guessed in (([], True), (["--fps", "30"], False), (["--duration", "0-=50ms"], False)):
            self.done("frames", "-o", self.clip, "--preset", "fast", *options)
            self.assertEqual("30 frames a second is a guess" in self.said, guessed)
