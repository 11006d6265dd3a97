"""How much a count's options say about its key, to a guesser who sees nothing else.

python benchmarks/count_options.py
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from framegate.core.dice import Dice
from framegate.generators.questions.converting.placing import drawn_rank, even_ranks

QUESTIONS = 4000
SPREADS = {
    "0 to 9, evenly": range(10),
    "1 to 6, evenly": range(1, 7),
    "peaked at 2 and 3": [0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8],
}


def best_rank(ranks: Sequence[int]) -> float:
    """Always taking the lowest option, or the second lowest..., whichever does best."""
    return max(Counter(ranks).values()) / len(ranks)


def best_lookup(counts: Sequence[int], ranks: Sequence[int]) -> float:
    """Learning from half the keys which number is right most often in each set of options."""
    pairs = list(zip(counts, ranks, strict=True))
    learned: dict[int, Counter[int]] = defaultdict(Counter)
    for count, rank in pairs[::2]:
        learned[count - rank][rank] += 1
    guesses = {start: seen.most_common(1)[0][0] for start, seen in learned.items()}
    return sum(guesses.get(count - rank) == rank for count, rank in pairs[1::2]) / len(pairs[1::2])


def main() -> None:
    print(f"{'counts':20}{'placed':12}{'best rank':>10}{'best look-up':>14}")
    for name, spread in SPREADS.items():
        counts = [Dice(name, number).choice(spread) for number in range(QUESTIONS)]
        ways = {
            "centred": [min(Dice(at).integer(1, 2), count) for at, count in enumerate(counts)],
            "one by one": [drawn_rank(count, Dice(at)) for at, count in enumerate(counts)],
            "as a set": even_ranks(counts, Dice(0)),
        }
        for way, ranks in ways.items():
            print(f"{name:20}{way:12}{best_rank(ranks):10.1%}{best_lookup(counts, ranks):14.1%}")


if __name__ == "__main__":
    main()
