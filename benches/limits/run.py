#!/usr/bin/env python3
"""Time askback's refusal of input past each limit under a 512 MiB cap, and its growth from 1 to 10 times a usual size.

Each case has a process of its own. It fails if a case gives the wrong reply or passes the cap.
"""

import argparse
import sys
from pathlib import Path

import excess
import growth
from rig import MIB, Case, Cost, measure
from runaway import start_backend

REPEATS = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--only", default="", help="run the cases whose names hold this")
    options = parser.parse_args()
    binary, backend, faults = options.binary.resolve(), start_backend(), []

    def quickest(case: Case, repeats: int) -> Cost:
        cost = min((measure(binary, case) for _ in range(repeats)), key=lambda cost: (not cost.fault, cost.seconds))
        faults.extend([f"{case.name}: {cost.fault}"] if cost.fault else [])
        return cost

    print("| Input | Seconds | Peak MiB |\n|---|--:|--:|")
    for case in (case for case in excess.cases(backend) if options.only in case.name):
        cost = quickest(case, 1)
        name = case.name.replace("|", r"\|")
        print(f"| {name} | {cost.seconds:.3f} | {cost.peak / MIB:.0f} |", flush=True)
    print("\n| Usual size | Seconds | At 10 times | Ratio | Peak MiB | At 10 times |\n|---|--:|--:|--:|--:|--:|")
    for usual, large in zip(growth.cases(backend, 1), growth.cases(backend, 10), strict=True):
        if options.only in usual.name:
            one, ten = quickest(usual, REPEATS), quickest(large, REPEATS)
            times = f"{one.seconds:.3f} | {ten.seconds:.3f} | {ten.seconds / one.seconds:.1f}"
            print(f"| {usual.name} | {times} | {one.peak / MIB:.0f} | {ten.peak / MIB:.0f} |", flush=True)
    print(*faults, sep="\n", file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
