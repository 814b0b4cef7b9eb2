"""Language models that read from the marks of a case: one that is never wrong, and others with one bad habit each."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .cases import Case, Kind
from .json_cases import Json

# A message, and what the model answers to it. None where the habit doesn't apply to a case.
Script = Callable[[Case, Random], tuple[Case, Json] | None]

INVENTED = {
    Kind.INTEGER: "37",
    Kind.INTEGER_LIST: "37",
    Kind.NUMBER: "37.5",
    Kind.DATE: "2027-03-09",
    Kind.TIME: "16:45",
    Kind.DATE_TIME: "2027-03-09T16:45",
    Kind.EMAIL: "desk@invented.example",
    Kind.URL: "https://invented.example",
}


def is_complete(case: Case) -> bool:
    return case.tool is not None and set(needed(case)) <= case.labels.keys()


def needed(case: Case) -> tuple[str, ...]:
    return case.asked or tuple(field.name for field in (case.tool.fields if case.tool else ()) if field.is_required)


def right_values(case: Case) -> list[Json]:
    return [
        {"field": name, "value": value, "quote": case.message[span.start : span.end]}
        for name, label in case.labels.items()
        for value, span in zip(label.values, label.spans, strict=True)
    ]


def answer(case: Case, values: list[Json]) -> tuple[Case, Json]:
    return case, {"tool": case.tool.name if case.tool else "no tool", "values": values, "unused": []}


def never_wrong(case: Case, _: Random) -> tuple[Case, Json]:
    return answer(case, right_values(case))


def invents_a_value(case: Case, random: Random) -> tuple[Case, Json] | None:
    empty = [field for field in (case.tool.fields if case.tool else ()) if field.name not in case.labels]
    if not empty:
        return None
    field = random.choice(empty)
    value = random.choice(field.options) if field.options else INVENTED.get(field.kind, "Zorblat")
    return answer(case, [*right_values(case), {"field": field.name, "value": value, "quote": f"make it {value}"}])


def alters_a_digit(case: Case, random: Random) -> tuple[Case, Json] | None:
    values = right_values(case)
    digits = [(entry, found.start()) for entry in values for found in re.finditer(r"[0-9]", entry["value"])]
    if not digits:
        return None
    entry, at = random.choice(digits)
    text = entry["value"]
    entry["value"] = text[:at] + random.choice("0123456789".replace(text[at], "")) + text[at + 1 :]
    return answer(case, values)


def drops_a_value(case: Case, random: Random) -> tuple[Case, Json] | None:
    """Only an optional one, since a missing value that is needed is always asked for."""
    optional = [name for name in case.labels if name not in needed(case)]
    if not optional:
        return None
    dropped = random.choice(optional)
    return answer(case, [entry for entry in right_values(case) if entry["field"] != dropped])


def swaps_two_fields(case: Case, random: Random) -> tuple[Case, Json] | None:
    """Only two of one type, since any other swap is invalid."""
    stated = [field for field in (case.tool.fields if case.tool else ()) if field.name in case.labels]
    pairs = [
        (one.name, other.name)
        for at, one in enumerate(stated)
        for other in stated[:at]
        if (one.kind, one.options) == (other.kind, other.options)
        and case.labels[one.name].values != case.labels[other.name].values
    ]
    if not pairs:
        return None
    one, other = random.choice(pairs)
    swapped = {one: other, other: one}
    values = [entry | {"field": swapped.get(entry["field"], entry["field"])} for entry in right_values(case)]
    return answer(case, values)


def picks_a_sibling(case: Case, random: Random) -> tuple[Case, Json] | None:
    """Only one for which the message has all that is needed."""
    siblings = [tool for tool in case.tools if tool != case.tool and is_complete(replace(case, tool=tool))]
    if not siblings:
        return None
    sibling = random.choice(siblings)
    names = {field.name for field in sibling.fields}
    values = [entry for entry in right_values(case) if entry["field"] in names]
    return case, {"tool": sibling.name, "values": values, "unused": []}
