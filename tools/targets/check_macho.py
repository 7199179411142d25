"""Checks a universal macOS library for what would stop it on a Mac. It runs on any system."""

from __future__ import annotations

import argparse
import hashlib
import re
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Processor(NamedTuple):
    name: str
    oldest_macos: tuple[int, int]
    kernels: tuple[str, ...]  # Some of libvpx's. On x86 the first is C, and the second assembly.


PROCESSORS = {
    0x0100000C: Processor("arm64", (11, 0), ("vpx_convolve8_neon", "vp8_dequant_idct_add_y_block_neon")),
    0x01000007: Processor("x86_64", (10, 13), ("vpx_convolve8_avx2", "vp8_short_idct4x4llm_mmx")),
}
SYSTEM_LIBRARIES = {"/usr/lib/libSystem.B.dylib", "/usr/lib/libc++.1.dylib"}
CORE_LIBRARY = re.compile(r"@rpath/libvsprite\.\d+\.dylib")

# From <mach-o/loader.h> and <mach-o/nlist.h>.
SYMTAB, LOAD_DYLIB, ID_DYLIB, CODE_SIGNATURE = 2, 0xC, 0xD, 0x1D
VERSION_MIN_MACOSX, BUILD_VERSION, RPATH = 0x24, 0x32, 0x8000001C
OTHER_LOADS = 0x80000018, 0x8000001F, 0x80000023  # Weak, re-exported and upward.
PLATFORM_MACOS = 1
N_STAB, N_TYPE, N_EXT, N_WEAK_REF = 0xE0, 0x0E, 0x01, 0x40


class Symbol(NamedTuple):
    name: str
    is_defined: bool
    is_external: bool
    description: int


def text_at(data: bytes, offset: int) -> str:
    return data[offset:data.index(b"\0", offset)].decode()


class Slice:
    def __init__(self, data: bytes) -> None:
        self.data = data
        count, = struct.unpack_from("<I", data, 16)
        self.commands: list[tuple[int, bytes]] = []
        offset = 32
        for _ in range(count):
            command, size = struct.unpack_from("<II", data, offset)
            self.commands.append((command, data[offset:offset + size]))
            offset += size

    def fields(self, wanted: int, layout: str) -> list[tuple[int, ...]]:
        return [struct.unpack_from(layout, body, 8) for command, body in self.commands if command == wanted]

    def names(self, *wanted: int) -> list[str]:
        return [text_at(body, struct.unpack_from("<I", body, 8)[0])
                for command, body in self.commands if command in wanted]

    def symbols(self) -> Iterator[Symbol]:
        for start, count, names, _ in self.fields(SYMTAB, "<4I"):
            table = self.data[start:start + 16 * count]
            for name, kind, _, description, _ in struct.iter_unpack("<IBBHQ", table):
                if not kind & N_STAB:
                    yield Symbol(text_at(self.data, names + name).removeprefix("_"), bool(kind & N_TYPE),
                                 bool(kind & N_EXT), description)


def read_slices(data: bytes) -> dict[int, Slice]:
    magic, count = struct.unpack_from(">II", data)
    if magic != 0xCAFEBABE:
        return {}
    entries = struct.iter_unpack(">5I", data[8:8 + 20 * count])
    return {processor: Slice(data[offset:offset + size]) for processor, _, offset, size, _ in entries}


def check_exports(part: Slice, wanted: set[str]) -> Iterator[str]:
    exported = {symbol.name for symbol in part.symbols() if symbol.is_defined and symbol.is_external}
    yield from (f"it does not export {name}" for name in sorted(wanted - exported))
    yield from (f"it also exports {name}" for name in sorted(exported - wanted))


