"""What is on the pages, read back from the PDF by another library."""

from collections import Counter
from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pypdfium2
import pytest

from companion.games.registry import GAMES
from companion.kit import Paper, board, hexagons, squares
from companion.kit.inks import BLACK, INKS, PLAIN_SQUARE
from tools.render.printed import PIXELS_PER_MM, Printout

POINTS_PER_MM = 72 / 25.4
SIZES = {Paper.A4: (210, 297), Paper.LETTER: (215.9, 279.4)}
GROUNDS = {name: ink.ground for name, ink in INKS.items() if name != "joker"}

# Linear RGB as seen with each kind of cone missing: Machado, Oliveira and Fernandes (2009), rounded.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@cache
def printout(game, paper):
    return Printout(GAMES[game], paper)


def rgb(colour):
    return np.array(list(bytes.fromhex(colour[1:])), float)


def linear(colour):
    shares = rgb(colour) / 255
    return np.where(shares < 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


@cache
def size_and_text(kit, page):
    opened = kit.document[page]
    return opened.get_size(), opened.get_textpage()


def text_at(kit, page, centre, reach):
    (width, height), text = size_and_text(kit, page)
    x, y = width / 2 + centre[0] * POINTS_PER_MM, height / 2 + centre[1] * POINTS_PER_MM
    reach *= POINTS_PER_MM
    return text.get_text_bounded(x - reach, y - reach, x + reach, y + reach).strip()


def ground_at(kit, page, centre):
    seen = np.median(kit.cut(page, centre, 1, 1).reshape(-1, 3), axis=0)[::-1]
    return next((name for name, ground in GROUNDS.items() if np.abs(rgb(ground) - seen).max() < 6), None)


@pytest.mark.parametrize("paper", Paper)
def test_134_tiles_have_the_rulebook_s_faces_back_to_back(paper):
    kit, tiles = printout("algorix", paper), Counter()
    for page in (0, 2):
        for x, y in squares.PLACES:
            colour = ground_at(kit, page, (x - 7, y + 7))
            # Turned on its long edge, a sheet swaps left and right.
            assert ground_at(kit, page + 1, (7 - x, y + 7)) == colour
            if kit.cut(page, (x - squares.TILE / 2, y), 1, 1).std(axis=(0, 1)).max() > 3:  # The line to cut.
                sign, value = (
                    text_at(kit, page + 1, (-x, y), 2),
                    text_at(kit, page + 1, (6.5 - x, y - 6.7), 1),
                )
                tiles[colour, text_at(kit, page, (x, y), 2), sign, value] += 1
    kinds = [
        ("red", "+", 1, 30),
        ("green", "−", 2, 30),
        ("yellow", "×", 5, 10),
        ("blue", "÷", 10, 10),
        ("white", "=", 0, 50),
    ]
    expected = {
        (c, str(digit), sign, str(value)): n // 10 for c, sign, value, n in kinds for digit in range(10)
    }
    assert tiles == expected | {("white", "", "", ""): 4}
    assert tiles.total() == 134


def test_cut_marks_fall_on_each_other_through_the_sheet():
    kit = printout("algorix", Paper.LETTER)
    front, back = (kit.cut(page, (0, 102.5), 190, 2).mean(axis=(0, 2)) for page in (0, 1))
    assert (front < 200).sum() >= 16
    assert np.corrcoef(front, back[::-1])[0, 1] > 0.7


def test_fifty_hexagons_are_printed_side_for_side():
    kit, tiles = printout("hexaminos", Paper.A4), []
    for page in range(3):
        for place in hexagons.PLACES:
            sides = []
            for angle in np.radians(hexagons.FIRST_SIDE - 60 * np.arange(6)):
                towards = np.array([np.cos(angle), np.sin(angle)])
                digit = text_at(kit, page, place + 14 * towards, 1)
                sides.append((ground_at(kit, page, place + 18.7 * towards), int(digit or 0)))
            if any(digit for _colour, digit in sides):
                tiles.append(sides)
    assert len(tiles) == 50
    assert tiles == [[(side.colour, side.digit) for side in tile.sides] for tile in kit.game.contents]


@pytest.mark.parametrize("paper", Paper)
def test_panels_join_into_our_board(paper):
    kit = printout("algorix", paper)
    letters = {name[0]: ink.square for name, ink in INKS.items() if ink.square != PLAIN_SQUARE} | {
        ".": PLAIN_SQUARE
    }
    whole = kit.board()[..., ::-1]
    assert whole.shape[:2] == (344 * PIXELS_PER_MM,) * 2
    spots = [round((board.BORDER + (n + 0.27) * board.SQUARE) * PIXELS_PER_MM) for n in range(15)]
    seen = [
        "".join(min(letters, key=lambda k: np.abs(rgb(letters[k]) - whole[y, x]).sum()) for x in spots)
        for y in spots
    ]
    assert tuple(seen) == kit.game.layout.board


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("game", ["algorix", "hexaminos"])
def test_every_page_is_vector_true_to_scale_within_margins_and_says_whose_design_it_is(game, paper):
    document = printout(game, paper).document
    drawn = [page for page in document if list(page.get_objects())]
    assert len(drawn) == {"algorix": 10, "hexaminos": 5}[game]
    for page in drawn:
        assert np.array(page.get_size()) / POINTS_PER_MM == pytest.approx(SIZES[paper], abs=0.1)
        assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        text = page.get_textpage().get_text_bounded()
        assert "our own design" in text
        ink = page.render(scale=PIXELS_PER_MM / POINTS_PER_MM, grayscale=True).to_numpy().squeeze() < 235
        margin = 6 * PIXELS_PER_MM
        assert ink.sum() == ink[margin:-margin, margin:-margin].sum()
        if "how to play" in text:  # Nothing is cut from it, so it has no ruler.
            continue
        foot = ink[len(ink) // 2 + 115 * PIXELS_PER_MM :].astype(np.uint8)
        longest = cv2.connectedComponentsWithStats(foot)[2][1:, cv2.CC_STAT_WIDTH].max()
        assert longest / PIXELS_PER_MM == pytest.approx(100, abs=0.6)


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_tile_colours_stay_apart_for_colour_blind_players(kind):
    seen = np.clip([COLOUR_BLINDNESS[kind] @ linear(ground) for ground in GROUNDS.values()], 0, 1)
    lab = cv2.cvtColor(seen[None].astype(np.float32), cv2.COLOR_LRGB2Lab)[0]
    assert min(np.linalg.norm(first - second) for first, second in combinations(lab, 2)) > 20


def test_lettering_stands_out_from_every_colour():
    pairs = [(ink.ground, ink.lettering) for ink in INKS.values()] + [
        (ink.square, BLACK) for ink in INKS.values()
    ]
    for pair in pairs:
        darker, lighter = sorted(linear(colour) @ (0.2126, 0.7152, 0.0722) + 0.05 for colour in pair)
        assert lighter / darker > 4.5
