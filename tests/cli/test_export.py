import os
import resource
import shutil
import signal
import stat
import subprocess
import time

import numpy as np
from PIL import Image

from cli_support import (FRAMES, HAS_GL, HEIGHT, WIDTH, ProgramTest, command, plain_clip, source_frames,
                         source_planes, tagged_clip)

BACKENDS = ["cpu", "gl", "gles3", "gles2"] if HAS_GL else ["cpu"]
ENDLESS = ",".join(["0-7"] * 20000)


def premultiplied(pixels):
    return np.concatenate([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3:]], axis=-1)


class Pictures(ProgramTest):
    def assert_close(self, got, wanted):
        self.assertEqual(got.shape, wanted.shape)
        np.testing.assert_array_equal(got[..., 3], wanted[..., 3])
        np.testing.assert_allclose(got, wanted, atol=2)

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image, "f4")

    def test_planes_are_exact_in_any_order(self):
        export = ["export", plain_clip(), "--raw", "planes", "-o", "-"]
        self.assertEqual(self.vsprite(*export), source_planes().tobytes())
        self.assertEqual(self.vsprite(*export, "--frames", "7,0,3,3,6-4,1-2"),
                         source_planes()[[7, 0, 3, 3, 6, 5, 4, 1, 2]].tobytes())

    def test_planes_are_whole_when_the_first_frame_follows_the_last(self):
        export = ["export", tagged_clip(), "--raw", "planes", "-o", "-", "--frames"]
        first, last = self.vsprite(*export, "0"), self.vsprite(*export, "7")
        self.assertEqual(self.vsprite(*export, "7,0"), last + first)

    def test_rgba_is_the_whole_canvas_premultiplied(self):
        for backend in BACKENDS:
            with self.subTest(backend):
                raw = self.vsprite("export", tagged_clip(), "--raw=rgba", f"--backend={backend}", "-o", "-")
                self.assert_close(np.frombuffer(raw, "u1").reshape(-1, HEIGHT, WIDTH, 4),
                                  premultiplied(source_frames()))

    def test_pngs_have_straight_alpha_and_their_frames_numbers(self):
        self.vsprite("export", tagged_clip(), "--png", "a/b", "--segment", "run")
        self.assert_files("a", "a/b", *(f"a/b/000{number}.png" for number in range(3, FRAMES)))
        self.assert_close(self.picture("a/b/0006.png"), source_frames()[6])

    def test_a_sheet_is_a_grid_in_reading_order(self):
        frames = source_frames()
        wanted = np.vstack([np.hstack(frames[[7, 0]]), np.hstack([frames[3], np.zeros_like(frames[0])])])
        for backend in BACKENDS:
            with self.subTest(backend):
                self.vsprite("export", tagged_clip(), "--sheet", "s.png", "--frames", "7,0,3",
                             "--backend", backend)
                self.assert_close(self.picture("s.png"), wanted)
        self.vsprite("export", tagged_clip(), "--sheet", "s.png", "--columns", "8")
        self.assert_close(self.picture("s.png"), np.hstack(frames))

    def test_a_build_without_gl_says_so(self):
        program = os.environ["VSPRITE_WITHOUT_GL"]
        self.vsprite("export", plain_clip(), "--png", "a", "--backend", "gl", executable=program, status=1,
                     says="without OpenGL")
        self.assert_files()
        self.vsprite("export", plain_clip(), "--png", "a", executable=program)

    def test_what_the_clip_cannot_give_is_refused_before_any_output(self):
        export = ["export", tagged_clip(), "--sheet", "s.png"]
        self.vsprite(*export, "--frames", "0,8", status=1, says="no frame 8; its frames are 0 to 7")
        self.vsprite(*export, "--frames", "0-99999999999999999999", status=1, says="no frame")
        self.vsprite(*export, "--segment", "fly", status=1, says='no segment "fly"')
        self.vsprite(*export, "--frames", ENDLESS, status=1, says="a sheet of 160000 frames")
        self.assert_files()


