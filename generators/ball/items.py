"""Ball items: a layout in some colours, and the prompt."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...core.ball import Ball, BallPuzzle, Colour, Material, Solid
from ...core.camera import Point2
from ...core.item import Item
from ..dice import Dice, digest
from .layouts import SIZE, Part, arrange
from .options import LAYOUTS, BallOptions, Layout, level_of

TASK: Final = "physics-ball"
RADII: Final = (23, 30)
BALL_COLOURS: Final[dict[str, Colour]] = {
    "red": (226, 44, 48),
    "blue": (28, 98, 228),
    "green": (20, 160, 64),
    "purple": (150, 52, 204),
}
_PROMPT: Final = (
    "The picture is a side view of a {colour} ball and some fixed, solid objects. The ball is let "
    "go from rest where it is. Show it fall, bounce and roll as a real ball would. In the air it "
    "speeds up steadily downwards under gravity, and it changes course only where it touches "
    "something. It never hovers, sticks on a slope, or sinks into or passes through a solid. It "
    "gains no energy: it never goes higher or faster than its fall allows, and no bounce is "
    "stronger than the one before. There is only one ball; it keeps its size and shape, moves "
    "without a jump and stays in sight. Everything else stays exactly as it is, and nothing is "
    "added. Time runs at one steady speed, the camera does not move and there are no cuts."
)


@dataclass(frozen=True)
class Palette:
    background: Colour
    parts: dict[Part, tuple[Colour, Material]]


def _palette(background: Colour, masonry: Colour, timber: Colour, bowl: Colour) -> Palette:
    return Palette(
        background,
        {"masonry": (masonry, "brick"), "timber": (timber, "wood"), "bowl": (bowl, "plain")},
    )


PALETTES: Final = (
    _palette((250, 244, 230), (150, 156, 168), (200, 160, 112), (118, 146, 156)),
    _palette((226, 240, 250), (176, 158, 140), (190, 148, 104), (128, 136, 156)),
    _palette((236, 246, 234), (158, 158, 152), (184, 146, 108), (160, 138, 126)),
    _palette((244, 238, 246), (140, 148, 164), (204, 168, 120), (124, 144, 140)),
)


def make_item(seed: int, index: int, options: BallOptions | None = None) -> Item:
    """Consecutive indices cycle through the levels, then through each level's layouts."""
    options = options or BallOptions()
    key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
    dice = Dice(*key)
    levels = [options.level] if options.level else list(LAYOUTS)
    turn, place = divmod(index, len(levels))
    layouts = LAYOUTS[levels[place]]
    layout = options.layout or layouts[turn % len(layouts)]
    colour = dice.choice(list(BALL_COLOURS))
    puzzle = make_puzzle(layout, dice.choice(PALETTES), BALL_COLOURS[colour], dice)
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=level_of(layout),
        seed=seed,
        index=index,
        settings={"layout": layout},
        prompts={"video": _PROMPT.format(colour=colour)},
        puzzle=puzzle.model_dump(mode="json"),
    )


def make_puzzle(
    layout: Layout, palette: Palette, colour: Colour, dice: Dice, *, walls: bool = True
) -> BallPuzzle:
    radius, mirrored = dice.integer(*RADII), dice.chance(0.5)
    arrangement = arrange(layout, radius, dice, walls=walls)

    def placed(point: Point2) -> Point2:
        x, y = point
        return round(SIZE[0] - x if mirrored else x, 1), round(y, 1)

    solids = tuple(
        Solid(
            outline=tuple(map(placed, outline)),
            colour=palette.parts[part][0],
            material=palette.parts[part][1],
        )
        for part, outline in arrangement.parts
    )
    ball = Ball(centre=placed(arrangement.start), radius=radius, colour=colour)
    return BallPuzzle(size=SIZE, background=palette.background, solids=solids, ball=ball)
