"""vsprite-cutscene and vsprite-play, heard through SDL's disk driver."""

import subprocess
import unittest

import numpy as np

import cutscene
from harness import BUILD, WindowTest, clip, run


class SoundTest(WindowTest):
    def setUp(self):
        super().setUp()
        cutscene.make(BUILD / "bin", self.folder)
        self.recording = self.folder / "heard.raw"


class Cutscene(SoundTest):
    def play(self, *arguments, **variables):
        self.start("vsprite-cutscene", self.folder / "game.tar", "scenes/talk.webm", *arguments, **variables)

    def test_it_plays_the_language_that_is_asked_for_from_inside_an_archive(self):
        self.play("fr", **cutscene.disk_driver(self.recording))
        self.expect_exit(0)
        self.assertGreater(cutscene.share_heard(self.recording, self.folder, "fr"), 0.95)

    def test_the_pictures_wait_for_a_slow_device(self):
        self.play(**cutscene.disk_driver(self.recording, SDL_DISKAUDIODELAY="40"))
        self.wait_for("the second half", lambda: self.screen().getpixel((320, 240)),
                      lambda color: color[0] > 110 and color[1] > 190)
        self.assertGreater(len(cutscene.stereo(self.recording.read_bytes())), 0.9 * cutscene.RATE)
        self.expect_exit(0)
        self.assertGreater(cutscene.share_heard(self.recording, self.folder, "en"), 0.95)

    def test_it_plays_to_the_end_with_no_device(self):
        self.play(SDL_AUDIODRIVER="absent")
        self.expect_exit(0)
        self.assertIn("playing without sound", self.errors.read_text())

    def test_it_names_what_is_missing(self):
        for archive, name in ("game.tar", "absent.webm"), ("absent.tar", "talk.webm"):
            self.start("vsprite-cutscene", self.folder / archive, name)
            self.expect_exit(1)
            self.assertIn("absent", self.errors.read_text())


@unittest.skipUnless((BUILD / "bin/vsprite-play").exists(), "the player needs VSPRITE_GL")
class Player(SoundTest):
    def expect_sound(self, language, volume):
        def listen():
            last = cutscene.stereo(self.recording.read_bytes() if self.recording.exists() else b"")[-4800:, 0]
            if len(last) < 4800:
                return "nothing", -1
            hertz = 10 * np.abs(np.fft.rfft(last)).argmax()
            return "fr" if hertz > 1500 else "en", last.std() * 2 ** 0.5 * 32768 / 16000

        self.wait_for(f"{language} at {volume}", listen,
                      lambda heard: abs(heard[1] - volume) < 0.03 and (volume == 0 or heard[0] == language))

    def test_the_keys_choose_the_track_and_the_volume(self):
        self.start("vsprite-play", self.folder / "talk.webm", "--size", "600x400", "--track", "fr",
                   "--volume", "50", **cutscene.disk_driver(self.recording))
        self.expect_title("playing")
        self.xdotool("mousemove", 320, 100)
        self.expect_sound("fr", 0.5)
        for key, language, volume in (("t", "en", 0.5), ("Prior", "en", 0.6), ("m", "", 0), ("m", "en", 0.6),
                                      ("space", "", 0), ("space", "en", 0.6), ("Delete", "", 0)):
            self.press(key)
            self.expect_sound(language, volume)
        self.press("q")
        self.expect_exit(0)

    def test_it_plays_with_no_device(self):
        self.start("vsprite-play", self.folder / "talk.webm", "--size", "600x400", "--loop", "once",
                   SDL_AUDIODRIVER="absent")
        self.expect_title("frame 9 of 10")
        self.assertEqual(self.errors.read_text().count("playing without sound"), 1)

    def test_a_silent_clip_opens_no_device(self):
        self.start("vsprite-play", clip(), "--loop", "once", **cutscene.disk_driver(self.recording))
        self.expect_title("frame 11 of 12")
        self.assertFalse(self.recording.exists())

    def test_the_whole_of_a_tracks_name_is_shown(self):
        pictures, named = set(), self.folder / "named.webm"
        for name in "take ##1", "take ##2":
            subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", self.folder / "talk.webm", "-c", "copy",
                            "-metadata:s:a", f"title={name}", named], check=True)
            run("vsprite-play", named, "--size", "600x400", "--screenshot", self.folder / "shot.png")
            pictures.add((self.folder / "shot.png").read_bytes())
        self.assertEqual(len(pictures), 2)

    def test_a_track_that_is_not_there_is_an_error_that_lists_the_others(self):
        result = run("vsprite-play", self.folder / "talk.webm", "--track", "ja")
        self.assertEqual(result.returncode, 1)
        self.assertIn("0 en, 1 fr", result.stderr)
