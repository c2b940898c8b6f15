"""Times whole processes against each other, on a machine that may be noisy."""

import itertools
import math
import os
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median

from compilers import Command, CommandFailure

METHOD = (
    "Commands that are compared run in rounds, once each a round and in a shuffled order, after "
    "one round to warm up. Their output goes to /dev/null. Times are wall-clock medians. A net "
    "time is the median, over the rounds, of a command's time less that of plain `mlir-opt` "
    "parsing and printing the same file in the same round, so loading the plugin counts against "
    "us. ± is the standard error of that median. Peak memory is the resident size of the largest "
    "single process, from `wait4`, so the peer's linker is not added to it."
)

# Short commands suffer most from noise and cost least to repeat, so they get more rounds.
SECONDS_A_RUN = 0.5

# A function gives each round a command of its own, such as one with an empty cache folder.
Contender = Command | Callable[[int], Command]


@dataclass(frozen=True)
class Sample:
    milliseconds: float
    processor_milliseconds: float
    peak_mib: float
    stderr: str


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float

    @staticmethod
    def median_of(values: list[float]) -> "Estimate":
        middle = median(values)
        # For normal noise, sigma is 1.483 median absolute deviations, and a median's error is
        # 1.253 times a mean's.
        sigma = 1.483 * median(abs(value - middle) for value in values)
        return Estimate(middle, 1.253 * sigma / math.sqrt(len(values)))

    def __str__(self) -> str:
        return f"{self.value:.1f} ± {self.error:.1f}"


@dataclass(frozen=True)
class Series:
    """One command's samples, in the order of the rounds."""

    samples: list[Sample]

    @property
    def milliseconds(self) -> float:
        return median(sample.milliseconds for sample in self.samples)

    @property
    def processor_milliseconds(self) -> float:
        return median(sample.processor_milliseconds for sample in self.samples)

    @property
    def peak_mib(self) -> float:
        return median(sample.peak_mib for sample in self.samples)

    def less(self, other: "Series") -> Estimate:
        """Subtracts round by round, which cancels slow drifts in the machine's speed."""
        pairs = zip(self.samples, other.samples, strict=True)
        return Estimate.median_of([a.milliseconds - b.milliseconds for a, b in pairs])


def speedup(peer: Estimate, ours: Estimate) -> float | None:
    """None where noise is as large as a time, as the ratio could then be anything."""
    if ours.value <= ours.error or peer.value <= peer.error:
        return None
    return peer.value / ours.value


def measure(command: Command, environment: Mapping[str, str]) -> Sample:
    # Standard error goes to memory and not to a pipe, so that nothing here wakes during the run.
    with open(os.memfd_create("stderr"), errors="replace") as errors:
        redirections = [
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, errors.fileno(), 2),
        ]
        start = time.perf_counter()
        process = os.posix_spawn(command[0], command, environment, file_actions=redirections)
        _, status, usage = os.wait4(process, 0)
        seconds = time.perf_counter() - start
        errors.seek(0)
        stderr = errors.read()
    if status != 0:
        raise CommandFailure(command, os.waitstatus_to_exitcode(status), stderr)
    processor_seconds = usage.ru_utime + usage.ru_stime
    return Sample(seconds * 1000, processor_seconds * 1000, usage.ru_maxrss / 1024, stderr)


def interleave(
    contenders: Mapping[str, Contender], runs: int, environment: Mapping[str, str]
) -> dict[str, Series]:
    """Round 0 is not kept: it fills the page cache, and any disk cache that a command names."""
    series = {name: Series([]) for name in contenders}
    order = list(contenders)
    shuffler = random.Random(0)
    deadline = time.monotonic() + runs * SECONDS_A_RUN
    for round_number in itertools.count():
        if round_number > runs and time.monotonic() > deadline:
            break
        shuffler.shuffle(order)
        for name in order:
            contender = contenders[name]
            command = contender(round_number) if callable(contender) else contender
            sample = measure(command, environment)
            if round_number > 0:
                series[name].samples.append(sample)
    return series
