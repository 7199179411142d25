"""Compiles shaders/ into compiled/, so that no build and no game needs a shader compiler.

    make_shaders.py VKD3D_COMPILER...   as `tools/dev --target sdl3 shaders` runs it
    make_shaders.py --check             fails if compiled/ was made from other text

Each .bin file has every shader in one format: its number and its size, as 32-bit little-endian words, and
then its bytes, padded to a word. pipelines.c knows the numbers.
"""

import hashlib
import itertools
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPILED = HERE / "compiled"
SPRITE, PAIRS, MERGE, RECOLOR, MASKS, SLOT = range(6)
PLAIN, STRAIGHTENS, SEVERAL_PAGES = range(3)
VERTEX_NUMBER = 36
# For each pipeline, the textures that each of its forms reads.
UNITS = {
    SPRITE: {PLAIN: 1, STRAIGHTENS: 1, SEVERAL_PAGES: 8},
    PAIRS: {PLAIN: 1, STRAIGHTENS: 1, SEVERAL_PAGES: 8},
    MERGE: {PLAIN: 4, STRAIGHTENS: 4},
    RECOLOR: {PLAIN: 2, STRAIGHTENS: 2, SEVERAL_PAGES: 8},
    MASKS: {PLAIN: 2, STRAIGHTENS: 2},
    SLOT: {PLAIN: 2},
}


def source(names: list[str], **defines: int) -> str:
    lines = ["#version 450\n", *(f"#define {name} {value}\n" for name, value in defines.items())]
    return "".join(lines + [(HERE / "../../shaders" / name).read_text("utf-8") for name in names])


def shaders() -> Iterator[tuple[int, str, str]]:
    """Numbers, stages and texts. Each variant is a pipeline to make during play, so there are few."""
    # These outputs start with those of the other pipelines.
    yield VERTEX_NUMBER, "vert", source(["prelude.glsl", "sprite.vert"], FRAGMENT=0, PIPELINE=SLOT, EFFECT=0)
    variants = itertools.product(UNITS, (PLAIN, STRAIGHTENS, SEVERAL_PAGES), (0, 1))
    for number, (pipeline, form, linear_light) in enumerate(variants):
        if (pipeline, linear_light) != (SPRITE, 1) and form in UNITS[pipeline]:
            yield number, "frag", source(
                ["prelude.glsl", "merge.glsl", "sprite.frag"], FRAGMENT=1, PIPELINE=pipeline, EFFECT=0,
                UNITS=UNITS[pipeline][form], STRAIGHTENS=int(form == STRAIGHTENS), LINEAR_LIGHT=linear_light)


def compile_shader(stage: str, text: str, vkd3d: list[str]) -> dict[str, bytes]:
    profile = "vs_5_1" if stage == "vert" else "ps_5_1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "glsl").write_text(text, "utf-8")
        for command in (
            ["glslangValidator", "--quiet", "-V", "-S", stage, "glsl", "-o", "plain"],
            ["spirv-opt", "--strip-debug", "--eliminate-dead-functions", "plain", "-o", "spirv"],
            ["spirv-val", "--target-env", "vulkan1.0", "spirv"],
            ["spirv-cross", "plain", "--msl", "--msl-decoration-binding", "--output", "msl"],
            ["spirv-cross", "plain", "--hlsl", "--shader-model", "51", "--output", "hlsl"],
        ):
            subprocess.run(command, cwd=folder, check=True)
        # Unrolled, the search of the shaders that straighten takes 150 kB.
        hlsl = (folder / "hlsl").read_bytes().replace(b" for (", b" [loop] for (")
        subprocess.run([*vkd3d, "-x", "hlsl", "-b", "dxbc-tpf", "-p", profile, "-o", "dxbc"],
                       input=hlsl, cwd=folder, check=True)
        return {kind: (folder / kind).read_bytes() for kind in ("spirv", "msl", "dxbc")}


def main(arguments: list[str]) -> None:
    stamp = COMPILED / "source.sha256"
    digest = hashlib.sha256(repr(list(shaders())).encode()).hexdigest()
    if arguments == ["--check"]:
        if stamp.read_text("utf-8").strip() != digest:
            sys.exit("src/sdl_gpu/compiled is older than shaders/; run: tools/dev --target sdl3 shaders")
        return
    packs: dict[str, bytes] = {}
    for number, stage, text in shaders():
        for kind, code in compile_shader(stage, text, arguments).items():
            entry = struct.pack("<II", number, len(code)) + code + bytes(-len(code) % 4)
            packs[kind] = packs.get(kind, b"") + entry
    for kind, pack in packs.items():
        (COMPILED / f"{kind}.bin").write_bytes(pack)
    stamp.write_text(digest + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
