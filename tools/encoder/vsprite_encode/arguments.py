"""Parse the command line."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from . import __version__
from .settings import OPTION_GROUPS, OPTIONS, REPORT_SUFFIX, Option
from .sidecar import FILE_NAME

EXAMPLES = """examples:
  vsprite-encode walk/ -o walk.webm --fps 24
  vsprite-encode dragon/ -o dragon.webm --event bite=attack+7 --pivot 240,400
  vsprite-encode sheet.png --grid 8x4 -o spark.webm

Exit status: 0 done, 1 bad input or failure, 2 wrong usage."""

TAKES_A_VALUE = {"-o", "--output", "--config", "--report"} | {
    f"--{option.name}" for option in OPTIONS.values() if option.placeholder}
SHORT_OPTIONS = {"-h", "-o", "-q"}


def _converter(option: Option) -> Callable[[str], object]:
    def convert(text: str) -> object:
        try:
            return option.parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from None

    return convert


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vsprite-encode", usage="%(prog)s SOURCE... -o CLIP.webm [options]", epilog=EXAMPLES,
        description="Encode an animation as a WebM clip with transparency.", allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE",
        help="a folder of frames (subfolders become segments), a glob, a pattern with %%04d or ####, "
             "a list of files, an APNG, GIF or WebP, a video, or a sprite sheet")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("-o", "--output", required=True, type=Path, metavar="CLIP.webm", help="the clip to write")
    add("--config", type=Path, metavar="FILE",
        help=f"read settings from it (default: {FILE_NAME} by the frames)")
    add("--report", nargs="?", const=True, type=Path, metavar="FILE.png",
        help=f"draw source, result and difference side by side (default: CLIP{REPORT_SUFFIX})")
    add("--json", action="store_true", help="print the summary as JSON on standard output")
    add("-q", "--quiet", action="store_true", help="print only warnings and errors")
    for title, options in OPTION_GROUPS.items():
        # What is not given stays out of the result, so that a settings file can supply it.
        group = parser.add_argument_group(title, argument_default=argparse.SUPPRESS)
        for option in options:
            if option.placeholder:
                group.add_argument(f"--{option.name}", type=_converter(option), metavar=option.placeholder,
                                   action="append" if option.repeats else "store", help=option.help)
            else:
                group.add_argument(f"--{option.name}", action="store_true", help=option.help)
    return parser


def _protect_dashes(words: list[str]) -> list[str]:
    """Keep argparse from taking `-3,4` or a file named `-walk` for an option."""
    result: list[str] = []
    literal = False
    for word in words:
        dashed = word.startswith("-") and not word.startswith("--") and word not in SHORT_OPTIONS
        if word == "--" and not literal:
            literal = True
        elif dashed and not literal and result and result[-1] in TAKES_A_VALUE:
            result[-1] += f"={word}"
        elif word.startswith("-") and (literal or (dashed and _looks_like_source(word))):
            result.append(os.path.join(os.curdir, word))
        else:
            result.append(word)
    return result


def _looks_like_source(word: str) -> bool:
    return os.path.exists(word) or (not word.startswith("-o") and any(sign in word for sign in "*#%/"))


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = _parser()
    arguments = parser.parse_intermixed_args(_protect_dashes(words))
    if str(arguments.output) == "-" or not arguments.output.name:
        parser.error("-o needs a file's name")
    if arguments.output.suffix.lower() in (".png", ".gif", ".webp", ".mov", ".mp4", ".toml"):
        parser.error(f"the clip is a WebM file, so {arguments.output} would mislead; end its name in .webm")
    if arguments.report is True:
        arguments.report = arguments.output.with_suffix(REPORT_SUFFIX)
    if arguments.report and arguments.report.suffix.lower() != ".png":
        parser.error(f"--report writes a PNG file, so {arguments.report} must end in .png")
    if arguments.report and arguments.report.resolve() == arguments.output.resolve():
        parser.error("--report and -o name the same file")
    return arguments
