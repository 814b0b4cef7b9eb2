"""Reads cases in JSON Lines. They give values and not their words, so those are looked for in the message."""

import json
import re
from pathlib import Path
from typing import Any

from .cases import Case, Field, Kind, Label, Span, Tool

Json = dict[str, Any]

KINDS_BY_FORMAT = {
    "date": Kind.DATE,
    "time": Kind.TIME,
    "date-time": Kind.DATE_TIME,
    "email": Kind.EMAIL,
    "uri": Kind.URL,
}
KINDS_BY_TYPE = {"integer": Kind.INTEGER, "number": Kind.NUMBER}


def read(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [parse_case(json.loads(line), path.stem) for line in lines if line.strip()]


def parse_case(case: Json, default_domain: str) -> Case:
    tools = tuple(map(parse_tool, case["tools"]))
    tool = next((tool for tool in tools if tool.name == case.get("tool")), None)
    values = case.get("values", {})
    labels = {
        field.name: label_of(field, values[field.name], case["message"])
        for field in (tool.fields if tool else ())
        if field.name in values
    }
    asked = tuple(case.get("asked", ()))
    offered = (tool,) if tool and asked else tools
    domain = case.get("domain", default_domain)
    return Case(case["id"], domain, case["message"], offered, tool, labels, is_reply=bool(asked), asked=asked)


def parse_tool(tool: Json) -> Tool:
    schema = tool["parameters"]
    required = schema.get("required", [])
    fields = (parse_field(name, member, name in required) for name, member in schema.get("properties", {}).items())
    return Tool(tool["name"], tool.get("description") or "", tuple(fields))


def parse_field(name: str, schema: Json, is_required: bool) -> Field:
    options: tuple[str, ...] = ()
    if schema.get("type") == "boolean":
        kind = Kind.BOOLEAN
        options = ("true", "false")
    elif schema.get("type") == "array":
        kind = Kind.INTEGER_LIST if schema.get("items", {}).get("type") == "integer" else Kind.TEXT_LIST
    elif schema.get("enum"):
        kind = Kind.OPTION
        options = tuple(map(as_text, schema["enum"]))
    else:
        kind = KINDS_BY_FORMAT.get(schema.get("format", ""), KINDS_BY_TYPE.get(schema.get("type", ""), Kind.TEXT))
    return Field(name, kind, schema.get("description") or "", is_required, options)


def label_of(field: Field, spellings: list[Any], message: str) -> Label:
    """The first spelling that stands in the message, with its words. Failing that, the first, with none."""
    candidates = [tuple(map(as_text, one if isinstance(one, list) else [one])) for one in spellings]
    for values in candidates[:1] if field.kind.is_picked else candidates:
        spans = [span for value in values if (span := only_place(value, message))]
        if len(spans) == len(values):
            return Label(values, tuple(sorted(spans)))
    return Label(candidates[0])


def only_place(value: str, message: str) -> Span | None:
    """Where `value` stands as words of their own, if it does so exactly once."""
    places = list(re.finditer(rf"(?<!\w)(?<!\d[.,:]){re.escape(value)}(?!\w|[.,:]\d)", message, re.IGNORECASE))
    return Span(*places[0].span()) if value and len(places) == 1 else None


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value)
