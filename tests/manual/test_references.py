"""What the manual points at is there: pages, headings, pictures and the app's own labels."""

import re

import pytest
from babel.messages.pofile import read_po

from companion.cli import main
from tests.manual.pages import PAGES, ROOT, prose_of


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def messages():
    for path in (ROOT / "companion").rglob("*.po"):
        with path.open("rb") as file:
            yield from (message for message in read_po(file) if not message.pluralizable)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.parametrize(("name", "side"), [("demarrage", "string"), ("playing", "id"), ("camera", "id")])
def test_what_is_in_bold_is_a_label_of_the_app(name, side):
    labels = {" ".join(re.sub(r"\s*: \{\w+\}$", "", getattr(m, side)).split()) for m in messages()}
    in_bold = {
        " ".join(words.split())
        for words in re.findall(r"\*\*([^*]+)\*\*", prose_of(ROOT / f"docs/{name}.md"))
    }
    assert in_bold
    assert in_bold - labels == set()


def test_every_command_is_in_the_reference():
    reference = prose_of(ROOT / "docs/command-line.md")
    assert [name for name in main.list_commands(None) if f"`companion {name}" not in reference] == []
