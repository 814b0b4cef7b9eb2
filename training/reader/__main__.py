"""Trains the reader on the repository's cases, and measures it on the domains that were left out.

Run it again with the same folder to go on from where it stopped.
"""

import argparse
import logging
import sys
from pathlib import Path

import torch

from . import base_model, corpus, figures, marked, training, weights
from .cases import Case, Span
from .reading import Reading, read

PASSES = 12


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m reader", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the results; keep it out of the repository")
    parser.add_argument("--passes", type=float, default=PASSES, help="how often each case is seen (%(default)s)")
    parser.add_argument("--base", type=Path, help=f"a folder with {', '.join(base_model.FILES)}, in place of the hub")
    args = parser.parse_args()
    if args.passes <= 0:
        parser.error("--passes must be more than 0")
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    try:
        train_and_measure(args.folder, args.passes, args.base or base_model.download())
    except (marked.FaultyFileError, training.OtherRunError, OSError) as error:
        sys.exit(str(error))


def train_and_measure(folder: Path, passes: float, base: Path) -> None:
    cases = corpus.load()
    layouter = base_model.layouter(base)
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    trained = base_model.untrained_reader(base)
    training.train(trained, layouter, cases.training, passes, folder / "checkpoint.pt")

    # What is measured is the file, with its rounding.
    path = folder / "reader.safetensors.gz"
    reader = base_model.untrained_reader(base)
    weights.write(trained, reader, path)
    weights.apply(path, reader)
    results = [(case, read(reader, layouter, case)) for case in cases.left_out]
    misread = [describe(case, reading) for case, reading in results if not figures.is_right(case, reading)]
    (folder / "misread.txt").write_text("".join(misread), encoding="utf-8")
    print(f"Wrote {path}, of {path.stat().st_size / 1e6:.1f} MB. On {len(results)} left-out cases, in percent:")
    for name, figure in figures.figures(results).items():
        print(f"{name:40} {figure:5.1f}")


def describe(case: Case, reading: Reading) -> str:
    values = {
        name: case.message[value.start : value.end] if isinstance(value, Span) else value
        for name, value in reading.values.items()
    }
    tool = reading.tool.name if reading.tool else "-"
    return f"{case.id} {case.message!r}\n    {reading.chance:.2f} {tool} {values}\n"


if __name__ == "__main__":
    main()
