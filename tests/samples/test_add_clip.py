"""vsprite_add_clip, in a project whose encoder only notes how it was called."""

import json
import os
import subprocess
import sys

from harness import BUILD, ROOT, FolderTest
from PIL import Image

CMAKE = os.environ.get("VSPRITE_CMAKE", "cmake")
SOURCE, OUTPUT = "hero [v2] (final)", "clips (all)/the [hero].webm"
NOTING_ENCODER = """import json, pathlib, sys
with open(pathlib.Path(__file__).with_name("calls"), "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
if pathlib.Path(sys.argv[1], "broken.png").exists():
    sys.exit("broken.png is damaged")
pathlib.Path(sys.argv[3]).write_text("clip")
"""


class AddClip(FolderTest):
    def setUp(self):
        super().setUp()
        self.frames, self.output = self.folder / SOURCE, self.folder / "build" / OUTPUT
        (self.frames / "idle").mkdir(parents=True)
        Image.new("RGBA", (16, 16), "red").save(self.frames / "idle/Run (1).png")
        (self.folder / "encoder.py").write_text(NOTING_ENCODER)
        self.calls = self.folder / "calls"

    def configure(self, arguments, encoder=None, source=SOURCE):
        encoder = encoder or f'"{sys.executable}" "{self.folder}/encoder.py"'
        (self.folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
            project(game NONE)
            set_property(GLOBAL PROPERTY VSPRITE_ENCODER_COMMAND {encoder})
            include("{ROOT}/cmake/VspriteAddClip.cmake")
            add_custom_target(game ALL)
            vsprite_add_clip(hero SOURCE "{source}" OUTPUT "{OUTPUT}" {arguments})
            """)
        subprocess.run([CMAKE, "-S", self.folder, "-B", self.folder / "build"], check=True,
                       capture_output=True)

    def build(self, succeeds=True):
        """Returns the encoder's arguments, or None if it did not run."""
        self.calls.write_text("")
        result = subprocess.run([CMAKE, "--build", self.folder / "build"], capture_output=True, text=True)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout + result.stderr)
        return json.loads(self.calls.read_text() or "null")

    def check_encodes_once(self):
        self.assertIsNotNone(self.build())
        self.assertIsNone(self.build())

    def test_encodes_again_only_when_frames_change(self):
        self.configure("TARGET game")
        self.check_encodes_once()
        for name in ("idle/a[.png", "idle/b;c].png", "idle/d ${e}.png", "vsprite.toml"):
            with self.subTest(name):
                for contents in ("added", "other"):
                    (self.frames / name).write_text(contents)
                    self.assertIsNotNone(self.build())
        for change in (lambda: (self.frames / "idle").rename(self.frames / "walk"),
                       (self.frames / "walk/a[.png").unlink, self.output.unlink):
            change()
            self.check_encodes_once()

        (self.frames / "walk/Run (1).png").touch()
        (self.frames / ".DS_Store").touch()
        self.configure("TARGET game")
        self.assertIsNone(self.build())

    def test_options_and_the_files_that_they_name_count(self):
        self.configure('ALL OPTIONS --event "big (hit)=0"')
        self.assertEqual(self.build(), [str(self.frames), "-o", str(self.output), "--quiet", "--event",
                                        "big (hit)=0"])
        for name, arguments in (("a.toml", "OPTIONS --config a.toml"), ("b.txt", "DEPENDS b.txt"),
                                ("c [1].wav", 'OPTIONS --audio source --audio "en:Voice=c [1].wav"'),
                                ("d=e.wav", "OPTIONS --audio=d=e.wav")):
            (self.folder / name).write_text("first")
            self.configure(f"ALL {arguments}")
            self.check_encodes_once()
            (self.folder / name).write_text("second")
            self.check_encodes_once()

    def test_the_sounds_that_the_settings_name_count(self):
        (self.frames / "vsprite.toml").write_text("""# it's\naudio = ["en=../en.wav", '../ja[.wav']""")
        self.configure("ALL")
        self.check_encodes_once()
        for name in "en.wav", "ja[.wav":
            (self.folder / name).write_text("added")
            self.check_encodes_once()

    def test_an_atlas_counts_its_sheets_and_settings(self):
        (self.frames / "a[1]-0.json").touch()
        self.configure("ALL", source=f"{SOURCE}/a[1]-0.json")
        self.check_encodes_once()
        for name in "a[1]-1.png", "a[1].toml", "vsprite.toml":
            (self.frames / name).write_text("added")
            self.check_encodes_once()
        for name in "a[1]@0.5x.webm", "other.png":
            (self.frames / name).touch()
            self.assertIsNone(self.build())

    def test_is_built_only_when_asked_for(self):
        self.configure("")
        self.assertIsNone(self.build())

    def test_a_failure_stops_each_build_until_it_is_mended(self):
        self.configure("ALL")
        self.build()
        (self.frames / "broken.png").touch()
        self.build(succeeds=False)
        self.build(succeeds=False)
        (self.frames / "broken.png").unlink()
        self.check_encodes_once()

    def test_the_real_encoder_takes_the_call(self):
        self.configure("ALL OPTIONS --preset fast", f'"{BUILD}/bin/vsprite-encode"')
        self.build()
        self.assertIn(b"idle", self.output.read_bytes())
