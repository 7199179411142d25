"""Sheets with JSON, and what all atlases share."""

import json

import numpy as np
from support import EncoderTest, ball, flat
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import Size

ASEPRITE = "https://www.aseprite.org/"


def entry(place, **more):
    """For the square at this place on a sheet of SQUARES."""
    return {"frame": {"x": 4 * place, "y": 0, "w": 4, "h": 4}, "rotated": False, "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 4, "h": 4}, **more}


def tag(name, first, last, direction="forward"):
    return {"name": name, "from": first, "to": last, "direction": direction}


SQUARES = np.hstack([flat((place, 0, 0, 255), 4, 4) for place in range(12)])


class AtlasTest(EncoderTest):
    def save(self, frames, name="hero", sheet=SQUARES, meta=(), **more):
        if sheet is not None:
            self.write(f"{name}.png", sheet)
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps({"frames": frames, "meta": {"image": path.stem + ".png", **dict(meta)},
                                    **more}))
        return path

    def places(self, *sources, **settings):
        """Those of all frames under None, and of each segment under its name."""
        found = {None: []}
        for frame in self.read(*sources or ["hero.json"], **settings):
            for name in (None, *frame.segments):
                found.setdefault(name, []).append(frame.pixels[0, 0, 0])
        return found


class Atlases(AtlasTest):
    def test_hash_and_array_go_in_natural_order(self):
        frames = {f"walk_{place}.png": entry(place) for place in sorted(range(12), key=str)}
        for form in (frames, [{"filename": name, **cell} for name, cell in frames.items()]):
            self.save(form)
            self.assertEqual(self.places(), {None: list(range(12))})
            self.assert_warned()

    def test_each_sequence_is_a_segment(self):
        names = ["walk/2.png", "walk/1.png", "hit2_01", "hit1_01", "hit1_02", "shadow.png", "fx_-1", "fx_0"]
        self.save({name: entry(place) for place, name in enumerate(names)})
        self.assertEqual(self.places(), {None: [6, 7, 3, 4, 2, 5, 1, 0], "fx": [6, 7], "hit1": [3, 4],
                                         "hit2": [2], "shadow": [5], "walk": [1, 0]})

    def test_a_gap_is_named_or_held(self):
        self.save({"a1": entry(1), "a4": entry(4)})
        with self.assertRaisesRegex(EncodeError, "2 to 3 are missing between 'a1' and 'a4'.*--gaps close"):
            self.places()
        self.assertEqual(self.places(gaps="close"), {None: [1, 4]})
        self.assertEqual(self.places(gaps="hold"), {None: [1, 1, 1, 4]})

    def test_frames_that_an_animation_took_leave_no_gap(self):
        self.save({f"f{place}": entry(place) for place in range(3)}, animations={"blink": ["f1"]})
        self.assertEqual(self.places(), {None: [1, 0, 2], "blink": [1], "f": [0, 2]})

    def test_named_animations_lose_no_frame(self):
        self.save({f"f{place}.png": entry(place) for place in range(4)},
                  animations={"blink": ["f0.png", "f1.png", "f0.png"], "open": ["f1", "f2"]})
        self.assertEqual(self.places(),
                         {None: [0, 1, 0, 1, 2, 3], "blink": [0, 1, 0], "open": [1, 2], "f": [3]})

    def test_tags_play_in_their_direction(self):
        tags = [tag("all", 0, 3), tag("mid", 1, 2), tag("back", 0, 2, "reverse"),
                tag("to and fro", 0, 3, "pingpong"),
                tag("fro and to", 0, 2, "pingpong_reverse"), tag("mid", 3, 3)]
        self.save({f"hero {place}.aseprite": entry(place) for place in (3, 0, 1, 2)},
                  meta={"frameTags": tags})
        places = self.places()
        self.assertEqual(places.pop(None)[:4], [0, 1, 2, 3])
        self.assertEqual(places, {"all": [0, 1, 2, 3], "mid": [1, 2], "back": [2, 1, 0], "mid 2": [3],
                                  "to and fro": [0, 1, 2, 3, 2, 1], "fro and to": [2, 1, 0, 1]})
        self.assert_warned("two animations named 'mid'")

    def test_aseprites_own_order_stands_when_names_have_tags(self):
        self.save({"walk 0": entry(0), "walk 1": entry(1), "idle 0": entry(2)}, meta={"app": ASEPRITE})
        self.assertEqual(self.places(), {None: [0, 1, 2], "walk": [0, 1], "idle": [2]})

    def test_durations_tags_and_a_slices_pivot_reach_the_clip(self):
        pivot = {"name": "feet",
                 "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 1, "h": 1},
                           "pivot": {"x": 1, "y": 2}}]}
        self.save([entry(place, duration=100 + 400 * place) for place in range(2)],
                  meta={"frameTags": [tag("idle", 0, 1), tag("first", 0, 0)], "slices": [pivot]})
        summary = self.encode("hero.json", "--lossless", "--scale", "2", "--event", "hit=idle+1")
        self.assertEqual((summary["duration"], summary["pivot"], summary["events"]),
                         (0.6, {"x": 4, "y": 8}, [{"name": "hit", "frame": 1}]))
        self.assertEqual([tuple(segment.values())[:3] for segment in summary["segments"]],
                         [("idle", 0, 2), ("first", 0, 1)])

    def test_slices_are_boxes_and_points_that_follow_the_frames(self):
        keys = [{"frame": frame, "bounds": {"x": frame, "y": 0, "w": side, "h": side},
                 "pivot": {"x": 1, "y": 1}}
                for frame, side in ((0, 2), (1, 3), (2, 0))]
        self.save([entry(place) for place in range(3)],
                  meta={"frameTags": [tag("a", 0, 2, "pingpong")],
                        "slices": [{"name": "fist", "keys": keys}]})
        frames = self.read("hero.json")
        self.assertEqual([frame.places["box", "fist"] for frame in frames],
                         [(0, 0, 2, 2), (1, 0, 3, 3), (), (1, 0, 3, 3)])
        self.assertEqual((frames[3].places["point", "fist"], frames[3].pivot), ((2, 1, 0), None))

    def test_a_trimmed_and_rotated_frame(self):
        art = ball(0)
        art[art[..., 3] == 0] = 0
        sheet = np.pad(np.rot90(art[10:44, 5:45], -1), [(2, 0), (3, 0), (0, 0)])
        self.save({"a": {"frame": {"x": 3, "y": 2, "w": 40, "h": 34}, "rotated": True, "trimmed": True,
                         "spriteSourceSize": {"x": 5, "y": 10, "w": 40, "h": 34},
                         "sourceSize": {"w": 64, "h": 48}}}, sheet=sheet)
        self.assert_close(self.read("hero.json")[0].pixels, art)

    def test_a_polygon_leaves_out_its_neighbours(self):
        self.save({"a": entry(1, vertices=[[0, 0], [3, 0], [0, 3]], triangles=[[0, 1, 2]])})
        alpha = self.read("hero.json")[0].pixels[..., 3]
        self.assertEqual((alpha[0, 0], alpha[3, 3]), (255, 0))

    def test_frames_meet_at_their_pivots(self):
        self.save({"a1": entry(1, pivot={"x": 0.5, "y": 1}), "a2": entry(2, anchor={"x": 0, "y": 1})})
        frames = self.read("hero.json")
        self.assertEqual([(frame.pivot, list(frame.pixels[0, :, 0])) for frame in frames],
                         [((2, 4), [1, 1, 1, 1, 0, 0]), ((2, 4), [0, 0, 2, 2, 2, 2])])

    def test_several_pages(self):
        self.save({"a0": entry(0), "a2": entry(2)}, "x", meta={"related_multi_packs": ["y.json"]})
        self.save({"a1": entry(10)}, "y", SQUARES[:, ::-1], {"related_multi_packs": ["x.json"]})
        self.save({"a0": entry(0), "a2": entry(2)}, "page-0")
        self.save({"a1": entry(10)}, "page-1", SQUARES[:, ::-1])
        (self.folder / "all.json").write_text(json.dumps({"textures": [
            {"image": "x.png", "frames": [entry(place, filename=f"a{place}") for place in (0, 2)]},
            {"image": "y.png", "frames": [entry(10, filename="a1")]}]}))
        for sources in (["x.json"], ["y.json"], ["x.json", "y.json"], ["page-1.json"], ["all.json"]):
            self.assertEqual(self.places(*sources), {None: [0, 1, 2]})

    def test_a_sheet_is_read_by_the_json_beside_it(self):
        self.save({"a0": entry(3), "a1": entry(5)}, "art/data", meta={"image": "C:\\Art\\SHEET.png"})
        (self.folder / "art/data.png").rename(self.folder / "art/sheet.png")
        (self.folder / "art/package.json").write_text("{")
        for source in ("art/sheet.png", "art"):
            self.assertEqual(self.places(source), {None: [3, 5]})
        self.assertEqual(len(self.read("art/sheet.png", grid=Size(12, 1))), 12)

    def test_a_sheet_that_was_renamed_or_copied_with_its_atlas(self):
        self.save({"a": entry(1)}, meta={"image": "old name.png"})
        self.assertEqual(self.places("hero.png"), {None: [1]})
        self.save({"a": entry(1)}, "copy", SQUARES[:, ::-1], {"image": "hero.png"})
        self.assertEqual(self.places("copy.json"), {None: [10]})

    def test_animates_symbols_may_end_in_a_digit(self):
        names = ["Symbol 10000", "Symbol 10001", "hit0000", "hit20000", "hit20001"]
        self.save({name: entry(place) for place, name in enumerate(names)})
        self.assertEqual(self.places(),
                         {None: [2, 3, 4, 0, 1], "hit": [2], "hit2": [3, 4], "Symbol 1": [0, 1]})

    def test_half_pixels_stay_on_the_canvas(self):
        self.save({"a": entry(1, frame={"x": 4.5, "y": 0, "w": 3.5, "h": 2.5},
                              spriteSourceSize={"x": 0.5, "y": 1.5, "w": 3.5, "h": 2.5})})
        self.assert_close(self.read("hero.json")[0].pixels[..., 0], [[0] * 4] + [[1] * 4] * 3)

    def test_of_a_repeated_key_the_later_counts(self):
        path = self.save({"a0": entry(0), "a1": entry(1), "again": entry(2)}, meta={"again": 1, "a1": 1})
        path.write_text(path.read_text().replace("again", "a1"))
        self.assertEqual(self.places(), {None: [0, 2]})

    def test_art_past_its_canvas_is_kept(self):
        self.save({"a0": entry(1), "a1": entry(2, spriteSourceSize={"x": -1, "y": 0})})
        self.assertEqual([list(frame.pixels[0, :, 0]) for frame in self.read("hero.json")],
                         [[0, 1, 1, 1, 1], [2, 2, 2, 2, 0]])

    def test_the_canvas_ignores_a_backdrop(self):
        self.save({"run_0": entry(0), "run_1": entry(1), "jump": entry(2, sourceSize={"w": 4, "h": 5}),
                   "sky": entry(3, sourceSize={"w": 40, "h": 30})})
        self.assertEqual([(frame.segments[0], Size.of(frame.pixels)) for frame in self.read("hero.json")],
                         [("jump", (4, 5)), ("run", (4, 5)), ("run", (4, 5))])
        self.assert_warned("left out: 'sky'")
        self.assertEqual(self.places(select=["run"]), {None: [0, 1], "run": [0, 1]})
        self.assertEqual(len(self.read("hero.json", select=["*"])), 4)

    def test_cropped_frames_need_a_pivot(self):
        self.save({"a0": entry(1), "a1": entry(2, sourceSize={"w": 4, "h": 6})})
        self.assertEqual([list(frame.pixels[:, 0, 0]) for frame in self.read("hero.json", pivot="bottom")],
                         [[0, 0, 1, 1, 1, 1], [2, 2, 2, 2, 0, 0]])
        with self.assertRaisesRegex(EncodeError, "4x4 and 4x6.*--pivot"):
            self.read("hero.json")

    def test_several_atlases_meet_at_their_pivots(self):
        self.save({"a": entry(1, pivot={"x": 0, "y": 0})}, "x")
        self.save({"a": entry(2, pivot={"x": 0.5, "y": 0})}, "y")
        self.assertEqual([(frame.segments, list(frame.pixels[0, :, 0])) for frame in self.read("")],
                         [(("x",), [0, 0, 1, 1, 1, 1]), (("y",), [2, 2, 2, 2, 0, 0])])

    def test_however_an_editor_saved_it(self):
        path = self.save({f"épée {place}": entry(place) for place in range(12)},
                         meta={"frameTags": [tag("é", 9, 11)]})
        text = json.dumps(json.loads(path.read_text()), indent="\t", sort_keys=True, ensure_ascii=False)
        for encoding, newline in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
            path.write_bytes(text.replace("\n", newline).replace('"w": 4', '"w": 4.0').encode(encoding))
            self.assertEqual(self.places("hero.png"), {None: list(range(12)), "é": [9, 10, 11]})

    def test_faults_are_named(self):
        for message, frames, more in [
            ("lists no frames", {}, {}),
            ("frame 'a' lacks 'frame'", {"a": {}}, {}),
            ("frame 'a' is malformed", {"a": entry(-1)}, {}),
            ("frame 'a' is malformed", {"a": 3}, {}),
            ("reaches outside .*hero.png", {"a": entry(12)}, {}),
            ("sheet .*gone.png is missing", {"a": entry(0)}, {"name": "x", "meta": {"image": "gone.png"},
                                                              "sheet": None}),
            ("is 48x4, but hero.json is for a sheet of 96x8", {"a": entry(0)},
             {"meta": {"size": {"w": 96, "h": 8}}}),
            ("needs the frame 'b'", {"a": entry(0)}, {"animations": {"run": ["b"]}}),
        ]:
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.read(self.save(frames, **more))
        (self.folder / "hero.json").write_text("{\u201cframes", "utf-8")
        with self.assertRaisesRegex(EncodeError, "curly"):
            self.read("hero.json")
