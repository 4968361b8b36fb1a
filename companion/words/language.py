"""The players' language, and the gettext catalogues that speak it."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = ("en", "fr")

_chosen: str | None = None
_system: str | None = None
_override: ContextVar[str | None] = ContextVar("language", default=None)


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
    global _chosen, _system
    _chosen, _system = code, system_language()


def chosen_language() -> str | None:
    """Unless the players have left it to the system."""
    return _chosen


def language() -> str:
    if _system is None:
        set_language(None)
    return _override.get() or _chosen or _system or LANGUAGES[0]


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For this thread alone, such as one that answers a phone."""
    token = _override.set(code)
    try:
        yield
    finally:
        _override.reset(token)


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