def check_imports(part: Slice) -> Iterator[str]:
    libraries = part.names(LOAD_DYLIB, *OTHER_LOADS)
    for name in libraries:
        if name not in SYSTEM_LIBRARIES and not CORE_LIBRARY.fullmatch(name):
            yield f"it needs {name}, which a player's Mac may lack"
        elif name not in SYSTEM_LIBRARIES and "@loader_path" not in part.names(RPATH):
            yield f"it does not look for {name} beside itself"
    yield from (f"it looks for libraries in {name}" for name in part.names(RPATH) if name != "@loader_path")
    for symbol in part.symbols():
        if not symbol.is_defined and not 1 <= symbol.description >> 8 <= len(libraries):
            yield f"it names no library for {symbol.name}"
        elif not symbol.is_defined and symbol.description & N_WEAK_REF:
            yield f"it imports {symbol.name}, which its oldest macOS lacks"


def check_install_name(part: Slice, path: Path) -> Iterator[str]:
    """A bundle has none. A library's may be that of a link to it."""
    for name in part.names(ID_DYLIB):
        named = path.parent / name.removeprefix("@rpath/")
        if not name.startswith("@rpath/") or named.resolve() != path.resolve():
            yield f"its install name, {name}, is not its own under @rpath"


def check_version(part: Slice, oldest: tuple[int, int]) -> Iterator[str]:
    found = part.fields(BUILD_VERSION, "<II")
    found += [(PLATFORM_MACOS, *at) for at in part.fields(VERSION_MIN_MACOSX, "<I")]
    if found != [(PLATFORM_MACOS, oldest[0] << 16 | oldest[1] << 8)]:
        yield "it is not built for macOS {}.{} and later".format(*oldest)


def check_signature(part: Slice) -> Iterator[str]:
    """As the kernel does: the code directory must hold the SHA-256 of every page before the signature."""
    for start, _ in part.fields(CODE_SIGNATURE, "<II"):
        blobs = part.data[start:]
        count, = struct.unpack_from(">I", blobs, 8)
        for _, offset in struct.iter_unpack(">II", blobs[12:12 + 8 * count]):
            blob = blobs[offset:]
            if not blob.startswith(b"\xfa\xde\x0c\x02"):
                continue
            hashes, _, _, pages, limit, _, algorithm, _, page_bits = struct.unpack_from(">5I4B", blob, 16)
            if algorithm == 2:
                code, page = part.data[:start], 1 << page_bits
                right = b"".join(hashlib.sha256(code[at:at + page]).digest() for at in range(0, start, page))
                if limit != start or blob[hashes:hashes + 32 * pages] != right:
                    yield "it has changed since it was signed"
                return
    yield "it is not signed"


def check_decoders(part: Slice, processor: Processor) -> Iterator[str]:
    defined = {symbol.name for symbol in part.symbols() if symbol.is_defined}
    yield from (f"it lacks the vector code {name}" for name in processor.kernels if name not in defined)


def find_problems(path: Path, exports: set[str], decodes: bool) -> Iterator[str]:
    slices = read_slices(path.read_bytes())
    for number, processor in PROCESSORS.items():
        if number not in slices:
            yield f"it is no universal library with a slice for {processor.name}"
            continue
        part = slices[number]
        problems = [*check_exports(part, exports), *check_imports(part), *check_install_name(part, path),
                    *check_version(part, processor.oldest_macos), *check_signature(part),
                    *(check_decoders(part, processor) if decodes else ())]
        yield from (f"for {processor.name}, {problem}" for problem in problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--headers", type=Path, nargs="+", default=[], help="it exports what these declare")
    parser.add_argument("--exports", nargs="+", default=[], help="it exports these")
    parser.add_argument("--decodes", action="store_true", help="it holds libvpx, with its vector code")
    arguments = parser.parse_args()
    declarations = "".join(header.read_text(encoding="utf-8") for header in arguments.headers)
    exports = {*arguments.exports, *re.findall(r"^VSP_API [^(]*?(\w+)\(", declarations, re.M)}
    try:
        problems = list(find_problems(arguments.library, exports, arguments.decodes))
    except (OSError, struct.error, ValueError) as error:
        problems = [f"it cannot be read as a library: {error}"]
    for problem in problems:
        print(f"{arguments.library}: {problem}", file=sys.stderr)
    if not problems:
        print(f"{arguments.library.name}: its exports, imports, install name and signatures are right")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
