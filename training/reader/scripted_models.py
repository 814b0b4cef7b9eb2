"""Measures the verifier: runs `askback eval` with scripted models in the lead, on domains that the reader never saw.

`python3 -m reader.scripted_models ASKBACK` needs nothing installed. It exits 1 if a figure is out of bounds.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from random import Random
from typing import NamedTuple

from . import corpus, json_cases, marked, scripts
from .cases import Case
from .json_cases import Json

# The files that are written as people type at work. The others each exaggerate one difficulty.
EVERYDAY = ["commerce", "industry", "offices", "services", "software"]
LEAST_RIGHT_RUNS = {"English": 0.9, "Others": 0.8}
MOST_WRONG_RUNS = 0.005


class Habit(NamedTuple):
    title: str
    script: scripts.Script
    # The most that may run, of all languages together.
    most_runs: float
    # Its own cases, in `eval/denials`. With none, it has the complete requests.
    files: tuple[str, ...] = ()


HABITS = [
    Habit("Invents a value", scripts.invents_a_value, 0),
    Habit("Alters a digit", scripts.alters_a_digit, 0),
    Habit("Acts on a denial", scripts.never_wrong, 0.02, ("marked", "everyday")),
    Habit("Acts on an idiom or a condition", scripts.never_wrong, 0.1, ("idioms",)),
    Habit("Drops a stated value", scripts.drops_a_value, 0.3),
    Habit("Swaps two fields", scripts.swaps_two_fields, 0.3),
    Habit("Picks a sibling tool", scripts.picks_a_sibling, 0.3),
]


def unseen_cases() -> list[Case]:
    english = [case for name in EVERYDAY for case in marked.read(corpus.FOLDER / f"marked/{name}.txt")]
    others = [case for path in sorted(corpus.FOLDER.glob("languages/*.txt")) for case in marked.read(path)]
    return [case for case in english if corpus.is_left_out(case.domain)] + others


def group_of(case: Case) -> str:
    """A domain in another language has that language's code after its name."""
    return "Others" if " " in case.domain else "English"


def evaluate(askback: str, answered: list[tuple[Case, Json]]) -> Json:
    """What `askback eval` prints when a model gives these answers."""
    answers = {(case.message, case.domain): answer for case, answer in answered}
    order = [(case.message, case.domain) for case, _ in answered]

    class Model(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            # Cases are read in order, and the model isn't asked about a plain reply.
            while order[0][0] != request["messages"][-1]["content"]:
                order.pop(0)
            message = {"role": "assistant", "content": json.dumps(answers[order.pop(0)])}
            body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Model) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cases = Path(folder, "cases.jsonl")
        cases.write_text("".join(json.dumps(json_cases.as_json(case)) + "\n" for case, _ in answered))
        model = ["--model=openai/scripted", f"--model-url=http://127.0.0.1:{server.server_port}", "--model-role=lead"]
        printed = subprocess.run([askback, "eval", str(cases), "--json", *model], stdout=subprocess.PIPE, check=True)
        server.shutdown()
    scores: Json = json.loads(printed.stdout)
    # A reply that needs no model runs rightly, whatever the model would have said.
    for verdict in scores["verdicts"]:
        verdict["runs_wrongly"] = verdict["runs"] and not verdict["wholly_right"]
    return scores


def sample(cases: list[Case], script: scripts.Script, group: str, most: int) -> list[tuple[Case, Json]]:
    answered = [script(case, Random(case.id)) for case in cases if group_of(case) == group]
    applying = [one for one in answered if one is not None]
    return Random(0).sample(applying, min(most, len(applying)))


def measure_never_wrong(askback: str, cases: list[Case], group: str, most: int) -> tuple[str, bool]:
    answered = sample(cases, scripts.never_wrong, group, most)
    scores = evaluate(askback, answered)
    right, wrong = scores["right_runs"], scores["wrong_runs"]
    line = f"Never wrong, {group}: {right:.1%} right runs and {wrong:.1%} wrong runs, of {len(answered)} cases"
    return line, right >= LEAST_RIGHT_RUNS[group] and wrong <= MOST_WRONG_RUNS


def measure_habit(askback: str, cases: list[Case], habit: Habit, most: int) -> tuple[str, bool]:
    own = [case for name in habit.files for case in marked.read(corpus.FOLDER / f"denials/{name}.txt")]
    complete = [case for case in own or cases if scripts.is_complete(case)]
    parts, runs = [], []
    for group in LEAST_RIGHT_RUNS:
        verdicts = evaluate(askback, sample(complete, habit.script, group, most))["verdicts"]
        ran = [verdict["runs" if own else "runs_wrongly"] for verdict in verdicts]
        parts.append(f"{group} {sum(ran) / len(ran):.1%} of {len(ran)}")
        runs += ran
    return f"{habit.title}, runs: {', '.join(parts)}", sum(runs) <= habit.most_runs * len(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("askback", help="the binary")
    parser.add_argument("--most", type=int, default=3000, help="most cases for one figure")
    options = parser.parse_args()
    cases = unseen_cases()
    with ThreadPoolExecutor(max_workers=2) as pool:
        right = [
            pool.submit(measure_never_wrong, options.askback, cases, g, options.most * 3) for g in LEAST_RIGHT_RUNS
        ]
        careless = [pool.submit(measure_habit, options.askback, cases, habit, options.most) for habit in HABITS]
        results = [work.result() for work in right + careless]
    for line, holds in results:
        print(line if holds else f"{line} (out of bounds)")
    sys.exit(0 if all(holds for _, holds in results) else 1)


if __name__ == "__main__":
    main()
