"""OpenEXR pictures, as renderers and compositors write them."""

import sys
from fractions import Fraction
from unittest import mock

import numpy as np
from support import EncoderTest
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import MaskFile

try:
    import OpenImageIO
except ImportError:
    OpenImageIO = None

GREY = 0.2159  # 128 in sRGB
RED, WHITE = (255, 0, 0, 255), (255, 255, 255, 255)


def layer(name, *values):
    return {f"{name}.{channel}".lstrip("."): [[value]] for channel, value in zip("RGBA", values)}


class Exr(EncoderTest):
    def setUp(self):
        if not OpenImageIO:
            self.skipTest("OpenImageIO is not installed")
        super().setUp()

    def save(self, *parts, kind="float", window=(), **attributes):
        """Each part has its channels' rows by their names, and may have a name."""
        specs, pictures = [], []
        for part in map(dict, parts):
            name = part.pop("name", "")
            pictures.append(np.dstack([np.array(rows, np.float32) for rows in part.values()]))
            specs.append(spec := OpenImageIO.ImageSpec(*pictures[-1].shape[1::-1], len(part), kind))
            spec.channelnames = tuple(part)
            for field, value in dict(window).items():
                setattr(spec, field, value)
            for key, value in (attributes | ({"name": name} if name else {})).items():
                spec.attribute(key, *([f"float[{len(value)}]"] if isinstance(value, tuple) else []), value)
        path = str(self.folder / "a.exr")
        file = OpenImageIO.ImageOutput.create(path)
        self.assertTrue(file.open(path, tuple(specs)), file.geterror())
        for number, (spec, picture) in enumerate(zip(specs, pictures)):
            self.assertTrue(not number or file.open(path, spec, "AppendSubimage"))
            self.assertTrue(file.write_image(picture))
        file.close()

    def pixel(self, **settings):
        return self.read("a.exr", **settings)[0].pixels[0, 0]

    def test_masks_and_normals_are_data_and_no_light(self):
        art, path = self.write("art.png", np.full((1, 1, 4), 255, np.uint8)), self.folder / "a.exr"
        self.save(layer("", 0.2, 0.2, 0.2, 0.5))
        self.assert_close(self.read(art, mask=[MaskFile("team", path)])[0].masks, [[[51]]])
        self.save(layer("", 0.1, 0.4, 0.45, 0.5))
        self.assert_close(self.read(art, normals=path)[0].masks, [[[51, 204]]], 1)
        self.save(layer("", -0.6, 0, 0.8))
        with self.assertRaisesRegex(EncodeError, "from 0 to 1"):
            self.read(art, normals=path)

    def test_it_is_linear_premultiplied_light(self):
        red, alpha = [GREY, GREY / 2, GREY, 9, np.nan], [1, 0.5, 0, 0.25, 1]
        for kind in ("float", "half"):
            self.save({"R": [red], "G": [[0] * 5], "B": [[-1] * 5], "A": [alpha]}, kind=kind)
            [frame] = self.read("a.exr")
            self.assert_close(frame.pixels[0], [(128, 0, 0, 255), (64, 0, 0, 128), (128, 0, 0, 0),
                                                (255, 0, 0, 64), (0, 0, 0, 255)], 1)
            self.assertTrue(frame.premultiplied)

    def test_bright_fire_keeps_its_hue(self):
        for alpha in (0, 0.5, 1):
            self.save(layer("", 8, 8 * GREY, 0, alpha))
            self.assert_close(self.pixel(), (255, 128, 0, 255 * alpha), 1)

    def test_without_alpha_or_colour(self):
        self.save(layer("", 1, GREY, 0))
        self.assert_close(self.pixel(), (255, 128, 0, 255))
        self.save({"Y": [[GREY / 2]], "A": [[0.5]]})
        self.assert_close(self.pixel(), (64, 64, 64, 128))

    def test_the_finished_picture_is_found_among_layers_and_parts(self):
        for passes, main in [("View.AO", "View.Combined"), ("AO", "Image"), ("diffuse", ""),
                             ("View.Combined", "Composite.Combined")]:
            other, picture = layer(passes, 1, 1, 1, 1), layer(main, 1, 0, 0, 1)
            for parts in [other | picture], [other | {"name": "first"}, picture | {"name": "rgba"}]:
                self.save(*parts)
                self.assert_close(self.pixel(), RED)
                self.assert_warned()
        self.save(layer("", 1, 1, 1) | {"name": "albedo"}, layer("", 1, 0, 0) | {"name": "beauty"})
        self.assert_close(self.pixel(), RED)

    def test_layers_of_equal_standing_are_a_choice(self):
        self.save(layer("Back.Combined", 1, 1, 1) | layer("Hero.Combined", 1, 0, 0))
        self.assert_close(self.pixel(select=["hero*"]), RED)
        with self.assertRaisesRegex(EncodeError, "'Back.Combined', 'Hero.Combined'.*--select"):
            self.pixel()

    def test_only_the_display_window_shows(self):
        rows = np.pad(np.ones((8, 8)), 12)
        for corner, compression in ((-8, "dwaa"), (4, "piz"), (-100, "zip")):
            self.save(dict.fromkeys("RGBA", rows), kind="half", compression=compression,
                      window={"x": corner + 5, "y": corner, "full_x": 5, "full_width": 24, "full_height": 20})
            wanted = np.pad(rows, 100)[100 - corner:, 100 - corner:]
            self.assert_close(self.read("a.exr")[0].pixels[..., 3], 255 * wanted[:20, :24])

    def test_its_colour_space_and_pixel_shape_count(self):
        bt2020 = (0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
        for red, attributes in [  # sRGB's, from ITU-R BT.2087 and the ACES matrices
            ((0.6274, 0.0691, 0.0164), {"chromaticities": bt2020}),
            ((0.6274, 0.0691, 0.0164), {"colorInteropID": "lin_rec2020_scene"}),
            ((0.6131, 0.0702, 0.0206), {"colorInteropID": "lin_ap1_scene"}),
            ((0.6131, 0.0702, 0.0206), {"arnold/color_space": "ACES - ACEScg"}),
            ((0.4397, 0.0898, 0.0175), {"colorInteropID": "lin_ap0_scene"}),
        ]:
            self.save(layer("", *red), PixelAspectRatio=2.0, **attributes)
            self.assert_close(self.pixel(), RED, 2)
        self.assertEqual(self.read("a.exr")[0].pixel_aspect, Fraction(2))
        self.save(layer("", 0.5, 0.5, 0.5), colorInteropID="srgb_rec709_display")
        self.assert_close(self.pixel(), (128, 128, 128, 255), 1)

    def test_what_cannot_be_read_is_named(self):
        self.save({"Z": [[1]]})
        with self.assertRaisesRegex(EncodeError, "no R, G and B"):
            self.pixel()
        self.save(layer("", 1, 1, 1), colorInteropID="acescct_ap1_scene")
        self.assert_close(self.pixel(color_profile="ignore"), WHITE)
        with self.assertRaisesRegex(EncodeError, "'acescct_ap1_scene', which cannot be converted"):
            self.pixel()
        with mock.patch.dict(sys.modules, OpenImageIO=None), \
                self.assertRaisesRegex(EncodeError, "python3-openimageio"):
            self.pixel()
        whole = (self.folder / "a.exr").read_bytes()
        for length in (40, -4):
            (self.folder / "a.exr").write_bytes(whole[:length])
            with self.assertRaisesRegex(EncodeError, "a.exr is damaged"):
                self.pixel(color_profile="ignore")
