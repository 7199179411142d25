"""--audio. What the clips hold is heard through ffmpeg."""

import json
import shutil
import wave

import numpy as np
from support import PROGRAMS, EncoderTest, balls, output_of, probe
from vsprite_encode.container.ebml import read_leaves

RATE = 48_000
FAST = ["--preset", "fast"]
FRAMES = ["frames", "--fps", "10", *FAST]  # two seconds
PICTURES = ["-framerate", "10", "-i", "frames/%04d.png"]


def click(seconds, at, rate=RATE):
    time = np.arange(round(seconds * rate)) / rate
    return 0.8 * np.exp(-((time - at) * 6000) ** 2)


def tones(layout, *pitches):
    """An input for ffmpeg."""
    sines = "|".join(f"sin(2*PI*{pitch}*t)/4" for pitch in pitches)
    return ["-f", "lavfi", "-i", f"aevalsrc={sines}:c={layout}:s={RATE}:d=2"]


class SoundTest(EncoderTest):
    def setUp(self):
        super().setUp()
        self.write_frames(balls(20, width=16, height=16))

    def write_sound(self, name, *channels, rate=RATE):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(path), "wb") as file:
            file.setparams((len(channels), 2, rate, 0, "NONE", ""))
            file.writeframes((np.column_stack(channels) * 32767).astype("<i2").tobytes())

    def heard(self, track=0, channels=1):
        data = self.ffmpeg("-i", self.clip, "-map", f"0:a:{track}", "-f", "f32le", "-")
        return np.frombuffer(data, "<f4").reshape(-1, channels)

    def tracks(self):
        """As a game sees them."""
        info = json.loads(output_of(PROGRAMS / "vsprite", "info", self.clip, "--json"))
        return [(track["language"], track["name"]) for track in info["audio"]]

    def pitches(self, track, channels):
        """The loudest frequency of each channel, or 0 for a silent one."""
        spectra = np.abs(np.fft.rfft(self.heard(track, channels)[:RATE], axis=0))
        return (spectra.argmax(axis=0) * (spectra.max(axis=0) > 500)).tolist()

    def said(self, *arguments):
        result = self.run_encoder(*arguments, "-o", self.clip)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def assert_click(self, seconds, samples=1, track=0):
        self.assert_close(self.heard(track).argmax(), seconds * RATE, samples)


