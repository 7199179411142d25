"""Subtitles, from the files and videos that people have to the text that the library gives."""

import json
import shutil
import subprocess
import unittest

import numpy as np
from support import PROGRAMS, EncoderTest, balls, output_of, probe
from vsprite_encode.base.errors import EncodeError
from vsprite_encode.sources.cue_files import read_cues

FAST = ["--preset", "fast", "--density", "1"]
SRT = ("1\n00:00:00,200 --> 00:00:00,600\nWho goes there?\n\n"
       "2\n00:00:01,000 --> 00:00:01,500\n誰だ？\n42\n")
CUES = [(0.2, 0.6, "Who goes there?"), (1.0, 1.5, "誰だ？\n42")]
OTHER = "1\n00:00:00,100 --> 00:00:00,900\nHalt!\n"


class SubtitlesTest(EncoderTest):
    def save(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return name

    def tracks(self, *options, clip=None):
        """By language, as the library reads them."""
        command = [PROGRAMS / "vsprite", "info", clip or self.clip, "--json", "--strict", *options]
        result = subprocess.run(command, capture_output=True)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return {track["language"]: [tuple(cue.values()) for cue in track["cues"]]
                for track in json.loads(result.stdout)["subtitles"]}

    def frames(self):
        """Two seconds."""
        return [self.write_frames(balls(20)), "--fps", "10", *FAST]

    def edit(self, *arguments):
        result = self.run_encoder("--edit", self.clip, *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)


class Files(SubtitlesTest):
    def cues(self, text, encoding="utf-8"):
        return [(float(cue.start), float(cue.end), cue.text)
                for cue in read_cues(self.folder / self.save("a.srt", text, encoding))]

    def test_every_way_of_saving_gives_the_same_cues(self):
        webvtt = ("WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE 1\n00:01 -> x\n\n"
                  "guard\n00:00.200 --> 00:00.600 align:left\n \nWho goes there?\n\nNOTE check\nthis\n\n"
                  "00:00:01.000 --> 00:00:01.500\n誰だ？\n42\n\nNOTE the end")
        first, second = SRT.split("\n\n")
        for text in (SRT, webvtt, SRT.replace("\n", "\r\n"), SRT.replace("\n", "\r"), SRT.strip(),
                     SRT.replace("\n\n", "\n"), SRT.replace("\n", "\n\n"), SRT.replace("\n", " \n"),
                     SRT.replace(",", "."), SRT.replace(",", ":"), SRT.replace(" --> ", "->"),
                     SRT.replace("-->", "\u2013>"), SRT.replace("00:00:0", "0:0:"), SRT.replace("00\n", "\n"),
                     SRT.replace("1\n", "").replace("\n2\n", "\n"), f"Scene 4\n\n{SRT}\n\n\x1a",
                     SRT.replace("\n", "\r\r\n"), webvtt.replace("\n", "\r"),
                     SRT.replace(":", ": "), SRT.replace(":", "\uff1a").replace(",", "\uff0c"),
                     SRT.replace("\n0", "\n\u200f0").replace("\n2", "\n\u200f2"),
                     f"{second}\n\ufeff{first}", SRT.replace("600", "600 X1:40 X2:600 Y1:20 Y2:50")):
            for encoding in ("utf-8", "utf-8-sig", "utf-16"):
                self.assertEqual(self.cues(text, encoding), CUES, text)

    def test_a_slip_names_its_line(self):
        for old, new, cause in [
                ("01,500", "00,500", "ends before"), ("01,500", "61,500", "over 59"),
                ("01,000 -->", "O1,000 -->", "two times"), (" --> 00:00:01,500", "", "two times"),
                ("--> 00:00:01", "- 00:00:01", "two times"), ("01,500", "01:12", "two times"),
                ("01,500\n", "01,500 ", "two times"), ("2\n00:00:01", "\n2 00:00:01", "two times"),
                ("00:00:01", "00.00.01", "two times")]:
            with self.assertRaisesRegex(EncodeError, f"a.srt, line 6: .*{cause}"):
                self.cues(SRT.replace(old, new))

    def test_a_cue_may_tell_the_time(self):
        for text in ("9:00→17:00", "Open\n9:00→17:00", "12:30 → lunch", "Left:\n00:00:10.5", "1.2.3 → 1.2.4"):
            for start in ("", "WEBVTT\n\n"):
                self.assertEqual(self.cues(start + OTHER.replace("Halt!", text)), [(0.1, 0.9, text)])

    def test_other_files_are_refused(self):
        for text, encoding, cause in [
                ("", "utf-8", "no subtitles"), ("[Script Info]\n", "utf-8", "no subtitles"),
                (SRT, "shift_jis", "not UTF-8"), (" " * 9_000_000, "utf-8", "too large")]:
            with self.assertRaisesRegex(EncodeError, cause):
                self.cues(text, encoding)

    def test_markup_goes_and_text_stays(self):
        text = ('{\\an8}<I>Tom</I> & <font color="red">Jerry</font>&hellip; &amp;lt; &nope;\n'
                "1 < 2 --> press <Enter> {now}<br><v Ann><ruby>竜<rt>りゅう</rt></ruby> <script>")
        self.encode(*self.frames(), "--subtitles", self.save("a.srt", OTHER.replace("Halt!", text)))
        self.assertEqual(self.tracks(), {"und": [
            (0.1, 0.9, "Tom & Jerry… &lt; &nope;\n1 < 2 --> press <Enter> {now}\n竜 <script>")]})
        self.assertIn("<i>Tom</i> &amp; Jerry… &amp;lt; &amp;nope;\n1 &lt; 2 --&gt; press &lt;Enter&gt;",
                      self.ffmpeg("-i", self.clip, "-map", "0:s", "-c", "copy", "-f", "webvtt", "-").decode())


class Encoding(SubtitlesTest):
    def test_they_are_standard_tracks(self):
        summary = self.encode(*self.frames(), "--subtitles", f"ja={self.save('a.srt', SRT)}",
                              "--subtitles", f"pt_br:SDH={self.save('b.srt', OTHER)}")
        self.assertEqual(summary["subtitles"], [
            {"name": "", "language": "ja", "cue_count": 2, "default": True},
            {"name": "SDH", "language": "pt-BR", "cue_count": 1, "default": False}])
        self.assertEqual(summary["bytes"], self.clip.stat().st_size)
        self.assertEqual(self.tracks(), {"ja": CUES, "pt-BR": [(0.1, 0.9, "Halt!")]})
        found = probe(self.clip)
        self.assertEqual([(each["codec_name"], each["tags"]["language"]) for each in found["streams"][1:]],
                         [("webvtt", "jpn"), ("webvtt", "por")])
        times = [packet["pts"] for packet in found["packets"]]
        self.assertEqual(times, sorted(times))
        srt = self.ffmpeg("-i", self.clip, "-map", "0:s:0", "-f", "srt", "-").decode()
        self.assertEqual(srt.split(), SRT.split())

    def test_a_file_is_cut_with_the_frames(self):
        self.encode(*self.frames(), "--frames", "4-11", "--subtitles", self.save("a.srt", SRT))
        self.assertEqual(self.tracks(), {"und": [(0, 0.2, CUES[0][2]), (0.6, 0.8, CUES[1][2])]})

    def test_mistakes(self):
        frames, name = self.frames(), self.save("a.srt", SRT)
        self.assert_refused(1, "no such subtitle file", *frames, "--subtitles", "en=b.srt")
        self.assert_refused(1, "language of other subtitles", *frames, "--subtitles", f"en={name}",
                            "--subtitles", f"eng={self.save('b.srt', OTHER)}")
        self.assert_refused(1, "start at 3600.20 s", *frames, "--subtitles",
                            self.save("c.srt", SRT.replace("00:00:0", "01:00:0")))
        heap = "".join(f"00:00:00,{at:03} --> 00:00:02,000\nall at once\n\n" for at in range(999))
        self.assert_refused(1, "over the limit", *frames, "--subtitles", self.save("d.srt", heap))
        result = self.run_encoder(*frames, "--fps", "25", "--subtitles", name, "-o", self.clip)
        self.assertIn("1 cue after the last frame", result.stderr)

    def test_max_size_counts_them(self):
        text = "".join(f"00:00:01,{at:03} --> 00:00:01,{at + 9:03}\n{'word ' * 16}\n\n"
                       for at in range(0, 200, 10))
        options = [*self.frames(), "--quality", "100", "--subtitles", self.save("a.srt", text)]
        limit = self.encode(*options)["bytes"] - 100
        self.encode(*options, "--max-size", limit)
        self.assertLessEqual(self.clip.stat().st_size, limit)

    def test_a_cue_late_in_a_long_hold(self):
        frames = [*self.frames(), "--duration", "0=100s"]
        self.encode(*frames)
        bare = self.clip.read_bytes()
        self.encode(*frames, "--subtitles", self.save("a.srt", OTHER.replace("00:00:0", "00:01:1")))
        self.assertEqual(self.tracks(), {"und": [(70.1, 70.9, "Halt!")]})
        self.edit("--subtitles", "none")
        self.assertEqual(self.clip.read_bytes(), bare)

    def test_a_stored_index_has_them_all(self):
        noise = np.random.default_rng(1).integers(0, 256, (20, 128, 160, 4), np.uint8)
        self.encode(self.write_frames(noise), "--fps", "10", "--lossless", "--preset", "fast")
        bare = self.clip.read_bytes()
        planes = output_of(PROGRAMS / "vsprite", "export", self.clip, "--raw", "planes", "-o", "-")
        self.edit("--subtitles", f"ja={self.save('a.srt', SRT)}")
        data = self.clip.read_bytes()
        self.assertEqual(output_of(PROGRAMS / "vsprite", "export", self.clip, "--stream", "--raw", "planes",
                                   "-o", "-"), planes)
        # Only a scan would see the change to the late cue's own block.
        at = data.rindex("誰".encode())
        (self.folder / "changed.webm").write_bytes(data[:at] + b"???" + data[at + 3:])
        self.assertEqual(self.tracks("--stream", clip=self.folder / "changed.webm"), {"ja": CUES})
        self.assertEqual(self.tracks(), {"ja": CUES})
        self.edit("--remove-subtitles", "jpn")
        self.assertEqual(self.clip.read_bytes(), bare)

    def test_an_edit_changes_only_its_language(self):
        self.encode(*self.frames(), "--web", "--subtitles", f"en={self.save('a.srt', SRT)}",
                    "--subtitles", "ja=a.srt")
        self.edit("--event", "hit=3")
        self.edit("--subtitles", "de=a.srt", "--subtitles", f"en={self.save('b.srt', OTHER)}")
        self.assertEqual(list(self.tracks().items()),
                         [("eng", [(0.1, 0.9, "Halt!")]), ("jpn", CUES), ("ger", CUES)])

    def test_a_batch_follows_the_file_and_keeps_edits(self):
        def batch():
            result = self.run_encoder("--batch", "art", "-o", "out", "--json", "--depfile", "out.d", *FAST)
            return json.loads(result.stdout)["clips"][0]

        self.write_frames(balls(20), "art/intro")
        self.clip = self.folder / "out/intro.webm"
        self.save("art/intro/vsprite.toml", 'fps = 10\n[subtitles]\nja = "ja.srt"\n')
        self.save("art/intro/ja.srt", OTHER)
        self.assertEqual([batch()["status"], batch()["status"]], ["encoded", "unchanged"])
        self.assertIn("ja.srt", (self.folder / "out.d").read_text())
        self.save("art/intro/ja.srt", SRT)
        self.assertTrue(batch()["reused"])
        self.edit("--subtitles", "en=art/intro/ja.srt")
        self.write("art/intro/0000.png", balls(3)[2])
        self.assertEqual(batch()["status"], "encoded")
        self.assertEqual(self.tracks(), {"ja": CUES, "en": CUES})
        self.save("art/intro/ja.srt", OTHER)
        self.assertIn("changed both by --edit and in the source", batch()["error"])


class Videos(SubtitlesTest):
    def video(self, name, codec, *options, text=SRT, video="mpeg4"):
        frames = self.write_frames(balls(20)) / "%04d.png"
        self.ffmpeg("-r", "10", "-i", frames, "-i", self.save("own.txt", text),
                    "-c:v", video, "-c:s", codec, "-metadata:s:s", "language=jpn", *options, name)
        return name

    def test_their_own_are_kept(self):
        for name, codec, *options in [("a.mkv", "srt", "-output_ts_offset", "7"), ("b.mkv", "ass"),
                                      ("c.mp4", "mov_text"), ("d.mkv", "webvtt")]:
            self.encode(self.video(name, codec, *options), *FAST)
            self.assertEqual(self.tracks(), {"jpn": CUES}, name)

    def test_a_script_gives_its_words_and_not_its_drawings(self):
        line = "Dialogue: 0,0:00:00.10,0:00:00.90,Default,,0,0,0,,"
        script = ("[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
                  "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
                  f"{line}{{\\pos(1,2)\\p1}}m 0 0 l 9 9\n{line}{{\\i1}}One,{{a note}}\\Ntwo\\h<3\n")
        self.encode(self.video("a.mkv", "copy", text=script), *FAST)
        self.assertEqual(self.tracks(), {"jpn": [(0.1, 0.9, "One,\ntwo\u00a0<3")]})

    def test_files_add_to_them_or_replace_them(self):
        video, other = self.video("a.mkv", "srt"), [(0.1, 0.9, "Halt!")]
        for given, wanted in [(["en=b.srt"], {"en": other, "jpn": CUES}), (["ja=b.srt"], {"ja": other}),
                              (["none"], {}), (["ko=source"], {"ko": CUES})]:
            self.save("b.srt", OTHER)
            self.encode(video, *FAST, "--subtitles", *given)
            self.assertEqual(self.tracks(), wanted)

    def test_they_stay_with_their_frames(self):
        self.encode(self.video("a.mkv", "srt"), *FAST, "--frames", "4-", "--fps", "5", "--duration", "0=1s")
        self.assertEqual(self.tracks(), {"jpn": [(0, 1.2, CUES[0][2]), (2, 3, CUES[1][2])]})

    def test_pictures_are_left_out_with_a_warning(self):
        path = self.folder / self.video("a.mkv", "srt")
        path.write_bytes(path.read_bytes().replace(b"S_TEXT/UTF8", b"S_HDMV/PGS\0"))
        self.assertIn("are pictures", self.run_encoder(path, *FAST, "-o", self.clip).stderr)
        self.assertEqual(self.tracks(), {})

    def test_the_library_reads_what_ffmpeg_writes(self):
        for name, codec in [("a.webm", "webvtt"), ("b.mkv", "srt"), ("c.mkv", "ass")]:
            self.video(name, codec, "-auto-alt-ref", "0", text=SRT.replace("goes", "<i>goes</i>"),
                       video="libvpx")
            self.assertEqual(self.tracks(clip=self.folder / name), {"jpn": CUES}, name)

    @unittest.skipUnless(shutil.which("mkvmerge"), "needs mkvmerge")
    def test_the_library_reads_what_mkvmerge_writes(self):
        self.encode(*self.frames())
        output_of("mkvmerge", "-o", "a.mkv", self.clip, "--sub-charset", "0:utf-8", "--language", "0:ja",
                  self.save("a.srt", SRT), "--language", "0:en",
                  self.save("a.vtt", "WEBVTT\n\nid\n00:00.100 --> 00:00.900 line:0\n<v Al>1 &lt; 2\n"),
                  cwd=self.folder)
        self.clip = self.folder / "a.mkv"
        wanted = {"ja": CUES, "en": [(0.1, 0.9, "1 < 2")]}
        self.assertEqual(self.tracks(), wanted)
        self.edit("--subtitles", "de=a.srt")
        self.assertEqual(self.tracks(), wanted | {"de": CUES})
