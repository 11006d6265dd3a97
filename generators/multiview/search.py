"""Looks through a take for a provable question whose answer stands at a given place."""

from __future__ import annotations

from itertools import combinations, islice
from typing import Final

from ..dice import Dice
from .proof import Proof, has_an_idle_view, is_given_away, prove, settle
from .query import Query, Template
from .take import Take

_QUERIES: Final = 160
"""That are tried for one choice of views."""
_PROOFS: Final = 10
"""That are tried in one take."""


def find(take: Take, template: Template, slot: int, dice: Dice) -> tuple[Query, Proof] | None:
    """`slot` was drawn before the take, and picks the right option, so no words can tell it."""
    tried = 0
    for size in range(2, len(take.rig) + 1):
        for chosen in dice.shuffled(combinations(take.rig, size)):
            spare = (lens for lens in take.rig if lens not in chosen)
            shown = take._replace(rig=(*dice.shuffled(chosen), *spare), designated=size)
            for query in islice(template(shown, dice), _QUERIES):
                if not (real := settle(shown, query, query.solve(shown))):
                    continue
                place, answer = slot % len(query.options), real.finding.answer
                if not query.ordered:
                    others = dice.shuffled(one for one in query.options if one != answer)
                    query = query._replace(options=(*others[:place], answer, *others[place:]))
                if query.options[place] != answer:
                    continue
                if is_given_away(real) or has_an_idle_view(real, query):
                    continue
                if proof := prove(real, query, dice):
                    return query, proof
                if (tried := tried + 1) >= _PROOFS:
                    return None
    return None
