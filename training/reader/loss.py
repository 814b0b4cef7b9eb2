"""How far the reader's scores are from the labels. What a case doesn't say counts for nothing."""

from itertools import pairwise

import torch
from torch import Tensor
from torch.nn import functional

from .cases import Field, Label, Span
from .examples import Example
from .layout import Layout
from .network import CUE_CLASSES, IMPOSSIBLE, MOST_SPAN_TOKENS, FieldScores, Scores, answers

TOOL_WEIGHT = 1.5
GLANCE_WEIGHT = 0.4
CUE_WEIGHT = 0.25
CLAIM_WEIGHT = 0.25
UNLABELLED = -100


def loss(scores: Scores, examples: list[Example], layouts: list[Layout]) -> Tensor:
    """The sum over the examples."""
    total = TOOL_WEIGHT * tool_loss(scores.tool, examples) + GLANCE_WEIGHT * tool_loss(scores.glance, examples)
    total = total + CUE_WEIGHT * cue_loss(scores.cues, examples, layouts)
    if scores.fields is not None:
        total = total + field_loss(scores.fields, examples, layouts)
        total = total + CLAIM_WEIGHT * claim_loss(scores.fields.claims, examples, layouts)
    return total


def tool_loss(scores: Tensor, examples: list[Example]) -> Tensor:
    is_own_tool = torch.tensor([float(example.is_own_tool) for example in examples])
    is_request = torch.tensor([float(not example.case.is_reply) for example in examples])
    alone = functional.binary_cross_entropy_with_logits(scores, is_own_tool, is_request, reduction="sum")
    # A case's own tool should also beat the wrong one that follows it.
    is_pair = torch.tensor([one.case.id == other.case.id for one, other in pairwise(examples)], dtype=torch.bool)
    is_pair &= is_own_tool[:-1] > is_own_tool[1:]
    return alone + functional.softplus(scores.diff()[is_pair]).sum()


def cue_loss(scores: Tensor, examples: list[Example], layouts: list[Layout]) -> Tensor:
    classes = torch.full(scores.shape[:2], UNLABELLED)
    for row, (example, layout) in enumerate(zip(examples, layouts, strict=True)):
        # Which request is the second, or what is a change, depends on the tool.
        if example.case.cues is not None and (example.is_own_tool or example.case.tool is None):
            classes[row, : len(layout.places)] = 0
            for cue, span in example.case.cues:
                classes[row, layout.tokens_in(span)] = CUE_CLASSES[cue]
    return functional.cross_entropy(scores.transpose(1, 2), classes, ignore_index=UNLABELLED, reduction="sum")


def field_loss(scores: FieldScores, examples: list[Example], layouts: list[Layout]) -> Tensor:
    chances = answers(scores, layouts)
    first_span = 1 + scores.options.shape[1]
    length = scores.spans.shape[1]
    is_right = torch.zeros(chances.shape, dtype=torch.bool)
    rows = [
        (one, layout, place.field) for one, layout in zip(examples, layouts, strict=True) for place in layout.fields
    ]
    for row, (example, layout, field) in enumerate(rows):
        label = example.case.labels.get(field.name)
        if not example.is_own_tool:
            is_right[row] = True
        elif label is None or (label.cue and field.kind.is_picked):
            is_right[row, 0] = True
        elif field.kind.is_picked:
            is_right[row, 1 + option_number(field, label)] = True
        elif ends := first_and_last(layout, label):
            is_right[row, first_span + ends[0] * length + ends[1]] = True
        else:
            # It is stated, in words that the case doesn't give.
            is_right[row, first_span:] = True
    return -chances.masked_fill(~is_right, IMPOSSIBLE).logsumexp(1).sum()


def option_number(field: Field, label: Label) -> int:
    return [option.casefold() for option in field.options].index(label.values[0].casefold())


def first_and_last(layout: Layout, label: Label) -> tuple[int, int] | None:
    """The tokens at the two ends of a label's words. None if the reader could not point at those."""
    tokens = layout.tokens_in(Span(label.spans[0].start, label.spans[-1].end)) if label.spans else []
    if 0 < len(tokens) <= MOST_SPAN_TOKENS and layout.may_start(tokens[0]) and layout.may_end(tokens[-1]):
        return tokens[0], tokens[-1]
    return None


def claim_loss(claims: Tensor, examples: list[Example], layouts: list[Layout]) -> Tensor:
    """Each token should go to a field whose words it is in, or else to none."""
    total = torch.zeros(())
    for example, layout, rows in zip(
        examples, layouts, torch.split(claims, [len(one.fields) for one in layouts]), strict=True
    ):
        labels = [example.case.labels.get(place.field.name) for place in layout.fields]
        if not example.is_own_tool or not all(label.spans for label in labels if label):
            continue
        chances = functional.pad(rows[:, : len(layout.places)], (0, 0, 0, 1)).log_softmax(0)
        is_right = torch.zeros(chances.shape, dtype=torch.bool)
        for row, label in enumerate(labels):
            for span in label.spans if label else ():
                is_right[row, layout.tokens_in(span)] = True
        is_right[-1] = ~is_right.any(0)
        total = total - chances.masked_fill(~is_right, IMPOSSIBLE).logsumexp(0).sum()
    return total
