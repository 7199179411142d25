"""Prints the headers that are named as a Lua module for LuaJIT's FFI, which has no preprocessor."""

import re
import sys
from pathlib import Path


def declarations(header: str) -> str:
    text = re.sub(r"/\*.*?\*/", "", header, flags=re.S)
    text = re.sub(r"^#ifdef __cplusplus$.*?^#endif$", "", text, flags=re.S | re.M)
    text = re.sub(r"^#define (VSP_\w+) \(?(-?\d+)\)?$", r"enum { \1 = \2 };", text, flags=re.M)
    text = re.sub(r"^#(.*\\\n)*.*$", "", text, flags=re.M).replace("VSP_API ", "")
    return "".join(line.rstrip() + "\n" for line in text.splitlines() if line.strip())


if __name__ == "__main__":
    print("-- Generated from vsprite's headers.\nreturn [[")
    print("".join(declarations(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:]) + "]]")
