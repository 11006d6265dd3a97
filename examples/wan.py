"""Wan through diffusers, as a program for `command/`. docs/reference/models.md shows the call.

It follows the signatures of diffusers 0.43, and has not been run.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import torch
from diffusers import AutoencoderKLWan, WanImageToVideoPipeline
from diffusers.utils import export_to_video
from PIL import Image

FPS = 16

parser = argparse.ArgumentParser(description=__doc__)
for name in ("input", "prompt_file", "output"):
    parser.add_argument(name, type=Path)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--frames", type=int, default=81, help="one more than a multiple of 4")
parser.add_argument("--weights", default="Wan-AI/Wan2.2-I2V-A14B-Diffusers")
asked = parser.parse_args()

# Wan's decoder wants full precision.
decoder = AutoencoderKLWan.from_pretrained(
    asked.weights, subfolder="vae", torch_dtype=torch.float32
)
wan = WanImageToVideoPipeline.from_pretrained(
    asked.weights, vae=decoder, torch_dtype=torch.bfloat16
)
wan.enable_model_cpu_offload()

# The picture is already padded to --resolution. Any other size would stretch the puzzle.
puzzle = Image.open(asked.input).convert("RGB")
made = wan(
    image=puzzle,
    prompt=asked.prompt_file.read_text("utf-8"),
    width=puzzle.width,
    height=puzzle.height,
    num_frames=asked.frames,
    generator=torch.Generator().manual_seed(asked.seed),
)
export_to_video(made.frames[0], str(asked.output), fps=FPS)
