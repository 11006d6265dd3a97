"""How like the thing is what a fit was laid onto, and whether it carries its load."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.projection import at_height, project
from ..raster import Array, Mask, Rect, area_of, as_mask, grow, hull, shrink
from .edges import KEPT, Edges, sample, slopes
from .locating import CLEARLY, Fit, Laid, lay
from .settings import EditSettings
from .stage import Look, Stage
from .symbols import Sighting
from .tones import norm, tones_of

_SOMETHING: Final = 0.3
"""Share of its outline. With less, the fit lies on a shadow or a smear."""
_FEW_EDGES: Final = 12
_RAGGED: Final = 0.75
"""Share of its outline that another of its kind has too. For furniture that is nearly all."""
_BOLD: Final = 25
"""Levels: more than grain or a fold of cloth."""
_SHADING: Final = 3
"""Levels by which a thing varies, below which it is flat itself."""
_NOVEL: Final = 0.1
"""Of a fit's merit, for each unit of novelty."""
_SLACK: Final = 0.025
"""Of the thing's size: how far one of its edges may lie from that of the drawing."""
_LOAD_SLACK: Final = 0.12
"""The same for a thing on top of it, which another angle of view shifts as a whole."""
_FOOT_DOUBT: Final = 1.0
"""Pixels."""


def sight(
    stage: Stage, seen: Array, fits: list[Fit], settings: EditSettings
) -> tuple[Sighting, Mask] | None:
    """By the best of the fits, with all that it may cover. The first has the benefit of doubt."""
    # The bare back of a bookshelf fits its front well, if only the known edges are looked for.
    found = [
        (fit.merit + CLEARLY * (fit is fits[0]) - _NOVEL * sighted[0].novelty, sighted)
        for fit in fits
        if (sighted := _sighted(stage, seen, fit, settings))
    ]
    return max(found, key=lambda one: one[0])[1] if found else None


def _sighted(
    stage: Stage, seen: Array, fit: Fit, settings: EditSettings
) -> tuple[Sighting, Mask] | None:
    laid = lay(stage, fit.drawing, fit.warp)
    if laid is None or not (mask := as_mask(laid.ids > 0)).any():
        return None
    part, size = seen[laid.box.at], math.sqrt(area_of(mask))
    slack, clear = max(2, round(_SLACK * size)), shrink(stage.view, 3)[laid.box.at]
    rim = Edges.of(laid.picture, grow(mask, 1) & ~shrink(mask, 2) & clear, least=22, most=400)
    rim = rim[rim.kept(stage.plate[laid.box.at]) < KEPT]
    if len(rim) < _FEW_EDGES:
        return None
    retrimmed = _redrawn(stage, fit, laid, "retrimmed")
    # Where another of its kind has another outline, as leaves do, only the rough shape is its own.
    rough = 2 * slack if _there(rim, retrimmed, 1) < _RAGGED else slack
    floor = stage.known.ground[laid.box.at] & ~mask
    shadowed = np.where(floor[..., None], _in_shadow(laid.picture), laid.picture)
    if (outline := _outline(rim, part, shadowed, rough)) < _SOMETHING:
        return None
    own = as_mask(laid.ids == stage.thing.id)
    trim = grow(as_mask(cv2.absdiff(retrimmed, laid.picture).max(axis=2) > _BOLD), slack)
    core = _core(own if own.any() else mask)
    cover = np.zeros_like(stage.view)
    cover[laid.box.at] = hull(mask)
    nearer = math.sqrt(fit.warp[0, 0] * fit.warp[1, 1])
    return Sighting(
        place=fit.place,
        doubt=_doubt(stage, fit),
        box=Rect.around(cover) or laid.box,
        turn=fit.turn,
        scale=nearer * stage.depth_at(fit.place) / stage.depth_at(fit.drawn_at),
        outline=outline,
        detail=_detail(part, laid.picture, retrimmed, own, slack),
        novelty=_novelty(part, laid.picture, shrink(own, 2) & ~trim, rough),
        off_colour=off_colour(part[core], laid.picture[core]),
        opacity=_opacity(part, laid.picture, stage.plate[laid.box.at], shrink(own, 3)),
        carried=_carried(stage, part, laid, fit, settings),
    ), grow(cover, 3 + 2 * slack)


def off_colour(seen: Array, known: Array) -> tuple[float, float]:
    """Of pixels (n, 3) in YCC: the median difference in tones, of luma and of chroma."""
    luma, blue, red = np.median((tones_of(seen[None]) - tones_of(known[None]))[0], axis=0).tolist()
    return abs(luma), math.hypot(blue, red)


def _redrawn(stage: Stage, fit: Fit, laid: Laid, look: Look) -> Array:
    other = lay(
        stage, stage.known.draw(fit.drawn_at, fit.turn + fit.askew, look), fit.warp, laid.box
    )
    assert other is not None  # Its box is given.
    return other.picture


