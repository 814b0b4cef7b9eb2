"""Draws training examples: a case, varied a little each time, beside its own tool or a wrong one."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from .cases import Case, Kind, Label, Span, Tool
from .layout import name_as_words

GREETINGS = ("hi, ", "hey ", "ok ", "Hello! ", "quick one: ", "morning, ", "right, ", "um ", "Good afternoon. ", "so ")
SIGN_OFFS = (" thanks", ", thx", " pls", ". Thank you!", " please", " ta", ". Cheers", ".", "!", "\n\nMany thanks")

# How often each thing happens.
OWN_TOOL = 0.58
TOOL_OF_ANOTHER_DOMAIN = 0.08
LOWER_CASE = 0.2
GREETING = 0.08
SIGN_OFF = 0.1
OTHER_VALUE = 0.15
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
        for case in cases:
            for name, label in plain_texts(case).items():
                self.values_by_field[name] += label.values

    def draw(self, case: Case, random: Random) -> Example:
        if case.tool and (case.is_reply or random.random() < OWN_TOOL):
            return Example(self.vary(case, random), vary_tool(case.tool, case, random), is_own_tool=True)
        return Example(self.vary(case, random), vary_tool(self.wrong_tool(case, random), case, random), False)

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
        if random.random() < GREETING:
            case = with_text(case, Span(0, 0), random.choice(GREETINGS))
        if random.random() < SIGN_OFF and case.message[-1].isalnum():
            case = replace(case, message=case.message + random.choice(SIGN_OFFS))
        # A few letters are longer in lower case, which would move the spans.
        if random.random() < LOWER_CASE and len(case.message.lower()) == len(case.message):
            case = replace(case, message=case.message.lower())
        return case


NO_TOOL = Tool("do_nothing", "", ())


def words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


def plain_texts(case: Case) -> dict[str, Label]:
    """The labels of text fields whose words are the value, and are in no other label."""
    texts = {field.name for field in (case.tool.fields if case.tool else ()) if field.kind is Kind.TEXT}
    spans = [span for label in case.labels.values() for span in label.spans]

    def is_plain(label: Label) -> bool:
        if label.cue or len(label.spans) != 1:
            return False
        own = label.spans[0]
        return sum(other.start < own.end and own.start < other.end for other in spans) == 1

    return {name: label for name, label in case.labels.items() if name in texts and is_plain(label)}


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


def vary_tool(tool: Tool, case: Case, random: Random) -> Tool:
    """Without one of its fields, a tool teaches that a value with no field of its own goes into no other."""
    fields = tuple(
        replace(field, description="") if random.random() < NO_DESCRIPTION else field
        for field in tool.fields
        if field.is_required or field.name in case.asked or random.random() >= WITHOUT_OPTIONAL_FIELD
    )
    return Tool(tool.name, "" if random.random() < NO_DESCRIPTION else tool.description, fields)
