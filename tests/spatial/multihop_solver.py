"""Answers spatial-multihop from a prompt with 3D metadata. It shares no code with framegate.

Places are complex numbers. Motion is stepped through, where the generator solves or simulates it.
"""

import cmath
import math
import re
from collections import deque
from typing import NamedTuple

import numpy as np

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
WAYS = [
    "forward",
    "forward-left",
    "left",
    "backward-left",
    "backward",
    "backward-right",
    "right",
    "forward-right",
]
NUMBER = r"-?\d+(?:\.\d+)?"
ENTRY = r"the doorway by which the walk first (?:enters|leaves) "


class Block(NamedTuple):
    name: str
    at: complex
    width: float
    depth: float
    facing: complex
    low: float = 0
    high: float = 2

    def rim(self):
        corners = [complex(x * self.depth, y * self.width) / 2 for x, y in ((1, 1), (-1, 1))]
        corners += [-corner for corner in corners]
        sides = [np.linspace(corners[i - 1], corners[i], 40) for i in range(4)]
        return self.at + self.facing * np.concatenate(sides)

    def distance(self, places):
        local = (places - self.at) / self.facing
        along, across = abs(local.real) - self.depth / 2, abs(local.imag) - self.width / 2
        return np.hypot(np.maximum(along, 0), np.maximum(across, 0))

    def gap(self, other):
        return min(self.distance(other.rim()).min(), other.distance(self.rim()).min())


class Door(NamedTuple):
    source: int
    target: int
    block: Block

    def reverse(self):
        return Door(self.target, self.source, self.block._replace(facing=-self.block.facing))


def numbers(text):
    return [float(number) for number in re.findall(NUMBER, text)]


def unit(degrees):
    return cmath.rect(1, math.radians(degrees))


class House:
    def __init__(self, prompt):
        blocks = []
        for name, rest in re.findall(r"^([a-z ]+): centre (.*)", prompt, re.M):
            x, y, z, width, depth, height, heading = numbers(rest)
            low, high = z - height / 2, z + height / 2
            blocks.append(Block(name, complex(x, y), width, depth, unit(heading), low, high))
        self.walls = [block for block in blocks if block.name == "wall"]
        self.things = [block for block in blocks if block.name != "wall"]
        self.kinds, self.outlines, doors = {}, {}, {}
        for number, kind, rest in re.findall(r"^room (\d+): (.*), outline (.*)", prompt, re.M):
            self.kinds[int(number)] = kind
            self.outlines[int(number)] = np.reshape(numbers(rest), (-1, 2)) @ (1, 1j)
        for line in re.findall(r"^doorway \d+: .*", prompt, re.M):
            number, source, target, x, y, width, heading = numbers(line)
            block = Block("doorway", complex(x, y), width, 0.01, unit(heading))
            doors[number] = Door(int(source), int(target), block)
        self.doors = [way for door in doors.values() for way in (door, door.reverse())]
        walk = numbers(re.search(r"^walk: .*", prompt, re.M)[0])
        self.order = list(dict.fromkeys(map(int, walk[::2])))
        self.entries = {}
        for place in range(1, len(walk), 2):
            for way in (doors[walk[place]], doors[walk[place]].reverse()):
                self.entries.setdefault(way.target, way)

    def room_of(self, thing):
        for room, outline in self.outlines.items():
            if abs(np.angle((np.roll(outline, 1) - thing.at) / (outline - thing.at)).sum()) > 3:
                return room
        return None

    def thing(self, words, room=None):
        named = [thing for thing in self.things if thing.name == words.removeprefix("the ")]
        (thing,) = (thing for thing in named if room in (None, self.room_of(thing)))
        return thing

    def room(self, words):
        if match := re.fullmatch(r"the room with (.*)", words):
            return self.room_of(self.thing(match[1]))
        match = re.fullmatch(r"the (?:walk's (\w+) )?(.*)", words)
        rooms = [room for room in self.order if match[2] in ("room", self.kinds[room])]
        return rooms[ORDINALS.index(match[1] or "first")]

    def neighbours(self, room):
        return {d.target for d in self.doors if d.source == room and d.target in self.order}

    def on_floor(self, room):
        standing = (t for t in self.things if t.low < 0.02 and not t.name.endswith("rug"))
        return [thing for thing in standing if self.room_of(thing) == room]

    def without(self, *gone):
        def is_gone(thing):
            return thing in gone or any(
                other.distance(thing.at) == 0 and thing.low > other.high - 0.03 for other in gone
            )

        return [t for t in self.things if not is_gone(t) and not t.name.endswith("rug")]


