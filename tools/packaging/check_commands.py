"""Use an installed `companion`, or a bundle's, so that each kind of packaged file is loaded.

    python tools/packaging/check_commands.py PROGRAM

It imports only the standard library, so it tests nothing but that program.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

ROOT = Path(__file__).resolve().parents[2]

_PATIENCE = 600  # Seconds.


def require(holds: object, what: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


class Program:
    """Runs in a scratch folder, which also holds its data."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder = path, folder

    def start(self, *arguments: str | Path) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.path, *arguments],
            cwd=self.folder,
            env=os.environ | {"COMPANION_DATA": str(self.folder / "data"), "LANGUAGE": "en"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments: str | Path) -> str:
        """Returns its output. A failure ends the check."""
        with self.start(*arguments) as process:
            try:
                output, errors = process.communicate(timeout=_PATIENCE)
            finally:
                process.kill()
        if process.returncode:
            sys.exit(f"{output}{errors}FAILED: {process.args!r} exited with {process.returncode}")
        return output


def check_commands(program: Program) -> None:
    require("serve" in program.run("--help"), "every command loads")
    require("Valable" in program.run("--language", "fr", "check", "7x3=21"), "it speaks French")
    program.run("grid", "sketch", "firmware")
    require(any(program.folder.glob("firmware/**/*.ino")), "it writes the grid's sketch")
    program.run("print", "hexaminos")
    require(any(program.folder.glob("*.pdf")), "it prints a box")
    export = ROOT / "tests/formats/fixtures/format-1/algorix-export.json"
    require(json.loads(program.run("score", "algorix", export, "--json"))["moves"], "it reads an old export")
    for game in ("algorix", "hexaminos"):
        _check_sample(program, game)
    _check_serve(program)
    require(json.loads(program.run("doctor", "--json"))["ok"], "`doctor` finds no fault")


def _check_sample(program: Program, game: str) -> None:
    sample = ROOT / "companion" / "samples" / game
    photos = shutil.copytree(sample, program.folder / f"{game} à Łódź")  # A name that no one code page has.
    report = program.folder / f"{game}.html"
    moves = json.loads(program.run("score", game, photos, "--json", "--save", "--export", report))["moves"]
    truth = json.loads(sample.with_suffix(".json").read_bytes())["moves"]
    scores = [move["score"] for move in moves]
    require(scores == [move["score"] for move in truth], f"it scores the {game} sample: {scores}")
    require(b"data:image/jpeg" in report.read_bytes(), "its report has pictures")


def _check_serve(program: Program) -> None:
    with program.start("serve", "algorix", "--host", "127.0.0.1", "--port", "0", "--json") as server:
        try:
            assert server.stdout and server.stderr
            if not (address := server.stdout.readline().strip()):
                sys.exit(f"{server.stderr.read()}FAILED: `serve` printed no address")
            page = _fetch(address).decode()
            files = re.findall(r'"(static/[^"]+)"', page)
            require("<title>ALGORIX" in page, "`serve` serves its page")
            require(
                files and all(_fetch(urljoin(address, file)) for file in files), "and its scripts and styles"
            )
        finally:
            server.kill()


def _fetch(address: str) -> bytes:
    """Empty unless it was found."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=_PATIENCE)
    try:
        connection.request("GET", parts.path)
        response = connection.getresponse()
        return response.read() if response.status == 200 else b""
    finally:
        connection.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check_commands(Program(Path(sys.argv[1]).resolve(), Path(scratch)))
