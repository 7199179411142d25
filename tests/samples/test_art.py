import sys
import unittest

import numpy as np
from harness import ROOT

sys.path.insert(0, str(ROOT / "tools/art"))

from vsprite_art import critter, reveal, workloads  # noqa: E402


class Art(unittest.TestCase):
    def test_the_reference_animations_stay_as_they_were_measured(self):
        # Means, since Pillow's releases may differ by a pixel along an edge.
        for frames, means in ((workloads.creature(), (12.86, 17.23, 10.04, 29.73)),
                              (workloads.attack(), (0.61, 0.02, 0.0, 0.4))):
            picture = next(frames)
            self.assertEqual(picture.size, (960, 640))
            np.testing.assert_allclose(np.asarray(picture).mean(axis=(0, 1)), means, atol=0.05)

    def test_a_puppet_moves_and_stays_on_its_canvas(self):
        boxes = [frame.getchannel("A").getbbox() for frame in critter.critter().segments[None]]
        self.assertGreater(max(box[1] for box in boxes) - min(box[1] for box in boxes), 15)
        for left, top, right, bottom in boxes:
            self.assertTrue(left > 0 and top > 0 and right < 80 and bottom < 96)

    def test_the_soldiers_mask_is_on_its_helmet_and_off_its_face(self):
        team = next(critter.soldier().masks["team"])
        self.assertEqual([team.getpixel(place) for place in ((40, 50), (45, 68), (2, 2))], [255, 0, 0])

    def test_the_reveal_ends_with_its_card_upright(self):
        keys = reveal.reveal().slots["portrait"].keys
        self.assertEqual(keys["0"], ())
        np.testing.assert_allclose(keys["47"], (88, 96, 232, 96, 232, 240, 88, 240, 1))
