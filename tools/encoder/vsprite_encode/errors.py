"""Failures that are explained to the user, with no traceback."""


class EncodeError(Exception):
    """Bad input or a failed step. The message names the thing, the cause and the way out."""


class UsageError(EncodeError):
    """Options that make no sense, whatever the input."""
