"""Slots, from the settings, tracks and VAP videos to the clip's tag."""

import json
import struct

import numpy as np
from support import EncoderTest, Warnings, balls, flat, probe
from test_library import LibraryTest
from test_masks import stored_masks, stripe
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import MaskFile
from vsprite_encode.options.sidecar import read_sidecar
from vsprite_encode.sources.tracks import read_track

SETTINGS = """preset = "fast"

[masks]
team = "../mask.png"
sparks = "../mask.png"

[slots.portrait]
cover = "sparks"  # in front
0 = [20, 20, 10, 8]
1 = [[20, 20], [70, 16], [70, 30], [20, 28], 0.5]
2 = []

[slots."first name"]
1 = [30, 4, 20, 4, 20, 8, 30, 8]
"""
LINES = ["0 20 20 30 20 30 28 20 28 1 2 portrait", "1 20 20 70 16 70 30 20 28 0.5 2 portrait", "2 - portrait",
         "1 30 4 20 4 20 8 30 8 1 0 first name"]


class Slots(LibraryTest):
    def setUp(self):
        super().setUp()
        self.settings = self.write_frames(balls(3), "art/card") / "vsprite.toml"
        self.settings.write_text(SETTINGS)
        self.write("art/mask.png", stripe(0))

    def lines(self, clip=None):
        return probe(clip or self.clip)["format"]["tags"]["VSPRITE_SLOTS"].split("\n")

    def track(self, text, name="t.csv"):
        (self.folder / name).write_text(text)
        return [key[:4] for key in read_track(self.folder / name, masks=["team", "sparks"])]

    def test_they_keep_their_order_and_widen_the_trim(self):
        summary = self.encode("art/card")
        self.assertEqual(self.lines(), LINES)
        x, y, width, _ = summary["trim"].values()
        self.assertEqual((y, x + width), (2, 64))
        info = self.info()
        self.assertEqual((summary["slots"], summary["masks"]), (info["slots"], info["masks"]))
        (self.folder / "t.json").write_text(json.dumps(info))
        self.settings.write_text(SETTINGS.split("[slots")[0])
        self.encode("art/card", "--track", "t.json")
        self.assertEqual(self.lines(), LINES)
        self.settings.write_text(SETTINGS)
        self.encode("art/card", "--crop", "4,2,60,40", "--scale", "0.5", "--cover", "portrait=team")
        self.assertEqual(self.lines()[1], "1 8 9 33 7 33 14 8 13 0.5 1 portrait")

    def test_the_pictures_are_kept_unless_the_trim_changes(self):
        self.encode("art/card")
        self.assertTrue(self.encode("art/card", "--slot", "badge@0=20,20,4,4")["reused"])
        summary = self.encode("art/card", "--slot", "badge@0=20,40,4,8")
        self.assertEqual((summary["reused"], summary["trim"]["height"]), (False, 46))

    def test_what_would_draw_wrongly_is_refused(self):
        many = [word for number in range(15) for word in ("--slot", f"s{number}@0=1,1,1,1")]
        for status, message, *options in [
                (2, "opacity from 0 to 1", "--slot", "a@0=1,1,4,4,50"), (2, "corners", "--slot", "a@0=1,1"),
                (1, "corners go round", "--slot", "a@0=0,0,9,0,0,9,9,9"), (1, "at most 16 slots", *many),
                (0, "not convex at frame 1", "--slot", "a@0=0,0,9,9", "--slot", "a@1=0,0,9,0,0,9,9,9"),
                (1, "the masks are: team, sparks", "--cover", "portrait=spark"),
                (1, "no slot 'name'", "--cover", "name=team"), (1, "at frame 3", "--slot", "a@3=1,1,1,1")]:
            with self.subTest(message):
                self.assert_refused(status, message, "art/card", *options)

    def test_a_track_names_its_corners_in_any_way(self):
        key = [("slot", "t", 0, (1, 2, 9, 3, 8, 7, 0, 6, 0.5, 2)), ("slot", "t", 1, ())]
        pin = [f"{corner} {axis}" for corner in ("Upper Left", "Upper Right", "Lower Left", "Lower Right")
               for axis in "XY"]
        for titles, numbers in [
                ("x0,y0,x1,y1,x2,y2,x3,y3,opacity", "1,2,9,3,8,7,0,6,0.5"),
                ("X1,Y1,X2,Y2,X3,Y3,X4,Y4,Opacity", "1,2,9,3,8,7,0,6,50%"),
                (",".join(pin) + ",Opacity (%)", "1,2,9,3,0,6,8,7,50"),
                ("tl_x,tl_y,topRightX,top-right.y,BR X (px),br_y,bl_x,bl_y,opacity", "1,2,9,3,8,7,0,6,0.5")]:
            with self.subTest(titles):
                self.assertEqual(self.track(f"Frame,{titles},Cover\n0,{numbers},sparks\n1{',' * 10}\n"), key)
        [(*_, rectangle)] = self.track("frame,kind,x,y,w,h\n0,slot,1,2,3,4")
        self.assertEqual(rectangle, (1, 2, 4, 2, 4, 6, 1, 6, 1, 0))
        for message, text in [("has no x3", "frame,x0,y0,x1,y1,x2,y2\n0,1,1,2,2,3,3"),
                              ("a box has no opacity", "frame,x,y,w,h,opacity\n0,1,2,3,4,1"),
                              (r"opacity \(%\)", "frame,kind,x,y,w,h,opacity\n0,slot,1,2,3,4,100")]:
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.track(text)

    def test_a_tracks_slots_keep_the_order_of_its_rows_and_take_the_settings_cover(self):
        self.settings.write_text(SETTINGS.split("0 = ")[0])
        self.track("frame,name,kind,x,y,w,h\n2,portrait,slot,1,2,3,4\n0,badge,slot,1,2,3,4")
        self.encode("art/card", "--track", "t.csv", "--frames", "1-")
        self.assertEqual(self.lines(), ["1 1 2 4 2 4 6 1 6 1 2 portrait", "0 1 2 4 2 4 6 1 6 1 0 badge"])

    def test_an_edit_keeps_order_and_cover_and_is_saved(self):
        self.encode("art/card")
        self.assert_refused(1, "would be cut off", "--edit", self.clip, "--slot", "portrait@0=0,0,9,9")
        self.encode("--edit", self.clip, "--slot", "portrait@0=21,20,10,8,0.25", "--cover", "first name=team",
                    "--save-settings", self.settings)
        edited = ["0 21 20 31 20 31 28 21 28 0.25 2 portrait", LINES[3].replace("1 0 first", "1 1 first")]
        self.assertEqual(self.lines(), edited)
        self.assertIn('cover = "sparks"  # in front', self.settings.read_text())
        self.encode("art/card")
        self.assertEqual(self.lines(), edited)
        self.encode("--edit", self.clip, "--remove-slot", "portrait", "--save-settings", self.settings)
        self.assertEqual(self.lines(), edited[1:])
        self.assertEqual(read_sidecar(self.settings, Warnings())["cover"], [("first name", "team")])

    def test_a_batch_keeps_an_edited_slot_under_its_mask(self):
        batch, clip = ("--batch", "art", "-o", "out"), self.folder / "out/card.webm"
        self.assertEqual(self.run_encoder(*batch).returncode, 0)
        self.assertEqual(self.run_encoder("--edit", clip, "--slot", "portrait@0=21,20,10,8").returncode, 0)
        self.settings.write_text(SETTINGS.replace('team = "../mask.png"', ""))
        self.assertEqual(self.run_encoder(*batch).returncode, 0)
        self.assertEqual(self.lines(clip), ["0 21 20 31 20 31 28 21 28 1 1 portrait", LINES[3]])


