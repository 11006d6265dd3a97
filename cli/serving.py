"""Serving a page until Ctrl-C, for `review` and `author`."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import AbstractContextManager, suppress
from threading import Thread
from typing import TYPE_CHECKING

import click

from .console import show, tell

if TYPE_CHECKING:
    from ..report.review.serving import PageServer

PORT = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]"
)
NO_OPEN = click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")


def serve(serving: AbstractContextManager[PageServer], purpose: str, *, no_open: bool) -> None:
    import webbrowser

    with serving as server, suppress(KeyboardInterrupt):
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        show([server.url])
        tell(f"Open this address {purpose} is saved at once. Ctrl-C stops.")
        if not no_open and _has_desktop():
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    has_screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    return sys.stdout.isatty() and bool(has_screen) and "SSH_CONNECTION" not in os.environ
