"""vsprite-play's command line, with no display."""

import shutil
import subprocess

from harness import CLEAR, HALF_CLEAR, SOLID, FolderTest, card, clip, close_to, color_of, run
from PIL import Image


class Screenshots(FolderTest):
    def shoot(self, *arguments, source=None):
        path = self.folder / "shot.png"
        result = run("vsprite-play", source or clip(), "--screenshot", path, "--size", "200x100", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def check(self, picture, point, color):
        seen = picture.getpixel((100 + point[0], 50 + point[1]))
        self.assertTrue(close_to(seen, color), f"{seen} at {point}, not {color}")

    def test_blends_the_frame_over_a_colour(self):
        picture = self.shoot("--bare", "--frame", 7, "--background", "#0000ff")
        self.check(picture, SOLID, color_of(7))
        self.check(picture, HALF_CLEAR, (128, 0, 127))
        self.check(picture, CLEAR, (0, 0, 255))

    def test_starts_a_segment_over_a_checkerboard(self):
        picture = self.shoot("--bare", "--segment", "jump")
        self.check(picture, SOLID, color_of(6))
        self.assertEqual([picture.getpixel((x, 4))[0] for x in (8, 24, 40)], [102, 128, 102])

    def test_shows_the_subtitles_that_are_asked_for(self):
        source, text = self.folder / "talk.webm", self.folder / "a.srt"
        text.write_text("1\n00:00:00,500 --> 00:00:01,000\nHalt!\n")
        run("vsprite-encode", "--edit", clip(), "-o", source, "--subtitles", f"de={text}")
        for frame, options, shows in [(5, [], False), (6, [], True), (6, ["--subtitles", "ger"], True),
                                      (6, ["--subtitles", "none"], False)]:
            plain = self.shoot("--bare", "--frame", frame)
            self.assertEqual(self.shoot("--bare", "--frame", frame, *options, source=source) != plain, shows)
        result = run("vsprite-play", source, "--screenshot", self.folder / "shot.png", "--subtitles", "fr")
        self.assertIn("no subtitles in fr; --subtitles takes de, none", result.stderr)

    def test_streams_a_file_that_is_too_large_to_hold(self):
        padding = 600 << 20
        with (self.folder / "long.webm").open("wb") as file:
            file.write(clip().read_bytes() + b"\xec\x01" + padding.to_bytes(7, "big"))  # EBML's Void.
            file.truncate(file.tell() + padding)
        self.check(self.shoot("--bare", "--frame", 7, source=self.folder / "long.webm"), SOLID, color_of(7))

    def test_an_image_covers_the_background(self):
        Image.new("RGB", (5, 9), (10, 90, 170)).save(self.folder / "sky.png")
        self.check(self.shoot("--bare", "--background", self.folder / "sky.png"), (-99, -49), (10, 90, 170))

    def test_shows_each_plane(self):
        # Pure red in full-range BT.601, half opaque.
        source = self.folder / "ycbcr.webm"
        run("vsprite-encode", clip().parent, "-o", source, "--chroma", 444, "--quality", 100, "--preset",
            "fast",
            "--alpha-mode", "straight")
        for view, level in (("y", 76), ("cb", 85), ("cr", 255), ("a", 128)):
            with self.subTest(view):
                self.check(self.shoot("--bare", "--view", view, source=source), HALF_CLEAR, (level,) * 3)

    def test_outlines_the_bounds(self):
        self.check(self.shoot("--bare", "--view", "bounds"), (-33, 0), (70, 255, 130))

    def test_draws_the_frames_points_and_boxes(self):
        marked = self.folder / "marked.webm"
        run("vsprite-encode", "--edit", clip(), "-o", marked, "--point", "a@2=30,40", "--box",
            "b@2=4,30,8,20")
        for frame, point, box in ((1, color_of(1), (0, 0, 0)), (5, (70, 235, 255), (255, 90, 70))):
            picture = self.shoot("--bare", "--view", "bounds", "--background", "black", "--frame", frame,
                                 source=marked)
            self.check(picture, (-18, 8), point)
            self.check(picture, (-44, 10), box)

    def test_shows_each_mask_and_black_for_one_that_is_absent(self):
        for view, source, left, right in (("mask1", card(), 255, 0), ("mask2", card(), 64, 0),
                                          ("mask1", clip(), 0, 0)):
            picture = self.shoot("--bare", "--view", view, source=source)
            self.check(picture, (-11, 0), (left,) * 3)
            self.check(picture, (-5, 0), (right,) * 3)

    def test_outlines_and_names_the_frames_slots(self):
        empty, marked = (self.shoot("--bare", "--view", "bounds", "--background", "black", "--frame", frame,
                                    source=card()) for frame in (6, 0))
        self.check(empty, (-24, 6), color_of(6))
        self.check(marked, (-24, 6), (255, 160, 40))
        self.check(marked, (-10, 10), color_of(0))  # It is empty.
        name, plain = (76, 24, 110, 36), self.shoot("--bare", "--background", "black")
        self.assertNotEqual(*(picture.crop(name).getchannel("R").tobytes() for picture in (marked, plain)))

    def test_a_comparison_leaves_slots_empty(self):
        def whites(*arguments):
            picture = self.shoot("--size", "800x400", "--zoom", 3, "--wipe", 0, *arguments, source=card())
            return list(picture.crop((0, 40, 550, 220)).getdata()).count((255, 255, 255))

        self.assertGreater(whites(), 300)
        self.assertEqual(whites("--compare", clip()), 0)

    def test_honours_the_display_size(self):
        wide = self.folder / "wide.webm"
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=white:32x32,setsar=3",
                        "-frames:v", "1", wide], check=True)
        picture = self.shoot("--bare", "--background", "black", source=wide)
        self.assertEqual(picture.getbbox(), (52, 34, 148, 66))

    def test_the_interface_is_the_same_each_time_and_spells_names(self):
        def with_name(name):
            return self.shoot("--size", "800x400", source=shutil.copy(clip(), self.folder / name)).tobytes()

        self.assertEqual(with_name("Ж %s%n.webm"), with_name("Ж %s%n.webm"))
        self.assertNotEqual(with_name("Ж %s%n.webm"), with_name("Ω %s%n.webm"))

    def test_additive_blending_hides_nothing(self):
        picture = self.shoot("--bare", "--additive", "--background", "#0000ff")
        self.check(picture, SOLID, color_of(0, blue=255))
        self.check(picture, HALF_CLEAR, (128, 0, 255))

    def test_compares_any_frame_with_its_source(self):
        # The source has 20 more of blue. The two panes' centres are 50 pixels from the window's.
        for source in (clip(blue=20).parent, clip(blue=20)):
            picture = self.shoot("--bare", "--frame", 7, "--compare", source, "--gain", 5)
            self.check(picture, (-55, 0), color_of(7, blue=20))
            self.check(picture, (-45, 0), color_of(7))
            self.check(picture, (50, 0), (0, 0, 100))
            self.check(picture, (50 + HALF_CLEAR[0], 0), (0, 0, 0))

    def test_a_source_is_read_with_the_options_given(self):
        picture = self.shoot("--bare", "--compare", clip().parent, "--source-options", "--frames 4-9",
                             "--wipe", 1,
                             source=clip(frames=6))
        self.check(picture, (-45, 0), color_of(4))


