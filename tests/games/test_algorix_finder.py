import math
from collections import Counter
from random import Random

import pytest

from companion.games.algorix.box import JOKER, SIGN_COLOURS
from companion.games.algorix.finder import equations
from companion.games.hints import find_moves
from companion.games.pieces import Cell, Colour, Layout, Placement, Tile
from companion.games.position import Position, Tiles
from companion.games.rules import Direction, Order, Rules
from companion.games.search import Search
from tests.notation import RULEBOOK_MOVES, across, algorix, down
from tests.racks import rack
from tools.brute_force import algorix_moves, anywhere, on_one_line
from tools.self_play import ALGORIX, algorix_position, drawn_rack, moves_on_one_line


def all_moves(position, tiles):
    found = find_moves(ALGORIX, position, tiles, Search(math.inf, None))
    scores = {frozenset(move.placements): move.score for move in found.moves}
    assert found.exhaustive
    assert len(scores) == len(found.moves), "a move is listed twice"
    return scores


def table(width, height, *lines, **rules):
    """Tiles laid as they are, on a board where every square has some colour."""
    board = tuple(("rgyb" * width)[row % 4 :][:width] for row in range(height))
    return Position(Layout(board), Rules(**rules), Tiles(tile for line in lines for tile in line))


def agreed_moves(position, tiles):
    """Every move, once both the full list and the pruned search for the best match the brute force."""
    expected = algorix_moves(position, tiles, anywhere(position, len(tiles)))
    assert all_moves(position, tiles) == expected
    best = find_moves(ALGORIX, position, tiles, Search(math.inf, 3)).moves
    assert [move.score for move in best] == sorted(expected.values(), reverse=True)[:3]
    return expected


def equations_of(position, moves):
    return {tuple(sorted(e.text for e in ALGORIX.rule(position, list(move)).equations)) for move in moves}


def small_rack(rng, size, jokers):
    """Low digits, which make many equations."""
    colours = [colour for colour in Colour if colour is not Colour.JOKER] + [Colour.WHITE]
    return [Tile(rng.choice("0011122346"), rng.choice(colours)) for _ in range(size - jokers)] + [
        JOKER
    ] * jokers


def small_position(rng):
    """A few moves under any house rules, with some tiles laid as blank jokers."""
    rules = Rules(
        7, rng.random() < 0.8, rng.random() < 0.15, rng.choice(list(Order)), rng.choice(list(Direction))
    )
    width, height = rng.choice([(7, 7), (7, 5), (9, 5)])
    board = tuple("".join(rng.choices("....rgyb", k=width)) for _ in range(height))
    position = Position(Layout(board), rules, Tiles())
    for _turn in range(rng.randint(2, 3)):
        moves = moves_on_one_line(position, small_rack(rng, 5, 1 if position.tiles else 2)).moves
        # The finder's order is no part of what is tested, so the seed must not depend on it.
        if ordered := sorted((move.placements for move in moves), key=repr):
            laid = [Placement(p.cell, JOKER) if rng.random() < 0.2 else p for p in rng.choice(ordered)]
            position = position.after(ALGORIX.rule(position, laid))
    return position


def test_moves_equal_a_brute_force_on_seeded_small_boards():
    compared = 0
    for seed in range(14):
        rng = Random(seed)
        position = small_position(rng)
        compared += len(agreed_moves(position, small_rack(rng, *rng.choice([(4, 0), (3, 1)]))))
    assert compared > 100


def test_moves_of_many_crossing_equations_equal_a_brute_force():
    """Holes are punched in a lattice of true equations, and the rack holds five of the missing tiles."""
    lattice = ("1+1=2", "+ x =", "1x1=1", "= = +", "2=1+1")
    most_equations = 0
    for seed in range(12):
        rng = Random(seed)
        tiles = [tile for row, faces in enumerate(lattice, 1) for tile in across(f"A{row}", faces)]
        rng.shuffle(tiles)
        held = [
            Tile(rng.choice("012"), SIGN_COLOURS[face]) if face in SIGN_COLOURS else Tile(face, Colour.WHITE)
            for face in (tile.piece.face for tile in tiles[:5])
        ]
        position = table(5, 5, tiles[rng.randint(5, 7) :], direction=rng.choice(list(Direction)))
        most_equations = max(
            [most_equations, *map(len, equations_of(position, agreed_moves(position, held)))]
        )
    assert most_equations >= 4


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("direction", Direction)
def test_long_equations_equal_a_brute_force(order, direction):
    position = table(9, 1, across("C1", "2"), across("F1", "4"), order=order, direction=direction)
    tiles = rack("b2 g8 y0 w1 b4")
    assert all_moves(position, tiles) == algorix_moves(position, tiles, on_one_line(position, 5)) != {}


def test_first_move_covers_the_centre_in_either_direction():
    moves = agreed_moves(table(5, 5), rack("r7 w1 g1 b2 w5"))
    assert {frozenset(p.cell for p in move) for move in moves} == {
        frozenset(Cell(n, 2) for n in range(5)),
        frozenset(Cell(2, n) for n in range(5)),
    }


