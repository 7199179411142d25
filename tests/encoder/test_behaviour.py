"""How the program fails, stops and treats the user's files."""

import os
import pty
import signal
import subprocess
import tracemalloc

import numpy as np
from support import ENCODER, EncoderTest, ball, balls
from vsprite_encode.base.console import Console
from vsprite_encode.coding.footage import Footage
from vsprite_encode.base.model import Frame
from vsprite_encode.coding.pipeline import make_clip
from vsprite_encode.options.settings import Settings


class Behaviour(EncoderTest):
    def setUp(self):
        super().setUp()
        self.source = self.write_frames(balls(3))
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.clip.write_bytes(b"earlier")

    def assert_untouched(self):
        self.assertEqual(self.clip.read_bytes(), b"earlier")
        self.assertEqual(list(self.temporary.iterdir()) + list(self.folder.glob(".*")), [])

    def vpx_after(self, script):
        """A vsprite-vpx that runs `script` first."""
        fake = self.folder / "vsprite-vpx"
        fake.write_text(f'#!/bin/sh\n{script}\nexec "{os.environ["VSPRITE_VPX"]}" "$@"\n')
        fake.chmod(0o755)
        return str(fake)

    def test_wrong_usage_exits_with_2(self):
        self.assert_refused(2, "SOURCE")
        self.assert_refused(2, "0 to 100", "frames", "--quality", "101")
        self.assert_refused(2, "only VP9 has a lossless mode", "frames", "--lossless", "--codec", "vp8")
        self.assert_refused(2, "end its name in .webm", "frames", "-o", "frames/0001.png")

    def test_bad_input_exits_with_1_and_keeps_the_earlier_clip(self):
        def refused(phrase, *arguments):
            self.assert_refused(1, phrase, *arguments, TMPDIR=str(self.temporary))

        refused("nothing: no such file", "nothing")
        refused("one of the sources", self.clip)
        refused("there is no folder", "frames", "-o", "nowhere/a.webm")
        refused("the clip has frames 0 to 2", "frames", "--event", "hit=3")
        refused("two segments are named 'a'", "frames", "--segment", "a=0-1", "--segment", "a=1-2")
        self.write("frames/0003.png", ball(0, width=60))
        refused("0003.png is 60x48, but frames/0000.png is 64x48", "frames")
        self.assert_untouched()

    def test_missing_tools_are_explained(self):
        self.assert_refused(1, "cannot find the program nowhere", "frames", VSPRITE_VPX="nowhere")
        self.assert_refused(1, "python3-numpy", "frames", VSPRITE_PYTHON="false")

    def test_png_frames_need_no_other_program(self):
        result = self.run_encoder("frames", "-o", self.clip, "--report", PATH=str(self.temporary),
                                  VSPRITE_VPX="")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_failing_libvpx_is_quoted(self):
        program = self.vpx_after('echo "out of cheese" >&2; exit 1')
        self.assert_refused(1, "out of cheese", "frames", VSPRITE_VPX=program, TMPDIR=str(self.temporary))
        self.assert_untouched()

    def test_a_picture_under_no_alpha_makes_no_empty_clip_unasked(self):
        self.write("fire.png", ball(0) * np.array([1, 1, 1, 0], np.uint8))
        self.assert_refused(1, "its alpha is 0 in every frame", "fire.png")
        self.assertTrue(self.encode("fire.png", "--premultiplied", "--lossless")["has_light"])
        self.assertEqual(self.encode("fire.png", "--no-premultiplied", "--lossless")["sheet_bytes"], 0)

    def test_the_libvpx_program_refuses_bad_input(self):
        size = ["width=16", "height=16"]
        for arguments, data, status, phrase in [
            (["encode"], b"", 2, "part of vsprite-encode"),
            (["encode", *size, "level=-1"], b"", 2, "part of vsprite-encode"),
            (["encode", *size, "key_level=64"], b"", 1, "out of range"),
            (["encode", *size], bytes(100), 1, "cut short"),
            (["encode", *size, "hidden_frames=1", "level=9"], bytes(384), 1, "in a file"),
            (["decode", *size], b"\5\0\0\0junk", 1, "cut short"),
            (["decode", *size], b"\4\0\0\0junk", 1, ""),
        ]:
            result = subprocess.run([os.environ["VSPRITE_VPX"], *arguments], input=data, capture_output=True)
            self.assertEqual((result.returncode, result.stdout), (status, b""), arguments)
            self.assertIn(phrase, result.stderr.decode())

    def test_the_check_catches_lost_frames(self):
        program = self.vpx_after('[ "$1" = decode ] && exit')
        self.assert_refused(1, "it has 0 of the source's 3 frames", "frames", "--lossless",
                            VSPRITE_VPX=program)
        self.assert_untouched()

    def test_a_signal_leaves_nothing_behind(self):
        started = self.folder / "started"
        os.mkfifo(started)
        program = self.vpx_after('case "$*" in *rgb=0*) echo $$ >started; exec sleep 60;; esac')
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen(
                [ENCODER, "frames", "-o", self.clip, "--lossless"], cwd=self.folder, stderr=subprocess.PIPE,
                env={**os.environ, "VSPRITE_VPX": program, "TMPDIR": str(self.temporary)},
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                child = int(started.read_text())
                process.send_signal(number)
                self.assertEqual(process.communicate(timeout=30)[1], b"vsprite-encode: interrupted\n")
            self.assertEqual(process.returncode, -number)
            self.assertRaises(ProcessLookupError, os.kill, child, 0)
            self.assert_untouched()

    def test_names_may_start_with_a_dash_and_quiet_is_silent(self):
        self.source.rename(self.folder / "-walk")
        (self.folder / "numpy.py").write_text("raise SystemExit('imported from the current folder')")
        result = self.run_encoder("-walk", "-o", "-walk.webm", "--pivot", "-3,4", "--lossless", "--quiet")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))
        self.assertIn(b"-3 4", (self.folder / "-walk.webm").read_bytes())

    def test_only_a_terminal_gets_a_progress_bar(self):
        self.assertNotIn("%\r", self.run_encoder("frames", "-o", self.clip, "--lossless").stderr)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([ENCODER, self.source, "-o", self.clip, "--lossless"], stderr=theirs, check=True)
        self.assertRegex(os.read(ours, 4096).decode(), r"\rreading +\[[#-]+\] +\d+%")

    def test_memory_does_not_grow_with_the_clip(self):
        peaks = []
        for count in (3, 60):
            frames = (Frame(ball(step, 240, 180), "ball") for step in range(count))
            settings = Settings(lossless=True)
            tracemalloc.start()
            self.addCleanup(tracemalloc.stop)
            make_clip(Footage(frames, settings, self.temporary), settings, self.temporary, Console(True))
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        self.assertLess(peaks[1], peaks[0] * 1.2)
