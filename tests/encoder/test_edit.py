"""Changing a clip without encoding it, and what other tools do to one."""

import json
import shutil
import subprocess

from support import PROGRAMS, ROOT, EncoderTest, balls, output_of

MARKS = ["--segment", "all=0-5", "--segment", "idle=0-2", "--segment", "hit=3-5", "--event", "step=1",
         "--event", "bang=hit+1"]


class Edit(EncoderTest):
    def setUp(self):
        super().setUp()
        self.write_frames(balls(6, width=32, height=24))

    def make(self, *options):
        self.encode("frames", "--preset", "fast", "--fps", "29.97", *options)

    def edit(self, *options, path=None):
        result = self.run_encoder("--edit", path or self.clip, "--quiet", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def info(self, path=None):
        result = subprocess.run([PROGRAMS / "vsprite", "info", path or self.clip, "--json"],
                                capture_output=True, text=True, check=True)
        self.said = result.stderr
        return json.loads(result.stdout)

    def test_it_gives_the_file_that_encoding_again_would(self):
        self.make(*MARKS[:6], "--event", "step=0", "--event", "step=2", "--pivot", "bottom")
        expected = self.clip.read_bytes()
        self.make(*MARKS[:2], "--segment", "hit=3-4", "--segment", "old=3-3", *MARKS[6:])
        self.edit("--segment", "idle=0-2", "--segment", "hit=3-5", "--remove-segment", "old", "--event",
                  "step=0",
                  "--event", "step=2", "--remove-event", "bang", "--pivot", "bottom")
        self.assertEqual(self.clip.read_bytes(), expected)

    def test_segments_keep_their_exact_times_among_uneven_frames(self):
        self.make("--duration", "1=70ms", *MARKS)
        expected = self.clip.read_bytes()
        self.edit("--event", "step=1")
        self.assertEqual(self.clip.read_bytes(), expected)

    def test_a_tracks_column_can_be_passed_over(self):
        self.make()
        (self.folder / "t.csv").write_text("frame,name,x,y,depth\n1,hand,2,3,4")
        self.edit("--track", "t.csv", "--skip-column", "depth")
        self.assertEqual(self.info()["points"], [{"name": "hand", "frame": 1, "x": 2, "y": 3, "angle": 0}])

    def test_a_clip_of_version_1_0_keeps_its_pictures(self):
        original = ROOT / "tests/data/version1.webm"
        shutil.copyfile(original, self.clip)
        self.edit("--event", "new=0", "-o", "new.webm")
        self.assertEqual(self.clip.read_bytes(), original.read_bytes())
        before, after = self.info(), self.info(self.folder / "new.webm")
        after["events"].remove({"name": "new", "frame": 0})
        self.assertEqual(after, before)
        self.assertEqual(*(output_of(PROGRAMS / "vsprite", "export", path, "--raw", "rgba", "-o", "-")
                           for path in (original, self.folder / "new.webm")))

    def test_mistakes_leave_the_clip_alone(self):
        self.make(*MARKS)
        before = self.clip.read_bytes()
        self.assert_refused(1, "has frames 0 to 5", "--edit", self.clip, "--event", "late=6")
        self.assert_refused(1, "it has: step, bang", "--edit", self.clip, "--remove-event", "stop")
        self.assert_refused(2, "--quality has no use with --edit", "--edit", self.clip, "--quality", "0")
        self.assert_refused(2, "needs a change", "--edit", self.clip)
        self.assert_refused(1, "no WebM", "--edit", "frames/0000.png", "--pivot", "top")
        for length in (30, len(before) // 2):
            (self.folder / "cut.webm").write_bytes(before[:length])
            self.assert_refused(1, "cannot be edited", "--edit", "cut.webm", "--pivot", "top")
        self.assertEqual(self.clip.read_bytes(), before)
        self.assertIn("no seek point", self.edit("--segment", "late=4-5"))

    def test_segments_of_one_start_survive_ffmpeg(self):
        self.make(*MARKS)
        self.ffmpeg("-i", self.clip, "-c", "copy", "copy.webm")
        self.assertEqual((self.info(self.folder / "copy.webm")["segments"], self.said),
                         (self.info()["segments"], ""))

    def test_events_are_doubted_after_a_cut_until_they_are_set_again(self):
        self.make(*MARKS)
        cut = self.folder / "cut.webm"
        self.ffmpeg("-ss", "0.1", "-i", self.clip, "-c", "copy", cut)
        self.assertIn("still stale: step", self.edit("--event", "bang=1", path=cut))
        self.info(cut)
        self.assertIn("events were set for 6 frames", self.said)
        self.edit("--event", "bang=1", "--remove-event", "step", path=cut)
        self.assertEqual((self.info(cut)["events"], self.said), ([{"name": "bang", "frame": 1}], ""))
