"""Drives the real vsprite-play window with keys, the mouse and changing files."""

import shutil
import subprocess

from harness import BUILD, PATIENCE_SECONDS, WindowTest, card, clip, color_of, environment, run
from PIL import Image

CENTRE = (320, 240)  # Of the clip, when the interface is hidden.
SEGMENTS_Y, RULER_Y = 355, 385


def timeline_x(frame):
    return 12 + round((frame + 0.5) * 616 / 12)


class Player(WindowTest):
    def play(self, *arguments):
        self.start("vsprite-play", "--size", "640x480", *arguments)
        self.expect_title(") - vsprite-play")

    def expect_frame(self, frame):
        self.expect_title(f"(frame {frame} of 12")
        self.expect_color(CENTRE, color_of(frame))

    def test_transport_keys(self):
        self.play(clip(), "--bare")
        self.expect_title("clip.webm (playing)")
        self.expect_color(CENTRE, color_of(5))
        for keys, frame in ((["space", "Home"], 0), (["Right", "Right"], 2), (["End"], 11), (["Right"], 0),
                            (["Left", "Left"], 10), (["Down", "Down"], 6), (["Left"], 11)):
            self.press(*keys)
            self.expect_frame(frame)
        self.expect_title("jump")

        self.press("Left", "l", "l", "bracketright", "space")  # Once, to the end of the segment.
        self.expect_frame(11)
        self.press("r", "space")
        self.expect_frame(6)
        self.press("q")
        self.expect_exit(0)

    def test_views_backgrounds_zoom_and_pan(self):
        self.play(clip(), "--bare", "--frame", 3)
        self.press("b", "b")
        self.expect_color((10, 10), (255, 255, 255))
        self.press("5")
        self.expect_color((348, 240), (128, 128, 128))
        self.press("1", "equal", "equal", "equal", "equal")
        self.expect_color((320 - 120, 240), color_of(3))
        self.press("f")
        self.expect_color((320 - 120, 240), (255, 255, 255))
        self.xdotool("mousemove", 100, 100, "mousedown", 1, "mousemove", 300, 200, "mouseup", 1)
        self.expect_color((520, 340), color_of(3))
        self.xdotool("mousemove", 520, 340, "click", "--repeat", 8, "--delay", 1, 4)
        self.expect_color((520 - 120, 340), color_of(3))
        self.press("h")
        self.wait_for("the help", lambda: self.screen().getpixel((150, 240)), lambda color: max(color) < 200)

    def test_slots_have_a_test_picture_with_the_overlay_and_keys_show_masks(self):
        source = shutil.copy(clip(), self.folder)
        self.start("vsprite-play", "--size", "640x480", "--zoom", 4, "--frame", 0, source)
        arrow = (330, 170)  # The test picture's, over the solid part of the clip.
        self.expect_color(arrow, color_of(0))
        shutil.copy(card(), source)
        self.expect_color(arrow, (255, 255, 255))
        self.press("i")
        self.expect_color(arrow, color_of(0))
        for key, level in (("7", 255), ("8", 64)):
            self.press(key)
            self.expect_color((240, 170), (level,) * 3)

    def test_a_comparison_follows_the_mouse_and_the_frame(self):
        self.play(clip(), "--bare", "--frame", 3, "--compare", clip(blue=20))
        wipe, difference = (320, 120), (320, 360)
        self.expect_color((wipe[0] + 10, wipe[1]), color_of(3))
        self.xdotool("mousemove", wipe[0], 30, "mousedown", 1, "mousemove", wipe[0] + 100, 30, "mouseup", 1)
        self.expect_color((wipe[0] + 10, wipe[1]), color_of(3, blue=20))
        self.expect_color(difference, (0, 0, 160))
        self.press("Right", "g")
        self.expect_color(wipe, color_of(4, blue=20))
        self.expect_color(difference, (0, 0, 255))
        self.press("b", "b", "a")  # Added to white.
        self.expect_color(wipe, (255, 255, 255))

    def test_what_is_placed_is_saved_to_the_clip_and_its_settings(self):
        path, settings = shutil.copy(clip(), self.folder / "hero.webm"), self.folder / "vsprite.toml"
        settings.write_text("[events]\nstep = 1  # left foot\n")
        self.play(path, "--bare", "--frame", 4, "--place", "event:hand")
        self.expect_color((300, 230), color_of(4))
        self.xdotool("mousemove", 320, 260, "click", 1)
        self.expect_title("unsaved")
        self.press("q", "p", "p", "Left")  # The first Q only warns.
        self.expect_color((300, 230), color_of(3))
        self.xdotool("click", 1)
        self.expect_color((310, 260), (255, 100, 230))
        self.press("p", "Left")
        self.expect_color((300, 230), color_of(2))
        self.xdotool("mousemove", 330, 235, "mousedown", 1)
        self.expect_color((330, 235), (70, 235, 255))
        self.xdotool("mousemove", 330, 300)
        self.expect_color((330, 252), (70, 235, 255))
        self.xdotool("mouseup", 1)
        self.press("s")
        self.expect_title("(frame 2 of 12) -")
        self.assertEqual(settings.read_text(), "pivot = [48, 52]\n[events]\nstep = 1  # left foot\nhand = 4\n"
                                               "\n[points.hand]\n2 = [58, 27, 90]\n")
        self.assertIn('point        "hand", 1 key from frame 2', run("vsprite", "info", path).stdout)

    def test_the_timeline_scrubs_and_picks_segments(self):
        self.play(clip())
        self.xdotool("mousemove", timeline_x(2), RULER_Y, "mousedown", 1)
        self.expect_title("(frame 2 of 12)")
        self.xdotool("mousemove", timeline_x(9), 100)
        self.expect_title("(frame 9 of 12)")
        self.expect_color((320, 168), color_of(9))
        self.xdotool("mouseup", 1, "mousemove", timeline_x(1), SEGMENTS_Y, "click", 1)
        self.expect_title("(frame 0 of 12, walk)")

    def test_reloading_keeps_the_frame_and_outlasts_bad_versions(self):
        path = self.folder / "héros 竜.webm"
        shutil.copy(clip(), path)
        self.play(path, "--bare", "--frame", 8)
        self.expect_title(path.name)

        blue = clip(blue=250).read_bytes()
        path.write_bytes(blue[:-200])
        self.expect_title("warning")
        self.expect_frame(8)
        path.write_bytes(clip(frames=4).read_bytes())
        self.expect_title("(frame 3 of 4)")
        path.unlink()
        self.expect_title("warning")
        path.write_bytes(blue)
        self.expect_title("(frame 8 of 12)")
        self.expect_color(CENTRE, color_of(8, blue=250))

    def test_a_bad_file_shows_its_error_until_it_is_mended(self):
        path = self.folder / "bad.webm"
        path.write_text("These are words, and no clip.")
        self.play(path, "--bare")
        self.expect_title("bad.webm (cannot play)")
        self.wait_for("a red plate", lambda: self.screen().crop((200, 220, 440, 260)).getdata(),
                      lambda pixels: (160, 36, 44) in list(pixels))
        self.assertIn("WebM", self.errors.read_text())
        shutil.copy(clip(), path)
        self.expect_title("bad.webm (playing)")

    def test_dropped_files_open_side_by_side(self):
        def drop(path):
            subprocess.run([BUILD / "tests/samples/drop_file", self.window(), path.as_uri()], check=True,
                           env=environment(self.display), timeout=PATIENCE_SECONDS)

        self.play(clip(), "--bare", "--frame", 0)
        drop(self.folder / shutil.copy(clip(blue=250), self.folder / "other one.webm"))
        self.expect_title("other one.webm")
        self.press("Right")
        self.expect_color((320, 120), color_of(1))
        self.expect_color((320, 360), color_of(1, blue=250))

        Image.new("RGB", (4, 4), (10, 90, 170)).save(self.folder / "sky.png")
        drop(self.folder / "sky.png")
        self.expect_color((10, 10), (10, 90, 170))
        self.press("n", "Delete")
        self.expect_color(CENTRE, color_of(1, blue=250))
        self.press("Delete", "space", "n", "Right", "Down", "Home", "q")  # Harmless with nothing open.
        self.expect_exit(0)
