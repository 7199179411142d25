"""The stored index: a clip that is streamed by it is the clip that a scan finds."""

import json
import subprocess
from functools import partial
from itertools import accumulate
from unittest import mock

import numpy as np
from support import PROGRAMS, ROOT, EncoderTest, Warnings, ball, balls
from vsprite_encode.coding import attempts
from vsprite_encode.coding.footage import Footage
from vsprite_encode.coding.pipeline import make_clip
from vsprite_encode.coding.sound import Soundtrack
from vsprite_encode.container import clusters, webm
from vsprite_encode.options.arguments import given_options, parse_arguments
from vsprite_encode.container.ebml import read_leaves
from vsprite_encode.container.index import Chunking
from vsprite_encode.options.settings import Settings
from vsprite_encode.sources.sources import Source

FAST = ["--preset", "fast"]


def stored_index(path):
    """Its numbers, or None; and where each Cluster and the file end, from the first Cluster."""
    numbers, sizes = None, []
    with path.open("rb") as file:
        start = 0
        for identifier, body in read_leaves(file, {webm.SEGMENT}):
            if identifier == webm.VOID:
                numbers, number, shift = [], 0, 0
                for byte in body[8:-8]:
                    number, shift = number | (byte & 127) << shift, shift + 7
                    if byte < 128:
                        numbers.append(number)
                        number = shift = 0
            elif sizes or identifier == clusters.CLUSTER:
                sizes.append(file.tell() - start)
            start = file.tell()
    return numbers, list(accumulate(sizes))


def chunks_of(numbers):
    return np.reshape(numbers[9:9 + 6 * numbers[8]], (-1, 6))


class IndexTest(EncoderTest):
    def vsprite(self, *arguments):
        result = subprocess.run([PROGRAMS / "vsprite", *map(str, arguments)], capture_output=True)
        self.assertEqual((result.returncode, result.stderr), (0, b""), arguments)
        return result.stdout

    def info(self, *options):
        info = json.loads(self.vsprite("info", self.clip, "--json", *options))
        info.pop("streamed", None)
        return info

    def assert_streams_alike(self):
        numbers, ends = stored_index(self.clip)
        info, chunks = self.info(), chunks_of(numbers)
        self.assertGreater(len(chunks), 2)
        self.assertEqual((numbers[0], chunks[:, 0].sum(), chunks[:, 1].sum()),
                         (ends[-1], ends[-2], info["frames"]))
        self.assertLessEqual(set(accumulate(chunks[:, 0])), set(ends))
        self.assertEqual(self.info("--stream"), info)
        jumps = ",".join(map(str, np.random.default_rng(1).permutation(info["frames"])[:8]))
        exports = [["planes"], ["rgba", "--frames", jumps]]
        if info.get("audio"):
            exports += [["audio"], ["audio", "--frames", jumps]]
        for options in exports:
            whole, streamed = (self.vsprite("export", self.clip, "--raw", *options, *way, "-o", "-")
                               for way in ([], ["--stream"]))
            self.assertTrue(whole and whole == streamed, options)
        return info


