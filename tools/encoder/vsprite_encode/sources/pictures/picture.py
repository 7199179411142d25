"""Read a picture file, still or animated."""

from __future__ import annotations

import struct
import warnings
import zlib
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageSequence, TiffImagePlugin, UnidentifiedImageError

from ...base.errors import EncodeError
from ...base.model import MAX_SIDE, MAX_SOURCE_PIXELS, Size
from .. import profiles
from . import exr, gif, png
from ..margins import Pose
from ..reading import Reading, Scan

# Those of a folder's frames. Of as many of each, the first is read: the last are previews.
SUFFIXES = (".png", ".apng", ".exr", ".tga", ".tif", ".tiff", ".webp", ".bmp", ".gif", ".jpg", ".jpeg")
FORMATS = ["WEBP", "TIFF", "BMP", "JPEG", "TGA"]
DAMAGE = (ValueError, OSError, SyntaxError, EOFError, IndexError, struct.error, zlib.error)
# What browsers show for a delay of 0, and in a GIF or WebP for one of up to 10 ms.
UNSET_DELAY = Fraction(1, 10)
EXIF_ORIENTATION = 0x112
POSES: dict[Any, Pose] = {2: Pose(mirrored=True), 3: Pose(turns=2), 4: Pose(flipped=True), 6: Pose(turns=3),
                          5: Pose(mirrored=True, turns=1), 7: Pose(flipped=True, turns=1), 8: Pose(turns=1)}
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
TIFF_UNNAMED, TIFF_PREMULTIPLIED, TIFF_STRAIGHT = 0, 1, 2
TGA_FOOTER, TGA_ALPHA_TYPE_OFFSET, TGA_PREMULTIPLIED = b"TRUEVISION-XFILE.\0", 494, b"\4"

Image.MAX_IMAGE_PIXELS = MAX_SOURCE_PIXELS
warnings.filterwarnings("ignore", module="PIL")
# Pillow divides a TIFF's premultiplied colour, which caps light, and drops an extra channel of no stated
# meaning. Have it unpack both as it does straight alpha.
TiffImagePlugin.OPEN_INFO.update({
    (*key[:-1], (meaning, *key[-1][1:])): modes for key, modes in TiffImagePlugin.OPEN_INFO.items()
    for meaning in (TIFF_UNNAMED, TIFF_PREMULTIPLIED) if key[-1][:1] == (TIFF_STRAIGHT,)})


def read_picture(path: Path, reading: Reading, spare_is_alpha: bool = False) -> Iterator[Scan]:
    """With `spare_is_alpha`, a fourth channel that the file does not name is alpha even if it is all 0."""
    with path.open("rb") as file:
        start = file.read(len(png.SIGNATURE))
        try:
            if not start:
                raise ValueError("it is empty")
            if start == png.SIGNATURE:
                yield from _read_png(path, file, reading)
            elif start.startswith(gif.SIGNATURES):
                yield from _read_gif(path, file)
            elif start.startswith(exr.SIGNATURE):
                yield exr.read_exr(path, reading)
            else:
                yield from _read_with_pillow(path, file, reading, spare_is_alpha)
        except Image.DecompressionBombError:
            raise EncodeError(f"{path} is too large; export it at most {MAX_SIDE} pixels a side") from None
        except UnidentifiedImageError:
            if start.startswith(TIFF_SIGNATURES):
                raise EncodeError(f"{path} is damaged, or a kind of TIFF that cannot be read, such as "
                                  "floating-point; export it with 8 or 16 bits, or as EXR") from None
            raise EncodeError(f"{path} is damaged, or is not a picture; export it again") from None
        except DAMAGE as error:
            raise EncodeError(f"{path} is damaged ({error}); export it again") from None


def is_animation(path: Path) -> bool:
    """Whether it has several frames. A damaged file has not."""
    try:
        with Image.open(path, formats=["PNG", "GIF", "WEBP", "TIFF"]) as image:
            return bool(getattr(image, "is_animated", False))
    except (*DAMAGE, Image.DecompressionBombError):
        return False


def stored_size(path: Path) -> Size | None:
    """From its header alone, if that can be read."""
    try:
        if path.suffix.lower() == ".exr":
            return exr.exr_size(path)
        with Image.open(path) as image:
            return Size(*image.size)
    except (*DAMAGE, Image.DecompressionBombError):
        return None


def uses_spare_channel(path: Path) -> bool:
    """Whether it has a fourth channel of no stated meaning, with something in it."""
    try:
        with path.open("rb") as file:
            image = Image.open(file, formats=["BMP", "TIFF"])
            return _has_spare_channel(image, file) and bool(_samples(image, file)[..., 3].any())
    except (*DAMAGE, Image.DecompressionBombError):
        return False


