"""Read SRT and WebVTT, as people save them, into cues whose text is valid WebVTT."""

from __future__ import annotations

import html
import re
import unicodedata
from fractions import Fraction
from html.entities import html5
from pathlib import Path

from ..base.errors import EncodeError
from ..base.model import Cue
from ..base.textfile import read_text

MAX_FILE_BYTES = 8_000_000
TIME = r"(?:(\d{1,4}):)?(\d{1,4}):(\d{1,2})(?:[.,](\d{1,9})|:(\d{3}))?"
ARROW = r"(?:[-\u2010-\u2015]\s?){1,3}>|\u2192"
TIMES = re.compile(rf"{TIME}\s*(?:{ARROW})\s*{TIME}((?:\s+\w+:\S*)*)")
# What was meant for a line of times, and must not pass for text. Text may well be "9:00 -> 17:00", so within
# a cue it takes more to tell.
NEARLY_TIMES = re.compile(rf"\S{{0,3}}\d:\S{{1,20}}\s*(?:{ARROW})|\S{{0,20}}\s*(?:{ARROW})\s*\d+:\d"
                          r"|\d+:\d+:\d+[.,]\d+$")
STAMP = r"\d(?::\d\d?:\d[\d.,:]{0,12}|[:.]\d\d?[.,]\d{3})"
SURELY_TIMES = re.compile(rf"{STAMP}\s*(?:{ARROW})|(?:{ARROW})\s*[\d.]{{0,4}}{STAMP}"
                          r"|^\d+:\d+:\d+[.,]\d+\D{1,9}\d+:\d+:")
SCRIPT_ESCAPES = {"N": "\n", "n": " ", "h": "\u00a0"}
SETTING = re.compile(r"(?:vertical|line|position|size|align):[-\w.,%]+")
# As src/container/markup.c has it, only what is known as markup is taken for it. WebVTT has the first kind.
MARKUP = re.compile(r"<(?P<kept>/?(?:(?:[biuc]|ruby|rt)(?=[.>])|(?:v|lang)(?=[. >])))(?P<rest>[^<>\n]*)>"
                    r"|(?P<break><br ?/?>)|</?(?:s|font(?: [^<>\n]*)?|\d+(?::\d+)+\.\d+)>|\{\\[^{}\n]*\}"
                    r"|(?P<entity>&(?:#\d{1,8}|#x[\da-f]{1,8}|[a-z\d]{1,32});)|(?P<sign>[<>&])",
                    re.IGNORECASE)


def _as_webvtt(found: re.Match[str]) -> str:
    if found["kept"]:
        return f"<{found['kept'].lower()}{found['rest']}>"
    if entity := found["entity"]:
        is_known = entity[1] == "#" or entity[1:] in html5
        return html.escape(html.unescape(entity) if is_known else entity, quote=False)
    return "\n" if found["break"] else html.escape(found["sign"] or "")


def _cue_text(lines: list[str]) -> str:
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", MARKUP.sub(_as_webvtt, "\n".join(lines)))
    return "\n".join(filter(None, (line.strip(" \t") for line in text.split("\n"))))


def _seconds(hours: str | None, minutes: str, seconds: str, *fractions: str | None) -> Fraction:
    if int(seconds) > 59 or (hours and int(minutes) > 59):
        raise ValueError("has minutes or seconds over 59")
    fraction = Fraction(f"0.{fractions[0] or fractions[1] or 0}")
    return 3600 * int(hours or 0) + 60 * int(minutes) + int(seconds) + fraction


def _bare(line: str) -> str:
    """Translation leaves times with wide signs, spaces after their signs, and marks of direction."""
    line = re.sub("[\u200b-\u200f\u202a-\u202e\u2066-\u2069]", "", unicodedata.normalize("NFKC", line))
    return re.sub(r"(?<=\d) ?([:.,]) ?(?=\d)", r"\1", line.strip())


def _is_number(line: str) -> bool:
    return bool(re.fullmatch(r"\d+\.?", _bare(line)))


