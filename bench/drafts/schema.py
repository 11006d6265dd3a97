"""The tables of a drafts folder. They hold no absolute path, so the folder can be moved."""

from __future__ import annotations

from typing import Final

APPLICATION_ID: Final = int.from_bytes(b"fgdr")
VERSION: Final = 1
LEDGER: Final = (
    # As in a run, for `Budget`.
    "CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL)",
    """CREATE TABLE charges (
        id INTEGER PRIMARY KEY,
        purpose TEXT NOT NULL,
        time TEXT NOT NULL,
        reserved TEXT NOT NULL,
        amount TEXT NOT NULL,
        settled INTEGER NOT NULL DEFAULT 0
    )""",
    # Entered before it is sent. One with no reply was lost, or failed for the reason given.
    """CREATE TABLE requests (
        digest TEXT NOT NULL,
        seed INTEGER NOT NULL,
        charge INTEGER NOT NULL REFERENCES charges,
        reply TEXT,
        reason TEXT,
        PRIMARY KEY (digest, seed)
    )""",
)
"""All that a `Buyer` needs."""
TABLES: Final = (
    *LEDGER,
    "CREATE TABLE clips (sha256 TEXT PRIMARY KEY, name TEXT NOT NULL, media TEXT NOT NULL)",
    """CREATE TABLE orders (
        clip TEXT NOT NULL REFERENCES clips,
        recipe TEXT NOT NULL,
        number INTEGER NOT NULL,
        PRIMARY KEY (clip, recipe, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE drafts (
        id INTEGER PRIMARY KEY,
        clip TEXT NOT NULL REFERENCES clips,
        level TEXT NOT NULL,
        model TEXT NOT NULL,
        draft TEXT NOT NULL
    )""",
    """CREATE TABLE dropped (
        clip TEXT NOT NULL REFERENCES clips,
        model TEXT NOT NULL,
        reason TEXT NOT NULL,
        said TEXT NOT NULL
    )""",
    # A test belongs to a wording and not to a draft, so it cannot outlive an edit.
    """CREATE TABLE tests (
        tested_as TEXT NOT NULL,
        model TEXT NOT NULL,
        wanted INTEGER NOT NULL,
        test TEXT NOT NULL,
        PRIMARY KEY (tested_as, model, wanted)
    )""",
    # What people did. Nothing is deleted, and an edit holds the whole new draft.
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        entry INTEGER NOT NULL REFERENCES drafts,
        action TEXT NOT NULL,
        reviewer TEXT NOT NULL,
        time TEXT NOT NULL,
        draft TEXT,
        undone INTEGER NOT NULL DEFAULT 0
    )""",
)
