"""Lays a message and one tool out as the encoder's input.

The message comes first, then the tool's name and description, then one part for each field. Every field's part starts
at the same position and sees no other field, so their order makes no difference.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from .cases import Case, Field, Kind, Span, Tool

MOST_MESSAGE_TOKENS = 160
MOST_NAME_TOKENS = 10
MOST_TOOL_DESCRIPTION_TOKENS = 24
MOST_EXAMPLE_TOKENS = 14
MOST_FIELD_DESCRIPTION_TOKENS = 14
MOST_OPTION_TOKENS = 5
MOST_KNOWN_VALUE_TOKENS = 8
# The vocabulary begins with marks and the commonest words. That one of those is on both sides says nothing.
FIRST_TELLING_TOKEN = 2100
# The cosines between two words' vectors that count as no likeness, and as all.
UNLIKE = 0.15
ALIKE = 0.55
MESSAGE_PART = 0
TOOL_PART = 1


class Role(IntEnum):
    """What a token is. The encoder's vocabulary has no capitals, so a message's tokens have their case here."""

    EDGE = 0
    LOWER_CASE = 1
    CAPITALISED = 2
    CAPITALS = 3
    DIGITS = 4
    TOOL = 5
    FIELD = 6
    OPTION = 7
    KNOWN_VALUE = 8
    EXAMPLE = 9


class Flag(IntEnum):
    """Facts about a token. Each adds a vector of its own to the token's."""

    JOINED_TO_PREVIOUS = 0
    STARTS_LINE = 1
    IN_REPLY = 2
    REQUIRED = 3
    ASKED = 4
    ON_BOTH_SIDES = 5
    # These hold by degrees: how like the token is to the likest in the message, the tool's own part, or its fields.
    LIKE_MESSAGE = 6
    LIKE_TOOL = 7
    LIKE_FIELD = 8


# A token's features are numbered: its role, then its flags, then its field's kind.
FIRST_FLAG = len(Role)
KIND_FEATURES = {kind: FIRST_FLAG + len(Flag) + number for number, kind in enumerate(Kind)}
FEATURE_COUNT = FIRST_FLAG + len(Flag) + len(Kind)


class Token(NamedTuple):
    id: int
    position: int
    part: int
    # Each feature's number, and how far it holds.
    features: dict[int, float]


class FieldPlace(NamedTuple):
    """Which tokens stand for a field, and for each of its options."""

    field: Field
    tokens: range
    options: list[range]


@dataclass
class Layout:
    message: str
    # The characters of each of the message's tokens. The first and the last token are edges, and have none.
    places: list[Span]
    tokens: list[Token] = field(default_factory=list)
    fields: list[FieldPlace] = field(default_factory=list)

    def may_start(self, token: int) -> bool:
        return 0 < token < len(self.places) - 1 and not self.is_inside_word(self.places[token].start)

    def may_end(self, token: int) -> bool:
        return 0 < token < len(self.places) - 1 and not self.is_inside_word(self.places[token].end)

    def is_inside_word(self, at: int) -> bool:
        """A change between letters and digits counts as a break, as in `v12` and `3kg`."""
        pair = self.message[max(at - 1, 0) : at + 1]
        return len(pair) == 2 and (pair.isalpha() or pair.isdigit())

    def tokens_in(self, span: Span) -> list[int]:
        return [at for at, place in enumerate(self.places) if place.end > span.start and place.start < span.end]

    def append(self, ids: list[int], position: int, part: int, features: list[int]) -> range:
        start = len(self.tokens)
        self.tokens += [Token(one, position + at, part, dict.fromkeys(features, 1.0)) for at, one in enumerate(ids)]
        return range(start, len(self.tokens))


