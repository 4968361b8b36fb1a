"""Bring the French catalogue of the screens up to date with the source, and compile it.

    python -m tools.screens.catalogue

Run it after adding a message, translate what it lists in the `.po` file, and run it again.
"""

import sys

from babel.messages.catalog import Catalog

from tools.catalogues import PACKAGE, messages_in, refresh

FRENCH = PACKAGE / "ui/locale/fr/LC_MESSAGES/companion_ui.po"


def messages_on_screen() -> Catalog:
    return messages_in(sorted(path for path in (PACKAGE / "ui").rglob("*") if path.suffix in (".py", ".kv")))


if __name__ == "__main__":
    sys.exit(refresh(FRENCH, messages_on_screen()))