def leftness(thing, eye, facing):
    return cmath.phase((thing.at - eye) / facing)


def rank(house, words, thing, room):
    """The lower, the better the words fit. For those that hold or do not, it is 0 or 1."""
    here = house.room_of(thing)
    entry = house.entries[here].block
    if match := re.match(r"farthest to your (left|right)", words):
        return leftness(thing, entry.at, entry.facing) * (-1 if match[1] == "left" else 1)
    if match := re.fullmatch(r"(nearest to|farthest from) (.*)", words):
        origin = entry if re.match(ENTRY, match[2]) else house.thing(match[2], room)
        return thing.gap(origin) * (1 if match[1] == "nearest to" else -1)
    if match := re.fullmatch(r"on your (\w+) when you stand at (.*) and face (.*)", words):
        eye, seen = house.thing(match[2], room).at, house.thing(match[3], room).at
        return (leftness(thing, eye, seen - eye) > 0) != (match[1] == "left")
    if match := re.fullmatch(r"nearer to (.*) than to (.*)", words):
        return thing.gap(house.thing(match[1], room)) > thing.gap(house.thing(match[2], room))
    if match := re.fullmatch(r"in a room with (a|no) doorway into (.*)", words):
        return (house.room(match[2]) in house.neighbours(here)) != (match[1] == "a")
    if match := re.fullmatch(r"in a room that the walk first visits (before|after) (.*)", words):
        is_before = house.order.index(here) < house.order.index(house.room(match[2]))
        return is_before != (match[1] == "before")
    return here != house.room(words.removeprefix("in "))


def localize(house, text, options):
    within = re.match(r"The options are all in (.*?)\.", text)
    room = house.room(within[1]) if within else None
    left = [house.thing(option, room) for option in options]
    for which, words in re.findall(r"eave out (.*?) that are (.*?)\.", text):
        if which == "the two":
            left = sorted(left, key=lambda thing: rank(house, words, thing, room))[2:]
        else:
            left = [thing for thing in left if rank(house, words, thing, room)]
    words = re.search(r"which is (.*?)\?", text)[1]
    return min(left, key=lambda thing: rank(house, words, thing, room)).name


def retrieve(house, text):
    opening, *hops = text.split(". Which object")[0].split(". ")
    if match := re.fullmatch(rf"Start in {ENTRY}(.*), and step into that room", opening):
        room = house.room(match[1])
        here = house.entries[room].block
    else:
        name, _, within = opening.removeprefix("Start at ").partition(" in ")
        here = house.thing(name, house.room(within) if within else None)
        room = house.room_of(here)
    for hop in hops:
        best = max if "farthest" in hop else min
        things = [thing for thing in house.on_floor(room) if thing != here]
        if "stands on" in hop:
            here = min(things, key=lambda thing: thing.distance(here.at))
        elif hop.startswith("Leave"):
            doors = [door for door in house.doors if door.source == room]
            _, room, here = best(doors, key=lambda door: here.gap(door.block))
        else:
            if side := re.search(r"on your (\w+)", hop):
                is_left = side[1] == "left"
                things = [t for t in things if (leftness(t, here.at, here.facing) > 0) == is_left]
            here = best(things, key=here.gap)
    return here.name


def plan(house, text):
    start, goal = re.match(r"You are in (.*?), and must get to (.*?)\.", text).groups()
    visits = "".join(re.findall(r"must visit (.*?)\.", text))
    stops = [house.room(words) for words in visits.split(" and then ") if words]
    avoided = {house.room(words) for words in re.findall(r"may not enter (.*?)\.", text)}
    barred = [house.entries[house.room(w)] for w in re.findall(rf"not use {ENTRY}(.*?),", text)]
    names = {}
    for listed in text.split("by these names: ")[1].removesuffix(".").split("; "):
        name, _, words = listed.removesuffix(")").partition(" (")
        names[house.room(words or f"the {name}")] = name
    queue, goal = deque([([house.room(start)], 0)]), house.room(goal)
    seen = set()
    while True:
        route, made = queue.popleft()
        made += stops[made : made + 1] == route[-1:]
        if (route[-1], made) == (goal, len(stops)):
            return " -> ".join(names[room] for room in route)
        for room in house.neighbours(route[-1]) - avoided:
            is_barred = any({room, route[-1]} == {door.source, door.target} for door in barred)
            if not is_barred and (room, made) not in seen:
                seen.add((room, made))
                queue.append(([*route, room], made))


