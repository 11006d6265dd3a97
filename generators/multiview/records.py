"""A proved query as a question's record."""

from __future__ import annotations

from ...core.cast import Person
from ...core.question import (
    LETTERS,
    ChoiceKey,
    Evidence,
    Medium,
    Question,
    Twin,
    chance_among,
)
from ...scenes.relations.metadata import metadata_text
from .proof import Proof
from .query import Query
from .reasoning import chain_of
from .take import BEATS, FPS, FRAMES, Take, label_of, window_of
from .words import VERBS, article


def question_from(proof: Proof, query: Query, type: str, evidence: Evidence) -> Question:
    take, finding, _, _ = proof.real
    cast = tuple(actor.record() for actor in take.actors)
    cameras = {label_of(view): lens.camera for view, lens in enumerate(take.rig)}
    shown = dict(list(cameras.items())[: take.designated])
    house = take.venue.house
    return Question(
        type=type,
        frame=query.frame,
        text=query.text,
        options=query.options,
        key=ChoiceKey(letters=(_letter(query, finding.answer),)),
        chance=chance_among(len(query.options)),
        chain=chain_of(proof.real),
        media=tuple(
            Medium(
                file=f"view-{view + 1}.mp4",
                role="clip" if view < take.designated else "spare",
                label=label,
                cameras=(camera,),
                fps=FPS,
                frames=FRAMES,
            )
            for view, (label, camera) in enumerate(cameras.items())
        ),
        metadata="\n".join(
            [metadata_text(house.things, (), shown), *sorted(map(_itinerary, cast))]
        ),
        evidence=evidence,
        house=house,
        window=window_of(_beats(proof) or {finding.tied_at or 0}),
        cast=cast,
        twins=tuple(
            _twin(take, twin.take, label_of(view), _letter(query, twin.finding.answer))
            for view, twin in enumerate(proof.twins)
        ),
    )


def _beats(proof: Proof) -> set[int]:
    """The twins' too, so that the proof holds for clips that are cut to the window."""
    _, finding, sightings, links = proof.real
    needs = (need for _, other in proof.twins for need in other.needs)
    return {
        *(BEATS if finding.whole_clip else ()),
        *(sighting.beat for sighting in sightings),
        *(tie.beat for link in links for tie in link.ties if tie.beat is not None),
        *(beat for need in needs for beat in need.beats),
    }


def _letter(query: Query, answer: str) -> str:
    return LETTERS[query.options.index(answer)]


def _twin(real: Take, twin: Take, view: str, letter: str) -> Twin:
    people: dict[int, Person | None]
    if len(twin.actors) < len(real.actors):
        people = {who: None for who, actor in enumerate(real.actors) if actor not in twin.actors}
    else:
        changed = enumerate(twin.actors)
        people = {who: one.record() for who, one in changed if real.actors[who : who + 1] != (one,)}
    moved = {
        label_of(place): lens.camera
        for place, lens in enumerate(twin.rig)
        if lens is not real.rig[place]
    }
    return Twin(view=view, letter=letter, people=people, cameras=moved)


def _itinerary(person: Person) -> str:
    stops = (
        f"from {stop.start:.1f} to {stop.end:.1f} s at ({stop.place[0]:.2f}, {stop.place[1]:.2f}), "
        f"heading {stop.heading:.0f}"
        + (f", {VERBS[stop.deed].doing}" if stop.deed in VERBS else "")
        for stop in person.stops
    )
    hat = " and a hat" if person.look.hat else ""
    load = f", with {article(person.load)}" if person.load else ""
    return f"person in a {person.look.shirt} shirt{hat}{load}: {'; '.join(stops)}"
