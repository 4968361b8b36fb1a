"""What waitress does with a connection before any page sees it: the secret, and the limits.

Waitress reads a whole request before it takes a thread, so slow clients hold only a socket and a buffer. By
itself it would read a stranger's whole body, log paths, and stop accepting once it had too many connections.
"""

import hmac
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.utilities import Error

from companion.web.addresses import Role

MOST_UPLOADED = 25_000_000  # Bytes in a request.
MOST_CONNECTIONS = 150  # The quietest makes way for a new one.
_MOST_BUFFERED = 4 * MOST_UPLOADED  # Bytes, of all uploads that are still arriving.
_LINGER = 5.0  # Seconds.


class _NotFoundError(Error):
    code, reason = 404, "Not Found"


class _TooLargeError(Error):
    code, reason = 413, "Content Too Large"

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
        body = f'{{"error": "larger than {MOST_UPLOADED // 1_000_000} MB"}}'
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body.encode()


class _Parser(HTTPRequestParser):
    """Replaces the secret in a path by its role, so that no page or log is ever given it."""

    completed: bool

    def __init__(self, channel: "_Channel") -> None:
        super().__init__(channel.adj)
        self._channel = channel
        self._role: Role | None = None

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        finally:
            secret, slash, rest = (getattr(self, "path", "") or "").removeprefix("/").partition("/")
            self._role = self._channel.server.role_of(secret)
            self.path = f"/{self._role}{slash}{rest}" if self._role else "/"

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        if self.empty or not (self.headers_finished or self.completed):
            return consumed
        if self._role is None or (self._role is Role.WATCHER and self.body_rcv):
            self.error = _NotFoundError("")
        elif self.error and self.error.code == _TooLargeError.code:
            self.error = _TooLargeError("")
        if self.error:
            self.completed = self._channel.refused = True
            self.expect_continue = False
        return len(data) if self.error else consumed


class _Channel(HTTPChannel):
    server: "GuardedServer"
    refused = False

    def parser_class(self, _adjustments: object) -> _Parser:
        return _Parser(self)

    def received(self, data: bytes) -> bool:
        result: bool = super().received(data)
        # No browser pipelines, and replies that pile up unread would hold a thread.
        with self.requests_lock:
            del self.requests[1:]
        if self.request:
            self.server.limit_buffers()
        return result

    def handle_close(self) -> None:
        if self.refused and self.socket:
            self.refused = False
            with suppress(OSError):
                _Lingering(self.socket, self.server)
        super().handle_close()


class _Lingering(wasyncore.dispatcher):
    """Discards the rest of a refused request. Closing at once would reset it, and lose the reply."""

    def __init__(self, refused: socket.socket, server: "GuardedServer") -> None:
        refused.shutdown(socket.SHUT_WR)
        super().__init__(refused.dup(), server.sockets)
        self.last_activity = time.time()

    def writable(self) -> bool:
        return time.time() > self.last_activity + _LINGER

    def handle_read(self) -> None:
        with suppress(OSError):
            self.recv(1 << 20)

    def handle_write(self) -> None:
        self.close()

    def handle_close(self) -> None:
        self.close()


class GuardedServer(TcpWSGIServer):
    channel_class = _Channel

    def __init__(self, application: Any, secrets: Mapping[Role, str], **adjustments: Any) -> None:
        self.sockets: dict[int, Any] = {}
        self._secrets = secrets
        super().__init__(application, self.sockets, **adjustments)

    def role_of(self, secret: str) -> Role | None:
        given = secret.encode(errors="replace")
        roles = (role for role, own in self._secrets.items() if hmac.compare_digest(given, own.encode()))
        return next(roles, None)

    def handle_accept(self) -> None:
        super().handle_accept()
        clients = [client for client in self.sockets.values() if isinstance(client, _Channel | _Lingering)]
        waiting = [client for client in clients if not getattr(client, "requests", None)]
        if len(clients) > MOST_CONNECTIONS and waiting:
            _drop(min(waiting, key=lambda client: client.last_activity))

    def limit_buffers(self) -> None:
        channels = (client for client in self.sockets.values() if isinstance(client, _Channel))
        uploading = [c for c in channels if c.request and c.request.body_bytes_received and not c.will_close]
        uploading.sort(key=lambda channel: channel.last_activity)
        while sum(channel.request.body_bytes_received for channel in uploading) > _MOST_BUFFERED:
            # It closes at the next poll, since it may be the one that is being read.
            uploading.pop(0).will_close = True


def _drop(client: _Channel | _Lingering) -> None:
    if isinstance(client, _Channel):
        client.refused = False
    client.handle_close()