def _outline(rim: Edges, seen: Array, shadowed: Array, slack: int) -> float:
    """On a lit floor or a shaded one, on which a dark thing's outline is faint or lost."""
    lit, lasting = _there(rim, seen, slack), rim.kept(shadowed)
    rim, lasting = rim[lasting > KEPT], lasting[lasting > KEPT]
    if len(rim) < _FEW_EDGES:
        return lit
    return max(lit, _there(rim, seen, slack, KEPT * lasting.clip(0, 1)))


def _detail(seen: Array, drawn: Array, retrimmed: Array, own: Mask, slack: int) -> float | None:
    """By the inner edges that every such thing has, or failing those by its shading."""
    inner = Edges.of(drawn, shrink(own, 3), least=14, most=800)
    lasting = inner[inner.kept(retrimmed, 1) >= KEPT]
    if len(lasting) >= 2 * _FEW_EDGES:
        return _there(lasting, seen, slack)
    if len(inner) >= 2 * _FEW_EDGES:
        # Its details may be others, such as a shelf's books, but it must have some.
        found = len(Edges.of(seen, shrink(own, 3), least=14, most=800))
        return min(1, 2 * found / len(inner))
    core = shrink(own, 3) > 0
    if core.sum() < _FEW_EDGES**2:
        return None
    shading, wanted = (float(cv2.blur(one[..., 0], (5, 5))[core].std()) for one in (seen, drawn))
    return min(1, shading / wanted / 0.7) if wanted >= _SHADING else None


def _in_shadow(ycc: Array) -> Array:
    return cv2.transform(ycc, np.column_stack([np.eye(3) / 2, (0, 64, 64)]))


def _novelty(seen: Array, drawn: Array, inside: Mask, slack: int) -> float:
    """The length of the bold edges inside it that the drawing has nothing like, over its size."""
    new = as_mask(slopes(seen)[0] > 2.5 * grow(slopes(drawn)[0], slack)) & inside
    return len(Edges.of(seen, new, least=_BOLD, most=9999)) / math.sqrt(max(area_of(inside), 1))


def _there(edges: Edges, seen: Array, slack: int, least: Array | float = KEPT) -> float:
    return float((edges.kept(seen, slack) >= least).mean())


def _core(mask: Mask) -> Array:
    """The pixels furthest from its edge, into which the background does not bleed."""
    cores = (shrink(mask, radius) for radius in (3, 2, 1))
    core: Array = next((one for one in cores if 4 * area_of(one) >= area_of(mask)), mask) > 0
    return core


def _opacity(seen: Array, drawn: Array, plate: Array, inside: Mask) -> float | None:
    """From the background's edges that show through it, since its own light is unknown."""
    hidden = Edges.of(plate, inside, least=16, most=300)
    hidden = hidden[np.abs(hidden.kept(drawn, 2)) < 0.15]
    return 1 - float(np.median(hidden.kept(seen))) if len(hidden) >= 2 * _FEW_EDGES else None


def _doubt(stage: Stage, fit: Fit) -> float:
    height = stage.thing.base[2]
    foot = project(stage.camera, (*fit.place, height))[0]
    return math.dist(at_height(stage.camera, np.add(foot, (0, _FOOT_DOUBT)), height)[:2], fit.place)


def _carried(
    stage: Stage, seen: Array, laid: Laid, fit: Fit, settings: EditSettings
) -> dict[int, bool | None]:
    masks = {thing.id: as_mask(laid.ids == thing.id) for thing in stage.known.load[1:]}
    masks = {id: mask for id, mask in masks.items() if area_of(mask) > settings.speck}
    if not masks:
        return {}
    bare = _redrawn(stage, fit, laid, "bare")
    reach = 2 + round(_LOAD_SLACK * math.sqrt((laid.ids > 0).sum()))
    shifts = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1).transpose(1, 2, 0)
    return {id: _is_on(seen, laid.picture, bare, mask, shifts) for id, mask in masks.items()}


def _is_on(seen: Array, loaded: Array, bare: Array, mask: Mask, shifts: Array) -> bool | None:
    """Whether some shift (n, 1, 2) finds its edges, with its colour between them."""
    edges = Edges.of(loaded, grow(mask, 1), least=16, most=120)
    edges = edges[edges.kept(bare) < KEPT].thinned(60)
    if len(edges) < _FEW_EDGES:
        return None
    kept = np.clip(edges.kept(seen, at=edges.points + shifts) / 0.7, 0, 1).mean(axis=1)
    shift = shifts[kept.argmax()]
    if (edges.kept(seen, 1, at=edges.points + shift) >= KEPT).mean() < 0.6:
        return False
    core = _core(mask)
    inside = np.argwhere(core)[:, ::-1]
    some = np.linspace(0, len(inside) - 1, min(len(inside), 400)).astype(int)
    found, wanted, behind = (
        tones_of(pixels[None].astype(np.uint8))[0]
        for pixels in (sample(seen, inside[some] + shift), loaded[core][some], bare[core][some])
    )
    # A codec washes a small thing's colour towards that of its background.
    allowed = 1.3 + 0.3 * float(np.median(norm(wanted - behind)))
    return float(np.median(norm(found - wanted))) < allowed
