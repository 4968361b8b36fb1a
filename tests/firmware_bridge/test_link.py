import pytest

from firmware_bridge.link import Link
from firmware_bridge.protocol import CLOSED, Build, Heartbeat, Hello, Row, Sensor, encode, framed
from firmware_bridge.simulated import SimulatedBoard, SimulatedPorts
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity
from tests.notation import FakeTime

HELLO = Hello(Build.OCCUPANCY, 1, 1, button=True)
UNO, CLONE = UsbIdentity(0x2341, 0x43, "A1"), UsbIdentity(0x1A86, 0x7523)


class Device:
    """It says what the test tells it to."""

    def __init__(self, usb=UNO):
        self.usb, self.pending, self.written, self.opened, self.is_open = usb, b"", b"", 0, False

    def say(self, *messages):
        self.pending += b"".join(map(encode, messages))

    def read(self):
        data, self.pending = self.pending, b""
        if data is None:
            raise LinkError(Failure.LOST)
        return data

    def write(self, data):
        self.written += data

    def close(self):
        self.is_open = False


class Computer:
    def __init__(self, **devices):
        self.devices, self.time, self.link = devices, FakeTime(), Link("first", self)

    def present(self):
        return [Port(name, usb=device.usb) for name, device in self.devices.items()]

    def open(self, name):
        if name not in self.devices:
            raise LinkError(Failure.NOT_FOUND)
        self.devices[name].opened += 1
        self.devices[name].is_open = True
        return self.devices[name]

    def unplug(self, name):
        self.devices.pop(name).pending = None

    def run(self, seconds=0.1):
        for _ in range(round(seconds * 10)):
            self.time.seconds += 0.1
            state = self.link.poll(self.time())
        return state


def greeted(usb=UNO, **others):
    computer = Computer(first=(device := Device(usb)), **others)
    device.say(HELLO, Row(1, 0, ((),)), Heartbeat(1, 0))
    assert computer.run().snapshot
    return computer, device


def test_a_silent_port_is_asked_for_the_hello_again_and_again_but_only_after_two_seconds():
    computer = Computer(first=(device := Device()))
    computer.run(2)
    assert device.written == b""
    assert computer.run(2.9).failure is None
    assert device.written.count(b"?") >= 10
    device.say(HELLO)
    assert (computer.run().board, device.opened) == (HELLO, 1)


def test_the_two_seconds_start_once_a_slow_port_has_opened():
    computer = Computer(first=(device := Device()))
    computer.run()
    computer.time.seconds += 3
    computer.run(2)
    assert device.written == b""


def test_a_line_from_before_the_reset_is_not_answered():
    computer = Computer(first=(device := Device()))
    computer.run()
    device.say(Heartbeat(900, 0))
    computer.run(1.9)
    assert device.written == b""


def test_a_board_that_falls_silent_before_its_hello_is_left_to_boot():
    computer = Computer(first=(device := Device()))
    computer.run(1.5)
    device.say(Heartbeat(900, 0))
    computer.run(1.9)
    assert device.written == b"?\n"


