"""Pictures keep their alpha, their way up and their colours, or the loss is named."""

import struct
from fractions import Fraction

import numpy as np
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo
from support import EncoderTest, ball, flat
from vsprite_encode.base.errors import EncodeError

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def gif_frame(x, indexes, delay=5, disposal=0, clear=None):
    """One row. A clear code before each index keeps the codes 8 bits wide."""
    control = struct.pack("<3sBHBx", b"!\xf9\4", disposal << 2 | (clear is not None), delay, clear or 0)
    codes = bytes(code for index in indexes for code in (128, index)) + bytes([129])
    return control + struct.pack("<c4H3B", b",", x, 0, len(indexes), 1, 0, 7, len(codes)) + codes + b"\0"


def gif(*frames):
    return b"GIF89a" + struct.pack("<2H3B", 2, 1, 0x80, 0,
                                   0) + bytes(RED[:3] + BLUE[:3]) + b"".join(frames) + b";"


def bmp(pixels, top_down=False):
    height, width = pixels.shape[:2]
    rows = pixels[::1 if top_down else -1, :, [2, 1, 0, 3]].tobytes()
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(rows), 54, 40, width, -height
                       if top_down else height, 1, 32) + rows


def tiff(pixel, extra):
    tags = [(256, 4, 1, 2), (257, 4, 1, 1), (258, 3, 4, 8), (259, 3, 1, 1), (262, 3, 1, 2), (273, 4, 1, 16),
            (277, 3, 1, 4), (278, 4, 1, 1), (279, 4, 1, 8), (338, 3, 1, extra)]
    directory = struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", *tag) for tag in tags) + bytes(4)
    return b"II*\0" + struct.pack("<I4H", 24, 8, 8, 8, 8) + bytes(pixel) * 2 + directory


def exr(channels, half=False, **attributes):
    """One uncompressed row. `channels` has the values by name."""
    width = len(next(iter(channels.values())))
    window = struct.pack("<4i", 0, 0, width - 1, 0)
    names = b"".join(name.encode() + struct.pack("<xi4x2i", 1 if half else 2, 1, 1)
                     for name in sorted(channels))
    attributes = {"channels": ("chlist", names + b"\0"), "compression": ("compression", b"\0"),
                  "dataWindow": ("box2i", window), "displayWindow": ("box2i", window),
                  "lineOrder": ("lineOrder", b"\0"), **attributes}
    head = b"v/1\1\2\0\0\0" + b"".join(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
                                       for name, (kind, value) in attributes.items()) + b"\0"
    row = np.array([channels[name] for name in sorted(channels)], "<f2" if half else "<f4").tobytes()
    return head + struct.pack("<Qii", len(head) + 8, 0, len(row)) + row


class Formats(EncoderTest):
    def read_bytes(self, name, data, **settings):
        (self.folder / name).write_bytes(data)
        return self.read(name, **settings)

    def test_a_gif_that_opens_opaque_keeps_later_transparency(self):
        frames = self.read_bytes("a.gif", gif(
            gif_frame(0, [0, 0], disposal=2), gif_frame(0, [1, 0], clear=0), gif_frame(1, [0], disposal=3),
            gif_frame(0, [0])))
        self.assert_close([frame.pixels[0] for frame in frames],
                          [[RED, RED], [BLUE, CLEAR], [BLUE, RED], [RED, CLEAR]])

    def test_gif_delays_last_as_in_browsers(self):
        frames = self.read_bytes("a.gif", gif(*(gif_frame(0, [0], delay) for delay in (0, 1, 2))))
        self.assertEqual([frame.duration * 100 for frame in frames], [10, 10, 2])

    def test_a_32_bit_bmp_has_alpha_unless_that_is_all_zero(self):
        for top_down in (False, True):
            self.assert_close(self.read_bytes("a.bmp", bmp(ball(0), top_down))[0].pixels, ball(0))
        self.assert_close(self.read_bytes("a.bmp", bmp(flat((9, 8, 7, 0))))[0].pixels, flat((9, 8, 7, 255)))

    def test_an_empty_bmp_frame_is_clear_among_frames_with_alpha(self):
        (self.folder / "1.bmp").write_bytes(bmp(flat(CLEAR)))
        (self.folder / "2.bmp").write_bytes(bmp(flat((9, 9, 9, 128))))
        self.assertEqual([frame.pixels[0, 0, 3] for frame in self.read("")], [0, 128])

    def test_a_tiff_says_whether_it_is_premultiplied(self):
        for extra, premultiplied, warnings in [(1, True, []), (2, None, []), (0, None, ["extra channel"])]:
            [frame] = self.read_bytes("a.tif", tiff((200, 25, 10, 128), extra))
            self.assertEqual((list(frame.pixels[0, 0]), frame.premultiplied),
                             ([200, 25, 10, 128], premultiplied))
            self.assert_warned(*warnings)

    def test_a_tga_says_whether_it_is_premultiplied(self):
        picture = struct.pack("<2xB9x2H2B4B", 2, 1, 1, 32, 8, 10, 25, 50, 128)
        extension = struct.pack("<H492xB", 495, 4)
        footer = struct.pack("<I4x", len(picture)) + b"TRUEVISION-XFILE.\0"
        [frame] = self.read_bytes("a.tga", picture + extension + footer)
        self.assertEqual((list(frame.pixels[0, 0]), frame.premultiplied), ([50, 25, 10, 128], True))

    def test_exif_orientation_is_applied(self):
        upright = ball(0)[16:40, 8:40, :3]
        stored = {2: upright[:, ::-1], 3: np.rot90(upright, 2), 4: upright[::-1], 5: upright.swapaxes(0, 1),
                  6: np.rot90(upright), 7: np.rot90(upright, 2).swapaxes(0, 1), 8: np.rot90(upright, -1)}
        for orientation, pixels in stored.items():
            exif = Image.Exif()
            exif[0x112] = orientation
            for name, options in [("a.png", {}), ("a.jpg", {"quality": 100, "subsampling": 0}),
                                  ("a.webp", {"lossless": True}), ("a.tif", {"compression": "tiff_lzw"})]:
                with self.subTest(name, orientation=orientation):
                    Image.fromarray(pixels).save(self.folder / name, exif=exif, **options)
                    self.assert_close(self.read(name)[0].pixels[..., :3], upright, 4)