class Layouter:
    def __init__(self, tokenizer: Tokenizer, word_vectors: Tensor) -> None:
        self.directions = functional.normalize(word_vectors.detach())
        tokenizer.no_padding()
        tokenizer.enable_truncation(MOST_MESSAGE_TOKENS)
        self.tokenizer = tokenizer
        self.unknown_id, self.mask_id = self.tokenize("[UNK] [MASK]", 2)
        self.ids = cache(self.tokenize)

    def tokenize(self, text: str, most: int) -> list[int]:
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids[:most]

    def name(self, name: str, most: int) -> list[int]:
        return self.ids(name_as_words(name), most) or [self.unknown_id]

    def description(self, text: str, most: int) -> list[int]:
        return self.ids(f": {text}", most) if text else []

    def lay_out(self, case: Case, tool: Tool) -> Layout:
        encoding = self.tokenizer.encode(case.message)
        layout = Layout(case.message, [Span(*place) for place in encoding.offsets])
        for at, token_id in enumerate(encoding.ids):
            layout.append([token_id], at, MESSAGE_PART, message_features(case.message, layout.places[at]))

        ids = self.name(tool.name, MOST_NAME_TOKENS) + self.description(tool.description, MOST_TOOL_DESCRIPTION_TOKENS)
        layout.append(ids, len(layout.tokens), TOOL_PART, [Role.TOOL, *flags({Flag.IN_REPLY: case.is_reply})])
        layout.append(
            self.description(tool.example, MOST_EXAMPLE_TOKENS), len(layout.tokens), TOOL_PART, [Role.EXAMPLE]
        )
        fields_start = len(layout.tokens)
        for part, one in enumerate(tool.fields, TOOL_PART + 1):
            self.append_field(layout, case, one, fields_start, part)
        telling = [token for token in layout.tokens if token.id >= FIRST_TELLING_TOKEN]
        message = [token for token in telling if token.part == MESSAGE_PART]
        self.compare(message, [token for token in telling if token.part == TOOL_PART], Flag.LIKE_TOOL)
        self.compare(message, [token for token in telling if token.part > TOOL_PART], Flag.LIKE_FIELD)
        self.compare([token for token in telling if token.part != MESSAGE_PART], message, Flag.LIKE_MESSAGE)
        return layout

    def compare(self, tokens: list[Token], others: list[Token], flag: Flag) -> None:
        if not tokens or not others:
            return
        other_ids = [token.id for token in others]
        cosines = self.directions[[token.id for token in tokens]] @ self.directions[other_ids].T
        degrees = torch.clamp((cosines.amax(1) - UNLIKE) / (ALIKE - UNLIKE), 0, 1)
        for token, degree in zip(tokens, degrees.tolist(), strict=True):
            token.features[FIRST_FLAG + flag] = degree
            if token.id in other_ids:
                token.features[FIRST_FLAG + Flag.ON_BOTH_SIDES] = 1.0

    def append_field(self, layout: Layout, case: Case, field: Field, position: int, part: int) -> None:
        facts = flags({Flag.REQUIRED: field.is_required, Flag.ASKED: field.name in case.asked})
        ids = self.name(field.name, MOST_NAME_TOKENS)
        ids = ids + self.description(field.description, MOST_FIELD_DESCRIPTION_TOKENS)
        tokens = layout.append(ids, position, part, [Role.FIELD, KIND_FEATURES[field.kind], *facts])
        position += len(tokens)
        if field.name in case.known:
            known = self.ids(f"= {case.known[field.name]}", MOST_KNOWN_VALUE_TOKENS)
            position += len(layout.append(known, position, part, [Role.KNOWN_VALUE]))
        names = ("yes", "no") if field.kind is Kind.BOOLEAN else field.options
        options = [layout.append(self.name(name, MOST_OPTION_TOKENS), position, part, [Role.OPTION]) for name in names]
        layout.fields.append(FieldPlace(field, tokens, options))


def name_as_words(name: str) -> str:
    return re.sub(r"[_.\-]+|(?<=[a-z])(?=[A-Z])", " ", name)


def flags(facts: dict[Flag, bool]) -> list[int]:
    return [FIRST_FLAG + flag for flag, holds in facts.items() if holds]


def message_features(message: str, place: Span) -> list[int]:
    text = message[place.start : place.end]
    if not text:
        return [Role.EDGE]
    if text[0].isdigit():
        role = Role.DIGITS
    elif text.isupper() and len(text) > 1:
        role = Role.CAPITALS
    else:
        role = Role.CAPITALISED if text[0].isupper() else Role.LOWER_CASE
    before = message[place.start - 1] if place.start else " "
    return [role, *flags({Flag.JOINED_TO_PREVIOUS: not before.isspace(), Flag.STARTS_LINE: before == "\n"})]