class Files(SoundTest):
    def test_sound_stays_on_its_sample_and_ends_with_the_pictures(self):
        self.write_sound("a.wav", click(2, 1), rate=RATE)
        self.write_sound("b.wav", click(2, 1, 44_100), rate=44_100)
        for name in ("b.flac", "b.mp3", "b.ogg", "b.opus", "b.m4a"):
            self.ffmpeg("-i", "b.wav", name)
        names = sorted(path.name for path in self.folder.glob("?.*"))
        self.assertNotIn("warning", self.said(*FRAMES, *(f"--audio={name}" for name in names)))
        for track, name in enumerate(names):
            with self.subTest(name):
                self.assert_click(1, 2, track)
                self.assert_close(len(self.heard(track)), 2 * RATE, 0 if name != "b.ogg" else 300)

    def test_every_length_comes_back_exactly(self):
        lengths = [624, 625, 960, 1583, 1584, 95_999]  # the delay and 624 samples fill a packet
        for length in lengths:
            self.write_sound(f"{length}.wav", np.full(length, 0.1))
        summary = self.encode(*FRAMES, *(f"--audio={length}.wav" for length in lengths))
        self.assertEqual([round(track["duration"] * RATE) for track in summary["audio"]], lengths)
        self.assertEqual([len(self.heard(track)) for track in range(len(lengths))], lengths)

    def test_languages_names_and_odd_file_names(self):
        names = ["mix=final.wav", "-a b;%d#'é.wav", "concat:x.wav", "source"]
        for name in names:
            self.write_sound(name, click(2, 1))
        summary = self.encode(*FRAMES, "--audio", names[0], "--audio", names[1], "--audio",
                              f"pt_br:Notas: \"um\"={names[2]}", "--audio", "JPN=./source")
        expected = [("und", ""), ("und", ""), ("pt-BR", 'Notas: "um"'), ("jpn", "")]
        self.assertEqual(self.tracks(), expected)
        self.assertEqual(summary["audio"], [
            {"codec": "opus", "rate": RATE, "channels": 1, "language": language, "name": name, "duration": 2}
            for language, name in expected])
        self.assertEqual([stream["disposition"]["default"] for stream in probe(self.clip)["streams"][1:]],
                         [1, 0, 0, 0])

    def test_long_sound_is_cut_and_short_sound_ends_early(self):
        self.write_sound("long.wav", click(3, 1))
        self.write_sound("short.wav", click(1.5, 1))
        said = self.said(*FRAMES, "--audio", "long.wav", "--audio", "short.wav")
        self.assertIn("long.wav goes on for 1.00 s", said)
        self.assertIn("1.50 s, then 0.50 s of silence", said)
        self.assertEqual([len(self.heard(track)) for track in (0, 1)], [2 * RATE, 1.5 * RATE])

    def test_sound_follows_a_range_of_frames(self):
        self.write_sound("a.wav", click(2, 1))
        self.assertNotIn("warning", self.said(*FRAMES, "--audio", "a.wav", "--frames", "7-14"))
        self.assert_click(0.3)
        self.assertEqual(len(self.heard()), 0.8 * RATE)

    def test_each_channel_keeps_its_speaker(self):
        tone = np.sin(np.arange(2 * RATE) * 2 * np.pi * 80 / RATE) / 2  # low enough for the subwoofer
        self.write_sound("six.wav", *(tone * (np.arange(2 * RATE) // 12_000 == at) for at in range(6)))
        self.ffmpeg("-i", "six.wav", "-af", "channelmap=0|1|2|3|4|5:5.1(side)", "side.wav")
        self.encode(*FRAMES, "--audio", "six.wav", "--audio", "side.wav")
        for track in (0, 1):
            power = np.square(self.heard(track, 6)).reshape(8, -1, 6).mean(axis=1)
            self.assert_close(power[:6], np.eye(6) / 8, 0.02)

    def test_a_layout_that_opus_lacks_gets_one_with_its_speakers(self):
        # Each source has a pitch for each speaker. The results are in ffmpeg's order.
        FL, FR, FC, LFE, BL, BR, BC, SL, SR = 300, 400, 500, 60, 700, 800, 900, 1000, 1100
        cases = {"3.0": ([FL, FR, FC],) * 2, "quad": ([FL, FR, BL, BR],) * 2,
                 "5.0": ([FL, FR, FC, BL, BR],) * 2, "5.0(side)": ([FL, FR, FC, SL, SR],) * 2,
                 "6.1": ([FL, FR, FC, LFE, BC, SL, SR],) * 2, "7.1": ([FL, FR, FC, LFE, BL, BR, SL, SR],) * 2,
                 "2.1": ([FL, FR, LFE], [FL, FR, 0, LFE, 0, 0]),
                 "3.0(back)": ([FL, FR, BC], [FL, FR, BC, BC]),
                 "4.0": ([FL, FR, FC, BC], [FL, FR, FC, BC, BC]),
                 "6.0": ([FL, FR, FC, BC, SL, SR], [FL, FR, FC, 0, BC, SL, SR]),
                 "6.1(back)": ([FL, FR, FC, LFE, BL, BR, BC], [FL, FR, FC, LFE, BC, BL, BR]),
                 "7.0": ([FL, FR, FC, BL, BR, SL, SR], [FL, FR, FC, 0, BL, BR, SL, SR]),
                 "FL+FR+BL+BR+SL+SR": ([FL, FR, BL, BR, SL, SR], [FL, FR, 0, 0, BL, BR, SL, SR])}
        self.ffmpeg(*(word for layout, (given, _) in cases.items() for word in tones(layout, *given)),
                    *(word for at in range(len(cases)) for word in ("-map", at, f"{at}.wav")))
        self.encode(*FRAMES, *(f"--audio={at}.wav" for at in range(len(cases))))
        for track, (layout, (_, expected)) in enumerate(cases.items()):
            self.assertEqual(self.pitches(track, len(expected)), expected, layout)

    def test_a_cut_fades_and_a_loop_does_not(self):
        def level(samples):
            return np.sqrt(2 * np.square(samples).mean())

        tone = np.cos(np.arange(3 * RATE) * 2 * np.pi * 1000 / RATE) / 2
        for name, length in {"long": 3 * RATE, "barely": 2 * RATE + 500, "loop": 2 * RATE}.items():
            self.write_sound(f"{name}.wav", tone[:length])
        self.ffmpeg("-i", "loop.wav", "padded.m4a")
        self.encode(*FRAMES, *(f"--audio={name}" for name in ("long.wav", "barely.wav", "loop.wav",
                                                              "padded.m4a")))
        self.assert_close([level(self.heard(at)[-96:]) for at in range(4)], [0, 0, 0.5, 0.5], 0.07)
        self.encode(*FRAMES, "--audio", "long.wav", "--frames", "5-9")
        heard = self.heard()
        self.assert_close([level(part) for part in (heard[:24], heard[480:-1440], heard[-96:])],
                          [0, 0.5, 0], 0.05)

    def test_any_count_of_channels_up_to_eight_is_heard(self):
        for count in range(2, 10):
            self.write_sound(f"{count}.wav", *[click(2, 1) / 4] * count)
        self.ffmpeg("-i", "3.wav", "-af", "channelmap=0|1|2:2.1", "subwoofer.wav")
        summary = self.encode(*FRAMES, *(f"--audio={name}.wav" for name in [*range(2, 9), "subwoofer"]))
        self.assertEqual([track["channels"] for track in summary["audio"]], [*range(2, 9), 6])
        self.assert_refused(1, "9.wav has 9 channels", *FRAMES, "--audio", "9.wav")

    def test_it_is_interleaved_even_under_a_long_frame(self):
        self.write_sound("a.wav", click(42, 40, 8000), rate=8000)
        self.encode(*FRAMES, "--duration", "3=40.1s", "--audio", "a.wav", "--audio-bitrate", "6k")
        times = [float(packet["pts_time"]) for packet in probe(self.clip)["packets"]]
        self.assertGreater(np.diff(times).min(), -0.008)  # ffmpeg takes the codec's delay off
        self.assert_click(40, 48)

    def test_the_bit_rate_and_the_size_limit_count_the_sound(self):
        self.write_sound("a.wav", np.random.default_rng(1).uniform(-0.5, 0.5, 2 * RATE))
        silent = self.encode(*FRAMES)["bytes"]
        loud = self.encode(*FRAMES, "--audio", "a.wav", "--audio-bitrate", "160k")["bytes"]
        self.assert_close(loud - silent, 40_000, 8000)
        self.assert_refused(1, "the sound alone takes", *FRAMES, "--audio", "a.wav", "--max-size", "8k")

    def test_an_edit_keeps_it(self):
        self.write_sound("a.wav", click(2, 1))
        self.encode(*FRAMES, "--audio", "en:Voice=a.wav", "--event", "bang=10")
        expected = self.clip.read_bytes()
        self.encode(*FRAMES, "--audio", "en:Voice=a.wav")
        self.said("--edit", self.clip, "--event", "bang=10")
        self.assertEqual(self.clip.read_bytes(), expected)

    def test_mkvmerge_finds_no_fault(self):
        self.write_sound("a.wav", click(2, 1))
        self.encode(*FRAMES, "--audio", "en=a.wav", "--audio", "jpn=a.wav")
        found = json.loads(output_of("mkvmerge", "-J", self.clip))
        self.assertEqual((found["warnings"], found["errors"]), ([], []))
        self.assertEqual([track["properties"]["language"] for track in found["tracks"][1:]], ["eng", "jpn"])

    def test_language_elements_follow_matroska(self):
        def elements():
            with self.clip.open("rb") as file:
                leaves = read_leaves(file, {0x18538067, 0x1654AE6B, 0xAE})
                return " ".join({0x22B59C: "", 0x22B59D: "+"}[identifier] + body.decode()
                                for identifier, body in leaves if identifier in (0x22B59C, 0x22B59D))

        self.write_sound("a.wav", click(2, 1))
        sounds = [f"--audio={tag}=a.wav" for tag in ("jpn", "de", "fra", "pt-BR", "zh-Hant", "yue", "jp")]
        self.assertIn("jp is no language", self.said(*FRAMES, *sounds))
        self.assertEqual(elements(), "jpn ger +de fre +fr por +pt-BR chi +zh-Hant und +yue und +jp")
        self.encode(*FRAMES, *sounds[:5], "--web")
        self.assertEqual(elements(), "jpn ger fre por-BR chi")

    def test_mistakes(self):
        self.write_sound("a.wav", click(1, 0.5))
        self.write_sound("empty.wav", np.zeros(0))
        (self.folder / "list.wav").write_text("ffconcat version 1.0\nfile a.wav\n")
        for status, phrase, *options in [
                (1, "as in en=voice.wav", "english=a.wav"), (1, "no such sound file", "frames"),
                (1, "0000.png has no sound", "frames/0000.png"), (1, "list.wav has no sound", "list.wav"),
                (1, "empty.wav has no sound", "empty.wav"),
                (1, "no sound from 1.50 s to 2.00 s", "a.wav", "--frames", "15-"),
                (1, "at most 32 sounds", "a.wav", *["--audio=a.wav"] * 32),
                (1, "one of the sources", "a.wav", "-o", "a.wav"), (2, "expected FILE", "en="),
                (2, "--audio none cannot go", "none", "--audio", "a.wav"),
                (2, "such as 96k", "a.wav", "--audio-bitrate", "96")]:
            with self.subTest(phrase):
                self.assert_refused(status, phrase, *FRAMES, "--audio", *options)
        self.assertFalse(self.clip.exists())

    def test_a_damaged_file_is_refused_and_one_from_a_pipe_is_not(self):
        self.write_sound("a.wav", np.random.default_rng(1).uniform(-0.5, 0.5, 2 * RATE))
        whole = self.ffmpeg("-i", "a.wav", "-f", "flac", "-")
        (self.folder / "a.flac").write_bytes(whole[:len(whole) // 2])
        self.assert_refused(1, "a.flac is damaged", *FRAMES, "--audio", "a.flac")
        for name in ("cut.wav", "cut.aiff"):
            self.ffmpeg("-i", "a.wav", name)
            (self.folder / name).write_bytes((self.folder / name).read_bytes()[:-2000])
            self.assert_refused(1, f"{name} is cut short", *FRAMES, "--audio", name)
        (self.folder / "b.wav").write_bytes(self.ffmpeg("-i", "a.wav", "-t", "1.9", "-f", "wav", "-"))
        self.assertEqual(self.encode(*FRAMES, "--audio", "b.wav")["audio"][0]["duration"], 1.9)


class Videos(SoundTest):
    def setUp(self):
        super().setUp()
        self.write_sound("a.wav", click(2, 1))

    def make(self, name, *options):
        self.ffmpeg(*PICTURES, "-i", "a.wav", *options, name)
        return name

    def test_its_sound_is_kept_by_default(self):
        video = self.make("a.mov", "-c:v", "png", "-c:a", "pcm_s16le")
        self.assertEqual((self.said(video, *FAST, "--quiet", "--audio", "none"), self.tracks()), ("", []))
        self.assertEqual(self.said(video, *FAST, "--quiet"), "")
        self.assert_click(1)
        self.encode(video, *FAST, "--audio", "source", "--frames", "4-")
        self.assert_click(0.6)
        self.assertIn("has no sound for --audio source", self.said(*FRAMES, "--audio", "source"))

    def test_codecs_delays_and_late_starts_keep_it_with_its_frame(self):
        lossless = ["-c:v", "ffv1", "-c:a", "flac"]
        self.make("a.mp4", "-c:v", "libx264", "-c:a", "aac")
        self.make("a.ts", "-c:v", "mpeg2video", "-r", "30", "-c:a", "s302m", "-ac", "2",
                  "-strict", "-2")
        self.make("gap.mkv", *lossless, "-af", "asetpts=PTS+gte(T\\,0.5)*0.4/TB")
        self.ffmpeg(*PICTURES, "-itsoffset", "0.3", "-i", "a.wav", *lossless, "late.mkv")
        self.ffmpeg("-itsoffset", "0.3", *PICTURES, "-i", "a.wav", *lossless, "early.mkv")
        clicks = {"a.mp4": 1, "a.ts": 1, "gap.mkv": 1.4, "late.mkv": 1.3, "early.mkv": 0.7}
        for video, seconds in clicks.items():
            with self.subTest(video):
                channels = self.encode(video, *FAST, "--audio", "source")["audio"][0]["channels"]
                self.assert_close(self.heard(0, channels)[:, 0].argmax(), seconds * RATE, RATE // 1000)

    def test_its_tracks_keep_their_languages(self):
        self.write_sound("b.wav", click(2, 0.5))
        video = self.make("a.mkv", "-i", "b.wav", "-map", "0", "-map", "1", "-map", "2", "-c:v", "ffv1",
                          "-c:a", "flac", "-metadata:s:a:0", "language=eng",
                          "-metadata:s:a:1", "language=jpn", "-metadata:s:a:1", "title=吹き替え")
        self.encode(video, *FAST, "--audio", "source", "--audio", "fr=a.wav")
        self.assertEqual(self.tracks(), [("eng", ""), ("jpn", "吹き替え"), ("fr", "")])
        self.encode(video, *FAST, "--audio", "jpn=source")
        self.assertEqual(self.tracks(), [("jpn", "吹き替え")])
        self.assert_click(0.5)
        self.encode(video, *FAST, "--audio", "ja=source", "--audio", "en-GB=source")
        self.assertEqual(self.tracks(), [("ja", "吹き替え"), ("en-GB", "")])
        self.assert_click(0.5)
        self.assert_refused(1, "eng, jpn:吹き替え, and does not say which is de", video, "--audio", "de=source")

    def test_regions_of_one_language_are_told_apart(self):
        self.write_sound("b.wav", click(2, 0.5))
        output_of("mkvmerge", "-o", "b.mkv", self.make("a.mkv", "-c:v", "ffv1", "-an"), "--language",
                  "0:pt-PT", "a.wav", "--language", "0:pt-BR", "b.wav", cwd=self.folder)
        self.encode("b.mkv", *FAST, "--audio", "por-BR=source", "--audio", "source")
        self.assertEqual([language for language, _ in self.tracks()], ["por-BR", "pt-PT", "pt-BR"])
        self.assert_click(0.5)

    def test_a_track_for_each_speaker_is_one_sound(self):
        def heard(name, layouts, *options):
            inputs = [word for at, layout in enumerate(layouts) for word in tones(layout, 60 + 100 * at)]
            maps = [word for at in range(len(layouts) + 1) for word in ("-map", at)]
            self.ffmpeg(*PICTURES, *inputs, *maps, "-c:a", "pcm_s16le", *options, name)
            return [self.pitches(at, track["channels"])
                    for at, track in enumerate(self.encode(name, *FAST)["audio"])]

        self.assertEqual(heard("a.mov", ["FR", "FL", "FL", "FR", "mono"]), [[160, 60], [260, 360], [460]])
        self.assertEqual(heard("a.mov", ["LFE", "FL", "FR", "FC", "BL", "BR", "DL", "DR"]),
                         [[160, 260, 360, 60, 460, 560], [660, 760]])
        self.assertEqual(heard("a.mxf", ["mono"] * 2, "-r", "25"), [[60, 160]])
        self.assertEqual(heard("a.mkv", ["mono"] * 2), [[60], [160]])
        self.assertEqual(heard("a.mkv", ["mono"] * 2, "-metadata:s:a:0", "title=Left", "-metadata:s:a:1",
                               "title=Right"), [[60, 160]])

    def test_frames_after_its_sound_has_ended_make_a_silent_clip(self):
        video = self.make("a.mov", "-c:v", "png", "-c:a", "pcm_s16le", "-af", "atrim=end=1")
        self.assertEqual(self.encode(video, *FAST, "--frames", "15-")["audio"], [])

    def test_it_is_not_parted_from_its_frames(self):
        video = self.make("a.mov", "-c:v", "png", "-c:a", "pcm_s16le")
        for retiming in (["--fps", "12"], ["--duration", "3=1s"]):
            self.assert_refused(1, "away from its sound", video, *FAST, *retiming)
        self.encode(video, *FAST, "--audio", "source", "--fps", "10", "--duration", "19=1s")
        self.assert_click(1)


class Builds(SoundTest):
    def test_the_settings_file(self):
        for name in ("frames/en.wav", "frames/ja.wav", "other.wav"):
            self.write_sound(name, click(2, 1))
        settings = self.folder / "frames/vsprite.toml"
        for text, expected in [('audio = "en.wav"', [("und", "")]),
                               ('Audio = ["en=en.wav", "ja=ja.wav"]', [("en", ""), ("ja", "")]),
                               ('[audio]\nen = "en.wav"\n"ja:Dub" = "ja.wav"', [("en", ""), ("ja", "Dub")])]:
            settings.write_text(text)
            self.encode(*FRAMES, "--depfile", "clip.d")
            self.assertEqual(self.tracks(), expected)
        self.assertIn("frames/ja.wav", (self.folder / "clip.d").read_text())
        self.encode(*FRAMES, "--audio", "fr=other.wav")
        self.assertEqual(self.tracks(), [("fr", "")])
        for text, phrase in {"audio = true": "expected text", '[audio]\nfps = 24': "fps is under [audio]",
                             '[audio]\nenglish = "en.wav"': "as in en=voice.wav",
                             '[events]\naudio = "en.wav"': "settings go above"}.items():
            settings.write_text(text)
            self.assert_refused(1, phrase, *FRAMES)

    def test_a_batch(self):
        def statuses():
            result = self.run_encoder("--batch", "art", "-o", "clips", "--json", "--quiet", *FAST)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            return {clip["output"]: (clip["status"], len(clip["audio"]))
                    for clip in json.loads(result.stdout)["clips"]}

        self.write_sound("a.wav", click(2, 1))
        for name in ("talk", "mute"):
            shutil.copytree(self.folder / "frames", self.folder / "art" / name)
        self.ffmpeg(*PICTURES, "-i", "a.wav", "-c:v", "png", "art/intro.mov")
        self.ffmpeg("-i", "a.wav", "art/talk/voice.webm")
        (self.folder / "art/vsprite.toml").write_text('fps = 10\naudio = "source"')
        (self.folder / "art/talk/vsprite.toml").write_text('audio = "voice.webm"')
        self.assertEqual(statuses(), {"clips/intro.webm": ("encoded", 1), "clips/mute.webm": ("encoded", 0),
                                      "clips/talk.webm": ("encoded", 1)})
        self.ffmpeg("-i", "a.wav", "-af", "volume=0.5", "art/talk/voice.webm")
        self.assertEqual([status for status, _ in statuses().values()], ["unchanged", "unchanged", "encoded"])
