"""Every kind of PNG gives the pixels that the specification defines, and damage is named."""

import itertools
import struct
import zlib

import numpy as np
from support import EncoderTest, ball, premultiplied
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import Size
from vsprite_encode.coding.retouch import retouch

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
KINDS = {GREY: (1, (1, 2, 4, 8, 16)), RGB: (3, (8, 16)), PALETTE: (1, (1, 2, 4, 8)),
         GREY_ALPHA: (2, (8, 16)), RGBA: (4, (8, 16))}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def png_file(*chunks):
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in [*chunks, (b"IEND", b"")])


def header(width, height, depth=8, kind=RGBA, interlaced=False):
    return b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)


def scanlines(samples, depth=8, interlaced=False):
    passes = [samples[y::down, x::across] for x, y, across, down in ADAM7] if interlaced else [samples]
    rows = [row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1 for part in passes for row in part if row.size]
    return zlib.compress(b"".join(b"\0" + np.packbits(row).tobytes() for row in rows))


class Pictures(EncoderTest):
    def read(self, data):
        (self.folder / "a.png").write_bytes(data)
        return super().read("a.png")

    def test_every_pixel_format(self):
        random = np.random.default_rng(1)
        for kind, (channels, depths) in KINDS.items():
            keyings = (False, True) if kind in (GREY, RGB, PALETTE) else (False,)
            for depth, interlaced, keyed in itertools.product(depths, (False, True), keyings):
                samples = random.integers(0, 2**depth, (9, 11, channels))
                samples[0, 1] = samples[0, 0] ^ 1  # differs from the key in its lowest bit only
                expected = np.full((9, 11, 4), 255.0)
                levels = np.round(samples * 255 / (2**depth - 1))
                chunks = []
                if kind == PALETTE:
                    palette = random.integers(0, 256, (2**depth, 4), np.uint8)
                    palette[-1 if keyed else 0:, 3] = 255  # tRNS may stop short of the palette's end
                    chunks = [(b"PLTE", palette[:, :3].tobytes())]
                    chunks += [(b"tRNS", palette[:-1, 3].tobytes())] * keyed
                    expected = palette[samples[..., 0]]
                elif kind in (GREY_ALPHA, RGBA):
                    expected[..., :3], expected[..., 3] = levels[..., :-1], levels[..., -1]
                else:
                    expected[..., :3] = levels
                    if keyed:
                        chunks = [(b"tRNS", samples[0, 0].astype(">u2").tobytes())]
                        expected[(samples == samples[0, 0]).all(axis=2), 3] = 0
                with self.subTest(kind=kind, depth=depth, interlaced=interlaced, keyed=keyed):
                    [frame] = self.read(png_file(header(11, 9, depth, kind, interlaced), *chunks,
                                                 (b"IDAT", scanlines(samples, depth, interlaced))))
                    self.assert_close(frame.pixels, expected)

    def test_damage_is_named(self):
        good = self.write("a.png", ball(0)).read_bytes()
        flipped = bytearray(good)
        flipped[-40] ^= 1
        damaged = {
            "empty": b"", "text": b"not a picture at all", "cut": good[:len(good) // 2], "flipped": flipped,
            "no data": png_file(header(4, 4)),
            "bad data": png_file(header(4, 4), (b"IDAT", b"junk")),
            "too few rows": png_file(header(4, 4), (b"IDAT", scanlines(np.ones((2, 4, 4), int)))),
            "bad depth": png_file(header(4, 4, depth=3), (b"IDAT", zlib.compress(bytes(99)))),
        }
        for name, data in damaged.items():
            with self.subTest(name), self.assertRaisesRegex(EncodeError, "a.png is damaged"):
                self.read(data)

    def test_an_enormous_header_is_refused_at_once(self):
        with self.assertRaisesRegex(EncodeError, "too large"):
            self.read(png_file(header(100_000, 100_000), (b"IDAT", zlib.compress(b""))))

    def test_apng_frames_blend_and_dispose(self):
        def control(number, width, x, dispose, blend):
            return b"fcTL", struct.pack(">5I2H2B", number, width, 1, x, 0, 1, 24, dispose, blend)

        def data(*pixels):
            return scanlines(np.array([pixels]))

        red, half_blue, clear = (255, 0, 0, 255), (0, 0, 255, 128), (0, 0, 0, 0)
        frames = self.read(png_file(
            header(2, 1), (b"acTL", struct.pack(">II", 3, 0)), (b"IDAT", data(red, red)),  # a poster
            control(0, 2, 0, 0, 0), (b"fdAT", b"\0\0\0\1" + data(red, clear)),
            control(2, 2, 0, 2, 1), (b"fdAT", b"\0\0\0\3" + data(half_blue, half_blue)),
            control(4, 1, 1, 0, 0), (b"fdAT", b"\0\0\0\5" + data(red))))
        self.assert_close([frame.pixels[0] for frame in frames],
                          [[red, clear], [(127, 0, 128, 255), half_blue], [red, red]])
        self.assertEqual([frame.duration * 24 for frame in frames], [1, 1, 1])


class Retouching(EncoderTest):
    def test_scaling_leaves_no_fringe(self):
        pixels = np.full((40, 40, 4), (0, 255, 0, 0), np.uint8)
        pixels[9:30, 9:30] = (200, 10, 50, 255)
        for size in (Size(13, 13), Size(90, 70)):
            scaled = retouch(pixels, False, size).pixels
            self.assertEqual(Size.of(scaled), size)
            visible = scaled[scaled[..., 3] > 0]
            self.assertEqual({tuple(pixel) for pixel in visible[:, :3]}, {(200, 10, 50)})
            self.assertEqual(scaled[size.height // 2, size.width // 2, 3], 255)

    def test_premultiplied_input_is_not_darkened_twice(self):
        rendered = premultiplied(ball(0)).round().astype(np.uint8)
        self.assert_close(premultiplied(retouch(rendered, True, Size.of(rendered)).pixels).round(), rendered)
