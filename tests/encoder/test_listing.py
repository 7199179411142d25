"""Which files become which frames."""

import shutil

from support import EncoderTest, Warnings
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.commands.discovery import Search
from vsprite_encode.options.settings import Settings
from vsprite_encode.sources.listing import list_sources


class Listing(EncoderTest):
    def create(self, *names):
        shutil.rmtree(self.folder)
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).touch()

    def parts(self, *sources, gaps=None):
        self.warnings = Warnings()
        parts = list_sources([str(self.folder / source) for source in sources or [""]], Settings(gaps=gaps),
                             self.warnings)
        return [(part.segment, [file.name for file in part.files]) for part in parts]

    def frames(self, *sources, gaps=None):
        [(_, names)] = self.parts(*sources, gaps=gaps)
        return names

    def test_natural_order_whatever_the_names(self):
        for pattern in ("{}.png", "Run ({}).png", "{:05}.PNG", "-it's \"100%\" [v2] {}.png", "走る_{}_v3.png",
                        "hero2.{:02}.png", "frame_{0}_delay-0.{0}s.png"):
            names = [pattern.format(number) for number in range(8, 12)]
            self.create(*names)
            self.assertEqual(self.frames(), names)

    def test_numbers_below_zero(self):
        for names in (["fx_-002.png", "fx_-001.png", "fx_000.png", "fx_001.png"],
                      ["-1.png", "0.png", "1.png"],
                      ["fx-2.png", "fx-1.png", "fx0.png"], ["fx--1.png", "fx-0.png", "fx-1.png"],
                      ["fx-1.png", "fx-2.png"], ["fx_-0.png", "fx_-1.png"]):
            self.create(*names)
            self.assertEqual((self.frames(), self.warnings), (names, []))
        self.create("fx.-10.png", "fx.-9.png")
        with self.assertRaisesRegex(EncodeError, "fx.-9 may be a minus sign"):
            self.frames("fx.%d.png")

    def test_sequences_in_one_folder_are_segments(self):
        for wanted in [
            {"Attack1": ["Attack1_000", "Attack1_001"], "Attack2": ["Attack2_000", "Attack2_001"]},
            {"Attack1": ["Attack1_000"], "Attack2": ["Attack2_000"]},
            {"attack": ["attack0000", "attack0001"], "attack1": ["attack10000", "attack10001"],
             "attack12": ["attack120000"]},
            {"Dead": ["Dead (1)"], "Run": ["Run (1)", "Run (2)"]},
            {"walk_0": ["walk_0_1", "walk_0_2"], "walk_45": ["walk_45_1", "walk_45_2"]},
            {None: ["f09999", "f10000", "f10001"]}, {None: ["f00000", "f00001"]},
        ]:
            self.create(*(f"{name}.png" for names in wanted.values() for name in names))
            self.assertEqual(self.parts(), [(segment, [f"{name}.png" for name in names])
                                            for segment, names in wanted.items()])

    def test_a_batch_makes_a_clip_of_each_sequence_or_one_of_all(self):
        self.create("elf/Hit1_000.png", "elf/Hit1_001.png", "elf/Hit2_000.png", "elf/Hit2_001.png",
                    "elf/Hit2_000.jpg", "elf/Hit2_001.jpg", "elf/Jump_000.png")
        for wanted in [("elf/Hit1", 2), ("elf/Hit2", 2), ("elf/Jump", 1)], [("elf", 5)]:
            search = Search(self.folder, self.folder / "clips", lambda _: Settings(), Warnings())
            self.assertEqual([(name.as_posix(), len(files)) for name, files, _ in search.animations], wanted)
            (self.folder / "elf/vsprite.toml").write_text("[segments]")

    def test_no_segment_loses_its_video_or_its_settings(self):
        for name, phrase in ("bite/a.mov", "a.mov is a video"), ("idle/vsprite.toml", "is in a segment"):
            self.create("idle/0.png", name)
            with self.assertRaisesRegex(EncodeError, phrase):
                self.parts()

    def test_an_aseprite_file_gets_the_command_that_exports_it(self):
        self.create("my hero.aseprite")
        for source in ("", "my hero.aseprite"):
            with self.assertRaisesRegex(EncodeError,
                                        "aseprite -b '.*my hero.aseprite' --sheet .* --list-tags"):
                self.parts(source)

    def test_system_files_are_passed_over(self):
        self.create("1.png", "2.PNG", ".DS_Store", "._1.png", "Thumbs.db", "notes.txt", "__MACOSX/1.png",
                    "clip.report.png")
        self.assertEqual(self.frames(), ["1.png", "2.PNG"])
        self.assertEqual(self.warnings, [])

    def test_other_pictures_are_passed_over_with_a_warning(self):
        self.create("1.png", "2.png", "preview.gif")
        self.assertEqual(self.frames(), ["1.png", "2.png"])
        self.assertIn("preview.gif", self.warnings[0])
        self.create("1.exr", "2.exr", "1.jpg", "2.jpg", "preview.png")
        self.assertEqual(self.frames(), ["1.exr", "2.exr"])

    def test_patterns_and_lists(self):
        wanted = ["a [1] 0009.png", "a [1] 0010.PNG"]
        self.create(*(f"[x]/{name}" for name in [*wanted, "b 0009.png", "._a [1] 0009.png"]))
        for sources in (["a [1] %04d.png"], ["a [1] ####.png"], ["a [1] %d.png"], ["a*.png"], wanted[::-1]):
            self.assertEqual(self.frames(*(f"[x]/{source}" for source in sources)), wanted)

    def test_a_glob_may_have_a_class(self):
        self.create("1.png", "2.png", "3.png")
        self.assertEqual(self.frames("[12].png"), ["1.png", "2.png"])

    def test_a_list_of_unnumbered_files_keeps_its_order(self):
        self.create("open.png", "half.png", "shut.png")
        blink = ["open.png", "half.png", "shut.png", "half.png"]
        self.assertEqual(self.frames(*blink), blink)

    def test_a_gap_stops_or_is_held_or_closed(self):
        self.create("w_1.png", "w_2.png", "w_5.png")
        for source in ("", "w_%d.png"):
            with self.assertRaisesRegex(EncodeError, "frames 3 to 4 are missing between w_2.png and w_5.png"):
                self.frames(source)
        self.assertEqual(self.frames(gaps="close"), ["w_1.png", "w_2.png", "w_5.png"])
        self.assertEqual(self.frames(gaps="hold"), ["w_1.png", "w_2.png", "w_2.png", "w_2.png", "w_5.png"])

    def test_what_would_lose_a_frame_stops(self):
        for names, message in [
            (["w1.png", "w01.png", "w2.png"], "w01.png and w1.png have the same frame number"),
            (["run1.png", "run2.png", "walk3.png"], "run1.png and walk3.png are not frames of one"),
            (["s1_1.png", "s1_2.png", "s2_3.png"], "s1_1.png and s2_3.png are not frames of one"),
            (["1.png", "2.png", "2 copy.png"], "2 copy.png are not frames of one"),
            (["a-1.png", "a-2.png", "a1.png", "a2.png"], "may be a minus sign"),
            (["a1.png", "a2.png", "a1_mask.png", "a2_mask.png"], "are not frames of one"),
            (["1.png", "2.png", "3.tga"], "3.tga is a frame of another format"),
            (["1.png", "idle/1.png"], "both frames"),
            (["notes.txt"], "holds no frames"),
        ]:
            self.create(*names)
            with self.subTest(names), self.assertRaisesRegex(EncodeError, message):
                self.parts(gaps="close")

    def test_subfolders_are_segments(self):
        self.create("hit10/1.png", "hit2/7.png", "hit2/8.png", "walk/cafe\u0301/1.png", "empty/notes.txt")
        self.assertEqual(self.parts(), [("hit2", ["7.png", "8.png"]), ("hit10", ["1.png"]),
                                        ("walk/caf\u00e9", ["1.png"])])
        self.assertIn("empty", self.warnings[0])
        self.assertEqual([name for name, _ in self.parts("hit10", "hit2")], ["hit10", "hit2"])

    def test_a_link_to_a_parent_is_not_followed_for_ever(self):
        self.create("idle/1.png")
        (self.folder / "loop").symlink_to(self.folder)
        with self.assertRaisesRegex(EncodeError, "links back"):
            self.parts()
