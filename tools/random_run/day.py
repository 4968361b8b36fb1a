"""One run's app, devices and data, which outlast every restart."""

import math
import shutil
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from random import Random

from kivy.clock import Clock

from companion.games.pieces import Cell
from companion.match.match import Match
from companion.samples import sample_folder, sample_photos
from companion.ui.screens.table import TableScreen
from companion.words.language import set_language
from tools.random_run.hand import Hand
from tools.screens.bench import Bench

_DIARY = 60  # Lines shown with a fault.


class Day:
    def __init__(self, home: Path, seed: int, inputs: Sequence[str]) -> None:
        self.home, self.random, self.inputs = home, Random(seed), inputs
        self.diary: deque[str] = deque(maxlen=_DIARY)
        self.laid: set[Cell] = set()  # On the sensor grid.
        self.photo = 0  # Of the sample game, under the camera.
        self.bench = Bench(lambda: self.hand.seconds)
        self.bench.webcam.rest = self.bench.webcam.retry = 0.03
        self.bench.webcam.aim_at(sample_photos("algorix")[0])
        for game in ("algorix", "hexaminos"):
            shutil.copy(sample_folder(game).with_suffix(".json"), home)
        (home / "broken.json").write_text('{"moves": [')
        (home / "broken.jpg").write_text("not a picture")
        self._open(math.ceil(Clock.time()))

    @property
    def data(self) -> Path:
        return self.home / ".data"

    @property
    def table(self) -> TableScreen | None:
        """If it is the screen in view, with nothing over it."""
        page = self.hand.page
        return page if isinstance(page, TableScreen) and not self.hand.shell.dialogs else None

    @property
    def match(self) -> Match | None:
        """The one being played, whatever lies over its table."""
        return next((page.match for page in self.hand.shell.pages if hasattr(page, "match")), None)

    def restart(self, crash: bool) -> None:
        """After a crash, the history is as it was before the app could tidy up."""
        history = self.hand.shell.store.path
        before = history.read_bytes()
        self.hand.close()
        if crash:
            history.write_bytes(before)
        self._open(self.hand.seconds + 60)

    def _open(self, since: float) -> None:
        set_language("en")
        self.hand = Hand(self.data, self.bench, since, self.diary.append)
