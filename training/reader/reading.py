"""The likeliest reading of a case, from the network alone: no parser has looked at the words."""

from dataclasses import dataclass, field

import torch

from .cases import Case, Cue, Span, Tool
from .layout import Layout, Layouter
from .network import CUE_CLASSES, Reader, Scores, answers


@dataclass
class Reading:
    # None if no tool fits.
    tool: Tool | None
    # For each field that is stated, its words or its option.
    values: dict[str, Span | str] = field(default_factory=dict)
    cues: set[Cue] = field(default_factory=set)
    # The product of the chances of the tool, of each field's answer, and of there being no cue. It is not calibrated.
    chance: float = 1.0


@torch.no_grad()
def read(reader: Reader, layouter: Layouter, case: Case) -> Reading:
    reader.eval()
    layouts = [layouter.lay_out(case, tool) for tool in case.tools]
    scores = reader(layouts)
    # "No tool" always scores 0. A reply is for the tool that asked.
    chances = torch.ones(1) if case.is_reply else torch.cat([scores.tool, torch.zeros(1)]).softmax(0)
    best = int(chances.argmax())
    if best == len(case.tools):
        return Reading(None, chance=float(chances[best]))
    reading = Reading(case.tools[best], chance=0.0 if layouts[best].is_cut_short else float(chances[best]))
    add_values(reading, scores, layouts, best)
    cues = scores.cues[best, 1 : len(layouts[best].places) - 1].softmax(1)
    reading.cues = {cue for cue, number in CUE_CLASSES.items() if number in cues.argmax(1)}
    reading.chance *= min(cues[:, 0].tolist(), default=1.0)
    return reading


def add_values(reading: Reading, scores: Scores, layouts: list[Layout], best: int) -> None:
    if scores.fields is None:
        return
    layout = layouts[best]
    first_row = sum(len(earlier.fields) for earlier in layouts[:best])
    rows = answers(scores.fields, layouts).exp()[first_row : first_row + len(layout.fields)]
    first_span = 1 + scores.fields.options.shape[1]
    for place, chances in zip(layout.fields, rows, strict=True):
        answer = int(chances.argmax())
        reading.chance *= float(chances[answer])
        if answer >= first_span:
            first, last = divmod(answer - first_span, scores.fields.spans.shape[1])
            reading.values[place.field.name] = Span(layout.places[first].start, layout.places[last].end)
        elif answer > 0:
            reading.values[place.field.name] = place.field.options[answer - 1]
