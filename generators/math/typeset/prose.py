"""Text with formulas in it, as paragraphs of words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from .flow import SPACE, Paragraph
from .formulas import BROKEN, breakable, formula
from .glyphs import letters
from .shapes import Shape, TypesetError, side_by_side
from .tables import TABLE, table
from .tokens import tokens

_ITALIC: Final = frozenset({"emph", "textit", "i"})
_BOLD: Final = frozenset({"textbf", "b"})
_PRINTED_BRACE: Final = "{"


def parse(text: str) -> list[Paragraph]:
    """Raises TypesetError sooner than print something other than what the text says."""
    setter = _Setter()
    for kind, content in tokens(text):
        setter.take(kind, content)
    setter.end_paragraph()
    return [paragraph for paragraph in setter.paragraphs if paragraph.words]


@dataclass
class _Setter:
    paragraphs: list[Paragraph] = field(default_factory=lambda: [Paragraph()])
    word: list[Shape] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)
    lists: list[int | None] = field(default_factory=list)
    """How many items each open list has had. None for one with bullets."""

    def take(self, kind: str, content: str) -> None:
        match kind:
            case "text":
                self._print(content)
            case "inline" | "display":
                self._formula(content, display=kind == "display")
            case "space":
                self._end_word()
            case "group" | "style":
                self.styles.append(content)
            case "style_end":
                del self.styles[-1:]
            case "brace":
                self._brace(content)
            case "list":
                self.lists.append(0 if "enumerate" in content or "=1" in content else None)
            case "item":
                self._item(content)
            case "list_end":
                del self.lists[-1:]
                self.end_paragraph()
            case _:
                self.end_paragraph()

    def end_paragraph(self) -> None:
        self._end_word()
        self.paragraphs.append(Paragraph())

    def _end_word(self) -> None:
        if self.word:
            self.paragraphs[-1].words.append(side_by_side(self.word))
            self.word = []

    def _print(self, text: str) -> None:
        italic, bold = (not names.isdisjoint(self.styles) for names in (_ITALIC, _BOLD))
        self.word.append(letters(text, italic=italic, bold=bold))

    def _brace(self, brace: str) -> None:
        """One that belongs to no command was meant to be seen, as in a set."""
        if brace == _PRINTED_BRACE:
            self.styles.append(brace)
        elif self.styles and self.styles.pop() != _PRINTED_BRACE:
            return
        self._print(brace)

    def _item(self, label: str) -> None:
        self.end_paragraph()
        count = self.lists[-1] if self.lists else None
        if count is not None:
            self.lists[-1] = count + 1
        self.word.append(_line(label or ("\N{BULLET}" if count is None else f"{count + 1}.")))
        self._end_word()

    def _formula(self, latex: str, *, display: bool) -> None:
        found = TABLE.fullmatch(latex)
        if found and (found["kind"] == "tabular" or "|" in found["columns"] or "hline" in latex):
            cell = _line if found["kind"] == "tabular" else formula
            shapes = [table(found["columns"], found["body"], cell)]
        elif r"\begin{tabular}" in latex:
            raise TypesetError(BROKEN)
        else:
            shapes = breakable(latex, display=display)
        if display:
            self._end_word()
            self.paragraphs += [Paragraph(shapes, centred=True), Paragraph()]
            return
        for number, shape in enumerate(shapes):
            if number:
                self._end_word()
            self.word.append(shape)


def _line(text: str) -> Shape:
    words = [word for paragraph in parse(text) for word in paragraph.words]
    return side_by_side([part for word in words for part in (Shape(width=SPACE), word)][1:])
