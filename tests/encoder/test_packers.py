"""Starling's, Cocos2d's and libGDX's atlases, and those that are refused."""

import plistlib
import re

import numpy as np
from support import EncoderTest, Warnings, ball
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import Size
from vsprite_encode.commands.discovery import Search
from vsprite_encode.options.settings import Settings

ART = ball(0) * (ball(0)[..., 3:] > 0)
TRIMMED = ART[10:44, 5:45]  # 40x34, on a canvas of 64x48
# At 1,2 upright; at 50,2 turned clockwise; at 90,2 turned counter-clockwise.
SHEET = np.zeros((50, 130, 4), np.uint8)
SHEET[2:36, 1:41], SHEET[2:42, 50:84], SHEET[2:42, 90:124] = TRIMMED, np.rot90(TRIMMED, -1), np.rot90(TRIMMED)

STARLING = """<?xml version="1.0" encoding="{}"?>
<TextureAtlas imagePath="a.png">
  <!-- as Animate writes it -->
  <SubTexture name="idle0000" x="1" y="2" width="40" height="34" pivotX="20.5" pivotY="44"
              frameX="-5" frameY="-10" frameWidth="64" frameHeight="48"/>
  <SubTexture name="idle0001" x="50" y="2" width="34" height="40" rotated="true"
              frameX="-5" frameY="-10" frameWidth="64" frameHeight="48"/>
</TextureAtlas>"""
OLD_LIBGDX = """
a.png
size: 130,50
format: RGBA8888
filter: Nearest,Nearest
repeat: none
idle
  rotate: true
  xy: 90, 2
  size: 40, 34
  orig: 64, 48
  offset: 5, 4
  index: 2
idle
  rotate: false
  xy: 1, 2
  size: 40, 34
  orig: 64, 48
  offset: 5, 4
  index: 1
"""
NEW_LIBGDX = """a.png
size:130,50
idle
index:0
bounds:90,2,40,34
offsets:5,4,64,48
rotate:90

b.png
size:130,50
pma:true
idle
index:1
bounds:50,2,40,34
offsets:5,4,64,48
rotate:270
"""


