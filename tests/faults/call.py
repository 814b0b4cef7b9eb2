"""One call of the fault run, and what it must come to."""

import threading

from channels import Question, persist

MOST_ROUNDS = 30
ENDINGS = {"done", "declined", "cancelled", "expired", "failed", "unknown"}
answered = threading.Event()


class Call:
    def __init__(self, dice, channel):
        self.dice, self.channel = dice, channel
        self.sent, self.outcomes = [], []

    def ask(self):
        self.question = persist(self.channel.ask)
        assert isinstance(self.question, Question), self.question

    def send(self, answer):
        reply = persist(self.channel.answer, *answer)
        answered.set()
        return reply

    def finish(self, senders):
        for _ in range(MOST_ROUNDS):
            first = (self.question, self.dice.randint(1, 10**6))
            others = [
                first,
                first,
                (self.question, self.dice.randint(1, 10**6)),
                (self.question, None),
                *self.sent[-3:],
            ]
            answers = [first, *self.dice.sample(others, self.dice.choice([0, 1, 1, 2]))]
            self.dice.shuffle(answers)
            self.sent += answers
            for reply in senders.map(self.send, answers):
                if isinstance(reply, Question):
                    self.question = reply
                else:
                    self.outcomes.append(reply)
            if self.outcomes:
                return
        raise AssertionError(f"{self.channel.reference} never ended")

    def replay(self):
        self.outcomes.append(self.send(self.dice.choice(self.sent)))

    def verdict(self, effects, trail):
        """The call's status, or what is wrong. `trail` is its entries in the audit trail."""
        status = self.status(effects)
        if status.startswith("WRONG") or not (effects or trail):
            return status
        started = [entry["values"]["amount"] for entry in trail if entry["event"] == "started"]
        endings = [entry["event"] for entry in trail if entry["event"] in ENDINGS]
        # A record is saved in the step that ends its call.
        if effects and self.channel.tool != "note" and started[-1:] != effects:
            return "WRONG: the audit lacks the action"
        if endings[-1:] != [status] and not (status == "unknown" and status in endings):
            return "WRONG: the audit has another ending"
        return status

    def status(self, effects):
        if len(effects) > 1:
            return "WRONG: ran twice"
        if any(isinstance(outcome, Question) for outcome in self.outcomes):
            return "WRONG: reopened"
        # A duplicate hears `unknown` if the database was away for longer than the claim.
        heard = {(each["status"], each.get("arguments", {}).get("amount")) for each in self.outcomes}
        match list(heard - {("unknown", None)}):
            case []:
                return "WRONG: a record is never unknown" if self.channel.tool == "note" else "unknown"
            case [("done", amount)]:
                return "done" if effects == [amount] else "WRONG: done, but the backend differs"
            case [("failed" | "declined" | "cancelled" as status, None)]:
                return "WRONG: ran, and said that it had not" if effects else status
        return "WRONG: outcomes differ"
