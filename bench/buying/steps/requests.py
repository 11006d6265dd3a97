"""What each step sends, and the most that it can cost before anyone has been found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Final

from ....core.briefing import wanted_answer
from ....core.media import Pixels
from ....core.model import Attachment, Request, Size
from ....models.padding import pad, padded_size
from ....rubrics.scene_graph import wording
from ....rubrics.scene_graph.replies import MOST_GRAPH_BYTES, MOST_TARGETS, graph_text
from ....rubrics.screening import as_picture
from ....vision.people import Identities, highlighted, montage
from ...trace import Step, Trace
from ..entrant import Entrant, blank_picture
from ..question_files import QuestionFiles
from ..template import fill
from .finding import anchor_frames
from .page import draw_page, page_size

_LARGEST_MONTAGE: Final = (1280, 1280)
"""No picture is sent larger."""
_LONGEST_TARGETS: Final = ("P9999",) * MOST_TARGETS


class StepRequests:
    """Of one question with several clips. A template wraps only the prompt that answers."""

    def __init__(self, entrant: Entrant, view: QuestionFiles) -> None:
        self._entrant, self._view = entrant, view
        clips, (opening, words) = view.clips, view.opening_and_words()
        self.setting = wording.Setting(
            opening=opening,
            question=words,
            wanted=wanted_answer(view.question),
            views=tuple(clip.label for clip in clips),
            start=clips[0].start,
            end=max(clip.start + (clip.span or clip.facts.seconds or 0) for clip in clips),
        )
        self._anchor_labels = list(map(wording.anchor_label, self.setting.views))

    def worst_costs(self) -> tuple[Decimal, Decimal, Decimal]:
        """Of the target, the graph, and the dearer of the two ways to answer."""
        cost = self._entrant.worst_cost
        answer = max(cost(self._outline("answer")), cost(self._entrant.outline(self._view)))
        return cost(self._outline("target")), cost(self._outline("graph")), answer

    def request(self, trace: Trace, found: Identities, sample: int) -> Request:
        entrant, view, views = self._entrant, self._view, self.setting.views
        if trace.step == "guided":
            return entrant.request(view, sample)
        seen = (
            (one.label, [views[at.view] for at in one.sightings], one.reliability.is_open)
            for one in found.identities
        )
        hints, graph = wording.hints_of(seen), graph_text(trace.graph or {})
        prompt = self._prompt(trace.step, trace.anchor or 0, hints, trace.targets or (), graph)
        request = replace(entrant.outline(view, sample), prompt=prompt)
        pictures, with_views = self._pictures(trace, found), trace.step != "answer"
        if request.attachments is not None:
            views_sent = (view.attachments() or ()) if with_views else ()
            added = (_attachment(*picture) for picture in pictures)
            request = replace(request, attachments=(*views_sent, *added))
        if request.picture:
            page = draw_page(view.picture if with_views else b"", pictures)
            picture, size = pad(page, entrant.profile.sizes)
            request = replace(request, picture=picture, size=size)
        return request

    def _outline(self, step: Step) -> Request:
        entrant, view, with_views = self._entrant, self._view, step != "answer"
        hints, graph = "x" * wording.MOST_HINT_BYTES, "x" * MOST_GRAPH_BYTES
        prompt = self._prompt(step, self.setting.end, hints, _LONGEST_TARGETS, graph)
        request = replace(entrant.outline(view), prompt=prompt)
        sizes: list[tuple[str, Size]] = [(wording.MONTAGE, _LARGEST_MONTAGE)] * with_views
        sizes += zip(self._anchor_labels, (clip.facts.size for clip in view.clips), strict=True)
        if request.attachments is not None:
            added = (
                Attachment(label=label, content=b"", media_type="image/jpeg", size=size)
                for label, size in sizes
            )
            request = replace(request, attachments=(*request.attachments * with_views, *added))
        if request.picture:
            size = page_size(view.size if with_views else None, len(sizes))
            size = padded_size(size, entrant.profile.sizes)
            request = replace(request, picture=blank_picture(size), size=size)
        return request

    def _prompt(
        self, step: Step, anchor: float, hints: str, targets: Sequence[str], graph: str
    ) -> str:
        if step == "target":
            return wording.target_prompt(self.setting, anchor, hints)
        if step == "graph":
            return wording.graph_prompt(self.setting, anchor, hints, targets)
        prompt = wording.answer_prompt(self.setting, anchor, targets, graph)
        return fill(self._entrant.template, self._view.item, prompt)

    def _pictures(self, trace: Trace, found: Identities) -> list[tuple[str, Pixels]]:
        frames = anchor_frames(self._view.clips, found)
        chosen = tuple(one for one in found.identities if one.label in (trace.targets or ()))
        marked = found.model_copy(update={"identities": chosen}) if chosen else found
        anchors = list(zip(self._anchor_labels, highlighted(frames, marked), strict=True))
        if trace.step == "answer":
            return anchors
        return [(wording.MONTAGE, montage(frames, found, self.setting.views)), *anchors]


def _attachment(label: str, pixels: Pixels) -> Attachment:
    picture = as_picture(label, pixels)
    return Attachment(label=label, content=picture.jpeg, media_type="image/jpeg", size=picture.size)
