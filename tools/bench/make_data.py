"""Make one scene's clips for vsprite-bench, and the same frames in each peer's format.

For clip N the scene's folder holds N.plain.webm (the usual ffmpeg one-liner), and N.webm, which
vsprite-encode brings to the same PSNR with its defaults. A scene that is drawn also has N.hap.mov, and
N.sheet.txt with its pages N.sheet.txt.PAGE.png. `solo` has N.half.webm too, at half density and the default
quality. For each kind of file that has a row, options.SUFFIX says how it was encoded.
"""

from __future__ import annotations

import argparse
import hashlib
import itertools
import json
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from vsprite_art import workloads

from cinema import cinema
from crisp import crisp
from sheets import write_sheets

TOOLS = Path(__file__).resolve().parent.parent
STAMP = "vsprite-bench.stamp"
FPS = 30
PLAIN_OPTIONS = ["-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-b:v", "0", "-crf", "30"]
HAP_OPTIONS = ["-c:v", "hap", "-format", "hap_alpha"]
QUICK_FRAMES, QUICK_SHRINK, QUICK_CLIPS = 12, 4, 2
CINEMA_CLIPS = (((1920, 1080), 46), ((3840, 2160), 16))  # each one's size and frames
QUICK_CINEMA_CLIPS = (((192, 108), 6), ((384, 216), 4))

Frames = list[Image.Image]


class Scene(NamedTuple):
    art: Callable[[], Iterator[Image.Image]]
    clips: int


SCENES = {
    "solo": Scene(workloads.attack, 1),
    "crisp": Scene(crisp, 1),
    "battle": Scene(workloads.creature, 4),
    "crowd": Scene(workloads.creature, 8),
}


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
    if scene == "cinema":
        yield from (cinema(size, count) for size, count in (QUICK_CINEMA_CLIPS if quick else CINEMA_CLIPS))
        return
    frames = list(itertools.islice(SCENES[scene].art(), QUICK_FRAMES if quick else None))
    if scene == "crowd":
        frames = resized(cropped_to_bounds(frames[::2]), (256, 256))
    count = SCENES[scene].clips
    if quick:
        frames = resized(frames, (frames[0].width // QUICK_SHRINK, frames[0].height // QUICK_SHRINK))
        count = min(count, QUICK_CLIPS)
    for number in range(count):
        yield [recoloured(frame, number / count) for frame in frames]


def psnr_of(clip: Path, frames: Frames, programs: Path) -> float:
    """By vsprite-encode's measure, and as vsprite shows it: with the best chroma filter of any contender."""
    squared = visible = 0.0
    command = [str(programs / "vsprite"), "export", str(clip), "--raw", "rgba", "-o", "-"]
    played = np.frombuffer(subprocess.check_output(command), np.uint8).reshape(len(frames), -1, 4)
    for shown, frame in zip(played, frames):
        source = np.asarray(frame, np.float32).reshape(-1, 4)
        source[:, :3] *= source[:, 3:] / 255
        error = shown - source
        squared += float(np.square(error[:, :3]).sum() + np.square(error[:, :3] - error[:, 3:]).sum()) / 6
        visible += np.count_nonzero(source[:, 3])
    return 10 * math.log10(255**2 * visible / squared)


def write_with_ffmpeg(pictures: str, stem: Path, suffix: str, options: list[str]) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-framerate", str(FPS), "-i", "%04d.png", *options,
                    f"file:{stem}{suffix}"], cwd=pictures, stdout=sys.stderr, check=True)
    stem.with_name(f"options{suffix}").write_text(" ".join(options), encoding="ascii")


def write_clip(scene: str, frames: Frames, stem: Path, encoder: Path) -> None:
    with tempfile.TemporaryDirectory() as pictures:
        for number, frame in enumerate(frames):
            frame.save(Path(pictures, f"{number:04}.png"), compress_level=1)
        if scene != "cinema":
            write_sheets(frames, Path(f"{stem}.sheet.txt"))
            write_with_ffmpeg(pictures, stem, ".hap.mov", HAP_OPTIONS)
        write_with_ffmpeg(pictures, stem, ".plain.webm", PLAIN_OPTIONS)
        psnr = math.ceil(100 * psnr_of(Path(f"{stem}.plain.webm"), frames, encoder.parent)) / 100
        encode = [str(encoder), pictures, "--json", "--quiet", "--fps", str(FPS)]
        if scene == "battle":
            half = len(frames) // 2
            encode += ["--segment", f"first=0-{half - 1}", "--segment", f"second={half}-{len(frames) - 1}"]
        summary = subprocess.check_output([*encode, "--psnr", str(psnr), "-o", f"{stem}.webm"])
        density = json.loads(summary)["density"]
        said = f"{psnr:g} (density {density:.2g})" if scene in ("solo", "crisp") else "as ffmpeg's"
        stem.with_name("options.webm").write_text(f"--psnr {said}", encoding="ascii")
        if scene == "solo":
            subprocess.check_output([*encode, "--density", "0.5", "-o", f"{stem}.half.webm"])


def fingerprint() -> str:
    """Changes with the code that decides what is in the files."""
    sources = [*sorted(TOOLS.glob("encoder/vsprite_encode/**/*.py")),
               *sorted(TOOLS.glob("encoder/**/*.[ch]")), TOOLS / "art/vsprite_art/workloads.py",
               *(TOOLS / "bench" / name for name in ("make_data.py", "sheets.py", "crisp.py", "cinema.py"))]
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
    parser.add_argument("scene", choices=[*SCENES, "cinema"])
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
