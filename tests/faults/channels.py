"""Each way to be asked and to answer, reduced to `ask` and `answer`. Both give a Question, Pending or an outcome."""

import http.client
import json
import threading
import time
import uuid
from dataclasses import dataclass
from urllib.parse import urlsplit

PATIENCE = 120
REQUESTS = {"pay": "Make a payment", "refund": "Give a refund", "note": "Save a note", "buy": "Buy goods"}
connections = threading.local()


class Again(Exception):
    """A replica or the database failed, so the client sends the same request again."""


@dataclass
class Question:
    handle: object
    # The name of the yes or no field, if this is an approval.
    consent: str | None = None
    page: str | None = None


@dataclass
class Pending:
    """The call waits for an approver."""

    call_id: str


def persist(attempt, *arguments):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt(*arguments)
        except Again:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def consent_in(schema):
    return next((name for name, field in schema["properties"].items() if field["type"] == "boolean"), None)


class Channel:
    def __init__(self, port, user, tool, reference):
        self.port, self.user, self.tool, self.reference = port, user, tool, reference

    def http(self, path, body=None, method=None, **headers):
        if not hasattr(connections, "own") or connections.own.port != self.port:
            connections.own = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers |= {"Authorization": f"Bearer {self.user}-token", "Content-Type": "application/json"}
        headers["Accept"] = "application/json, text/event-stream"
        try:
            method = method or ("POST" if body else "GET")
            connections.own.request(method, path, body and json.dumps(body).encode(), headers)
            response = connections.own.getresponse()
            text = response.read()
        except (OSError, http.client.HTTPException) as error:
            connections.own.close()
            raise Again(error) from error
        if response.status >= 500:
            raise Again(text)
        assert response.status in (200, 409), f"{self.reference}: {response.status} {text}"
        return json.loads(text)

    def form_answer(self, question, amount):
        """An amount of None declines."""
        content = {question.consent: True} if question.consent else {"reference": self.reference, "amount": amount}
        return {"action": "accept", "content": content} if amount else {"action": "decline"}


class Chat(Channel):
    """Forms on /chat."""

    def ask(self):
        message = REQUESTS[self.tool]
        body = {"message": message, "conversation_id": str(uuid.uuid4()), "client_capabilities": {"elicitation": {}}}
        reply = self.http("/chat", body)
        assert (reply["tool"], reply["missing_fields"]) == (self.tool, ["reference", "amount"]), reply
        return self.read(reply)

    def answer(self, question, amount):
        answer = {"id": question.handle} | self.form_answer(question, amount)
        return self.read(self.http("/chat", {"elicitation_response": answer}))

    def read(self, reply):
        reply = reply.get("question", reply)
        if reply["status"] == "pending":
            return Pending(reply["call_id"])
        if reply["status"] != "form":
            return reply
        return Question(reply["question_id"], consent_in(reply["elicitation_request"]["params"]["requestedSchema"]))


class RoundTrip(Channel):
    """Forms in MCP 2026-07-28, which the client carries."""

    elicitation = True

    def call(self, arguments, **more):
        capabilities = {"elicitation": {"form": {}}} if self.elicitation else {}
        meta = {"protocolVersion": "2026-07-28", "clientCapabilities": capabilities}
        meta["clientInfo"] = {"name": "faults", "version": "1"}
        meta = {f"io.modelcontextprotocol/{name}": value for name, value in meta.items()}
        params = {"name": self.tool, "arguments": arguments, "_meta": meta, **more}
        headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": self.tool}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        response = self.http("/mcp", message, **headers)
        assert "result" in response, response
        result = response["result"]
        if result["resultType"] == "input_required":
            [(key, request)] = result["inputRequests"].items()
            return Question((key, result["requestState"]), consent_in(request["params"]["requestedSchema"]))
        if "structuredContent" not in result:
            text = result["content"][0]["text"]
            assert "database" in text, f"{self.reference}: {text}"
            raise Again(text)
        reply = result["structuredContent"]
        if reply["status"] == "pending":
            return Pending(reply["call_id"])
        return Question(reply["continuation"], page=reply.get("url")) if "continuation" in reply else reply

    def ask(self):
        return self.call({"reference": self.reference})

    def answer(self, question, amount):
        key, state = question.handle
        # A refusal that comes this quickly would be taken to mean that no person saw the form.
        responses = {key: self.form_answer(question, amount or 1)}
        return self.call({"reference": self.reference}, requestState=state, inputResponses=responses)


class FollowUp(RoundTrip):
    """An MCP client with no forms: questions in words, and approvals on the page."""

    elicitation = False

    def answer(self, question, amount):
        if not question.page:
            said = {"amount": amount} if amount else {"user_message": "cancel"}
            return self.call({"continuation": question.handle} | said)
        path = urlsplit(question.page).path
        view = self.http(path)
        if view["question"]:
            shown = Question(None, view["question"].get("consent"))
            view = self.http(path, {"question_id": view["question"]["id"]} | self.form_answer(shown, amount))
        if outcome := view.get("outcome"):
            return outcome | (outcome.get("done") or {})
        if not view.get("question") and "outcome" in view:
            raise Again("the action is running, or its replica was killed and its claim has yet to run out")
        return question
