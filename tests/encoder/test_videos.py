"""A video is read as a good player shows it, with whichever ffmpeg is on the PATH."""

import json
import struct
from fractions import Fraction

import numpy as np
from support import EncoderTest, ball, flat
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import Span
from vsprite_encode.container import webm
from vsprite_encode.container.ebml import children, element, real, unsigned

PRORES = ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuva444p10le"]
GREEN = flat((0, 200, 0, 255), 32, 16)
MATROSKA_MASTERS = {webm.SEGMENT, webm.TRACKS, webm.TRACK_ENTRY, webm.INFO}


def rewrite(data, target, change):
    """A Matroska file with one element's body changed, and without what records positions."""
    return b"".join(
        element(identifier, change(body) if identifier == target
                else rewrite(body, target, change) if identifier in MATROSKA_MASTERS else body)
        for identifier, body in children(data) if identifier not in (webm.SEEK_HEAD, webm.CUES, 0xBF))


def add_box(data, box):
    """Into the sample description of a QuickTime file whose header comes last."""
    data, entry = bytearray(data), data.rindex(b"stsd") + 12
    end = entry + 86
    for start in [data.rindex(name, 0, entry) - 4 for name in (b"moov", b"trak", b"mdia", b"stbl",
                                                               b"stsd")] + [data.rindex(b"vmhd") - 12, entry]:
        struct.pack_into(">I", data, start, struct.unpack_from(">I", data, start)[0] + len(box))
    return data[:end] + box + data[end:]


