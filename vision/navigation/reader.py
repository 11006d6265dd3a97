"""From the frames of an output to the symbols of a journey."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from ...core.media import Frame
from ..raster import Mask, area_of, grow, without
from ..walker.symbols import Event, Path, earliest
from .chase import chase
from .company import Company
from .figures import Figure
from .footing import Footing, Stance
from .fronts import fronts_of
from .lines import read_line
from .scan import Scanner
from .settings import TripSettings
from .stage import Panel, Stage
from .symbols import Journey, Track
from .tips import UNREAD
from .trail import stray_trail
from .treads import changed_flight

LEAST_SHOWN: Final = 0.2
"""Share of its usual area. A smaller glimpse of the agent does not tell where it stands."""
WHOLLY_SHOWN: Final = 0.85
"""Share of it that must show for its front to be read."""


def read_journey(frames: Iterable[Frame], stage: Stage, settings: TripSettings) -> Journey:
    scanner, backdrop = Scanner(stage, settings), stage.backdrop
    for frame in frames:
        scanner.feed(frame)
    unseen = stage.house.copy()
    for window in {view.window for view in backdrop.views if min(view.window.size) > 0}:
        unseen[window.at] = 0
    return Journey(
        tracks=[
            _track(scanner, scans, panel, stage, settings)
            for panel, scans in zip(stage.panels, scanner.scans, strict=True)
        ],
        frames=backdrop.frames,
        frame_size=backdrop.frame_size,
        views=backdrop.views,
        gone=scanner.gone,
        adrift=scanner.parallax.since,
        cut=scanner.parallax.cut,
        never_shown=area_of(unseen) / max(1, area_of(stage.house)),
    )


def _track(
    scanner: Scanner,
    scans: Sequence[tuple[Figure, ...]],
    panel: Panel,
    stage: Stage,
    settings: TripSettings,
) -> Track:
    if len(scans) == 1:
        scans = [scanner.sorter.without_faint_ink(scans[0])]
    agents = chase(scans, panel, settings)
    track = _sightings(agents, panel, stage, settings)
    if len(scans) == 1:
        ink, cover = _line_paint(scanner.sorter.ink, scans[0], panel, stage)
        place = track.path.point(0) if track.seen else None
        track = read_line(ink, cover, place, panel, stage, settings)
        track = replace(track, scene_doubt=changed_flight(ink | cover, panel, stage))
    else:
        stray, crossing = stray_trail(scanner.inked, track.path, panel, stage, settings)
        track = replace(track, stray_trail=stray, off_ground=earliest(track.off_ground, crossing))
    company = Company(panel, stage, settings, track.path)
    company.watch(scans, agents, _arrival(track.path, panel, stage) if len(scans) > 1 else math.inf)
    return replace(
        track,
        scene_change=company.events.get("scene"),
        scene_doubt=company.events.get("scene doubt", track.scene_doubt),
        goal_doubt=company.events.get("goal doubt"),
        goal_change=company.events.get("goal"),
        second_agent=earliest(track.second_agent, company.events.get("agent")),
    )


def _line_paint(
    green: Mask, figures: Sequence[Figure], panel: Panel, stage: Stage
) -> tuple[Mask, Mask]:
    """A still's line, and what covers it. With no green, it is the long figure by the start."""
    ink, cover = green.copy(), np.zeros_like(green)
    for figure in figures:
        box = figure.whole.box
        is_long = box.extent > 2 * panel.home.extent and box.gap(panel.home) < 0
        if is_long and not green[panel.box.at].any():
            figure.whole.paste(ink)
            ink = without(ink, grow(stage.given, 2))
            cover |= grow(stage.given, 2)
        elif figure.compact:
            figure.whole.paste(cover)
    return ink, grow(cover, 1)


def _sightings(
    agents: Sequence[Figure | None], panel: Panel, stage: Stage, settings: TripSettings
) -> Track:
    figures = list(dict.fromkeys(figure for figure in agents if figure))
    if not figures:
        start = np.array([stage.cell_of(stage.start)])
        return Track(Path.seen(start, np.zeros(1, np.intp)), seen=False)
    usual, top = float(np.median([figure.body.area for figure in figures])), 0.0
    figures = [figure for figure in figures if figure.body.area >= LEAST_SHOWN * usual]
    if panel.is_map:
        cells = panel.cells_under(np.array([figure.centre for figure in figures])).tolist()
        stances = {figure: Stance((x, y)) for figure, (x, y) in zip(figures, cells, strict=True)}
    else:
        footing = Footing(figures, panel, stage, settings)
        stances, top = {figure: footing.stance(figure) for figure in figures}, footing.top
    whole = [
        figure
        for figure, stance in stances.items()
        if stance.shown >= WHOLLY_SHOWN and 0.6 * usual < figure.body.area < 1.5 * usual
    ]
    fronts = fronts_of(whole, panel)
    seen = [(frame, figure) for frame, figure in enumerate(agents) if figure and figure in stances]
    frames = np.array([frame for frame, _ in seen])
    points = np.array([stances[figure].cell for _, figure in seen])
    return Track(
        Path(points, frames, np.diff(frames, prepend=-1) - 1),
        fronts=np.array([fronts.get(figure, UNREAD) for _, figure in seen]),
        top=top,
        off_ground=_off_ground([(n, figure, stances[figure]) for n, figure in seen], settings),
    )


def _off_ground(seen: list[tuple[int, Figure, Stance]], settings: TripSettings) -> Event | None:
    run: list[Event] = []
    for frame, figure, stance in seen:
        if stance.fit < settings.least_fit:
            run.append(Event(frame, figure.centre, "the agent leaves the floor"))
        elif stance.overdrawn > settings.overdrawn:
            what = "the agent is drawn over a wall or furniture that should hide it"
            run.append(Event(frame, figure.centre, what))
        else:
            run = []
        if len(run) >= settings.lasting:
            return run[0]
    return None


def _arrival(path: Path, panel: Panel, stage: Stage) -> float:
    """The first frame in which the agent is about to touch the goal's mark."""
    by_goal = grow(panel.goal, round(1.5 * stage.body.radius * panel.metre))
    xs, ys = np.rint(panel.pixels_of(path.points)).astype(np.intp).T
    there = by_goal[ys.clip(0, len(by_goal) - 1), xs.clip(0, by_goal.shape[1] - 1)] > 0
    return float(path.frames[there.argmax()]) if there.any() else math.inf
