"""Bring the French catalogue of rulings and messages up to date with the source, and compile it.

    python -m tools.catalogues

Run it after adding a message, translate what it lists in the `.po` file, and run it again.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "companion"
FRENCH = PACKAGE / "words/locale/fr/LC_MESSAGES/companion.po"


def messages_in_source() -> Catalog:
    """Every message outside the screens, which have a catalogue of their own."""
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        if not path.is_relative_to(PACKAGE / "ui"):
            for found in extract_from_file("python", path, {"_": None, "later": None, "ngettext": (1, 2)}):
                template.add(found[1])
    return template


def french() -> Catalog:
    with FRENCH.open("rb") as file:
        return read_po(file)


def main() -> int:
    catalogue = french()
    catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with FRENCH.open("wb") as file:
        write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)
    with FRENCH.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    missing = [message.id for message in catalogue if not message.string or not all(message.string)]
    for message in missing:
        print(f"not translated: {message}")
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
