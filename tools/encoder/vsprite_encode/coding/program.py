"""Run vsprite-vpx, which does all of the work on pixels."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from ..base.errors import EncodeError
from ..base.model import Layout
from ..base.process import running

# Sends the parts of a request, and returns that many bytes.
Ask = Callable[[Sequence[bytes | memoryview], int], bytes]


def find_program() -> str:
    """The launcher names the one that was built with it."""
    wanted = os.environ.get("VSPRITE_VPX") or "vsprite-vpx"
    found = shutil.which(wanted)
    if not found:
        raise EncodeError(f"cannot find the program {wanted}, which is built and installed with vsprite; "
                          "put it on the PATH, or name it in VSPRITE_VPX")
    return found


def command(task: str, layout: Layout, **settings: int) -> list[str]:
    settings.update(layout.size._asdict(), shown_width=layout.shown_size.width,
                    shown_height=layout.shown_size.height, vp8=layout.codec == "vp8",
                    full_chroma=not layout.subsampled, full_range=layout.full_range, rgb=layout.rgb,
                    has_alpha=layout.has_alpha, premultiplied=layout.premultiplied,
                    has_light=layout.has_light)
    return [find_program(), task, *(f"{name}={value:d}" for name, value in settings.items())]


@contextmanager
def serving(task: str, layout: Layout, **settings: int) -> Iterator[Ask]:
    """For the tasks that answer one request at a time."""
    with ExitStack() as stack:
        process = stack.enter_context(
            running(command(task, layout, **settings), subprocess.PIPE, "working on the pictures"))
        assert process.stdin and process.stdout
        requests, answers = process.stdin, process.stdout

        @stack.callback
        def end_requests() -> None:
            with suppress(OSError):
                requests.close()

        def ask(parts: Sequence[bytes | memoryview], answer_bytes: int) -> bytes:
            with suppress(OSError):  # it has ended, and its own words say why
                requests.writelines(parts)
                requests.flush()
            if len(answer := answers.read(answer_bytes)) < answer_bytes:
                stack.close()
                raise EncodeError("vsprite-vpx ended before its work did")
            return answer

        yield ask
