"""The engine's occlusion labels beside the renderer's, for cameras all over a house."""

from collections import Counter

import numpy as np

from framegate.core.camera import Camera
from framegate.core.dice import Dice
from framegate.scenes.built import Built
from framegate.scenes.relations.exposure import exposure
from framegate.scenes.relations.shell import shell_of
from framegate.scenes.relations.sight import sighting


def labels_in(house, cameras):
    """Counts of (the engine's label, the id buffer's), for things wholly within a picture."""
    scene, shell, dice = Built(house), shell_of(house), Dice("sightings", len(house.things))
    room = scene.terrain.free > 0
    for axis in (0, 1):
        room = room & np.roll(room, 4, axis) & np.roll(room, -4, axis)
    cells, counts = np.argwhere(room)[:, ::-1], Counter()
    for _ in range(cameras):
        x, y, _ = scene.terrain.to_world(dice.choice(cells)).tolist()
        pose = {"position": (x, y, 1.5), "yaw": dice.uniform(0, 360), "pitch": -20}
        camera = Camera(lens="perspective", span=80, size=(640, 480), **pose)
        ids = scene.surfaces(camera).ids
        for thing in house.things:
            seen = sighting(house.things, shell, camera, thing)
            if seen.framed == 1:
                counts[seen.occlusion, exposure(house.things, camera, ids, thing).occlusion] += 1
    return counts


def agreement(counts):
    """Of the engine's labels: how many the id buffer shares, and how many there are."""
    labelled = {pair: count for pair, count in counts.items() if pair[0]}
    return sum(n for (own, other), n in labelled.items() if own == other), sum(labelled.values())
