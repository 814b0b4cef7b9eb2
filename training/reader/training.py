"""The training loop. Each round's examples depend on its number alone, so a run that resumes is the same run."""

import logging
import math
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from random import Random

import torch

from .cases import Case
from .examples import Example, Examples
from .layout import Layout, Layouter
from .loss import loss
from .network import Reader

log = logging.getLogger(__name__)

# A round's examples are sorted by length into batches, so that little is padding. A checkpoint follows each round.
CASES_IN_ROUND = 1000
TOKENS_IN_BATCH = 500
# Each has a thread of its own, which is much faster than several threads on one small batch.
BATCHES_IN_STEP = 2
ENCODER_RATE = 1.5e-4
HEAD_RATE = 1e-3
WARM_UP_ROUNDS = 1.5
# Over this last share of a run, the rates fall to nothing.
COOL_DOWN_SHARE = 0.7
WEIGHT_DECAY = 0.01
LARGEST_GRADIENT = 2.0
# The loss is divided by this, and not by a batch's size, so that short examples count as much as long ones.
USUAL_EXAMPLES_IN_STEP = 24
# The share of a message's tokens that is hidden, so that the words around a value come to count.
HIDDEN_TOKENS = 0.05

Batch = list[tuple[Example, Layout]]


def train(reader: Reader, layouter: Layouter, cases: list[Case], passes: float, checkpoint: Path) -> None:
    rounds = math.ceil(passes * len(cases) / CASES_IN_ROUND)
    optimizer = optimizer_for(reader)
    rounds_done = resume(reader, optimizer, checkpoint) if checkpoint.exists() else 0
    log.info("Training on %d cases for %d rounds, of which %d are done", len(cases), rounds, rounds_done)
    if rounds_done >= rounds:
        log.warning("This run is over. To train on other cases, use another folder.")
    examples = Examples(cases)
    reader.train()
    torch.set_num_threads(max(torch.get_num_threads() // BATCHES_IN_STEP, 1))
    with ThreadPoolExecutor(BATCHES_IN_STEP) as threads:
        for number in range(rounds_done, rounds):
            started = time.monotonic()
            drawn = batches(examples, layouter, number)
            losses = []
            for first in range(0, len(drawn), BATCHES_IN_STEP):
                set_rates(optimizer, number + first / len(drawn), rounds)
                losses.append(learn_from(drawn[first : first + BATCHES_IN_STEP], reader, optimizer, threads))
            save(reader, optimizer, number + 1, checkpoint)
            seconds = time.monotonic() - started
            log.info("Round %d of %d: loss %.3f, %.0f s", number + 1, rounds, sum(losses) / len(losses), seconds)


def set_rates(optimizer: torch.optim.Optimizer, rounds_done: float, rounds: int) -> None:
    share = min(rounds_done / WARM_UP_ROUNDS, 1, (1 - rounds_done / rounds) / COOL_DOWN_SHARE)
    for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
        group["lr"] = rate * share


def optimizer_for(reader: Reader) -> torch.optim.Optimizer:
    encoder = [weights for weights in reader.encoder.parameters() if weights.requires_grad]
    heads = [weights for name, weights in reader.named_parameters() if not name.startswith("encoder.")]
    return torch.optim.AdamW([{"params": encoder}, {"params": heads}], weight_decay=WEIGHT_DECAY, fused=True)


def learn_from(step: list[Batch], reader: Reader, optimizer: torch.optim.Optimizer, threads: Executor) -> float:
    def add_gradients(batch: Batch) -> float:
        layouts = [layout for _, layout in batch]
        error = loss(reader(layouts), [example for example, _ in batch], layouts) / USUAL_EXAMPLES_IN_STEP
        torch.autograd.backward(error)
        return error.item()

    optimizer.zero_grad()
    total = sum(threads.map(add_gradients, step))
    torch.nn.utils.clip_grad_norm_(reader.parameters(), LARGEST_GRADIENT)
    optimizer.step()
    return total


def batches(examples: Examples, layouter: Layouter, round_number: int) -> list[Batch]:
    random = Random(f"round {round_number}")

    def lay_out(example: Example) -> tuple[Example, Layout]:
        layout = layouter.lay_out(example.case, example.tool)
        for at in range(1, len(layout.places) - 1):
            if random.random() < HIDDEN_TOKENS:
                layout.tokens[at] = layout.tokens[at]._replace(id=layouter.mask_id)
        return example, layout

    def length(batch: Batch) -> int:
        return max(len(layout.tokens) for _, layout in batch)

    # A case's examples stay together, since they are compared.
    drawn = [list(map(lay_out, examples.draw(case, random))) for case in cases_of_round(examples.cases, round_number)]
    by_length: list[Batch] = [[]]
    for together in sorted(drawn, key=length):
        if by_length[-1] and (len(by_length[-1]) + len(together) / 2) * length(together) > TOKENS_IN_BATCH:
            by_length.append([])
        by_length[-1] += together
    return random.sample(by_length, len(by_length))


def cases_of_round(cases: list[Case], round_number: int) -> list[Case]:
    """The next stretch of an endless row, in which each pass has every case once."""
    first_pass, start = divmod(round_number * CASES_IN_ROUND, len(cases))
    passes = range(first_pass, first_pass + math.ceil((start + CASES_IN_ROUND) / len(cases)))
    row = [case for number in passes for case in Random(f"pass {number}").sample(cases, len(cases))]
    return row[start : start + CASES_IN_ROUND]


def save(reader: Reader, optimizer: torch.optim.Optimizer, rounds_done: int, checkpoint: Path) -> None:
    state = {"reader": reader.state_dict(), "optimizer": optimizer.state_dict(), "done": rounds_done}
    # A run that is stopped while it writes still has the checkpoint before.
    unfinished = checkpoint.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(checkpoint)


def resume(reader: Reader, optimizer: torch.optim.Optimizer, checkpoint: Path) -> int:
    """Gives the number of rounds that are done."""
    state = torch.load(checkpoint)
    reader.load_state_dict(state["reader"])
    optimizer.load_state_dict(state["optimizer"])
    return int(state["done"])
