"""From a first launch to a rematch, in each of the three ways to referee."""

from types import SimpleNamespace

import pytest

from companion.games.cells import square_named
from companion.games.pieces import Cell
from companion.match.events import Counted, Refereeing
from companion.match.setup import Setup
from companion.ui import animations
from companion.ui.screens.results import ResultsScreen, Rung
from companion.ui.screens.sheet import SheetCell
from companion.ui.speaker import Tune
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.pieces import PieceKey, PieceView
from companion.ui.widgets.scoreboard import PlayerCard
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES
from tools.screens.moves import RULEBOOK_GAME, enter, lay_hexagon, play


def finish(finger, rack=""):
    finger.tap("More", "End the game")
    finger.type_tiles(rack)
    finger.tap("Finish the game")
    assert isinstance(finger.page, ResultsScreen)


def scores(finger):
    return [card.score for card in finger.all(PlayerCard)]


def tally(finger):
    return [view.caption for view in finger.all(PieceView) if view.caption and not isinstance(view, PieceKey)]


@pytest.mark.parametrize("printed_board", [False])
def test_from_a_first_launch_a_move_is_scored_in_four_taps_besides_the_tiles_and_the_box(finger):
    finger.tap("ALGORIX", "Start", "The app's own board")
    finger.tap_cell("F8")
    finger.type_tiles("1+1=2")
    finger.tap("End turn")
    assert (scores(finger), finger.taps - len("1+1=2") - 1) == (["5", "0"], 4)


def test_a_whole_helpful_game_and_a_rematch_in_one_tap(finger):
    finger.tap("ALGORIX", "Options", "Rules", "Allow hints", "Clock", "Stopwatch", "Start", "Go!")
    enter(finger, "F8 across 1+1=3")
    assert "false equation" in finger.text()
    finger.tap("erase")
    finger.type_tiles("2")
    finger.tap("End turn  +5")
    for lines in RULEBOOK_GAME[1:]:
        play(finger, *lines)
    finish(finger, "47")
    first = finger.page.match
    assert ("Player 2 wins with 43 points." in finger.text(), finger.speaker.heard) == (True, [Tune.FANFARE])
    assert ("Best move: Player 2" in finger.text(), finger.all(BoardView)[0].scene.points) == (True, "28 pts")
    finger.stroke([finger.button("Rematch").center], takes=0.05)
    assert finger.page.match is first
    before = finger.taps
    finger.tap("Rematch")
    again = finger.page.match
    assert (finger.taps - before, again.player, again.entries, again.layout) == (1, 1, [], first.layout)
    assert again.awaits_go and finger.button("A hint") and len(finger.shell.store.history()) == 2


def test_a_whole_strict_game(finger):
    finger.tap("ALGORIX", "Options", "Strict", "Start")
    seen = []
    for faces in ("1+1=2", "1+1=3", "1+?=2", "1+?=0"):
        enter(finger, f"F8 across {faces}")
        jokers = finger.page.stage.scene.tiles[square_named("H8")].face
        seen.append((finger.text(), finger.button("End turn").tone, tally(finger), jokers))
        finger.tap("Clear")
    assert (seen[0], seen[2]) == (seen[1], seen[3])
    finger.tap("More")
    assert "Is this move legal?" not in finger.text()
    finger.tap("Close")
    enter(finger, "F8 across 1+1=3")
    finger.tap("End turn")
    assert ("false equation" in finger.text(), finger.page.match.player) == (True, 1)
    for lines in RULEBOOK_GAME:
        play(finger, *lines)
    finish(finger)
    assert finger.page.match.totals == (43, 23)


def test_strictly_a_colour_is_asked_for_a_false_equation_too(finger):
    finger.tap("ALGORIX", "Options", "Strict", "Start")
    enter(finger, "B8 across 9+9-9=8")
    assert "Which colour is the tile with a “?”" in finger.text()


def test_a_whole_learning_game(launch):
    finger = launch()
    finger.tap("ALGORIX", "Options", "Learning", "Start")
    play(finger, "F8 across 1+1=3")
    assert "1 + 1 doesn't make 3. Work it out again." in finger.text()
    finger.tap("erase")
    finger.type_tiles("2")
    finger.tap("End turn")
    finger = launch()
    finger.tap("Resume")
    assert (scores(finger), tally(finger), finger.page.stage.scene.points) == (["0", "0"], [], "")
    assert finger.button("Check").disabled
    finger.tap("Sheet")
    assert [(cell.points, cell.total) for cell in finger.all(SheetCell)] == [("?", "")]
    finger.tap("back", "4", "Check")
    assert "You counted 4. It makes 5 points." in finger.text()
    assert (scores(finger), tally(finger)) == (["5", "0"], ["+1", "+1", "+1", "0", "+2"])
    play(finger, *RULEBOOK_GAME[1])
    finger.tap("1", "5", "Check")
    assert ("Well counted: 15 points!" in finger.text(), finger.speaker.heard) == (True, [Tune.LEGAL])
    play(finger, "H11 across x3=20")
    finger.tap("End turn")
    assert (finger.page.match.player, scores(finger)) == (1, ["5", "15"])
    play(finger, *RULEBOOK_GAME[2])
    finger.tap("Show me")
    finish(finger)
    counts = [logged.event.points for logged in finger.page.match.log if isinstance(logged.event, Counted)]
    assert (finger.page.match.totals, counts) == ((5, 33), [4, 15, None])
    finger.tap("Rematch")
    assert finger.page.match.refereeing(0) is Refereeing.LEARNING


