import tracemalloc
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.protocol import (
    CLOSED,
    Build,
    Garbled,
    Heartbeat,
    Hello,
    OtherVersion,
    Parser,
    Row,
    encode,
    framed,
)

sides, scans, counts = st.integers(1, 19), st.integers(0, 2**32 - 1), st.integers(0, 1023)
values = st.one_of(st.just(()), st.just(CLOSED), st.tuples(counts, counts))
messages = st.one_of(
    st.builds(Hello, st.sampled_from(Build), sides, sides, st.booleans()),
    st.builds(Row, scans, st.integers(0, 18), st.lists(values, min_size=1, max_size=19).map(tuple)),
    st.builds(Heartbeat, scans, st.integers(0, 65535)),
)
noise = st.one_of(st.binary(max_size=40), st.sampled_from([b"$", b"\n", b"*", b"$" + b"." * 159, b"." * 200]))
SCAN = [Hello(Build.IDENTITY, 2, 3), Row(7, 0, ((), (816, 92), ())), Row(7, 1, ((), (), ())), Heartbeat(7, 2)]


def test_the_checksum_is_the_published_one():
    # The check value of CRC-16/CCITT-FALSE.
    assert framed("123456789") == b"$123456789*29B1\n"


@given(st.lists(messages))
def test_what_is_sent_is_what_is_heard(sent):
    assert Parser().feed(b"".join(map(encode, sent))) == sent


@given(st.lists(st.one_of(messages.map(encode), noise)), st.data())
def test_any_split_of_the_bytes_gives_the_same_events(parts, data):
    stream = b"".join(parts)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    for ends in ([0, *cuts, len(stream)], range(len(stream) + 1)):
        parser = Parser()
        events = [event for start, end in pairwise(ends) for event in parser.feed(stream[start:end])]
        assert events == Parser().feed(stream)


@given(st.lists(noise), messages)
def test_no_noise_spoils_the_line_after_it(before, message):
    assert Parser().feed(b"".join(before) + encode(message))[-1] == message


def test_the_longest_line_fits():
    row = Row(2**32 - 1, 18, ((1023, 1023),) * 19)
    assert Parser().feed(encode(row)) == [row]


def test_every_single_changed_or_dropped_byte_is_caught():
    line = encode(SCAN[1])
    for place, byte in enumerate(line):
        for other in [b"", *(bytes([n]) for n in range(256) if n != byte)]:
            assert set(Parser().feed(line[:place] + other + line[place + 1 :])) <= {Garbled()}


def test_fuzzed_streams_give_only_what_was_sent():
    random, parser, heard = Random(1), Parser(), set()
    for _ in range(5_000):
        stream = bytearray(b"".join(map(encode, SCAN)))
        for _ in range(random.randint(1, 4)):
            place = random.randrange(len(stream))
            stream[place : place + random.randrange(4)] = random.randbytes(random.randrange(4))
        heard.update(parser.feed(bytes(stream)))
    assert heard == {*SCAN, Garbled()}


def test_fuzzed_bodies_with_a_true_checksum_give_only_well_formed_events():
    random, kinds = Random(2), set()
    for _ in range(20_000):
        body = list(encode(random.choice(SCAN))[1:-6].decode())
        for _ in range(random.randint(1, 3)):
            place = random.randrange(len(body) + 1)
            body[place : place + random.randrange(2)] = random.choices(
                "0129AF.#RB *-é", k=random.randrange(3)
            )
        (event,) = Parser().feed(framed("".join(body)))
        kinds.add(type(event))
        if isinstance(event, Hello | Row | Heartbeat):
            assert Parser().feed(encode(event)) == [event]
    assert kinds == {Hello, Row, Heartbeat, OtherVersion, Garbled}


@pytest.mark.parametrize("body", ["GRID 1 identity 20 19 0", "GRID 1 identity 0 5 0", "R 1 0 400000", "B 1"])
def test_values_out_of_range_are_garbled(body):
    assert Parser().feed(framed(body)) == [Garbled()]


def test_another_version_is_named_whatever_else_it_says():
    assert Parser().feed(framed("GRID 2 hall-effect")) == [OtherVersion(2)]


@pytest.mark.parametrize("chunk", [b"x" * 100, b"$" + b"x" * 99, b"x" * 4096])
def test_endless_noise_without_a_newline_uses_bounded_memory(chunk):
    parser = Parser()
    parser.feed(b"$")
    tracemalloc.start()
    try:
        for _ in range(10_000):
            parser.feed(chunk)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 50_000
    assert parser.feed(encode(SCAN[0]))[-1] == SCAN[0]
