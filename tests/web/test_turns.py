"""Photos and commands from several phones, on a network that delays and repeats them."""

import sys
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.pictures import encode_jpeg
from companion.formats.moves_in import load_match
from companion.games.cells import square_named
from companion.games.pieces import Cell, Placement, Tile
from companion.games.position import Tiles
from companion.games.questions import Doubt, Question
from companion.inputs.box.handles import Handles
from companion.inputs.phone import AIMING, FIRST_PHOTO
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import (
    LayoutReplaced,
    Moved,
    Outcome,
    Refereeing,
    RefereeingChosen,
    TimedOut,
    TurnEnded,
)
from companion.match.refusal import StoreError, StoreFailure
from companion.referee.commands import HoldClocks
from companion.samples import sample_folder
from companion.web.commands import colour_choices, tile_choices
from tests.web.hosted import together
from tools.phones.terminal import fetch, upload

TWO_MINUTES = TimeControl(ClockKind.PER_TURN, (120,))
STOPWATCH = TimeControl(ClockKind.STOPWATCH)


def decoded(photo):
    return cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR)


def another_shot(photo):
    return encode_jpeg(decoded(photo)[2:, 3:], 92)


def blurred(photo):
    return encode_jpeg(cv2.GaussianBlur(decoded(photo), (0, 0), 4))


def used(table):
    return [round(seconds) for seconds in fetch(f"{table.address}state").json["clocks"]["seconds"]]


def test_a_photo_sent_twice_ends_one_turn(table):
    table.play(0)
    first, again = together(*[partial(table.shoot, 1, turn=table.turn)] * 2)
    assert (first.status, again.status, first.json) == (200, 200, again.json)
    assert table.scores == [(0, 5)]


def test_a_photo_that_comes_again_after_an_undo_stays_undone_unless_it_is_chosen_again(table):
    table.play(0)
    turn = table.turn
    table.shoot(1)
    table.command("undo")
    assert (table.shoot(1, turn=turn).status, table.scores) == (200, [])
    assert (table.shoot(1).status, table.scores) == (200, [(0, 5)])
    assert (table.shoot(1).status, table.scores) == (200, [(0, 5)])
    assert "it shows the same turn" in table.page()


def test_two_phones_that_press_at_once_end_one_turn(table):
    table.play(0)
    shots = table.photos[1], another_shot(table.photos[1])
    replies = together(*(partial(table.shoot, shot, turn=table.turn) for shot in shots))
    assert sorted(reply.status for reply in replies) == [200, 409]
    assert table.scores == [(0, 5)]


def test_two_programs_that_send_one_turn_at_once_end_one_turn(table, monkeypatch):
    table.play(0)
    table.shoot(1)
    shots = table.photos[2], another_shot(table.photos[2])
    camera, submit, waiting = table.table.phone.camera, table.table.phone._reader.submit, []
    see_file, both_have_come = camera.see_file, threading.Event()

    def count(*job):
        waiting.append(job)
        if len(waiting) == 2:
            both_have_come.set()
        return submit(*job)

    def see_once_both_have_come(*arguments):
        both_have_come.wait(30)
        return see_file(*arguments)

    monkeypatch.setattr(table.table.phone._reader, "submit", count)
    monkeypatch.setattr(camera, "see_file", see_once_both_have_come)
    replies = together(*(partial(upload, table.address, shot) for shot in shots))
    assert [reply.status for reply in replies] == [200, 200]
    assert table.scores == [(0, 5), (1, 15)]
    assert len(fetch(f"{table.address}score").json["warnings"]) == 1


def test_two_phones_that_both_photograph_the_empty_board_end_no_turn(table):
    table.shoot(0)
    table.wait(30)
    assert table.shoot(another_shot(table.photos[0]), turn=FIRST_PHOTO).status == 409
    assert table.scores == []


