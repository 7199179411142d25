"""Pictures keep their alpha, their way up and their colours, or the cause is named."""

import struct

import numpy as np
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo
from support import EncoderTest, ball, flat, premultiplied
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.sources.profiles import from_icc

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
        for extra, stated in [(1, True), (2, None), (0, None)]:
            [frame] = self.read_bytes("a.tif", tiff((200, 25, 10, 128), extra))
            self.assertEqual((list(frame.pixels[0, 0]), frame.premultiplied),
                             ([200, 25, 10, 128], stated))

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

    def test_gamma_is_converted_or_ignored(self):
        self.tagged((55, 55, 55), gAMA=struct.pack(">I", 100_000))
        self.assert_close(self.color(), (128, 128, 128))
        self.assert_warned()
        self.assert_close(self.color(color_profile="ignore"), (55, 55, 55))

    def test_premultiplied_colour_is_divided_before_it_is_converted(self):
        self.tagged((11, 11, 11, 51), gAMA=struct.pack(">I", 100_000))
        self.assert_close(self.color(premultiplied=True), [128 / 5] * 3, 1)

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
        self.assert_close(self.color(), (255, 0, 0), 3)

    def test_an_icc_profile(self):
        icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        swapped = icc.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
        for name in ("a.png", "a.tif"):
            Image.fromarray(flat((200, 0, 0))).save(self.folder / name, icc_profile=swapped)
            self.assert_close(self.color(name), (0, 0, 200), 2)
        Image.fromarray(flat((1, 2, 3))).save(self.folder / "a.png", icc_profile=b"junk")
        self.assert_close(self.color(color_profile="ignore"), (1, 2, 3))
        with self.assertRaisesRegex(EncodeError, "damaged.*--color-profile ignore"):
            self.color()

    def test_sixteen_bits_of_linear_light_keep_their_shadows(self):
        icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        curve = icc.index(b"para")
        linear = icc[:curve + 8] + struct.pack(">HxxI", 0, 1 << 16) + icc[curve + 16:]  # a gamma of 1
        levels = np.arange(3, 255).reshape(1, -1, 3)
        light = np.where(levels <= 10, levels / 255 / 12.92, ((levels / 255 + 0.055) / 1.055) ** 2.4)
        self.assert_close(from_icc(linear).to_srgb(light.astype(np.float32)) * 255, levels, 1)


class Premultiplied(EncoderTest):
    ALPHA = np.clip(255 - 8 * np.hypot(*np.mgrid[-32:32, -32:32]), 0, 255)

    def verdicts(self, *pictures, **settings):
        self.write_frames([np.rint(pixels).astype(np.uint8) for pixels in pictures])
        return [bool(frame.premultiplied) for frame in self.read("frames", **settings)]

    def glow(self, color, alpha=ALPHA):
        return np.dstack([np.multiply.outer(alpha > 0, color), alpha])

    def test_it_is_recognised_by_its_edges(self):
        for art in (self.glow((255, 255, 255)), self.glow((0, 40, 160)), ball(0),
                    self.glow((255, 160, 0), self.ALPHA / 3)):
            self.assertEqual(self.verdicts(art), [False])
            self.assert_warned()
            self.assertEqual(self.verdicts(premultiplied(art)), [True])
            self.assert_warned("is read as premultiplied")
            self.assertEqual(self.verdicts(premultiplied(art), premultiplied=False), [False])

    def test_dark_straight_smoke_is_not(self):
        dense = self.ALPHA * (self.ALPHA > 70)
        shaded = np.dstack([self.ALPHA * 0.3] * 3 + [self.ALPHA])
        shadowed = np.where(self.ALPHA[..., None] > 200, (200, 200, 200, 255), self.glow((0, 0, 0)))
        for art in (self.glow((0, 0, 0)), self.glow((30, 30, 30)), self.glow((70, 60, 60), dense), shaded,
                    shadowed):
            self.assertEqual(self.verdicts(art), [False])

    def test_an_edge_over_a_soft_shadow(self):
        distance = np.hypot(*np.mgrid[-64:64, -64:64])
        cover = np.clip((40 - distance) / 3, 0, 1)
        for darkness in (0.15, 0.25, 0.4, 0.6):
            alpha = cover + (1 - cover) * darkness * np.clip((52 - distance) / 12, 0, 1)
            for level in (100, 128, 160, 200, 255):
                art = np.dstack([cover * level / np.maximum(alpha, 1e-9)] * 3 + [alpha * 255])
                self.assertEqual(self.verdicts(art), [False], (darkness, level))
            if darkness < 0.2:
                self.assertEqual(self.verdicts(premultiplied(art)), [True])

    def test_all_frames_get_one_verdict(self):
        white = self.glow((255, 255, 255))
        faint = premultiplied(self.glow((255, 255, 255), self.ALPHA / 30))
        self.assertEqual(self.verdicts(faint, premultiplied(white)), [True, True])
        self.assertEqual(self.verdicts(premultiplied(white), white), [False, False])

    def test_in_a_compressed_video_and_beside_a_matte(self):
        for art, wanted in [(premultiplied(self.glow((255, 120, 0))), True), (self.glow((255, 120, 0)), None),
                            (self.glow((30, 30, 30)), None)]:
            art = np.rint(art).astype(np.uint8)
            self.ffmpeg("-i", self.write("a.png", art), "-pix_fmt", "yuva420p", "a.webm")
            self.assertEqual(self.read("a.webm")[0].premultiplied, wanted)
            self.write("b.png", np.hstack([art[..., :3], art[..., [3, 3, 3]]]))
            self.assertEqual(self.read("b.png", matte="right")[0].premultiplied, wanted)
