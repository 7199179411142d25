"""Read a picture file, still or animated."""

from __future__ import annotations

import struct
import warnings
import zlib
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageSequence, UnidentifiedImageError

from . import png
from .errors import EncodeError
from .model import MAX_SIDE, MAX_SOURCE_PIXELS, Frame, Pixels

FORMATS = ["GIF", "WEBP", "TIFF", "BMP", "JPEG", "TGA"]
UNSET_DELAY = Fraction(1, 10)  # what browsers show for a delay of 0
GIF_TRAILER = b";"

Image.MAX_IMAGE_PIXELS = MAX_SOURCE_PIXELS
warnings.filterwarnings("ignore", module="PIL")


def read_picture(path: Path) -> Iterator[Frame]:
    with path.open("rb") as file:
        try:
            start = file.read(len(png.SIGNATURE))
            if not start:
                raise ValueError("it is empty")
            pictures = png.read_png(file) if start == png.SIGNATURE else _read_with_pillow(file)
            for pixels, duration in pictures:
                if duration is not None and duration < Fraction(1, 1000):
                    duration = UNSET_DELAY
                yield Frame(pixels, str(path), duration)
        except Image.DecompressionBombError:
            raise EncodeError(f"{path} is too large; export it at most {MAX_SIDE} pixels a side") from None
        except UnidentifiedImageError:
            raise EncodeError(f"{path} is damaged, or is not a picture; export it again") from None
        except (ValueError, OSError, SyntaxError, EOFError, IndexError, struct.error, zlib.error) as error:
            raise EncodeError(f"{path} is damaged ({error}); export it again") from None


def _read_with_pillow(file: BinaryIO) -> Iterator[tuple[Pixels, Fraction | None]]:
    file.seek(max(file.seek(0, 2) - 256, 0))
    has_trailer = file.read().rstrip(b"\0\r\n").endswith(GIF_TRAILER)
    Image.init()
    image = Image.open(file, formats=[name for name in FORMATS if name in Image.OPEN])
    if image.format == "GIF" and not has_trailer:
        raise ValueError("it is cut short")  # Pillow would end the animation early without a word
    animated = getattr(image, "is_animated", False)
    for picture in ImageSequence.Iterator(image):
        picture.load()
        if picture.mode.startswith("I"):
            picture = Image.fromarray(png.narrow(np.asarray(picture)))
        pixels = np.asarray(picture.convert("RGBA"))
        yield pixels, Fraction(round(picture.info.get("duration", 0)), 1000) if animated else None
