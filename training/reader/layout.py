"""Lays a message and one tool out as the encoder's input.

The message comes first, then the tool's name and description, then one part for each field. Every field's part starts
at the same position and sees no other field, so their order makes no difference.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from tokenizers import Tokenizer

from .cases import Case, Field, Kind, Span, Tool

MOST_MESSAGE_TOKENS = 160
MOST_NAME_TOKENS = 10
MOST_TOOL_DESCRIPTION_TOKENS = 24
MOST_FIELD_DESCRIPTION_TOKENS = 14
MOST_OPTION_TOKENS = 5
MOST_KNOWN_VALUE_TOKENS = 8
# The vocabulary begins with marks and the commonest words. That one of those is on both sides says nothing.
FIRST_TELLING_TOKEN = 2100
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


class Flag(IntEnum):
    """Facts about a token. Each adds a vector of its own to the token's."""

    JOINED_TO_PREVIOUS = 0
    STARTS_LINE = 1
    ON_BOTH_SIDES = 2
    IN_REPLY = 3
    REQUIRED = 4
    ASKED = 5


# A token's features are numbered: its role, then its flags, then its field's kind.
FIRST_FLAG = len(Role)
KIND_FEATURES = {kind: FIRST_FLAG + len(Flag) + number for number, kind in enumerate(Kind)}
FEATURE_COUNT = FIRST_FLAG + len(Flag) + len(Kind)


class Token(NamedTuple):
    id: int
    position: int
    part: int
    features: list[int]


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
    # The message has more tokens than were read.
    is_cut_short: bool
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
        self.tokens += [Token(one, position + at, part, [*features]) for at, one in enumerate(ids)]
        return range(start, len(self.tokens))


class Layouter:
    def __init__(self, tokenizer: Tokenizer) -> None:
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
        layout = Layout(case.message, [Span(*place) for place in encoding.offsets], bool(encoding.overflowing))
        for at, token_id in enumerate(encoding.ids):
            layout.append([token_id], at, MESSAGE_PART, message_features(case.message, layout.places[at]))

        ids = self.name(tool.name, MOST_NAME_TOKENS) + self.description(tool.description, MOST_TOOL_DESCRIPTION_TOKENS)
        layout.append(ids, len(layout.tokens), TOOL_PART, [Role.TOOL, *flags({Flag.IN_REPLY: case.is_reply})])
        fields_start = len(layout.tokens)
        for part, one in enumerate(tool.fields, TOOL_PART + 1):
            self.append_field(layout, case, one, fields_start, part)
        flag_tokens_on_both_sides(layout)
        return layout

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


def flag_tokens_on_both_sides(layout: Layout) -> None:
    in_message = {token.id for token in layout.tokens if token.part == MESSAGE_PART}
    in_tool = {token.id for token in layout.tokens if token.part != MESSAGE_PART}
    on_both_sides = in_message & in_tool
    for token in layout.tokens:
        if token.id >= FIRST_TELLING_TOKEN and token.id in on_both_sides:
            token.features.append(FIRST_FLAG + Flag.ON_BOTH_SIDES)
