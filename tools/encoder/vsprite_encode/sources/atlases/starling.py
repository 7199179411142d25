"""Read the XML of Starling and Sparrow, which Animate, TexturePacker and others write."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ...base.errors import EncodeError
from ...base.model import Point
from .model import Atlas, Cell, Page, blaming, make_cell, make_page, number, switch, text


def _numbers(fields: Mapping[str, str], *names: str) -> list[float]:
    return [number(fields.get(name) or 0) for name in names]


def _cell(fields: Mapping[str, str], page: Page) -> Cell:
    x, y, width, height = (number(fields[name]) for name in ("x", "y", "width", "height"))
    rotated = switch(fields.get("rotated"))
    canvas = _numbers(fields, "frameWidth", "frameHeight")
    offset = [-own for own in _numbers(fields, "frameX", "frameY")] if all(canvas) else [0, 0]
    has_pivot = "pivotX" in fields or "pivotY" in fields
    # Unlike other formats, this one gives a turned frame's size as it lies on the sheet.
    return make_cell(text(fields["name"]), page, (x, y, height, width) if rotated else (x, y, width, height),
                     offset, canvas if all(canvas) else None, turns=int(rotated),
                     pivot=Point(*_numbers(fields, "pivotX", "pivotY")) if has_pivot else None)


def _with_pivots(cells: list[Cell]) -> list[Cell]:
    """Animate writes a symbol's pivot on its first frame alone, and none that is at the corner."""
    pivots = {cell.stem[:-4]: cell.pivot for cell in reversed(cells)
              if cell.pivot and cell.stem[-4:].isdigit()}
    if not any(cell.pivot for cell in cells):
        return cells
    return [cell._replace(pivot=cell.pivot or pivots.get(cell.stem[:-4], Point(0, 0))) for cell in cells]


def read(path: Path) -> Atlas:
    from xml.etree import ElementTree
    try:
        root = ElementTree.fromstring(path.read_bytes())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise EncodeError(f"{path} is not valid XML: {error}; export it again") from None
    with blaming(str(path)):
        page = make_page(path, root.get("imagePath"), _numbers(root.attrib, "width", "height"))
    cells = []
    for element in root.iter("SubTexture"):
        with blaming(f"{path}: frame {element.get('name')!r}"):
            cells.append(_cell(element.attrib, page))
    return Atlas([path], _with_pivots(cells))
