"""Every kind's model: in its box, of its colour, and facing its front."""

import cv2
import numpy as np
import pytest

from framegate.core.camera import Camera
from framegate.core.house import House, Room, Thing
from framegate.scenes.built import Built
from framegate.scenes.catalogue import COLOURS, KINDS
from framegate.scenes.furniture.models import MODELS, kit_of, model_for
from framegate.scenes.render.quads import quads_of


def thing_of(name, size, *, id=1, colour="grey", base=(0, 0, 0), front=90):
    return Thing(id=id, name=name, colour=colour, room=0, base=base, size=size, front=front)


def showroom(things):
    room = Room(
        name="hall",
        floor=0,
        outline=((-2, -2), (50, -2), (50, 50), (-2, 50)),
        flooring="carpet",
        floor_colour=(190, 180, 170),
        wall_colour=(220, 220, 220),
    )
    return Built(House(rooms=(room,), walls=(), things=tuple(things)))


def portrait(scene, thing, yaw, pitch):
    heading, tilt = np.radians(yaw), np.radians(pitch)
    ahead = np.array([np.cos(heading) * np.cos(tilt), np.sin(heading) * np.cos(tilt), np.sin(tilt)])
    position = tuple(np.add(thing.base, (0, 0, thing.size[2] / 2)) - 1.3 * ahead)
    span = np.linalg.norm(thing.size)
    camera = Camera(
        lens="orthographic", position=position, yaw=yaw, pitch=pitch, span=span, size=(48, 48)
    )
    rendering = scene.render(camera, cut=1, smooth=False)
    return rendering.colour, rendering.ids == thing.id


def test_every_kind_has_a_model_of_its_own():
    assert set(KINDS) <= set(MODELS)
    kits = {name: kit_of(thing_of(name, kind.size)) for name, kind in KINDS.items()}
    assert all(len(kit.parts) > 1 for kit in kits.values())
    assert len({tuple(part.middle for part in kit.parts) for kit in kits.values()}) == len(KINDS)


def test_another_name_takes_its_last_word_or_the_generic_model():
    assert model_for("office chair") is MODELS["chair"]
    assert model_for("spaceship") is model_for("")
    assert model_for("spaceship") not in MODELS.values()


@pytest.mark.parametrize("name", [*MODELS, "spaceship"])
def test_a_model_fills_its_box_and_stays_in_it(name):
    usual = np.array(KINDS[name].size if name in KINDS else (0.3, 0.2, 0.25))
    for index, stretch in enumerate([(1, 1, 1), (2.5, 0.6, 1), (0.4, 1.8, 0.5), (0.1, 0.1, 0.1)]):
        size, turn = usual * stretch, np.radians(37)
        thing = thing_of(name, tuple(size), id=index + 1, base=(5, -2, 3), front=37)
        x, y, z = (quads_of([kit_of(thing)]).corners.reshape(-1, 3) - thing.base).T
        across, ahead = x * np.sin(turn) - y * np.cos(turn), x * np.cos(turn) + y * np.sin(turn)
        shares = np.array([across, ahead, z - size[2] / 2]) / size[:, None]
        assert abs(shares).max() < 0.505
        assert np.ptp(shares, axis=1).min() > 0.8


def test_a_thing_is_mainly_of_its_colour():
    pairs = [(name, colour) for name, kind in KINDS.items() for colour in kind.colours]
    things = [
        thing_of(name, KINDS[name].size, id=i + 1, colour=colour, base=(i % 16 * 3, i // 16 * 3, 0))
        for i, (name, colour) in enumerate(pairs)
    ]
    scene, wrong = showroom(things), []

    def tones(rgb):
        """Lightness counts for half, as shade changes it."""
        lab = cv2.cvtColor(np.float32(rgb).reshape(1, -1, 3) / 255, cv2.COLOR_RGB2Lab)[0]
        return lab * (0.5, 1, 1)

    words, references = list(COLOURS), tones(list(COLOURS.values()))
    for thing in things:
        colour, own = portrait(scene, thing, 285, -45)
        nearest = np.linalg.norm(tones(colour[own])[:, None] - references, axis=-1).argmin(axis=1)
        if (seen := words[np.bincount(nearest).argmax()]) != thing.colour:
            wrong.append((thing.name, thing.colour, seen))
    assert not wrong


def test_a_front_differs_from_a_back_and_faces_its_heading():
    kinds = {name: kind for name, kind in KINDS.items() if kind.faces}
    things = [
        thing_of(name, kind.size, id=2 * i + back + 1, base=(back * 4, i * 2, 0), front=180 * back)
        for i, (name, kind) in enumerate(kinds.items())
        for back in (0, 1)
    ]
    scene = showroom(things)
    for front, back in zip(things[::2], things[1::2], strict=True):
        (one, mask), (other, _) = (portrait(scene, thing, 180, -30) for thing in (front, back))
        assert (abs(one.astype(int) - other).max(axis=-1) > 20)[mask].mean() > 0.04, front.name
    for name in ("sofa", "chair", "bed", "toilet", "piano"):
        corners = quads_of([kit_of(thing_of(name, KINDS[name].size, front=0))]).corners
        highest = corners[corners[..., 2] > 0.95 * KINDS[name].size[2]]
        assert highest[:, 0].mean() < 0, f"the back of a {name} that faces east is to the west"