@pytest.mark.parametrize(("seconds", "lines"), [(3, 1), (30, 2)])
def test_a_photo_of_no_change_is_a_second_shot_at_first_and_later_a_pass_to_confirm(table, seconds, lines):
    table.play(1)
    table.wait(seconds)
    assert table.shoot(another_shot(table.photos[1])).status == 200
    assert len(table.scores) == lines
    assert [q.doubt for _, q in table.match.questions] == [Doubt.PASS_OR_SAME_TURN] * (lines - 1)


def test_a_photo_that_comes_after_its_turn_timed_out_scores_for_nobody(host):
    table = host(clock=TWO_MINUTES)
    table.play(0)
    turn = table.turn
    table.wait(121)
    assert table.shoot(1, turn=turn).status == 409
    assert [type(entry.play) for entry in table.match.entries] == [TimedOut]
    assert "Any tiles of that turn go back" in table.page()


def test_the_clocks_run_from_the_confirmed_board_to_the_press(host):
    table = host(clock=STOPWATCH)
    table.wait(5)
    table.shoot(0)
    table.wait(5)
    table.command("photo confirm")
    table.wait(7)
    table.command(f"press {table.turn}")
    table.wait(9)
    assert table.shoot(blurred(table.photos[1])).status == 422
    table.wait(9)
    table.shoot(1)
    table.wait(3)
    assert used(table) == [7, 3]


def test_the_clocks_go_on_if_a_phone_presses_and_then_sleeps(host):
    table = host(clock=STOPWATCH)
    table.play(1)
    table.command(f"press {table.turn}")
    table.wait(int(AIMING) + 4)
    assert used(table) == [0, 4]


def test_a_press_from_an_earlier_turn_stops_no_clock_and_the_screen_frees_no_press(host):
    table = host(clock=STOPWATCH)
    table.play(1)
    table.command(f"press {table.turn - 1}")
    table.wait(2)
    table.command(f"press {table.turn}")
    table.send(HoldClocks(False))
    table.wait(5)
    table.command("release")
    table.wait(1)
    assert used(table) == [0, 3]


def test_the_clock_starts_though_the_first_photo_was_read_again_since_the_page_was_drawn(host):
    table = host(clock=TWO_MINUTES, started=False)
    drawn = table.table.snapshot.revision
    table.play(0)
    assert table.table.snapshot.revision != drawn and table.match.awaits_go
    assert (table.command("resume", revision=drawn).status, table.match.awaits_go) == (200, False)
    table.command("pause")
    assert (table.command("resume", revision=drawn).status, table.match.clock.running) == (409, False)


def test_two_phones_that_undo_at_once_undo_one_move(table):
    table.play(2)
    undo = partial(table.command, "undo", revision=table.table.snapshot.revision)
    assert sorted(reply.status for reply in together(undo, undo)) == [200, 409]
    assert table.scores == [(0, 5)]


def test_a_spoilt_photo_can_be_used_anyway_and_is_then_asked_about(table):
    table.play(0)
    assert table.shoot(blurred(table.photos[1])).json == {"error": "too blurred to trust"}
    assert table.scores == []
    table.command("photo anyway")
    assert Doubt.SPOILT_PICTURE in [question.doubt for _, question in table.match.questions]


def test_a_square_corrected_on_the_phone_counts_and_is_kept_with_the_box(table):
    table.shoot(0)
    found = table.status.unconfirmed.profile.board
    assert found[7][5] == "."
    table.command("photo paint 5 7")
    table.command("photo confirm")
    table.shoot(1)
    assert table.match.layout.board[7][5] == table.boxes.chosen().profile.board[7][5] == "r"
    assert table.boxes.chosen().profile.name == "My box"


def test_the_first_photo_can_be_taken_again_and_the_table_shown_again_in_mid_game(table):
    table.shoot(0)
    again = partial(table.shoot, turn=FIRST_PHOTO)
    assert again(b"no picture", replaces=1).status == 422
    assert not table.status.knows_table
    assert table.shoot(another_shot(table.photos[0])).status == 200
    table.command("photo confirm")
    table.shoot(1)
    assert again(another_shot(table.photos[1]), replaces=table.status.first_photos).status == 200
    assert table.status.unconfirmed is None
    table.shoot(2)
    assert table.scores == [(0, 5), (1, 15)]


