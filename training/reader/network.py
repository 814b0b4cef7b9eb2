"""The encoder, and the small layers on top of it that score a tool, its fields and the message's cues."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

from .cases import Cue
from .layout import FEATURE_COUNT, MESSAGE_PART, TOOL_PART, FieldPlace, Layout, Token

MOST_SPAN_TOKENS = 48
HEAD_WIDTH = 128
# A tool gets a first score after this share of the layers, so that askback can drop the hopeless ones early.
GLANCE_SHARE = 1 / 3
# Where the processor has these, 16-bit numbers train about three times as fast. Elsewhere they are far slower.
HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("amx_bf16", "avx512_bf16"))
# The score of what can't be chosen. It is finite, so that sums over nothing else stay numbers.
IMPOSSIBLE = -1e4
# There are many spans and one "not stated", so spans begin lower.
SPAN_HANDICAP = 4.0
# The class of a token that is in no cue comes first.
CUE_CLASSES = {cue: number for number, cue in enumerate(Cue, 1)}
PADDING = Token(id=0, position=0, part=-1, features={})


class FieldScores(NamedTuple):
    """One row for each field of each layout, in order."""

    not_stated: Tensor
    # [field, option]
    options: Tensor
    # [field, first token, last token]
    spans: Tensor
    # [field, token]: that the token is one of the field's words. Fields compete for it, and "no field" scores 0.
    claims: Tensor


class Scores(NamedTuple):
    # [layout]: that the message asks for this tool.
    tool: Tensor
    # The same, from the lower layers alone.
    glance: Tensor
    # [layout, token, class]
    cues: Tensor
    # None if no layout has a field.
    fields: FieldScores | None


def two_layers(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, HEAD_WIDTH), nn.GELU(), nn.Linear(HEAD_WIDTH, outputs))


class Reader(nn.Module):
    def __init__(self, encoder: BertModel) -> None:
        super().__init__()
        self.encoder = encoder
        # Most words are in no case. Moving only the others would set the two apart.
        encoder.embeddings.word_embeddings.requires_grad_(False)
        # Leaving these as they are saves a tenth of the time, and a third of the file.
        for layer in encoder.encoder.layer[: len(encoder.encoder.layer) // 2]:
            for name in ("intermediate.dense.weight", "output.dense.weight"):
                layer.get_parameter(name).requires_grad_(False)
        width = encoder.config.hidden_size
        self.features = nn.Parameter(torch.zeros(FEATURE_COUNT, width))
        self.tool = two_layers(3 * width, 1)
        self.glance = two_layers(3 * width, 1)
        self.cues = two_layers(width, len(CUE_CLASSES) + 1)
        self.not_stated = two_layers(width, 1)
        self.option = two_layers(2 * width, 1)
        # A token gets three scores for a field: as the first of its value, as the last, and as any of its words.
        self.field_view = nn.Linear(width, HEAD_WIDTH)
        self.token_view = nn.Linear(width, HEAD_WIDTH)
        self.pair = nn.Linear(HEAD_WIDTH, 3)
        self.queries = nn.Linear(width, 3 * width)

    def forward(self, layouts: list[Layout]) -> Scores:
        length = max(len(layout.tokens) for layout in layouts)
        rows = [layout.tokens + [PADDING] * (length - len(layout.tokens)) for layout in layouts]
        parts = torch.tensor([[token.part for token in row] for row in rows])
        early, states = self.encode(rows, parts)
        message = states[:, : max(len(layout.places) for layout in layouts)]
        tool = self.tool(summary(states, parts)).squeeze(-1)
        glance = self.glance(summary(early, parts)).squeeze(-1)
        return Scores(tool, glance, self.cues(message), self.score_fields(layouts, states, message))

    def encode(self, rows: list[list[Token]], parts: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's state at the glance, and at the end."""
        ids = torch.tensor([[token.id for token in row] for row in rows])
        positions = torch.tensor([[token.position for token in row] for row in rows])
        degrees = torch.tensor(
            [[[token.features.get(number, 0.0) for number in range(FEATURE_COUNT)] for token in row] for row in rows]
        )
        looking, seen = parts[:, :, None], parts[:, None, :]
        may_see = (seen != PADDING.part) & ((looking <= TOOL_PART) | (seen <= TOOL_PART) | (looking == seen))
        mask = torch.where(may_see, 0.0, IMPOSSIBLE).unsqueeze(1)
        embeddings = self.encoder.embeddings
        words = embeddings.word_embeddings(ids) + degrees @ self.features
        states = [embeddings(inputs_embeds=words, position_ids=positions, token_type_ids=(parts > MESSAGE_PART).long())]
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=self.training and HAS_BFLOAT16):
            for layer in self.encoder.encoder.layer:
                states.append(layer(states[-1], mask))
        return states[round(GLANCE_SHARE * len(self.encoder.encoder.layer))].float(), states[-1].float()

    def score_fields(self, layouts: list[Layout], states: Tensor, message: Tensor) -> FieldScores | None:
        places = [(row, place) for row, layout in enumerate(layouts) for place in layout.fields]
        if not places:
            return None
        rows = torch.tensor([row for row, _ in places])
        fields = means(states, [(row, place.tokens) for row, place in places])
        queries = self.queries(fields).unflatten(-1, (3, -1))
        pairs = self.pair(functional.gelu(self.field_view(fields).unsqueeze(1) + self.token_view(message)[rows]))
        likeness = message[rows] @ queries.transpose(1, 2) / states.shape[-1] ** 0.5
        first, last, claims = (pairs + likeness).unbind(-1)
        spans = first[:, :, None] + last[:, None, :] - SPAN_HANDICAP
        spans = spans.masked_fill(~possible_spans(layouts, message.shape[1])[rows], IMPOSSIBLE)
        return FieldScores(self.not_stated(fields), self.score_options(places, states, fields), spans, claims)

    def score_options(self, places: list[tuple[int, FieldPlace]], states: Tensor, fields: Tensor) -> Tensor:
        counts = torch.tensor([len(place.options) for _, place in places])
        is_option = torch.arange(max(int(counts.max()), 1)) < counts.unsqueeze(1)
        scores = torch.full(is_option.shape, IMPOSSIBLE)
        if not is_option.any():
            return scores
        options = means(states, [(row, tokens) for row, place in places for tokens in place.options])
        return scores.masked_scatter(
            is_option, self.option(torch.cat([options, fields.repeat_interleave(counts, 0)], -1))
        )