def fit(house, text):
    fetched, room, one, other = re.match(
        r"Suppose that (.*) (?:is|are each in turn) carried to (.*?), "
        r".* between (.*) and (.*) is narrowest",
        text,
    ).groups()
    gap = house.thing(one, house.room(room)).gap(house.thing(other, house.room(room)))
    probes = [words.split(" from ") for words in fetched.split(" and ")]
    probes = [house.thing(name, house.room(source)) for name, source in probes]
    fitting = sum(max(probe.width, probe.depth) < gap for probe in probes)
    return (["no", "yes"] if len(probes) == 1 else ["neither", "exactly one of them", "both"])[
        fitting
    ]


def called(block):
    return "a wall" if block.name == "wall" else block.name


def push(house, mover, way):
    mover = mover._replace(width=mover.width - 0.04, depth=mover.depth - 0.04)
    shifts = way * np.arange(0, 12, 0.04)[:, None]

    def steps_to(block):
        inside = (block.distance(mover.rim() + shifts) == 0).any(axis=1)
        inside |= (mover.distance(block.rim() - shifts) == 0).any(axis=1)
        return inside.argmax() if inside.any() else math.inf

    return called(min((block for block in house if block.low < mover.high), key=steps_to))


def roll(things, walls, place, way):
    for _ in range(600):
        place += 0.02 * way
        if touched := [thing for thing in things if thing.distance(place) < 0.1]:
            return touched[0].name
        for wall in walls:
            if wall.distance(place) < 0.1:
                slope = [wall.distance(place + 1e-4 * d) - wall.distance(place) for d in (1, 1j)]
                normal = complex(*slope) / abs(complex(*slope))
                way -= 1.9 * min((way / normal).real, 0) * normal
    return ""


def topple(blocks, faller, place, way):
    """Points on its face and its top swing about its front lower edge."""
    ups, acrosses = np.linspace(0, faller.high, 50), np.linspace(-1, 1, 17) * faller.width / 2
    profile = np.concatenate([ups * 1j, faller.high * 1j - np.linspace(0, faller.depth, 12)])
    blocks = [block for block in blocks if block.distance(place) < 2 * faller.high]
    for degrees in range(1, 88):
        swung = (profile * unit(-degrees))[:, None]
        places = place + way * (faller.depth / 2 + swung.real + 1j * acrosses)
        for block in blocks:
            between = (block.low <= swung.imag) & (swung.imag <= block.high)
            if (between & (block.distance(places) == 0)).any():
                return called(block)
    return "nothing but the floor"


def suppose(house, text):
    within, name = re.match(r"In (.*?), suppose that (.*?) is ", text).groups()
    room = house.room(within)
    subject = house.thing(name, room)

    def way(pattern):
        return house.entries[room].block.facing * unit(45 * WAYS.index(re.search(pattern, text)[1]))

    if "topples" in text:
        faller = house.thing(re.search(r"away, and (.*?) is stood", text)[1])
        blocks = house.without(subject, faller) + house.walls
        return topple(blocks, faller, subject.at, way(r"to face ([\w-]+)"))
    blocks = house.without(subject)
    if "a ball" in text:
        things, walls = ([b for b in some if b.low < 0.02] for some in (blocks, house.walls))
        return roll(things, walls, subject.at, way(r"is sent ([\w-]+)"))
    if "slid 1 metre" in text:
        subject = subject._replace(at=subject.at + way(r"1 metre ([\w-]+)"))
    return push(blocks + house.walls, subject, way(r"pushed ([\w-]+)"))


def solve(prompt: str) -> str:
    house = House(prompt)
    text, *lettered = prompt.split("\n\n")[-2].splitlines()
    if not lettered:
        return retrieve(house, text) if text.startswith("Start") else plan(house, text)
    letters = {line[3:]: line[0] for line in lettered}
    if "eave out" in text:
        return letters[localize(house, text, letters)]
    return letters.get(fit(house, text) if "the gap" in text else suppose(house, text), "")
