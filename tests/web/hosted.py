"""A table served on loopback from this process, whose clocks move only when a test moves them."""

import threading
from concurrent.futures import ThreadPoolExecutor

from companion.games.registry import GAMES
from companion.inputs.box.saved import UnsavedBoxes
from companion.inputs.calls import CallQueue
from companion.inputs.phone import FIRST_PHOTO, PhoneInput
from companion.match.events import ClockResumed
from companion.match.journal import MemoryJournal
from companion.match.setup import Setup
from companion.referee.commands import Tick
from companion.referee.referee import Referee
from companion.samples import sample_photos
from companion.web.addresses import Role, new_secret
from companion.web.server import WebServer
from companion.web.table import SharedTable
from companion.web.table_site import table_site
from companion.web.visitors import Visitors
from tools.phones.terminal import fetch, post, upload


class Hosted:
    def __init__(self, game="algorix", started=True, **setup):
        self.seconds, self.photos = 1.0, [photo.read_bytes() for photo in sample_photos(game)]
        self.referee = Referee.start(Setup(game, **setup), MemoryJournal(), lambda: self.seconds)
        self.table = SharedTable(self.referee, CallQueue(), Visitors())
        self.boxes = UnsavedBoxes(GAMES[game])
        self.table.phone = PhoneInput(self.referee, self.table.calls, self.boxes)
        if started:
            self.referee.send(ClockResumed())
        self.table.publish()
        self.server = WebServer(table_site(self.table), {role: new_secret() for role in Role}, "127.0.0.1", 0)
        self.address, self.watchers_address = map(self.server.address, Role)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while not self._stopped.is_set():
            self.table.calls.run_pending(self.table.publish, 0.02)

    def close(self):
        self._stopped.set()
        self._thread.join()
        self.table.calls.close()
        self.table.phone.close(wait=True)
        self.server.stop(wait=True)

    @property
    def match(self):
        return self.table.snapshot.match

    @property
    def status(self):
        return self.table.snapshot.phone

    @property
    def turn(self):
        return self.table.snapshot.state.turn

    @property
    def scores(self):
        return [(entry.player, entry.score) for entry in self.match.entries]

    def wait(self, seconds):
        for _second in range(seconds):
            self.seconds += 1
            self.send(Tick())

    def send(self, command):
        self.table.calls.call(lambda: self.referee.send(command))

    def shoot(self, photo, **fields):
        """As a page does. `photo` is a sample's number, or a file's bytes."""
        turn = self.turn if self.status.knows_table else FIRST_PHOTO
        data = self.photos[photo] if isinstance(photo, int) else photo
        return upload(self.address, data, **{"turn": turn, **fields})

    def play(self, last):
        """The sample's photos up to this one, with the box confirmed."""
        assert self.shoot(0).status == self.command("photo confirm").status == 200
        for number in range(1, last + 1):
            assert self.shoot(number).status == 200

    def command(self, command, **fields):
        fields = {"command": command, "revision": self.table.snapshot.revision, **fields}
        return post(f"{self.address}command", **fields)

    def page(self, name="", **headers):
        return fetch(self.address + name, headers=headers).body.decode()


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        return [reply.result() for reply in [threads.submit(request) for request in requests]]
