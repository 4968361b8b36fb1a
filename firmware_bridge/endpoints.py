"""Offers a simulated board to other programs, on a pseudo-terminal or on a loopback socket."""

import os
import socket
from contextlib import suppress
from typing import Protocol

_MOST_READ = 4096


class Endpoint(Protocol):
    """Like a wire, it never waits, and drops what nobody reads."""

    name: str  # For pyserial.

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class PtyEndpoint:
    def __init__(self) -> None:
        import tty  # Windows has none.

        # The far end stays open here too: without it, reading fails whenever no program is connected.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.name = os.ttyname(self._far)

    def read(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._near, _MOST_READ)
        return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):
            os.write(self._near, data)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)


class SocketEndpoint:
    """On this computer only. The latest program to connect has the board."""

    def __init__(self, port: int = 0) -> None:
        self._server = socket.create_server(("127.0.0.1", port))
        self._server.setblocking(False)
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def read(self) -> bytes:
        with suppress(BlockingIOError):
            client, _ = self._server.accept()
            client.setblocking(False)
            self._hang_up()
            self._client = client
        with suppress(BlockingIOError, ConnectionError):
            return self._client.recv(_MOST_READ) if self._client else b""
        return b""

    def write(self, data: bytes) -> None:
        if self._client:
            with suppress(BlockingIOError, ConnectionError):
                self._client.send(data)

    def close(self) -> None:
        self._hang_up()
        self._server.close()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
