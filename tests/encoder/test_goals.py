"""--psnr, density and chroma, and the choices that make a clip cheap to play."""

import numpy as np
from PIL import Image
from support import ball, balls, premultiplied, psnr
from test_library import LibraryTest
from vsprite_encode.coding.budget import reach_psnr
from vsprite_encode.coding.recipe import step_at
from vsprite_encode.container.webm import read_packets


def cloud(step, width=150, height=110):
    """Nothing in it is sharp."""
    y, x = np.mgrid[:height, :width]
    swirl = np.sin(x / 9 + step / 2) * np.cos(y / 11 - step / 3)
    alpha = np.clip(1.3 - np.hypot(x - width * 0.55, y - height * 0.5) / 36, 0, 1) ** 2 * (200 + 50 * swirl)
    return np.dstack([200 + 40 * swirl, 120 + 70 * swirl, 40 + y, alpha]).round().astype(np.uint8)


def grid():
    art = np.full((64, 64, 4), (22, 22, 215, 255), np.uint8)
    art[::5] = art[:, ::9] = (8, 8, 80, 255)
    return art


def region_errors(shown, frames):
    """The squared error of each pixel, by the encoder's measure, averaged over squares of 16."""
    error = shown - premultiplied(frames)
    squared = (np.square(error[..., :3]) + np.square(error[..., :3] - error[..., 3:])).mean(axis=-1) / 2
    squared = np.pad(squared, [(0, 0), *((0, -side % 16) for side in squared.shape[1:])])
    return squared.reshape(len(squared), -1, 16, squared.shape[2] // 16, 16).mean(axis=(2, 4))


def played_psnr(shown, frames):
    visible = np.count_nonzero(np.array(frames)[..., 3])
    return 10 * np.log10(255**2 * visible / (256 * region_errors(shown, frames).sum()))


def loop_filter_level(packet):
    """Of a VP9 frame in profile 0 that has the size of its first reference."""
    bits = "".join(f"{byte:08b}" for byte in packet[:10])
    at = 8 + 2 + 8 + 12 + 3  # the flags, the references, the sizes and the vectors' precision
    at += (1 if bits[at] == "1" else 3) + 4  # the interpolation filter, then the contexts
    return int(bits[at:at + 6], 2)


class Psnr(LibraryTest):
    def test_it_is_reached_and_not_much_passed(self):
        source = self.write_frames([cloud(step) for step in range(4)])
        coarse, fine = (self.encode(source, "--psnr", decibels) for decibels in (40, 46))
        self.assertTrue(40 <= coarse["psnr"] < 41 and 46 <= fine["psnr"] < 47, (coarse["psnr"], fine["psnr"]))
        self.assertLess(coarse["bytes"], fine["bytes"])

    def test_one_out_of_reach_names_the_way_out(self):
        source = self.write("grid.png", grid())
        self.assert_refused(1, "try --chroma 444", source, "--psnr", "40", "--chroma", "420")
        self.assertEqual(self.encode(source, "--psnr", "40")["chroma"], "444")

    def test_the_command_line_replaces_the_settings_files_goal(self):
        source = self.write_frames([cloud(0)])
        (source / "vsprite.toml").write_text("quality = 99")
        self.assertLess(self.encode(source, "--psnr", "40")["quality"], 99)
        (source / "vsprite.toml").write_text("psnr = 40.5\ndensity = 0.5")
        self.assertEqual([self.encode(source, "--quality", "99")[key] for key in ("quality", "density")],
                         [99, 0.5])
        self.assert_refused(2, "--psnr cannot go with --quality", source, "--psnr", "40", "--quality", "9")

    def test_the_search_takes_few_encodes_and_always_ends(self):
        def curve(quality):
            tried.append(quality)
            return 60 - 10 * np.log10(50 + step_at(quality) ** 1.3)

        for wanted in (25, 30, 33, 36, 40):
            tried = []
            quality = reach_psnr(curve, 75, wanted)
            self.assertLessEqual(len(tried), 5)
            self.assertTrue(curve(quality) >= wanted > curve(quality - 2), wanted)
        self.assertEqual([reach_psnr(lambda _: 30, 75, wanted) for wanted in (20, 40)], [0, 100])


class Density(LibraryTest):
    def test_the_game_sees_the_same_clip(self):
        frames = [cloud(step, 151, 111) for step in range(3)]
        source = [self.write_frames(frames), "--pivot", "70,99"]
        whole = self.encode(*source, "--density", "1")
        for options in (["0.5"], ["1/3"], ["0.7", "--chroma", "444"], ["0.5", "--codec", "vp8"]):
            with self.subTest(options):
                summary, info = self.encode(*source, "--density", *options), self.info()
                self.assertAlmostEqual(summary["stored"]["width"] / whole["stored"]["width"],
                                       summary["density"],
                                       delta=0.03)
                self.assertEqual([info["stored_width"], info["stored_height"]],
                                 list(summary["stored"].values()))
                for key in ("width", "height", "pivot", "trim"):
                    self.assertEqual(info[key], whole[key])
                self.assertEqual((info["trim"], info["lean"]), (summary["trim"], summary["lean"]))
                for shown in self.shown():
                    self.assertGreater(psnr(shown, frames), 37)
                    self.assertAlmostEqual(played_psnr(shown, frames), summary["psnr"], delta=0.5)
                    self.assert_close(shown, premultiplied(frames), 20)

    def test_opaque_empty_and_tiny_sources(self):
        for pixels in (np.full((9, 7, 4), (200, 30, 90, 255)), np.zeros((9, 7, 4)),
                       np.full((1, 40, 4), (250, 120, 0, 128))):
            source = self.write_frames([pixels.astype(np.uint8)] * 2 + [pixels.astype(np.uint8) // 255 * 255])
            self.encode(source, "--density", "1/16", "--keyframe-interval", "2")
            self.assert_close(next(self.shown())[:2], premultiplied([pixels] * 2), 4)

    def test_soft_art_shrinks_by_default_and_keeps_its_quality(self):
        frames = [cloud(step) for step in range(6)]
        source = self.write_frames(frames)
        whole, whole_errors = self.encode(source, "--density", "1"), region_errors(next(self.shown()), frames)
        soft, errors = self.encode(source), region_errors(next(self.shown()), frames)
        self.assertTrue(soft["density"] < 1 and soft["bytes"] < whole["bytes"] * 1.05, (soft, whole))
        self.assertGreater(soft["psnr"], whole["psnr"] - 0.3)
        self.assertLess(errors.mean(axis=0).max(), whole_errors.mean(axis=0).max() * 2)  # the codec's noise
        aimed = self.encode(source, "--psnr", "40")
        self.assertTrue(aimed["density"] <= 0.5 and aimed["psnr"] >= 40, aimed)
        for option in (["--web"], ["--lossless"], ["--codec", "vp8"], ["--filter", "nearest"]):
            self.assertEqual(self.encode(source, *option)["density"], 1, option)

    def test_one_spark_in_any_frame_keeps_full_density(self):
        for frame in (0, 5, 11):
            frames = [cloud(step) for step in range(12)]
            frames[frame][50, 80:82] = (255, 255, 220, 255)
            self.assertEqual(self.encode(self.write_frames(frames))["density"], 1, frame)

    def test_pixel_art_and_sharp_art_keep_full_density(self):
        dim = np.random.default_rng(1).integers(10, 13, (6, 6, 1), np.uint8).repeat(3, 2) * 8
        self.assertEqual(self.encode(self.write("dim.png", dim.repeat(24, 0).repeat(24, 1)), "--quality",
                                     "0")["density"], 1)
        self.assertEqual(self.encode(self.write_frames(balls(3, width=160, height=120)))["density"], 1)

    def test_what_cannot_be_enlarged_is_refused(self):
        source = self.write("ball.png", ball(0))
        for option in (["--web"], ["--lossless"]):
            self.assert_refused(2, "cannot go with --density", source, "--density", "0.5", *option)
        for density in ("0", "2", "64x48"):
            self.assert_refused(2, "from 1/16 to 1", source, "--density", density)


class Chroma(LibraryTest):
    def test_it_is_full_only_where_half_would_limit_the_art(self):
        lines = self.encode(self.write("grid.png", grid()))
        self.assertTrue(lines["chroma"] == "444" and lines["psnr"] > 38, lines)
        self.assertEqual(self.encode(self.write("cloud.png", cloud(0)))["chroma"], "420")
        self.assertEqual(self.encode(self.write("grey.png", grid()[..., [2, 2, 2, 3]]))["chroma"], "420")

    def test_enlarged_pixel_art_keeps_its_edges(self):
        palette = np.array([(150, 90, 60), (90, 130, 70), (70, 80, 140), (200, 170, 120)], np.uint8)
        art = palette[np.random.default_rng(1).integers(0, 4, (8, 8))].repeat(8, 0).repeat(8, 1)
        self.assertEqual(self.encode(self.write("art.png", art))["chroma"], "444")

    def test_painted_art_with_a_palette_is_not_pixel_art(self):
        grain = np.random.default_rng(1).integers(-40, 41, (110, 150, 4)) * [1, 1, 1, 0]
        art = Image.fromarray((cloud(0) + grain).clip(0, 255).astype(np.uint8))
        art.quantize(128).save(self.folder / "small.png")
        self.assertEqual(self.encode("small.png")["chroma"], "420")

    def test_one_frame_that_needs_it_is_enough(self):
        summary = self.encode(self.write_frames([grid(), *balls(11, width=64, height=64)]))
        self.assertTrue(summary["chroma"] == "444" and summary["worst_frame"]["psnr"] > 35, summary)

    def test_an_option_halves_it(self):
        source = self.write("grid.png", grid())
        for option in (["--chroma", "420"], ["--web"], ["--codec", "vp8"]):
            self.assertEqual(self.encode(source, *option)["chroma"], "420")


class Seams(LibraryTest):
    def test_key_frames_and_a_loops_seam_do_not_pop_in_art_that_hardly_moves(self):
        y, x = np.mgrid[:96, :96]
        frames = []
        for step in range(24):
            rows = y * (1 + 0.002 * np.sin(step / 24 * 2 * np.pi))
            grey = 128 + 40 * np.sin(x * rows / 90) + 30 * np.sin(rows / 1.3 + np.sin(x / 2) * 3)
            frames.append(np.dstack([grey, grey, grey, 0 * x + 255]).round().astype(np.uint8))
        source = self.write_frames(frames)
        for options in (["--preset", "lean"], ["--keyframe-interval", "12"]):
            with self.subTest(options):
                keys = self.encode(source, *options)["seek_points"]
                errors = next(self.shown()) - premultiplied(frames)
                jumps = np.sqrt(np.square(errors - np.roll(errors, 1, axis=0)).mean(axis=(1, 2, 3)))
                self.assertLess(jumps[keys].max(), np.delete(jumps, keys).max())


class Choices(LibraryTest):
    def test_fast_motion_gets_two_buffers_and_no_loop_filter(self):
        random = np.random.default_rng(1)
        frames = [np.dstack([random.integers(0, 256, (48, 64), np.uint8)] * 3 + [ball(step)[..., 3]])
                  for step in range(12)]
        summary = self.encode(self.write_frames(frames))
        self.assertEqual(summary["streams"][0], {"hidden_frames": False, "loop_filter": False})
        _, *packets = read_packets(self.clip, alpha=False)
        self.assertEqual({loop_filter_level(packet) for packet in packets}, {0})
        self.assertEqual(self.info()["lean"], summary["lean"])

    def test_steady_motion_gets_four_buffers_only_where_it_is_dense(self):
        y, x = np.mgrid[:96, :128]
        textures = [128 + 45 * (np.sin(x + step / 7) + np.sin(y * x / 40 + step / 9)) for step in range(24)]
        for columns, hides in ((128, True), (16, False)):
            with self.subTest(columns=columns):
                frames = [np.dstack([np.where(x < columns, grey, 128)] * 3 + [0 * x + 255]).astype(np.uint8)
                          for grey in textures]
                self.assertEqual(self.encode(self.write_frames(frames))["streams"][0]["hidden_frames"], hides)
