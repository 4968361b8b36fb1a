"""Photograph the screens that the docs show.

python -m tools.screens.pictures
"""

from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.formats.moves_in import load_match
from companion.games.ruling import Verdict
from companion.match.clock import ClockKind, TimeControl
from companion.samples import sample_folder
from companion.words.language import set_language
from tools.screens.device_tour import camera
from tools.screens.finger import Finger
from tools.screens.moves import enter

_ROOT = Path(__file__).resolve().parents[2]


def photograph_the_table(language: str, players: tuple[str, str], name: str) -> None:
    set_language(language)
    sample = load_match(sample_folder("algorix").with_suffix(".json"))
    setup = replace(sample.setup, players=players, clock=TimeControl(ClockKind.PER_TURN, (120,)))
    with TemporaryDirectory() as folder:
        finger = Finger(Path(folder))
        match = finger.shell.store.create(setup)
        for entry in sample.entries[:-1]:
            if entry.verdict is Verdict.LEGAL:
                match.play(entry.placements)
        finger.page.shown()
        finger.settle()
        finger.tap("Resume", "Resume")
        enter(finger, "J4 down 8-6=")
        finger.tap("▣")
        finger.wait(33)
        finger.photograph().save(_ROOT / "docs/images" / name, optimize=True)
        finger.close()


def main() -> None:
    photograph_the_table("fr", ("Renards", "Hiboux"), "table-fr.png")
    photograph_the_table("en", ("Foxes", "Owls"), "table.png")
    with TemporaryDirectory() as folder:
        finger = Finger(Path(folder))
        finger.tap("ALGORIX", "Start")
        finger.photograph().save(_ROOT / "docs/images/which-board.png", optimize=True)
        finger.tap("←", "←")
        for name in takewhile("camera-move-laid".__ne__, camera(finger)):
            if name in ("camera-set-ups", "calibration"):
                finger.photograph().save(_ROOT / f"docs/images/{name}.jpg", quality=82)
        finger.close()


if __name__ == "__main__":
    main()
