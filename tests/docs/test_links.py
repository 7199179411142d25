"""Every link of the manual leads somewhere, in the checkout and once it is installed."""

import os
import re
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
LINK = r"""\]\(([^)\s]+)[^)]*\)|^\[[^]]+\]: +(\S+)|\b(?:href|src)="([^"]+)\""""


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub names them."""
    headings = (re.sub(r"\]\([^)]*\)", "", text) for text in re.findall(r"^#+ +(.*)", prose(page), re.M))
    counts = Counter(re.sub(r"[^\w -]", "", text.strip().lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{repeat}" if repeat else name for name in counts for repeat in range(counts[name])}


def dead_links(top, pages):
    dead = []
    for page in pages:
        for link in map("".join, re.findall(LINK, re.sub(r"`[^`\n]*`", "", prose(page)), re.M)):
            if re.match("[a-z]+:", link):
                continue
            name, _, anchor = map(unquote, link.partition("#"))
            target = (page.parent / name if name else page).resolve()
            is_there = target.is_relative_to(top.resolve()) and target.exists()
            if not is_there or (anchor and (target.suffix != ".md" or anchor not in anchors(target))):
                dead.append(f"{page.relative_to(top)}: {link}")
    return dead


class Links(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_the_check_finds_each_kind_of_dead_link(self):
        page = self.folder / "a.md"
        page.write_text("# LÖVE, `a_b`\n## Twice\n## Twice\n```\n# Code\n[x](code)\n```\n"
                        "[1](#löve-a_b) [2](a.md#twice-1) [3](https://example.invalid) `a[0](b)`\n"
                        '[4](b.md) [5](#code) [6](a.md#once) [7](..) <img src="c.png">\n', encoding="utf-8")
        self.assertEqual(dead_links(self.folder, [page]),
                         [f"a.md: {link}" for link in ("b.md", "#code", "a.md#once", "..", "c.png")])

    def test_in_the_checkout(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("bindings/*/*.md")]
        self.assertEqual(dead_links(ROOT, pages), [])

    @unittest.skipUnless(os.environ.get("VSPRITE_BUILD"), "this build installs nothing")
    def test_once_installed(self):
        subprocess.run([os.environ["VSPRITE_CMAKE"], "--install", os.environ["VSPRITE_BUILD"], "--component",
                        "manual"], env={**os.environ, "DESTDIR": str(self.folder)}, check=True,
                       capture_output=True)
        [top] = (page.parents[1] for page in self.folder.rglob("docs/format.md"))
        self.assertEqual(*({page.name for page in folder.glob("docs/*.md")} for folder in (top, ROOT)))
        self.assertEqual(dead_links(top, top.rglob("*.md")), [])