def test_a_player_changes_how_they_are_refereed_in_mid_game(finger):
    finger.tap("HEXAMINOS", "Start", "More", "Referee")
    finger.press(finger.button("Learning", 1))
    finger.tap("OK")
    lay_hexagon(finger, Cell(-1, 0), "red 4 2")
    lay_hexagon(finger, Cell(2, 0), "blue 1 6")
    assert (scores(finger), "How many points, Player 2?" in finger.text()) == (["6", "0"], True)


def test_the_sheet_has_columns_running_totals_and_the_racks(rulebook):
    finish(rulebook, "47")
    rulebook.tap("Score sheet")
    columns = {}
    for cell in rulebook.all(SheetCell):
        columns.setdefault(cell.x, []).append((cell.points, cell.total))
    assert list(columns.values()) == [
        [("+5", "5"), ("+18", "23"), ("−11", "12")],
        [("+15", "15"), ("+28", "43"), ("0", "43")],
    ]
    assert "Left on the rack: 4 + 7" in rulebook.text()


def test_a_long_sheet_opens_at_its_last_round(resumed):
    finger = resumed([()] * 50 + [RULEBOOK_MOVES[0]], Setup("algorix", layout=PLAIN_BOARD))
    finger.tap("Sheet")
    finger.settle()
    last, view = finger.all(SheetCell)[-1], finger.page.ids.scroller
    assert (last.total, view.collide_point(*last.to_window(*last.center))) == ("5", True)
    finger.tap("Show more")
    assert [cell.entry.index for cell in finger.all(SheetCell)] == list(range(51))


def test_a_solo_player_sees_the_next_rank_and_then_the_ladder(finger):
    finger.tap("HEXAMINOS", "close", "Options", "Input", "Points only", "Start", "3", "1", "0", "End turn")
    assert "Next: Expert\n90 points to go" in finger.text()
    finger.tap("More", "End the game", "End the game")
    rungs = finger.all(Rung)
    assert ([r.name for r in rungs if r.reached], [r.name for r in rungs if r.own]) == (
        ["Amateur", "Beginner"],
        ["Amateur"],
    )


def test_verdicts_are_spoken_once_the_players_ask_for_it(finger, monkeypatch):
    monkeypatch.setattr("companion.ui.voice.Voice.available", True)
    finger.tap("ALGORIX", "Start")
    play(finger, *RULEBOOK_GAME[0])
    finger.tap("Home", "Settings", "Speak aloud", "back", "Resume")
    play(finger, *RULEBOOK_GAME[1])
    assert finger.speaker.said[1:] == ["Player 2: 3 plus 4 equals 7. 15 points. Player 1 to play."]


def test_no_animation_delays_a_tap(finger, monkeypatch):
    """With animations that never get beyond their first frame."""
    monkeypatch.setattr(animations, "still", False)
    monkeypatch.setattr(animations.Motion, "_step", lambda *_arguments: None)
    finger.tap("ALGORIX", "Start")
    for lines in RULEBOOK_GAME[:2]:
        play(finger, *lines)
    assert (finger.page.match.totals, scores(finger)) == ((5, 15), ["0", "0"])
    finish(finger)
    finger.tap("Rematch")
    assert finger.page.match.entries == []


def test_scores_count_up_and_tiles_land_unless_the_players_want_them_still(finger, monkeypatch):
    def every_frame(step, interval, clock=animations.Clock):
        # On a busy machine, one real frame can outlast a whole animation.
        return clock.schedule_interval(lambda _elapsed: step(1 / 60), interval)

    monkeypatch.setattr(animations, "Clock", SimpleNamespace(schedule_interval=every_frame))
    finger.tap("Settings", "Sound", "back", "ALGORIX", "Start")
    assert not animations.still
    seen, card = [], finger.all(PlayerCard)[0]
    card.bind(score=lambda _card, score: seen.append(int(score)))
    enter(finger, "F8 across 9+9=18")
    finger.tap("End turn")
    finger.until(lambda: card.score == "28")
    assert seen == sorted(seen) and len(seen) > 1
    finger.tap("Home", "Settings", "No animations", "back", "Resume")
    play(finger, "K9 down -1=7")
    assert (animations.still, scores(finger)) == (True, ["28", "18"])
