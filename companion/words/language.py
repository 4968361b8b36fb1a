"""The players' language, and the gettext catalogues that speak it."""

import gettext
import locale
import os
from contextlib import suppress
from pathlib import Path

LANGUAGES = ("en", "fr")

_chosen: str | None = None


def system_language() -> str:
    """The first of ours that the system asks for, or else English."""
    wanted = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not wanted:
        # Windows sets none of these, and names its locales like `French_France`.
        with suppress(ValueError):
            wanted = locale.getlocale()[0] or ""
    codes = (name[:2].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


def set_language(code: str | None) -> None:
    """Switch every catalogue at once. `None` follows the system."""
    global _chosen
    _chosen = code or system_language()


def language() -> str:
    if _chosen is None:
        set_language(None)
    return _chosen or LANGUAGES[0]


class Catalogue:
    """The messages in `folder/fr/LC_MESSAGES/domain.mo` and its like. The source's own are English."""

    def __init__(self, domain: str, folder: Path) -> None:
        self._translations = {
            code: gettext.translation(domain, folder, [code], fallback=True) for code in LANGUAGES
        }

    def gettext(self, message: str) -> str:
        return self._translations[language()].gettext(message)

    def ngettext(self, one: str, several: str, count: int) -> str:
        return self._translations[language()].ngettext(one, several, abs(count))


def later(message: str) -> str:
    """Mark a message in a table for the catalogue. It is translated when it is looked up."""
    return message


_CATALOGUE = Catalogue("companion", Path(__file__).with_name("locale"))
_ = _CATALOGUE.gettext
ngettext = _CATALOGUE.ngettext
