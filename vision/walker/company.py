"""Names the figures that are not the agent, and watches the goal."""

from __future__ import annotations

import math

from .changes import GHOST_SIZE
from .figures import TOUCHING, Figure, Hue, likeness
from .scan import Scan, Scanner
from .symbols import Event

FRAGMENT = 0.45
"""Share of the agent's area below which paint right beside it is a part of it."""
SHADOW = 0.5
"""Tone below which colourless paint is only shading."""


class Company:
    def __init__(self, scanner: Scanner, start: int, goal: int) -> None:
        self._scanner, self._plan, self._settings = scanner, scanner.plan, scanner.settings
        self._start, self._goal = start, goal
        self._goal_hue = scanner.finder.mark_hues[goal]
        self._size = min(self._plan.marks[start].area, 0.3 * self._plan.corridor**2)
        self._limb = max(self._plan.corridor, self._plan.marks[start].footprint.box.extent) / 2
        self.layout_change: Event | None = None
        self.goal_change: Event | None = None
        self.second_agent: Event | None = None

    def sits_on(self, figure: Figure, mark: int) -> bool:
        place = self._plan.marks[mark]
        return math.dist(figure.centre, place.centre) < 0.5 * place.radius + 1

    def has_goal_colour(self, figure: Figure, agent: Hue) -> bool:
        like_goal = likeness(figure.hue, self._goal_hue)
        return (
            like_goal > self._settings.same_hue and like_goal > likeness(figure.hue, agent) + 0.05
        )

    def watch_goal(self, scan: Scan, *, arrived: bool) -> None:
        if not arrived and scan.bare[self._goal] > self._settings.vacated:
            place = self._plan.marks[self._goal].centre
            self._goal_changed(Event(scan.frame, place, "the goal leaves its place"))

    def note(
        self, frame: int, figure: Figure, agent: Figure | None, hue: Hue, *, arrived: bool
    ) -> None:
        """Accounts for one figure that is not the agent."""
        corridor, settings = self._plan.corridor, self._settings
        thin_but_long = figure.box.extent > 0.7 * corridor
        if figure.faint and figure.area < 2 * figure.box.extent:
            return
        like_agent = likeness(figure.hue, hue) > settings.same_hue
        size = self._size
        if like_agent and agent and min(agent.gaps) > TOUCHING:
            size = min(size, agent.area)  # Beside an agent that has shrunk, a speck is its equal.
        if figure.area < max(settings.least_rival * size, 4) and not thin_but_long:
            return
        at_goal = figure.gaps[self._goal] < 0.3 * corridor
        if self.has_goal_colour(figure, hue):
            goal = self._plan.marks[self._goal]
            beside = math.dist(figure.centre, goal.centre) > 1.3 * goal.radius
            changing = arrived and at_goal and not (beside and figure.area > 0.6 * goal.area)
            if not self.sits_on(figure, self._goal) and not changing:
                self._goal_changed(Event(frame, figure.centre, "the goal moves or splits"))
            return
        if agent and self._is_limb(figure, agent):
            return
        whole = figure.area > 0.6 * min(self._plan.marks[self._start].area, 2 * self._size)
        if arrived and at_goal and not (like_agent and whole):
            return
        if arrived and like_agent and not whole and figure.gaps[self._goal] < self._limb:
            return  # The goal hides the body, and a tail sticks out.
        if self.sits_on(figure, self._goal) and not like_agent:
            self._goal_changed(Event(frame, figure.centre, "the goal changes before it is reached"))
        elif figure.shade is not None and (
            not like_agent or (thin_but_long and figure.area < self._size)
        ):
            self._note_grey(frame, figure, figure.shade)
        elif figure.in_wall and not like_agent:
            self._layout_changed(Event(frame, figure.centre, "a wall is painted over"))
        else:
            self.note_second(Event(frame, figure.centre, "a second agent or stroke appears"))

    def note_second(self, event: Event) -> None:
        self.second_agent = self.second_agent or event

    def _is_limb(self, figure: Figure, agent: Figure) -> bool:
        if agent.long and agent.shade is None:
            # A stroke has no limbs, but it may come out on the far side of the start.
            is_same_line = figure.touches(self._start) and agent.touches(self._start)
            if not agent.heads or (is_same_line and figure.long and not figure.heads):
                return is_same_line
        whole = min(agent.area, self._plan.marks[self._start].area)
        return agent.box.gap(figure.box) < self._limb and figure.area < FRAGMENT * whole

    def _is_ghost(self, figure: Figure) -> bool:
        low, high = (share * self._plan.marks[self._start].area for share in GHOST_SIZE)
        return low < figure.area < high and not figure.box.is_strip and min(figure.gaps) > TOUCHING

    def _note_grey(self, frame: int, figure: Figure, shade: float) -> None:
        if figure.box.extent < self._settings.wall_change * self._plan.corridor:
            return
        if figure.on_wall > 0.5:
            # A hairline as dark as the wall is its face, which a codec has tinted.
            is_face = min(figure.box.size) == 1 and shade > self._settings.wall_above
            if shade < 1 and not is_face:
                self._layout_changed(Event(frame, figure.centre, "a wall fades"))
        elif shade > SHADOW and figure.box.extent > 0.7 * self._plan.corridor:
            self._layout_changed(Event(frame, figure.centre, "a wall appears"))
        elif abs(shade) > SHADOW or self._is_ghost(figure):
            self.note_second(Event(frame, figure.centre, "a second agent or stroke appears"))

    def _goal_changed(self, event: Event) -> None:
        self.goal_change = self.goal_change or event

    def _layout_changed(self, event: Event) -> None:
        self.layout_change = self.layout_change or event
