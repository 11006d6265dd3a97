"""The digit reader's network: how it is built, fitted, calibrated and saved."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from framegate.vision.ocr.embedded import NO_DIGIT, VIEW

BATCH = 128


class Examples(NamedTuple):
    views: Tensor
    """As int8, from -127 to 127."""
    facts: Tensor
    classes: Tensor


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        # Inputs, outputs, kernel and stride.
        for plan in ((1, 24, 5, 2), (24, 32, 3, 1), (32, 64, 3, 2), (64, 64, 3, 1), (64, 96, 3, 2)):
            convolution = nn.Conv2d(*plan, padding=plan[2] // 2, bias=False)
            layers += [convolution, nn.BatchNorm2d(plan[1]), nn.ReLU(inplace=True)]
        self.shape = nn.Sequential(*layers, nn.Flatten(), nn.Linear(96 * (VIEW // 8) ** 2, 112))
        self.facts = nn.Sequential(nn.Linear(5, 32), nn.ReLU(), nn.Linear(32, 112))
        self.classes = nn.Linear(112, NO_DIGIT + 1)

    def forward(self, view: Tensor, facts: Tensor) -> Tensor:
        logits: Tensor = self.classes(torch.relu(self.shape(view) + self.facts(facts)))
        return logits


class Calibrated(nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, view: Tensor, facts: Tensor) -> Tensor:
        return torch.softmax(self.network(view, facts) / self.temperature, dim=1)


def fit(network: Network, examples: Examples, steps: int, rate: float) -> Network:
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    order, recent = torch.empty(0, dtype=torch.long), 0.0
    for step in range(1, steps + 1):
        if len(order) < BATCH:
            order = torch.randperm(len(examples.classes))
        batch, order = order[:BATCH], order[BATCH:]
        logits = network(_jolted(examples.views[batch] / 127), examples.facts[batch])
        loss = functional.cross_entropy(logits, examples.classes[batch], label_smoothing=0.01)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        recent += loss.item() / 500
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {recent:.3f}", flush=True)
            recent = 0.0
    return network.eval()


def calibrate(network: Network, held_out: Examples) -> Calibrated:
    """Finds the temperature at which the probabilities best fit fonts that it has not seen."""
    with torch.no_grad():
        batches = zip(held_out.views.split(BATCH), held_out.facts.split(BATCH), strict=True)
        logits = torch.cat([network(views / 127, facts) for views, facts in batches])
    temperature = min(
        (step / 50 for step in range(25, 100)),
        key=lambda t: functional.cross_entropy(logits / t, held_out.classes).item(),
    )
    right = (logits.argmax(dim=1) == held_out.classes).float().mean()
    print(f"held out: {right:.2%} right, temperature {temperature}")
    return Calibrated(network, temperature).eval()


def save(model: Calibrated, path: Path) -> None:
    torch.onnx.export(
        model,
        (torch.zeros(2, 1, VIEW, VIEW), torch.zeros(2, 5)),
        path,
        input_names=["view", "facts"],
        output_names=["probabilities"],
        dynamic_axes={name: {0: "cells"} for name in ("view", "facts", "probabilities")},
        opset_version=17,
        dynamo=False,
    )


def load(path: Path) -> Network:
    """A saved network, whose normalisations have been folded into its convolutions."""
    graph, network = onnx.load(path).graph, Network()
    arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    for at, layer in enumerate(network.shape):
        if isinstance(layer, nn.BatchNorm2d):
            network.shape[at] = nn.Identity()
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    for layer, node in zip(layers, nodes, strict=True):
        layer.weight, layer.bias = (nn.Parameter(torch.tensor(arrays[n])) for n in node.input[1:])
    return network


def _jolted(views: Tensor) -> Tensor:
    """A slightly different look at each example, every time that it comes round."""
    count = len(views)
    spread = torch.tensor([[0.06, 0.07, 0.035], [0.04, 0.045, 0.035]])
    maps = torch.eye(2, 3) + torch.randn(count, 2, 3) * spread
    grid = functional.affine_grid(maps, list(views.shape), align_corners=False)
    moved = functional.grid_sample(views, grid, padding_mode="border", align_corners=False)
    views = torch.where(torch.rand(count, 1, 1, 1) < 0.7, moved, views)
    gamma = torch.exp(0.2 * torch.randn(count, 1, 1, 1))
    return views.sign() * views.abs().clamp(min=1e-4) ** gamma
