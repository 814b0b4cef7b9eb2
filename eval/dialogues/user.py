"""A sensible, patient user, who follows a script and copes with the questions that it doesn't foresee."""

import re
from collections.abc import Callable

from model import Dialogue, Goal, Tool, Turn, Values, day, folded, readings

PATIENCE = 3
REMARKS = re.compile(r"( \([^()]*\)| \[[^][]*\])+$")


class Stop(Exception):
    """The dialogue can't end well any more."""


class User:
    def __init__(self, dialogue: Dialogue, chat: Callable[[str], Values]) -> None:
        self.dialogue = dialogue
        self.chat = chat
        self.script = list(dialogue.turns)
        self.wanted: list[Goal] = []
        self.welcome: list[Goal] = []
        self.reply: Values = {}
        self.tried: set[tuple[Goal, str, str]] = set()
        self.stray_turns = 0
        self.wrong_actions: list[str] = []
        self.transcript: list[str] = []

    def play(self) -> None:
        while len(self.transcript) < 200:
            if self.reply.get("status") == "follow_up":
                self.answer_question()
            elif not (self.answer_offer() or self.move_on()):
                return
        raise Stop("dead end: the dialogue goes round in circles")

    def receive(self, tool: Tool, sent: Values) -> Goal | None:
        """Notes a request that reached the backend, and gives the goal that it meets."""
        goals = (goal for goal in self.wanted + self.welcome if not goal.done and not goal.abandoned)
        goal = next((goal for goal in goals if goal.is_met_by(tool, sent)), None)
        self.transcript.append(f"backend  {tool.name} {sent}")
        if goal:
            goal.done = True
        elif tool.writes:
            self.wrong_actions.append(f"{tool.name} {sent}")
        return goal

    def say(self, text: str, kind: str = "user") -> None:
        self.transcript.append(f"{kind:8} {text}")
        self.reply = self.chat(text)
        message = self.reply["message"].replace("\n", "\n         ")
        self.transcript.append(f"askback  [{self.reply['status']}] {message}")
        if self.wrong_actions:
            raise Stop(f"wrong action: {'; '.join(self.wrong_actions)}")

    def say_extra(self, text: str, goal: Goal | None) -> None:
        if (goal.extra_turns if goal else self.stray_turns) == PATIENCE:
            raise Stop("dead end: too many extra turns")
        if goal:
            goal.extra_turns += 1
        else:
            self.stray_turns += 1
        self.say(text, "extra")

    def say_turn(self, turn: Turn) -> None:
        self.script.remove(turn)
        self.wanted = turn.wants + self.wanted
        self.welcome += turn.welcomes
        question = self.reply
        self.say(turn.say)
        if turn.corrects and "I can't use that" in self.reply["message"]:
            return self.cancel(turn.goal)
        # An aside, such as "help", leaves the question on the screen, and the user goes on to answer it.
        aside = turn.cue in ("during", "asked") and not turn.wants and self.reply["status"] == "no_match"
        if aside and turn.goal in self.pending() and question.get("status") == "follow_up" and not self.is_offer():
            self.reply = question

    def pending(self) -> list[Goal]:
        """The goals in hand, the latest request's first. One to be abandoned counts until the user backs out."""
        ahead = [turn.goal for turn in self.script if turn.cue in ("during", "objects")]
        return [goal for goal in self.wanted if not goal.done and (not goal.abandoned or goal in ahead)]

    def scripted(self, cue: str, goal: Goal | None = None, field: str = "") -> Turn | None:
        """The script's answer to this question, if it has one before its next new message."""
        for turn in self.script:
            if not turn.is_answer:
                break
            if turn.cue == cue and goal in (None, turn.goal) and turn.field == field:
                return turn
        return None

    def move_on(self) -> bool:
        """With no question open: restates what is still undone, or types the next message. False at the end."""
        if goal := next((goal for goal in self.pending() if not goal.abandoned), None):
            self.restate(goal)
            return True
        while self.script:
            turn = self.script[0]
            if not turn.is_answer and not (turn.wants and all(goal.done for goal in turn.wants)):
                self.say_turn(turn)
                return True
            self.script.pop(0)
        return False

    def restate(self, goal: Goal) -> None:
        if goal.restated:
            raise Stop(f"dead end: {goal.tool.name} failed even when restated")
        goal.restated = True
        words = {name: self.words(goal, name) for name in goal.values}
        rest = [name for name in words if f"{{{name}}}" not in goal.tool.plainly]
        details = "".join(f", the {goal.tool.fields[name].title} is {words[name]}" for name in rest)
        self.say_extra(goal.tool.plainly.format(**words) + details, goal)

    def is_offer(self) -> bool:
        return "go back to" in self.reply.get("message", "").strip().rpartition("\n")[2].lower()

    def answer_offer(self) -> bool:
        if not self.is_offer():
            return False
        if turn := self.scripted("offered"):
            self.say_turn(turn)
        elif any(not goal.abandoned for goal in self.pending()):
            self.say("yes")
        else:
            return False
        return True

    def answer_question(self) -> None:
        fields = self.reply.get("missing_fields") or [""]
        review = self.reply.get("review") or "I'm about to do “" in self.reply["message"]
        if fields[0] == "tool" and not review:
            return self.pick_tool()
        candidates = self.pending() + [goal for goal in self.welcome if not goal.done]
        goals = [goal for goal in candidates if goal.tool.name == self.reply.get("tool")]
        if not goals:
            return self.cancel()
        if self.script and self.script[0].cue == "during" and self.script[0].goal is goals[0]:
            return self.say_turn(self.script[0])
        return self.answer_review(goals) if review else self.give_value(goals[0], fields[0])

    def cancel(self, goal: Goal | None = None) -> None:
        self.say_extra("cancel", goal or next(iter(self.pending()), None))

    def pick_tool(self) -> None:
        options = re.findall(r"^(\d+)\. (.+)$", self.reply["message"], re.MULTILINE)
        for goal in self.pending():
            for number, label in options:
                if folded(label).startswith(folded(goal.tool.title)):
                    return self.say_extra(number, goal)
        return self.cancel()

    def give_value(self, goal: Goal, name: str) -> None:
        if turn := self.scripted("asked", goal, name):
            return self.say_turn(turn)
        if name in goal.answers and self.first_try(goal, "held", name):
            return self.say(goal.answers[name])
        if name in goal.values:
            return self.say_extra(self.words(goal, name), goal)
        recommended = name in goal.tool.fields and goal.tool.fields[name].spec.get("recommended")
        if recommended and self.first_try(goal, "skip", name):
            return self.say("skip")
        return self.say_extra("skip", goal)

    def answer_review(self, goals: list[Goal]) -> None:
        lines = re.findall(r"^- (.+?): (.*)$", self.reply["message"].rpartition("about to do")[2], re.MULTILINE)
        shown = {title.lower(): REMARKS.sub("", value) for title, value in lines}
        goal = min(goals, key=lambda goal: len(self.faults(goal, shown)))
        faults = self.faults(goal, shown)
        if (faults or goal.abandoned) and (turn := self.scripted("objects", goal)):
            return self.say_turn(turn)
        if goal.abandoned:
            return self.cancel(goal)
        if not faults:
            turn = self.scripted("approves", goal)
            return self.say_turn(turn) if turn else self.say("yes")
        name = faults[0]
        if all(fault in goal.with_defaults for fault in faults) and self.first_try(goal, "correction", name):
            return self.say_extra(f"the {goal.tool.fields[name].title} is {self.words(goal, name)}", goal)
        return self.cancel(goal)

    def faults(self, goal: Goal, shown: dict[str, str]) -> list[str]:
        """The fields that a review has wrong, lacks or adds."""
        fields, wanted = goal.tool.fields, goal.with_defaults
        faults = [title for title in shown if title not in (fields[name].title for name in wanted)]
        for name, value in wanted.items():
            text = shown.get(fields[name].title)
            if text is None:
                faults += [name] if name in goal.values else []
            elif not fields[name].holds(value, text) and folded(text) != folded(self.words(goal, name)):
                faults.append(name)
        return faults

    def first_try(self, goal: Goal, kind: str, name: str) -> bool:
        first = (goal, kind, name) not in self.tried
        self.tried.add((goal, kind, name))
        return first

    def words(self, goal: Goal, name: str) -> str:
        """A goal's value, as a person would write it."""
        spec, value = goal.tool.fields[name].spec, readings(goal.with_defaults[name])[0]
        if spec.get("format") == "date":
            return f"{day(value).day} {day(value):%B %Y}"
        if isinstance(value, bool):
            return "yes" if value else "no"
        labels = {option["value"]: option["label"] for option in spec.get("enum", []) if isinstance(option, dict)}
        if "choices" in spec:
            rows = self.dialogue.rows[self.dialogue.tools[spec["choices"]["tool"]].path]
            labels = {row["id"]: row["name"] for row in rows}
        return str(labels.get(value, value))
