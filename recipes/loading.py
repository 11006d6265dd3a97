"""What the recipes share: their options, and a VLM with a fresh LoRA adapter."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from datasets import DatasetDict, load_dataset
from peft import LoraConfig, get_peft_model, prepare_model_for_kbit_training
from transformers import AutoModelForImageTextToText, BitsAndBytesConfig, set_seed

ON_GPU = torch.cuda.is_available()
BF16 = ON_GPU and torch.cuda.is_bf16_supported()
VISION = r".*(vision|visual|connector|projector).*"
"""The modules that stay frozen."""


@dataclass
class Options:
    data: str = field(metadata={"help": "A folder that `framegate export` wrote."})
    out: str = field(metadata={"help": "Where the adapter is saved."})
    model: str = "Qwen/Qwen3-VL-4B-Instruct"
    rank: int = 16
    alpha: int = 32
    dropout: float = 0.05
    four_bit: bool = field(default=False, metadata={"help": "NF4 weights. Needs bitsandbytes."})
    seed: int = 0

    def __post_init__(self) -> None:
        if not Path(self.data).is_dir():  # `datasets` would look for that name on the hub.
            raise SystemExit(f"{self.data}: no such folder")
        if not Path(self.data, "train", "metadata.jsonl").is_file():
            raise SystemExit(f"{self.data}: is no export; make one with `framegate export`")
        if Path(self.out).is_file() or any(Path(self.out).glob("*")):
            raise SystemExit(f"{self.out}: is no empty folder; choose a new --out")


def load_rows(options: Options, column: str, formats: str) -> DatasetDict:
    rows = load_dataset(options.data)
    if column not in rows["train"].column_names:
        raise SystemExit(f"{options.data} has no column {column!r}; export with --format {formats}")
    return rows


def load_model(options: Options) -> Any:
    set_seed(options.seed)
    dtype = torch.bfloat16 if BF16 else torch.float32
    nf4 = (
        BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
        )
        if options.four_bit
        else None
    )
    model = AutoModelForImageTextToText.from_pretrained(
        options.model, dtype=dtype, quantization_config=nf4
    )
    if options.four_bit:
        model = prepare_model_for_kbit_training(model, use_gradient_checkpointing=False)
    lora = LoraConfig(
        r=options.rank,
        lora_alpha=options.alpha,
        lora_dropout=options.dropout,
        target_modules="all-linear",
        exclude_modules=VISION,
        task_type="CAUSAL_LM",
    )
    return get_peft_model(model, lora)


def common_settings(options: Options) -> dict[str, Any]:
    """Of trl's configurations, whose own defaults need a GPU."""
    return {
        "seed": options.seed,
        "bf16": BF16,
        "activation_checkpointing": ON_GPU,
        "per_device_train_batch_size": 1,
        "logging_steps": 1,
        "report_to": "none",
    }
