"""Language tags: which of them mean the same, and how Matroska spells them (RFC 9559, section 12)."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..base.errors import EncodeError

UNDETERMINED = "und"


class Codes(NamedTuple):
    short: str  # as BCP 47 has it
    bibliographic: str | None  # ISO 639-2's
    is_known: bool = True


def codes(tag: str) -> Codes:
    """Of the tag's language, which may be in any part of ISO 639."""
    code = tag.partition("-")[0]
    if code == UNDETERMINED:
        return Codes(code, code)
    try:
        from pycountry import languages
    except ImportError:
        raise EncodeError(f"a track in a language ({tag}) needs pycountry: sudo apt install "
                          "python3-pycountry") from None
    entry = languages.get(alpha_2=code) or languages.get(alpha_3=code) or languages.get(bibliographic=code)
    if not entry:
        return Codes(code, None, is_known=False)
    # The table is ISO 639-3's. It does not say which of the languages with no short code are in 639-2 too.
    if hasattr(entry, "alpha_2"):
        return Codes(entry.alpha_2, getattr(entry, "bibliographic", entry.alpha_3))
    return Codes(code, code if entry.scope == "S" else None)


def bcp47(tag: str) -> str:
    """With the shortest code: "ger-CH" gives "de-CH"."""
    return "-".join([codes(tag).short, *tag.split("-")[1:]])


def webm_language(tag: str) -> str:
    """The most that a Language element can say of it: "pt-BR" gives "por-BR"."""
    code = codes(tag).bibliographic
    return "-".join([code, *re.findall("-([A-Z]{2})(?:-|$)", tag)[:1]]) if code else UNDETERMINED


def language_elements(tag: str) -> tuple[str, str | None]:
    """The values of Language and, unless that is the tag itself, of LanguageBCP47."""
    if tag == webm_language(tag):
        return tag, None
    return codes(tag).bibliographic or UNDETERMINED, bcp47(tag)
