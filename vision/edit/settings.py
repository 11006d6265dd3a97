"""The thresholds of the edit reader and its rules.

Pixels are the canvas's, which is 640 wide. A *tone* is defined in `tones.py`. A *step* is the
difference in colour across an edge, and what is *kept* of one is a share of the known step.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class EditSettings:
    # What else changed.
    other_hue: float = 1.25
    """Tones of chroma. A codec's bleeding and a shadow's tint stay below it."""
    other_lightness: float = 0.7
    """Tones of luma, once broad shading is taken out. Redrawn grain stays below it."""
    paler: int = 30
    """Levels that count likewise. On a pale floor, even a white thing is hardly a tone lighter."""
    deepest_shadow: float = 2.8
    """Tones of luma: 40% of the light is left."""
    shadow_reach: float = 0.7
    """Metres from the thing within which its shadow may fall."""
    least_blot: int = 24
    """Pixels: a third of a mug at four metres."""
    stark: tuple[float, int] = (1.5, 8)
    """Tones of luma, over so many pixels. A mug on a rug of its colour shows only its opening."""
    lost_edges: float = 0.45
    """Share of a thing's edges. With so many gone, it is not where it was."""
    wiped_edges: int = 32
    """Pixels of bold edges that are lost in one spot. A soft redrawing loses up to 20."""
    repainted: tuple[float, float] = (1.1, 0.9)
    """Tones of luma and of chroma over a whole thing. The catalogue's colours are further apart."""
    both_signs: float = 0.7
    """Of the limits on a thing's edges and on its colour, if it nears both. A codec washes out the
    colour and a shadow the edges, but a sliver that goes from behind a chair loses some of each."""
    least_sharpness: float = 0.5
    """Kept of the room's median edge. A blur of four pixels in 1280 leaves more."""
    least_view: float = 0.75
    """Share of the view that the end must show. A crop from 16:9 to 4:3 leaves more."""

    # The old place.
    ghost: float = 0.2
    """Kept of the thing's median edge, which is its opacity. Chance edges in a floor give less."""
    remnant: float = 0.25
    """Share of its edges that may still stand, where the background happens to have them too."""
    smear: float = 0.7
    """Of the way from an honest fill to a blur of the thing. An inpainted plant comes nearest."""
    strange_fill: int = 150
    """Pixels of it in colours that neither lie around it nor were hidden there: a small vase."""
    unjoined: float = 0.35
    """Share of its rim whose colour is foreign. Blends of two neighbours give less."""
    patched: float = 0.1
    """The same, in one flat colour. A fill that is flat where its surroundings are gives none."""
    enclosing: int = 33
    """Pixels of new edges in it that close something in. A stool has more, and a smear fewer."""
    least_shown: float = 0.8
    """Share of the old place, and of the new, that the output must show."""

    # The new place.
    least_outline: float = 0.6
    """Share of its outline that is there. Another angle of view costs a part."""
    least_detail: float = 0.58
    """The same of its inner edges, of which other light and other trim cost more."""
    least_likeness: float = 0.68
    """The mean of those two. Another thing in the same box and colour has some of each."""
    novelty: tuple[float, float] = (1.2, 0.8)
    """With new inner edges that many times as long as the thing, it must keep this much of both
    its outline and its detail. Other trim changes neither, and another kind of thing does."""
    own_colour: tuple[float, float] = (1.15, 1.1)
    """Tones of luma and of chroma by which its own light may change it."""
    featureless: int = 30
    """Pixels. Anything wider needs inner edges or shading to be told by, beside its outline."""
    least_opacity: float = 0.7
    scales: tuple[float, float] = (0.77, 1.3)
    """Of its right size where it stands. A cut-out that is not scaled at all may be within it."""
    tolerance: float = 0.3
    """Share of the way. Lengths are judged by eye to about a quarter, and the next of eight
    directions is 0.77 off."""
    tolerances: tuple[float, float] = (0.3, 0.6)
    """Metres. The middle of a footprint is no surer than the first, and beyond the second an
    armchair is beside its place."""
    plain_pixels: int = 300
    """Of a thing, that must stand out from their background for its shape to be read."""
    plain_share: float = 0.35
    """Of the whole thing, likewise."""
    whole_share: float = 0.75
    """Of the thing. With less in sight, a drawing of it may be laid on wrongly."""
    speck: int = 30
    """Pixels. What shows no more than this is as good as out of sight."""

    # Clips.
    followed: float = 0.55
    """Share of its edges by which the thing is known on its way. Another thing has fewer."""
    held: float = 0.08
    """Share of a clip, at its end, through which the change must stand: two frames of 24."""
    held_frames: tuple[int, int] = (2, 12)
