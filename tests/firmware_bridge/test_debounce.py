from firmware_bridge.debounce import Debouncer
from firmware_bridge.protocol import CLOSED, Build, Hello, Row, Sensor

ONLY = Sensor(0, 0)


def after(*values, build=Build.OCCUPANCY):
    """One sensor, read ten times a second."""
    debouncer = Debouncer(Hello(build, 1, 1))
    for scan, value in enumerate(values):
        debouncer.hear(Row(scan, 0, (value,)), scan / 10)
    return debouncer.snapshot()


def test_a_tile_counts_once_it_has_lain_still():
    early, late = after((), *[CLOSED] * 3), after((), *[CLOSED] * 4)
    assert (early.values, early.moving) == ({}, {ONLY})
    assert (late.values, late.moving) == ({ONLY: CLOSED}, set())


def test_a_tile_that_was_there_before_the_link_is_never_shown_missing():
    assert after(*[CLOSED] * 3) is None
    assert after(*[CLOSED] * 4).values == {ONLY: CLOSED}


def test_a_tile_sliding_past_leaves_no_trace():
    snapshot = after((), CLOSED, CLOSED, ())
    assert not (snapshot.values or snapshot.moving or snapshot.flickering)


def test_noise_settles_and_a_closing_contact_does_not():
    assert after((500, 90), (503, 88), (497, 91), (501, 90), build=Build.IDENTITY).values == {ONLY: (501, 90)}
    assert after((), (200, 90), (300, 90), (400, 90), (500, 90), build=Build.IDENTITY).values == {}


def test_a_flicker_is_named_until_it_stops():
    assert after(*[CLOSED, ()] * 3).flickering == {ONLY}
    assert after(*[CLOSED, ()] * 3, *[CLOSED] * 45).flickering == set()


def test_a_repeated_line_is_no_second_opinion():
    debouncer = Debouncer(Hello(Build.OCCUPANCY, 1, 1))
    for now in (0, 1):
        debouncer.hear(Row(5, 0, (CLOSED,)), now)
    assert debouncer.snapshot() is None


def test_a_picture_is_as_old_as_its_oldest_row_and_ignores_rows_of_another_board():
    debouncer = Debouncer(Hello(Build.OCCUPANCY, 2, 1))
    for row in (Row(1, 0, ((),)), Row(1, 2, ((),)), Row(1, 1, ((), ())), Row(1, 1, ((3, 4),))):
        debouncer.hear(row, 1.0)
    assert debouncer.snapshot() is None
    debouncer.hear(Row(9, 1, ((),)), 2.0)
    assert debouncer.snapshot().time == 1.0
