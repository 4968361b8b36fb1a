"""Turns rows, some of them lost and some caught mid-bounce, into a picture that can be trusted."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from firmware_bridge.protocol import Build, Hello, Row, Sensor, Value

SETTLE = 0.25  # Seconds. A reed bounces for a millisecond, but a tile slides over its neighbours for longer.
_JITTER = 8  # ADC counts between two readings of a tile that hasn't moved.
# Laying a tile, or lifting it and thinking again, makes fewer changes than this.
_FLICKER_CHANGES, _FLICKER_SECONDS = 6, 4.0
_BURST = 1.0  # Seconds. Changes closer than this are one disturbance.


@dataclass(frozen=True)
class SensorSnapshot:
    values: Mapping[Sensor, Value]  # Settled, and only where something lies.
    moving: frozenset[Sensor]  # The latest reading differs from the settled one.
    flickering: frozenset[Sensor]
    # Each sensor that has ever stirred, and when it was last known to be as before its latest disturbance.
    calm_until: Mapping[Sensor, float]
    time: float  # Every row has been heard from since.


class Debouncer:
    def __init__(self, board: Hello) -> None:
        self._board = board
        self._width = 2 if board.build is Build.IDENTITY else 1
        self._heard: dict[int, tuple[Row, float]] = {}
        self._settled: dict[Sensor, Value] = {}
        self._moving: dict[Sensor, tuple[Value, float]] = {}
        self._changes: dict[Sensor, deque[float]] = {}
        self._calm_until: dict[Sensor, float] = {}
        self._already_there: set[Sensor] = set()  # At the first reading, and not yet settled.

    def hear(self, row: Row, now: float) -> None:
        last, before = self._heard.get(row.row, (None, float("-inf")))
        if not self._fits(row) or (last and last.scan == row.scan):
            return
        self._heard[row.row] = row, now
        if self._moving or last is None or last.values != row.values:
            for column, value in enumerate(row.values):
                self._weigh(Sensor(row.row, column), value, before, now)
        if last is None:
            self._already_there.update(sensor for sensor in self._moving if sensor.row == row.row)
        self._already_there.intersection_update(self._moving)

    def snapshot(self) -> SensorSnapshot | None:
        """`None` until every row has been heard, and the tiles found there have settled: they never left."""
        if len(self._heard) < self._board.rows:
            return None
        time = min(heard for _, heard in self._heard.values())
        flickering = frozenset(
            sensor
            for sensor, changes in self._changes.items()
            if len(changes) == _FLICKER_CHANGES and time - changes[0] < _FLICKER_SECONDS
        )
        if self._already_there - flickering:
            return None
        return SensorSnapshot(
            dict(self._settled), frozenset(self._moving), flickering, dict(self._calm_until), time
        )

    def _fits(self, row: Row) -> bool:
        in_place = row.row < self._board.rows and len(row.values) == self._board.columns
        return in_place and set(map(len, row.values)) <= {0, self._width}

    def _weigh(self, sensor: Sensor, value: Value, before: float, now: float) -> None:
        settled = self._settled.get(sensor, ())
        latest, since = self._moving.get(sensor, (settled, now))
        if not _alike(value, latest):
            changes = self._changes.setdefault(sensor, deque(maxlen=_FLICKER_CHANGES))
            if not changes or before - changes[-1] > _BURST:
                self._calm_until[sensor] = before
            changes.append(now)
            self._moving[sensor] = value, now
            if _alike(value, settled):
                del self._moving[sensor]
        elif now - since >= SETTLE:
            # It takes two lines that agree, so one that slips past its checksum still moves nothing.
            del self._moving[sensor]
            self._settled[sensor] = value
            if not value:
                del self._settled[sensor]


def _alike(first: Value, second: Value) -> bool:
    return first == second or (
        len(first) == len(second) and all(abs(a - b) <= _JITTER for a, b in zip(first, second, strict=True))
    )