class SmallChunks(IndexTest):
    def make(self, frames, *options, chunk_bytes=250):
        arguments = parse_arguments([str(self.write_frames(frames)), "-o", str(self.clip), *options])
        settings, console = Settings(**given_options(arguments)), Warnings()
        write = partial(webm.write_webm, chunking=Chunking(chunk_bytes, 0))
        source = Source(arguments.sources, settings, console)
        with mock.patch.object(attempts, "write_webm", write):
            outcome = make_clip(Footage(source.frames(), settings, self.folder), settings, self.folder,
                                console, Soundtrack(source, settings, console))
        outcome.path.replace(self.clip)
        return self.assert_streams_alike()

    def test_vp8(self):
        self.make(balls(20), *FAST, "--codec", "vp8", "--keyframe-interval", "7")

    def test_vp9_with_hidden_and_held_frames(self):
        y, x = np.mgrid[:48, :64]
        textures = [128 + 45 * np.sin(x + step // 2 / 7) + 45 * np.sin(y * x / 40 + step // 2 / 9)
                    for step in range(44)]
        frames = [np.dstack([texture] * 3 + [ball(0)[..., 3]]).astype(np.uint8) for texture in textures]
        self.assertFalse(self.make(frames, "--alpha-mode", "straight", "--segment", "end=40-43")["lean"])
        self.assertTrue(any(packet[-1] & 0xE0 == 0xC0 for packet in webm.read_packets(self.clip, False)))

    def test_lean(self):
        self.assertTrue(self.make(balls(20), "--preset", "lean", "--keyframe-interval", "8")["lean"])

    def test_a_lower_density(self):
        self.make(balls(20), *FAST, "--density", "0.5", "--keyframe-interval", "8")

    def test_a_variable_rate(self):
        info = self.make(balls(20), *FAST, "--fps", "60", "--duration", "3=40s", "--duration", "19=1s")
        self.assertIsNone(info["frame_rate"])

    def test_opaque_with_full_chroma(self):
        frames = [pixels | np.array([0, 0, 0, 255], np.uint8) for pixels in balls(20)]
        self.assertFalse(self.make(frames, *FAST, "--chroma", "444")["has_alpha"])

    def test_sounds_of_two_lengths(self):
        for name, seconds in ("long.wav", 3), ("short.wav", 0.4):
            self.ffmpeg("-f", "lavfi", "-i", f"sine=440:d={seconds}", name)
        self.make(balls(20), *FAST, "--fps", "10", "--duration", "15=1s", "--audio",
                  f"{self.folder}/long.wav", "--audio", f"{self.folder}/short.wav")
        tracks = chunks_of(stored_index(self.clip)[0])[:, 5]
        self.assertEqual((3 in tracks, tracks[-1]), (True, 1))

    def test_the_sound_of_a_held_frame_is_parted_too(self):
        self.ffmpeg("-f", "lavfi", "-i", "sine=440:d=12", "tone.wav")
        self.make(balls(3), *FAST, "--duration", "0-2=4s", "--audio", f"{self.folder}/tone.wav",
                  chunk_bytes=3000)
        self.assertLess(chunks_of(stored_index(self.clip)[0])[:, 0].max(), 6000)

    def test_a_broken_key_frame_costs_only_the_frames_that_need_it(self):
        self.ffmpeg("-f", "lavfi", "-i", "sine=440:d=4", "tone.wav")
        frames = [np.roll(pixels, step, 0) for step, pixels in enumerate(balls(40))]
        self.make(frames, *FAST, "--fps", "10", "--keyframe-interval", "2", "--audio",
                  f"{self.folder}/tone.wav", chunk_bytes=12_000)
        exports = [["export", self.clip, "--stream", "-o", "-", "--raw", *options]
                   for options in (["planes", "--frames", "0-21,24-39"], ["audio"])]
        before = [self.vsprite(*export) for export in exports]
        key, data = list(webm.read_packets(self.clip, False))[22], bytearray(self.clip.read_bytes())
        data[data.rindex(key) + 1] ^= 1  # its sync code
        self.clip.write_bytes(data)
        self.assertTrue([self.vsprite(*export) for export in exports] == before)
        result = subprocess.run([PROGRAMS / "vsprite", *exports[0][:-1], "23"], capture_output=True)
        self.assertIn(b"frame 22 is damaged", result.stderr)

    def test_an_edit_keeps_it(self):
        self.make(balls(20), *FAST, "--keyframe-interval", "5")
        before = stored_index(self.clip)
        events = (f"--event={number:0250}=3" for number in range(300))  # positions now need a third byte
        self.assertEqual(self.run_encoder("--edit", self.clip, *events).returncode, 0)
        self.assertEqual(stored_index(self.clip), before)
        self.assertEqual(len(self.assert_streams_alike()["events"]), 300)

    def test_a_remuxer_drops_it(self):
        self.make(balls(20), *FAST)
        self.ffmpeg("-i", self.clip, "-c", "copy", "copy.webm")
        self.assertNotIn(b"VSPINDEX", (self.folder / "copy.webm").read_bytes())


class Program(IndexTest):
    def test_only_a_clip_of_over_a_mebibyte_has_one(self):
        noise = np.random.default_rng(1).integers(0, 256, (20, 128, 128, 4), np.uint8)
        self.encode(self.write_frames(noise), "--lossless", *FAST)
        self.assert_streams_alike()
        sizes = chunks_of(stored_index(self.clip)[0])[:-1, 0]
        self.assertTrue(all(256 << 10 <= size < 350 << 10 for size in sizes), sizes)
        self.encode("frames", "--lossless", *FAST, "--frames", "0-9")
        self.assertIsNone(stored_index(self.clip)[0])


class Version1_2(IndexTest):
    """A clip of format 1.2 in small chunks, which every later release must play. Never encode it again."""

    def setUp(self):
        super().setUp()
        self.clip = ROOT / "tests" / "data" / "version1.2.webm"

    def test_it_streams(self):
        info = self.assert_streams_alike()
        self.assertEqual((info["frames"], info["seek_points"]), (12, [0, 6]))

    def test_its_sounds(self):
        self.assertEqual([(track["codec"], track["channels"], track["language"], track["name"])
                          for track in self.info()["audio"]],
                         [("opus", 1, "en", ""), ("opus", 2, "pt-BR", "Português")])
        heard = np.frombuffer(self.vsprite("export", self.clip, "--raw", "audio", "-o", "-"), "<f4")
        tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(24_000) / 48_000)
        self.assertEqual(len(heard), len(tone))
        self.assertLess(np.std(heard - tone), 0.02)
