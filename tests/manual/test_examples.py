"""Every command and example in the manual is run, or checked in part and skipped with the reason."""

import doctest
import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.manual.pages import PAGES, ROOT, blocks, commands, text_of

COMMANDS = [command for page in PAGES for command in commands(page)]

NOT_RUN = {
    r"^(--fullscreen ?|--language \w+ ?)*(demo\b.*)?$": "it opens the app, as tests/ui does",
    r"--port |^grid (selftest|monitor|calibrate)": "it needs a sensor grid, which tests/cli simulates",
    r"^(grid simulate|serve)": "it runs until it is interrupted",
    r"\blauncher\b": "it changes the system's menu",
    r"--starting-tiles|--corners|--profile": "it needs the reader's own photos",
    r"\.\./shared": "users don't have these files",
}


@pytest.fixture(autouse=True)
def in_a_checkout(tmp_path, monkeypatch):
    """With the samples, and the files that the manual gives by name."""
    shutil.copytree(ROOT / "companion/samples", tmp_path / "companion/samples")
    for page in PAGES:
        for title, body in blocks(page, "json"):
            if title:
                (tmp_path / title).write_text(body, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_a_command_does_what_the_manual_says(command):
    line = re.sub(r"^(\w+=\S+ )+|\[(--.*?)\]", r"\2", command.line.replace("tools\\", "tools/"))
    match shlex.split(line):
        case ["python" | "python3" | "py", "tools/run.py", task, *_] if task in _tasks():
            pytest.skip("it installs an environment, as CI does")
        case ["companion", *words] | ["python" | "python3" | "py", "tools/run.py", *words]:
            _check_names(words)
            _run(command, words)
        case ["python" | "python3" | "py", "-m", module, *words] if module.startswith("tools"):
            _check_tool(module, words)
            pytest.skip("it trains, measures or rewrites files: only its module and its options are checked")
        case ["pytest", *words]:
            assert all((ROOT / word).exists() for word in words if word.startswith("tests"))
            pytest.skip("it is part of this suite")
        case _:
            pytest.skip("it installs or runs another program")


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in text_of(page)], ids=lambda p: p.stem)
def test_a_python_session_gives_what_the_manual_shows(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


def test_python_that_is_no_session_runs():
    for page in PAGES:
        for _title, body in blocks(page, "python"):
            exec(compile(body, page, "exec"), {})


def test_the_examples_are_found():
    shown = {command.page.name for command in COMMANDS if command.output}
    assert shown >= {"command-line.md", "hints.md", "demarrage.md"}
    assert any(command.page.name == "README.md" and " score " in command.line for command in COMMANDS)


def _tasks():
    return re.findall(r"python3 tools/run\.py ([a-z-]+)", text_of(ROOT / "tools/run.py"))


def _check_names(words):
    """Each subcommand and option exists."""
    command, words = main, iter(words)
    for word in words:
        if word.startswith("-") and word != "--help":
            options = {name: option for option in command.params for name in option.opts}
            if not options[word.partition("=")[0]].is_flag and "=" not in word:
                next(words, None)
        elif isinstance(command, click.Group) and word.islower() and word != "--help":
            command = command.get_command(click.Context(command), word)
            assert command, f"there is no command {word}"


def _run(command, words):
    if not command.in_a_block:
        return
    for pattern, reason in NOT_RUN.items():
        if re.search(pattern, " ".join(words)):
            pytest.skip(f"{reason}: only its names are checked")
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    if command.output:
        assert result.stdout == command.output


def _check_tool(module, words):
    """Without importing it: some need PyTorch."""
    source = Path(find_spec(module).origin)
    text = text_of(source.with_name("__main__.py") if source.stem == "__init__" else source)
    assert [word for word in words if word.startswith("--") and f'"{word}' not in text] == []