class Videos(EncoderTest):
    def video(self, name, pixels, *options):
        self.ffmpeg("-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{pixels.shape[1]}x{len(pixels)}", "-r",
                    "10",
                    "-i", "-", *options, name, input=pixels.tobytes() * 3)
        return self.folder / name

    def test_colour_tags_that_only_the_container_has(self):
        path = self.video("a.mov", GREEN, "-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709",
                          "-color_primaries", "bt709", "-color_trc", "bt709", "-movflags", "write_colr",
                          *PRORES)
        self.assert_close(self.read(path)[0].pixels, GREEN, 2)
        self.assert_warned()

    def test_a_large_video_without_tags_is_bt709_unless_it_is_webm(self):
        wide = flat((0, 200, 0, 255), 1280, 2)
        path = self.video("a.y4m", wide, "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv444p")
        self.assert_close(self.read(path)[0].pixels, wide, 2)
        self.assert_warned()
        path = self.video("a.y4m", wide, "-pix_fmt", "yuv444p")
        self.assert_close(self.read(path, color_profile="ignore")[0].pixels, wide, 2)
        path = self.video("a.webm", wide, "-pix_fmt", "yuva420p", "-lossless", "1")
        self.assert_close(self.read(path)[0].pixels, wide, 2)

    def test_hdr_is_converted(self):
        tags = "setparams=color_trc={0}:color_primaries=bt2020"
        for transfer, white in (("smpte2084", 148), ("arib-std-b67", 191)):  # 58% and 75%, by ITU-R BT.2408
            path = self.video("a.mkv", flat((white, white, white, 255)), "-vf", tags.format(transfer),
                              "-c:v", "ffv1",
                              "-color_trc", transfer, "-color_primaries", "bt2020")
            self.assert_close(self.read(path)[0].pixels[0, 0], [255] * 4, 2)
            self.assert_warned()

    def test_pixels_that_are_not_square_are_stretched(self):
        for aspect, size in (("2", (64, 16)), ("1/2", (32, 32))):
            summary = self.encode(self.video("a.mov", GREEN, "-vf", f"setsar={aspect}", *PRORES),
                                  "--lossless")
            self.assertEqual((summary["width"], summary["height"]), size)

    def test_a_held_last_frame_stays_held(self):
        path = self.video("a.mkv", GREEN, "-c:v", "ffv1")
        path.write_bytes(rewrite(path.read_bytes(), webm.DURATION, lambda _: real(1, 2200)[2:]))
        self.assertEqual([frame.duration for frame in self.read(path)], [Fraction(1, 10), Fraction(1, 10), 2])

    def test_a_cut_within_a_frame_holds_none(self):
        self.ffmpeg("-f", "lavfi", "-i", "testsrc=s=32x16:r=10:d=1", "-c:v", "mpeg4", "-bf", "2", "a.mp4")
        self.ffmpeg("-ss", "0.34", "-i", "a.mp4", "-c", "copy", "cut.mov")
        self.assertEqual({frame.duration for frame in self.read("cut.mov")}, {Fraction(1, 10)})

    def test_matroskas_crop(self):
        path = self.video("a.mkv", ball(0), "-c:v", "ffv1")
        crop = unsigned(0x54CC, 11) + unsigned(0x54BB, 3) + unsigned(0x54DD, 21) + unsigned(0x54AA, 13)
        size = unsigned(webm.PIXEL_WIDTH, 64) + unsigned(webm.PIXEL_HEIGHT, 48)
        for display, aspect in ((b"", 1), (unsigned(0x54B0, 64) + unsigned(0x54BA, 32), 2)):
            path.write_bytes(rewrite(path.read_bytes(), webm.VIDEO, lambda _: size + crop + display))
            frames = self.read(path)
            self.assert_close([frame.pixels for frame in frames], [ball(0)[3:35, 11:43]] * 3)
            self.assertEqual(frames[0].pixel_aspect, aspect)

    def test_quicktimes_clean_aperture_and_rotation(self):
        path = self.video("a.mov", ball(0), "-c:v", "qtrle")
        data = add_box(path.read_bytes(), struct.pack(">I4s8i", 40, b"clap", 32, 1, 20, 1, -4, 1, 2, 1))
        path.write_bytes(data)
        self.assert_close(self.read(path)[0].pixels, ball(0)[16:36, 12:44])
        struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)  # clockwise
        path.write_bytes(data)
        self.assert_close(self.read(path)[0].pixels, np.rot90(ball(0)[16:36, 12:44], -1))

    def test_alpha_that_cannot_be_read_is_refused(self):
        if b"libx265" not in self.ffmpeg("-encoders"):
            self.skipTest("this ffmpeg cannot write HEVC")
        stream = self.video("a.hevc", ball(0), "-pix_fmt", "yuv420p", "-x265-params",
                            "log-level=none:bframes=0")
        self.ffmpeg("-i", stream, "-c", "copy", "plain.mp4")
        self.read("plain.mp4")
        self.assert_warned()
        second_picture, filler_of_layer_1 = b"\0\0\0\1\2\1", b"\0\0\1\x4c\x09\xff\x80"
        stream.write_bytes(stream.read_bytes().replace(second_picture, filler_of_layer_1 + second_picture))
        self.ffmpeg("-f", "hevc", "-i", stream, "-c", "copy", "layered.mp4")
        with self.assertRaisesRegex(EncodeError, "has alpha that this ffmpeg cannot decode.*--matte none"):
            self.read("layered.mp4")
        premultiplied_alpha_message = b"\0\0\1\x4e\1\xa5\4\x10\0\x7f\x90\x80"
        stream.write_bytes(stream.read_bytes().replace(filler_of_layer_1, premultiplied_alpha_message))
        self.ffmpeg("-f", "hevc", "-i", stream, "-c", "copy", "apple.mp4")
        self.assertTrue(self.read("apple.mp4", matte="none")[0].premultiplied)

    def test_a_second_track_is_alpha_if_it_is_grey_and_otherwise_a_choice(self):
        apart = "split[c][a];[c]format=bgr0[c];[a]{}[a]"
        tracks = ["-map", "[c]", "-map", "[a]", "-c:v", "ffv1"]
        path = self.video("a.mkv", ball(0), "-filter_complex", apart.format("alphaextract"), *tracks)
        self.assert_close([frame.pixels for frame in self.read(path)], [ball(0)] * 3)
        path = self.video("a.mkv", ball(0), "-filter_complex", apart.format("vflip"), *tracks)
        self.assert_close(self.read(path, select=["1"])[0].pixels, ball(0)[::-1])
        with self.assertRaisesRegex(EncodeError, "several video tracks.*--select"):
            self.read(path)

    def test_interlaced_video_shows_no_stripes(self):
        bar = "color=black:s=64x32:r=20:d=1,geq=lum='16+219*between(X-2*N,0,16)':cb=128:cr=128"
        self.ffmpeg("-f", "lavfi", "-i", f"{bar},tinterlace=interleave_top,setfield=tff",
                    "-field_order", "tt", "-c:v", "ffv1", "a.mkv")
        frames = self.read("a.mkv")
        self.assertEqual(len(frames), 10)
        self.assert_close(frames[5].pixels[10], frames[5].pixels[11], 8)

    def test_a_recording_that_was_cut_short_names_its_whole_frames(self):
        for name, *options in [("a.mkv", "-c:v", "ffv1"), ("a.mov", "-c:v", "png", "-movflags", "faststart")]:
            path = self.video(name, ball(0), *options)
            path.write_bytes(path.read_bytes()[:-200])
            with self.assertRaisesRegex(EncodeError, "cut short.*--frames 0-1 "):
                self.read(path)
            self.assert_close([frame.pixels for frame in self.read(path, frames=Span(0, 1))], [ball(0)] * 2)

    def test_an_avi_that_ends_between_two_frames_is_cut_short_too(self):
        path = self.video("a.avi", ball(0), "-c:v", "png")
        data = path.read_bytes()
        path.write_bytes(data[:data.rindex(b"\x89PNG") - 8])
        with self.assertRaisesRegex(EncodeError, "cut short.*--frames 0-0 "):
            self.read(path)
        self.assert_close([frame.pixels for frame in self.read(path, frames=Span(0, 0))], [ball(0)])

    def test_matroskas_projection(self):
        path = self.video("a.mkv", ball(0), "-c:v", "ffv1")
        size = unsigned(webm.PIXEL_WIDTH, 64) + unsigned(webm.PIXEL_HEIGHT, 48)
        for yaw, roll, shown in [(0, 90, np.rot90(ball(0))), (180, 0, ball(0)[:, ::-1]),
                                 (180, -90, np.rot90(ball(0)[:, ::-1], -1))]:
            pose = element(0x7670, unsigned(0x7671, 0) + real(0x7673, yaw) + real(0x7675, roll))
            path.write_bytes(rewrite(path.read_bytes(), webm.VIDEO, lambda _: size + pose))
            self.assert_close(self.read(path)[0].pixels, shown)

    def test_a_vap_video_is_unpacked_with_its_slots(self):
        picture = flat((0, 0, 0, 255), 48, 16)
        picture[:, 2:34, :3], picture[4:12, 36:44, :3] = (100, 50, 0), 128
        path = self.video("a.mov", picture, "-c:v", "png")
        about = {"info": {"v": 2, "w": 32, "h": 16, "videoW": 48, "videoH": 16, "rgbFrame": [2, 0, 32, 16],
                          "aFrame": [36, 4, 8, 8]},
                 "src": [{"srcId": "1", "srcTag": "[name]"}],
                 "frame": [{"i": 1, "obj": [{"srcId": "1", "frame": [1, 2, 3, 4]}]}]}
        plain = path.read_bytes()

        def with_box():
            body = json.dumps(about).encode()
            path.write_bytes(plain + struct.pack(">I4s", 8 + len(body), b"vapc") + body)
            return path

        frames = self.read(with_box())
        self.assert_close(frames[0].pixels, flat((100, 50, 0, 128), 32, 16))
        self.assertEqual([(frame.premultiplied, frame.places) for frame in frames],
                         [(True, {("slot", "name"): place})
                          for place in [(), (1, 2, 4, 2, 4, 6, 1, 6, 1, 0), ()]])
        self.assert_close(self.read(path, matte="none")[0].pixels, picture)
        about["info"]["aFrame"][0] = 44
        with self.assertRaisesRegex(EncodeError, "damaged vapc box"):
            self.read(with_box())
