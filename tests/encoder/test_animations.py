"""Sources that hold many frames in one file keep their pictures and their timing."""

from fractions import Fraction

import numpy as np
from PIL import Image
from support import EncoderTest, balls, output_of, premultiplied, probe
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import Size

FRAMES = balls(4)
DELAYS_MS = [40, 200, 40, 7000]
ONE_BIT_FRAMES = [np.where(frame[..., 3:] > 127, (200, 40, 60, 255), 0).astype(np.uint8) for frame in FRAMES]


def indexed(pixels):
    """With a palette of our own, since Pillow's versions differ in how they choose one."""
    image = Image.fromarray((pixels[..., 3] > 0).astype(np.uint8))
    image.putpalette([0, 0, 0, 200, 40, 60])
    image.info["transparency"] = 0
    return image


class Animations(EncoderTest):
    def assert_frames(self, frames, pictures, durations, levels=0):
        self.assert_close(premultiplied([frame.pixels for frame in frames]), premultiplied(pictures), levels)
        self.assertEqual([frame.duration for frame in frames], durations)

    def save(self, name, pictures, **options):
        first, *rest = map(indexed if name.endswith(".gif") else Image.fromarray, pictures)
        first.save(self.folder / name, save_all=True, append_images=rest, duration=DELAYS_MS, **options)
        return self.folder / name

    def video(self, name, *options):
        output_of("ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", "64x48",
                  "-r", "24000/1001", "-i", "-", *options, self.folder / name,
                  input=np.array(FRAMES).tobytes())
        return self.folder / name

    def test_apng_webp_and_gif(self):
        durations = [Fraction(delay, 1000) for delay in DELAYS_MS]
        self.assert_frames(self.read(self.save("a.png", FRAMES)), FRAMES, durations)
        self.assert_frames(self.read(self.save("a.webp", FRAMES, lossless=True)), FRAMES, durations)
        gif = self.save("a.gif", ONE_BIT_FRAMES, disposal=2, optimize=False)
        self.assert_frames(self.read(gif), ONE_BIT_FRAMES, durations)

    def test_uneven_timing_reaches_the_file_unless_fps_is_given(self):
        source = self.save("a.png", FRAMES)
        self.assertIsNone(self.encode(source, "--lossless")["frame_rate"])
        packets = probe(self.clip)["packets"]
        self.assertEqual([packet["pts"] for packet in packets], [0, 40, 240, 280])
        self.assertEqual(packets[-1]["duration"], 7000)
        self.assertEqual(self.encode(source, "--lossless", "--fps", "8")["duration"], 0.5)

    def test_videos_with_alpha(self):
        durations = [Fraction(1001, 24000)] * 4
        for name, levels, options in [
            ("100% a:b.mov", 0, ["-c:v", "qtrle"]),
            ("rounded-times.mkv", 0, ["-c:v", "ffv1"]),
            ("prores.mov", 12, ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuva444p10le"]),
            ("vp9.webm", 90, ["-c:v", "libvpx-vp9", "-lossless", "1", "-pix_fmt", "yuva420p"]),
        ]:
            with self.subTest(name):
                frames = self.read(self.video(name, *options))
                self.assert_frames(frames, FRAMES, durations, levels)
                alpha, source = frames[0].pixels[..., 3], FRAMES[0][..., 3]
                self.assertEqual((set(alpha[source == 0]), set(alpha[source == 255])), ({0}, {255}))

    def test_a_video_with_uneven_timing(self):
        path = self.video("a.mkv", "-c:v", "ffv1", "-vf", "settb=1/1000,setpts=N*N*1000",
                          "-enc_time_base", "1:1000")
        frames = self.read(path)
        self.assert_frames(frames[:3], FRAMES[:3], [1, 3, 5])
        self.assertEqual(len(frames), 4)

    def test_a_cut_file_is_refused(self):
        for path in (self.save("a.png", FRAMES), self.save("a.gif", ONE_BIT_FRAMES),
                     self.save("a.webp", FRAMES), self.video("a.mkv", "-c:v", "ffv1"),
                     self.video("a.mov", "-c:v", "qtrle", "-movflags", "faststart")):
            path.write_bytes(path.read_bytes()[:path.stat().st_size * 4 // 5])
            with self.subTest(path.name), self.assertRaisesRegex(EncodeError, path.name):
                self.read(path)

    def test_an_animation_among_frames_is_refused(self):
        with self.assertRaisesRegex(EncodeError, "2.png is an animation"):
            self.read(self.write("1.png", FRAMES[0]), self.save("2.png", FRAMES))

    def test_a_sheet_is_cut_row_by_row(self):
        empty = np.zeros_like(FRAMES[0])
        sheet = self.write("s.png", np.vstack([np.hstack(FRAMES[:3]), np.hstack([FRAMES[3], empty, empty])]))
        self.assert_frames(self.read(sheet, grid=Size(3, 2)), FRAMES, [None] * 4)
        self.assertEqual(len(self.read(sheet, grid=Size(3, 2), cells=5)), 5)
        with self.assertRaisesRegex(EncodeError, "192x96, which does not divide into 5 columns"):
            self.read(sheet, grid=Size(5, 2))

    def test_a_cell_size_given_as_the_grid_is_named(self):
        sheet = self.write("s.png", np.hstack([np.vstack([FRAMES[0][:32]] * 2)] * 2))
        with self.assertRaisesRegex(EncodeError, "if 32x32 is the size of a cell, pass --grid 4x2"):
            self.read(sheet, grid=Size(32, 32))
        self.assertEqual(len(self.read(sheet, grid=Size(32, 32), cells=1024)), 1024)

    def test_a_sheet_with_a_margin_and_spacing(self):
        cells = [np.pad(frame, [(0, 5), (0, 3), (0, 0)]) for frame in FRAMES]
        spaced = np.vstack([np.hstack(cells[:2]), np.hstack(cells[2:])])
        for sheet in (spaced[:-5, :-3], spaced):  # with spacing after the last cells too
            path = self.write("s.png", np.pad(sheet, [(1, 1), (2, 2), (0, 0)]))
            self.assert_frames(self.read(path, grid=Size(2, 2), margin=Size(2, 1), spacing=Size(3, 5)),
                               FRAMES, [None] * 4)
