"""Parse the values of options, as typed on the command line or in a settings file.

Each parser raises ValueError with a phrase that says what it expects.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from ..base.model import (FOREVER, MAX_SIDE, Audio, Cover, Duration, Event, Key, Loops, MaskFile, Point,
                          Rectangle, Segment, Size, Span)

DECIMAL = r"(?:\d{1,12}(?:\.\d*)?|\.\d+)"
NTSC_RATES = [Fraction(whole * 1000, 1001) for whole in (24, 30, 48, 60, 120)]
BYTE_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}
MAX_NAME_BYTES = 255
MAX_COORDINATE = 1_000_000
THROUGH = r"\s*(?:-|\u2013|\.\.|,|:)\s*"
LANGUAGE = r"[a-z]{2,3}(?:[-_][a-z0-9]{1,8}){0,3}"
SIDES = ("right", "left", "top", "bottom")


def _match(pattern: str, text: str, expected: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, text.strip(), re.IGNORECASE | re.DOTALL)
    if not found:
        raise ValueError(f"expected {expected}")
    return found.groups()


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        expected = f"a whole number from {low} to {high}"
        number = int(_match(r"(\d{1,12})(?:\.0*)?", text, expected)[0])
        if not low <= number <= high:
            raise ValueError(f"expected {expected}")
        return number

    return parse


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        return _match(f"({'|'.join(choices)})", text, " or ".join(choices))[0].lower()

    return parse


def switch(text: str) -> bool:
    return one_of("true", "false")(text) == "true"


def frame_rate(text: str) -> Fraction:
    expected = "a rate from 0.01 to 1000, such as 24, 29.97 or 30000/1001"
    number, divisor = _match(rf"({DECIMAL})(?:\s*/\s*(0*[1-9]\d{{0,9}}))?", text, expected)
    rate = Fraction(number) / int(divisor or 1)
    if not Fraction(1, 100) <= rate <= 1000:
        raise ValueError(f"expected {expected}")
    if not divisor:
        # 29.97 and 23.976 are how people write the NTSC rates.
        rate = next((exact for exact in NTSC_RATES if abs(exact - rate) < Fraction(1, 200)), rate)
    return rate.limit_denominator(1_000_000)


def dimensions(text: str) -> Size:
    expected = f"two numbers from 1 to {MAX_SIDE}, such as 8x4"
    size = Size(*map(int, _match(r"(\d{1,9})\s*[x×,]\s*(\d{1,9})", text, expected)))
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise ValueError(f"expected {expected}")
    return size


def gap(text: str) -> Size:
    """Pixels across and down; one number stands for both."""
    across, down = _match(r"(\d{1,5})(?:\s*[x×,]\s*(\d{1,5}))?", text,
                          "pixels, such as 2, or 2x4 for across and down")
    return Size(int(across), int(down or across))


def scale(text: str) -> Fraction | Size:
    if re.search(r"\d\s*[x×]\s*\d", text, re.IGNORECASE):
        return dimensions(text)
    expected = "a factor above 0, such as 0.5 or 50%, or a size such as 480x320"
    number, divisor, percent = _match(rf"({DECIMAL})(?:/([1-9]\d*)|\s*(%)|x)?", text, expected)
    if not Fraction(number):
        raise ValueError(f"expected {expected}")
    return Fraction(number) / int(divisor or 1) / (100 if percent else 1)


def density(text: str) -> Fraction | str:
    if text.strip().lower() == "auto":
        return "auto"
    with suppress(ValueError):
        if isinstance(factor := scale(text), Fraction) and Fraction(1, 16) <= factor <= 1:
            return factor
    raise ValueError("expected auto, or a factor from 1/16 to 1, such as 0.5, 50% or 1/3")


def decibels(text: str) -> float:
    expected = "decibels from 10 to 99, such as 38"
    number = float(_match(rf"({DECIMAL})\s*(?:db)?", text, expected)[0])
    if not 10 <= number <= 99:
        raise ValueError(f"expected {expected}")
    return number


def densities(text: str) -> list[Fraction | str]:
    return list(dict.fromkeys(map(density, text.split(","))))


def byte_count(text: str) -> int:
    expected = "a file size such as 250000, 250k or 1.5M (--scale sets the picture's size)"
    number, unit = _match(rf"({DECIMAL})\s*((?:[kmg]i?)?)b?", text, expected)
    count = int(Fraction(number) * BYTE_UNITS[unit.lower()])
    if count < 1:
        raise ValueError(f"expected {expected}")
    return count


def point(text: str) -> Point:
    coordinate = r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+))"
    return Point(*map(float, _match(rf"{coordinate}\s*[, ]\s*{coordinate}", text, "X,Y in pixels")))


def pivot(text: str) -> Point | str:
    """A point, or the sides of the canvas that it lies on, such as "bottom left"."""
    if not re.match(r"\s*[a-z]", text, re.IGNORECASE):
        return point(text)
    words = [word for word in re.findall("[^-_ ,]+", text.lower())
             if word not in ("center", "centre", "middle")]
    named = re.fullmatch("(top|bottom)?(left|right)?(top|bottom)?", "".join(words))
    if not named or named[1] and named[3]:
        raise ValueError("expected X,Y in pixels, center, or a side or corner such as bottom or top-left")
    return " ".join(filter(None, named.groups())) or "center"


def rectangle(text: str) -> Rectangle:
    expected = "X,Y,WIDTH,HEIGHT in pixels, such as 16,0,480,320"
    if geometry := re.fullmatch(r"\s*(\d+)[x×](\d+)\+(\d+)\+(\d+)\s*", text):  # as ImageMagick writes it
        text = geometry.expand(r"\3,\4,\1,\2")
    numbers = _match(r"(\d{1,9})\s*[, ]\s*" * 2 + r"(\d{1,9})\s*[, x×]\s*(\d{1,9})", text, expected)
    result = Rectangle(*map(int, numbers))
    if min(result.size) < 1:
        raise ValueError(f"expected {expected}")
    return result


def span(text: str) -> Span:
    first, through, last = _match(rf"(\d{{1,9}})(?:({THROUGH})(\d{{1,9}})?)?", text,
                                  "FIRST-LAST, such as 0-29, or FIRST- for all from there")
    if last and int(last) < int(first):
        raise ValueError("expected the first frame, then the last")
    return Span(int(first), int(last) if last else None if through else int(first))


def duration(text: str) -> Duration:
    expected = "FRAME=TIME, such as 3=250ms, 4-7=0.5s or attack+2=80ms"
    within, frames, number, unit = _match(rf"(?:(.+)\+)?([^+=]+)=\s*({DECIMAL})\s*(m?s)?", text, expected)
    if not unit and Fraction(number) < 10:
        raise ValueError(f"expected a unit: {number}s or {number}ms")
    seconds = Fraction(number) / (1 if (unit or "").lower() == "s" else 1000)
    if not Fraction(1, 1000) <= seconds <= 3600:
        raise ValueError("expected a time from 1ms to 3600s")
    return Duration(span(frames), seconds, marker_name(within) if within else None)


def coordinate(text: str) -> float:
    expected = f"a number within {MAX_COORDINATE:,} of 0, such as 14.5"
    number = float(_match(rf"([-+]?{DECIMAL}(?:e[-+]?\d{{1,3}})?)", text, f"{expected}, not {text!r}")[0])
    if abs(number) > MAX_COORDINATE:
        raise ValueError(f"expected {expected}")
    return number


def _slot_place(numbers: list[float]) -> list[float]:
    """From four corners or a rectangle, and perhaps an opacity. It has no cover."""
    if len(numbers) in (4, 5):
        x, y, width, height, *rest = numbers
        numbers = [x, y, x + width, y, x + width, y + height, x, y + height, *rest]
    if len(numbers) not in (8, 9):
        raise ValueError("expected X,Y of the top left, top right, bottom right and bottom left corners, or "
                         "X,Y,WIDTH,HEIGHT; and then perhaps an opacity")
    opacity = [*numbers, 1.0][8]
    if not 0 <= opacity <= 1:
        raise ValueError("expected an opacity from 0 to 1")
    return [*numbers[:8], opacity, 0]


def checked_key(kind: str, name: str, frame: int, numbers: list[float], within: str | None = None) -> Key:
    if kind == "point" and len(numbers) not in (0, 2, 3):
        raise ValueError("expected X,Y or X,Y,DEGREES")
    if kind == "box" and (len(numbers) not in (0, 4) or min(numbers[2:], default=0) < 0):
        raise ValueError("expected X,Y,WIDTH,HEIGHT, with a size that is not negative")
    if kind == "slot" and numbers:
        numbers = _slot_place(numbers)
    place = (*numbers, 0.0) if len(numbers) == 2 else tuple(numbers)
    return Key(kind, marker_name(name), frame, place, marker_name(within) if within else None)


def key_of(kind: str) -> Callable[[str], Key]:
    def parse(text: str) -> Key:
        expected = "NAME@FRAME=NUMBERS or NAME@FRAME=none; FRAME may be SEGMENT+FRAME"
        name, within, frame, place = _match(r"(.+)@(?:(.+)\+)?\s*(\d{1,9})\s*=([^=]*)", text, expected)
        numbers = [] if place.strip().lower() in ("", "none", "false") else place.split(",")
        return checked_key(kind, name, int(frame), [coordinate(number) for number in numbers], within)

    return parse


def source(text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise ValueError("expected a folder, a file or a pattern")
    return Path(text)


def mask(text: str) -> MaskFile:
    name, file = _match(r"([^=]*)=\s*(.+)", text, "NAME=SOURCE, such as team=hero_team/")
    return MaskFile(marker_name(name), source(file))


def cover(text: str) -> Cover:
    return Cover(*map(marker_name, _match(r"(.*)=([^=]*)", text, "SLOT=MASK, or SLOT=none")))


def matte(text: str) -> str | Path:
    if not text.strip():
        raise ValueError(f"expected {', '.join(SIDES)}, none, or a source")
    return text.strip().lower() if text.strip().lower() in (*SIDES, "none") else Path(text)


def language(text: str) -> str:
    """In the usual case: "pt_br" gives "pt-BR", and "zh-hant" gives "zh-Hant"."""
    first, *others = re.split("[-_]", _match(f"(?a:({LANGUAGE}))", text, "a code such as en or pt-BR")[0])
    cases = {2: str.upper, 4: str.title}
    return "-".join([first.lower(), *(cases.get(len(part), str.lower)(part) for part in others)])


def audio(text: str, folder: Path = Path()) -> Audio:
    """A file is relative to `folder`. A name that exists is taken literally, whatever characters it has."""
    label = re.match(rf"\s*({LANGUAGE})\s*(?::([^=]*))?=", text, re.IGNORECASE | re.ASCII)
    if os.path.isfile(folder / text):
        label = None
    file = text[label.end():].strip() if label else text
    word = file.strip().lower()
    if not word or "\0" in word or (label and word == "none"):
        raise ValueError("expected FILE, LANGUAGE=FILE or LANGUAGE:NAME=FILE, where FILE may be source")
    return Audio(word if word in ("source", "none") else folder / file, language(label[1]) if label else "",
                 marker_name(label[2]) if label and label[2] else "")


def bitrate(text: str) -> int:
    expected = "bits a second from 6k to 2048k, such as 96k"
    number, kilo = _match(rf"({DECIMAL})\s*(k?)(?:bps|bit/s|b/s)?", text, expected)
    bits = int(Fraction(number) * (1000 if kilo else 1))
    if not 6000 <= bits <= 2_048_000:
        raise ValueError(f"expected {expected}")
    return bits


def marker_name(text: str) -> str:
    """The name of a segment or an event, composed as a programmer would type it (macOS decomposes)."""
    name = unicodedata.normalize("NFC", text.strip())
    if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("expected a name in UTF-8, not empty and with no control characters")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"expected a name of at most {MAX_NAME_BYTES} bytes")
    return name


def segment(text: str) -> Segment:
    expected = "NAME=FIRST-LAST, such as idle=0-29"
    name, first, last = _match(rf"(.*)[=:]\s*(\d{{1,9}}){THROUGH}(\d{{1,9}})", text, expected)
    if int(last) < int(first):
        raise ValueError("expected the first frame, then the last")
    return Segment(marker_name(name), int(first), int(last) - int(first) + 1)


def loops(text: str) -> Loops:
    words = {"forever": FOREVER, "true": FOREVER, "inf": FOREVER, "-1": FOREVER,
             "once": 1, "false": 1, "none": 0}
    name, times = _match(rf"(.*)[=:]\s*([1-9]\d{{0,8}}|{'|'.join(words)})", text,
                         "SEGMENT=forever, or a count from 1 such as attack=1, or none to say nothing")
    return Loops(marker_name(name), words[times.lower()] if times.lower() in words else int(times))


def event(text: str) -> Event:
    expected = "NAME=FRAME or NAME=SEGMENT+FRAME, such as hit=12 or hit=attack+3"
    name, within, frame = _match(r"(.*)[=:@](?:(.+)\+)?\s*(\d{1,9})", text, expected)
    return Event(marker_name(name), int(frame), marker_name(within) if within else None)
