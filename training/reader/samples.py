"""Sample inputs with the scores that this code gives them. A test in crates/askback-reader must get the same."""

import json

import torch

from .cases import Case, Kind, Tool
from .json_cases import Json
from .layout import Layouter
from .network import Reader, answers

SAMPLES = 60


def as_json_lines(reader: Reader, layouter: Layouter, cases: list[Case]) -> str:
    chosen = cases[:: max(len(cases) // SAMPLES, 1)]
    samples = (sample(reader, layouter, case, case.tool or case.tools[0]) for case in chosen)
    return "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in samples)


@torch.no_grad()
def sample(reader: Reader, layouter: Layouter, case: Case, tool: Tool) -> Json:
    layout = layouter.lay_out(case, tool)
    scores = reader.eval()([layout])
    cues = scores.cues[0, 1:-1].softmax(1)[:, 1:]
    # The tool's chance, that of the likeliest cue, and for each field those of "not stated" and of its best answer.
    chances = [float(scores.tool[0].sigmoid()), float(cues.max())]
    for row in answers(scores.fields, [layout]).exp() if scores.fields else ():
        chances += [float(row[0]), float(row[1:].max())]
    fields = [
        {
            "name": field.name,
            "description": field.description,
            "kind": field.kind.name,
            "is_required": field.is_required,
            "is_asked": field.name in case.asked,
            "known": case.known.get(field.name),
            "options": ("yes", "no") if field.kind is Kind.BOOLEAN else field.options,
        }
        for field in tool.fields
    ]
    text = {"name": tool.name, "description": tool.description, "example": tool.example, "is_reply": case.is_reply}
    return {"message": case.message, "tool": text | {"fields": fields}, "chances": [round(one, 3) for one in chances]}