class Mega:
    """A simulated one, with a link to it."""

    def __init__(self, **options):
        self.time, self.board = FakeTime(), SimulatedBoard(HELLO, mega=True)
        self.ports = SimulatedPorts(self.board, self.time, **options)
        self.link = Link(self.ports.name, self.ports)

    def states(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time.seconds += 0.1
            yield self.link.poll(self.time())

    def connects_within(self, seconds):
        return any(state.snapshot for state in self.states(seconds))


def test_a_mega_connects_and_connects_again_after_an_unplug():
    mega = Mega()
    assert mega.connects_within(1.2)
    mega.ports.unplug()
    assert not mega.connects_within(1)
    mega.ports.plug()
    assert mega.connects_within(1.7)


def test_a_mega_that_reboots_mid_game_keeps_its_connection():
    mega = Mega()
    assert mega.connects_within(1.2)
    mega.board.reboot()
    states = list(mega.states(4))
    assert ({state.failure for state in states}, states[-1].connections) == ({None}, 2)


def test_a_board_that_opening_does_not_reset_is_asked_without_the_long_wait():
    mega = Mega(resets=False)
    for second in (-2, -1):
        mega.board.exchange(b"", mega.time() + second)
    assert mega.connects_within(1)


@pytest.mark.parametrize(("resets", "seconds"), [(True, 7), (False, 11)])
def test_a_mega_that_another_program_wrote_to_while_it_booted_connects_in_the_end(resets, seconds):
    mega = Mega(resets=resets)
    assert not mega.connects_within(0.2)
    mega.board.exchange(b"AT\r", mega.time())
    assert not mega.connects_within(4)
    assert mega.connects_within(seconds - 4)


@pytest.mark.parametrize(
    ("speech", "failure"),
    [
        (b"", Failure.NO_ANSWER),
        (b"$GPGGA,123519,4807.038,N*47\r\n", Failure.NOT_OUR_FIRMWARE),
        (framed("GRID 2 identity"), Failure.OTHER_VERSION),
    ],
)
def test_a_failed_handshake_names_its_cause_and_frees_the_port(speech, failure):
    computer = Computer(first=(device := Device()))
    device.pending = speech
    assert next(state.failure for _ in range(60) if (state := computer.run()).failure) is failure
    assert not device.is_open


def test_silence_is_a_lost_link_and_its_picture_is_withdrawn():
    computer, device = greeted()
    assert computer.run(2.5).snapshot
    state = computer.run(0.7)
    assert (state.snapshot, state.failure, device.is_open) == (None, Failure.LOST, False)


def test_a_lost_repeated_or_corrupt_line_heals_at_the_next_scan():
    computer, device = greeted()
    device.say(Row(2, 0, (CLOSED,)), Row(2, 0, (CLOSED,)))
    device.pending += encode(Row(3, 0, (CLOSED,))).replace(b"#", b".")
    computer.run(0.3)
    device.say(Row(5, 0, (CLOSED,)))
    state = computer.run()
    assert (state.snapshot.values, state.garbled) == ({Sensor(0, 0): CLOSED}, 1)


@pytest.mark.parametrize(
    ("lines", "presses"),
    [
        ([Heartbeat(2, 1), Heartbeat(2, 1), Heartbeat(3, 1)], 1),
        ([Heartbeat(40, 1)], 1),
        ([Heartbeat(2, 1), Heartbeat(1, 0), Heartbeat(3, 1), Heartbeat(4, 1)], 1),
        ([Heartbeat(50, 1), HELLO, Heartbeat(1, 0), Heartbeat(2, 1)], 2),
        ([Heartbeat(50, 1), Heartbeat(1, 0), Heartbeat(2, 0), Heartbeat(3, 1)], 2),
    ],
    ids=["repeated", "lost", "an old line again", "reboot", "reboot with its hello lost"],
)
def test_each_press_counts_once(lines, presses):
    computer, device = greeted()
    device.say(*lines)
    assert computer.run().presses == presses


def test_a_board_is_found_again_by_its_serial_number_and_not_by_its_old_name():
    computer, _ = greeted()
    computer.unplug("first")
    assert computer.run(1).failure is Failure.LOST
    computer.devices = {"first": (other := Device(UsbIdentity(0x2341, 0x43, "B2"))), "second": Device()}
    computer.devices["second"].say(HELLO)
    state = computer.run(1)
    assert (state.port, state.failure, other.opened) == ("second", None, 0)


def test_a_clone_with_no_serial_number_is_written_to_only_once_it_speaks_our_protocol():
    computer, _ = greeted(CLONE, printer=(printer := Device(CLONE)))
    computer.unplug("first")
    computer.devices["second"] = returned = Device(CLONE)
    computer.run(2)
    assert (returned.opened, returned.written, printer.opened) == (1, b"", 0)
    returned.say(Heartbeat(1, 0))
    computer.run()
    assert returned.written == b"?\n"
