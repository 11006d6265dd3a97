"""Verify generated clips and pictures against their task.

The names in `__all__` and the commands are the whole public interface. Each is imported on first
use, so that importing the package loads no video or image library.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framegate.core.errors import (
        FramegateError,
        MissingEngineError,
        UnreadableError,
        UsageError,
    )
    from framegate.core.item import Item
    from framegate.core.model import Delivery, Model, ModelSpec, Profile, ProviderError, Request
    from framegate.core.verdict import Gate, Verdict
    from framegate.tasks.items import draw_item, load_item, save_item
    from framegate.tasks.plug_ins.spec import TaskSpec
    from framegate.tasks.verify import verify
    from framegate.workflows.generate import generate
    from framegate.workflows.reward.call import reward
    from framegate.workflows.reward.exact_match import exact_match_reward
    from framegate.workflows.reward.rewards import Rewards
    from framegate.workflows.reward.trainers import compute_score, flow_grpo_reward, trl_reward

__version__ = "0.1.0"

__all__ = [
    "Delivery",
    "FramegateError",
    "Gate",
    "Item",
    "MissingEngineError",
    "Model",
    "ModelSpec",
    "Profile",
    "ProviderError",
    "Request",
    "Rewards",
    "TaskSpec",
    "UnreadableError",
    "UsageError",
    "Verdict",
    "compute_score",
    "draw_item",
    "exact_match_reward",
    "flow_grpo_reward",
    "generate",
    "load_item",
    "reward",
    "save_item",
    "trl_reward",
    "verify",
]

_HOMES = {
    "Delivery": "core.model",
    "FramegateError": "core.errors",
    "Gate": "core.verdict",
    "Item": "core.item",
    "MissingEngineError": "core.errors",
    "Model": "core.model",
    "ModelSpec": "core.model",
    "Profile": "core.model",
    "ProviderError": "core.model",
    "Request": "core.model",
    "Rewards": "workflows.reward.rewards",
    "TaskSpec": "tasks.plug_ins.spec",
    "UnreadableError": "core.errors",
    "UsageError": "core.errors",
    "Verdict": "core.verdict",
    "compute_score": "workflows.reward.trainers",
    "draw_item": "tasks.items",
    "exact_match_reward": "workflows.reward.exact_match",
    "flow_grpo_reward": "workflows.reward.trainers",
    "generate": "workflows.generate",
    "load_item": "tasks.items",
    "reward": "workflows.reward.call",
    "save_item": "tasks.items",
    "trl_reward": "workflows.reward.trainers",
    "verify": "tasks.verify",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any misspelling.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'framegate' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"framegate.{_HOMES[name]}"), name)
        return value
