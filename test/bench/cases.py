"""Our time in a case beside the peer's, as a row of a table."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from report import Row, table, times
from timing import Series, speedup


@dataclass(frozen=True)
class Case:
    title: str
    plain: Series
    ours: Series
    peer: Series

    @property
    def speed(self) -> float | None:
        return speedup(self.peer.less(self.plain), self.ours.less(self.plain))

    def row(self) -> Row:
        whole = [f"{side.milliseconds:.1f}" for side in (self.ours, self.peer)]
        net = [str(side.less(self.plain)) for side in (self.ours, self.peer)]
        speeds = [times(self.speed), times(self.peer.milliseconds / self.ours.milliseconds)]
        return [self.title, whole[0], net[0], whole[1], net[1], *speeds]


def empty_cache(scratch: Path) -> str:
    """The option for a new cache folder. It is warm for as long as a command keeps using it."""
    return f'cache-dir="{tempfile.mkdtemp(dir=scratch)}"'


def print_cases(cases: list[Case]) -> None:
    header = ["Case", "Ours", "Ours, net", "Peer", "Peer, net", "Speed", "Speed, whole"]
    table(header, [case.row() for case in cases])
