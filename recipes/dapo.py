"""DAPO on exported RL prompts, with MVVBench's settings as the defaults.

python recipes/dapo.py --data prompts --out adapter
"""

from __future__ import annotations

from dataclasses import dataclass, field

from loading import Options, common_settings, load_model, load_rows
from transformers import AutoProcessor, HfArgumentParser
from trl import GRPOConfig, GRPOTrainer

import framegate


@dataclass
class DapoOptions(Options):
    learning_rate: float = 2e-6
    steps: int = 1200
    generations: int = field(default=4, metadata={"help": "For the one prompt of a step."})
    completion: int = field(default=48, metadata={"help": "Tokens in a reply, at most."})
    beta: float = field(default=1e-3, metadata={"help": "The weight of the KL term."})


def train(options: DapoOptions) -> None:
    rows = load_rows(options, "key", "rl")
    config = GRPOConfig(
        output_dir=options.out,
        learning_rate=options.learning_rate,
        max_steps=options.steps,
        num_generations=options.generations,
        gradient_accumulation_steps=options.generations,
        max_completion_length=options.completion,
        beta=options.beta,
        # DAPO: a loss over tokens, a higher upper clip, and no signal from a reply that is cut off.
        loss_type="dapo",
        epsilon=0.2,
        epsilon_high=0.28,
        mask_truncated_completions=True,
        **common_settings(options),
    )
    trainer = GRPOTrainer(
        load_model(options),
        reward_funcs=framegate.exact_match_reward,
        args=config,
        train_dataset=rows["train"],
        processing_class=AutoProcessor.from_pretrained(options.model, padding_side="left"),
    )
    trainer.train()
    trainer.save_model()
    trainer.save_state()


if __name__ == "__main__":
    train(*HfArgumentParser(DapoOptions).parse_args_into_dataclasses())
