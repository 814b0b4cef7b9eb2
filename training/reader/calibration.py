"""Fits the calibrator: one logistic regression for calls and one for values, on domains that were left out."""

import json
import math
from dataclasses import asdict, dataclass, replace

import torch
from torch.nn import functional

from .askback import Outcome
from .json_cases import Json

# askback's default.
THRESHOLD = 0.7
# A call at the threshold would be wrong three times in ten, so confidences are lowered until no more than this share
# of the cases run wrongly.
MOST_WRONG_RUNS = 0.006
LOWERING_STEP = 0.05
# Pulls each weight towards nothing.
WEIGHT_PENALTY = 1.0


@dataclass(frozen=True)
class Regression:
    bias: float
    weights: dict[str, float]

    def is_sure(self, signs: Json) -> bool:
        log_odds = self.bias + sum(self.weights[name] * number for name, number in signs["numbers"].items())
        return not signs["is_doubted"] and log_odds >= math.log(THRESHOLD / (1 - THRESHOLD))

    def lowered(self) -> "Regression":
        return replace(self, bias=round(self.bias - LOWERING_STEP, 3))


@dataclass(frozen=True)
class Calibration:
    call: Regression
    value: Regression

    def sure_values(self, outcome: Outcome) -> list[bool]:
        if outcome.evidence is None:
            return [value["confidence"] >= THRESHOLD for value in outcome.prediction["values"].values()]
        return [self.value.is_sure(signs) for signs in outcome.evidence["values"].values()]

    def is_sure_of_a_value(self, outcome: Outcome) -> bool:
        return any(self.sure_values(outcome))

    def runs(self, outcome: Outcome) -> bool:
        evidence = outcome.evidence
        is_sure = self.call.is_sure(evidence["call"]) if evidence else outcome.prediction["confidence"] >= THRESHOLD
        return is_sure and outcome.is_filled and all(self.sure_values(outcome))

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"


def fit(outcomes: list[Outcome]) -> Calibration:
    judged = [(one, one.evidence) for one in outcomes if one.evidence]
    calls = [(evidence["call"], one.is_right_call) for one, evidence in judged]
    values = [
        (signs, one.right_values[name])
        for one, evidence in judged
        if one.has_right_tool
        for name, signs in evidence["values"].items()
    ]
    calibration = Calibration(regression(calls), regression(values))
    wrong = [one for one in outcomes if not one.is_right]
    # No lowering stops a wrong run that the reader had no say in.
    most = max(MOST_WRONG_RUNS * len(outcomes), sum(calibration.runs(one) for one in wrong if not one.evidence))
    while sum(map(calibration.runs, wrong)) > most:
        calibration = Calibration(calibration.call.lowered(), calibration.value.lowered())
    return calibration


def regression(examples: list[tuple[Json, bool]]) -> Regression:
    """What is in doubt anyway is left out, since its numbers decide nothing."""
    examples = [(signs, is_right) for signs, is_right in examples if not signs["is_doubted"]]
    names = sorted(examples[0][0]["numbers"])
    numbers = torch.tensor([[1.0] + [signs["numbers"][name] for name in names] for signs, _ in examples]).double()
    truths = torch.tensor([is_right for _, is_right in examples]).double()
    free = torch.zeros(1 + len(names), dtype=torch.double, requires_grad=True)
    # Chance alone could make something that is left unused seem a good sign, so those weights stay below zero.
    is_bad_sign = torch.tensor([False] + [name.startswith("unused_") for name in names])
    optimizer = torch.optim.LBFGS([free], max_iter=500, line_search_fn="strong_wolfe")

    def weights() -> torch.Tensor:
        return torch.where(is_bad_sign, -functional.softplus(free), free)

    def error() -> torch.Tensor:
        optimizer.zero_grad()
        total = functional.binary_cross_entropy_with_logits(numbers @ weights(), truths, reduction="sum")
        total = total + WEIGHT_PENALTY * weights()[1:].square().sum()
        torch.autograd.backward(total)
        return total

    optimizer.step(error)  # type: ignore[no-untyped-call]
    bias, *rest = (round(weight, 3) for weight in weights().tolist())
    return Regression(bias, dict(zip(names, rest, strict=True)))