class Mistakes(FolderTest):
    def check(self, status, sentence, *arguments):
        result = run("vsprite-play", *arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(sentence, result.stderr)

    def test_help_and_version(self):
        self.assertIn("--screenshot", run("vsprite-play", "--help").stdout)
        self.assertRegex(run("vsprite-play", "--version").stdout, r"^vsprite-play \d+\.\d+\.\d+\n$")

    def test_wrong_usage(self):
        self.check(2, "name a clip")
        for sentence, *arguments in (("no option --fast", "--fast"), ("needs a value", "--frame"),
                                     ("whole number", "--frame", "1.5"), ("a number", "--speed=nan"),
                                     ("mask1 or mask2", "--view", "z"), ("1280x720", "--size", "9"),
                                     ("RRGGBB", "--background", "mauve"), (".png", "--screenshot", "b.webm")):
            self.check(2, sentence, "a.webm", *arguments)

    def test_a_source_that_does_not_fit(self):
        self.check(1, "has 6 frames of 96x64, but", clip(), "--compare", clip(frames=6).parent)
        self.check(1, "no such file", clip(), "--compare", self.folder / "absent")
        self.check(2, "one clip", clip(), clip(), "--compare", clip())

    def test_no_display(self):
        self.check(1, "no display", clip())
        self.check(1, "absent.webm", self.folder / "absent.webm")

    def test_a_failed_screenshot_leaves_the_folder_as_it_was(self):
        shot = self.folder / "shot.png"
        shot.write_text("earlier")
        (self.folder / "folder.png").mkdir()
        self.check(1, "WebM", shot, "--screenshot", shot)
        self.check(1, "frames 0 to 11", clip(), "--frame", 12, "--screenshot", shot)
        self.check(1, "walk", clip(), "--segment", "fly", "--screenshot", shot)
        self.check(1, "would replace", clip(), "--background", shot, "--screenshot", shot)
        self.check(1, "absent.png", clip(), "--background", self.folder / "absent.png", "--screenshot", shot)
        self.check(1, "cannot write", clip(), "--size", "64x64", "--screenshot", self.folder / "folder.png")
        self.assertEqual(shot.read_text(), "earlier")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["folder.png", "shot.png"])