class Packers(EncoderTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", SHEET)

    def assert_unpacks(self, name, data, count=2):
        (self.folder / name).write_bytes(data)
        for source in (name, "a.png"):
            frames = self.read(source)
            self.assert_close([frame.pixels for frame in frames], [ART] * count)
            self.assert_warned()
        return frames

    def batch(self):
        search = Search(self.folder, self.folder / "clips", lambda _: Settings(), Warnings())
        return [(str(name), files[0].name, fault) for name, files, fault in search.animations]

    def test_starling(self):
        for encoding in ("utf-8", "utf-16"):
            frames = self.assert_unpacks("a.xml", STARLING.format(encoding).encode(encoding))
            self.assertEqual([frame.pivot for frame in frames], [(20.5, 44)] * 2)
        self.assertEqual(self.batch(), [("a", "a.xml", None)])

    def test_cocos2d(self):
        first = {"x": 1, "y": 2, "width": 40, "height": 34, "offsetX": -7, "offsetY": -3, "originalWidth": 64,
                 "originalHeight": 48}
        second = {"frame": "{{1,2},{40,34}}", "offset": "{-7,-3}", "sourceSize": "{64,48}"}
        third = second | {"frame": "{{50, 2}, {40, 34}}", "rotated": True}
        fourth = {"textureRect": "{{50,2},{40,34}}", "textureRotated": True, "spriteSize": "{40,34}",
                  "spriteOffset": "{-7,-3}", "spriteSourceSize": "{64,48}", "aliases": ["idle_2.png"],
                  "anchor": "{0.5,0.25}"}
        for number, entry in enumerate([first, second, third, fourth]):
            for form in (plistlib.FMT_XML, plistlib.FMT_BINARY):
                about = {"metadata": {"format": number, "textureFileName": "a.pvr.ccz"}} if number else {}
                data = plistlib.dumps({"frames": {"idle_1.png": entry}, **about}, fmt=form)
                frames = self.assert_unpacks("a.plist", data, 1 + len(entry.get("aliases", [])))
        self.assertEqual(frames[0].pivot, (32, 36))

    def test_a_cocos2d_polygon_leaves_out_its_neighbours(self):
        entry = {"textureRect": "{{1,2},{40,34}}", "spriteOffset": "{-7,-3}", "spriteSourceSize": "{64,48}",
                 "vertices": "5 10 45 10 5 44", "triangles": "0 1 2"}
        (self.folder / "a.plist").write_bytes(plistlib.dumps({"frames": {"a": entry}}))
        alpha = self.read("a.plist")[0].pixels[..., 3]
        self.assertEqual((alpha[20, 20], alpha[32, 28], ART[32, 28, 3]), (255, 0, 255))

    def test_libgdx(self):
        self.assert_unpacks("a.txt", OLD_LIBGDX.replace("\n", "\r\n").encode("utf-8-sig"))
        (self.folder / "a.txt").unlink()
        self.write("b.png", SHEET)
        frames = self.assert_unpacks("a.atlas", NEW_LIBGDX.encode())
        self.assertEqual([frame.premultiplied for frame in frames], [None, True])

    def test_libgdx_regions_of_one_name_with_no_index(self):
        self.assert_unpacks("a.atlas", re.sub("index: .", "index: -1", OLD_LIBGDX).encode())

    def test_damage_is_named(self):
        for name, text, message in [
            ("a.xml", STARLING.format("utf-8")[:-9], "a.xml is not valid XML"),
            ("a.xml", STARLING.format("utf-8").replace(' x="50"', ""), "frame 'idle0001' lacks 'x'"),
            ("a.plist", "<plist><dict><key>frames", "not a valid property list"),
            ("a.atlas", OLD_LIBGDX.replace("90, 2", "90"), "'idle' on line 7 is malformed"),
        ]:
            (self.folder / name).write_text(text)
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.read(name)

    def test_a_sheet_beside_any_other_atlas_is_refused_by_name(self):
        for name, text in [
            ("a.xml", '<TextureAtlas><sprite x="0" y="0" w="9" h="9"/><sprite x="9" y="0" w="9" h="9"/>'),
            ("a.json", '{"images": ["a.png"], "frames": [[0, 0, 9, 9], [9, 0, 9, 9]]}'),
            ("a.json", '{"ATLAS": {"SPRITES": []}}'), ("a.tpsheet", ":format=40300"),
            ("a.png.meta", "spriteMode: 2\nrect:\nrect:"), ("a.txt", "f0 = 0 0 9 9\nf1 = 9 0 9 9"),
            ("hero.tres", 'path="res://a.png"\nregion = Rect2(0, 0, 9, 9)\nregion = Rect2(9, 0, 9, 9)'),
        ]:
            (self.folder / name).write_text(text)
            with self.subTest(name), self.assertRaisesRegex(EncodeError, f"sheet of {name}.*--grid"):
                self.read("a.png")
            self.assertIn(name, self.batch()[0][2])
            self.assertEqual(len(self.read("a.png", grid=Size(1, 1))), 1)
            (self.folder / name).unlink()

    def test_pages_of_another_atlas_are_no_sequence(self):
        for number in range(2):
            self.write(f"pages/p-{number}.png", SHEET)
        (self.folder / "pages/p-0.css").write_text(".f { width: 9px; background: url(p-0.png) -9px 0 }" * 2)
        with self.assertRaisesRegex(EncodeError, "sheet of p-0.css"):
            self.read("pages")

    def test_notes_beside_a_still_stop_nothing(self):
        for name, text in [("a.txt", "Drawn 2024-05-01, CC BY 4.0"), ("a.png.meta", "spriteMode: 1"),
                           ("a.png.import", "0 " * 20), ("b.json", "[1, 2, 3, 4, 5, 6, 7, 8]"),
                           ("a.csv", "frame,x,y,angle,name\n0,1,2,3,a\n0,1,2,3,b")]:
            (self.folder / name).write_text(text)
        self.assertEqual(len(self.read("a.png", track=self.folder / "a.csv")), 1)

    def test_lottie_and_skeletons_are_refused_by_name(self):
        (self.folder / "fx.json").write_text('{"v": "5.7", "fr": 30, "ip": 0, "op": 60, "layers": []}')
        (self.folder / "fx.lottie").write_bytes(b"PK")
        (self.folder / "a.atlas").write_text(OLD_LIBGDX)
        (self.folder / "a.json").write_text('{"skeleton": {}, "bones": []}')
        for source, message in [("fx.json", "Lottie"), ("fx.lottie", "Lottie"), ("a.png", "skeleton")]:
            with self.assertRaisesRegex(EncodeError, message):
                self.read(source)
