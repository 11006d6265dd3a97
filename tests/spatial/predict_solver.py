"""Answers a spatial-predict question from its prompt with 3D metadata, and from nothing else.

It imports nothing of the package, and works in other ways where it can: complex numbers for the
plan, sampled outlines for distances, and points on a box's faces for sight.
"""

import cmath
import math
import re
from dataclasses import dataclass, replace

import numpy as np

TRIPLE = r"\((.+?), (.+?), (.+?)\)"
BOX = re.compile(rf"^(.+): centre {TRIPLE}, size {TRIPLE}, heading (\d+)$", re.M)
CAMERA = re.compile(
    rf"camera of View A: position {TRIPLE}, heading (\d+), pitch (\S+), "
    r"horizontal field of view (\d+), picture (\d+)x(\d+)"
)
STEPS = {"front": 1, "back": -1, "left": 1j, "right": -1j}
STEPS |= {"north": 1, "south": -1, "west": 1j, "east": -1j}


@dataclass(frozen=True)
class Box:
    name: str
    at: complex
    z: float
    width: float
    depth: float
    height: float
    facing: complex

    def turned(self, about, turn):
        return replace(self, at=about + (self.at - about) * turn, facing=self.facing * turn)

    def points(self, shares):
        """Shares from -0.5 to 0.5 of its depth, width and height, as places and heights."""
        local = shares[:, 0] * self.depth + 1j * shares[:, 1] * self.width
        return self.at + local * self.facing, self.z + shares[:, 2] * self.height

    def holds(self, places, heights):
        local = (places - self.at) / self.facing
        inside = (abs(local.real) <= self.depth / 2) & (abs(local.imag) <= self.width / 2)
        return inside & (abs(heights - self.z) <= self.height / 2)


def unit(degrees):
    return cmath.rect(1, math.radians(float(degrees)))


def step(words):
    total = sum(STEPS[word] for word in words.split("-"))
    return total / abs(total)


def solve(prompt):
    boxes = [
        Box(name, complex(float(x), float(y)), *map(float, rest), unit(heading))
        for name, x, y, *rest, heading in BOX.findall(prompt)
    ]
    x, y, z, yaw, pitch, span, width, height = map(float, CAMERA.search(prompt).groups())
    options = dict(re.findall(r"^([A-D])\. (.+)$", prompt, re.M))

    def the(name):
        (box,) = (box for box in boxes if box.name == name)
        return box

    def ahead():
        if owner := re.search(r"Use the directions of the (.+?): front", prompt):
            return the(owner[1]).facing
        if looks := re.search(r"View A's camera looks (\S+)\.", prompt):
            return unit(yaw) / step(looks[1])
        return unit(yaw)

    if found := re.search(r"Imagine that the (.+?), with everything that rests on it, is", prompt):
        load = carried(boxes, the(found[1]))
        moved = []
        if move := re.search(r"moved (\S+) m towards the (\S+),", prompt):
            by = float(move[1]) * step(move[2]) * ahead()
            moved = [replace(box, at=box.at + by) for box in load]
        elif orbit := re.search(r"round the centre of the (.+?), as", prompt):
            moved = [box.turned(the(orbit[1]).at, rotation(prompt)) for box in load]
        boxes = [box for box in boxes if box not in load] + moved
    elif "the whole scene" in prompt:
        boxes = [box.turned(0, rotation(prompt)) for box in boxes]

    if asked := re.search(r"which direction is the (.+?) from the (.+?)\?", prompt):
        way = (the(asked[1]).at - the(asked[2]).at) / ahead()
        return min(options, key=lambda letter: abs(cmath.phase(way / step(options[letter]))))
    if asked := re.search(r"nearest surfaces of the (.+?) and the (.+?)\?", prompt):
        metres = apart(the(asked[1]), the(asked[2]))
        return next(letter for letter, band in options.items() if within(band, metres))
    if asked := re.search(r"much of the (.+?) can View A", prompt):
        target = the(asked[1])
        others = [box for box in boxes if box not in carried(boxes, target)]
        eye = complex(x, y), z, unit(yaw), unit(pitch), math.tan(math.radians(span / 2))
        share = visible_share(target, others, eye, height / width)
        word = "not" if share < 0.01 else "fully" if share > 0.95 else "partly"
        return next(letter for letter, text in options.items() if text.startswith(word))
    load = carried(boxes, the(re.search(r"If the (.+?) is lifted", prompt)[1]))
    return ", ".join(letter for letter, text in options.items() if the(text[4:]) in load)


def rotation(prompt):
    degrees, sense = re.search(r"(\d+)° (anti)?clockwise", prompt).groups()
    return unit(degrees) if sense else 1 / unit(degrees)


def carried(boxes, bottom):
    load = [bottom]
    for below in load:
        top = below.z + below.height / 2
        load += [
            box
            for box in boxes
            if box.name != "wall"
            and box not in load
            and abs(box.z - box.height / 2 - top) < 0.02
            and below.holds(np.array(box.at), np.array(below.z))
        ]
    return load


def within(band, metres):
    numbers = [float(number) for number in re.findall(r"[\d.]+", band)]
    if len(numbers) == 2:
        return numbers[0] <= metres < numbers[1]
    return (metres < numbers[0]) == band.startswith("less")


def skin(count):
    """Points all over a unit box."""
    grid = np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, count)] * 3), axis=-1).reshape(-1, 3)
    return grid[abs(grid).max(axis=1) == 0.5]


def apart(one, other):
    shares = skin(31)
    rim = shares[(shares[:, 2] == 0.5) & (abs(shares[:, :2]).max(axis=1) == 0.5)]
    level = abs(one.points(rim)[0][:, None] - other.points(rim)[0]).min()
    return math.hypot(level, max(abs(one.z - other.z) - (one.height + other.height) / 2, 0))


def visible_share(target, others, eye, aspect):
    """Of the points on its near side, by walking from each to the camera."""
    at, z, yaw, pitch, slope = eye
    places, heights = target.points(skin(8) * 0.97)
    shares = np.linspace(0, 1, 300)[1:, None]
    ways = places + (at - places) * shares, heights + (z - heights) * shares
    outside = ~target.holds(*ways)
    near_side = outside.argmax(axis=0) <= np.quantile(outside.argmax(axis=0), 0.6)
    level = (places - at) / yaw
    upright = (level.real + 1j * (heights - z)) / pitch
    seen = (abs(level.imag) < slope * upright.real) & (
        abs(upright.imag) < slope * aspect * upright.real
    )
    for box in others:
        seen &= ~(box.holds(*ways) & outside).any(axis=0)
    return seen[near_side].mean()
