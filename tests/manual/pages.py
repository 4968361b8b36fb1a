"""The manual's pages, and the examples in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_FENCE = re.compile(r"^( *)```(\w*)(.*)\n((?s:.*?))^\1```$", re.MULTILINE)
# In a sentence, a table or a block with no language, only these are taken for commands.
_OURS = re.compile(r"companion( |$)|pytest |(python3?|py) (-m |\S+\.py)")


@dataclass(frozen=True)
class Command:
    page: Path
    line: str
    output: str = ""  # As the page shows it.
    in_a_block: bool = True  # In a sentence or a table, it may be a pattern: `companion read PHOTO`.

    def __str__(self) -> str:
        return f"{self.page.stem}: {self.line}"


def text_of(page: Path) -> str:
    return page.read_text(encoding="utf-8")


def prose_of(page: Path) -> str:
    return _FENCE.sub("", text_of(page))


def blocks(page: Path, *languages: str) -> Iterator[tuple[str, str]]:
    """Each one's title, if it has one, and its text."""
    for indent, language, rest, body in _FENCE.findall(text_of(page)):
        if language in languages:
            yield "".join(re.findall('title="(.*)"', rest)), re.sub(f"(?m)^{indent}", "", body)


def commands(page: Path) -> Iterator[Command]:
    for _title, body in blocks(page, "console"):
        for line, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
            yield Command(page, line, output)
    for _title, body in blocks(page, "sh", "bash", "shell", "powershell", "bat"):
        yield from (Command(page, line) for line in _lines(body))
    for _title, body in blocks(page, ""):
        yield from (Command(page, line) for line in _lines(body) if _OURS.match(line))
    for span in dict.fromkeys(re.findall("`([^`]+)`", prose_of(page))):
        if _OURS.match(span) and " " in span:
            yield Command(page, " ".join(span.split()), in_a_block=False)


def _lines(body: str) -> list[str]:
    lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in body.replace("\\\n", "").splitlines())
    return list(filter(None, lines))