class Vap(EncoderTest):
    """The video has colour at the left, and a white matte beside that. At its right are three masks of 16x16:
    one that is black in its top half, one that is grey, and one that is black in its right half."""

    def video(self, *frames, tags=("[a]", "[b]", "[c]")):
        picture = flat((255, 255, 255, 255), 144, 48)
        picture[:8, 128:, :3], picture[16:32, 128:, :3], picture[32:, 136:, :3] = 0, 128, 0
        self.ffmpeg("-loop", "1", "-i", self.write("a.png", picture), "-frames:v", "3", "-c:v", "png",
                    "a.mov")
        about = {"info": {"w": 64, "h": 48, "videoW": 144, "videoH": 48, "rgbFrame": [0, 0, 64, 48],
                          "aFrame": [64, 0, 64, 48]},
                 "src": [{"srcId": str(number), "srcTag": tag} for number, tag in enumerate(tags)],
                 "frame": [{"i": at, "obj": slots} for at, slots in enumerate(frames)][::-1]}
        body = json.dumps(about).encode()
        with (self.folder / "a.mov").open("ab") as file:
            file.write(struct.pack(">I4s", 8 + len(body), b"vapc") + body)
        return "a.mov"

    def slot(self, source, x, y, mask, z=0, turn=0):
        return {"srcId": str(source), "z": z, "frame": [x, y, 16, 16], "mFrame": [128, 16 * mask, 16, 16],
                "mt": turn}

    def test_a_cover_is_the_inverse_of_the_mask_right_up_to_its_edges(self):
        summary = self.encode(self.video([self.slot(0, 9, 11, 0)], [self.slot(0, 9, 11, 0, turn=90)]),
                              "--lossless")
        self.assertEqual(probe(self.clip)["format"]["tags"]["VSPRITE_SLOTS"],
                         "0 9 11 25 11 25 27 9 27 1 1 a\n2 - a")
        upright, turned, _ = stored_masks(self, summary)[:, 0, 11:27, 9:25]
        for cover in (upright, np.rot90(turned)):
            self.assert_close(cover[:5], np.full((5, 16), 255), 2)
            self.assert_close(cover[11:], np.zeros((5, 16)), 2)

    def test_slots_that_overlap_take_a_cover_each_in_the_order_of_z(self):
        slots = [self.slot(0, 8, 8, 0, z=2), self.slot(1, 12, 12, 2, z=1), self.slot(2, 10, 10, 1),
                 self.slot(9, 0, 0, 0)]
        frame = self.read(self.video(slots))[0]
        self.assertEqual([(name, place[8:]) for (_, name), place in frame.places.items()],
                         [("c", (0.5, 0)), ("b", (1, 1)), ("a", (1, 2))])
        self.assertEqual(frame.mask_names, ("cover", "cover 2"))
        self.assert_close(frame.masks[[14, 22, 14], [14, 14, 22]], [(0, 255), (0, 0), (255, 255)])
        self.assert_warned()
        frame = self.read("a.mov", mask=[MaskFile("team", self.write("m.png", stripe(0)))])[0]
        self.assertEqual((frame.mask_names, frame.places["slot", "a"][9]), (("team", "cover"), 2))
        self.assert_close(frame.masks[..., 0], stripe(0))
        self.assert_warned("where 'b' meets 'a'")

    def test_slots_that_lie_apart_share_a_cover_and_may_share_a_tag(self):
        frame = self.read(self.video([self.slot(0, -4, 0, 0), self.slot(1, 22, 0, 2)], tags=["[a]"] * 2))[0]
        self.assertEqual([*frame.mask_names, *(name for _, name in frame.places)], ["cover", "a", "a 2"])
        self.assert_close(frame.masks[2, [0, 14, 19, 22, 37], 0], [255, 255, 0, 0, 255])
        self.assert_warned("the later becomes 'a 2'")