def _timed(line: str, is_within_cue: bool) -> Cue | None:
    """The cue that the line begins, with no text yet."""
    if not SURELY_TIMES.search(line) and (is_within_cue or not NEARLY_TIMES.match(line)):
        return None
    if not (found := TIMES.fullmatch(line)):
        raise ValueError("should be two times, as in 00:01:02,500 --> 00:01:04,000")
    start, end = _seconds(*found.groups()[:5]), _seconds(*found.groups()[5:10])
    if end < start:
        raise ValueError("ends before it starts")
    return Cue(start, end, "", " ".join(SETTING.findall(found[11])))


def _drop_label(body: list[str], is_webvtt: bool, is_spaced: bool) -> None:
    """The lines before a cue's times end with its number, or in WebVTT with any name."""
    while is_spaced and body and not body[-1]:
        body.pop()
    if body and (_is_number(body[-1]) or (is_webvtt and body[-2:-1] == [""])):
        body.pop()


def parse_cues(text: str, origin: str) -> list[Cue]:
    """In the order of their starts. An empty line within a cue does not end it, since people type those."""
    lines = [line if line.strip() else "" for line in text.replace("\ufeff", "").split("\n")]
    is_webvtt = text.lstrip().upper().startswith("WEBVTT")
    cues: list[tuple[Cue, list[str]]] = []
    body: list[str] = []
    is_spaced = is_note = False
    for number, line in enumerate(lines):
        if not line or not lines[number - 1]:
            is_note = is_webvtt and bool(re.match(r"NOTE(\s|$)|(STYLE|REGION)\s*$", line))
        # The line above may be the cue's number, or in WebVTT its name.
        is_within_cue = bool(cues) and all(body[-1 - is_webvtt:]) and not (body and _is_number(body[-1]))
        try:
            cue = _timed(_bare(line), is_within_cue) if not is_note or TIMES.fullmatch(_bare(line)) else None
        except ValueError as error:
            raise EncodeError(f"{origin}, line {number + 1}: {line.strip()[:80]!r} {error}") from None
        if cue:
            # Some editors put an empty line after every line, and so after each cue's number.
            is_spaced = is_spaced if cues else _is_number("".join(body)) and not body[-1]
            _drop_label(body, is_webvtt, is_spaced)
            body, is_note = [], False
            cues.append((cue, body))
        elif not is_note:
            body.append(line)
    whole = (cue._replace(text=_cue_text(body)) for cue, body in cues)
    return sorted((cue for cue in whole if cue.text), key=lambda cue: cue.start)


def parse_script(text: str) -> list[Cue]:
    """ASS as ffmpeg writes it. Its own conversion would turn drawings into text."""
    cues = []
    for *times, words in re.findall(rf"(?m)^Dialogue: [^,]*,{TIME},{TIME},(?:[^,\n]*,){{6}}(.*)", text):
        words = re.sub(r"\{[^{}]*\\p[1-9].*?(?:\\p0[^{}]*\}|$)|(?<!\\)\{[^{}]*\}", "", words)
        words = re.sub(r"\\([Nnh{}])", lambda found: SCRIPT_ESCAPES.get(found[1], found[1]), words)
        cues.append(Cue(_seconds(*times[:5]), _seconds(*times[5:]), _cue_text([words])))
    return sorted((cue for cue in cues if cue.text), key=lambda cue: cue.start)


def read_cues(path: Path) -> list[Cue]:
    if not path.is_file():
        raise EncodeError(f"{path}: there is no such subtitle file; --subtitles takes FILE, or LANGUAGE=FILE "
                          "as in ja=intro.srt")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise EncodeError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB, too large for subtitles; pass an "
                          "SRT or WebVTT file")
    if cues := parse_cues(read_text(path), str(path)):
        return cues
    raise EncodeError(f"{path} has no subtitles in SRT or WebVTT, with times such as 00:01:02,500 --> "
                      "00:01:04,000 above their text; save it as one of those")
