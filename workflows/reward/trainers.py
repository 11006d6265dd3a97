"""`framegate.reward` in the calling conventions of flow_grpo, trl and verl."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any, Final

from ...core.errors import UsageError
from .call import reward
from .completions import said
from .rewards import Rewards

_ITEM_KEY: Final = "item"
_OPTIONS: Final = tuple(signature(reward).parameters)[2:]

FlowGrpoFunction = Callable[[Any, Any, Sequence[Any]], tuple[list[float], dict[str, list[float]]]]


def flow_grpo_reward(device: object = None, **options: Any) -> FlowGrpoFunction:
    """A flow_grpo reward for pictures or clips. Each metadata row holds its item under "item".

    `options` are those of `framegate.reward`. flow_grpo passes `device`, which is not used.
    """
    _check(options)

    def framegate(
        images: Any, prompts: object, metadata: Sequence[Any]
    ) -> tuple[list[float], dict[str, list[float]]]:
        if isinstance(metadata, Mapping):  # torch's default collation gives columns.
            items = _item_in(metadata, "the metadata")
        else:
            items = [_item_in(row, f"the metadata of sample {n}") for n, row in enumerate(metadata)]
        rewards = reward(images, items, **options)
        return list(rewards), _flags(rewards)

    return framegate


def trl_reward(**options: Any) -> Callable[..., list[float]]:
    """A reward function for trl's GRPOTrainer. The data set holds each item in a column "item".

    `options` are those of `framegate.reward`.
    """
    _check(options)
    return _TrlReward(options)


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: Any,
    extra_info: object = None,
    **options: Any,
) -> dict[str, float]:
    """verl's custom reward function. `ground_truth` is the item.

    verl mixes keywords of its own with `reward_kwargs`. Those of `framegate.reward` are passed on.
    """
    known = {name: value for name, value in options.items() if name in _OPTIONS}
    rewards = reward([solution_str], ground_truth, **known)
    flags = {name: values[0] for name, values in _flags(rewards).items()}
    return {"score": rewards[0], "acc": flags["passed"], "undecided": flags["undecided"]}


class _TrlReward:
    """Not a closure, so that it can be pickled."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self.__name__ = "framegate_shaped" if options.get("shaped") else "framegate"
        """trl logs the rewards under it."""

    def __call__(
        self, prompts: object = None, completions: Sequence[Any] = (), **columns: Any
    ) -> list[float]:
        items = _item_in(columns, "the data set")
        rewards = reward([said(completion) for completion in completions], items, **self._options)
        if (log_metric := columns.get("log_metric")) and rewards:
            log_metric(f"{self.__name__}/undecided", rewards.undecided / len(rewards))
        return list(rewards)


def _item_in(row: object, what: str) -> Any:
    if not isinstance(row, Mapping) or row.get(_ITEM_KEY) is None:
        raise UsageError(f"{what} has no {_ITEM_KEY!r}; put item.model_dump_json() there")
    return row[_ITEM_KEY]


def _flags(rewards: Rewards) -> dict[str, list[float]]:
    return {
        name: [float(verdict.outcome == outcome) for verdict in rewards.verdicts]
        for name, outcome in (("passed", "pass"), ("undecided", "undecided"))
    }


def _check(options: Mapping[str, Any]) -> None:
    """A wrong option shows at once, and not after the first rollouts."""
    for name in options.keys() - set(_OPTIONS):
        raise UsageError(f"a reward has no option {name!r}; its options are: {', '.join(_OPTIONS)}")
    reward([], [], **options)