def test_a_game_under_way_in_the_first_photo_keeps_its_board_the_way_up_that_it_is_played(table):
    table.shoot(encode_jpeg(np.rot90(decoded(table.photos[2])).copy()))
    board = table.match.layout.board
    assert table.status.unconfirmed.under_way
    table.command("photo confirm")
    table.shoot(encode_jpeg(np.rot90(decoded(table.photos[4])).copy()))
    assert (table.match.layout.board, table.scores[-1]) == (board, (0, 18))


def test_a_misread_tile_is_corrected_and_a_missed_one_added(table):
    table.play(3)
    entry, tiles = table.match.entries[2], tile_choices(table.match)
    as_read = {f"tile-{n}": tiles.index(p.piece) for n, p in enumerate(entry.placements)}
    one = next(n for n, tile in enumerate(tiles) if tile.face == "1")
    form = as_read | {"tile-4": "none", "missed-tile": one}
    refused = table.command("dispute 2 correct", **form, **{"missed-cell": "here"})
    assert (refused.status, "is not a square" in refused.json["error"]) == (422, True)
    table.command("dispute 2 correct", **form, **{"missed-cell": " l11"})
    corrected = table.match.entries[2]
    assert [equation.text for equation in corrected.ruling.equations] == ["7x3=21"]
    assert (corrected.line.disputes, corrected.score > 0) == ((Outcome.CORRECT,), True)


def test_a_hexagon_is_corrected_side_by_side(host):
    table = host("hexaminos")
    table.play(1)
    entry = table.match.entries[0]
    colours, form = colour_choices(table.match, entry), {}
    for number, side in enumerate(entry.placements[0].piece.sides):
        form |= {f"colour-{number}": colours.index(side.colour), f"digit-{number}": min(9, side.digit + 1)}
    table.command("dispute 0 correct", **form)
    assert table.scores == [(0, entry.score + len(entry.ruling.contacts))]


def test_the_racks_are_typed_as_people_type_them(table):
    table.play(2)
    assert table.command("end", **{"rack-0": "12345678"}).status == 422
    assert table.command("end", **{"rack-0": "two"}).status == 422
    assert table.command("end", **{"rack-0": "1, 2 + ?", "rack-1": " 90"}).status == 200
    assert (table.match.totals, table.match.state.over) == ((2, 6), True)
    assert table.shoot(4).status == 409


@pytest.mark.parametrize(
    "command",
    [
        "",
        "press",
        "press x",
        "answer 0",
        "split 0",
        "photo",
        "photo paint a b",
        "dispute -1 void",
        "dispute 0 x",
    ],
)
def test_a_command_of_no_page_changes_nothing(table, command):
    table.command("pass")
    log = table.match.log
    assert table.command(command).status == 400
    assert table.match.log == log


def test_threads_that_try_moves_on_one_position_each_get_their_own():
    tiles = [Tiles() for _ in range(3000)]

    def lay(face):
        move = tuple(Placement(Cell(column, int(face)), Tile(face)) for column in range(9))
        return all(each.including(move).placements == move for each in tiles)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        assert all(together(*(partial(lay, face) for face in "1234")))
    finally:
        sys.setswitchinterval(usual)


def test_a_turn_of_several_moves_is_shown_and_spoken_whole(host):
    table = host("mathable")
    for cell, face in (("F7", "3"), ("E7", "4")):
        table.send(Moved((Placement(square_named(cell), Tile(face)),)))
    table.send(TurnEnded())
    assert "4 points. Player 2 to play." in fetch(f"{table.watchers_address}state").json["announcement"]
    assert [move["verdict"] for move in fetch(f"{table.address}score").json["moves"]] == ["legal", "legal"]
    table = host()
    table.play(4)
    table.shoot(6)
    state = fetch(f"{table.watchers_address}state").json
    assert all(f"{points} points" in state["announcement"] for points in (12, 28))
    assert all(f"+{points}" in state["parts"]["last"] for points in (12, 28))