class Colors(EncoderTest):
    def tagged(self, color, name="a.png", **chunks):
        info = PngInfo()
        for kind, data in chunks.items():
            info.add(kind.encode(), data)
        Image.fromarray(flat(color)).save(self.folder / name, pnginfo=info)

    def color(self, name="a.png", **settings):
        return self.read(name, **settings)[0].pixels[0, 0, :3]

    def test_gamma_is_named_once_or_converted_or_ignored(self):
        for name in ("1.png", "2.png"):
            self.tagged((55, 55, 55), name, gAMA=struct.pack(">I", 100_000))
        self.assert_close(self.color(""), (55, 55, 55))
        self.assert_warned("1.png has linear gamma")
        self.assert_close(self.color("", color_profile="convert"), (128, 128, 128))
        self.assert_close(self.color("", color_profile="ignore"), (55, 55, 55))
        self.assert_warned()

    def test_srgb_in_any_spelling_is_left_alone(self):
        points = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
        self.tagged((9, 99, 200), gAMA=struct.pack(">I", 45455), cHRM=points)
        icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        Image.fromarray(flat((9, 99, 200))).save(self.folder / "b.png", icc_profile=icc)
        for name in ("a.png", "b.png"):
            self.assert_close(self.color(name), (9, 99, 200))
            self.assert_warned()

    def test_other_primaries(self):
        display_p3 = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
        self.tagged((234, 51, 35), cHRM=display_p3)  # sRGB's red
        self.assert_close(self.color(color_profile="convert"), (255, 0, 0), 3)

    def test_an_icc_profile(self):
        icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        swapped = icc.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
        for name in ("a.png", "a.tif"):
            Image.fromarray(flat((200, 0, 0))).save(self.folder / name, icc_profile=swapped)
            self.assert_close(self.color(name), (200, 0, 0))
            self.assert_warned("has the colour profile")
            self.assert_close(self.color(name, color_profile="convert"), (0, 0, 200), 2)
        Image.fromarray(flat((1, 2, 3))).save(self.folder / "a.png", icc_profile=b"junk")
        self.assert_close(self.color(color_profile="convert"), (1, 2, 3))
        self.assert_warned("damaged")


class Exr(EncoderTest):
    def row(self, channels, **options):
        (self.folder / "a.exr").write_bytes(exr(channels, **options))
        [self.frame] = self.read("a.exr")
        return self.frame.pixels[0]

    def test_it_is_linear_premultiplied_light(self):
        grey = 0.2159  # 128 in sRGB
        red, alpha = [grey, grey / 2, grey, 9, np.nan], [1, 0.5, 0, 0.25, 1]
        for half in (False, True):
            row = self.row({"R": red, "G": [0] * 5, "B": [-1] * 5, "A": alpha}, half=half)
            self.assert_close(row, [(128, 0, 0, 255), (64, 0, 0, 128), (128, 0, 0, 0), (255, 0, 0, 64),
                                    (0, 0, 0, 255)], 1)
            self.assertTrue(self.frame.premultiplied)

    def test_without_alpha_or_colour(self):
        self.assert_close(self.row({"R": [1], "G": [0.2159], "B": [0]}), [(255, 128, 0, 255)])
        self.assert_close(self.row({"Y": [0.2159]}), [(128, 128, 128, 255)])

    def test_the_finished_picture_is_found_among_layers(self):
        channels = {f"View.{layer}.{name}": [level] for name in "RGB" for layer,
                    level in [("AO", 0), ("Combined", 1)]}
        self.assert_close(self.row(channels), [(255, 255, 255, 255)])
        self.assert_warned()

    def test_its_primaries_and_pixel_shape_count(self):
        bt2020 = struct.pack("<8f", 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
        row = self.row({"R": [0.6274], "G": [0.0691], "B": [0.0164]},
                       chromaticities=("chromaticities", bt2020),
                       pixelAspectRatio=("float", struct.pack("<f", 2)))
        self.assert_close(row, [RED], 1)
        self.assertEqual(self.frame.pixel_aspect, Fraction(2))

    def test_what_cannot_be_read_is_named(self):
        with self.assertRaisesRegex(EncodeError, "no floating-point R, G and B"):
            self.row({"Z": [1]})
        with self.assertRaisesRegex(EncodeError, "DWA"):
            self.row({"Y": [1]}, compression=("compression", b"\x08"))
        self.row({"Y": [1, 1]}, displayWindow=("box2i", struct.pack("<4i", -1, 0, 1, 0)))
        self.assert_warned("display window")
        (self.folder / "a.exr").write_bytes(exr({"Y": [1]})[:40])
        with self.assertRaisesRegex(EncodeError, "a.exr is damaged"):
            self.read("a.exr")
