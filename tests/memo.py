"""Shares the slow steps of rendering and reading pictures, since hundreds of tests use the same few.

Each step is a function of its arguments alone, and its result is found again by a digest of every byte of
them. So a test is given just what it would have worked out. Nothing outlives the process.
"""

import hashlib
import pickle
from contextlib import contextmanager
from functools import wraps
from threading import Event, Lock
from types import FunctionType, SimpleNamespace

import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.grid import seeds
from calibration.network import Network
from calibration.warp import Pyramid
from companion.vision.hexagons import palette_model
from companion.vision.hexagons import reader as hexagons
from companion.vision.squares import reader as squares

_READING_STEPS = (
    (Network, "run"),
    (seeds, "_seeds_of_level"),
    (squares, "find_profiled_board"),
    (hexagons, "find_lattice"),
    (hexagons, "lattice_from_marks"),
    (hexagons, "grow"),
    (hexagons, "centred"),
    (hexagons, "learn_artwork"),
    (palette_model, "likeliest_colourings"),
)
_MOST_BYTES = 60_000_000  # Of one step's results.

_bypassed = Event()


def memoised(step):
    results, lock = _RecentResults(), Lock()

    @wraps(step)
    def run_once(*arguments, **options):
        if _bypassed.is_set():
            return step(*arguments, **options)
        key = _digest((arguments, options))
        with lock:
            pickled = results.get(key)
        if pickled is None:
            try:
                pickled = pickle.dumps(step(*arguments, **options), protocol=5)
            except CalibrationError as refusal:
                pickled = pickle.dumps(refusal.trouble)
            with lock:
                results.add(key, pickled)
        result = pickle.loads(pickled)  # A copy, as callers change what they are given.
        if isinstance(result, Trouble):
            raise CalibrationError(result)
        return result

    return run_once


@contextmanager
def memoised_reading():
    load = Network.__init__

    def load_and_name(network, *model):
        load(network, *model)
        network.model = model

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Network, "__init__", load_and_name)
        for owner, name in _READING_STEPS:
            patch.setattr(owner, name, memoised(getattr(owner, name)))
        yield


@contextmanager
def unmemoised():
    """For a test that changes how a step works, and not what it is given."""
    _bypassed.set()
    try:
        yield
    finally:
        _bypassed.clear()


class _RecentResults:
    def __init__(self):
        self._pickles, self._bytes = {}, 0

    def get(self, key):
        if key in self._pickles:
            self._pickles[key] = self._pickles.pop(key)
        return self._pickles.get(key)

    def add(self, key, pickled):
        if key not in self._pickles:
            self._pickles[key] = pickled
            self._bytes += len(pickled)
        while self._bytes > _MOST_BYTES:
            self._bytes -= len(self._pickles.pop(next(iter(self._pickles))))


def _digest(value):
    digest = hashlib.sha256()
    pickler = _ContentPickler(SimpleNamespace(write=digest.update), protocol=5)
    pickler.fast = True  # Equal objects then give the same bytes, whether or not they are one object.
    pickler.dump(value)
    return digest.digest()


class _ContentPickler(pickle.Pickler):
    def reducer_override(self, value):
        if isinstance(value, Network):
            return tuple, (value.model,)
        if isinstance(value, Pyramid):
            return tuple, ([value.level(0)],)
        if isinstance(value, FunctionType) and value.__closure__:
            return tuple, ([value.__qualname__, *(cell.cell_contents for cell in value.__closure__)],)
        return NotImplemented
