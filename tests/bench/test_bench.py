"""Runs the benchmark on tiny clips. It checks keys, counts and pictures, and never a time."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

BENCH = Path(os.environ["VSPRITE_BIN"], "vsprite-bench")
CHART = Path(__file__).resolve().parents[2] / "tools/bench/chart.py"
DRAWING_PEERS = ["ffmpeg", "ffmpeg_planes", "hap"]
OURS = {"solo": ["vsprite", "vsprite_cpu"], "crisp": ["vsprite", "vsprite_cpu"],
        "battle": ["vsprite", "vsprite_cpu"], "crowd": ["vsprite", "vsprite_compact", "vsprite_cpu"]}
EVERY_SCENE = ["cpu_vs_libvpx", "cpu_vs_ffmpeg", "cpu_vs_ffmpeg_planes", "memory_mb", "allocations",
               "late_frames", "update_median_ms", "update_worst_ms", "seek_median_ms", "sheets_rgba4444_mb",
               "sheets_one_byte_mb"]
OWN_KEYS = {"solo": ["throughput_vs_libvpx", "cpu_composite_vs_libyuv", "first_clip_memory_mb",
                     "half_density_memory_mb"],
            "crisp": ["first_clip_less_file_mb"], "battle": ["segment_switches"],
            "crowd": ["draw_calls", "update_cost_10x", "sprite_cost_50x", "compact_psnr_loss_db",
                      "memory_vs_sheets", "driver_vs_sheets", "compact_memory_vs_sheets",
                      "compact_driver_vs_sheets"]}


def bench(*arguments):
    return subprocess.run([BENCH, *arguments], capture_output=True, text=True, timeout=500)


class QuickRun(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.data = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cls.data.cleanup)
        result = bench("--quick", "--json", "--data", cls.data.name)
        if result.returncode:
            raise AssertionError(result.stderr)
        cls.scenes = json.loads(result.stdout)
        cls.overload = cls.scenes.pop("overload")
        cls.cinema = cls.scenes.pop("cinema")

    def test_every_scene_has_its_figures_and_every_contenders(self):
        self.assertEqual(list(self.scenes), list(OURS))
        for name, figures in self.scenes.items():
            rows = [f"{player}_{column}" for player in [*OURS[name], *DRAWING_PEERS, "libvpx", "sheets"]
                    for column in ("cpu_ms", "memory_mb", "file_mb", "first_frame_ms")]
            for key in EVERY_SCENE + OWN_KEYS[name] + rows:
                self.assertIsInstance(figures[key], (int, float), f"{name}: {key}")

    def test_every_contender_draws_the_picture_that_the_sheets_hold(self):
        for name, figures in self.scenes.items():
            for player in OURS[name] + DRAWING_PEERS:
                self.assertGreater(figures[f"{player}_psnr_db"], 24, f"{name}: {player}")

    def test_the_race_is_at_equal_quality_and_rows_name_their_options(self):
        for name, figures in self.scenes.items():
            # On the screen the peer loses a little more, to swscale's unfiltered chroma.
            self.assertTrue(0 <= figures["vsprite_psnr_db"] - figures["ffmpeg_psnr_db"] < 4, name)
            self.assertIn("-crf 30", figures["ffmpeg_options"])
        self.assertRegex(self.scenes["solo"]["vsprite_options"], r"^--psnr [\d.]+ \(density [\d.]+\)$")

    def test_a_scenes_own_figures_are_those_of_the_defaults(self):
        for name, figures in self.scenes.items():
            self.assertEqual(figures["memory_mb"], figures["vsprite_memory_mb"], name)
            self.assertAlmostEqual(figures["cpu_vs_ffmpeg"] * figures["ffmpeg_cpu_ms"] /
                                   figures["vsprite_cpu_ms"], 1, 3, name)

    def test_cinema_takes_each_ratio_from_its_worse_size(self):
        self.assertGreaterEqual(self.cinema["threads"], 2)
        self.assertGreater(self.cinema["seek_worst_ms"], 0)
        for peer in ("ffmpeg", "ffmpeg_planes"):
            worse = min(self.cinema[f"{size}_fps"] / self.cinema[f"{size}_{peer}_fps"]
                        for size in ("hd", "uhd"))
            self.assertAlmostEqual(self.cinema[f"throughput_vs_{peer}"] / worse, 1, 3)

    def test_steady_play_allocates_nothing_for_each_frame_where_ffmpeg_does(self):
        # Each stream's last buffer may come late, as the threads fall. The engine's tests have no threads,
        # and hold steady play to none at all.
        for name, figures in self.scenes.items():
            self.assertLessEqual(figures["allocations"], 2, name)
            self.assertGreater(figures["ffmpeg_allocations_per_frame"], 0, name)

    def test_streamed_clips_decode_each_frame_once(self):
        for name in ("solo", "battle"):
            figures = self.scenes[name]
            self.assertEqual(figures["decodes_per_frame"], figures["sprites"], name)
        self.assertGreater(self.scenes["battle"]["segment_switches"], 0)

    def test_a_warm_crowd_decodes_and_uploads_nothing(self):
        crowd = self.scenes["crowd"]
        self.assertEqual((crowd["decodes_per_frame"], crowd["uploaded_mb_per_frame"]), (0, 0))
        self.assertIn(crowd["draw_calls"], range(1, 9))

    def test_rationed_decodes_are_nearly_all_shown(self):
        self.assertAlmostEqual(self.overload["fps_at_100_percent"], 30, delta=0.5)
        self.assertAlmostEqual(self.overload["fps_at_90_percent"], 27, delta=1)
        for key in ("real_time_shown_vs_decoded", "growth_vs_budget", "budget_fps"):
            self.assertGreater(self.overload[key], 0, key)

    def test_the_table_shows_targets_and_reuses_the_clips(self):
        result = bench("crowd", "--quick", "--seconds=0.1", "--data", self.data.name)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertRegex(result.stdout, r"\n  draw_calls +\d +at most +8 +met\n")

    def test_the_chart_has_a_bar_for_each_figure(self):
        svg = subprocess.check_output([sys.executable, CHART], text=True,
                                      input=json.dumps({**self.scenes, "overload": self.overload}))
        background, rows, panels = 1, 5 + 5 + 5 + 6, 3
        self.assertEqual(len(ElementTree.fromstring(svg).findall("{*}rect")), background + rows * panels)

    def test_a_run_is_recorded_between_the_marks_and_a_miss_is_called_one(self):
        project = Path(self.data.name, "project")
        page, readme = project / "docs/performance.md", project / "README.md"
        page.parent.mkdir(parents=True)
        for path in (page, readme):
            path.write_text("above\n<!-- tools/bench/record.py writes from here -->\n"
                            "old\n<!-- to here -->\nbelow\n")
        run = {**self.scenes, "crisp": {**self.scenes["crisp"], "cpu_vs_ffmpeg": 0.81},
               "overload": self.overload, "cinema": self.cinema}
        subprocess.run([sys.executable, "-B", CHART.with_name("record.py"), project], input=json.dumps(run),
                       text=True, check=True)
        for path in (page, readme):
            self.assertRegex(path.read_text(), r"(?s)^above\n<!--.*-->\n\nOne run.*-->\nbelow\n$")
        self.assertRegex(readme.read_text(),
                         rf"\| 200 sprites[^|]*\| \S+ MB; {run['crowd']['vsprite_cpu_ms']:.2f} ms \|")
        self.assertIn("| `crisp` | `cpu_vs_ffmpeg` | 0.81 | at most 0.8 | **Missed** |", page.read_text())
        self.assertIn("| `solo` | `hap` | `-c:v hap -format hap_alpha` |", page.read_text())
        self.assertTrue(page.with_suffix(".svg").exists())


class Refusals(unittest.TestCase):
    def test_wrong_usage_gets_status_2(self):
        for arguments in (["duel"], ["solo", "crowd"], ["--rounds=0"], ["--seconds=nan"], ["--fast"]):
            self.assertEqual(bench(*arguments).returncode, 2, arguments)

    def test_someone_elses_folder_is_not_replaced(self):
        with tempfile.TemporaryDirectory() as data:
            Path(data, "solo").mkdir()
            Path(data, "solo/precious").touch()
            result = bench("solo", "--remake", "--data", data)
            self.assertEqual(result.returncode, 1)
            self.assertIn("is not the benchmark's", result.stderr)
            self.assertTrue(Path(data, "solo/precious").exists())


if __name__ == "__main__":
    unittest.main()
