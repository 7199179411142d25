import json
import re
import resource
import shutil
import unittest

from cli_support import EVENT, FRAMES, HEIGHT, SANITIZED, WIDTH, ProgramTest, plain_clip, tagged_clip


class Usage(ProgramTest):
    def test_help_and_version_go_to_standard_output(self):
        self.assertIn(b"vsprite export CLIP", self.vsprite("--help"))
        self.assertIn(b"--sheet", self.vsprite("export", "-h"))
        self.assertRegex(self.vsprite("--version"), rb"^vsprite \d+\.\d+\.\d+\n$")

    def test_wrong_usage_gets_status_2_and_its_cause(self):
        cases = {
            "": "needs a command",
            "play a": 'no command "play"',
            "info": "needs a clip",
            "info a b": "one clip",
            "info a --js": "no option --js",
            "info a --json=1": "takes no value",
            "info a --png b": "vsprite export",
            "info a --max-frames 0": "from 1 to",
            "info a --snap-alpha 128": "from 0 to 127",
            "info a --max-file-bytes 99999999999999999999": "whole number",
            "export a": "exactly one of",
            "export a --png b --sheet c": "exactly one of",
            "export a --png": "needs a value",
            "export a --png --strict": "needs a value",
            "export a --png b -o c": "-o goes with --raw",
            "export a --png b --columns 2": "--columns goes with --sheet",
            "export a --png b --frames 1 --segment c": "not both",
            "export a --png b --backend gles": "cpu|gl|gles3|gles2",
            "export a --raw rgba": "needs -o",
            "export a --raw yuv -o -": "planes|rgba",
            **{f"export a --png b --frames={bad}": "--frames" for bad in ("", "1,", ",1", "-1", "1-", "2x")},
        }
        for line, cause in cases.items():
            with self.subTest(line):
                self.assertEqual(self.vsprite(*line.split(), status=2, says=cause), b"")

    def test_two_dashes_end_the_options(self):
        shutil.copy(plain_clip(), self.folder / "--json")
        self.assertIn(b"75x41", self.vsprite("info", "--", "--json"))


class Info(ProgramTest):
    def info(self, clip, *options):
        return json.loads(self.vsprite("info", clip, "--json", *options))

    def test_json_describes_another_tools_clip(self):
        info = self.info(plain_clip())
        self.assertIsInstance(info.pop("lean"), bool)
        self.assertEqual(info, {
            "codec": "vp9", "width": WIDTH, "height": HEIGHT, "display_width": WIDTH,
            "display_height": HEIGHT, "trim": {"x": 0, "y": 0, "width": WIDTH, "height": HEIGHT},
            "stored_width": WIDTH, "stored_height": HEIGHT,
            "pivot": {"x": WIDTH / 2, "y": HEIGHT / 2}, "frames": FRAMES, "duration": 0.32,
            "frame_rate": {"numerator": 25, "denominator": 1}, "has_alpha": True, "premultiplied": False,
            "alpha_snap": {"low": 0, "high": 255},
            "has_light": False,
            "points": [], "boxes": [], "audio": [], "subtitles": [], "masks": [], "slots": [],
            "truncated": False, "format_version": 0, "seek_points": [0, 4], "segments": [], "events": []})

    def test_json_has_what_the_encoder_was_told(self):
        info = self.info(tagged_clip())
        self.assertEqual(info["segments"], [{"name": "idle", "first_frame": 0, "frame_count": 3, "loops": 0},
                                            {"name": "run", "first_frame": 3, "frame_count": 5, "loops": 0}])
        self.assertEqual(info["events"], [{"name": EVENT, "frame": 5}])
        self.assertEqual(info["pivot"], {"x": 30, "y": 40})
        self.assertEqual((info["width"], info["format_version"]), (WIDTH, 1))
        self.assertLess(info["trim"]["height"], HEIGHT)

    def test_any_bytes_in_a_name_stay_text(self):
        clip = self.folder / "odd.webm"
        clip.write_bytes(tagged_clip().read_bytes().replace(b"idle", b"\x1b[\xff\n"))
        self.assertEqual(len(self.info(clip)["segments"]), 2)
        text = self.vsprite("info", clip).decode()
        self.assertIsNone(re.search("[\0-\t\v-\x1f]", text))
        self.assertIn('"run", frames 3 to 7', text)

    def test_snap_alpha_is_passed_on(self):
        self.assertEqual(self.info(plain_clip(), "--snap-alpha=4")["alpha_snap"], {"low": 4, "high": 251})

    def test_a_cut_file_warns_and_strict_refuses_it(self):
        whole = plain_clip().read_bytes()
        (self.folder / "cut.webm").write_bytes(whole[:len(whole) * 2 // 3])
        info = json.loads(self.vsprite("info", "cut.webm", "--json", says="warning"))
        self.assertEqual((info["truncated"], info["frames"]), (True, 5))
        self.vsprite("info", "cut.webm", "--strict", status=1, says="cut.webm")

    def test_what_is_no_clip_gets_status_1_and_is_named(self):
        (self.folder / "still.webm").write_bytes(b"GIF89a" + bytes(100))
        self.vsprite("info", "still.webm", status=1, says="GIF")
        self.vsprite("info", "absent.webm", status=1, says="absent.webm")

    def test_each_limit_has_a_flag(self):
        for flag in ("file-bytes", "dimension", "frames", "nesting", "metadata-bytes"):
            with self.subTest(flag):
                self.vsprite("info", tagged_clip(), f"--max-{flag}=2", status=1, says=flag.replace("-", "_"))
                self.vsprite("info", tagged_clip(), f"--max-{flag}=100000")

    @unittest.skipIf(SANITIZED, "sanitizers reserve terabytes of addresses")
    def test_a_refusal_fits_in_256_mib(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

        with open(self.folder / "huge.webm", "wb") as huge:
            huge.write(plain_clip().read_bytes())
            huge.truncate(600 << 20)
        self.vsprite("export", "huge.webm", "--png", "out", status=1, says="limit", preexec_fn=cap)
