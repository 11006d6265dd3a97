"""`framegate export`."""

from __future__ import annotations

from typing import Any, Final, get_args

import click
from click.core import ParameterSource

from .. import __version__
from ..core.errors import UsageError
from ..core.model import USUAL_FRAMES
from ..report.text import counted, printable
from ..workflows.export.order import FORMAT_NAMES, REPLAY, ExportOrder, Reserved
from .console import progress_on_stderr, show
from .parameters import LOCATION, PATH

_VBVR: Final = "vbvr"
_FOR_VBVR: Final = ("items", "format", "out", "workers")


@click.command()
@click.argument("items", type=LOCATION, nargs=-1, required=True)
@click.option(
    "--format",
    type=click.Choice((*FORMAT_NAMES, _VBVR), case_sensitive=False),
    required=True,
    help="Chats with reasoning, the same in two stages, prompts and keys for RL, or the folders "
    "that VBVR-Bench's runners read.",
)
@click.option("--out", type=PATH, required=True, metavar="DIR", help="A new or empty folder.")
@click.option(
    "--benchmark",
    "benchmarks",
    type=LOCATION,
    multiple=True,
    metavar="DIR",
    help="Items that you test on, of any task. Their scenes are refused. May be repeated.",
)
@click.option(
    "--no-benchmark",
    is_flag=True,
    help="You have no such items. Seed 0 and published questions are still refused.",
)
@click.option("--drop-overlap", is_flag=True, help="Leave out the items in benchmark scenes.")
@click.option(
    "--allow",
    "allowed",
    type=click.Choice(get_args(Reserved), case_sensitive=False),
    multiple=True,
    help="Train on seed 0, or on imported published questions. --benchmark still holds.",
)
@click.option(
    "--validation", default=0.0, metavar="SHARE", help="Of the scenes, for a validation split."
)
@click.option(
    "--replay",
    default=REPLAY,
    show_default=True,
    metavar="SHARE",
    help="Curriculum: how much of stage 2 is from stage 1.",
)
@click.option(
    "--frames",
    type=click.IntRange(min=1),
    default=USUAL_FRAMES,
    show_default=True,
    metavar="N",
    help="Pictures of each clip, outside a panel.",
)
@click.option(
    "--seed", default=0, show_default=True, metavar="S", help="Picks the split and the replay."
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="vbvr: processes that draw the solutions.  [default: all cores]",
)
def export(workers: int | None, **options: Any) -> None:
    """Write questions as training data, or puzzles for VBVR's runners.

    For chat, curriculum and rl, ITEMS are folders of spatial-predict, spatial-multihop or
    spatial-multiview items, and Hugging Face datasets loads the result. If any is set in a
    benchmark's scene, nothing is written.

    For vbvr, they are items that a clip answers from a first frame. It takes only --out and
    --workers.
    """
    if options["format"] == _VBVR:
        _export_vbvr(options, workers)
    elif workers:
        raise UsageError(f"--workers is only for --format {_VBVR}; leave it out")
    else:
        _export_training(options)


def _export_vbvr(options: dict[str, Any], workers: int | None) -> None:
    from ..workflows.export.vbvr import describe_export, export_vbvr

    context = click.get_current_context()
    for parameter in context.command.params:
        is_given = context.get_parameter_source(str(parameter.name)) is ParameterSource.COMMANDLINE
        if is_given and parameter.name not in _FOR_VBVR:
            raise UsageError(
                f"{parameter.opts[0]} is for training data, and not for --format {_VBVR}; "
                "leave it out"
            )
    with progress_on_stderr() as progress:
        result = export_vbvr(options["items"], options["out"], workers, progress)
    show(map(printable, describe_export(result, options["out"])))


def _export_training(options: dict[str, Any]) -> None:
    from ..workflows.export.run import export as run

    order = ExportOrder(version=__version__, **options)
    with progress_on_stderr() as progress:
        manifest = run(order, progress)
    lines = [f"Wrote {order.format} data to {order.out}"]
    for name, split in manifest.splits.items():
        sizes = (split.rows, "row"), (split.scenes, "scene"), (split.pictures, "picture")
        lines.append(f"  {name}: {', '.join(counted(*size) for size in sizes)}")
    if bare := sum(
        s.counts.get("reasoning", {}).get("direct", 0) for s in manifest.splits.values()
    ):
        lines.append(
            f"No chain of reasoning in {counted(bare, 'row')}: the answer line stands alone"
        )
    if manifest.overlapping:
        lines.append(f"Dropped {counted(len(manifest.overlapping), 'item')} in benchmark scenes")
    for reason, ids in manifest.left_out.items():
        lines.append(f"Left out {counted(len(ids), 'item')}, such as {ids[0]}: {reason}")
    show(map(printable, lines))
