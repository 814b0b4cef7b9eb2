"""Trains the reader on the repository's cases, fits its calibrator, and measures it on the domains that were left out.

Run it again with the same folder to go on from where it stopped.
"""

import argparse
import logging
import shutil
import subprocess
import sys
from pathlib import Path

import torch

from . import askback, base_model, calibration, corpus, figures, json_cases, marked, samples, training, weights

PASSES = 3.8
# Where askback takes each of a run's files from.
PLACES = {
    "reader.safetensors.gz": "crates/askback-reader/trained",
    "samples.jsonl": "crates/askback-reader/trained",
    "calibration.json": "crates/askback-extract/src/judging",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m reader", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the results; keep it out of the repository")
    parser.add_argument("--passes", type=float, default=PASSES, help="how often each case is seen (%(default)s)")
    parser.add_argument("--base", type=Path, help=f"a folder with {', '.join(base_model.FILES)}, in place of the hub")
    parser.add_argument("--install", action="store_true", help="put the results where askback is built from")
    parser.add_argument(
        "--only-calibrate", action="store_true", help="keep the reader that askback has, and train nothing"
    )
    args = parser.parse_args()
    if args.passes <= 0:
        parser.error("--passes must be more than 0")
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    try:
        cases, base = corpus.load(), args.base or base_model.download()
        args.folder.mkdir(parents=True, exist_ok=True)
        trained = args.folder / "reader.safetensors.gz"
        if args.only_calibrate:
            shutil.copyfile(askback.REPOSITORY / PLACES[trained.name] / trained.name, trained)
        else:
            train(cases, args.passes, base, trained)
        calibrate_and_measure(cases, base, trained)
        for name, place in PLACES.items() if args.install else ():
            shutil.copyfile(args.folder / name, askback.REPOSITORY / place / name)
    except (marked.FaultyFileError, subprocess.CalledProcessError, OSError) as error:
        sys.exit(str(error))


def train(cases: corpus.Corpus, passes: float, base: Path, trained: Path) -> None:
    torch.manual_seed(0)
    reader = base_model.untrained_reader(base)
    training.train(
        reader, base_model.layouter(base, reader), cases.training, passes, trained.with_name("checkpoint.pt")
    )
    weights.write(reader, base_model.untrained_reader(base), trained)


def calibrate_and_measure(cases: corpus.Corpus, base: Path, trained: Path) -> None:
    """What is measured is the file, with its rounding, as askback runs it."""
    reader = base_model.untrained_reader(base)
    weights.apply(trained, reader)
    lines = samples.as_json_lines(reader, base_model.layouter(base, reader), cases.left_out)
    trained.with_name("samples.jsonl").write_text(lines, encoding="utf-8")

    outcomes = askback.read([json_cases.as_json(case) for case in cases.left_out], base, trained)
    fitted = calibration.fit(outcomes)
    trained.with_name("calibration.json").write_text(fitted.as_json(), encoding="utf-8")
    misread = [describe(outcome, fitted.runs(outcome)) for outcome in outcomes if not outcome.is_right]
    trained.with_name("misread.txt").write_text("".join(misread), encoding="utf-8")
    print(f"{trained} has {trained.stat().st_size / 1e6:.1f} MB. On {len(outcomes)} left-out cases, in percent:")
    for name, figure in figures.figures(outcomes, fitted).items():
        print(f"{name:24} {figure:5.1f}")


def describe(outcome: askback.Outcome, runs: bool) -> str:
    values = {name: found["value"] for name, found in outcome.prediction["values"].items()}
    verdict = "would run" if runs else "would ask"
    return f"{outcome.case['id']} {outcome.case['message']!r}\n    {verdict}: {outcome.prediction['tool']} {values}\n"


if __name__ == "__main__":
    main()
