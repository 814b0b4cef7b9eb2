"""Reads the marked-up cases that eval/README.md describes.

`python -m reader.marked FILE...` checks files, and needs nothing installed.
"""

import datetime
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .cases import Case, Cue, Field, Kind, Label, Span, Tool

KINDS = {
    "s": Kind.TEXT,
    "i": Kind.INTEGER,
    "n": Kind.NUMBER,
    "b": Kind.BOOLEAN,
    "d": Kind.DATE,
    "t": Kind.TIME,
    "dt": Kind.DATE_TIME,
    "em": Kind.EMAIL,
    "u": Kind.URL,
    "a": Kind.TEXT_LIST,
    "ai": Kind.INTEGER_LIST,
}
# Each raises ValueError for a value that doesn't fit.
CHECKS: dict[Kind, Callable[[str], object]] = {
    Kind.INTEGER: int,
    Kind.INTEGER_LIST: int,
    Kind.NUMBER: float,
    Kind.DATE: datetime.date.fromisoformat,
    Kind.TIME: datetime.time.fromisoformat,
    Kind.DATE_TIME: datetime.datetime.fromisoformat,
}
MARK = re.compile(r"\{(?P<words>[^{}|]+)\|(?P<meaning>[^{}]+)\}")
FIELD_MARK = re.compile(r"(?P<name>[^=^]+?)(?:(?P<pointer>\^)|(?P<sign>[+-]?)=(?P<value>.+))?")
HEAD = re.compile(r"(?P<tool>[^?<]+?)(?P<reply>\?(?P<asked>[^<]*?))?\s*(?:<(?P<known>.*)>)?")
HAS_CUES = "% cues"


class FaultyFileError(Exception):
    """Its text has one line for each faulty line of the file."""


def read(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    has_cues = HAS_CUES in map(str.strip, lines)
    cases, faults = [], []
    domain = ""
    tools: dict[str, Tool] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        first_word = line.split()[0] if line else ""
        try:
            if first_word == "#":
                domain = line[2:].strip()
                tools = {}
            elif first_word == "T":
                tool = parse_tool(line[2:])
                tools[tool.name] = tool
            elif line and line != HAS_CUES:
                case = parse_case(f"{path.stem}:{number}", domain, line, tools)
                cases.append(case if has_cues else replace(case, cues=None))
        except ValueError as error:
            faults.append(f"{path}:{number}: {error}")
    if faults:
        raise FaultyFileError("\n".join(faults))
    return cases


def parse_tool(line: str) -> Tool:
    if line.count("|") < 2:
        raise ValueError("a tool is written as: T name | description | fields")
    name, description, fields = map(str.strip, line.split("|", 2))
    return Tool(name, description, tuple(parse_field(text.strip()) for text in fields.split(";") if text.strip()))


def parse_field(text: str) -> Field:
    starred_name, _, rest = text.partition(":")
    code, _, description = rest.partition(":")
    options: tuple[str, ...] = ("true", "false") if code == "b" else ()
    if code.startswith("e(") and code.endswith(")"):
        kind = Kind.OPTION
        options = tuple(map(str.strip, code[2:-1].split(",")))
    elif code in KINDS:
        kind = KINDS[code]
    else:
        raise ValueError(f"{text!r} has no known type")
    return Field(starred_name.removesuffix("*"), kind, description, starred_name.endswith("*"), options)


def parse_case(case_id: str, domain: str, line: str, tools: dict[str, Tool]) -> Case:
    head_text, _, marked = map(str.strip, line.partition("|"))
    head = HEAD.fullmatch(head_text)
    if head is None or not marked:
        raise ValueError("a case is written as: tool | message")
    tool = tools.get(head["tool"])
    if tool is None and (head["tool"] != "-" or head["reply"]):
        raise ValueError(f"this domain has no tool {head['tool']!r}")
    asked = tuple(field_of(tool, name).name for name in (head["asked"] or "").split(",") if name.strip())
    pairs = (pair.partition("=") for pair in (head["known"] or "").split(";") if pair.strip())
    known = {field_of(tool, name).name: value.strip() for name, _, value in pairs}
    message, marks = without_marks(marked.replace("\\n", "\n"))

    labels: dict[str, Label] = {}
    cues = []
    for meaning, span in marks:
        if meaning.startswith("!"):
            cues.append((Cue(meaning[1:]), span))
        elif cue := add_label(labels, tool, meaning, message[span.start : span.end], span):
            cues.append((cue, span))
    is_reply = head["reply"] is not None
    offered = (tool,) if tool and is_reply else tuple(tools.values())
    return Case(case_id, domain, message, offered, tool, labels, is_reply, asked, known, tuple(cues))


def without_marks(marked: str) -> tuple[str, list[tuple[str, Span]]]:
    """The message, and what each mark in it means."""
    message = ""
    marks = []
    copied = 0
    for mark in MARK.finditer(marked):
        message += marked[copied : mark.start()]
        marks.append((mark["meaning"], Span(len(message), len(message) + len(mark["words"]))))
        message += mark["words"]
        copied = mark.end()
    message += marked[copied:]
    if re.search(r"\{[^}]*\||\|[^{]*\}", message):
        raise ValueError("a mark is broken, or inside another")
    return message, marks


def add_label(labels: dict[str, Label], tool: Tool | None, meaning: str, words: str, span: Span) -> Cue | None:
    mark = FIELD_MARK.fullmatch(meaning)
    if mark is None:
        raise ValueError(f"the mark {meaning!r} can't be read")
    field = field_of(tool, mark["name"])
    cue = Cue.POINTER if mark["pointer"] else Cue.CHANGE if mark["sign"] else None
    value = words if cue else checked(field, mark["value"] or words)
    earlier = labels.get(field.name, Label(()))
    if earlier.values and not field.kind.is_list:
        raise ValueError(f"{field.name} is marked twice")
    labels[field.name] = Label((*earlier.values, value), (*earlier.spans, span), cue or earlier.cue)
    return cue


def checked(field: Field, value: str) -> str:
    if field.kind.is_picked:
        for option in field.options:
            if option.casefold() == value.casefold():
                return option
        raise ValueError(f"{value!r} is not an option of {field.name}")
    if field.kind in CHECKS:
        CHECKS[field.kind](value)
    return value


def field_of(tool: Tool | None, name: str) -> Field:
    for field in tool.fields if tool else ():
        if field.name == name.strip():
            return field
    raise ValueError(f"the case's tool has no field {name.strip()!r}")


def main() -> None:
    try:
        for name in sys.argv[1:]:
            cases = read(Path(name))
            print(f"{name}: {len(cases)} cases in {len({case.domain for case in cases})} domains")
    except (FaultyFileError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
