"""The prompt and the picture in an item's folder. They are sent as they stand, edits included."""

from __future__ import annotations

import hashlib
import io
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from PIL import Image

from ...core.errors import UnreadableError
from ...core.item import Item, Modality
from ...core.media import Pixels, read_picture
from ...core.media.text import read_text
from ...core.model import Size
from ...core.question import Question
from ...tasks.items import INPUT_FILE, PROMPT_FILE, draw_item
from ...tasks.table import find_task
from .template import tidy

WIDE: Final = (1280, 720)
"""The shape that is asked of a clip which has no picture to start from."""
_RECOGNISABLE: Final = 0.7
"""Of a prompt's words, still there after an edit."""


def digest(content: str | bytes) -> str:
    data = content.encode() if isinstance(content, str) else content
    return hashlib.blake2b(data, digest_size=12).hexdigest()


@dataclass(frozen=True)
class PuzzleFiles:
    folder: Path
    item: Item

    @property
    def is_text_only(self) -> bool:
        """Its picture is a title card, which is never sent."""
        return find_task(self.item.task).text_only_input

    @cached_property
    def question(self) -> Question | None:
        is_question = find_task(self.item.task).is_question
        return Question.model_validate(self.item.puzzle) if is_question else None

    def prompt(self, modality: Modality) -> str:
        return self.edited_prompt or self.item.prompts[modality]

    @cached_property
    def edited_prompt(self) -> str | None:
        file = self.folder / PROMPT_FILE
        if not file.exists():
            return None
        text = read_text(file)
        if text is None:
            raise UnreadableError(file, "not text")
        # An editor's line ends and spaces are no reason to buy everything again.
        unedited = any(text.split() == prompt.split() for prompt in self.item.prompts.values())
        return None if unedited else tidy(text)

    @property
    def edited_from(self) -> Modality | None:
        """The kind of model for which the edited prompt was written, if it still shows."""
        words = set((self.edited_prompt or "").split())
        kept = {
            modality: len(words & own) / len(own)
            for modality, prompt in self.item.prompts.items()
            if (own := set(prompt.split()))
        }
        nearest = max(kept, key=kept.__getitem__, default=None)
        return nearest if nearest and kept[nearest] >= _RECOGNISABLE else None

    @cached_property
    def picture(self) -> bytes:
        """A PNG: the file itself if it is a whole and plain one, or else what it shows."""
        if self.is_text_only:
            return b""
        file = self.folder / INPUT_FILE
        if not file.exists():
            return as_png(draw_item(self.item))
        return plain_picture(file)

    @property
    def size(self) -> Size:
        return WIDE if self.is_text_only else size_of(self.picture)

    @cached_property
    def file_digest(self) -> str:
        return digest(self.picture)

    @cached_property
    def pixels_digest(self) -> str:
        return self.file_digest if self.is_text_only else pixels_digest(self.picture)

    def outlines(self) -> None:
        """Only a question has attachments."""

    attachments = outlines


def plain_picture(file: Path, *other_formats: str) -> bytes:
    """The file itself if it is whole, plain and a PNG or the like. Or else what it shows."""
    if file.is_file():
        with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            content = file.read_bytes()
            with Image.open(io.BytesIO(content), formats=["PNG", *other_formats]) as image:
                if image.mode == "RGB" and "exif" not in image.info:
                    (image.verify if image.format == "PNG" else image.load)()
                    return content
    return as_png(read_picture(file).rgb())


def size_of(picture: bytes) -> Size:
    with Image.open(io.BytesIO(picture)) as image:
        return image.size


def pixels_digest(picture: bytes) -> str:
    """The same for a picture that was only saved again."""
    with Image.open(io.BytesIO(picture)) as image:
        return digest(repr(image.size).encode() + image.tobytes())


def as_png(pixels: Pixels) -> bytes:
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "PNG")
    return encoded.getvalue()
