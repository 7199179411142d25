"""Make one scene's clips for vsprite-bench, and the same frames in each peer's format.

For clip N the scene's folder holds N.webm (vsprite-encode), N.plain.webm (the usual ffmpeg one-liner),
N.hap.mov, and N.sheet.txt with its pages N.sheet.txt.PAGE.png. `solo` also has N.lean.webm.
"""

from __future__ import annotations

import argparse
import hashlib
import itertools
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from vsprite_art import workloads

from sheets import write_sheets

TOOLS = Path(__file__).resolve().parent.parent
STAMP = "vsprite-bench.stamp"
FPS = 30
PLAIN_OPTIONS = ["-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-b:v", "0", "-crf", "30"]
HAP_OPTIONS = ["-c:v", "hap", "-format", "hap_alpha"]
QUICK_FRAMES, QUICK_SHRINK, QUICK_CLIPS = 12, 4, 2

Frames = list[Image.Image]


def resized(frames: Frames, size: tuple[int, int]) -> Frames:
    return [frame.convert("RGBa").resize(size, Image.LANCZOS).convert("RGBA") for frame in frames]


def cropped_to_bounds(frames: Frames) -> Frames:
    left, top, right, bottom = zip(*filter(None, (frame.getchannel("A").getbbox() for frame in frames)))
    return [frame.crop((min(left), min(top), max(right), max(bottom))) for frame in frames]


def recoloured(frame: Image.Image, turns: float) -> Image.Image:
    """Turns the hue, which leaves greys, and so the shadow and the clear pixels, as they are."""
    if turns == 0:
        return frame
    hue, saturation, value = frame.convert("RGB").convert("HSV").split()
    turned = hue.point([(level + round(256 * turns)) % 256 for level in range(256)])
    result = Image.merge("HSV", (turned, saturation, value)).convert("RGB")
    result.putalpha(frame.getchannel("A"))
    return result


def clips_of(scene: str, quick: bool) -> Iterator[Frames]:
    art = workloads.attack() if scene == "solo" else workloads.creature()
    frames = list(itertools.islice(art, QUICK_FRAMES if quick else None))
    if scene == "crowd":
        frames = resized(cropped_to_bounds(frames[::2]), (256, 256))
    count = {"solo": 1, "battle": 4, "crowd": 8}[scene]
    if quick:
        frames = resized(frames, (frames[0].width // QUICK_SHRINK, frames[0].height // QUICK_SHRINK))
        count = min(count, QUICK_CLIPS)
    for number in range(count):
        yield [recoloured(frame, number / count) for frame in frames]


def write_clip(scene: str, frames: Frames, stem: Path, encoder: Path) -> None:
    write_sheets(frames, Path(f"{stem}.sheet.txt"))
    with tempfile.TemporaryDirectory() as pictures:
        for number, frame in enumerate(frames):
            frame.save(Path(pictures, f"{number:04}.png"), compress_level=1)
        encode = [str(encoder), pictures, "--quiet", "--fps", str(FPS)]
        if scene == "battle":
            half = len(frames) // 2
            encode += ["--segment", f"first=0-{half - 1}", "--segment", f"second={half}-{len(frames) - 1}"]
        ffmpeg = ["ffmpeg", "-nostdin", "-v", "error", "-framerate", str(FPS), "-i", "%04d.png"]
        commands = [[*encode, "-o", f"{stem}.webm"],
                    [*ffmpeg, *PLAIN_OPTIONS, f"file:{stem}.plain.webm"],
                    [*ffmpeg, *HAP_OPTIONS, f"file:{stem}.hap.mov"]]
        if scene == "solo":
            commands.append([*encode, "--preset", "lean", "-o", f"{stem}.lean.webm"])
        for command in commands:
            subprocess.run(command, cwd=pictures, stdout=sys.stderr, check=True)


def fingerprint() -> str:
    """Changes with the code that decides what is in the files."""
    sources = [*sorted(TOOLS.glob("encoder/vsprite_encode/*.py")), TOOLS / "art/vsprite_art/workloads.py",
               TOOLS / "bench/make_data.py", TOOLS / "bench/sheets.py"]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def say(message: str) -> None:
    print(f"vsprite-bench: {message}", file=sys.stderr, flush=True)


def make_scene(scene: str, quick: bool, folder: Path, encoder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".making-") as scratch:
        staged = Path(scratch, scene)
        staged.mkdir()
        for number, frames in enumerate(clips_of(scene, quick)):
            say(f"encoding clip {number} of {scene}")
            write_clip(scene, frames, staged / str(number), encoder)
        (staged / STAMP).write_text(fingerprint(), encoding="ascii")
        if folder.exists():
            shutil.rmtree(folder)
        staged.rename(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=["solo", "battle", "crowd"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("encoder", type=Path, help="the vsprite-encode program")
    parser.add_argument("--quick", action="store_true", help="a few tiny clips")
    parser.add_argument("--remake", action="store_true", help="replace the files that are there")
    arguments = parser.parse_args()
    folder, stamp = arguments.folder.absolute(), arguments.folder / STAMP
    try:
        if folder.exists() and not stamp.exists():
            say(f"{folder} is not the benchmark's; name another place with --data")
            return 1
        if arguments.remake or not stamp.exists():
            say(f"making the files of {arguments.scene} in {folder}, which are kept for later runs")
            make_scene(arguments.scene, arguments.quick, folder, arguments.encoder.absolute())
        elif stamp.read_text(encoding="ascii") != fingerprint():
            say(f"warning: the encoder or the art has changed since {folder} was made; pass --remake")
    except subprocess.CalledProcessError as error:
        say(f"{Path(error.cmd[0]).name} failed with status {error.returncode}")
        return 1
    except OSError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
