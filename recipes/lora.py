"""LoRA fine-tuning on exported chats, or on a curriculum's stages in order.

python recipes/lora.py --data chats --out adapter
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from datasets import Dataset
from loading import Options, common_settings, load_model, load_rows
from transformers import AutoProcessor, HfArgumentParser
from trl import SFTConfig, SFTTrainer


@dataclass
class LoraOptions(Options):
    learning_rate: float = 1e-4
    epochs: float = 1
    steps: int = field(default=-1, metadata={"help": "Of each stage, in place of --epochs."})
    batch: int = field(default=8, metadata={"help": "Rows in a step."})


def stages_of(rows: Dataset, out: str) -> dict[str, Dataset]:
    """By the folder that gets the adapter after them. The last is `out` itself."""
    if "stage" not in rows.column_names:
        return {out: rows}
    return {
        f"{out}/stage-1": rows.filter(lambda stage: stage == 1, input_columns="stage"),
        out: rows.filter(lambda stage: stage == 2, input_columns="stage"),
    }


def as_completions(rows: Dataset) -> Dataset:
    """With the reply apart from the prompt, trl takes the loss on the reply alone."""

    def split(messages: list[Any]) -> dict[str, list[Any]]:
        return {"prompt": messages[:-1], "completion": messages[-1:]}

    return rows.map(split, input_columns="messages", remove_columns="messages")


def train(options: LoraOptions) -> None:
    rows = load_rows(options, "messages", "chat or curriculum")
    validation = as_completions(rows["validation"]) if "validation" in rows else None
    model, processor = load_model(options), AutoProcessor.from_pretrained(options.model)
    for folder, stage in stages_of(rows["train"], options.out).items():
        config = SFTConfig(
            output_dir=folder,
            learning_rate=options.learning_rate,
            num_train_epochs=options.epochs,
            max_steps=options.steps,
            gradient_accumulation_steps=options.batch,
            per_device_eval_batch_size=1,
            eval_strategy="epoch" if validation else "no",
            max_length=None,  # A cut would part pictures from their tokens.
            **common_settings(options),
        )
        trainer = SFTTrainer(
            model,
            config,
            train_dataset=as_completions(stage),
            eval_dataset=validation,
            processing_class=processor,
        )
        trainer.train()
        trainer.save_model()
        trainer.save_state()


if __name__ == "__main__":
    train(*HfArgumentParser(LoraOptions).parse_args_into_dataclasses())
