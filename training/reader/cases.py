"""What the reader learns from: a message, the tools on offer, and the words that state each value."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What a field holds, as far as that bears on which words can state it."""

    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"
    TIME = "time"
    DATE_TIME = "date-time"
    EMAIL = "email"
    URL = "url"
    TEXT_LIST = "text list"
    INTEGER_LIST = "integer list"
    OPTION = "option"

    @property
    def is_list(self) -> bool:
        return self in (Kind.TEXT_LIST, Kind.INTEGER_LIST)

    @property
    def is_picked(self) -> bool:
        """Whether the reader picks the value from a few, and doesn't point at it."""
        return self in (Kind.BOOLEAN, Kind.OPTION)


class Cue(StrEnum):
    """Words that bear on a request, and are not simply a value."""

    DENIAL = "not"
    CONDITION = "if"
    SECOND_REQUEST = "also"
    CHANGE = "by"
    POINTER = "pointer"


class Span(NamedTuple):
    """Characters of a message. `end` is the first one after it."""

    start: int
    end: int


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    description: str = ""
    is_required: bool = False
    # For a boolean, "true" and "false".
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    fields: tuple[Field, ...]
    # Of the requests that the tool's author gave as examples, the one most like the message.
    example: str = ""


@dataclass(frozen=True)
class Label:
    """What a message says of one field."""

    # The value, or a list's items, as the field holds it.
    values: tuple[str, ...]
    # The words of each. Empty if they are not known.
    spans: tuple[Span, ...] = ()
    # Set if the words give a change or point at something, and so are not the value.
    cue: Cue | None = None


@dataclass(frozen=True)
class Case:
    id: str
    domain: str
    message: str
    tools: tuple[Tool, ...]
    # None if no tool fits.
    tool: Tool | None
    labels: dict[str, Label]
    # The message answers a question about `tool`.
    is_reply: bool = False
    # The fields that the question asked for, or flagged in a review.
    asked: tuple[str, ...] = ()
    # The values that the call had when it asked.
    known: dict[str, str] = field(default_factory=dict)
    # None if its writer marked no cues, which is not the same as there being none.
    cues: tuple[tuple[Cue, Span], ...] | None = None
