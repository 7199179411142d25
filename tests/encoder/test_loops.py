"""How many times a segment plays: from the settings, an edit, or Aseprite's repeat."""

import json

from support import PROGRAMS, balls, output_of
from test_atlases import ASEPRITE, AtlasTest, entry, tag

SEGMENTS = "[segments]\nidle = [0, 1]\n'big hit' = [2, 3]\nwalk = [4, 5]\n"


class Loops(AtlasTest):
    def loops(self):
        info = json.loads(output_of(PROGRAMS / "vsprite", "info", self.clip, "--json", "--strict"))
        return {segment["name"]: segment["loops"] for segment in info["segments"]}

    def test_settings_and_options(self):
        frames = self.write_frames(balls(6))
        (frames / "vsprite.toml").write_text(f'{SEGMENTS}[loops]\nidle = "forever"\n"big hit" = 1\n')
        self.encode(frames, "--preset", "fast")
        self.assertEqual(self.loops(), {"idle": -1, "big hit": 1, "walk": 0})
        summary = self.encode(frames, "--preset", "fast", "--loops", "walk=3", "--loops", "idle=none")
        self.assertEqual((self.loops(), summary["reused"]), ({"idle": 0, "big hit": 1, "walk": 3}, True))
        self.assert_refused(1, "segment 'run', but the segments are: idle,", frames, "--loops", "run=2")
        self.assert_refused(2, "a count from 1", frames, "--loops", "idle=0")

    def test_an_edit_is_saved_and_outlasts_a_batch(self):
        settings = self.write_frames(balls(6), "art/hero") / "vsprite.toml"
        settings.write_text(SEGMENTS)
        self.clip = self.folder / "out/hero.webm"
        self.run_encoder("--batch", "art", "-o", "out", "--preset", "fast")
        self.run_encoder("--edit", self.clip, "--loops", "idle=forever", "--save-settings", "saved.toml")
        self.assertEqual((self.folder / "saved.toml").read_text(), '[loops]\nidle = "forever"\n')
        settings.write_text(SEGMENTS.replace("[0, 1]", "[0, 2]"))
        self.assertEqual(self.run_encoder("--batch", "art", "-o", "out", "--preset", "fast").returncode, 0)
        self.run_encoder("--edit", self.clip, "--segment", "idle=0-3")
        self.assertEqual(self.loops(), {"idle": -1, "big hit": 0, "walk": 0})

    def test_aseprite_counts_each_direction_of_a_ping_pong(self):
        cases = {"silent": ("forward", None, [0, 1, 2], 0), "thrice": ("reverse", "3", [2, 1, 0], 3),
                 "bounce": ("pingpong", None, [0, 1, 2, 1], 0), "there": ("pingpong", "1", [0, 1, 2], 1),
                 "back": ("pingpong", "2", [0, 1, 2, 1, 0], 1), "long": ("pingpong", "40", [0, 1, 2, 1], 20),
                 "again": ("pingpong_reverse", "3", [2, 1, 0, 1, 2, 1, 0], 1)}
        tags = [tag(name, 0, 2, direction) | ({"repeat": repeat} if repeat else {})
                for name, (direction, repeat, _, _) in cases.items()]
        path = self.save({f"hero {place}.aseprite": entry(place) for place in range(3)},
                         meta={"app": ASEPRITE, "frameTags": tags})
        played = self.places()
        self.encode(path, "--preset", "fast")
        self.assertEqual({name: (played[name], loops) for name, loops in self.loops().items()},
                         {name: case[2:] for name, case in cases.items()})
