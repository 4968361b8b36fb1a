"""The manual's commands are run where a test can run them. Of every one, the names are checked."""

import doctest
import re
import shlex
import shutil
import tomllib
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.manual.pages import PAGES, ROOT, Command, blocks, commands, text_of

COMMANDS = [command for page in PAGES for command in commands(page)]
PROJECT = tomllib.loads(text_of(ROOT / "pyproject.toml"))
TASKS = re.findall(r"python3 tools/run\.py ([a-z-]+)", text_of(ROOT / "tools/run.py"))

NOT_RUN = (
    r"^(--fullscreen ?|--language \w+ ?)*(demo\b.*)?$",  # It opens the app, as tests/ui does.
    r"--port |^grid (selftest|monitor|calibrate)",  # It needs a sensor grid, which tests/cli simulates.
    r"^(grid simulate|serve)",  # It runs until it is interrupted.
    r"\blauncher\b",  # It changes the system's menu.
    r"--starting-tiles|--corners|--profile",  # It needs the reader's own photos.
)


def words_of(command: Command) -> list[str]:
    """With no variables set before it, no brackets round its options, and no folder before its program."""
    line = re.sub(r"^(\w+=\S+ )+|\[(--.*?)\]", r"\2", command.line.replace("tools\\", "tools/"))
    return shlex.split(re.sub(r"^~/\S+/bin/", "", line))


def kind_of(command: Command) -> tuple[str, list[str]]:
    """Which program it starts, and the arguments."""
    match words_of(command):
        case ["python" | "python3" | "py", "tools/run.py", task, *words] if task in TASKS:
            return "task", [task, *words]
        case ["companion", *words] | ["python" | "python3" | "py", "tools/run.py", *words]:
            return "companion", words
        case ["python" | "python3" | "py", "-m", module, *words] if module.startswith("tools"):
            return "tool", [module, *words]
        case ["pytest", *words]:
            return "pytest", words
        case words:
            return "other", words


def can_be_run(command: Command) -> bool:
    arguments = " ".join(kind_of(command)[1])
    return command.in_a_block and not any(re.search(pattern, arguments) for pattern in NOT_RUN)


def each(kind, chosen=lambda _command: True):
    found = [command for command in COMMANDS if kind_of(command)[0] == kind and chosen(command)]
    assert found, f"the manual has no {kind} command"
    cases = [pytest.param(command, kind_of(command)[1], id=str(command)) for command in found]
    return pytest.mark.parametrize(("command", "words"), cases)


@pytest.fixture
def in_a_checkout(tmp_path, monkeypatch):
    """With the samples, and the files that the manual gives by name."""
    shutil.copytree(ROOT / "companion/samples", tmp_path / "companion/samples")
    for page in PAGES:
        for title, body in blocks(page, "json"):
            if title:
                (tmp_path / title).write_text(body, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


@each("companion", can_be_run)
def test_a_command_does_what_the_manual_says(command, words, in_a_checkout):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    if command.output:
        assert result.stdout == command.output


@each("companion")
def test_a_command_names_subcommands_and_options_that_exist(command, words):
    reached, words = main, iter(words)
    for word in words:
        if word.startswith("-") and word != "--help":
            options = {name: option for option in reached.params for name in option.opts}
            if not options[word.partition("=")[0]].is_flag and "=" not in word:
                next(words, None)
        elif isinstance(reached, click.Group) and word.islower() and word != "--help":
            reached = reached.get_command(click.Context(reached), word)
            assert reached, f"there is no command {word}"


@each("task")
def test_a_task_is_one_that_the_runner_handles(command, words):
    task, *arguments = words
    case = re.search(rf'case \["{task}"(, \*\w+)?\]', text_of(ROOT / "tools/run.py"))
    assert case
    assert case[1] or not arguments, "it takes no arguments"


@each("tool")
def test_a_tool_names_a_module_and_options_that_exist(command, words):
    """Without importing it: some need PyTorch."""
    module, *arguments = words
    source = Path(find_spec(module).origin)
    text = text_of(source.with_name("__main__.py") if source.stem == "__init__" else source)
    assert [word for word in arguments if word.startswith("--") and f'"{word}"' not in text] == []


@each("pytest")
def test_a_pytest_command_names_tests_and_markers_that_exist(command, words):
    assert [word for word in words if word.startswith("tests") and not (ROOT / word).exists()] == []
    if "-m" in words:
        markers = PROJECT["tool"]["pytest"]["ini_options"]["markers"]
        assert words[words.index("-m") + 1] in {marker.partition(":")[0] for marker in markers}


@each("other")
def test_another_program_is_a_known_one_and_is_given_what_the_project_has(command, words):
    assert [word for word in words if word.startswith("tools/") and not (ROOT / word).exists()] == []
    match [word for word in words if word not in ("sudo", "xargs")]:
        case ["apt-get", "install", *packages]:
            if "libgl1" in packages:
                advice = re.search(r'apt-get install ([^"]+)"', text_of(ROOT / "companion/cli/group.py"))
                assert set(advice[1].split()) <= set(packages)
        case ["pip", "install", requirement] | ["pip", "install", "--prefer-binary", requirement]:
            extras = re.fullmatch(r"\.(?:\[(.+)\])?", requirement)[1]
            assert not extras or set(extras.split(",")) <= set(PROJECT["project"]["optional-dependencies"])
        case ["cp", source, _]:
            name = Path(source).name
            assert (
                any(ROOT.glob(f"firmware_bridge/**/{name}")) or Path(name).stem == PROJECT["project"]["name"]
            )
        case ["python3", "-m", "venv", folder]:
            assert f"{folder}/bin/pip " in text_of(command.page)
        case ["mkdir", "-p", folder]:
            assert f" {folder}/" in text_of(command.page)
        case _:
            pytest.fail("this program is not one that the manual is known to use")


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in text_of(page)], ids=lambda p: p.stem)
def test_a_python_session_gives_what_the_manual_shows(page, in_a_checkout):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


def test_python_that_is_no_session_runs(in_a_checkout):
    for page in PAGES:
        for _title, body in blocks(page, "python"):
            exec(compile(body, page, "exec"), {})


def test_the_examples_are_found():
    shown = {command.page.name for command in COMMANDS if command.output and can_be_run(command)}
    assert shown >= {"command-line.md", "hints.md", "demarrage.md"}
    assert any(command.page.name == "README.md" and " score " in command.line for command in COMMANDS)
