"""Every screen, in both languages and both orientations."""

import gettext
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.ui.widgets.buttons import PushButton
from companion.words.language import LANGUAGES, set_language
from tools.screens.audit import flaws
from tools.screens.box_tour import boxes
from tools.screens.catalogue import FRENCH, messages_on_screen
from tools.screens.device_tour import camera, grid
from tools.screens.finger import LANDSCAPE, PORTRAIT
from tools.screens.phone_tour import phones
from tools.screens.tour import PARTS, damage, trouble


@pytest.fixture
def printed_board():
    return False


@pytest.mark.parametrize(
    ("part", "language"),
    # The walks with a device are slow, so they take only the language with the longer words.
    [
        (part, code)
        for part in PARTS
        for code in LANGUAGES
        if code == "fr" or part not in (boxes, camera, grid, phones)
    ],
)
def test_no_text_is_clipped_and_no_target_is_small(launch, tmp_path, part, language):
    set_language(language)
    if part is trouble:
        damage(tmp_path / "data")
    finger, sizes, found = launch(), [LANDSCAPE, PORTRAIT], []
    for name in part(finger):
        found += [f"{name} {sizes[0]}: {flaw}" for flaw in flaws(finger)]
        sizes.reverse()
        finger.turn(sizes[0])
        found += [f"{name} {sizes[0]}: {flaw}" for flaw in flaws(finger)]
    assert found == []


def test_the_audit_notices_clipped_text_and_small_targets(finger):
    finger.page.add_widget(PushButton(text="Incomprehensibilities", size_hint=(None, None), size=(40, 40)))
    finger.settle()
    assert {flaw.split(":")[0] for flaw in flaws(finger)} == {"too small to tap", "clipped"}


def test_the_french_catalogue_is_complete_and_compiled():
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    with FRENCH.open("rb") as source, FRENCH.with_suffix(".mo").open("rb") as binary:
        written, compiled = read_po(source), gettext.GNUTranslations(binary)
    messages = [message for message in messages_on_screen() if message.id]
    assert {message.id for message in messages} == {message.id for message in written if message.id}
    for message in messages:
        french = written[message.id].string
        if message.pluralizable:
            assert (compiled.ngettext(*message.id, 1), compiled.ngettext(*message.id, 2)) == french
            assert list(map(fields, french)) == list(map(fields, message.id))
        else:
            assert compiled.gettext(message.id) == french
            assert fields(french) == fields(message.id)


def test_the_language_follows_the_system_until_one_is_chosen(launch, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA")
    set_language(None)
    finger = launch()
    assert "Nouvelle partie" in finger.text()
    finger.tap("Settings", "English", "Sound")
    set_language(None)
    finger = launch()
    assert "New game" in finger.text()
    assert finger.speaker.muted
