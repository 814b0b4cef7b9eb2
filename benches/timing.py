"""Repeats a step against a server, and says what it cost."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from servers import Server

Worker = TypeVar("Worker")
PATIENCE = 900  # Seconds for one measurement, so that a server that hangs ends the run.


@dataclass
class Cost:
    times: list[float]
    cpu: float
    wall: float

    @property
    def cpu_us(self) -> float:
        return self.cpu / len(self.times) * 1e6

    @property
    def rate(self) -> float:
        return len(self.times) / self.wall

    def ms(self, percentile: int) -> float:
        return sorted(self.times)[len(self.times) * percentile // 100] * 1e3


async def measure(
    server: Server,
    workers: Sequence[Worker],
    step: Callable[[Worker, int], Awaitable[object]],
    count: int,
    seconds: float = math.inf,
) -> Cost:
    """Shares the steps 0 to `count` - 1 among the workers, and starts none after `seconds`."""
    numbers, times = iter(range(count)), []
    cpu, start = server.cpu(), time.perf_counter()

    async def work(worker: Worker) -> None:
        for number in numbers:
            before = time.perf_counter()
            await step(worker, number)
            after = time.perf_counter()
            times.append(after - before)
            if after - start > seconds:
                return

    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*map(work, workers))
    return Cost(times, server.cpu() - cpu, time.perf_counter() - start)
