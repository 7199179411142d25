"""Masks and normals, from what artists export to the alpha stream's Cb and Cr planes."""

import json
import struct

import numpy as np
from PIL import Image, PngImagePlugin
from support import PROGRAMS, EncoderTest, ball, balls, flat, output_of, probe
from test_atlases import SQUARES, AtlasTest, entry
from test_library import LibraryTest
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.base.model import MaskFile, Size, Span
from vsprite_encode.container.webm import read_packets

RAMP = np.tile(np.arange(0, 256, 17, np.uint8), (8, 1))
ART = flat((200, 100, 50, 255))


def stripe(step, width=64, height=48):
    """White from column 16 + 4 * step, for 12 columns."""
    mask = np.zeros((height, width), np.uint8)
    mask[:, 16 + 4 * step:28 + 4 * step] = 255
    return mask


def stored_masks(test, summary):
    """By frame and mask, as ffmpeg decodes the alpha stream's planes, on a canvas of their resolution."""
    packets, (width, height) = list(read_packets(test.clip, alpha=True)), summary["stored"].values()
    codec = f"{summary['codec'].upper()}0".encode()
    head = struct.pack("<4s2H4s2H3I4x", b"DKIF", 0, 32, codec, width, height, 30, 1, len(packets))
    stream = head + b"".join(struct.pack("<IQ", len(each), at) + each for at, each in enumerate(packets))
    data = test.ffmpeg("-i", "-", "-vsync", "0", "-f", "rawvideo", "-", input=stream)
    planes = np.frombuffer(data, np.uint8).reshape(len(packets), -1)[:, width * height:]
    x, y, across, down = summary["trim"].values()
    masks = np.zeros((len(packets), 2, summary["height"], summary["width"]), np.uint8)
    for frame, pair in enumerate(planes.reshape(len(packets), 2, (height + 1) // 2, -1)):
        for number, plane in enumerate(pair):
            masks[frame, number, y:y + down, x:x + across] = Image.fromarray(plane).resize(
                (across, down), Image.BILINEAR, (0, 0, width / 2, height / 2))
    return masks


class Reading(EncoderTest):
    def masks(self, source="m.png", art="art", **settings):
        frames = self.read(art, mask=[MaskFile("team", self.folder / source)], **settings)
        return [frame.masks[..., 0] for frame in frames]

    def normals(self, source):
        return self.read("a.png", normals=self.folder / source)[0].masks

    def test_each_way_of_exporting_grey_gives_the_same_levels(self):
        self.write_frames([ART] * 2, "art")
        white, grey = np.full_like(RAMP, 255), Image.fromarray(RAMP)
        pictures = {"grey": grey, "rgb": grey.convert("RGB"), "palette": grey.convert("P"),
                    "16 bits": Image.fromarray(RAMP.astype(np.uint16) * 257),
                    "white on transparent": Image.fromarray(np.dstack([white] * 3 + [RAMP])),
                    "premultiplied white": Image.fromarray(np.dstack([RAMP] * 4))}
        for kind, picture in pictures.items():
            for suffix in ("png", "tif"):
                with self.subTest(kind=kind, suffix=suffix):
                    picture.save(self.folder / f"m.{suffix}")
                    self.assert_close(self.masks(f"m.{suffix}"), [RAMP] * 2)
        self.ffmpeg("-loop", "1", "-i", self.write("m.png", RAMP), "-frames:v", "2", "-c:v", "ffv1",
                    "-pix_fmt", "yuv444p", "-color_trc", "smpte2084", "m.mkv")
        self.assert_close(self.masks("m.mkv"), [RAMP] * 2, 1)

    def test_a_gamma_changes_the_art_and_not_its_mask(self):
        (linear := PngImagePlugin.PngInfo()).add(b"gAMA", struct.pack(">I", 100_000))
        Image.fromarray(RAMP).save(self.folder / "m.png", pnginfo=linear)
        [frame] = self.read("m.png", mask=[MaskFile("team", self.folder / "m.png")])
        self.assertGreater(frame.pixels[0, 4, 0], RAMP[0, 4] + 40)
        self.assert_close(frame.masks[..., 0], RAMP)

    def test_what_is_no_mask_of_the_art_is_refused(self):
        self.write_frames([ART] * 3, "art")
        speck, ink = flat((0, 0, 0, 255)), np.dstack([0 * RAMP] * 3 + [RAMP])
        speck[1, 1, 0] = 255
        for number, (message, frames) in enumerate([
                ("ends after 2 frames", [RAMP] * 2), ("more frames than the colour's 3", [RAMP] * 4),
                ("is 8x8 in", [RAMP[:, :8]] * 3), ("has colour", [speck]), ("black on transparent", [ink])]):
            with self.subTest(message), self.assertRaisesRegex(EncodeError, message):
                self.masks(self.write_frames(frames, f"m{number}"))
        self.masks(self.write("m.png", 0 * RAMP))
        self.assert_warned("black in every frame")
        for status, message, *options in [
                (2, "at most 2 masks", "--mask", "a=m.png", "--mask", "b=m.png", "--mask", "c=m.png"),
                (2, "two masks are named 'a'", "--mask", "a=m.png", "--mask", "a=m0"),
                (2, "take both", "--mask", "a=m.png", "--normals", "m.png"),
                (2, "NAME=SOURCE", "--mask", "m.png"), (1, "no such file", "--mask", "a=gone"),
                (1, "as a height map is", "--normals", self.write("height.png", RAMP))]:
            self.assert_refused(status, message, "art", *options)

    def test_segments_go_together_by_name_and_ranges_apply_to_both(self):
        for name, levels in {"attack": (10, 20, 30), "idle": (40, 50)}.items():
            self.write_frames([ART] * len(levels), f"art/{name}")
            self.write_frames([0 * RAMP + level for level in levels], f"art/team/{name}")
        mask = [MaskFile("team", self.folder / "art/team")]
        for sources, settings, levels in [(["art"], {}, [10, 20, 30, 40, 50]),
                                          (["art/idle", "art/attack"], {}, [40, 50, 10, 20, 30]),
                                          (["art"], {"select": ["idle"]}, [40, 50]),
                                          (["art"], {"frames": Span(2, 3)}, [30, 40])]:
            frames = self.read(*sources, mask=mask, **settings)
            self.assertEqual([frame.masks[0, 0, 0] for frame in frames], levels)
        (self.folder / "art/team/attack/0002.png").rename(self.folder / "art/team/idle/0002.png")
        with self.assertRaisesRegex(EncodeError, "as many frames in both"):
            self.read("art", mask=mask)

    def test_a_sheet_is_cut_as_the_arts_whichever_of_its_cells_are_empty(self):
        self.write("art.png", np.hstack([ART, ART, 0 * ART]))
        white = flat((255, 255, 255, 255))
        self.write("clear.png", np.hstack([white, 0 * white, 0 * white]))
        self.write("black.png", np.hstack([white, 0 * white, 0 * white])[..., 0])
        for source in ("clear.png", "black.png", self.write_frames([white, 0 * white])):
            masks = self.masks(source, "art.png", grid=Size(3, 1))
            self.assertEqual([mask.max() for mask in masks], [255, 0])

    def test_normals_point_away_from_a_balls_centre_however_its_file_is_turned(self):
        y, x = np.mgrid[-7:8, -7:8]
        outward = np.dstack([128 + 8 * x, 128 - 8 * y, 0 * x + 230]).astype(np.uint8)
        self.write("a.png", flat((9, 9, 9, 255), 15, 15))
        for orientation in range(1, 9):
            (exif := Image.Exif())[0x112] = orientation
            for name in ("n.png", "n.tif"):
                with self.subTest(name=name, orientation=orientation):
                    Image.fromarray(outward).save(self.folder / name, exif=exif)
                    self.assert_close(self.normals(name), outward[..., :2])
        self.ffmpeg("-i", self.write("n.png", outward), "-c:v", "png", "n.mov")
        data = bytearray((self.folder / "n.mov").read_bytes())
        for a, b, c, d in [(0, 1, -1, 0), (0, -1, 1, 0), (-1, 0, 0, -1), (-1, 0, 0, 1), (0, 1, 1, 0)]:
            struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, a << 16, b << 16, 0, c << 16, d << 16)
            (self.folder / "n.mov").write_bytes(data)
            with self.subTest(matrix=(a, b, c, d)):
                self.assert_close(self.normals("n.mov"), outward[..., :2])

    def test_only_a_normal_counts_under_a_normal_maps_clear_pixels(self):
        self.write("a.png", flat((9, 9, 9, 0), 4, 1))
        self.write("n.png", np.array([[(40, 200, 180, 255), (40, 200, 180, 0), (0,) * 4, (255, 255, 255, 0)]],
                                     np.uint8))
        self.assert_close(self.normals("n.png"), [[(40, 200), (40, 200), (128, 128), (128, 128)]])


class Atlases(AtlasTest):
    def levels(self, source):
        frames = self.read("hero.json", mask=[MaskFile("team", self.folder / source)])
        return [frame.masks[0, 0, 0] for frame in frames]

    def test_a_sheet_of_the_same_layout_needs_no_atlas_of_its_own(self):
        self.save([entry(3), entry(1)], meta={"normalMap": "hero_n.png"})
        self.write("hero_n.png", SQUARES[..., 0] * 10)
        self.assertEqual(self.levels("hero_n.png"), [30, 10])
        self.save([entry(5), entry(2)], "team", SQUARES[..., 0] * 10)
        self.assertEqual([self.levels("team.png"), self.levels("team.json")], [[50, 20]] * 2)


class Clips(LibraryTest):
    def setUp(self):
        super().setUp()
        self.write_frames([stripe(step) for step in range(3)], "team")

    def assert_stripes(self, masks, row=26, shift=0, scale=1):
        for step, mask in enumerate(masks):
            before, within, after = (int((column + 4 * step - shift) * scale) for column in (11, 22, 32))
            self.assert_close(mask[row, [before, within, after]], (0, 255, 0), 24)

    def test_a_mask_moves_over_a_picture_that_stays_however_that_is_stored(self):
        picture = flat((90, 120, 30, 255), 64, 48)
        self.write_frames([picture] * 3)
        for options in ([], ["--lossless"], ["--chroma", "444"], ["--codec", "vp8"], ["--preset", "fast"],
                        ["--density", "0.75"], ["--web"]):
            with self.subTest(options):
                summary = self.encode("frames", "--mask", "team=team", *options)
                self.assert_stripes(stored_masks(self, summary)[:, 0])
                self.assertEqual((summary["masks"], summary["has_alpha"], summary["holes"]),
                                 (["team"], True, 0))
                self.assertGreater(summary["mask_psnr"]["team"], 35)
        shown = self.ffmpeg("-c:v", "libvpx-vp9", "-i", self.clip, "-pix_fmt", "rgba", "-f", "rawvideo", "-")
        self.assert_close(np.frombuffer(shown, np.uint8).reshape(3, 48, 64, 4), [picture] * 3, 4)

    def test_masks_follow_crop_scale_and_trim_and_stay_under_clear_pixels(self):
        self.write_frames(balls(3))
        (self.folder / "frames/vsprite.toml").write_text('[masks]\nteam = "../gone"\n"é 2" = "../all.png"')
        self.write("all.png", 0 * stripe(0) + 77)
        summary = self.encode("frames", "--mask", "team=team", "--crop", "3,2,60,45", "--scale", "2")
        self.assertEqual(probe(self.clip)["format"]["tags"]["VSPRITE_MASKS"], "team\né 2")
        masks, (x, y, width, height) = stored_masks(self, summary), summary["trim"].values()
        self.assertGreater(min(x, y), 0)
        self.assert_stripes(masks[:, 0], 48, 3, 2)
        exported = output_of(PROGRAMS / "vsprite", "export", self.clip, "--raw", "mask:team", "-o", "-")
        within_the_ball = np.s_[:, 40:60, 24:60]
        self.assert_close(np.frombuffer(exported, np.uint8).reshape(3, 90, 120)[within_the_ball],
                          masks[:, 0][within_the_ball], 2)
        self.assert_close(masks[:, 1, y:y + height, x:x + width], np.full((3, height, width), 77), 5)

    def test_a_damaged_mask_is_told_of(self):
        self.write_frames([flat((90, 120, 30, 255), 64, 48)] * 3)
        patches = np.random.default_rng(1).integers(100, 156, (3, 6, 8), np.uint8)
        self.write_frames(patches.repeat(8, 1).repeat(8, 2), "team")
        self.assert_refused(0, "a part of the mask 'team' is", "frames", "--mask", "team=team",
                            "--alpha-quality", "0")

    def test_masks_are_inputs_like_the_frames_and_stay_through_an_edit(self):
        self.write_frames([ball(0)] * 3)
        options = "frames", "--mask", "team=team", "--preset", "fast"
        self.assertFalse(self.encode(*options, "--depfile", "clip.d")["reused"])
        self.assertLessEqual({"team/0002.png:", "team:"}, set((self.folder / "clip.d").read_text().split()))
        self.assert_refused(1, "one of the sources", *options, "--report", "team/0001.png")
        summary = self.encode(*options, "--event", "hit=1")
        self.assertTrue(summary["reused"])
        self.encode("--edit", self.clip, "--event", "hit=2")
        self.assertEqual(probe(self.clip)["format"]["tags"]["VSPRITE_MASKS"], "team")
        self.assert_stripes(stored_masks(self, summary)[:2, 0])
        self.write("team/0001.png", stripe(5))
        self.assertFalse(self.encode(*options)["reused"])

    def test_a_batch_makes_no_clip_of_a_mask_wherever_that_lies(self):
        for name in ("beside", "within", "among", "parts/idle"):
            self.write_frames([ART] * 2, f"art/{name}")
        for name in ("beside_team", "within/team"):
            self.write_frames([RAMP] * 2, f"art/{name}")
        for number in range(2):
            self.write(f"art/among/{number:04}_team.png", RAMP)
        self.write("art/parts/flat.png", flat((128, 128, 255, 255)))
        for name, text in {"beside": 'masks.team = "../beside_team"', "within": 'masks.team = "team"',
                           "among": 'masks.team = "*_team.png"', "parts": 'normals = "flat.png"'}.items():
            (self.folder / f"art/{name}/vsprite.toml").write_text(text)

        def batch():
            result = self.run_encoder("--batch", "art", "-o", "out", "--preset", "fast", "--json", "--quiet")
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            return {clip["output"]: (clip["masks"], clip["status"])
                    for clip in json.loads(result.stdout)["clips"]}

        self.assertEqual(batch(), {f"out/{name}.webm": (["team"], "encoded")
                                   for name in ("beside", "within", "among")}
                         | {"out/parts.webm": (["normal_x", "normal_y"], "encoded")})
        self.write("art/beside_team/0001.png", ~RAMP)
        self.assertEqual([name for name, (_, status) in batch().items() if status == "encoded"],
                         ["out/beside.webm"])
