"""Runs a site on the local network, on threads of its own, until it is stopped."""

import errno
import logging
import socket
import threading
from collections.abc import Mapping

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments

from companion.web.addresses import Role
from companion.web.connections import MOST_CONNECTIONS, MOST_UPLOADED, GuardedServer
from companion.web.uploads import MOST_WAITING

USUAL_PORT = 8642  # The same each time, so that a firewall's rule lasts.
_THREADS = MOST_WAITING + 6  # Photos that wait to be read leave some for the pages.
_IDLE = 20  # Seconds before a silent connection is closed.

# It warns whenever a request waits for a thread, as some do when a class opens the page together.
logging.getLogger("waitress.queue").setLevel(logging.ERROR)


class WebServer:
    def __init__(self, site: Flask, secrets: Mapping[Role, str], host: str, port: int | None = None) -> None:
        """With no `port`, it takes the usual one, or any if that is in use. Raises `OSError`."""
        self._secrets, self.host = secrets, host
        listening = _listen(host, port)
        self.port: int = listening.getsockname()[1]
        adjustments = Adjustments(
            threads=_THREADS,
            ident="companion",
            channel_timeout=_IDLE,
            cleanup_interval=1,
            connection_limit=3 * MOST_CONNECTIONS,
            max_request_header_size=16_384,
            max_request_body_size=MOST_UPLOADED,
            # Past these it would spill photos into temporary files.
            inbuf_overflow=2 * MOST_UPLOADED,
            outbuf_overflow=2 * MOST_UPLOADED,
            recv_bytes=262_144,
            log_socket_errors=False,
        )
        self._server = GuardedServer(
            site,
            secrets,
            _sock=listening,
            adj=adjustments,
            bind_socket=False,
            sockinfo=(listening.family, listening.type, listening.proto, listening.getsockname()),
        )
        self._stopping, self._deaf = False, threading.Event()
        self._thread = threading.Thread(target=self._run, name="web-server", daemon=True)
        self._thread.start()

    def address(self, role: Role, host: str | None = None) -> str:
        """`host` is for a server that listens on all of this machine's addresses."""
        host = host or self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{self._secrets[role]}/"

    def stop(self, wait: bool = False) -> None:
        """Nothing can connect once it returns. With `wait`, its threads have ended too."""
        if not self._stopping:
            self._server.trigger.pull_trigger(self._note_stop)
            self._deaf.wait()
        if wait:
            self._thread.join()

    def _note_stop(self) -> None:
        self._stopping = True

    def _run(self) -> None:
        server = self._server
        try:
            while not self._stopping:
                wasyncore.loop(1.0, use_poll=True, map=server.sockets, count=1)
            # Its own `close` would take the trigger, which requests that are under way still pull.
            wasyncore.dispatcher.close(server)
        finally:
            self._deaf.set()
        server.task_dispatcher.shutdown()
        wasyncore.close_all(server.sockets, ignore_all=True)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return socket.create_server((host, 0), family=family)
        raise
