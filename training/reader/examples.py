"""Draws training examples: a case, varied a little each time, beside its own tool or a wrong one."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from .cases import Case, Field, Kind, Label, Span, Tool
from .layout import name_as_words
from .notations import other_words

GREETINGS = ("hi, ", "hey ", "ok ", "Hello! ", "quick one: ", "morning, ", "right, ", "um ", "Good afternoon. ", "so ")
SIGN_OFFS = (" thanks", ", thx", " pls", ". Thank you!", " please", " ta", ". Cheers", ".", "!", "\n\nMany thanks")

# How often each thing happens.
WRONG_TOOL_TOO = 0.7
TOOL_OF_ANOTHER_DOMAIN = 0.08
LOWER_CASE = 0.2
CAPITALS = 0.015
WITH_EXAMPLE = 0.1
WITHOUT_FULL_STOP = 0.25
GREETING = 0.08
SIGN_OFF = 0.1
OTHER_VALUE = 0.15
OTHER_NOTATION = 0.15
NO_DESCRIPTION = 0.12
WITHOUT_OPTIONAL_FIELD = 0.08
# A field's name must have this many values in the cases before they are swapped for one another.
FEWEST_VALUES_TO_SWAP = 8


class Example(NamedTuple):
    case: Case
    tool: Tool
    is_own_tool: bool


class Examples:
    def __init__(self, cases: list[Case]) -> None:
        self.cases = cases
        self.values_by_field: dict[str, list[str]] = defaultdict(list)
        self.requests_by_tool: dict[Tool, list[str]] = defaultdict(list)
        for case in cases:
            if case.tool and not case.is_reply:
                self.requests_by_tool[case.tool].append(case.message)
            for name, label in plain_texts(case).items():
                self.values_by_field[name] += label.values

    def draw(self, case: Case, random: Random) -> list[Example]:
        tools = [case.tool] if case.tool else []
        if not case.tool or (not case.is_reply and random.random() < WRONG_TOOL_TOO):
            tools.append(self.wrong_tool(case, random))
        return [
            Example(self.vary(case, random), self.vary_tool(tool, case, random), tool == case.tool) for tool in tools
        ]

    def wrong_tool(self, case: Case, random: Random) -> Tool:
        """Those that share words with the message come up more often, since there is most to learn from them."""
        others = [tool for tool in case.tools if tool != case.tool]
        if not others or random.random() < TOOL_OF_ANOTHER_DOMAIN:
            others = list(random.choice(self.cases).tools)
            others = [tool for tool in others if not case.tool or tool.name != case.tool.name] or [NO_TOOL]
        said = words(case.message)
        weights = [1 + 2 * len(said & words(f"{name_as_words(tool.name)} {tool.description}")) for tool in others]
        return random.choices(others, weights)[0]

    def vary(self, case: Case, random: Random) -> Case:
        for name in plain_texts(case):
            values = self.values_by_field[name]
            # A correction must go on naming the value that is known.
            if not case.known and len(values) >= FEWEST_VALUES_TO_SWAP and random.random() < OTHER_VALUE:
                case = with_value(case, name, random.choice(values))
        for field, _ in lone_labels(case):
            other = other_words(field.kind, case.message[slice(*case.labels[field.name].spans[0])], random)
            if other and not case.known and random.random() < OTHER_NOTATION:
                case = with_value(case, field.name, other)
        if random.random() < WITHOUT_FULL_STOP and ends_in_spare_full_stop(case):
            case = replace(case, message=case.message[:-1])
        if random.random() < GREETING:
            case = with_text(case, Span(0, 0), random.choice(GREETINGS))
        if random.random() < SIGN_OFF and case.message[-1].isalnum():
            case = replace(case, message=case.message + random.choice(SIGN_OFFS))
        for chance, message in ((LOWER_CASE, case.message.lower()), (CAPITALS, case.message.upper())):
            # A few letters are longer in the other case, which would move the spans.
            if random.random() < chance and len(message) == len(case.message):
                return replace(case, message=message)
        return case

    def vary_tool(self, tool: Tool, case: Case, random: Random) -> Tool:
        """Without one of its fields, a tool teaches that a value with no field of its own goes into no other."""
        fields = tuple(
            replace(field, description="") if random.random() < NO_DESCRIPTION else field
            for field in tool.fields
            if field.is_required or field.name in case.asked or random.random() >= WITHOUT_OPTIONAL_FIELD
        )
        example = ""
        if not case.is_reply and random.random() < WITH_EXAMPLE:
            requests = [request for request in self.requests_by_tool.get(tool, ()) if request != case.message]
            given = random.sample(requests, min(len(requests), 3))
            example = max(given, key=lambda request: len(words(request) & words(case.message)), default="")
        return Tool(tool.name, "" if random.random() < NO_DESCRIPTION else tool.description, fields, example)


NO_TOOL = Tool("do_nothing", "", ())


def words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


def ends_in_spare_full_stop(case: Case) -> bool:
    spans = [span for label in case.labels.values() for span in label.spans] + [span for _, span in case.cues or ()]
    return (
        case.message[-2:-1].isalnum() and case.message[-1] == "." and all(end < len(case.message) for _, end in spans)
    )


def plain_texts(case: Case) -> dict[str, Label]:
    return {field.name: label for field, label in lone_labels(case) if field.kind is Kind.TEXT}


def lone_labels(case: Case) -> list[tuple[Field, Label]]:
    """The labels whose words are the value, and are in no other label."""
    spans = [span for label in case.labels.values() for span in label.spans]

    def is_plain(label: Label) -> bool:
        if label.cue or len(label.spans) != 1:
            return False
        own = label.spans[0]
        return sum(other.start < own.end and own.start < other.end for other in spans) == 1

    stated = [field for field in (case.tool.fields if case.tool else ()) if field.name in case.labels]
    return [(field, case.labels[field.name]) for field in stated if is_plain(case.labels[field.name])]


def with_value(case: Case, name: str, value: str) -> Case:
    old = case.labels[name].spans[0]
    case = with_text(case, old, value)
    return replace(case, labels={**case.labels, name: Label((value,), (Span(old.start, old.start + len(value)),))})


def with_text(case: Case, old: Span, text: str) -> Case:
    """`case` with `text` in the place of `old`, and the spans after that moved along."""
    growth = len(text) - (old.end - old.start)

    def moved(span: Span) -> Span:
        return Span(span.start + growth, span.end + growth) if span.start >= old.end else span

    return replace(
        case,
        message=case.message[: old.start] + text + case.message[old.end :],
        labels={name: replace(label, spans=tuple(map(moved, label.spans))) for name, label in case.labels.items()},
        cues=case.cues and tuple((cue, moved(span)) for cue, span in case.cues),
    )
