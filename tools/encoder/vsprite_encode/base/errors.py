"""Failures that are explained to the user, with no traceback."""

import errno
import tempfile


class EncodeError(Exception):
    """Bad input or a failed step. The message names the thing, the cause and the way out."""


class UsageError(EncodeError):
    """Options that make no sense, whatever the input."""


FAILURES = (EncodeError, OSError, MemoryError)


def explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory; shrink the picture with --scale"
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"no room for working files in {tempfile.gettempdir()}; free some, or set TMPDIR elsewhere"
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)
