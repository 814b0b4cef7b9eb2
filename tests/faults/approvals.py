"""A call of the fault run that needs someone else's approval. Two approvers race, and at times its requester too."""

from functools import partial
from urllib.parse import urlsplit

from call import MOST_ROUNDS, Call, answered
from channels import Channel, Pending, Question, persist
from cluster import APPROVERS


class ApprovedCall(Call):
    def __init__(self, dice, channel):
        super().__init__(dice, channel)
        # Each decision that its approver was told had counted, with the status that they were told.
        self.counted = []

    def finish(self, senders):
        first = (self.question, self.dice.randint(1, 10**6))
        self.sent += [first, first]
        [self.call_id] = {reply.call_id for reply in senders.map(self.send, self.sent) if isinstance(reply, Pending)}
        self.path = f"/api/calls/{self.call_id}"
        for _ in range(MOST_ROUNDS):
            state = persist(self.channel.http, self.path)
            if state["status"] == "pending":
                self.race(senders)
            elif state["status"] == "page":
                self.mend(urlsplit(state["url"]).path)
            else:
                return self.outcomes.append(state)
        raise AssertionError(f"{self.channel.reference} never ended")

    def race(self, senders):
        approvers = [Channel(self.channel.port, name, self.channel.tool, self.channel.reference) for name in APPROVERS]
        inbox = persist(approvers[0].http, "/api/inbox")
        [request] = [each for each in inbox if each["arguments"]["reference"] == self.channel.reference]
        votes = [(approver, self.dice.choices(["approve", "reject"], [6, 1])[0]) for approver in approvers]
        moves = [partial(self.decide, request, *vote) for vote in [*votes, self.dice.choice(votes)]]
        if self.dice.random() < 0.1:
            moves.append(partial(persist, self.channel.http, self.path, None, "DELETE"))
        self.dice.shuffle(moves)
        list(senders.map(lambda move: move(), moves))

    def decide(self, request, approver, decision):
        reply = persist(approver.http, f"/api/inbox/{request['id']}", {"decision": decision})
        answered.set()
        if reply["status"] != 409:
            self.counted.append(
                (request["id"], approver.user, decision, request["arguments"]["amount"], reply["status"])
            )

    def mend(self, page):
        """The backend has refused the amount."""
        if question := persist(self.channel.http, page)["question"]:
            answer = self.channel.form_answer(Question(None, question.get("consent")), self.dice.randint(1, 10**6))
            persist(self.channel.http, page, {"question_id": question["id"]} | answer)

    def replay(self):
        super().replay()
        self.outcomes.append(persist(self.channel.http, self.path))

    def verdict(self, effects, trail):
        if any(isinstance(outcome, Pending) for outcome in self.outcomes):
            return "WRONG: reopened"
        decisions = {told[:4] for told in self.counted}
        if len(decisions) > len({request for request, *_ in decisions}):
            return "WRONG: two decisions counted"
        events = {"approved": "approve", "rejected": "reject"}
        decided = [entry for entry in trail if entry["event"] in events]
        audited = [(it["approver"]["id"], events[it["event"]], it["values"]["amount"]) for it in decided]
        if sorted(audited) != sorted(decision[1:] for decision in decisions):
            return "WRONG: the audit has other decisions than the approvers were told"
        if effects and audited[-1][1:] != ("approve", effects[0]):
            return "WRONG: ran without approval"
        status = super().verdict(effects, trail)
        if {told[4] for told in self.counted} - {"pending", "unknown", status} and not status.startswith("WRONG"):
            return "WRONG: an approver was told of another ending"
        return status
