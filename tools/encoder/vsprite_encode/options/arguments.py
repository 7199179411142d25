"""Parse the command line."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import __version__
from . import values
from .settings import OPTION_GROUPS, OPTIONS, REPORT_SUFFIX
from .sidecar import FILE_NAME

USAGE = """%(prog)s SOURCE... -o CLIP.webm [options]
       %(prog)s --batch FOLDER -o FOLDER [options]
       %(prog)s --edit CLIP.webm [--event ...] [--segment ...] [--pivot ...]"""
EXAMPLES = """examples:
  vsprite-encode walk/ -o walk.webm --fps 24
  vsprite-encode dragon/ -o dragon.webm --event bite=attack+7 --pivot 240,400
  vsprite-encode sheet.png --grid 8x4 -o spark.webm
  vsprite-encode hero.json -o hero.webm --pivot bottom
  vsprite-encode intro/ -o intro.webm --audio en=intro_en.wav --audio ja=intro_ja.wav
  vsprite-encode --batch art/ -o clips/
  vsprite-encode --edit dragon.webm --event bite=attack+8

Exit status: 0 done, 1 bad input or failure, 2 wrong usage."""

EDITABLE = {"segment", "event", "pivot", "point", "box", "slot", "cover", "track", "skip_column", "loops",
            "subtitles"}
MARKER_KINDS = ("event", "segment", "point", "box", "slot", "subtitles")
TAKES_A_VALUE = {"-o", "--output", "--config", "--report", "--inherit", "--depfile", "--batch", "--edit",
                 "--jobs", "--densities", "--save-settings",
                 *(f"--remove-{kind}" for kind in MARKER_KINDS)} | {
    f"--{option.name}" for option in OPTIONS.values() if option.placeholder}
SOURCE_SUFFIXES = (".png", ".gif", ".webp", ".exr", ".mov", ".mp4", ".toml", ".json", ".xml", ".plist",
                   ".atlas", ".srt", ".vtt")
SHORT_OPTIONS = {"-h", "-o", "-q"}


def _converter(parse: Callable[[str], object]) -> Callable[[str], object]:
    def convert(text: str) -> object:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from None

    return convert


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vsprite-encode", usage=USAGE, epilog=EXAMPLES,
        description="Encode an animation as a WebM clip with transparency.", allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("sources", nargs="*", metavar="SOURCE",
        help="a folder of frames (subfolders become segments), a glob, a pattern with %%04d or ####, "
             "a list of files, an APNG, GIF or WebP, a video, a sprite sheet, or an atlas's JSON, XML, "
             "plist or .atlas file")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("-o", "--output", type=Path, metavar="CLIP.webm", help="the clip to write, or a batch's folder")
    add("--config", type=Path, metavar="FILE",
        help=f"read settings from it (default: {FILE_NAME} by the frames)")
    add("--report", nargs="?", const=True, type=Path, metavar="FILE.png",
        help=f"draw source, result and difference side by side (default: CLIP{REPORT_SUFFIX})")
    add("--json", action="store_true", help="print the summary as JSON on standard output")
    add("-q", "--quiet", action="store_true", help="print only warnings and errors")
    add = parser.add_argument_group("many clips").add_argument
    add("--batch", type=Path, metavar="FOLDER", help="encode each animation below it that has changed")
    add("--jobs", type=_converter(values.whole_number(1, 1024)), metavar="N",
        help="clips that a batch encodes at once (default: one for each core)")
    add("--densities", type=_converter(values.densities), metavar="1,0.5",
        help="write each clip of a batch at each --density, as CLIP.webm and CLIP@0.5x.webm")
    add("--inherit", type=Path, metavar="FOLDER",
        help=f"read each {FILE_NAME} from there down, as a batch does")
    add("--depfile", type=Path, metavar="FILE", help="list the files that were read, for Make or Ninja")
    add = parser.add_argument_group("changing a clip").add_argument
    add("--edit", type=Path, metavar="CLIP.webm",
        help="set its events, segments, loops, points, boxes, slots, pivot or subtitles, without encoding")
    add("--save-settings", type=Path, metavar="FILE.toml",
        help="with --edit, make the same changes in this settings file, and keep its comments")
    for kind in MARKER_KINDS:
        add(f"--remove-{kind}", action="append", default=[], help="with --edit; repeatable",
            type=_converter(values.language if kind == "subtitles" else values.marker_name),
            metavar="LANGUAGE" if kind == "subtitles" else "NAME")
    for title, options in OPTION_GROUPS.items():
        # What is not given stays out of the result, so that a settings file can supply it.
        group = parser.add_argument_group(title, argument_default=argparse.SUPPRESS)
        for option in options:
            if option.placeholder:
                group.add_argument(f"--{option.name}", type=_converter(option.parse),
                                   metavar=option.placeholder, help=option.help,
                                   action="append" if option.repeats else "store")
            else:
                group.add_argument(f"--{option.name}", help=option.help,
                                   action=argparse.BooleanOptionalAction)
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


def given_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those of Settings that the command line has."""
    return {option.attribute: getattr(arguments, option.attribute)
            for option in OPTIONS.values() if hasattr(arguments, option.attribute)}


