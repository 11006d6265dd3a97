"""Counts with their share and its upper bound."""

from __future__ import annotations

from scipy.stats import beta


def share(count: int, total: int) -> str:
    return f"{count} of {total}" + (f" ({count / total:.1%})" if total else "")


def with_bound(count: int, total: int) -> str:
    """Adds the one-sided 95% Clopper-Pearson bound."""
    bound = beta.ppf(0.95, count + 1, total - count) if count < total else 1
    return f"{share(count, total)}, 95% upper bound {bound:.2%}"
