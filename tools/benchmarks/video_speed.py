"""Compare refereeing a video with decoding it, time the button, and watch the memory of a long game."""

import argparse
import gc
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median

import cv2
import numpy as np

from calibration.arrays import Image
from companion.inputs.attempt import Job
from companion.inputs.camera import Camera
from companion.inputs.live import LiveCamera
from companion.inputs.video import Video
from companion.inputs.video_play import play_video
from companion.match.events import Undone
from companion.match.match import Match
from companion.match.setup import Setup
from companion.match.store import Store
from companion.referee.commands import Activity, EndTurn
from companion.referee.referee import Referee
from tools.render.fonts import bundled_fonts
from tools.render.hands import Arm
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table
from tools.render.squares.play import invent_game
from tools.render.videos import film_algorix

FRAME = 1 / 15  # Seconds between the frames of a modest webcam.


def watched(match: Match, hands_free: bool) -> tuple[Referee, LiveCamera]:
    return Referee(match, hands_free=hands_free), LiveCamera(Camera(match.game))


def compare_with_decoding(game: str, path: Path) -> None:
    """Bare decoding is `VideoCapture.read` for every frame. Each is timed nine times, in turn."""

    def decode() -> None:
        capture = cv2.VideoCapture(str(path))
        while capture.read()[0]:
            pass

    def score() -> None:
        play_video(path, Job(lambda: Referee.start(Setup(game), unattended=True)))

    times = np.array([[_timed(job) for job in (decode, score)] for _ in range(9)])
    (decoding, scoring), frames = (
        np.median(times, axis=0),
        cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT),
    )
    (referee, live), idle, last = watched(Match(Setup(game)), hands_free=True), [], None
    for frame, seconds in Video(path).frames(1 / FRAME):
        started = time.thread_time()
        referee.send(report := live.see(frame, seconds, referee.state))
        if report.activity is Activity.STILL and report.observation is last:
            idle.append(time.thread_time() - started)
        last = report.observation
    elapsed, processor = scoring / decoding
    print(f"{path.name}: {frames:.0f} frames, decoded in {1000 * decoding[1] / frames:.1f} ms each")
    print(f"  scoring: {elapsed:.2f} times as long, {processor:.2f} times the processor")
    print(f"  a live frame in which nothing happens: {median(idle) / (decoding[1] / frames):.2f} times")


def _timed(job: Callable[[], None]) -> tuple[float, float]:
    """In elapsed time and in processor time."""
    elapsed, processor = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - elapsed, time.process_time() - processor


def turns_of(seed: int, moves: int) -> Iterator[tuple[Image, Image]]:
    """For each move, a frame with the hand on it and one without. The first pair is the empty board."""
    rng = np.random.default_rng(seed)
    rows = random_rows(rng, 19)
    table = Table(rng, rows, bundled_fonts(), Conditions(44, picture_size=(1440, 1080)))
    for placements in [(), *(entry.placements for entry in invent_game(rng, rows, moves, 0, 0).entries)]:
        table.lay(placements)
        canvas = table.flat()
        clear = table.sensor.record(table.seen(canvas), rng)
        Arm.random(rng).draw(canvas, np.add(placements[0].cell if placements else (9, 9), 0.5), 90)
        yield table.sensor.record(table.seen(canvas), rng), clear


def time_the_button(store: Store) -> None:
    """Pressed as the hand leaves. The wait for frames is simulated, and the work is measured."""
    now = 0.0
    match = store.create(Setup("algorix"), now=lambda: now)
    (referee, live), waits, on_screen = watched(match, hands_free=False), [], []
    for number, (reaching, clear) in enumerate(turns_of(1, 12)):
        if number:
            referee.send(live.see(reaching, now := now + 2, referee.state))
            referee.send(EndTurn(referee.state.turn, at=(pressed := now)))
        while len(match.entries) < number or not live.camera.knows_table(referee.state):
            started = time.perf_counter()
            report = live.see(clear, now := now + FRAME, referee.state)
            seen = time.perf_counter()
            referee.send(report)
            on_screen.append(time.perf_counter() - seen)
            now += time.perf_counter() - started
        if number:
            waits.append(now - pressed)
    print(f"button to saved verdict: {median(waits):.2f} s, and {max(waits):.2f} s at worst")
    print(f"  the screen's thread works for {1000 * max(on_screen):.0f} ms of that at worst")


def play_for_three_hours(store: Store) -> None:
    """A frame a second, a hand over the board every minute, and a move or its undoing every five."""
    now = 0.0
    match = store.create(Setup("algorix"), now=lambda: now)
    (referee, live), memory = watched(match, hands_free=True), {}
    turns = [[cv2.imencode(".png", frame)[1] for frame in pair] for pair in turns_of(2, 30)]
    for minute in range(180):
        number = min((minute + 4) // 5, len(turns) - 1)
        reaching, clear = (np.asarray(cv2.imdecode(frame, cv2.IMREAD_COLOR)) for frame in turns[number])
        for second in range(60):
            now = 60 * minute + second
            referee.send(live.see(reaching if minute and second == 0 else clear, now, referee.state))
        if minute % 5 == 4 and number == len(turns) - 1:
            referee.send(Undone())
            referee.send(EndTurn(referee.state.turn))
        gc.collect()
        memory[minute + 1] = (
            int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
        )
    early, late = (mean(memory[minute] for minute in range(last - 2, last + 1)) for last in (10, 180))
    print(f"{len(match.entries)} moves: {early:.0f} MB after ten minutes, {late:.0f} MB after three hours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path("build/speed"), help="where the video is kept")
    parser.add_argument("--also", nargs=2, metavar=("GAME", "VIDEO"), help="measure this video too")
    parser.add_argument("--videos-only", action="store_true")
    options = parser.parse_args()
    if not options.videos_only:
        threads = cv2.getNumThreads()
        cv2.setNumThreads(1)
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
            play_for_three_hours(store)
            time_the_button(store)
        cv2.setNumThreads(threads)
    if not (video := options.cache / "algorix.mp4").with_suffix(".json").exists():
        options.cache.mkdir(parents=True, exist_ok=True)
        film_algorix(np.random.default_rng(1), bundled_fonts(), 6, video, cell_pixels=50)
    compare_with_decoding("algorix", video)
    if options.also:
        compare_with_decoding(options.also[0], Path(options.also[1]))


if __name__ == "__main__":
    main()