def test_equations_far_apart_make_one_move():
    position = table(7, 5, across("A1", "1+1=2"), down("A1", "1+2=3"), across("A5", "3+1=4"))
    moves = agreed_moves(position, rack("r5 w0 y7 g1"))
    assert ("1+1=2+0", "3+1=4x1") in equations_of(position, moves)


def test_tile_that_touches_sideways_must_complete_that_equation_too():
    position = table(5, 5, across("A1", "6=3"), down("E2", "+1"))
    assert equations_of(position, agreed_moves(position, rack("y9 w2 w5 r3"))) >= {("2+1=3", "6=3x2")}
    assert all_moves(position, rack("y9 w2")) == {}


def test_new_equation_may_hang_from_new_tiles_alone():
    position = table(7, 5, across("B1", "1x0=0"))
    moves = all_moves(position, rack("w2 g5 r1 w7 b1"))
    assert ("2-1=1", "21x0=0") in equations_of(position, moves)


def test_nine_tiles_can_open_with_two_crossing_equations():
    position = table(5, 5, rack=9)
    moves = all_moves(position, rack("r1 r1 r1 r1 r1 r2 w2 w2 w2"))
    crossing = [move for move in moves if len(move) == 9]
    assert ("1+1=2", "2=1+1") in equations_of(position, crossing)
    assert all(ALGORIX.rule(position, list(move)).score == moves[move] for move in crossing[::50])


def test_open_jokers_keep_their_joint_meaning():
    match = algorix(across("B3", "?+?=3"), layout=Layout((".......",) * 5))
    position = match.position
    assert position.meanings
    moves = agreed_moves(position, rack("r4 w1 w5 g2"))
    assert {("1+1=2",), ("2=1+1",)} & equations_of(position, moves)


def test_junior_game_uses_no_other_sign_even_from_a_joker():
    position = table(7, 1, across("A1", "1+1=2"), junior=True)
    assert equations_of(position, agreed_moves(position, rack("? w0"))) == {("1+1=2+0",)}


def test_signs_of_one_colour_are_one_move_whatever_their_digits():
    position = table(7, 1, across("A1", "1+1=2"))
    assert len(agreed_moves(position, rack("g3 g4 w0"))) == 1


def test_doubling_decides_which_tile_goes_where():
    layout, tiles = Layout(("....b",)), rack("r1 w4 g5 b9 w0 g9")
    scores = [
        find_moves(ALGORIX, Position(layout, Rules(doubling=doubling), Tiles()), tiles, Search())
        .moves[0]
        .score
        for doubling in (False, True)
    ]
    assert scores[1] > scores[0]
    best = find_moves(ALGORIX, Position(layout, Rules(), Tiles()), tiles, Search()).moves[0]
    assert best.placements[-1] == Placement(Cell(4, 0), Tile("9", Colour.BLUE))


def test_fractions_are_exact():
    position = table(7, 1, across("A1", "1/3=  9"))
    assert equations_of(position, agreed_moves(position, rack("b5 w3"))) == {("1/3=3/9",)}


def test_rulebook_s_28_point_move_is_found():
    position = algorix(*RULEBOOK_MOVES[:3]).position
    moves = all_moves(position, rack("w2 b0 w2 w1 w4 w0 w4"))
    fourth = {(p.cell, p.piece.face) for p in RULEBOOK_MOVES[3]}
    assert [score for move, score in moves.items() if {(p.cell, p.piece.face) for p in move} == fourth] == [
        28
    ]
    assert max(moves.values()) >= 28


@pytest.mark.parametrize(("seed", "size", "jokers"), [(0, 7, 0), (1, 7, 2), (2, 9, 0)])
def test_offered_moves_are_legal_and_come_from_the_rack(seed, size, jokers):
    rng = Random(seed)
    position, tiles = algorix_position(rng, 4, Rules(rack=size)), drawn_rack(rng, size, jokers)
    moves = find_moves(ALGORIX, position, tiles, Search(math.inf, 40)).moves
    assert len(moves) == 40
    for move in moves:
        ruling, laid = ALGORIX.rule(position, move.placements), [p.piece for p in move.placements]
        assert (ruling.faults, ruling.score) == ((), move.score)
        assert Counter(tile.colour for tile in laid) <= Counter(tile.colour for tile in tiles)
        assert Counter(t for t in laid if t.face.isdigit() and t.colour is not Colour.JOKER) <= Counter(tiles)


def test_pruning_loses_none_of_the_best_moves_of_a_full_rack():
    rng = Random(5)
    position, tiles = algorix_position(rng, 5, Rules()), drawn_rack(rng, 7)
    best = find_moves(ALGORIX, position, tiles, Search(math.inf, 20)).moves
    assert [move.score for move in best] == sorted(all_moves(position, tiles).values(), reverse=True)[:20]


def test_dropping_its_tables_to_save_memory_changes_nothing(monkeypatch):
    position, tiles = algorix(*RULEBOOK_MOVES).position, rack("r1 g2 w3 y0 w4")
    expected = all_moves(position, tiles)
    monkeypatch.setattr(equations, "_MOST_REMEMBERED", 50)
    assert all_moves(position, tiles) == expected != {}
