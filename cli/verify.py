"""`framegate verify`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..report.text import printable
from .console import show
from .exits import OUTCOME_STATUS
from .parameters import OCR, PATH


@click.command()
@click.argument("output", type=PATH)
@click.option("--item", type=PATH, metavar="DIR", help="The item that OUTPUT answers.")
@click.option("--task", metavar="TASK", help="Or no item: maze, sudoku, arc or math.")
@click.option(
    "--input", type=PATH, metavar="PICTURE", help="With --task: the puzzle.  [default: frame 0]"
)
@click.option("--answer", metavar="KEY", help="With --task: the ARC task file, or the math answer.")
@click.option("--agent", metavar="HINT", help="With --task maze: the agent in the puzzle picture.")
@click.option("--goal", metavar="HINT", help="With --task maze: the goal in the puzzle picture.")
@click.option("--floor", metavar="HINT", help="With --task maze: the floor in the puzzle picture.")
@OCR
@click.option("--json", "as_json", is_flag=True, help="Print the whole verdict as JSON.")
@click.option(
    "--evidence",
    type=PATH,
    metavar="DIR",
    help="Draw the reading and each offending frame into DIR.",
)
def verify(
    output: Path,
    item: Path | None,
    task: str | None,
    input: Path | None,
    answer: str | None,
    agent: str | None,
    goal: str | None,
    floor: str | None,
    ocr: str | None,
    as_json: bool,
    evidence: Path | None,
) -> None:
    """Judge one output on every frame.

    OUTPUT is a clip, a picture, a folder of frames, or a text answer in a .txt or .md file. Give
    --item or --task. A HINT settles an ambiguous maze: a colour name, #rrggbb, or X,Y in pixels.

    Exits 0 for pass, 1 for fail, 3 for undecided, 2 for a wrong call or an unreadable file, and 4
    for an internal error.
    """
    from ..report.gates import describe_verdict
    from ..tasks.verify import verify

    verdict = verify(
        output,
        item=item,
        task=task,
        input=input,
        answer=answer,
        agent=agent,
        goal=goal,
        floor=floor,
        ocr=ocr,
    )
    pictures = []
    if evidence is not None:
        from ..workflows.evidence import write_evidence

        pictures = write_evidence(output, verdict, evidence, item=item, input=input)
    show([verdict.model_dump_json()] if as_json else describe_verdict(output, verdict))
    if pictures:
        listed = "".join(f"\n  {printable(picture)}" for picture in pictures)
        click.echo(f"\nEvidence:{listed}", err=as_json)
    sys.exit(OUTCOME_STATUS[verdict.outcome])
