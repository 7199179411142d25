"""Points and boxes, from each kind of source to the library, and back into the settings file."""

import json

from support import Warnings, balls
from test_library import LibraryTest
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.options.sidecar import read_sidecar
from vsprite_encode.sources.tracks import read_track

SETTINGS = """# The hero.
scale = 0.5   # for phones
crop = [4, 8, 56, 40]

[segments]
swing = [2, 3]

[events]
step = [  # both feet
  0, 2]
hit = "swing+1"  # tuned by ear

[points.hand]
0 = [10, 20]
"swing+0" = [14.5, 22, 90]     # with an angle in degrees
3 = []  # hidden

# Where it can be hurt.
[boxes."hurt box"]
1 = [4, 8, 17, 19]
"""
POINTS = [{"name": "hand", "frame": 0, "x": 3, "y": 6, "angle": 0},
          {"name": "hand", "frame": 2, "x": 5.25, "y": 7, "angle": 90},
          {"name": "hand", "frame": 3, "absent": True}]
BOXES = [{"name": "hurt box", "frame": 1, "x": 0, "y": 0, "width": 8.5, "height": 9.5}]
CSV = ("frame,name,x,y,angle,width,height\n0,hand,10,20,,,\n2,hand,14.5,22,90,,\n"
       "3,hand,,,,,\n1,hurt box,4,8,,17,19\n")
KEYS = [("point", "hand", 0, (10, 20, 0), None), ("point", "hand", 2, (14.5, 22, 90), None),
        ("point", "hand", 3, (), None), ("box", "hurt box", 1, (4, 8, 17, 19), None)]


class Shapes(LibraryTest):
    def setUp(self):
        super().setUp()
        self.settings = self.write_frames(balls(4)) / "vsprite.toml"
        self.settings.write_text(SETTINGS)

    def make(self, *options):
        return self.encode("frames", "--preset", "fast", *options)

    def edit(self, *options):
        self.encode("--edit", self.clip, *options)

    def track(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return read_track(self.folder / name)

    def test_they_follow_crop_and_scale_but_not_density(self):
        for result in (self.make("--density", "0.5"), self.info()):
            self.assertEqual((result["points"], result["boxes"]), (POINTS, BOXES))
        self.assertEqual(self.make("--scale", "112x40", "--point", "aim@0=4,8,45")["points"][0]["angle"],
                         26.5651)
        self.assert_refused(1, "point 'hand' is at frame 4", "frames", "--point", "hand@4=1,1")
        self.assert_refused(2, "X,Y,WIDTH,HEIGHT", "frames", "--box", "a@0=1,1")

    def test_a_track_counts_the_sources_frames(self):
        self.settings.write_text('track = "../t.csv"\nframes = "1-"')
        self.track("t.csv", CSV)
        self.assertEqual([(key["frame"], key.get("x")) for key in self.make()["points"]],
                         [(0, 10), (1, 14.5), (2, None)])
        self.track("t.csv", CSV + "4,hand,1,1,,,")
        self.assert_refused(1, "t.csv reaches frame 4", "frames")

    def test_a_track_in_any_spelling(self):
        german = "Hero\r\n\r\n" + CSV.replace(",", ";").replace(".", ",").replace("angle", "Rotation")
        self.assertEqual(self.track("t.csv", CSV), KEYS)
        self.assertEqual(self.track("t.csv", german, "utf-16"), KEYS)
        self.assertEqual(self.track("tip.csv", "x\ty\tframe\n1e-3\t-2\t0\n"),
                         [("point", "tip", 0, (0.001, -2, 0), None)])
        self.assertEqual(self.track("t.json", json.dumps(POINTS + BOXES)),
                         self.track("t.json", json.dumps({"points": POINTS, "boxes": BOXES})))
        for message, text in [("no header", "0,hand,1,2"), ("line 6 has no y", CSV + "1,hand,1,,,,"),
                              ("line 6 has 9 fields", CSV + "1,hand,1,5,2,5,90,,9"),
                              ("'nan'", CSV + "1,a,nan,1,,,"),
                              ("second place at frame 0", CSV + "0,hand,1,1,,,")]:
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.track("t.csv", text)

    def test_no_column_of_a_track_is_passed_over(self):
        units = CSV.replace("x,y,angle,width,height", "X (px),y_px,Angle [deg],Width (pixels),H")
        self.assertEqual(self.track("t.csv", units), KEYS)
        [key] = self.track("t.csv", ",frame,x,y,angle (rad),note\n7,0,1,2,3.14159265,\n")
        self.assert_close(key.place, (1, 2, 180), 1e-4)
        for message, name, text in [
            ("line 2: a box has no angle", "t.csv", "frame,x,y,w,h,angle\n0,1,2,3,4,5"),
            ("entry 1: the column 'z'", "t.json", '[{"frame": 0, "x": 1, "y": 2, "z": 3}]'),
            ("the column 'width .mm.'", "t.csv", "frame,x,y,width (mm)\n0,1,2,3"),
            ("--skip-column Depth", "t.csv", "frame,x,y,Depth\n0,1,2,3"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.track(name, text)
        self.assertEqual(read_track(self.folder / "t.csv", ["depth"])[0].place, (1, 2, 0))

    def test_an_edit_is_saved_in_source_pixels_with_every_comment(self):
        self.make()
        self.settings.write_bytes(SETTINGS.replace("\n", "\r\n").encode("utf-8-sig"))
        self.edit("--point", "hand@0=3,6", "--point", "hand@2=6,7,45", "--point", "hand@1=1,1", "--point",
                  "é y@0=0,0",
                  "--event", "step=1", "--event", "new=0", "--pivot", "bottom", "--save-settings",
                  self.settings)
        expected = SETTINGS.replace("40]\n", "40]\npivot = [32, 48]\n")
        expected = expected.replace("[14.5, 22, 90]", "[16, 22, 45]")
        expected = expected.replace("[  # both feet\n  0, 2]", "1")
        expected = expected.replace("ear\n", "ear\nnew = 0\n# both feet\n")
        expected = expected.replace("3 = []  # hidden", "1 = [6, 10]\n# hidden")
        expected += '\n[points."é y"]\n0 = [4, 8]\n'
        self.assertEqual(self.settings.read_bytes().decode(), "\ufeff" + expected.replace("\n", "\r\n"))
        edited = self.info()
        self.make()
        self.assertEqual(self.info(), edited)

    def test_saving_makes_a_file_or_changes_any_form_of_table(self):
        self.make()
        self.edit("--remove-box", "hurt box", "--event", "new=3", "--save-settings", "new.toml")
        self.assertEqual(((self.folder / "new.toml").read_text(), self.info()["boxes"]),
                         ("[events]\nnew = 3\n", []))
        original = self.clip.read_bytes()
        for text in ("events = { a = 1 }\npoints = { hand = { 0 = [1, 1] } }",
                     "events.a = 1\npoints.hand.0 = [1, 1]",
                     "[points.hand]\n0 = [1, 1]\n[Events]\na = 1\n[points.foot]\n0 = false"):
            self.settings.write_text(text)
            self.clip.write_bytes(original)
            self.edit("--event", "b=2", "--point", "hand@1=0,0", "--point", "eye@0=1,1", "--save-settings",
                      self.settings)
            saved = read_sidecar(self.settings, Warnings())
            self.assertEqual(saved["event"], [("a", 1, None), ("b", 2, None)], text)
            self.assertEqual({key[1:4] for key in saved["point"] if key.place},
                             {("hand", 1, (4, 8, 0)), ("eye", 0, (6, 10, 0))}, text)
