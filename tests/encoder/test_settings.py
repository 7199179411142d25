"""Options' values, and the settings file."""

from fractions import Fraction

from support import EncoderTest, Warnings
from vsprite_encode.options import values
from vsprite_encode.coding.budget import fit_quality
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.options.sidecar import read_sidecar

SETTINGS = """fps = 29.97
pivot = [12, -3.5]
alpha_quality = 90
web = true
[segments]
idle = [0, 9]
"épée" = "10-19"
[events]
step = [2, 7]
hit = "épée+3"
"""
PARSED = {
    "fps": Fraction(30000, 1001), "pivot": (12, -3.5), "alpha_quality": 90, "web": True,
    "segment": [("idle", 0, 10, 0), ("épée", 10, 10, 0)],
    "event": [("step", 2, None), ("step", 7, None), ("hit", 3, "épée")],
}


class Values(EncoderTest):
    def test_what_people_type(self):
        for parse, cases in {
            values.frame_rate: {"24": 24, "12.5": Fraction(25, 2), "29.97": Fraction(30000, 1001),
                                "23.976": Fraction(24000, 1001), "30000/1001": Fraction(30000, 1001)},
            values.scale: {"0.5": 0.5, "50%": 0.5, "1/4": 0.25, "2x": 2, "320x200": (320, 200)},
            values.byte_count: {"900": 900, "250k": 250_000, "1.5MB": 1_500_000, "2KiB": 2048},
            values.segment: {"a=b=3-3": ("a=b", 3, 1, 0), "run:0:9": ("run", 0, 10, 0)},
            values.event: {"sound: roar=4": ("sound: roar", 4, None), "hit@2": ("hit", 2, None)},
            values.pivot: {"Bottom": "bottom", "top-left": "top left", "bottom center": "bottom",
                           "centre": "center", "3, 4": (3, 4)},
            values.rectangle: {"1,2,30,40": (1, 2, 30, 40), "30x40+1+2": (1, 2, 30, 40)},
            values.span: {"3-9": (3, 9), "3-": (3, None), "3": (3, 3)},
            values.duration: {"3=250": ((3, 3), 0.25, None), "a+1-2=0.5 s": ((1, 2), 0.5, "a")},
        }.items():
            self.assertEqual({text: parse(text) for text in cases}, cases)

    def test_nonsense_is_refused(self):
        for parse, texts in {
            values.frame_rate: ["0", "-24", "nan", "inf", "1/0", "29,97", "1e9", ""],
            values.scale: ["0", "-1", "0x10", "99999x1"],
            values.pivot: ["feet", "top bottom", "left right"],
            values.rectangle: ["1,2,0,4", "30x40", "-1,0,4,4"],
            values.duration: ["3=2", "3=0ms", "3", "4-3=50ms"],
            values.byte_count: ["0", "512x512"],
            values.point: ["1", "nan,1", "1,2,3"],
            values.segment: ["idle", "=0-3", "idle=5-2"],
            values.event: ["hit", "hit=-1", "a\nb=1", "\udcff=1"],
        }.items():
            for text in texts:
                with self.subTest(text), self.assertRaisesRegex(ValueError, "^expected"):
                    parse(text)


class SettingsFile(EncoderTest):
    def read(self, data):
        (self.folder / "vsprite.toml").write_bytes(data)
        self.warnings = Warnings()
        return read_sidecar(self.folder / "vsprite.toml", self.warnings)

    def test_however_an_editor_saved_it(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            for newline in ("\n", "\r\n", "\r"):
                self.assertEqual(self.read(SETTINGS.replace("\n", newline).encode(encoding)), PARSED)

    def test_mistakes_are_explained(self):
        for data, message in [
            (SETTINGS.encode("cp1252"), "save it again as UTF-8"),
            ("preset = \u201clean\u201d".encode(), "curly quotes"),
            ("fps\u00a0= 24".encode(), "non-breaking space"),
            (b"fps = 30000/1001", "need quotes"),
            (b"qualty = 3", "did you mean quality"),
            (b"quality = 101", "0 to 100"),
            (b"events = 3", "must be a table"),
            (b"[segments]\nidle = [0, 3]\nfps = 24", "above the first"),
            (b"[events]\nhit = 3\nfps = 24", "above the first"),
            (b"[events]\nhit = 3\nweb = true", "above the first"),
            (b"fps = 24\nfps = 30\n", "fps is there twice"),
            (b"[events]\nstep = 1\nstep = 5", r"step is there twice.*\[4, 16\]"),
            (b"[events]\na = 1\n[events]\nb = 2", r"\[events\] is there twice"),
        ]:
            with self.subTest(data), self.assertRaisesRegex(EncodeError, f"vsprite.toml.*{message}"):
                self.read(data)

    def test_what_an_older_file_may_have_meant_gets_a_warning(self):
        self.assertEqual(self.read(b"[events]\nscale = 2")["event"], [("scale", 2, None)])
        self.assert_warned("scale is under [events]")
        self.read(b"[segments]\nGrid = [4, 8]")
        self.assert_warned("Grid is under [segments]")
        self.read(b"[events]\nscale = [2]\nweb = 3")
        self.assert_warned()
        self.assertEqual(self.read(b"alpha-quality = 1\nalpha_quality = 2"), {"alpha_quality": 2})
        self.assert_warned("set twice")

    def test_tables_in_two_spellings_add_up(self):
        self.assertEqual(len(self.read(b"[events]\na = 1\n[Events]\nb = 2")["event"]), 2)


class SizeLimit(EncoderTest):
    def test_the_search_fills_the_limit_in_few_encodes(self):
        for limit in (1300, 2000, 9000, 17000):
            tried = []
            quality = fit_quality(lambda guess: tried.append(guess) or int(1000 * 1.04**guess), 75, limit)
            self.assertTrue(0.92 * limit <= 1000 * 1.04**quality <= limit)
            self.assertLessEqual(len(tried), 6)
