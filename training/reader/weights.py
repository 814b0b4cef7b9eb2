"""What training has made, as one small file: safetensors, compressed with gzip.

The layers on top are stored whole, as 16-bit floats. So are the encoder's biases and norms. Each of its matrices is
stored as the change from the base model's, rounded to whole steps: `NAME.steps` times `NAME.step`, which has one
size for each row.
"""

import gzip
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from .network import Reader

# The size of a step, in standard deviations of its row's changes. Smaller steps make a larger file.
STEP_IN_DEVIATIONS = 0.8
SMALLEST_STEP = 1e-7
MOST_STEPS = 127


def write(trained: Reader, untrained: Reader, path: Path) -> None:
    before = untrained.state_dict()
    tensors: dict[str, Tensor] = {}
    for name, weights in trained_weights(trained).items():
        if name.startswith("encoder.") and weights.dim() == 2:
            change = weights - before[name]
            step = (STEP_IN_DEVIATIONS * change.square().mean(1, keepdim=True).sqrt()).clamp(min=SMALLEST_STEP)
            tensors[f"{name}.step"] = step
            tensors[f"{name}.steps"] = (change / step).round().clamp(-MOST_STEPS, MOST_STEPS).to(torch.int8)
        else:
            tensors[name] = weights.half()
    # The highest level takes minutes over bytes like these, and saves little.
    path.write_bytes(gzip.compress(safetensors.torch.save(tensors), compresslevel=6, mtime=0))


def apply(path: Path, untrained: Reader) -> None:
    tensors = safetensors.torch.load(gzip.decompress(path.read_bytes()))
    for name, weights in trained_weights(untrained).items():
        if name in tensors:
            weights.copy_(tensors[name])
        else:
            weights.add_(tensors[f"{name}.steps"] * tensors[f"{name}.step"])


def trained_weights(reader: Reader) -> dict[str, Tensor]:
    return {name: weights.detach() for name, weights in reader.named_parameters() if weights.requires_grad}
