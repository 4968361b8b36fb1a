"""Keeps a board connected: the handshake, the heartbeat and reconnection. The caller gives the time."""

from dataclasses import dataclass

from firmware_bridge.debounce import Debouncer, SensorSnapshot
from firmware_bridge.port_finder import Opened, PortFinder
from firmware_bridge.protocol import ASK_HELLO, Event, Garbled, Heartbeat, Hello, OtherVersion, Parser, Row
from firmware_bridge.transport import Failure, LinkError, Ports

HANDSHAKE = 5.0  # Seconds from opening the port to the hello.
SILENCE = 3.0  # Seconds without a good line: thirty heartbeats, and longer than a reboot.
RETRY = 0.5
_ASK_EVERY = 0.25
# Opening the port resets most boards, and a Mega's bootloader doesn't start the sketch while bytes arrive.
_BOOTING = 2.0  # Seconds of silence that may be a bootloader's. An Uno's takes 1.4 and a Mega's 0.8.
_STALE = 0.5  # Seconds after opening in which a line may be from before the reset.
_RELEASE = 10.0  # Seconds without a byte that free a Mega's bootloader, with a margin: it takes 5 in simavr.
_MOST_READS = 16  # A poll, so that a port that never stops talking can't hold its thread.


@dataclass(frozen=True)
class LinkState:
    """With neither a snapshot nor a failure, the link is connecting."""

    port: str
    board: Hello | None = None  # The last one that answered.
    snapshot: SensorSnapshot | None = None  # Only while it is fresh.
    failure: Failure | None = None  # Why the last try ended. It stays until a board answers.
    presses: int = 0  # Of the board's button, over every connection.
    pressed_at: float = 0.0
    connections: int = 0  # Handshakes and reboots. The table may have changed unseen at each.
    garbled: int = 0


@dataclass
class _Connection:
    port: Opened
    parser: Parser
    opened_at: float | None = None  # The poll after the one that opened the port, which can take seconds.
    heard_at: float | None = None  # The last good line.
    asked_at: float = float("-inf")
    has_spoken: bool = False
    debouncer: Debouncer | None = None  # From the hello on.
    beat: Heartbeat | None = None


class Link:
    """Use it from one thread, which then owns the port."""

    def __init__(self, port: str, ports: Ports) -> None:
        self._name = port
        self._finder = PortFinder(port, ports)
        self._connection: _Connection | None = None
        self._retry_at = float("-inf")
        self._quiet_until = float("-inf")  # A port that is silent is not written to before then.
        self._board: Hello | None = None
        self._failure: Failure | None = None
        self._presses = self._connections = self._garbled = 0
        self._pressed_at = 0.0

    def poll(self, now: float) -> LinkState:
        """Call it several times a second. A failure is a state, and the link keeps trying."""
        try:
            if self._connection:
                self._listen(self._connection, now)
                self._keep_alive(self._connection, now)
            elif now >= self._retry_at:
                self._connection = _Connection(self._finder.open(), Parser())
                self._name = self._connection.port.name
                self._listen(self._connection, now)
        except LinkError as error:
            # At once: while the port is held, the device would come back under a new name.
            self.close()
            unplugged = self._board and error.failure is Failure.NOT_FOUND
            self._failure, self._retry_at = Failure.LOST if unplugged else error.failure, now + RETRY
        return self._state(now)

    def close(self) -> None:
        if self._connection:
            self._connection.port.transport.close()
        self._connection = None

    def _state(self, now: float) -> LinkState:
        debouncer = self._connection.debouncer if self._connection else None
        snapshot = debouncer.snapshot() if debouncer else None
        return LinkState(
            self._name,
            self._board,
            snapshot if snapshot and now - snapshot.time < SILENCE else None,
            self._failure,
            self._presses,
            self._pressed_at,
            self._connections,
            self._garbled,
        )

    def _listen(self, connection: _Connection, now: float) -> None:
        for _ in range(_MOST_READS):
            if not (data := connection.port.transport.read()):
                return
            connection.has_spoken = True
            for event in connection.parser.feed(data):
                self._hear(connection, event, now)

    def _hear(self, connection: _Connection, event: Event, now: float) -> None:
        match event:
            case Garbled():
                self._garbled += 1
                return
            case OtherVersion():
                raise LinkError(Failure.OTHER_VERSION)
            case Hello():
                # Asked for or not: after a reboot, too, the picture is built afresh.
                self._board, self._failure = event, None
                connection.debouncer, connection.beat = Debouncer(event), None
                self._connections += 1
            case Row() if connection.debouncer:
                connection.debouncer.hear(event, now)
            case Heartbeat() if connection.debouncer:
                self._count_presses(connection, event, now)
        connection.heard_at = now

    def _count_presses(self, connection: _Connection, beat: Heartbeat, now: float) -> None:
        last, connection.beat = connection.beat, beat
        if last and beat.scan < last.scan:
            # A reboot whose hello was lost, or an old line again. The next beat gives the count to go by.
            connection.beat = None
        elif last and beat.presses > last.presses:
            self._presses, self._pressed_at = self._presses + 1, now

    def _keep_alive(self, connection: _Connection, now: float) -> None:
        if connection.debouncer is None or connection.heard_at is None:
            self._await_hello(connection, now)
        elif now - connection.heard_at >= SILENCE:
            raise LinkError(Failure.LOST)

    def _await_hello(self, connection: _Connection, now: float) -> None:
        if connection.opened_at is None:
            connection.opened_at = now
        opened, heard = connection.opened_at, connection.heard_at
        if now - opened >= HANDSHAKE:
            # Our asking may be what holds the bootloader, and opening the port again may not reset it.
            self._quiet_until = max(self._quiet_until, connection.asked_at + _RELEASE)
            stranger = connection.has_spoken and heard is None
            raise LinkError(Failure.NOT_OUR_FIRMWARE if stranger else Failure.NO_ANSWER)
        running = heard == now and now - opened >= _STALE
        silent_since = opened if heard is None else max(opened, heard)
        booted = now - silent_since >= _BOOTING and now >= self._quiet_until
        if (running or (booted and connection.port.chosen)) and now - connection.asked_at >= _ASK_EVERY:
            connection.asked_at = now
            connection.port.transport.write(ASK_HELLO)
