"""Each way that Aseprite exports a sheet. Its tags and slices count each file's own frames."""

import json

from support import flat
from test_atlases import ASEPRITE, SQUARES, AtlasTest, entry, tag
from vsprite_encode.base.errors import EncodeError


def names(title, numbers):
    return [f"{title} {number}.aseprite" for number in numbers]


def box(name, x, frame=0):
    return {"name": name, "keys": [{"frame": frame, "bounds": {"x": x, "y": 0, "w": 1, "h": 1}}]}


class Aseprite(AtlasTest):
    def export(self, cells, *tags, sheet=SQUARES, **meta):
        """As a hash, which may repeat a key. The cells are the sheet's squares, in order."""
        path = self.save("FRAMES", sheet=sheet,
                         meta={"app": ASEPRITE, "frameTags": [tag(*own) for own in tags], **meta})
        members = ", ".join(f'"{name}": {json.dumps(entry(place))}' for place, name in enumerate(cells))
        path.write_text(path.read_text().replace('"FRAMES"', f"{{{members}}}"))

    def assert_plays(self, wanted, **settings):
        found = self.places(**settings)
        del found[None]
        self.assertEqual(found, wanted)

    def assert_unclear(self, message):
        with self.assertRaisesRegex(EncodeError, message):
            self.places()

    def test_several_files(self):
        two = names("bat", range(4)) + names("rat", range(3))
        self.export(two, ("idle", 0, 1), ("fly", 2, 3), ("idle", 0, 0), ("run", 1, 2))
        self.assert_plays({"bat/idle": [0, 1], "fly": [2, 3], "rat/idle": [4], "run": [5, 6]})
        self.assert_plays({"idle": [4], "run": [5, 6]}, select=["rat"])
        self.export(two, ("all", 0, 3), ("start", 0, 1), ("run", 0, 2))
        self.assert_plays({"all": [0, 1, 2, 3], "start": [0, 1], "run": [4, 5, 6]})
        self.export(["coin.aseprite", *two], ("fly", 0, 3))
        self.assert_plays({"coin": [0], "fly": [1, 2, 3, 4], "rat": [5, 6, 7]})

    def test_several_files_after_an_editor_has_sorted_the_keys(self):
        self.save({name: entry(place, duration=100)
                   for place, name in enumerate(names("rat", range(2)) + names("bat", range(3)))},
                  meta={"frameTags": [tag("run", 0, 1), tag("fly", 0, 2)]})
        path = self.folder / "hero.json"
        path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True))
        self.assert_plays({"run": [0, 1], "fly": [2, 3, 4]})

    def test_a_tag_that_fits_either_file(self):
        two = names("bat", range(2)) + names("rat", range(2))
        self.export(two, ("run", 0, 1))
        self.assert_unclear("which of its files, 'bat', 'rat', each tag belongs to")
        self.export(two, ("rat/run", 0, 1))
        self.assert_plays({"bat": [0, 1], "rat/run": [2, 3]})

    def test_ignore_empty(self):
        cells = names("elf", (1, 2, 4, 5))
        self.export(cells, ("in", 0, 2), ("gone", 3, 3), ("out", 4, 6), version="1.3.7-x64")
        self.assert_plays({"in": [0, 1], "out": [2, 3]})
        for version in ("1.2.25-x64", "1.3-beta11"):  # which moved the tags themselves
            self.export(cells, ("in", 0, 1), ("gone", 2, 1), ("out", 2, 3), version=version)
            self.assert_plays({"in": [0, 1], "out": [2, 3]})

    def test_split_tags(self):
        cells = [*names("elf #all", range(3)), *names("elf #hit 2", (1,)), "elf #pose 1.aseprite",
                 *names("elf #all", range(2))]
        self.export(cells, ("all", 1, 3), ("hit 2", 2, 3), ("pose 1", 4, 4), ("all", 5, 6, "reverse"),
                    slices=[box("fist", 2, frame=3)])
        self.assert_plays({"all": [0, 1, 2], "hit 2": [3], "pose 1": [4], "all 2": [6, 5]})
        self.assertEqual([bool(frame.places["box", "fist"]) for frame in self.read("hero.json")][:4],
                         [False, False, True, True])
        self.export(names("elf #idle", range(2)) + names("elf #run", range(2)))
        self.assert_plays({"idle": [0, 1], "run": [2, 3]})

    def test_one_exported_tag(self):
        tags = ("idle", 0, 3), ("jump", 4, 5)
        for cells in (names("elf #jump", (0, 1)), names("elf #jump", (4, 5)), names("elf", (4, 5)),
                      names("elf", (0, 1)), ["jump_1", "jump_2"]):
            with self.subTest(cells):
                self.export(cells, *tags)
                self.assert_plays({"jump": [0, 1]})
        self.export(names("elf", (0, 1)), *tags, ("fall", 6, 7))
        self.assert_unclear("which of 'jump', 'fall' they are with --select")
        self.assert_plays({"fall": [0, 1]}, select=["fall"])
        self.export(names("elf", (0, 1)), ("a", 0, 0), ("b", 1, 1), ("jump", 2, 3))
        self.assert_unclear("only 2 frames")
        self.export(names("elf", range(3)), *tags)
        self.assert_unclear("only 3 frames")

    def test_split_layers_are_put_together(self):
        sheet = SQUARES.copy()
        sheet[:2, 8:] = 0
        cells = names("elf (body)", (0, 1)) + names("elf (hat)", (1, 2))

        def shown(**settings):
            return [(frame.pixels[0, 0, 0], frame.pixels[3, 0, 0])
                    for frame in self.read("hero.json", **settings)]

        for tags, layers in [([("idle", 0, 2)], []), ([], [{"name": "body"}, {"name": "hat"}])]:
            self.export(cells, *tags, sheet=sheet, layers=layers)
            self.assertEqual(shown(), [(0, 0), (1, 2), (0, 3)])
            self.assertEqual(shown(select=["body"]), [(0, 0), (1, 1), (0, 0)])
        self.export(cells, layers=[{"name": "body"}, {"name": "hat", "blendMode": "multiply"}])
        self.assert_unclear("the layer 'hat' blends by multiply")
        self.export(cells)
        self.assert_unclear("may be layers of one file, or files")

    def test_files_with_brackets_in_their_titles_are_no_layers(self):
        self.export(names("bat (red)", range(2)) + names("bat (blue)", range(2)), ("a", 0, 1), ("b", 0, 1))
        self.assert_plays({"a": [0, 1], "b": [2, 3]})

    def test_names_in_the_artists_own_format(self):
        for cells in (["0", "1", "2"], ["f001", "f002", "f003"], ["elf"] * 3, ["idle", "idle", "run"],
                      ["idle_0", "idle_1", "run_0"], ["elf-idle-1.png", "elf-idle-2.png", "elf-run-3.png"],
                      ["run_0", "run_1", "run_2"], names("elf", ("001", "002", "003"))):
            with self.subTest(cells):
                self.export(cells, ("idle", 0, 1), ("run", 2, 2))
                self.assert_plays({"idle": [0, 1], "run": [2]})
        self.export(["idle_0", "run_0", "run_1"], ("idle", 0, 1), ("run", 2, 3))
        self.assert_plays({"idle": [0], "run": [1, 2]})
        self.export(["bat_0", "bat_1", "rat_0", "rat_1"], ("fly", 0, 1), ("run", 0, 1))
        self.assert_plays({"fly": [0, 1], "run": [2, 3]})
        self.export(["elf"] * 3, ("idle", 0, 3))
        self.assert_unclear("names have no numbers")
        self.export(names("elf", (1, 2)), ("idle", 0, 1))
        self.assert_unclear("may count frames from 1")

    def test_inner_padding_moves_no_art(self):
        sheet = flat((0, 0, 0, 0), 8, 8)
        sheet[3, 2] = 255
        self.save([entry(0, frame={"x": 0, "y": 0, "w": 6, "h": 7},
                         spriteSourceSize={"x": 1, "y": 0, "w": 2, "h": 3})],
                  sheet=sheet, meta={"app": ASEPRITE})
        [frame] = self.read("hero.json")
        self.assertEqual((frame.pixels.shape, frame.pixels[1, 1, 3]), ((4, 4, 4), 255))

    def test_unnamed_and_repeated_names(self):
        self.export(names("elf", range(2)), ("", 0, 0), ("a\tb", 1, 1),
                    slices=[box("hurt", 1), box("hurt", 2), box("", 3)])
        self.assert_plays({"animation": [0], "a b": [1]})
        self.assertEqual({name: place[0] for (_, name), place in self.read("hero.json")[0].places.items()
                          if place}, {"hurt": 1, "hurt 2": 2, "slice": 3})

    def test_slices_of_several_files(self):
        self.export(names("bat", range(2)) + names("rat", range(2)), slices=[box("hurt", 1), box("hurt", 2)])
        self.assertEqual([frame.places["box", "hurt"][0] for frame in self.read("hero.json")], [1, 1, 2, 2])
        self.export(names("bat", range(2)) + names("rat", range(2)), slices=[box("hurt", 1)])
        self.assert_unclear("each slice belongs to")
