"""Reading a text model's answer, however an editor or shell saved it."""

from __future__ import annotations

import codecs
import os
import re
from pathlib import Path

from ..errors import EmptyFileError, UnreadableError
from . import limits
from .files import identify, is_folder, open_local

TEXT_SUFFIXES = (".txt", ".md")

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# Control codes that no text holds. Tabs, line and page breaks and terminal escapes are not here.
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_LINE_BREAK = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
# Left by copying from a web page, or by joining files that each had a byte order mark.
_INVISIBLE = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\ufeff")


def read_text_answer(source: object) -> str | None:
    """The text of a `.txt` or `.md` file with `\\n` line ends, or None for any other source.

    Content wins over the name: a clip called `answer.txt` gives None.
    """
    if not isinstance(source, str | os.PathLike):
        return None
    path = Path(source)
    if path.suffix.lower() not in TEXT_SUFFIXES or is_folder(path):
        return None
    return read_text(path)


def read_reply(source: object) -> str | None:
    """The same for a reply to a question, where an empty one is the model's and no broken file."""
    try:
        return read_text_answer(source)
    except EmptyFileError:
        return ""


def read_text(path: Path, *, limit: int | None = None) -> str | None:
    """The text of a file of any name, or None if it is a clip or picture."""
    limit = limit or limits.MAX_TEXT_BYTES
    with open_local(path) as file:
        if identify(file) is not None:
            return None
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UnreadableError(path, f"past the limit of {limit:,} bytes of text")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        cause = f"not UTF-8, UTF-16 or Windows-1252 text (at byte {error.start})"
        raise UnreadableError(path, cause) from error
    if _BINARY.search(text):
        raise UnreadableError(path, "binary data: neither text nor a clip or picture")
    # `copy` on Windows ends a file with Ctrl-Z.
    text = plain_text(text.removesuffix("\x1a"))
    if not text.strip():
        raise EmptyFileError(path, "the file is empty but for white space")
    return text


def plain_text(text: str) -> str:
    """With one kind of line end and of space, and nothing invisible."""
    return _LINE_BREAK.sub("\n", text.translate(_INVISIBLE))


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without a mark shows in the zero that pads each Latin letter, digit and space.
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(data) // 4:
        return data.decode("utf-16-be" if even_zeros > odd_zeros else "utf-16-le")
    # Windows-1252 is almost never valid UTF-8 by chance, so a mostly valid file is UTF-8 that was
    # cut in the middle of a character.
    text = data.decode("utf-8", "replace")
    invalid = len(text) - len(data.decode("utf-8", "ignore"))
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text if 2 * invalid <= beyond_ascii else data.decode("cp1252")