class Outputs(ProgramTest):
    def export_planes(self, output, **options):
        return self.vsprite("export", plain_clip(), "--raw", "planes", "-o", output, **options)

    def test_a_damaged_frame_is_named_and_leaves_nothing(self):
        listing = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", "packet=pos",
                                           "-of", "default=nk=1:nw=1", plain_clip()])
        block_header_bytes = 4
        damaged = bytearray(plain_clip().read_bytes())
        damaged[int(listing.split()[5]) + block_header_bytes] = 0
        (self.folder / "bad.webm").write_bytes(damaged)
        (self.folder / "old").write_bytes(b"precious")
        for output in (["--raw", "rgba", "-o", "old"], ["--sheet", "old"], ["--png", "new/er"]):
            self.vsprite("export", "bad.webm", *output, status=1, says="cannot export frame 5")
        self.assert_files("bad.webm", "old")
        self.assertEqual((self.folder / "old").read_bytes(), b"precious")

    def test_the_clip_is_never_overwritten(self):
        clip = self.folder / "0001.png"
        shutil.copy(plain_clip(), clip)
        (self.folder / "link").symlink_to(clip)
        for output in (["--raw", "rgba", "-o", "link"], ["--sheet", "./0001.png"], ["--png", "."]):
            self.vsprite("export", clip, *output, status=1, says="is the clip")
        with clip.open("ab") as appended:
            self.vsprite("export", clip, "--raw", "rgba", "-o", "-", status=1, says="is the clip",
                         stdout=appended)
        self.assert_files("0001.png", "link")
        self.assertEqual(clip.read_bytes(), plain_clip().read_bytes())

    def test_a_replaced_file_keeps_its_permissions_and_its_links(self):
        target = self.folder / "target"
        target.touch(0o600)
        (self.folder / "link").symlink_to("target")
        self.export_planes("link")
        self.assert_files("link", "target")
        self.assertEqual(target.read_bytes(), source_planes().tobytes())
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o600)

    def test_a_pipe_is_written_and_not_replaced(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen(command("export", plain_clip(), "--raw", "planes", "-o", pipe)):
            self.assertEqual(pipe.read_bytes(), source_planes().tobytes())
        self.assertTrue(pipe.is_fifo())

    def test_a_descriptor_by_name_keeps_what_it_held(self):
        with open(self.folder / "log", "ab", buffering=0) as log:
            log.write(b"start")
            self.export_planes("/dev/fd/1", stdout=log)
        self.assertEqual((self.folder / "log").read_bytes(), b"start" + source_planes().tobytes())

    def test_a_place_that_cannot_be_written_is_named(self):
        (self.folder / "file").touch()
        self.export_planes("absent/out", status=1, says="absent/out")
        self.export_planes(".", status=1, says="cannot write .")
        self.vsprite("export", plain_clip(), "--png", "file", status=1, says="file")
        self.assert_files("file")

    def test_a_closed_pipe_is_a_clean_failure(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.export_planes("-", status=1, says="standard output", stdout=writing)
        self.vsprite("info", plain_clip(), status=1, says="standard output", stdout=writing)

    def test_running_out_of_room_leaves_nothing(self):
        clip = plain_clip()
        for output in (["--raw", "rgba", "-o", "out"], ["--sheet", "out"], ["--png", "out"]):
            self.vsprite("export", clip, *output, status=1, says="cannot write out",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        self.assert_files()

    def test_an_interrupt_leaves_nothing(self):
        outputs = {signal.SIGINT: ["--png", "out"], signal.SIGTERM: ["--raw", "rgba", "-o", "out"]}
        for number, output in outputs.items():
            export = command("export", plain_clip(), "--frames", ENDLESS, *output)
            with subprocess.Popen(export, cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                while process.poll() is None and not any(path.is_file() for path in self.folder.rglob("*")):
                    time.sleep(0.01)
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assert_files()
