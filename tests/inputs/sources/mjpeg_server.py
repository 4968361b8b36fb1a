"""A network camera on loopback, which can stall, freeze and hang up."""

from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from threading import Event, Thread

import numpy as np

from calibration.pictures import encode_jpeg, load_picture

USER, PASSWORD = "owls", "hunter2"


class Camera(ThreadingHTTPServer):
    """`mode` is live, stalled, frozen or gone. Its pictures are noise around `brightness`, or a photo."""

    def __init__(self, photo=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.mode, self.brightness, self.connections = "live", 60, 0
        self.corrupt_frames = 0  # Still to be sent.
        self.closing = Event()
        self._takes = cycle(
            [encode_jpeg(load_picture(photo), quality) for quality in (90, 91)] if photo else [None]
        )
        self.interval = 0.05 if photo else 0.005
        self._noise, self._jpeg = np.random.default_rng(0), b""
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def address(self, password=PASSWORD):
        return f"http://{USER}:{password}@127.0.0.1:{self.server_port}/video"

    def jpeg(self):
        if self.corrupt_frames:
            self.corrupt_frames -= 1
            return b"\xff\xd8" + bytes(300) + b"\xff\xd9"
        if self.mode == "live":
            noise = self._noise.integers(-20, 20, (48, 64, 3))
            self._jpeg = next(self._takes) or encode_jpeg((self.brightness + noise).astype(np.uint8))
        return self._jpeg

    def __exit__(self, *_error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        if self.headers["Authorization"] != "Basic " + b64encode(f"{USER}:{PASSWORD}".encode()).decode():
            self._answer(401, {"WWW-Authenticate": 'Basic realm="camera"', "Content-Length": "0"})
            return
        if self.path == "/":
            self._answer(200, {"Content-Type": "text/html; charset=utf-8"})
            self.wfile.write(b"<html><img src='/video'></html>")
            return
        camera.connections += 1
        self._answer(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
        with suppress(ConnectionError):
            while camera.mode != "gone" and not camera.closing.wait(camera.interval):
                if camera.mode != "stalled":
                    jpeg = camera.jpeg()
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    self.wfile.write(head + jpeg + b"\r\n")

    def log_message(self, *_arguments):
        pass

    def _answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
