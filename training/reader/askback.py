"""Has askback's own extractor read some cases with a trained file, parsers and all."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .json_cases import Json

REPOSITORY = Path(__file__).resolve().parents[2]
COMMAND = ["cargo", "run", "--quiet", "--package", "askback-extract", "--example", "evidence", "--"]


@dataclass(frozen=True)
class Outcome:
    """A case, and what crates/askback-extract/examples/evidence.rs wrote for it."""

    case: Json
    prediction: Json
    # None where the reader had no say: no tool fits, or the parsers alone explain a reply.
    evidence: Json | None
    right_values: dict[str, bool]
    # The prediction has all that is needed, or was asked for.
    is_filled: bool
    # The message has.
    is_complete: bool

    @property
    def has_right_tool(self) -> bool:
        return bool(self.prediction["tool"] == self.case["tool"])

    @property
    def is_right_call(self) -> bool:
        """The tool is right, and nothing was missed that would not be asked for anyway."""
        is_needed = set(self.case["asked"]) or self.required()
        missed = self.case["values"].keys() - self.right_values.keys() - is_needed
        return self.has_right_tool and not missed and not self.case.get("must_ask")

    @property
    def is_right(self) -> bool:
        has_same_fields = self.case["values"].keys() == self.right_values.keys()
        return self.is_right_call and has_same_fields and all(self.right_values.values())

    def required(self) -> set[str]:
        own = [tool for tool in self.case["tools"] if tool["name"] == self.case["tool"] and not self.case.get("known")]
        return {name for tool in own for name in tool["parameters"].get("required", [])}


def read(cases: list[Json], base: Path, trained: Path) -> list[Outcome]:
    lines = "".join(json.dumps(case) + "\n" for case in cases)
    command = [*COMMAND, str(base.resolve()), str(trained.resolve())]
    printed = subprocess.run(command, input=lines, cwd=REPOSITORY, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [outcome(case, json.loads(line)) for case, line in zip(cases, printed.stdout.split("\n")[:-1], strict=True)]


def outcome(case: Json, result: Json) -> Outcome:
    # At a review, any value that is given is all that is needed.
    if case.get("known") and not case["asked"]:
        result |= {"is_filled": bool(result["right_values"]), "is_complete": bool(case["values"])}
    result["is_complete"] &= not case.get("must_ask")
    return Outcome(case, **result)
