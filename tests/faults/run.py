#!/usr/bin/env python3
"""Sends calls with effects to three replicas while they are killed and PostgreSQL restarts, then checks each call.

Each answer is sent up to three times at once, some with other values or a refusal, beside answers to earlier rounds.
A third of the calls need approval, and two approvers race for each. The audit trail must agree with what happened.
The seed fixes the calls and the order of the faults. Their timing varies.
"""

import argparse
import json
import random
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from approvals import ApprovedCall
from backend import Backend
from call import Call, answered
from channels import Chat, FollowUp, RoundTrip
from cluster import USERS, Cluster

CALLERS = 24
# Each caller gets this many questions before it answers any, so that faults fall between question and answer.
HELD = 5


def new_call(number, seed, port):
    dice = random.Random(f"{seed} {number}")
    way, tool = dice.choice([Chat, RoundTrip, FollowUp]), dice.choice(["pay", "pay", "refund", "note", "buy", "buy"])
    return (ApprovedCall if tool == "buy" else Call)(dice, way(port, dice.choice(USERS), tool, f"R{number}"))


def trails(audit):
    """The audit trail's entries, by the reference of their call."""
    references = {entry["call_id"]: entry["values"]["reference"] for entry in audit if entry["values"]}
    by_reference = defaultdict(list)
    for entry in audit:
        by_reference[references.get(entry["call_id"])].append(entry)
    return by_reference


def break_things(cluster, seed, pause, stop, faults):
    dice = random.Random(seed)
    while not stop.wait(pause * (0.5 + dice.random())):
        # A late answer to a call on the page waits ten seconds, and would never outlast faults that come every second.
        if not answered.is_set():
            continue
        answered.clear()
        if cluster.database == "postgres" and faults.total() % 4 == 1:
            fault = "restart" if faults["restart"] == faults["crash"] else "crash"
            cluster.postgres(fault)
        else:
            fault = "sigkill"
            cluster.replace(dice.randrange(3))
        faults[fault] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgres", "sqlite"], default="postgres")
    parser.add_argument("--calls", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=1.0, help="mean seconds between faults")
    args = parser.parse_args()
    backend, faults, stop, start = Backend(args.seed), Counter(), threading.Event(), time.monotonic()
    with Cluster(args.database, backend.url) as cluster, ThreadPoolExecutor(CALLERS * 3) as senders:
        port = cluster.start().port
        calls = [new_call(number, args.seed, port) for number in range(args.calls)]

        def carry(first):
            held = calls[first : first + HELD]
            for call in held:
                call.ask()
            for call in reversed(held):
                call.finish(senders)

        with ThreadPoolExecutor(CALLERS + 1) as callers:
            breaking = callers.submit(break_things, cluster, args.seed, args.pause, stop, faults)
            try:
                list(callers.map(carry, range(0, args.calls, HELD)))
            except Exception:
                for log in ("replicas.log", "nginx.log"):
                    print((cluster.folder / log).read_text()[-3000:], file=sys.stderr)
                raise
            finally:
                stop.set()
                breaking.result()
        # What was acknowledged must also outlive one more crash of everything.
        if args.database == "postgres":
            cluster.postgres("crash")
        for index in range(3):
            cluster.replace(index)
        list(senders.map(lambda call: call.replay(), calls))
        audit = trails(cluster.audit())
        effects = defaultdict(list, backend.effects)
        for fields in cluster.records():
            effects[fields["reference"]].append(fields["amount"])
    verdicts = Counter()
    for call in calls:
        verdict = call.verdict(effects[call.channel.reference], audit[call.channel.reference])
        verdicts[verdict] += 1
        if verdict.startswith("WRONG"):
            print(verdict, vars(call.channel), effects[call.channel.reference], call.outcomes, file=sys.stderr)
            print([entry["event"] for entry in audit[call.channel.reference]], file=sys.stderr)
    answers, seconds = sum(len(call.sent) + 1 for call in calls), round(time.monotonic() - start)
    print(json.dumps({"calls": args.calls, "answers": answers, "faults": faults, "seconds": seconds} | verdicts))
    assert faults and verdicts["done"] > args.calls / 2, "the run proved nothing"
    return any(verdict.startswith("WRONG") for verdict in verdicts)


if __name__ == "__main__":
    sys.exit(main())
