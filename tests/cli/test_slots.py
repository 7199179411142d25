"""The stored clip with masks and slots.

Its canvas is 64x48, with an orange square from 8 to 40. In frame f the mask "team" covers 16 columns from
8 + 8f, and "cover" the rows above 24. The slot "portrait" has that cover, and spans (24, 12) to (56, 36) in
frame 0.
"""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from cli_support import HAS_GL, ProgramTest

CLIP = Path(__file__).resolve().parent.parent / "data" / "version1.3-masks.webm"
BACKENDS = ["cpu", "gl", "gles2"] if HAS_GL else ["cpu"]


class MasksAndSlots(ProgramTest):
    def setUp(self):
        super().setUp()
        Image.new("RGB", (5, 3), (0, 0, 250)).quantize().save(self.folder / "a=b.png")

    def test_info_lists_them(self):
        info = json.loads(self.vsprite("info", CLIP, "--json", "--strict"))
        self.assertEqual(info["masks"], ["team", "cover"])
        self.assertIn({"name": "portrait", "frame": 0, "corners": [[24, 12], [56, 12], [56, 36], [24, 36]],
                       "opacity": 1, "cover": "cover"}, info["slots"])
        self.assertIn({"name": "portrait", "frame": 2, "absent": True}, info["slots"])

    def test_a_mask_has_the_size_of_the_canvas(self):
        for stream in ([], ["--stream"]):
            raw = self.vsprite("export", CLIP, "--raw", "mask:team", "-o", "-", *stream)
            masks = np.frombuffer(raw, "u1").reshape(3, 48, 64)
            for frame, mask in enumerate(masks):
                np.testing.assert_allclose(mask[8:40, 10 + 8 * frame:22 + 8 * frame], 255, atol=6)
                np.testing.assert_allclose(mask[:, 26 + 8 * frame:], 0, atol=6)

    def test_a_slot_shows_a_picture_behind_its_cover(self):
        for backend in BACKENDS:
            raw = self.vsprite("export", CLIP, "--raw", "rgba", "--frames", "0", "-o", "-",
                               "--backend", backend, "--slot", "portrait=a=b.png", "--slot=name=a=b.png")
            canvas = np.frombuffer(raw, "u1").reshape(48, 64, 4)
            with self.subTest(backend):
                np.testing.assert_allclose(canvas[26:36, 24:56] - np.array([0, 0, 250, 255]), 0, atol=6)
                np.testing.assert_allclose(canvas[16, 30], [240, 120, 30, 255], atol=8)
                np.testing.assert_allclose(canvas[12:22, 44:], 0, atol=6)

    def test_mistakes_are_named_and_write_nothing(self):
        (self.folder / "text.png").write_text("no picture at all")
        before = (self.folder / "a=b.png").read_bytes()
        for arguments, status, says in [
            (["--raw", "mask:wings", "-o", "out"], 1, 'no mask "wings"'),
            (["--raw", "mask:", "-o", "out"], 2, "mask:NAME"),
            (["--sheet", "out", "--slot", "portrait"], 2, "NAME=FILE.png"),
            (["--sheet", "out", "--slot", "face=a=b.png"], 1, 'no slot "face"'),
            (["--sheet", "out", "--slot", "name=absent.png"], 1, "absent.png"),
            (["--sheet", "out", "--slot", "name=text.png"], 1, "text.png as a PNG"),
            (["--sheet", "a=b.png", "--slot", "name=a=b.png"], 1, "a slot's picture"),
            (["--raw", "planes", "-o", "out", "--slot", "name=a=b.png"], 2, "--slot goes with"),
            (["--sheet", "out", *["--slot", "name=a=b.png"] * 17], 2, "16 times"),
        ]:
            self.vsprite("export", CLIP, *arguments, status=status, says=says)
        self.assert_files("a=b.png", "text.png")
        self.assertEqual((self.folder / "a=b.png").read_bytes(), before)
