"""Time a phone's photo against `score`, a change on 30 watchers' pages, and the app's frames meanwhile."""

import argparse
import multiprocessing
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from calibration.pictures import photos_in
from companion.cli.photo_scoring import play_pictures
from companion.inputs.attempt import Job
from companion.match.setup import Setup
from companion.referee.referee import Referee
from companion.samples import sample_folder
from tools.benchmarks.photo_speed import rendered
from tools.phones.browser import PROJECTOR, Phone, chromium
from tools.phones.terminal import Served, fetch, post, upload

_ROUNDS = 3
_WATCHERS = 30
_CHANGES = 20
_POLL_EVERY = 0.4  # Seconds, as the pages have it.
_NOTE_CHANGES = """() => {
    window.changedAt = 0;
    const note = () => { changedAt = Date.now(); };
    new MutationObserver(note).observe(document.getElementById("scores"), { childList: true });
}"""


def scored(game: str, folder: Path) -> list[float]:
    """Seconds for each photo, inside `score`'s own loop."""
    times = [time.perf_counter()]
    play_pictures(
        [folder], Job(lambda: Referee.start(Setup(game)), None, lambda *_: times.append(time.perf_counter()))
    )
    return [later - earlier for earlier, later in pairwise(times)]


def timed(photos: Sequence[Path], send: Callable[[Path], object]) -> list[float]:
    seconds = []
    for photo in photos:
        started = time.perf_counter()
        send(photo)
        seconds.append(time.perf_counter() - started)
    return seconds


def uploaded(address: str, folder: Path) -> list[float]:
    def send(photo: Path) -> None:
        assert upload(address, photo.read_bytes(), photo.name).status == 200

    return timed(photos_in(folder), send)


def measure_uploads(game: str, folder: Path) -> None:
    """Each photo's best of a few rounds, in elapsed time. Both start each round in a new process."""
    alone, served = [], []
    for _round in range(_ROUNDS):
        with _another_process() as process:
            alone.append(process.submit(scored, game, folder).result())
        with Served(game) as server:
            served.append(uploaded(server.address, folder))
    by_score, by_upload = ([min(each) for each in zip(*rounds, strict=True)] for rounds in (alone, served))
    first, *moves = (ours / theirs for ours, theirs in zip(by_upload, by_score, strict=True))
    print(f"{folder.name}: `score` takes {1000 * median(by_score[1:]):.0f} ms a move")
    print(f"  upload to verdict: {median(moves):.2f} times that, and {max(moves):.2f} at worst")
    print(f"  the first photo, with the board to confirm: {first:.2f} times")
    with Served(game) as server, chromium() as browser:
        phone = Phone(browser, server.address)
        on_page = timed(photos_in(folder), phone.shoot)
        print(f"  from the tap to the verdict in Chromium, shrinking included: {median(on_page[1:]):.2f} s")


def measure_watchers() -> None:
    with Served("algorix", "--clock", "stopwatch") as server, chromium() as browser:
        uploaded(server.address, sample_folder("algorix"))
        pages = [Phone(browser, server.watchers_address, size=PROJECTOR) for _ in range(_WATCHERS)]
        for page in pages:
            page.see(":", ".clock")
            page.page.evaluate(_NOTE_CHANGES)
        delays = []
        for _change in range(_CHANGES):
            revision = fetch(f"{server.address}state").json["revision"]
            sent = time.time()
            assert post(f"{server.address}command", command="pass", revision=revision).status == 200
            time.sleep(2)
            seen = [page.page.evaluate("changedAt") / 1000 - sent for page in pages]
            assert min(seen) > 0, "a page missed the change"
            delays.append(max(seen))
    print(f"{_WATCHERS} pages in Chromium, {_CHANGES} changes")
    print(f"  the last page shows a change after {median(delays):.2f} s, and {max(delays):.2f} s at worst")


def play_with_watchers(address: str, folder: Path) -> list[float]:
    over = threading.Event()

    def watch(number: int) -> None:
        version = ""
        over.wait(number * _POLL_EVERY / _WATCHERS)
        while not over.wait(_POLL_EVERY):
            version = fetch(f"{address}state?version={version}&page={number}").json.get("version", version)

    for number in range(_WATCHERS):
        threading.Thread(target=watch, args=(number,)).start()
    try:
        return uploaded(address, folder)
    finally:
        over.set()


def measure_frames(folder: Path) -> None:
    """The app's own work in each frame, without the painting, against the same moves given to it directly."""
    from companion.referee.commands import EndTurn
    from tools.screens.finger import Finger, run_frame
    from tools.screens.phone_tour import scan

    def frames_until(done: Callable[[], object]) -> tuple[list[float], list[float]]:
        """Those in which the table screen is drawn again or laid out, and the others."""
        drawing, waiting, since_drawn = list[float](), list[float](), 0
        while not done():
            shown, started = finger.page.stage.scene, time.perf_counter()
            run_frame()
            since_drawn = since_drawn + 1 if finger.page.stage.scene is shown else 0
            (drawing if since_drawn < 2 else waiting).append(time.perf_counter() - started)
            time.sleep(1 / 60)
        return drawing, waiting

    with TemporaryDirectory() as data, _another_process() as process:
        finger = Finger(Path(data))
        finger.tap("ALGORIX", "Phone", "Start")
        finger.until(lambda: getattr(finger.page, "address", ""))
        address = scan(finger)
        finger.tap("back")
        playing = process.submit(play_with_watchers, address, folder)
        (by_phone, between), entries = frames_until(playing.done), list(finger.page.match.entries)
        finger.tap("Home", "ALGORIX", "Touch", "Start", "The app's own board")
        by_touch = []
        for entry in entries:
            finger.seconds, started = finger.seconds + 1, time.perf_counter()
            finger.page.send(EndTurn(finger.page.referee.state.turn, entry.play))
            run_frame()
            by_touch.append(time.perf_counter() - started)
        finger.close()
    reading = median(playing.result()[1:])
    print(f"the app, with {_WATCHERS} pages polling and a photo always being read, in {reading:.2f} s each")
    print(f"  {len(between)} frames with nothing to draw: {60 * max(between):.2f} of a 60 Hz frame at worst")
    print(f"  the longest that draws: {1000 * max(by_phone):.0f} ms")
    print(f"    {max(by_phone) / max(by_touch):.2f} times the longest for the same moves by touch")


def _another_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path("build/speed"), help="where the photos are kept")
    parser.add_argument("--also", nargs=2, metavar=("GAME", "FOLDER"), help="upload these photos too")
    options = parser.parse_args()
    handheld = rendered(options.cache / "handheld", handheld=True)
    measure_uploads("algorix", handheld)
    measure_uploads("hexaminos", sample_folder("hexaminos"))
    if options.also:
        measure_uploads(options.also[0], Path(options.also[1]))
    measure_watchers()
    measure_frames(handheld)


if __name__ == "__main__":
    main()
