"""How far the reader's scores are from the labels. What a case doesn't say counts for nothing."""

import torch
from torch import Tensor
from torch.nn import functional

from .cases import Field, Label, Span
from .examples import Example
from .layout import Layout
from .network import CUE_CLASSES, IMPOSSIBLE, MOST_SPAN_TOKENS, FieldScores, Scores, answers

TOOL_WEIGHT = 1.5
CUE_WEIGHT = 0.25
ITEM_WEIGHT = 0.25
# Writers differ on which words imply an option.
EVIDENCE_WEIGHT = 0.25
UNLABELLED = -100


def loss(scores: Scores, examples: list[Example], layouts: list[Layout]) -> Tensor:
    total = TOOL_WEIGHT * tool_loss(scores.tool, examples) + CUE_WEIGHT * cue_loss(scores.cues, examples, layouts)
    if scores.fields is not None:
        total = total + field_loss(scores.fields, examples, layouts)
    return total / len(examples)


def tool_loss(scores: Tensor, examples: list[Example]) -> Tensor:
    is_own_tool = torch.tensor([float(example.is_own_tool) for example in examples])
    is_request = torch.tensor([float(not example.case.is_reply) for example in examples])
    return functional.binary_cross_entropy_with_logits(scores, is_own_tool, is_request, reduction="sum")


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
    extra = torch.zeros(())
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
            if ends := first_and_last(layout, label):
                extra = extra + EVIDENCE_WEIGHT * (scores.spans[row].logsumexp((0, 1)) - scores.spans[row][ends])
        elif ends := first_and_last(layout, label):
            is_right[row, first_span + ends[0] * length + ends[1]] = True
            if field.kind.is_list:
                extra = extra + ITEM_WEIGHT * item_loss(scores.in_item[row], layout, label, ends)
        else:
            # It is stated, in words that the case doesn't give.
            is_right[row, first_span:] = True
    return extra - chances.masked_fill(~is_right, IMPOSSIBLE).logsumexp(1).sum()


def option_number(field: Field, label: Label) -> int:
    return [option.casefold() for option in field.options].index(label.values[0].casefold())


def first_and_last(layout: Layout, label: Label) -> tuple[int, int] | None:
    """The tokens at the two ends of a label's words. None if the reader could not point at those."""
    tokens = layout.tokens_in(Span(label.spans[0].start, label.spans[-1].end)) if label.spans else []
    if 0 < len(tokens) <= MOST_SPAN_TOKENS and layout.may_start(tokens[0]) and layout.may_end(tokens[-1]):
        return tokens[0], tokens[-1]
    return None


def item_loss(scores: Tensor, layout: Layout, label: Label, ends: tuple[int, int]) -> Tensor:
    in_item = torch.zeros(scores.shape)
    for span in label.spans:
        in_item[layout.tokens_in(span)] = 1
    between = slice(ends[0], ends[1] + 1)
    return functional.binary_cross_entropy_with_logits(scores[between], in_item[between], reduction="sum")
