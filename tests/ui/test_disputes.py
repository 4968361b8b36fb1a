from companion.games.cells import square_named
from companion.games.pieces import Cell, Side
from companion.games.ruling import Verdict
from companion.match.events import Adjusted, Outcome
from companion.ui.drawing.scene import Mark
from companion.ui.screens.sheet import SheetCell
from companion.ui.screens.table import TableScreen
from tools.screens.moves import describe, enter, enter_sides, on_sheet, play


def dispute_third_move(finger):
    finger.tap("Sheet")
    on_sheet(finger, "Dispute", 1)


def test_a_dispute_shows_the_working_and_whose_rule_it_is(rulebook):
    play(rulebook, "J2 down 1+2x3=")
    rulebook.tap("Dispute")
    shown = rulebook.text()
    for line in (
        "Before\nAfter",
        "2 × 3 = 6",
        "1 + 6 = 7",
        "7 is not 2",
        "Rulebook: An equation is true",
        "Our ruling: × and ÷",
    ):
        assert line in shown


def test_taking_back_a_move_that_others_rest_on_previews_three_ways_out(rulebook):
    match = rulebook.page.match
    dispute_third_move(rulebook)
    rulebook.tap("Take back and lose the turn")
    assert "Later moves rest on this one" in rulebook.text()
    for totals in ("23  ·  Player 2: 43", "5  ·  Player 2: 43", "5  ·  Player 2: 15"):
        assert f"Player 1: {totals}" in rulebook.text()
    rulebook.tap("Rewind to before this move")
    lifted = {cell for cell, mark in rulebook.page.ids.stage.scene.marks.items() if mark is Mark.REMOVE}
    assert lifted == {p.cell for entry in match.entries[2:] for p in entry.placements}
    assert match.totals == (23, 43)
    rulebook.tap("Confirm")
    assert match.totals == (5, 15)
    assert match.log[-1].event.outcome is Outcome.REWIND


def test_moves_that_an_edit_makes_illegal_are_announced_and_kept(rulebook):
    match = rulebook.page.match
    rulebook.tap("Sheet")
    on_sheet(rulebook, "Edit", 1)
    rulebook.tap_cell("L11")
    rulebook.type_tiles("4")
    rulebook.tap("Save")
    assert "1 later move becomes illegal" in rulebook.text()
    rulebook.tap("Cancel")
    assert match.totals == (23, 43)
    rulebook.tap("Save", "Go ahead")
    assert [entry.verdict for entry in match.entries[2:]] == [Verdict.ILLEGAL] * 2
    assert [cell.icon for cell in rulebook.all(SheetCell)] == ["", "", "wrong", "wrong"]


def test_trying_a_move_changes_nothing(rulebook):
    match = rulebook.page.match
    logged = len(match.log)
    rulebook.tap("More", "Is this move legal?")
    enter(rulebook, "J4 down 8-6=")
    assert "Legal: 18 points" in rulebook.text()
    rulebook.tap("Explain", "OK", "back")
    assert len(match.log) == logged


def test_an_adjustment_needs_a_reason_and_is_a_line_of_its_own(rulebook):
    rulebook.tap("More", "Bonus or penalty", "Player 2", "1", "0", "±")
    assert rulebook.button("Save").disabled
    rulebook.press(rulebook.page.ids.reason)
    rulebook.type_text("peeked in the bag")
    rulebook.tap("Save")
    assert rulebook.page.match.entries[-1].play == Adjusted(1, -10, "peeked in the bag")
    assert rulebook.page.match.totals == (23, 33)


def test_a_board_can_be_checked_with_no_game_and_then_played_on(finger):
    finger.tap("Check a board", "ALGORIX", "Enter the tiles by touch")
    finger.tap_cell("F8")
    finger.type_tiles("2+2=5")
    finger.tap("Save")
    assert "1 of 1 is wrong" in finger.text()
    assert not finger.shell.store.history()
    finger.tap_cell("J8")
    finger.type_tiles("4")
    finger.tap("Save")
    assert "Everything is right" in finger.text()
    finger.tap("Carry on scoring from here", "Start")
    assert isinstance(finger.page, TableScreen)
    play(finger, "J4 down 8-4=")
    assert finger.page.match.totals == (18, 0)
    assert square_named("F8") in finger.page.match.position.tiles


def test_a_refused_hexagon_is_shown_with_the_side_that_it_does_not_match(finger):
    finger.tap("HEXAMINOS", "Options", "Strict", "Start")
    describe(finger, Cell(0, 1), "red 4 2 blue 5")
    enter_sides(finger, "green 1")
    assert "Take this hexagon back." in finger.text()
    finger.tap("Dispute")
    after = finger.page.ids.exhibits.children[0].children[0].scene
    ((new, old),) = after.mismatches
    assert new == Cell(0, 1)
    assert Side("blue", 5) in after.tiles[old].sides
