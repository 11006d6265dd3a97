"""Everything in a panel beside the agent: a second one, a changed goal, a changed house."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from ..raster import Mask, Rect, area_of, centroid, grow, in_range, shared, without
from ..walker.symbols import Event, Path
from .chase import alike, is_home
from .figures import RED, Figure
from .settings import TripSettings
from .specks import largest_cluster
from .stage import Panel, Stage
from .surroundings import Surroundings
from .walked import Walked

VIVID: Final = 55
"""Levels of chroma that nothing in a house has."""
MOSTLY: Final = 0.8
OUTDOORS: Final = 12
"""Times the least change, from which one counts even in the margin."""
BOLD: Final = 55
"""Levels of YCC, which no drift of light reaches."""
GOAL_LOST: Final = 0.22
"""Share of the goal. An agent that stands on its mark, and its line, leave about a third."""
MARK_LEFT: Final = 0.03
"""Share of the mark. No agent of its given size covers the corners too."""
ENTANGLED: Final = 3.5
"""Times the agent's size. So much solid paint that clings to it is no part of it."""
MANY_SPECKS: Final = 2
"""Times the least change. Fewer specks only put the scene in doubt."""
Fault = tuple[str, str, float]
"""Its kind, its words, and how many times over it is large enough to count."""


class Company:
    """The agent may leave marks where it has been along `path`, and not where it is yet to go."""

    def __init__(self, panel: Panel, stage: Stage, settings: TripSettings, path: Path) -> None:
        self._panel, self._stage, self._settings = panel, stage, settings
        self._walked = Walked(path, settings.beside_way, panel, stage)
        self._least = settings.least_change * panel.metre**2
        self._margin = settings.surroundings * panel.metre
        self._home = panel.home.grown(round(self._margin / 2), panel.box)
        self._by_goal = grow(panel.goal, round(self._margin))
        self._goal_colour = cv2.mean(stage.backdrop.reference, panel.goal)[:3]
        spared = self._by_goal.copy() if stage.goal.marked else np.zeros_like(self._by_goal)
        spared[self._home.at] = 255
        self._around = Surroundings(panel, stage, settings, spared, self._walked)
        self._since: dict[str, Event] = {}
        self._is_setting_out = self._is_still = False
        self.events: dict[str, Event] = {}
        """The first of each kind: "scene", "goal", "agent", "scene doubt" and "goal doubt"."""

    def watch(
        self, scans: Sequence[tuple[Figure, ...]], agents: Sequence[Figure | None], arrival: float
    ) -> None:
        """From the frame `arrival` on, the goal's mark may change."""
        last: Figure | None = None
        self._is_still = len(scans) == 1
        needed = min(self._settings.lasting, len(scans))
        for frame, (figures, agent) in enumerate(zip(scans, agents, strict=True)):
            last, present = agent or last, {}
            self._walked.until(math.inf if self._is_still else frame + self._settings.lasting)
            self._is_setting_out = not self._is_still and (
                last is None or last.body.box.gap(self._panel.home) < 0
            )
            arrived = frame >= arrival
            faults = [
                (f, fault) for f in figures for fault in self._faults(f, agent, last, arrived)
            ]
            for figure, (kind, what, times) in (*faults, *self._specks(figures, last, arrived)):
                present[kind] = first = self._since.get(kind, Event(frame, figure.centre, what))
                if frame - first.frame + 1 >= needed or times >= self._settings.flash:
                    self.events.setdefault(kind, first)
            self._since = present
        if len(scans) == 1 and self._stage.goal.marked:
            self._look_for_mark()
        elif len(scans) == 1 and last:
            self._look_for_thing(scans[0], last)

    def _look_for_mark(self) -> None:
        """A still has no frame before the agent covers the mark, so some red must be left."""
        backdrop = self._stage.backdrop
        mark = self._panel.goal & backdrop.shown
        if shared(in_range(backdrop.seen, *RED), mark) < MARK_LEFT * area_of(mark):
            self.events.setdefault("goal", Event(0, centroid(mark), "the goal's mark is gone"))

    def _look_for_thing(self, figures: Sequence[Figure], agent: Figure) -> None:
        """Nor one before the agent stands by a named thing, where a faint loss is like a shadow."""
        if sum(self._around.on_named_goal(figure, agent) for figure in figures) >= self._least:
            doubt = Event(0, centroid(self._panel.goal), "the goal may have changed")
            self.events.setdefault("goal doubt", doubt)

    def _faults(
        self, figure: Figure, agent: Figure | None, last: Figure | None, arrived: bool
    ) -> list[Fault]:
        panel, whole = self._panel, figure.whole
        size = figure.body.area / panel.agent_area
        marked = figure.red >= self._least and (figure is not agent or figure.blue)
        # An orange agent that comes out of the start's marker is not yet known for the agent.
        marked &= not (figure.compact and whole.box.gap(panel.home) < 0 and self._is_setting_out)
        may_blur = arrived or (self._is_still and self._stage.goal.marked)
        if marked and not (may_blur and self._mostly_in(figure, self._by_goal)):
            return [("goal", "a new goal is marked", figure.red / self._least)]
        if figure is agent:
            return self._clinging(figure, arrived)
        gap = math.inf if last is None else figure.body.box.gap(last.body.box)
        if figure.compact and size >= self._settings.least_rival and self._is_rival(figure, last):
            if is_home(figure, panel) and (panel.is_map or not figure.blue):
                return []
            if gap > self._margin or (
                agent and min(size, agent.body.area / panel.agent_area) > 0.5
            ):
                return [("agent", "a second agent appears", 2 * size / self._settings.least_rival)]
        if whole.area < self._least or self._is_excused(figure, arrived):
            return []
        is_by_agent = gap < self._margin * (1 if agent else 3)
        if is_by_agent and whole.area < 1.5 * panel.agent_area and self._may_be_own(figure, agent):
            return []
        return self._changes(figure)

    def _specks(
        self, figures: Sequence[Figure], agent: Figure | None, arrived: bool
    ) -> list[tuple[Figure, Fault]]:
        specks = [f for f in figures if f is not agent and self._is_speck(f, agent, arrived)]
        if len(specks) < 2:
            return []
        cluster = largest_cluster(specks, self._margin)
        times = sum(speck.whole.area for speck in cluster) / self._least
        if times >= MANY_SPECKS:
            return [(cluster[0], ("scene", "the house changes", times / MANY_SPECKS))]
        if times >= 1:
            return [(cluster[0], ("scene doubt", "the house may have changed", times))]
        return []

    def _is_speck(self, figure: Figure, agent: Figure | None, arrived: bool) -> bool:
        """Beside the agent, only what lies on a named goal: a pale one fades in pieces."""
        if agent and figure.whole.box.gap(agent.body.box) <= self._margin:
            is_named = not (self._stage.goal.marked or figure.blue)
            counts = is_named and self._mostly_in(figure, self._panel.goal)
        else:
            counts = figure.whole.area < self._least and self._mostly_in(figure, self._stage.house)
        return counts and not self._is_excused(figure, arrived)

    def _clinging(self, agent: Figure, arrived: bool) -> list[Fault]:
        """A change that touches the agent is one figure with it."""
        lost = self._around.over_named_goal(agent, agent)
        if (times := lost if arrived else max(lost, self._goal_lost_around(agent))) >= 1:
            return [("goal", "the goal is altered or gone", times)]
        bulk = (agent.solid - agent.body.area) / (ENTANGLED * self._panel.agent_area)
        times = max(bulk, self._around.beyond_reach(agent, agent))
        if times < 1 or self._is_excused(agent, arrived):
            return []
        return [("scene", "the house changes around the agent", times)]

    def _may_be_own(self, figure: Figure, agent: Figure | None) -> bool:
        """Blue paint may be a part of it that a wall cuts off, and so may any while it hides."""
        if agent is None or figure.blue:
            return True
        around = self._around
        return max(around.over_named_goal(figure, agent), around.beyond_reach(figure, agent)) < 1

    def _changes(self, figure: Figure) -> list[Fault]:
        whole, goal = figure.whole, self._stage.goal
        times, on_goal = (
            whole.area / self._least,
            shared(whole.mask, self._panel.goal[whole.box.at]),
        )
        indoors = shared(whole.mask, self._stage.house[whole.box.at]) / self._least
        faults = []
        if on_goal >= min(0.5 * whole.area, 0.3 * area_of(self._panel.goal)):
            faults.append(("goal", "the goal is altered or gone", times))
            if goal.marked and on_goal > MOSTLY * whole.area:
                return faults
        elif (
            math.dist(figure.colour, self._goal_colour) < self._settings.same_colour and indoors > 3
        ):
            faults.append(("goal", "something like the goal appears", times))
        # The margin is the first to show a drift of light, so only a bold change counts there.
        margin = cv2.mean(self._stage.backdrop.reference[whole.box.at], whole.mask)[:3]
        is_bold = math.dist(figure.colour, margin) > BOLD
        if indoors >= 1 or (is_bold and (indoors or times > OUTDOORS)):
            faults.append(("scene", "the house changes", times if is_bold else indoors))
        return faults

    def _goal_lost_around(self, agent: Figure) -> float:
        """How many times over enough of the goal has changed beside the agent's own body."""
        box, goal = agent.whole.box, self._panel.goal
        if not goal[box.at].any():
            return 0.0
        body = np.zeros_like(agent.whole.mask)
        body[agent.body.box.moved(-box.left, -box.top).at] = agent.body.mask
        beside = without(agent.whole.mask, grow(body, round(self._margin / 3)))
        lost = min(shared(beside, goal[box.at]), agent.solid - agent.body.area)
        return lost / (GOAL_LOST * area_of(goal))

    def _is_rival(self, figure: Figure, agent: Figure | None) -> bool:
        if figure.body.box.is_strip or 2 * figure.solid < figure.body.area:
            return False
        vivid = math.dist(figure.colour[1:], (128, 128)) > VIVID
        if figure.blue or alike(figure, agent, self._settings):
            return True
        return vivid and not self._mostly_in(figure, self._by_goal)

    def _is_excused(self, figure: Figure, arrived: bool) -> bool:
        """Traces of the start's marker, a trail in any colour, and a mark that greets the agent."""
        box: Rect = figure.whole.box
        if min(box.size) == 1 and not figure.unshaded.any():  # A glint that resampling lost.
            return True
        if box.grown(0, self._home) == box or self._mostly_in(figure, self._walked.band):
            return True
        return arrived and self._stage.goal.marked and self._mostly_in(figure, self._by_goal)

    def _mostly_in(self, figure: Figure, zone: Mask) -> bool:
        return shared(figure.whole.mask, zone[figure.whole.box.at]) >= MOSTLY * figure.whole.area