def _browser_delay(delay: Fraction) -> Fraction:
    return delay if delay > Fraction(1, 100) else UNSET_DELAY


def _pose(exif: bytes | None) -> Pose:
    tags = Image.Exif()
    try:
        tags.load(exif or b"")
        return POSES.get(tags.get(EXIF_ORIENTATION), Pose())
    except DAMAGE:
        return Pose()


def _read_png(path: Path, file: BinaryIO, reading: Reading) -> Iterator[Scan]:
    head, pictures = png.read_png(file)
    profile, pose = png.color_profile(head), _pose(head.get(b"eXIf"))
    for samples, duration in pictures:
        if duration is not None and duration < Fraction(1, 1000):
            duration = UNSET_DELAY
        yield reading.scan(path, pose.apply(samples), profile, duration=duration, pose=pose)


def _read_gif(path: Path, file: BinaryIO) -> Iterator[Scan]:
    frames = (Scan(pixels, str(path), _browser_delay(delay)) for pixels, delay in gif.read_gif(file))
    first = list(islice(frames, 2))
    yield from chain(first, frames) if len(first) > 1 else [replace(first[0], duration=None)]


def _tiff_extra(image: Any) -> int | None:
    meanings = image.tag_v2.get(TiffImagePlugin.EXTRASAMPLES, ()) if image.format == "TIFF" else ()
    return int(meanings[0]) if meanings else None


def _bmp_rows(image: Any, file: BinaryIO) -> tuple[int, int] | None:
    """For a plain 32-bit BMP, whose fourth byte Pillow drops: where its rows are, and their direction."""
    if image.format != "BMP":
        return None
    file.seek(0)
    offset, header_bytes, height, bits, compression = struct.unpack("<10x2I4xi2xHI", file.read(34))
    is_plain = header_bytes >= 40 and bits == 32 and compression == 0
    return (offset, 1 if height < 0 else -1) if is_plain else None


def _has_spare_channel(image: Any, file: BinaryIO) -> bool:
    return _tiff_extra(image) == TIFF_UNNAMED or _bmp_rows(image, file) is not None


def _samples(image: Any, file: BinaryIO) -> NDArray[Any]:
    if rows := _bmp_rows(image, file):
        file.seek(rows[0])
        data = np.frombuffer(file.read(4 * image.width * image.height), np.uint8)
        return data.reshape(image.height, image.width, 4)[::rows[1], :, [2, 1, 0, 3]]
    image.load()
    if image.mode[0] in "IF":
        grey = (np.asarray(image) * (65535.0 if image.mode == "F" else 1)).clip(0, 65535).astype(np.uint16)
        return np.dstack([grey, grey, grey, np.full_like(grey, 65535)])
    return np.array(image.convert("RGBA"))


def _is_premultiplied(image: Any, file: BinaryIO) -> bool | None:
    if _tiff_extra(image) == TIFF_PREMULTIPLIED:
        # Pillow always divides compressed, separate planes.
        return not (image.use_load_libtiff and image.tag_v2.get(TiffImagePlugin.PLANAR_CONFIGURATION) == 2)
    if image.format == "TGA":
        file.seek(max(file.seek(0, 2) - 26, 0))
        footer = file.read()
        if footer.endswith(TGA_FOOTER) and (extension := int.from_bytes(footer[:4], "little")):
            file.seek(extension + TGA_ALPHA_TYPE_OFFSET)
            return file.read(1) == TGA_PREMULTIPLIED or None
    return None


def _read_with_pillow(path: Path, file: BinaryIO, reading: Reading, spare_is_alpha: bool) -> Iterator[Scan]:
    Image.init()
    image = Image.open(file, formats=[name for name in FORMATS if name in Image.OPEN])
    # A camera's JPEG may hold a preview or a depth map as further pictures.
    animated = getattr(image, "is_animated", False) and image.format != "MPO"
    for picture in ImageSequence.Iterator(image) if animated else [image]:
        # Pillow turns a TIFF itself, and then forgets its orientation.
        pose = POSES.get(getattr(picture, "tag_v2", {}).get(EXIF_ORIENTATION), Pose())
        premultiplied, samples = _is_premultiplied(picture, file), _samples(picture, file)
        if _has_spare_channel(picture, file) and (
                reading.settings.matte == "none" or not spare_is_alpha and not samples[..., 3].any()):
            samples[..., 3] = 255
        if image.format != "TIFF":
            pose = _pose(picture.info.get("exif"))
            samples = pose.apply(samples)
        icc = picture.info.get("icc_profile")
        delay = _browser_delay(Fraction(round(picture.info.get("duration", 0)), 1000))
        yield reading.scan(path, samples, profiles.from_icc(icc) if icc else None,
                           duration=delay if animated else None, premultiplied=premultiplied, pose=pose)
