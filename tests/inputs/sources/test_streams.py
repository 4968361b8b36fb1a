"""OpenCV's own client against a real MJPEG server."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.inputs.sources.address import Address
from companion.inputs.sources.capture import Stream
from companion.inputs.sources.device import Outage
from companion.inputs.sources.probe import why_no_stream
from tests.inputs.sources.mjpeg_server import PASSWORD, Camera


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Camera() as camera:
        yield camera


def shows(feed, brightness):
    return (frame := feed.frame) is not None and abs(frame.image.mean() - brightness) < 10


def outage(feed):
    return getattr(feed.fault, "outage", None)


@pytest.mark.parametrize("mishap", ["stalled", "gone"])
def test_a_stream_that_stops_is_lost_and_then_found_again(camera, run, eventually, mishap):
    feed = run(Stream(Address(camera.address()), timeout=1))
    eventually(lambda: shows(feed, 60))
    connections, camera.mode = camera.connections, mishap
    eventually(lambda: camera.connections > connections)
    assert feed.frame is None
    assert outage(feed) in (Outage.STALLED, Outage.UNREACHABLE)
    camera.brightness, camera.mode = 180, "live"
    eventually(lambda: shows(feed, 180))
    assert feed.fault is None


def test_a_stream_that_repeats_its_frame_stays_lost_until_the_picture_changes(camera, run, eventually):
    stream = Stream(Address(camera.address()))
    feed = run(stream)
    eventually(lambda: shows(feed, 60))
    camera.mode, stream.patience = "frozen", 0.3
    eventually(lambda: outage(feed) is Outage.FROZEN)
    connections = camera.connections
    eventually(lambda: camera.connections > connections + 1)
    assert feed.frame is None
    camera.brightness, camera.mode, stream.patience = 180, "live", 30
    eventually(lambda: shows(feed, 180))


def test_a_corrupt_frame_costs_no_reconnection(camera, run, eventually):
    feed = run(Stream(Address(camera.address())))
    eventually(lambda: shows(feed, 60))
    connections, camera.corrupt_frames = camera.connections, 3
    eventually(lambda: not camera.corrupt_frames)
    camera.brightness = 180
    eventually(lambda: shows(feed, 180))
    assert camera.connections == connections


def test_a_stream_that_wants_a_password_or_is_a_web_page_says_so(camera, run, eventually):
    bare, page = f"http://127.0.0.1:{camera.server_port}/video", camera.address().removesuffix("video")
    feeds = [run(Stream(Address(address))) for address in (bare, page)]
    eventually(lambda: list(map(outage, feeds)) == [Outage.NEEDS_PASSWORD, Outage.WEB_PAGE])


@pytest.mark.parametrize(
    ("login", "reply", "cause"),
    [
        ("", b"RTSP/1.0 401 Unauthorized", Outage.NEEDS_PASSWORD),
        # MediaMTX 1.16 answers so even where the password is right and the path is wrong.
        (f"owls:{PASSWORD}@", b"RTSP/1.0 401 Unauthorized", Outage.WRONG_PATH_OR_PASSWORD),
        (f"owls:{PASSWORD}@", b"RTSP/1.0 404 Not Found", Outage.UNREACHABLE),
        (f"owls:{PASSWORD}@", b"", Outage.UNREACHABLE),
    ],
)
def test_an_rtsp_camera_is_asked_why_without_its_password(login, reply, cause):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
        address = Address(f"rtsp://{login}127.0.0.1:{server.getsockname()[1]}/live")
        asking = thread.submit(why_no_stream, address, 20)
        with server.accept()[0] as connection:
            assert PASSWORD.encode() not in connection.recv(1000)
            connection.sendall(reply)
        assert asking.result() is cause


def test_a_refused_password_shows_in_no_message_or_log(camera, run, eventually, capfd, caplog):
    address = Address(camera.address("wrong-" + PASSWORD))
    feed = run(Stream(address))
    eventually(lambda: outage(feed) is Outage.NEEDS_PASSWORD)
    assert PASSWORD not in f"{address} {address!r} {feed.fault!r} {capfd.readouterr()} {caplog.text}"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("rtsp://admin:p@ss@camera.invalid:554/live", "rtsp://camera.invalid:554"),
        ("http://camera.invalid/video.cgi?user=admin&pwd=secret", "http://camera.invalid"),
        ("rtsp://camera.invalid/user=admin_password=secret", "rtsp://camera.invalid"),
    ],
)
def test_an_address_shows_only_its_host(text, shown):
    assert str(Address(text)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "",
        "camera.invalid/video",
        "file:///secret.mp4",
        "http://",
        "http://[secret",
        "http://admin:secret/x@camera.invalid",
        "http://secret:12/34@camera.invalid",
    ],
)
def test_what_is_no_streams_address_is_refused_without_being_repeated(text):
    with pytest.raises(ValueError, match=r"^not the address of a stream$"):
        Address(text)


def test_an_address_may_begin_with_a_capital(camera, run, eventually):
    feed = run(Stream(Address(camera.address(PASSWORD).replace("http", "Http"))))
    eventually(lambda: feed.frame or outage(feed) is Outage.UNREACHABLE)
    assert feed.frame
