"""Mattes, crops, ranges, scaling, pivots and durations."""

import numpy as np
from support import EncoderTest, ball, balls, flat, probe
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.coding.footage import Footage
from vsprite_encode.base.model import Frame, Point, Rectangle, Size, Span
from vsprite_encode.options.settings import Settings

COLOR, MATTE = ball(0)[..., :3], ball(0)[..., [3, 3, 3]]


class Mattes(EncoderTest):
    def test_on_each_side(self):
        for side, picture in {"right": np.hstack([COLOR, MATTE]), "left": np.hstack([MATTE, COLOR]),
                              "bottom": np.vstack([COLOR, MATTE]), "top": np.vstack([MATTE, COLOR])}.items():
            self.assert_close(self.read(self.write("a.png", picture), matte=side)[0].pixels, ball(0))
            self.assert_warned()
        with self.assertRaisesRegex(EncodeError, "has colour in its bottom half"):
            self.read("a.png", matte="bottom")
        with self.assertRaisesRegex(EncodeError, "no two equal halves"):
            self.read(self.write("a.png", COLOR[1:]), matte="top")

    def test_from_a_second_source(self):
        self.write_frames([pixels[..., :3] for pixels in balls(3)])
        mattes = self.write_frames([pixels[..., 3] for pixels in balls(3)], "mattes")
        self.assert_close([frame.pixels for frame in self.read("frames", matte=mattes)], balls(3))
        still = self.read("frames", matte=mattes / "0000.png")
        self.assert_close([frame.pixels[..., 3] for frame in still], [MATTE[..., 0]] * 3)
        for message, source, matte in [("more frames", "frames/0000.png", mattes),
                                       ("ends after 2", "frames", mattes / "000[01].png"),
                                       ("at one size", "frames", self.write("small.png", MATTE[1:]))]:
            with self.assertRaisesRegex(EncodeError, message):
                self.read(source, matte=matte)


class Framing(EncoderTest):
    def footage(self, pictures, **settings):
        return Footage((Frame(pixels, "a") for pixels in pictures), Settings(**settings), self.folder)

    def picture(self, footage):
        return footage.pixels(0, Rectangle(0, 0, *footage.canvas))

    def test_a_range_keeps_what_is_left_of_segments(self):
        self.write_frames(balls(2), "art/a")
        self.write_frames(balls(3), "art/b")
        self.assertEqual([frame.segments for frame in self.read("art", frames=Span(1, 3))],
                         [("a",), ("b",), ("b",)])
        self.assertEqual(len(self.read("art", frames=Span(4, None))), 1)
        for span in (Span(2, 5), Span(5, None)):
            with self.assertRaisesRegex(EncodeError, "reaches frame 5, but the source has frames 0 to 4"):
                self.read("art", frames=span)

    def test_frames_cropped_to_their_own_sizes_meet_at_the_pivot(self):
        self.write("art/a/0.png", flat((9, 9, 9, 255), 4, 1))
        self.write("art/b/0.png", flat((9, 9, 9, 255), 2, 3))
        for pivot, corners in [("bottom", [[2, 0], [0, 1]]), ("center", [[1, 0], [0, 1]]),
                               ("top right", [[0, 0], [0, 2]]), (Point(1, 1), [[0, 0], [0, 0]])]:
            frames = self.read("art", pivot=pivot)
            self.assertEqual({Size.of(frame.pixels) for frame in frames}, {(4, 3)})
            self.assertEqual([np.argwhere(frame.pixels[..., 3])[0].tolist() for frame in frames], corners)
        self.assert_refused(1, "--pivot", "art")

    def test_a_selection_of_folders(self):
        for name in ("idle", "run left", "run right"):
            self.write(f"art/{name}/0.png", ball(0))
        self.assertEqual([frame.segments for frame in self.read("art", select=["Run*"])],
                         [("run left",), ("run right",)])
        with self.assertRaisesRegex(EncodeError, "nothing named 'walk' for --select; it has 'idle', 'run"):
            self.read("art", select=["walk"])

    def test_crop_and_nearest_keep_pixels_whole(self):
        art = np.dstack([COLOR, np.full((48, 64), 200, np.uint8)])
        footage = self.footage([art], crop=Rectangle(10, 20, 8, 4), scale=Size(24, 12), filter="nearest",
                               pivot=(12, 24))
        self.assert_close(self.picture(footage), art[20:24, 10:18].repeat(3, 0).repeat(3, 1))
        self.assertEqual(footage.pivot, (6, 12))
        with self.assertRaisesRegex(EncodeError, "--crop 60,0,5,5 reaches outside"):
            self.footage([art], crop=Rectangle(60, 0, 5, 5))

    def test_a_named_pivot_lies_on_the_canvas(self):
        for sides, point in {"bottom": (32, 48), "top left": (0, 0), "right": (64, 24),
                             "center": (32, 24)}.items():
            self.assertEqual(self.footage([ball(0)], pivot=sides).pivot, point)

    def test_the_sheet_is_trimmed_frame_by_frame(self):
        frames = [np.pad(flat((9, 9, 9, 255), 4, 3), [(at, 40 - at), (at, 40 - at), (0, 0)])
                  for at in (0, 20, 20, 40)]
        self.assertEqual(self.footage(frames).sheet_bytes(), 3 * 4 * 3 * 4)

    def test_durations_from_the_settings_file(self):
        source = self.write_frames(balls(5))
        (source / "vsprite.toml").write_text(
            'fps = 10\n[segments]\nend = [3, 4]\n[durations]\n0 = 250\n1-2 = "20ms"\n"end+1" = "1.5s"\n')
        self.assertEqual(self.encode(source, "--lossless")["duration"], 1.89)
        self.assertEqual([packet["pts"] for packet in probe(self.clip)["packets"]], [0, 250, 270, 290, 390])
        self.assert_refused(1, "a duration is at frame 5", source, "--duration", "5=1s")
