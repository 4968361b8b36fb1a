"""Score filmed games of both kinds, on boxes and fonts kept out of training."""

import argparse
import json
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from companion.formats.notices import Notices
from companion.inputs.attempt import Job
from companion.inputs.video_play import play_video
from companion.match.setup import Setup
from companion.referee.referee import Referee
from tools.benchmarks import algorix_accuracy, hexaminos_accuracy
from tools.render.fonts import held_out_fonts
from tools.render.videos import film_algorix, film_hexaminos

MOVES_A_GAME = 6
GAMES = {
    "algorix": (film_algorix, algorix_accuracy.compared),
    "hexaminos": (film_hexaminos, hexaminos_accuracy.compared),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--videos", type=int, default=4, help="of each game")
    parser.add_argument(
        "--cache", type=Path, default=Path("build/accuracy"), help="where the videos are kept"
    )
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    for game, (film, compared) in GAMES.items():
        total: Counter[str] = Counter()
        for number in range(options.videos):
            path = options.cache / f"{game}-video-{options.seed}-{number}.mp4"
            if not path.with_suffix(".json").exists():
                film(np.random.default_rng([options.seed, number]), held_out_fonts(), MOVES_A_GAME, path)
            attempt = play_video(path, Job(partial(Referee.start, Setup(game), unattended=True)))
            truth, match = json.loads(path.with_suffix(".json").read_text()), attempt.referee.match
            for line in Notices(tuple(attempt.warnings), str(attempt.error or "")).lines:
                print(f"  {line}")
            total.update(tally := compared(truth, match))
            print(
                f"{path.name}: {tally['right']} of {tally['moves']} right, {len(match.entries)} recorded",
                flush=True,
            )
        print(f"{game}:", ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in total.items()))


if __name__ == "__main__":
    main()
