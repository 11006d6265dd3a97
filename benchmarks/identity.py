"""How well people are matched across views, against the true identities of our own scenes.

    python benchmarks/identity.py --keep identity-clips

It needs the scene-graph extra. The settings were chosen on seed 1, so another is measured. To
choose them for another embedder, repeat it with --seed 1, --keep and --set: nothing is detected
twice.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from identity_clips import HARDSHIPS, View, digest, hardened, own_views
from identity_truth import Marks, best_guesses, marks_of, people_in, who_is

from framegate.bench.stats.interval import Count, Share
from framegate.core.errors import FramegateError
from framegate.core.media import Pixels
from framegate.vision import people
from framegate.vision.people import IdentitySettings
from framegate.vision.people.likeness import likeness_of
from framegate.vision.people.moments import candidate_moments, frame_at, frame_times, pictures_at
from framegate.vision.people.sightings import crop, sightings_in

ROWS = (
    "people detected",
    "identities right",
    "  where gate 1 opens",
    "  where gate 1 is shut",
    "matches right",
    "  where both gates open",
    "  where one is shut",
    "gate 1 opens",
    "gate 2 opens, of everyone",
    "  of those matched",
    "rank-1, embedder alone",
    "rank-1, colours alone",
    "rank-1, both",
)


class Tools:
    """A detector and an embedder that are shown no picture twice."""

    def __init__(self, detector: str, embedder: str, folder: Path) -> None:
        self._name, self._folder = detector, folder
        self._embedder, self._rows = people.load_embedder(embedder), {}

    @cached_property
    def _detector(self) -> people.Detector:
        return people.load_detector(self._name)

    def detect(self, picture: Pixels) -> list[list[float]]:
        file = self._folder / f"{digest(self._name, picture)}.json"
        if not file.exists():
            file.write_text(json.dumps([[*map(float, b)] for b in self._detector.detect(picture)]))
        return json.loads(file.read_text())

    def embed(self, crops: Sequence[Pixels]) -> list[np.ndarray]:
        keys = [digest(one.shape, one) for one in crops]
        if new := {key: one for key, one in zip(keys, crops, strict=True) if key not in self._rows}:
            self._rows.update(zip(new, self._embedder.embed(list(new.values())), strict=True))
        return [self._rows[key] for key in keys]


def ranks(views: list[View], tools: Tools, settings: IdentitySettings) -> Marks:
    """Over every candidate moment, since the anchor is the one that went best."""
    times = [frame_times(view.clip) for view in views]
    moments = candidate_moments(times, settings.moments, None)
    frames, who, crops = [], [], []
    for place, (view, own) in enumerate(zip(views, times, strict=True)):
        numbers = [frame_at(own, moment) for moment in moments]
        for number, picture in zip(numbers, pictures_at(view.clip, numbers), strict=True):
            seen, truth = sightings_in(picture, place, tools, settings), people_in(view, number)
            frames.append((place, list(range(len(who), len(who) + len(seen)))))
            who += [who_is(one.box, truth) for one in seen]
            crops += [crop(picture, one.box) for one in seen]
    weights = {"embedder alone": 0, "colours alone": 1, "both": settings.colour_weight}
    return {
        f"rank-1, {name}": best_guesses(frames, who, likeness_of(crops, tools, weight).similarity)
        for name, weight in weights.items()
    }


def measure(
    title: str, scenes: Iterable[list[View]], tools: Tools, settings: IdentitySettings
) -> list[list[View]]:
    """Prints a table, and returns the scenes in which gate 1 opened."""
    shares, causes, opened = defaultdict(Share), Counter(), []
    for views in scenes:
        found = people.identify([view.clip for view in views], tools, tools, settings)
        truth = [people_in(view, frame) for view, frame in zip(views, found.frames, strict=True)]
        for row, marks in (marks_of(found, truth) | ranks(views, tools, settings)).items():
            shares[row].add(Count(len(marks), sum(marks), sum(marks)))
        if found.coverage.is_open:
            opened.append(views)
        else:
            reason = found.coverage.reason
            causes["too few reliable matches" if reason[0].isdigit() else reason] += 1
    print(f"\n{title}")
    for row in ROWS:
        if total := (share := shares[row]).sure.samples:
            (score, _), (low, high) = share.estimate()
            count = f"{share.sure.passes:.0f} of {total}"
            print(f"  {row:28}{count:>12}{score:6.0%}  ({low:.0%} to {high:.0%})")
    for cause, count in causes.most_common():
        print(f"  fell back, {cause}: {count}")
    return opened


def setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    kinds = {field.name: type(field.default) for field in fields(IdentitySettings)}
    if name not in kinds:
        raise argparse.ArgumentTypeError(f"{name!r} is none of: {', '.join(kinds)}")
    return name, kinds[name](value)


def run(options: argparse.Namespace, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    settings = IdentitySettings(**dict(options.set))
    tools = Tools(options.detector, options.embedder, folder)
    scenes = [own_views(options.seed, scene, folder) for scene in range(options.scenes)]
    print("Scenes by their number of views:", dict(sorted(Counter(map(len, scenes)).items())))
    print("Intervals are 95%, and allow for the errors of one scene going together.")
    opened = measure(f"Seed {options.seed}, as generated", scenes, tools, settings)
    others = zip(scenes, scenes[1:] + scenes[:1], strict=True)
    strangers = [[one[0], other[1]] for one, other in others if one is not other]
    measure("Views of two different scenes", strangers, tools, settings)
    if easy := opened[: options.hard]:
        measure(f"The first {len(easy)} in which gate 1 opened", easy, tools, settings)
        for name in HARDSHIPS:
            measure(f"The same, {name}", (hardened(one, name) for one in easy), tools, settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--scenes", type=int, default=30)
    parser.add_argument("--hard", type=int, default=6, help="scenes that are also made harder")
    parser.add_argument("--detector", default=people.DETECTOR)
    parser.add_argument("--embedder", default=people.EMBEDDER)
    parser.add_argument("--set", type=setting, action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--keep", type=Path, help="a folder for the clips and the detections")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with TemporaryDirectory() as scratch:
        try:
            run(options, options.keep or Path(scratch))
        except FramegateError as error:
            parser.error(str(error))
    print(f"\n{time.process_time():.0f} CPU s")


if __name__ == "__main__":
    main()
