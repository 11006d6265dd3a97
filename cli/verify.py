"""`framegate verify`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from ..report.text import printable
from .console import show
from .exits import OUTCOME_STATUS
from .judge_options import judge_options
from .parameters import OCR, PATH


@click.command()
@click.argument("output", type=PATH)
@click.option("--item", type=PATH, metavar="DIR", help="The item that OUTPUT answers.")
@click.option("--task", metavar="TASK", help="Or no item: the task, such as maze or nav-3d.")
@click.option(
    "--input", type=PATH, metavar="PICTURE", help="With --task: the puzzle.  [default: frame 0]"
)
@click.option("--answer", metavar="KEY", help="With --task: the ARC task file, or the math answer.")
@click.option("--agent", metavar="HINT", help="With --task maze: the agent in the puzzle picture.")
@click.option("--goal", metavar="HINT", help="With --task maze: the goal in the puzzle picture.")
@click.option("--floor", metavar="HINT", help="With --task maze: the floor in the puzzle picture.")
@OCR
@click.option("--prompt", metavar="TEXT", help="With no item: what was asked for, to tell a judge.")
@judge_options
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
    **judged: Any,
) -> None:
    """Judge one output on every frame.

    OUTPUT is a clip, a picture, a folder of frames, or a text answer in a .txt or .md file. Give
    --item or --task. A HINT settles an ambiguous maze: a colour name, #rrggbb, or X,Y in pixels.

    In navigation and physics, what pixels cannot decide stays undecided unless --judge and --budget
    are both given. Any other clip can be judged by its --prompt and a --rubric.

    Exits 0 for pass, 1 for fail, 3 for undecided, 2 for a wrong call or an unreadable file, and 4
    for an internal error.
    """
    from ..report.gates import describe_verdict
    from ..report.judged import describe_judging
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
        **judged,
    )
    pictures = []
    if evidence is not None:
        from ..workflows.evidence import write_evidence

        pictures = write_evidence(output, verdict, evidence, item=item, input=input)
    if as_json:
        show([verdict.model_dump_json()])
    else:
        show([*describe_verdict(output, verdict), *describe_judging(verdict)])
    if pictures:
        listed = "".join(f"\n  {printable(picture)}" for picture in pictures)
        click.echo(f"\nEvidence:{listed}", err=as_json)
    sys.exit(OUTCOME_STATUS[verdict.outcome])
