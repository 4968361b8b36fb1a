"""A walk through every screen, by touch. Each part yields a name whenever there is something to look at."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from calibration.pictures import encode_jpeg, load_picture
from companion.games.pieces import Cell
from companion.games.questions import Doubt, Question
from companion.match.events import Edited, MovesSwapped, Outcome, PassRemoved
from companion.samples import sample_photos
from companion.ui.plan import numbered_player
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.screens.sheet import SheetCell
from companion.ui.widgets.buttons import ListItem
from companion.words import outcome_text
from companion.words.language import language
from companion.words.questions import repair_text
from tools.screens.box_tour import boxes
from tools.screens.club_tour import club
from tools.screens.device_tour import camera, grid, hints
from tools.screens.family_tour import learning, solo
from tools.screens.finger import Finger
from tools.screens.moves import (
    RULEBOOK_GAME,
    browse_to,
    describe,
    enter,
    enter_sides,
    lay_hexagon,
    on_sheet,
    pick,
    play,
    rename,
)
from tools.screens.phone_tour import phones

_TEAMS = {
    "en": ("Foxes", "Owls", "Badgers", "Hedgehogs"),
    "fr": ("Renards", "Hiboux", "Blaireaux", "Hérissons"),
}

Tour = Iterator[str]


def squares(finger: Finger) -> Tour:
    yield "home"
    finger.tap("ALGORIX")
    _name_teams(finger, 2)
    yield "new-game"
    finger.tap("Options")
    yield "options-referee"
    finger.tap("Clock", "Limit per turn", "Input")
    yield "options-input"
    finger.tap("Rules")
    yield "options-rules"
    finger.tap("Start", "The app's own board")
    yield "table-empty"
    finger.tap("Go!")
    for lines in RULEBOOK_GAME:
        play(finger, *lines)
    finger.wait(37)
    yield "table"
    enter(finger, "J4 down 8-6=")
    yield "table-typing"
    finger.tap("Clear")
    enter(finger, "J3 down 12/6=")
    finger.wait(69)
    yield "table-colour-and-warning"
    finger.tap("Clear")
    enter(finger, "J4 down 2*")
    yield "table-naming-a-joker"
    finger.tap("End turn")
    yield "unfinished-equation"
    finger.tap("Keep typing", "Clear")
    play(finger, "J4 down 2?1=")
    yield "table-joker"
    finger.tap("Pass")
    yield "pass"
    finger.tap("Cancel", "Pause", "More")
    yield "menu"
    finger.tap("Add time")
    yield "add-time"
    finger.tap("Close", "More", "Is this move legal?")
    enter(finger, "L7 down 3/2=")
    yield "try-a-move"
    finger.tap("Explain")
    yield "try-a-move-explained"
    finger.tap("OK", "back", "More", "Bonus or penalty", "Penalty", "5", "±")
    yield "adjust"
    finger.tap("Save")
    yield "table-paused"
    yield from _disputes(finger)
    yield from _ending(finger)


def _disputes(finger: Finger) -> Tour:
    finger.tap("Sheet")
    yield "sheet"
    finger.press(finger.all(SheetCell)[0])
    yield "sheet-menu"
    finger.tap("Close")
    on_sheet(finger, "Dispute", -3)
    yield "dispute"
    finger.tap("Take back and lose the turn", outcome_text(Outcome.REWIND))
    yield "outcomes"
    finger.tap("back", "Correct the reading")
    finger.tap_cell("L11")
    finger.type_tiles("4")
    yield "correct"
    finger.tap("Save")
    yield "later-moves-illegal"
    finger.tap("Cancel", "back", "back", "back")


def _ending(finger: Finger) -> Tour:
    finger.tap("More", "End the game")
    finger.type_tiles("47?")
    yield "racks"
    finger.tap("Finish the game")
    yield "results"
    finger.tap("Score sheet")
    yield "sheet-at-the-end"
    finger.tap("back", "Export")
    yield "export"
    finger.tap("A report with pictures (HTML)")
    browse_to(finger, sample_photos("algorix")[0].parents[1])
    yield "choose-a-folder"
    finger.tap("back", "back", "History")
    yield "history"
    finger.tap(_TEAMS[language()][0])
    yield "history-menu"
    finger.tap("Delete")
    yield "delete"
    finger.tap("Cancel", "back", "Settings")
    yield "settings"
    finger.tap("Check this device")
    finger.finish_work()
    yield "doctor"


def hexagons(finger: Finger) -> Tour:
    finger.tap("HEXAMINOS", "Add a player", "Add a player")
    _name_teams(finger, 4)
    yield "new-game-players"
    finger.tap(_TEAMS[language()][3])
    yield "name"
    finger.tap("Cancel", "Options", "Players", "+")
    yield "options-players"
    finger.tap("Clock", "Time bank", "Unequal times")
    yield "options-clock"
    finger.tap("Start", "Go!")
    lay_hexagon(finger, Cell(0, 1), "red 4 2 blue 5 1")
    lay_hexagon(finger, Cell(1, 1), "green 3 3 yellow 6 white")
    describe(finger, Cell(1, -1), "purple 2 5 orange 1")
    yield "hexagons-typing"
    enter_sides(finger, "red 3")
    yield "hexagons-mismatch"
    finger.tap("erase")
    enter_sides(finger, "orange 3")
    yield "hexagons"
    finger.tap("Dispute")
    yield "hexagons-dispute"
    finger.tap("back", "More", "Change how moves are entered", "Points only", "2", "4")
    yield "points-only"
    finger.tap("Home")
    yield "home-resume"
    finger.tap("Clock only")
    yield "new-clock"
    finger.tap("Start", "Go!")
    finger.wait(14)
    finger.tap("End turn")
    yield "clock-only"
    finger.tap("More", "End the game", "End the game")
    yield "clock-only-results"


def photos(finger: Finger) -> Tour:
    pictures = sample_photos("algorix")
    finger.tap("ALGORIX", "Options", "Input", "Photos", "Start", "The app's own board")
    yield "photos-first"
    finger.tap("Choose a photo")
    browse_to(finger, pictures[0].parent)
    yield "choose-a-photo"
    pick(finger, pictures[0])
    for _move in range(3):
        finger.tap("Next photo")
        finger.finish_work()
    yield "photos-illegal"
    finger.tap("Dispute")
    yield "photos-dispute"
    finger.tap("It misread this")
    yield "photos-misread"
    finger.tap("Cancel", "Correct the reading")
    yield "photos-correct"
    finger.tap("back", "back")
    _doubt_a_tile(finger)
    yield "photos-question"
    finger.tap("Home", "History", numbered_player(0), "Replay", "next", "next")
    yield "replay"
    finger.tap("back", "back", "Check a board", "ALGORIX", "From a photo")
    pick(finger, pictures[3])
    yield "check-a-board"
    finger.tap("back", "Demo", "HEXAMINOS", "Stop")
    while not isinstance(finger.page, DisputeScreen):
        finger.live_until(lambda: not finger.page.panel.reading)
        finger.tap("Next")
    yield "demo-dispute"
    finger.tap("Uphold the ruling")
    yield "demo"


def spoilt_photos(finger: Finger) -> Tour:
    pictures = sample_photos("algorix")
    with TemporaryDirectory() as scratch:
        for number, shown in enumerate((0, 1, 2, 2, 2, 4, 6)):
            picture = load_picture(pictures[shown])
            blurred = cv2.GaussianBlur(picture, (0, 0), 3) if number == 2 else picture
            Path(scratch, f"IMG_{number}.jpg").write_bytes(encode_jpeg(blurred))
        finger.tap("ALGORIX", "Options", "Input", "Photos", "Start", "The app's own board", "Choose a photo")
        pick(finger, Path(scratch, "IMG_0.jpg"))
        for screen, answer in (
            ("take-it-again", "Take it again"),
            ("pass-or-same-turn", repair_text(PassRemoved(0))),
            ("several-moves", repair_text(MovesSwapped(0))),
        ):
            for _photo in range(2):
                finger.tap("Next photo")
                finger.finish_work()
            yield screen
            finger.tap(answer)


def repairs(finger: Finger) -> Tour:
    finger.tap("ALGORIX", "Options", "Clock", "Limit per turn", "Start", "The app's own board", "Go!")
    for lines in RULEBOOK_GAME[:2]:
        play(finger, *lines)
    enter(finger, *RULEBOOK_GAME[2])
    finger.wait(130)
    yield "late-move"
    finger.tap("Lose the turn", "More", "Players")
    yield "players"
    finger.tap("A player joins")
    finger.type_text("Les Hiboux")
    finger.tap("OK", "More", "Players")
    finger.press(next(row for row in finger.all(ListItem) if row.icon == "leave"))
    yield "player-left"
    finger.tap("Sheet")
    yield "sheet-with-players"
    on_sheet(finger, "Who played?", 1)
    yield "whose-turn"
    finger.tap("Cancel", "back", "Home", "Mathable")
    yield "new-game-mathable"
    finger.tap("Start")
    finger.tap_cell("I8")
    finger.type_tiles("12")
    yield "mathable-typing"


def _doubt_a_tile(finger: Finger) -> None:
    """The sample is read too surely to raise a question of its own."""
    entry = finger.page.match.entries[-1]
    last = entry.placements[-1]
    question = Question(Doubt.WHICH_TILE, (last.cell,), (last.piece, replace(last.piece, face="1")))
    finger.page.send(Edited(entry.index, replace(entry.play, questions=(question,))))
    finger.settle()


def damage(folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "games.sqlite3").write_bytes(b"not a database" * 100)


def trouble(finger: Finger) -> Tour:
    yield "trouble"
    finger.tap("Keep the file and start a new history")
    yield "message"


def _name_teams(finger: Finger, count: int) -> None:
    for index, team in enumerate(_TEAMS[language()][:count]):
        rename(finger, numbered_player(index), team)


def open_for(part: Callable[[Finger], Tour], folder: Path, size: tuple[int, int], text_size: str) -> Finger:
    if part is trouble:
        damage(folder)
    return Finger(folder, size, text_size=text_size)


PARTS = (
    squares,
    hexagons,
    boxes,
    photos,
    spoilt_photos,
    repairs,
    camera,
    grid,
    phones,
    hints,
    learning,
    solo,
    club,
    trouble,
)
