"""The app's own gettext domain. It switches language together with the rulings' words."""

from pathlib import Path

from companion.words.language import Catalogue

_CATALOGUE = Catalogue("companion_ui", Path(__file__).with_name("locale"))
_ = _CATALOGUE.gettext
ngettext = _CATALOGUE.ngettext
