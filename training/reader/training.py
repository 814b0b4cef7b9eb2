"""The training loop. Each round's examples depend on its number alone, so a run that resumes is the same run."""

import logging
import math
import time
import zlib
from pathlib import Path
from random import Random

import torch

from .cases import Case
from .examples import Example, Examples
from .layout import Layout, Layouter
from .loss import loss
from .network import Reader

log = logging.getLogger(__name__)

BATCH_SIZE = 16
# A round's examples are sorted by length into batches, so that little is padding. A checkpoint follows each round.
STEPS_IN_ROUND = 100
CASES_IN_ROUND = BATCH_SIZE * STEPS_IN_ROUND
ENCODER_RATE = 1.2e-4
HEAD_RATE = 1e-3
WARM_UP_STEPS = 100
WEIGHT_DECAY = 0.01
LARGEST_GRADIENT = 2.0
# The share of a message's tokens that is hidden, so that the words around a value come to count.
HIDDEN_TOKENS = 0.05

Batch = list[tuple[Example, Layout]]


class OtherRunError(Exception):
    """The checkpoint is of a run with other cases, or of another length."""


def train(reader: Reader, layouter: Layouter, cases: list[Case], passes: float, checkpoint: Path) -> None:
    rounds = math.ceil(passes * len(cases) / CASES_IN_ROUND)
    plan = f"{rounds} rounds over {len(cases)} cases (checksum {zlib.crc32(repr(cases).encode()):08x})"
    optimizer = optimizer_for(reader)
    rounds_done = resume(reader, optimizer, plan, checkpoint) if checkpoint.exists() else 0
    log.info("Training for %s, of which %d are done", plan, rounds_done)
    examples = Examples(cases)
    reader.train()
    for number in range(rounds_done, rounds):
        started = time.monotonic()
        torch.manual_seed(number)
        losses = []
        for step, batch in enumerate(batches(examples, layouter, number), number * STEPS_IN_ROUND):
            share = min((step + 1) / WARM_UP_STEPS, 1 - step / (rounds * STEPS_IN_ROUND))
            for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * share
            losses.append(learn_from(batch, reader, optimizer))
        save(reader, optimizer, plan, number + 1, checkpoint)
        seconds = time.monotonic() - started
        log.info("Round %d of %d: loss %.3f, %.0f s", number + 1, rounds, sum(losses) / len(losses), seconds)


def optimizer_for(reader: Reader) -> torch.optim.Optimizer:
    encoder = [weights for weights in reader.encoder.parameters() if weights.requires_grad]
    heads = [weights for name, weights in reader.named_parameters() if not name.startswith("encoder.")]
    return torch.optim.AdamW([{"params": encoder}, {"params": heads}], weight_decay=WEIGHT_DECAY, fused=True)


def learn_from(batch: Batch, reader: Reader, optimizer: torch.optim.Optimizer) -> float:
    layouts = [layout for _, layout in batch]
    error = loss(reader(layouts), [example for example, _ in batch], layouts)
    optimizer.zero_grad()
    torch.autograd.backward(error)
    torch.nn.utils.clip_grad_norm_(reader.parameters(), LARGEST_GRADIENT)
    optimizer.step()
    return error.item()


def batches(examples: Examples, layouter: Layouter, round_number: int) -> list[Batch]:
    random = Random(f"round {round_number}")
    drawn = [examples.draw(case, random) for case in cases_of_round(examples.cases, round_number)]
    laid_out = [(example, layouter.lay_out(example.case, example.tool)) for example in drawn]
    for _, layout in laid_out:
        for at in range(1, len(layout.places) - 1):
            if random.random() < HIDDEN_TOKENS:
                layout.tokens[at] = layout.tokens[at]._replace(id=layouter.mask_id)
    laid_out.sort(key=lambda pair: len(pair[1].tokens))
    by_length = [laid_out[start : start + BATCH_SIZE] for start in range(0, len(laid_out), BATCH_SIZE)]
    return random.sample(by_length, len(by_length))


def cases_of_round(cases: list[Case], round_number: int) -> list[Case]:
    """The next stretch of an endless row, in which each pass has every case once."""
    first_pass, start = divmod(round_number * CASES_IN_ROUND, len(cases))
    passes = range(first_pass, first_pass + math.ceil((start + CASES_IN_ROUND) / len(cases)))
    row = [case for number in passes for case in Random(f"pass {number}").sample(cases, len(cases))]
    return row[start : start + CASES_IN_ROUND]


def save(reader: Reader, optimizer: torch.optim.Optimizer, plan: str, rounds_done: int, checkpoint: Path) -> None:
    state = {"reader": reader.state_dict(), "optimizer": optimizer.state_dict(), "plan": plan, "done": rounds_done}
    # A run that is stopped while it writes still has the checkpoint before.
    unfinished = checkpoint.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(checkpoint)


def resume(reader: Reader, optimizer: torch.optim.Optimizer, plan: str, checkpoint: Path) -> int:
    """Gives the number of rounds that are done."""
    state = torch.load(checkpoint)
    if state["plan"] != plan:
        raise OtherRunError(f"{checkpoint} is of a run of {state['plan']}, and this is {plan}. Use another folder.")
    reader.load_state_dict(state["reader"])
    optimizer.load_state_dict(state["optimizer"])
    return int(state["done"])
