"""CPU time to render a house over CPU time to decode an 8 s, 720p clip, both from this run."""

from __future__ import annotations

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from speed import OWN_FRAMES, decode

from framegate.core.camera import Camera
from framegate.core.media import write_clip
from framegate.scenes.built import Built
from framegate.scenes.cameras import CUT, dollhouse_camera, map_camera, panorama_camera
from framegate.scenes.houses import make_house

SIZE, SMALL, MARGIN = (1280, 720), (512, 288), 0.04
TURNS = 8


def works(scene: Built) -> Iterator[tuple[str, Callable[[], object]]]:
    terrain = scene.terrain
    clear = cv2.distanceTransform(terrain.free, cv2.DIST_L2, 3)
    x, y, z = terrain.to_world(np.unravel_index(clear.argmax(), clear.shape)[::-1])
    eye = (x, y, z + 1.5)
    speck = panorama_camera(eye, 0, (2, 1))
    above, aslant = map_camera(scene, SIZE, MARGIN), dollhouse_camera(scene, SIZE, MARGIN)
    yield "build and light, cutaway", partial(scene.render, speck, cut=CUT, smooth=False)
    yield "build and light, indoors", partial(scene.render, speck, smooth=False)
    yield "map", partial(scene.render, above, cut=CUT)
    yield "dollhouse", partial(scene.render, aslant, cut=CUT)
    yield "panorama 1440x720", partial(scene.render, panorama_camera(eye, 0, (1440, 720)))
    for size, smooth in ((SIZE, True), (SIZE, False), (SMALL, False)):
        name = f"perspective {size[0]}x{size[1]}{'' if smooth else ', not smooth'}"
        for yaw in range(0, 360, 360 // TURNS):
            camera = Camera(
                lens="perspective", position=eye, yaw=yaw, pitch=-15, span=80, size=size
            )
            yield name, partial(scene.render, camera, smooth=smooth)


def write_walk(path: Path) -> None:
    """A dot that crosses a map, as a solution's agent does."""
    scene = Built(make_house(0, floors=1))
    picture = scene.render(map_camera(scene, SIZE, MARGIN), cut=CUT).colour
    places = ((200 + 4 * frame, 360) for frame in range(OWN_FRAMES))
    write_clip(path, (cv2.circle(picture.copy(), at, 14, (0, 0, 255), -1) for at in places), fps=24)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--houses", type=int, default=6, help="of one, two and three floors in turn"
    )
    houses = parser.parse_args().houses
    cv2.setNumThreads(1)
    times: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "walk.mp4")
        write_walk(clip)
        for seed in range(houses):
            scene = Built(make_house(seed, floors=1 + seed % 3))
            for name, work in (("bare decode", partial(decode, clip)), *works(scene)):
                began = time.process_time()
                work()
                times[name].append(time.process_time() - began)
    decoding = statistics.median(times["bare decode"])
    for name, taken in times.items():
        median = statistics.median(taken)
        print(f"{name:<36}{median * 1e3:6.0f} ms{median / decoding:7.2f}x")


if __name__ == "__main__":
    main()
