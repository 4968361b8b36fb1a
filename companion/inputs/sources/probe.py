"""Asks a stream's host why it gives no video, which OpenCV doesn't say."""

import socket
from base64 import b64encode
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import SplitResult, unquote, urlsplit

from companion.inputs.sources.address import Address
from companion.inputs.sources.device import Outage

_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_RTSP_PORT = 554


def why_no_stream(address: Address, timeout: float) -> Outage:
    """One request, to that host alone. A redirection isn't followed."""
    parts = urlsplit(address.url)
    ask = {"http": _ask_http, "https": _ask_http, "rtsp": _ask_rtsp}.get(parts.scheme)
    with suppress(OSError, HTTPException, ValueError):
        if ask:
            return ask(parts, timeout)
    return Outage.UNREACHABLE


def _ask_http(parts: SplitResult, timeout: float) -> Outage:
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    secret = b64encode(unquote(f"{parts.username}:{parts.password or ''}").encode()).decode()
    with closing(connect(parts.hostname or "", parts.port, timeout=timeout)) as connection:
        target = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
        connection.request(
            "GET", target, headers={"Authorization": f"Basic {secret}"} if parts.username else {}
        )
        with connection.getresponse() as reply:
            if reply.status in _REFUSALS:
                return Outage.NEEDS_PASSWORD
            is_page = reply.status == HTTPStatus.OK and reply.headers.get_content_type() == "text/html"
    return Outage.WEB_PAGE if is_page else Outage.UNREACHABLE


def _ask_rtsp(parts: SplitResult, timeout: float) -> Outage:
    target = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    with socket.create_connection((parts.hostname, parts.port or _RTSP_PORT), timeout) as connection:
        connection.sendall(f"DESCRIBE {target} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        status = int(connection.recv(64).partition(b" ")[2][:3])
    if status not in _REFUSALS:
        return Outage.UNREACHABLE
    # It was asked without the password, and a server then refuses every path, even one that it lacks.
    return Outage.WRONG_PATH_OR_PASSWORD if parts.username else Outage.NEEDS_PASSWORD