def test_the_other_outline_of_a_board_in_doubt_is_taken_with_one_tap(table):
    table.shoot(0)
    found, phone = table.status.unconfirmed, table.table.phone
    lines = found.lines
    inner = Handles((lines[1][1], lines[1][-2], lines[14][-2], lines[14][1]), 13, 13)
    # The sample is read too surely to raise a doubt of its own.
    table.table.calls.call(lambda: phone._update(unconfirmed=replace(found, rival=inner)))
    assert "Take the blue outline: 13 × 13" in table.page()
    table.command("photo rival")
    phone._reader.submit(int).result()
    table.command("photo confirm")
    table.shoot(1)
    assert (len(table.match.layout.board), table.scores) == (13, [(0, 5)])


def test_a_full_disk_is_told_to_the_phone_and_its_photo_can_be_sent_again(table, monkeypatch):
    def refuse(*_event):
        raise StoreError(StoreFailure.DISK_FULL, Path("games"))

    table.play(1)
    with monkeypatch.context() as patched:
        patched.setattr(table.referee.match.journal, "append", refuse)
        replies = table.shoot(2), table.command("undo")
    assert [(reply.status, "disk is full" in reply.json["error"]) for reply in replies] == [(507, True)] * 2
    table.shoot(2)
    assert table.scores == [(0, 5), (1, 15)]


@pytest.mark.parametrize("doubt", Doubt)
@pytest.mark.parametrize("game", ["algorix", "hexaminos"])
def test_every_kind_of_question_is_drawn_and_settled_by_its_first_answer(host, game, doubt):
    table, sample = host(game), load_match(sample_folder(game).with_suffix(".json"))
    laid = sample.entries[0].placements
    choices = (laid[0].piece,) if doubt in (Doubt.WHICH_TILE, Doubt.SIX_OR_NINE, Doubt.UNREADABLE) else ()
    letters = ("r", ".") if doubt is Doubt.SQUARE_COLOUR and game == "algorix" else ()
    question = Question(doubt, (laid[0].cell,), choices, letters)
    table.send(LayoutReplaced(sample.layout))
    table.send(Moved(laid, questions=(question,)))
    # A joker's question comes from the rules alone, and this move has no joker.
    assert ('data-command="answer 0"' in table.page()) == (doubt is not Doubt.JOKER)
    assert "What was read" in table.page("dispute?line=0")
    table.command("answer 0")
    assert table.match.questions == ()


def test_a_photo_that_is_being_read_as_the_input_is_changed_is_dropped_and_holds_no_clock(host, monkeypatch):
    table = host(clock=STOPWATCH)
    table.play(1)
    phone = table.table.phone
    see_file = phone.camera.see_file

    def close_meanwhile(*arguments):
        table.table.calls.call(phone.close)
        return see_file(*arguments)

    monkeypatch.setattr(phone.camera, "see_file", close_meanwhile)
    assert (table.shoot(2).status, table.scores, table.match.clock.running) == (409, [(0, 5)], True)


def test_a_learner_counts_on_the_phone_and_no_page_gives_the_points_away(table):
    table.send(RefereeingChosen(Refereeing.LEARNING))
    table.play(1)
    assert "How many points" in table.page() and "+5" not in table.page() + table.page("sheet")
    assert table.command("count", points="five").status == 422
    assert table.command("count", points=" 4").status == 200
    assert "You counted 4. It makes 5 points." in table.page() and "+5" in table.page()


def test_a_learners_second_photo_is_their_second_try(table):
    table.play(2)
    table.send(RefereeingChosen(Refereeing.LEARNING, 0))
    table.shoot(3)
    assert ("Try again." in table.page(), table.match.player) == (True, 0)
    table.wait(30)
    table.shoot(4)
    assert [player for player, _score in table.scores] == [0, 1, 0]
