"""Reads cases in JSON Lines. They give values and not their words, so those are looked for in the message."""

import json
import re
from pathlib import Path
from typing import Any

from .cases import Case, Field, Kind, Label, Span, Tool

Json = dict[str, Any]

# When the marked cases are said.
NOW = "2027-01-06T10:00:00Z"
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


def as_json(case: Case) -> Json:
    """A marked case in the form that askback reads. With `must_ask`, it is wrong to run it without a question."""
    fields = {field.name: field for field in (case.tool.fields if case.tool else ())}
    values = {name: spellings(fields[name], label) for name, label in case.labels.items() if not label.cue}
    return {
        "id": case.id,
        "now": NOW,
        "tools": [tool_as_json(tool) for tool in case.tools],
        "message": case.message,
        "asked": case.asked,
        "known": case.known,
        "tool": case.tool.name if case.tool else None,
        "values": values,
        "must_ask": bool(case.cues),
    }


def tool_as_json(tool: Tool) -> Json:
    properties = {field.name: {"description": field.description, **schema_of(field)} for field in tool.fields}
    required = [field.name for field in tool.fields if field.is_required]
    parameters = {"type": "object", "properties": properties, "required": required}
    return {"name": tool.name, "description": tool.description, "parameters": parameters}


def schema_of(field: Field) -> Json:
    if field.kind.is_list:
        return {"type": "array", "items": {"type": "integer" if field.kind is Kind.INTEGER_LIST else "string"}}
    if field.kind in (Kind.INTEGER, Kind.NUMBER, Kind.BOOLEAN):
        return {"type": field.kind.value}
    if field.kind in KINDS_BY_FORMAT.values():
        return {"type": "string", "format": "uri" if field.kind is Kind.URL else field.kind.value}
    return {"type": "string", "enum": field.options} if field.options else {"type": "string"}


def spellings(field: Field, label: Label) -> list[Any]:
    if field.kind.is_list:
        return [label.values]
    if field.kind is Kind.TIME:
        return [label.values[0][: len("09:00")]]
    if field.kind is Kind.DATE_TIME:
        return [label.values[0][: len("2027-01-06T09:00")] + ":00+00:00"]
    return [label.values[0]]
