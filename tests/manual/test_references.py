"""What the manual points at is there: pages, headings, pictures and the app's own labels."""

import re

import pytest
from babel.messages.pofile import read_po

from companion.cli import main
from tests.manual.pages import PAGES, ROOT, prose_of, text_of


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


@pytest.mark.parametrize(("name", "side"), [("demarrage", "string"), ("guide", "id"), ("app", "id")])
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_page_cites_the_folder_that_users_lack(page):
    assert not re.search(r"\.\.[/\\]shared|\bshared/", text_of(page))


def test_every_page_is_listed_in_the_readme_and_every_picture_is_shown():
    readme, manual = text_of(ROOT / "README.md"), "".join(map(text_of, PAGES))
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    assert [path.name for path in ROOT.glob("docs/*/*") if f"/{path.name})" not in manual] == []


def test_the_architecture_names_files_that_exist():
    named = re.findall(r"`([\w/-]+/[\w.-]*)`", prose_of(ROOT / "docs/architecture.md"))
    in_the_source = [name for name in named if not name.startswith("build/")]
    assert in_the_source
    assert [n for n in in_the_source if not ((ROOT / n).exists() or (ROOT / "companion" / n).exists())] == []


def test_every_benchmark_has_its_command_among_the_figures():
    figures = text_of(ROOT / "docs/figures.md")
    names = [path.stem for path in ROOT.glob("tools/benchmarks/[!_]*.py")]
    assert [name for name in names if not re.search(rf"tools\.benchmarks\.{name}\b", figures)] == []
