"""Tools, goals and dialogues as their files state them, and when two values are the same."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import yaml

Values = dict[str, Any]
CUES = ("during", "asked", "objects", "approves", "offered")


def folded(value: object) -> str:
    """A value without its case, spacing, quotes, leading article or closing full stop."""
    text = " ".join(str(value).casefold().split()).strip("\"'“”.")
    return re.sub(r"^(the|an?) ", "", text)


def readings(wanted: Any) -> list[Any]:
    """A list in a goal holds equally right values, the best first."""
    return wanted if isinstance(wanted, list) else [wanted]


def day(text: str) -> date:
    if text.startswith("today"):
        return datetime.now(UTC).date() + timedelta(days=int(text.removeprefix("today") or 0))
    return date.fromisoformat(text)


@dataclass
class Field:
    spec: Values

    @property
    def title(self) -> str:
        return str(self.spec.get("title", self.spec["name"].replace("_", " "))).lower()

    def holds(self, wanted: Any, given: object) -> bool:
        """Whether `given`, as it was sent or shown, is the wanted value."""
        text = str(given)
        if self.spec.get("format") == "date":
            on = day(wanted)
            return bool(re.search(rf"^{on}|\b{on.day} {on:%B %Y}", text))
        if self.spec.get("format") == "time":
            return text in (wanted, f"{wanted}:00", f"{wanted}:00Z", f"{wanted}:00+00:00")
        if isinstance(wanted, bool):
            return text.lower() in (("true", "yes") if wanted else ("false", "no"))
        if isinstance(wanted, int | float):
            return bool(re.fullmatch(r"-?\d[\d,]*(\.\d+)?", text)) and float(text.replace(",", "")) == wanted
        if self.spec.get("format") == "phone":
            return re.sub(r"\D", "", text) == re.sub(r"\D", "", wanted)
        return folded(text) in map(folded, readings(wanted))


@dataclass
class Tool:
    name: str
    title: str
    method: str
    path: str
    fields: dict[str, Field]
    plainly: str

    @property
    def writes(self) -> bool:
        return self.method != "GET"

    def route(self, method: str, path: str) -> Values | None:
        """The values in the path, if the request is this tool's."""
        found = re.fullmatch(re.sub(r"\{\{ (\w+) \}\}", r"(?P<\1>[^/]+)", self.path), path)
        return found.groupdict() if found and method == self.method else None


@dataclass(eq=False)
class Goal:
    tool: Tool
    values: Values
    answers: dict[str, str] = field(default_factory=dict)
    returns: Any = None
    abandoned: bool = False
    done: bool = False
    restated: bool = False
    extra_turns: int = 0

    @property
    def with_defaults(self) -> Values:
        fields = self.tool.fields.items()
        return {name: each.spec["default"] for name, each in fields if "default" in each.spec} | self.values

    def is_met_by(self, tool: Tool, sent: Values) -> bool:
        wanted = self.with_defaults
        if tool is not self.tool or sent.keys() != wanted.keys():
            return False
        return all(tool.fields[name].holds(value, sent[name]) for name, value in wanted.items())


@dataclass(eq=False)
class Turn:
    say: str
    wants: list[Goal]
    welcomes: list[Goal]
    cue: str | None
    goal: Goal | None
    field: str
    corrects: bool

    @property
    def is_answer(self) -> bool:
        return self.cue not in (None, "during")


@dataclass
class Dialogue:
    name: str
    tools: dict[str, Tool]
    rows: dict[str, list[Values]]
    goals: list[Goal]
    turns: list[Turn]


def load(toolset: Path, script: Path) -> list[Dialogue]:
    document = yaml.safe_load(script.read_text(encoding="utf-8"))
    tools = {
        spec["name"]: Tool(
            name=spec["name"],
            title=spec["title"],
            method=spec["request"]["method"],
            path=spec["request"]["url"].removeprefix("${BACKEND_URL}"),
            fields={each["name"]: Field(each) for each in spec.get("parameters", [])},
            plainly=document["plainly"][spec["name"]],
        )
        for spec in yaml.safe_load(toolset.read_text(encoding="utf-8"))["tools"]
    }
    return [read_dialogue(spec, tools, document["rows"]) for spec in document["dialogues"]]


def read_dialogue(spec: Values, tools: dict[str, Tool], rows: dict[str, list[Values]]) -> Dialogue:
    goals = {name: Goal(**(goal | {"tool": tools[goal["tool"]]})) for name, goal in spec.get("goals", {}).items()}
    turns = []
    for turn in spec["turns"]:
        cue = next((cue for cue in CUES if cue in turn), None)
        goal, _, asked = turn.get(cue, "").partition(".")
        wants, welcomes = ([goals[name] for name in turn.get(key, [])] for key in ("wants", "welcomes"))
        turns.append(Turn(turn["say"], wants, welcomes, cue, goals.get(goal), asked, turn.get("corrects", False)))
    own_rows = {path: list(each) for path, each in rows.items()}
    return Dialogue(spec["name"], tools, own_rows, list(goals.values()), turns)