def answers(scores: FieldScores, layouts: list[Layout]) -> Tensor:
    """Each field's log-probabilities: of "not stated", then of its options, then of its flattened spans.

    A field whose value is picked has no spans.
    """
    is_picked = torch.tensor([place.field.kind.is_picked for layout in layouts for place in layout.fields])
    spans = scores.spans.flatten(1).masked_fill(is_picked.unsqueeze(1), IMPOSSIBLE)
    return torch.cat([scores.not_stated, scores.options, spans], 1).log_softmax(1)


def possible_spans(layouts: list[Layout], length: int) -> Tensor:
    may_start = torch.tensor([[layout.may_start(token) for token in range(length)] for layout in layouts])
    may_end = torch.tensor([[layout.may_end(token) for token in range(length)] for layout in layouts])
    is_short = torch.ones(length, length, dtype=torch.bool).triu().tril(MOST_SPAN_TOKENS - 1)
    return may_start[:, :, None] & may_end[:, None, :] & is_short


def summary(states: Tensor, parts: Tensor) -> Tensor:
    """What a tool is scored by: the first state, the tool's mean state, and how that agrees with the message's."""

    def mean(is_counted: Tensor) -> Tensor:
        return (states * is_counted.unsqueeze(-1)).sum(1) / is_counted.sum(1, keepdim=True)

    tool = mean(parts == TOOL_PART)
    return torch.cat([states[:, 0], tool, tool * mean(parts == MESSAGE_PART)], -1)


def means(states: Tensor, ranges: list[tuple[int, range]]) -> Tensor:
    """The mean state of each range of tokens in a row."""
    tokens = torch.tensor([row * states.shape[1] + token for row, tokens in ranges for token in tokens])
    starts = torch.tensor([0, *(len(tokens) for _, tokens in ranges[:-1])]).cumsum(0)
    return functional.embedding_bag(tokens, states.flatten(0, 1), starts, mode="mean")
