"""What is in the file, as ffmpeg sees it."""

from types import SimpleNamespace

import numpy as np
from PIL import Image
from support import EncoderTest, ball, balls, output_of, premultiplied, probe, psnr
from vsprite_encode.base import spool


class Clips(EncoderTest):
    def test_subfolders_settings_and_options_become_chapters_and_tags(self):
        self.write_frames(balls(3), "hero/idle")
        self.write_frames(balls(2), "hero/été \"1\"")
        settings = 'fps = 12\npivot = [10, 40.5]\n[events]\nhit = "idle+2"'
        (self.folder / "hero/vsprite.toml").write_text(settings)
        self.encode("hero", "--fps", "29.97", "--segment", "all=0-4", "--event", "a; $b=0", "--scale", "0.5",
                    "--lossless")
        found = probe(self.clip)
        tags = found["format"]["tags"]
        self.assertEqual([tags[f"VSPRITE_{name}"] for name in ("VERSION", "CANVAS", "PIVOT", "FRAME_RATE")],
                         ["1.3", "32 24", "5 20.25", "30000/1001"])
        self.assertEqual(tags["VSPRITE_EVENTS"], "0 a; $b\n2 hit")
        self.assertEqual([(chapter["tags"]["title"], chapter["start"], chapter["end"])
                          for chapter in found["chapters"]][-1], ("été \"1\"", 100_100_000, 166_833_333))
        self.assertEqual([packet["flags"][0] for packet in found["packets"]], list("K__K_"))

    def test_a_web_clip_needs_none_of_our_tags(self):
        frames = balls(9, width=65, height=47)
        self.encode(self.write_frames(frames), "--web")
        data = output_of("ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", self.clip, "-sws_flags",
                         "bilinear+full_chroma_int+accurate_rnd", "-pix_fmt", "rgba", "-f", "rawvideo", "-")
        shown = premultiplied(np.frombuffer(data, np.uint8).reshape(9, 47, 65, 4))
        self.assertGreater(psnr(shown, frames), 33)

    def test_the_same_visible_pixels_give_the_same_bytes(self):
        frames = balls(10)
        self.encode(self.write_frames(frames))
        first = self.clip.read_bytes()
        for frame in frames:
            frame[frame[..., 3] == 0, :3] = (255, 0, 255)
        self.encode(self.write_frames(frames, "other"))
        self.assertEqual(self.clip.read_bytes(), first)

    def test_held_frames_cost_only_their_blocks(self):
        frames = balls(10)
        plain = self.encode(self.write_frames(frames), "--alpha-mode", "straight")
        held = self.encode(self.write_frames(np.repeat(frames, 10, 0), "held"), "--alpha-mode", "straight")
        self.assertEqual((held["frames"], held["psnr"]), (100, plain["psnr"]))
        self.assertLess(held["bytes"] - plain["bytes"], 90 * 30)

    def test_a_size_limit_is_met_or_refused(self):
        source = [self.write_frames(balls(12, width=128, height=96)), "--alpha-mode", "straight"]
        limit = self.encode(*source)["bytes"] * 85 // 100
        self.assertLess(self.encode(*source, "--max-size", limit)["quality"], 75)
        self.assertTrue(limit * 0.8 < self.clip.stat().st_size <= limit)
        self.assert_refused(1, "even at the lowest quality", *source, "--quality", "5", "--max-size", "300")

    def test_alpha_has_its_own_quality(self):
        source = self.write_frames(balls(3))
        coarse, fine = (self.encode(source, "--alpha-quality", quality, "--alpha-mode", "straight")
                        for quality in (10, 100))
        self.assertGreater(fine["psnr"], coarse["psnr"] + 1)
        self.assertEqual((fine["haze"], fine["holes"]), (0, 0))

    def test_the_summary_and_the_report_name_the_worst_frame(self):
        frames = balls(3)
        frames[1][..., :3] = np.random.default_rng(1).integers(0, 256, (48, 64, 3))
        summary = self.encode(self.write_frames(frames), "--report")
        self.assertEqual(summary["worst_frame"]["frame"], 1)
        self.assertTrue(summary["worst_frame"]["source"].endswith("0001.png"))
        self.assertEqual(summary["bytes"], self.clip.stat().st_size)
        self.assertEqual(summary["sheet_bytes"], 28 * 28 * 4 * 3)  # the ball is 28 pixels across
        with Image.open(self.folder / "clip.report.png") as report:
            self.assertGreater(np.asarray(report)[..., 0].max(), 200)

    def test_only_an_option_makes_a_poor_likeness_and_that_gets_a_warning(self):
        checkers = np.where(np.indices((16, 16, 1)).sum(axis=0) % 2, (255, 0, 0), (0, 255, 0))
        source = self.write("a.png", checkers.astype(np.uint8))
        self.assertGreater(self.encode(source)["psnr"], 35)
        result = self.run_encoder(source, "-o", self.clip, "--quiet", "--chroma", "420")
        self.assertEqual(result.returncode, 0)
        self.assertIn("--chroma 444", result.stderr)

    def test_frames_that_go_past_the_spools_plain_part_come_back(self):
        self.addCleanup(setattr, spool, "disk_usage", spool.disk_usage)
        spool.disk_usage = lambda _: SimpleNamespace(free=80_000)
        items = [b""] + [ball(step).tobytes() for step in range(5)] + [b""]
        stored = spool.Spool(self.folder / "spool")
        for item in items:
            stored.append(item)
        self.assertEqual([stored[index] for index in range(len(stored))], items)
        self.assertLess((self.folder / "spool").stat().st_size, sum(map(len, items)))
