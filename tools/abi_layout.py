"""Fail if a struct's field in one libabigail record has moved, changed or gone in another: OLD NEW."""

from __future__ import annotations

import sys
from xml.etree import ElementTree


def read_fields(path: str) -> dict[str, tuple[str, str]]:
    """The offset and type of each "struct.field". A type's id is a hash of its name."""
    fields = {}
    for struct in ElementTree.parse(path).iter("class-decl"):
        for member in struct.findall("data-member"):
            for field in member.findall("var-decl"):
                name = f"{struct.get('name')}.{field.get('name')}"
                fields[name] = (member.get("layout-offset-in-bits", ""), field.get("type-id", ""))
    return fields


def main() -> int:
    old, new = (read_fields(path) for path in sys.argv[1:])
    broken = [name for name, layout in old.items() if new.get(name) != layout]
    for name in broken:
        print(f"{name} has moved, changed its type or gone", file=sys.stderr)
    return int(bool(broken) or not old)


if __name__ == "__main__":
    sys.exit(main())
