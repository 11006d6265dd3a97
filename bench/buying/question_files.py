"""A question as one variant puts it to one model. Nothing is written into the items folder."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from typing import Final

from ...core.briefing import NoSuchEvidenceError, brief, is_clip, uncut_media
from ...core.errors import UnreadableError
from ...core.item import Modality
from ...core.model import Attachment, Form, Size
from ...core.question import Medium, Question
from ...generators.questions.media import write_medium
from ...generators.questions.origins import origin_of
from ...tasks.items import draw_item
from .media_files import MediaFile, in_step
from .puzzle_files import WIDE, PuzzleFiles, as_png, digest, size_of
from .supplies import Supplies
from .variants import Variant, around, reworded

_OUTCOME: Final = Medium(file="outcome.png", role="outcome", label="Outcome")


class QuestionFiles:
    """It stands in for `PuzzleFiles`. Raises NoSuchEvidenceError if the variant cannot be put."""

    def __init__(
        self,
        files: PuzzleFiles,
        variant: Variant,
        supplies: Supplies,
        takes: tuple[Form, ...],
        frames: int | None,
    ) -> None:
        assert files.question is not None
        self.item, self._files, self._scratch = files.item, files, supplies.scratch
        self._takes, self._frames, self._variant = takes, frames, variant
        self._own = question = files.question
        self._outcome = None
        if variant.evidence == "outcome" and supplies.outcomes:
            self._outcome = supplies.outcomes.picture(files.item.id)
            others = (medium for medium in question.media if medium.role != "outcome")
            question = question.model_copy(update={"media": (*others, _OUTCOME)})
        elif variant.evidence == "outcome" and all(m.role != "outcome" for m in question.media):
            raise NoSuchEvidenceError("the question has no outcome picture; give --outcomes")
        briefing = brief(question, variant.evidence, variant.reasoning)
        self.media, self._prompt = briefing.media, briefing.prompt
        self.question = question.model_copy(update={"evidence": variant.evidence})
        self._uncut = uncut_media(question, variant.evidence)
        self._window = question.window if variant.evidence == "window" else None
        # The stored words go before ours, or new wording in a release would buy all again.
        if files.edited_prompt:
            self._prompt = reworded(files.edited_prompt, self._own, question, variant)
        elif briefing == brief(self._own):
            self._prompt = files.prompt("text")

    def prompt(self, modality: Modality) -> str:
        return self._prompt

    def opening_and_words(self) -> tuple[str, str]:
        """The prompt's list of what is shown, and the question itself with any edit."""
        opening, closing = around(self.question, None, self._variant.reasoning)
        return opening, self._prompt.replace(opening, "", 1).replace(closing, "", 1).strip()

    @property
    def lacks_spares(self) -> bool:
        """`views` and `all-views` would send the same."""
        roles = [medium.role for medium in self._own.media]
        is_either = self._variant.evidence in ("views", "all-views")
        return is_either and len(roles) > 1 and set(roles) == {"clip"}

    @cached_property
    def picture(self) -> bytes:
        """The sheet: input.png, unless that shows other pictures than this variant may."""
        if "sheet" not in self._takes:
            return b""
        if self._has_own_sheet:
            return self._files.picture
        media = [self._for_sheet(one) if one in self._uncut else one for one in self.question.media]
        puzzle = dict(self.question.model_copy(update={"media": media}))
        return as_png(draw_item(self._files.item.model_copy(update={"puzzle": puzzle})))

    @property
    def size(self) -> Size:
        if self.picture:
            return size_of(self.picture)
        return self._sent[0].facts.size if self._sent else WIDE

    @property
    def file_digest(self) -> str:
        sheet = [self._files.file_digest] if self._sends_input else []
        return digest(" ".join([*sheet, *(shown.file_digest for shown in self._sent)]))

    @property
    def pixels_digest(self) -> str:
        sheet = [self._files.pixels_digest] if self._sends_input else []
        return digest(" ".join([*sheet, *(shown.pixels_digest for shown in self._sent)]))

    def outlines(self) -> tuple[Attachment, ...] | None:
        if "pictures" not in self._takes:
            return None
        return tuple(outline for shown in self._sent for outline in shown.outlines())

    def attachments(self) -> tuple[Attachment, ...] | None:
        if "pictures" not in self._takes:
            return None
        return tuple(attachment for shown in self._sent for attachment in shown.attachments())

    @cached_property
    def _has_own_sheet(self) -> bool:
        return self._outcome is None and self.media == brief(self._own).media

    @property
    def _sends_input(self) -> bool:
        return "sheet" in self._takes and self._has_own_sheet

    @cached_property
    def _sent(self) -> list[MediaFile]:
        """The files that reach the model, by themselves or on a sheet that is drawn from them."""
        if "pictures" in self._takes:
            takes_clips = "clips" in self._takes
            return self._together(self._frames, takes_clips=takes_clips)
        return self._shown if "sheet" in self._takes and not self._has_own_sheet else []

    def _together(self, frames: int | None, *, takes_clips: bool) -> list[MediaFile]:
        """If one view must go as frames, all do."""
        sent = [shown.cut_to(frames, takes_clips=takes_clips) for shown in self._shown]
        clips = [shown for shown in sent if shown.facts.seconds is not None]
        if not any(clip.most_frames for clip in clips) or (len(clips) < 2 and not self._window):
            return sent
        stepped = iter(in_step(clips))
        return [shown if shown.facts.seconds is None else next(stepped) for shown in sent]

    @property
    def clips(self) -> list[MediaFile]:
        """Whole, or cut to the window."""
        pairs = zip(self.media, self._shown, strict=True)
        return [shown for medium, shown in pairs if is_clip(medium) and shown.facts.seconds]

    @cached_property
    def _shown(self) -> list[MediaFile]:
        if self._window is None:
            return [self._locate(medium) for medium in self.media]
        if self._own.evidence == "window":  # Its folder holds them cut.
            return [self._locate(one).as_cut_to(self._window) for one in self.media]
        return [self._locate(one).within(self._window, self._scratch) for one in self._uncut]

    def _for_sheet(self, medium: Medium) -> Medium:
        """From its file. Of a missing clip of ours, the few stills are drawn and no more."""
        is_ours = is_clip(medium) and medium.cameras and self._own.house
        if is_ours and not (self._files.folder / medium.file).exists():
            return medium
        origin = origin_of(self._locate(medium).file())
        return medium.model_copy(update={"origin": origin, "part": None})

    def _locate(self, medium: Medium) -> MediaFile:
        file, house = self._files.folder / medium.file, self._own.house
        if medium.role == "outcome" and self._outcome:
            return MediaFile.found(medium.label, self._outcome)
        if file.exists():
            return MediaFile.found(medium.label, file)
        if medium.origin is None and not (house and medium.cameras):
            raise UnreadableError(file, "not found, and the question has no scene to draw it from")
        source = medium.origin or house
        assert source is not None
        cast = () if medium.origin else self._own.cast
        recipe = digest("".join(part.model_dump_json() for part in (medium, source, *cast)))
        draw = partial(_drawn, self._own, medium, self._scratch / recipe)
        if medium.origin:
            return MediaFile.found(medium.label, draw())
        return MediaFile.to_draw(medium, recipe, draw)


def _drawn(question: Question, medium: Medium, folder: Path) -> Path:
    file = folder / medium.file
    return file if file.exists() else write_medium(question, medium, folder)