def _check_mode(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Encoding one clip, a batch and an edit each take only some of the options."""
    given = {name for name, value in vars(arguments).items() if value} | given_options(arguments).keys()
    removals = {f"remove_{kind}" for kind in MARKER_KINDS}
    if arguments.edit:
        mode, misfits = "with --edit", given - EDITABLE - removals - {"edit", "output", "save_settings",
                                                                      "json", "quiet"}
    elif arguments.batch:
        mode, misfits = "with --batch", given & {"sources", "config", "inherit", "save_settings", *removals}
    else:
        mode, misfits = "without --batch", given & {"jobs", "densities"}
        if not misfits:
            mode, misfits = "without --edit", given & {"save_settings", *removals}
    for name in sorted(misfits):
        parser.error(f"{'SOURCE' if name == 'sources' else '--' + name.replace('_', '-')} has no use {mode}")
    if "save_settings" in given and given & {"subtitles", "remove_subtitles"}:
        parser.error("--save-settings does not save subtitles; name their files under [subtitles] yourself")
    if given >= {"density", "densities"}:
        parser.error("--densities cannot go with --density")
    if arguments.edit and not given & (EDITABLE - {"skip_column"} | removals):
        parser.error("--edit needs a change: such as --event, --point, --pivot or --remove-event")
    if not arguments.edit and not arguments.batch and not arguments.sources:
        parser.error("name a SOURCE")
    if not arguments.edit and not arguments.output:
        parser.error(f"name the {'folder' if arguments.batch else 'clip'} to write, with -o")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = _parser()
    arguments = parser.parse_intermixed_args(_protect_dashes(words))
    _check_mode(parser, arguments)
    if arguments.batch and arguments.report not in (None, True):
        parser.error("with --batch, --report takes no name: it draws one beside each clip")
    if arguments.depfile and arguments.depfile.suffix.lower() in (".webm", *SOURCE_SUFFIXES):
        parser.error(f"--depfile writes a list of files, so {arguments.depfile} would mislead; end it in .d")
    if arguments.batch or not arguments.output:
        return arguments
    if str(arguments.output) == "-" or not arguments.output.name:
        parser.error("-o needs a file's name")
    if arguments.output.suffix.lower() in SOURCE_SUFFIXES:
        parser.error(f"the clip is a WebM file, so {arguments.output} would mislead; end its name in .webm")
    if arguments.report is True:
        arguments.report = arguments.output.with_suffix(REPORT_SUFFIX)
    if arguments.report and arguments.report.suffix.lower() != ".png":
        parser.error(f"--report writes a PNG file, so {arguments.report} must end in .png")
    return arguments
