"""Settling what a process left in its midst, whether it was killed or chose to leave."""

from __future__ import annotations

from .ledger import Ledger
from .purchase import lost_reason
from .shelf import Shelf


def close_unfinished(ledger: Ledger, shelf: Shelf) -> None:
    """A saved output is taken in, a saved id is left to be polled, and the rest is lost."""
    for job, state, stem, is_copy in ledger.unfinished():
        if output := shelf.find_output(stem):
            ledger.deliver(job, output, None, {})
        elif is_copy:  # Nothing was sent, so it is simply made again.
            ledger.withdraw(job)
        elif state == "sending":
            ledger.suspend(job, "unknown", lost_reason("the run ended before a reply was saved"))
