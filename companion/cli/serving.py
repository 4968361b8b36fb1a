"""Runs a table for phones on the terminal's thread, until its game ends or it is told to stop."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path

import click
import segno

from calibration.profile import Profile
from companion.cli.score_command import ScoreCommand
from companion.cli.shared_options import writing
from companion.errors import InputError
from companion.inputs.annotation import annotated_jpeg
from companion.inputs.box.saved import SavedBoxes
from companion.inputs.calls import CallQueue
from companion.inputs.phone import PhoneInput
from companion.match.events import ClockResumed
from companion.match.refusal import StoreError
from companion.referee.commands import Tick
from companion.referee.referee import Referee
from companion.referee.state import RecordedObservation
from companion.web.addresses import Role, local_addresses, new_secret
from companion.web.server import WebServer
from companion.web.table import SharedTable
from companion.web.table_site import table_site
from companion.web.visitors import Visitors
from companion.words import error_text
from companion.words.language import _
from companion.words.rulebook import labelled
from companion.words.serving import causes_of_no_connection, no_network_text, unencrypted_text

_TICK = 0.1  # Seconds.
_AFTER_THE_END = 20.0  # Seconds in which the end can still be undone.
_PATIENCE = 45.0  # Seconds without a phone, before the likely causes are given.
_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", ("0.0.0.0", "::")


class Serving:
    def __init__(
        self,
        command: ScoreCommand,
        referee: Referee,
        boxes: SavedBoxes,
        profile: Profile | None,
        pictures: Path | None,
        export: Path | None,
    ) -> None:
        self._command, self._referee, self._pictures, self._export = command, referee, pictures, export
        self._table = SharedTable(referee, CallQueue(), Visitors())
        self._table.phone = self._phone = PhoneInput(referee, self._table.calls, boxes, profile)
        self._written: tuple[RecordedObservation, ...] = ()
        self._photos, self._exported = 0, 0
        self._stopping, self._said = False, set[str]()

    def run(self, host: str | None, port: int | None, quiet: bool, kept: bool) -> None:
        """With `quiet`, standard output gets the address alone. Raises `InputError`."""
        table, addresses = self._table, local_addresses()
        if self._pictures:
            with writing(self._pictures):
                self._pictures.mkdir(parents=True, exist_ok=True)
        self._referee.send(ClockResumed())
        table.publish()
        likeliest = next(iter(addresses), _LOOPBACK)
        try:
            secrets = {role: new_secret() for role in Role}
            server = WebServer(table_site(table), secrets, host or likeliest, port)
        except OSError as error:
            cause = _("it can't be listened on ({cause})").format(cause=error.strerror)
            raise InputError(
                f"{host or likeliest}:{'' if port is None else port}".rstrip(":"), cause
            ) from error
        try:
            with self._stopped_by_signals():
                _show_codes(server, likeliest if host in _EVERY_ADDRESS else server.host, quiet)
                if not (addresses or host):
                    self._say(no_network_text())
                if not kept:
                    self._say(_("Nothing is kept when this stops. To keep the game, use --save or --export."))
                self._play([address for address in addresses if address != server.host])
        finally:
            server.stop()
            table.calls.close()
            self._phone.close(wait=True)
            server.stop(wait=True)
            self._command.warnings = self._phone.warnings

    def _play(self, other_addresses: list[str]) -> None:
        table, match = self._table, self._referee.match
        started = last_in_play = time.monotonic()
        has_visitors = False
        while not self._stopping and time.monotonic() < last_in_play + _AFTER_THE_END:
            try:
                table.calls.run_pending(table.publish, _TICK)
                self._referee.send(Tick())
                table.publish()
                self._write_files()
            except (InputError, StoreError) as error:
                self._say(f"companion: {error_text(error)}")
            last_in_play = last_in_play if match.state.over else time.monotonic()
            has_visitors = has_visitors or bool(table.visitors.count()) or self._phone.status.knows_table
            if not has_visitors and time.monotonic() > started + _PATIENCE:
                lines = [_("No phone has connected yet."), *causes_of_no_connection()]
                lines += (_("Or try --host {address}").format(address=other) for other in other_addresses)
                self._say("\n  ".join(lines))

    def _write_files(self) -> None:
        """As the game goes, in case this process never gets to its end."""
        snapshot, earlier = self._table.snapshot, self._written
        self._written = snapshot.state.recorded
        for recorded in (new for new in self._written if new not in earlier and new.observation.evidence):
            if self._pictures and all(line < len(snapshot.match.entries) for line in recorded.entries):
                path, self._photos = self._pictures / f"{self._photos:03}.jpg", self._photos + 1
                with writing(path):
                    path.write_bytes(annotated_jpeg(recorded, snapshot.match))
        if self._export and snapshot.revision != self._exported and snapshot.match.entries:
            self._exported, self._command.warnings = snapshot.revision, snapshot.warnings
            self._command.export(self._export)

    def _say(self, text: str) -> None:
        """Once, however long its cause lasts."""
        if text not in self._said:
            self._said.add(text)
            click.echo(text, err=True)

    @contextmanager
    def _stopped_by_signals(self) -> Iterator[None]:
        """Between two commands, and never in the middle of one."""

        def stop(*_details: object) -> None:
            self._stopping = True

        names = (name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name))
        # Under `nohup`, the game outlasts its terminal.
        numbers = [n for n in map(vars(signal).get, names) if n and not _is_ignored_hangup(n)]
        earlier = {number: signal.signal(number, stop) for number in numbers}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)


def _is_ignored_hangup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN


def _show_codes(server: WebServer, host: str, quiet: bool) -> None:
    click.echo(server.address(Role.PLAYER, host))
    # The players' comes last, so that it is the one left in a small terminal.
    for role, title in ((Role.WATCHER, _("To watch")), (Role.PLAYER, _("To play"))):
        address, code = server.address(role, host), StringIO()
        segno.make_qr(address, error="L").terminal(code, compact=True, border=2)
        # In white on black whatever the terminal's colours, or the code would be a negative.
        lines = (click.style(line, fg="bright_white", bg="black") for line in code.getvalue().splitlines())
        click.echo("\n".join(("", labelled(title, address), *lines)), err=quiet)
    click.echo(" ".join((unencrypted_text(), _("Ctrl-C stops it."))), err=quiet)
