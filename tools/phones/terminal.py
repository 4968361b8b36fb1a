"""`companion serve` on loopback, and the requests that the contract names."""

import ctypes
import json
import signal
import subprocess
import sys
from collections.abc import Mapping
from http.client import HTTPConnection
from io import BytesIO
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

# On Windows one program can't signal another. It can only press Ctrl-C in a console that they share.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    kernel.SetConsoleCtrlHandler(None, True)
    sys.exit(not kernel.GenerateConsoleCtrlEvent(0, 0))
sys.exit(1)
"""


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str]

    @property
    def json(self) -> Any:
        return json.loads(self.body)


def fetch(address: str, body: bytes | None = None, headers: Mapping[str, str] | None = None) -> Reply:
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=120)
    try:
        path = f"{parts.path}?{parts.query}" if parts.query else parts.path
        connection.request("GET" if body is None else "POST", path, body, dict(headers or {}))
        response = connection.getresponse()
        return Reply(response.status, response.read(), dict(response.getheaders()))
    finally:
        connection.close()


def post(address: str, **fields: object) -> Reply:
    boundary, body = encode_multipart(fields)
    return fetch(address, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


def upload(address: str, photo: bytes, name: str = "photo.jpg", **fields: object) -> Reply:
    return post(f"{address}photo", photo=FileStorage(BytesIO(photo), name), **fields)


class Served:
    def __init__(self, game: str, *options: object) -> None:
        command = [sys.executable, "-m", "companion", "serve", game, "--host", "127.0.0.1", "--port", "0"]
        own_console = 0
        if sys.platform == "win32":
            own_console = subprocess.CREATE_NO_WINDOW
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # A child inherits deafness to Ctrl-C.
        self.process = subprocess.Popen(
            [*command, *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            creationflags=own_console,
        )
        assert self.process.stdout and self.process.stderr
        self.address = self.process.stdout.readline().strip()
        lines = self.process.stderr if "--json" in options else self.process.stdout
        self.watchers_address = next(line for line in lines if "http://" in line).split()[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def score(self) -> Any:
        return fetch(f"{self.address}score").json

    def stop(self, how: signal.Signals = signal.SIGTERM) -> tuple[str, str]:
        """What it went on to print, and its errors."""
        if sys.platform == "win32":
            subprocess.run(
                [sys.executable, "-c", _PRESS_CTRL_C, str(self.process.pid)], capture_output=True, check=True
            )
        else:
            self.process.send_signal(how)
        assert self.process.stdout and self.process.stderr
        printed = self.process.stdout.read(), self.process.stderr.read()
        self.process.wait()
        return printed
