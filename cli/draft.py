"""`framegate draft`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..core.errors import FramegateError, UsageError
from .console import progress_on_stderr, show, tell
from .model_options import dollars_option
from .parameters import PATH
from .patience import patience
from .paying_options import paying_options

if TYPE_CHECKING:
    from ..rubrics.drafting.templates import Kind


@click.command()
@click.argument("videos", type=PATH)
@click.option(
    "--model", required=True, metavar="PROVIDER/NAME", help="google/NAME or openai/NAME drafts."
)
@click.option("--budget", metavar="USD", help="The most that the folder may ever spend.")
@click.option("--out", type=PATH, metavar="DIR", help="The drafts' folder, new or to be resumed.")
@click.option(
    "--count",
    type=click.IntRange(1, 200),
    default=8,
    metavar="N",
    help="Questions for each clip.  [default: 8]",
)
@click.option(
    "--kinds",
    multiple=True,
    metavar="KIND,...",
    help="Of constrained_localization, reference_retrieval, route_planning and counterfactual.  "
    "[default: all]",
)
@click.option(
    "--level", type=click.Choice(["easy", "hard"], case_sensitive=False), help="[default: both]"
)
@click.option("--templates", type=PATH, metavar="FILE", help="Templates of your own, in TOML.")
@click.option(
    "--frames",
    type=click.IntRange(2, 2000),
    metavar="N",
    help="The most frames shown of a clip.  [default: 256 for google/, 32 for openai/]",
)
@click.option("--blind-model", metavar="MODEL", help="Takes the blind test.  [default: --model]")
@click.option(
    "--blind-tries",
    type=click.IntRange(2, 99),
    default=4,
    metavar="N",
    help="A draft is removed if three quarters of these are right.  [default: 4]",
)
@click.option("--price", metavar="USD", help="Of one request to --model, in place of the table.")
@click.option("--blind-price", metavar="USD", help="The same for the blind test's requests.")
@paying_options
def draft(
    budget: str | None, out: Path | None, level: str | None, dry_run: bool, **options: Any
) -> None:
    """Have a model write spatial questions about your own videos.

    VIDEOS is a clip or a folder of clips. A blind test removes the questions that can be answered
    without the clip, and the rest wait for your approval in `framegate review DIR`. The same
    command resumes, and tests the drafts that you have edited.
    """
    from ..report.drafts import describe_draft_plan, describe_drafts
    from ..rubrics.drafting.templates import LEVELS
    from ..workflows.draft import Drafting, plan_drafts, run_drafts

    limit = dollars_option("budget", budget)
    for name in ("price", "blind_price"):
        options[name] = dollars_option(name.replace("_", "-"), options[name])
    options["kinds"] = _kinds(options["kinds"])
    asked = Drafting(levels=[one for one in LEVELS if level in (one, None)], **options)
    if dry_run:
        plan = plan_drafts(asked, budget=limit, out=out)
        for warning in plan.warnings:
            tell(f"Warning: {warning}")
        return show(describe_draft_plan(plan, limit))
    if limit is None or out is None:
        lacking = "--budget USD" if limit is None else "--out DIR"
        raise UsageError(f"give {lacking}, or --dry-run to see what drafting would cost")
    with progress_on_stderr() as progress:
        outcome = run_drafts(
            asked, budget=limit, out=out, patience=patience(), progress=progress, notify=tell
        )
    show(describe_drafts(outcome, limit, out))
    if outcome.fault or outcome.interrupted:
        tell("What was bought is kept, and the same command resumes.")
        raise FramegateError(outcome.fault) if outcome.fault else KeyboardInterrupt


def _kinds(typed: tuple[str, ...]) -> list[Kind]:
    """In our own order, so that the same kinds always ask for the same questions."""
    from ..rubrics.drafting.templates import KINDS, kind_named

    names = [name.strip() for names in typed for name in names.split(",")]
    for name in names:
        if kind_named(name) is None:
            raise UsageError(f"--kinds: {name!r} is not one of {', '.join(KINDS)}")
    return [kind for kind in KINDS if not names or kind in map(kind_named, names)]
