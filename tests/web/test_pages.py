"""Real Chromium, at a phone's size, against `companion serve`."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image

import companion
from companion.formats.moves_in import load_match
from companion.match.clock import ClockKind, TimeControl
from companion.samples import sample_folder, sample_photos
from companion.words.language import LANGUAGES, set_language
from tools.phones.browser import PROJECTOR, SIDEWAYS, UPRIGHT, Phone
from tools.phones.terminal import Served
from tools.phones.tour import PARTS, blurred, flaws

# As the Web Speech API has it: a voice is local or remote, and `speak` takes an utterance that names one.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [{ lang: "en-US", localService: false }, { lang: "en-GB", localService: true }];
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (utterance) => said.push([utterance.voice.lang, utterance.text]);
"""
# Whether the big button is disabled, at each request that follows a photo's reply.
BUTTON_AFTER_A_PHOTO = """
window.disabled = [];
const send = window.fetch;
let sent = false;
window.fetch = (address, options) => {
  if (sent && !document.getElementById("photo").files.length) {
    disabled.push(document.getElementById("shoot").disabled);
  }
  sent ||= address === "photo";
  return send(address, options);
};
"""


@pytest.fixture
def open_page(browser):
    """An error in a script, or a request to anywhere else, fails the test."""
    opened = []

    def open_at(address, **options):
        opened.append(Phone(browser, address, **options))
        return opened[-1]

    yield open_at
    for phone in opened:
        phone.close()
        assert phone.errors == []
        assert [url for url in phone.requested if not url.startswith((phone.address, "blob:", "data:"))] == []


def agree(pages, totals):
    for page in pages:
        page.until(lambda page=page: page.totals() == list(totals))


@pytest.mark.parametrize(("game", "language"), [("algorix", "en"), ("hexaminos", "fr")])
def test_a_whole_game_on_two_phones_with_a_watcher(open_page, tmp_path, game, language):
    photos, truth = sample_photos(game), load_match(sample_folder(game).with_suffix(".json"))
    after = [(0, 0), *(entry.after.totals for entry in truth.entries)]
    illegal = next(entry.index + 1 for entry in truth.entries if entry.verdict == "illegal")
    with Served(game, "--players", "Fox,Owl", "--clock", "stopwatch") as served:
        fox, owl = open_page(served.address, language=language), open_page(served.address, language=language)
        pages = fox, owl, open_page(served.watchers_address, language=language, size=PROJECTOR)
        fox.shoot(photos[0])
        owl.tap("That's right")
        fox.shoot(photos[1])
        agree(pages, after[1])
        assert f"+{truth.entries[0].score}" in fox.text("#last")

        owl.shoot(blurred(photos[2], tmp_path))
        fox.see("Take the photo again")
        owl.shoot(photos[2], "Take it again")
        agree(pages, after[2])

        # One phone sleeps through two turns, and the other's photo waits for the network.
        owl.context.set_offline(True)
        take = fox.open_camera()
        fox.context.set_offline(True)
        take(photos[3])
        fox.see("The photo will be sent when the network is back.")
        owl.see("No connection to the table. Trying again…")
        fox.context.set_offline(False)
        fox.until(lambda: fox.is_idle() and len(served.score()["moves"]) == 3)
        for photo in photos[4 : illegal + 1]:
            fox.shoot(photo)
        owl.context.set_offline(False)
        take_back = "Take this hexagon back." if game == "hexaminos" else "Take these tiles back."
        owl.see(take_back)

        owl.tap("Dispute")
        owl.see("What was read")
        assert flaws(owl) == []
        assert owl.page.locator("figure img").count() == 2
        owl.tap("Let it stand")
        fox.see("Let it stand", "#last")
        assert sum(fox.totals()) >= sum(after[illegal])
        fox.tap("Undo")
        fox.see(take_back)

        # Nobody photographs the last move but one, so the last photo asks which came first.
        for photo in (*photos[illegal + 1 : -2], photos[-1]):
            fox.shoot(photo)
        owl.until(lambda: owl.text("#question"))
        owl.tap("Keep as shown" if tuple(fox.totals()) == truth.totals else "The other order")
        agree(pages, truth.totals)

        fox.tap("End the game")
        fox.see("End the game?")
        fox.tap("End the game")
        for page in pages:
            page.see("End of the game")
        output = served.score()
    assert [move["score"] for move in output["moves"]] == [entry.score for entry in truth.entries]
    assert [move["questions"] for move in output["moves"]] == [[]] * len(truth.entries)


def test_the_button_stops_the_clock_and_opens_the_rear_camera(open_page, host):
    table = host(clock=TimeControl(ClockKind.STOPWATCH))
    table.play(0)
    phone = open_page(table.address)
    table.wait(65)
    phone.see("1:05")
    phone.open_camera()
    phone.see("The clock is stopped for a photo. Start it again")
    assert not table.match.clock.running
    assert phone.page.locator("#photo").get_attribute("capture") == "environment"
    phone.page.locator("#photo").dispatch_event("cancel")
    phone.until(lambda: table.match.clock.running)


def test_a_reply_that_is_lost_ends_one_turn(open_page, table):
    table.play(0)
    phone, sent = open_page(table.address), []

    def lose_the_reply(route):
        sent.append(route.request)
        if len(sent) > 1:
            route.continue_()
        else:
            route.fetch(url=f"{table.address}photo")
            route.abort()

    phone.page.route("**/photo", lose_the_reply)
    phone.shoot(sample_photos("algorix")[1])
    assert (len(sent), table.scores, phone.text("#error")) == (2, [(0, 5)], "")


def test_the_button_takes_no_second_photo_until_it_knows_the_next_turn(open_page, table):
    table.play(0)
    phone = open_page(table.address, script=BUTTON_AFTER_A_PHOTO)
    phone.shoot(sample_photos("algorix")[1])
    assert phone.page.evaluate("disabled[0]") is True


def test_a_page_that_lost_a_script_on_the_way_says_so_and_loads_again(open_page, table):
    table.play(0)
    phone = open_page(table.address)
    phone.page.route("**/live.js", lambda route: route.abort(), times=1)
    phone.page.reload()
    phone.see("This page has not loaded in full, and may be out of date.")
    assert flaws(phone) == []
    phone.tap("Load it again")
    phone.until(lambda: phone.is_idle() and not phone.page.locator("#unloaded").count())
    phone.shoot(sample_photos("algorix")[1])
    assert table.scores == [(0, 5)]


def test_a_photo_is_shrunk_and_loses_its_location_before_it_leaves_the_phone(open_page, table, tmp_path):
    table.play(0)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Rue des Lilas"
    upright = Image.open(sample_photos("algorix")[1])
    large = upright.resize((4032, 4032 * upright.height // upright.width)).rotate(90, expand=True)
    large.save(tmp_path / "IMG_0001.JPG", exif=exif)
    received, take = [], table.table.phone.take
    table.table.phone.take = lambda photo, *how: received.append(photo) or take(photo, *how)
    open_page(table.address).shoot(tmp_path / "IMG_0001.JPG")
    sent = Image.open(BytesIO(received[0].data))
    assert (sent.width > sent.height, 1900 <= sent.width <= 2000, dict(sent.getexif())) == (True, True, {})
    assert table.scores == [(0, 5)]


def test_a_file_that_the_browser_cannot_open_gets_the_tables_own_reason(open_page, table, tmp_path):
    (tmp_path / "notes.jpg").write_text("notes")
    phone = open_page(table.address)
    phone.shoot(tmp_path / "notes.jpg")
    phone.see("not a picture")


def test_a_square_is_corrected_with_one_tap(open_page, table):
    table.shoot(0)
    phone = open_page(table.address)
    phone.until(lambda: phone.text("#announcement"))
    phone.page.locator('[data-command="photo paint 5 7"]').tap()
    phone.until(lambda: table.status.unconfirmed.profile.board[7][5] == "r")


def test_a_dispute_that_another_phone_has_outdated_does_nothing(open_page, table):
    table.play(1)
    phone = open_page(table.address)
    phone.tap("Dispute")
    phone.see("What was read")
    table.command("undo")
    table.command("pass")
    phone.tap("Rewind to before this move")
    phone.see("The table has changed meanwhile")
    assert table.match.entries[0].line.disputes == ()


def test_the_watcher_speaks_each_move_once_and_only_with_a_local_voice(open_page, host):
    table = host(players=("Fox", "Owl"))
    table.play(1)
    watcher = open_page(table.watchers_address, script=VOICES)
    watcher.until(lambda: watcher.text("#announcement"))
    assert watcher.page.evaluate("said") == []
    watcher.tap("Speak the moves")
    table.shoot(2)
    watcher.see("3 + 4 = 7")
    assert watcher.page.evaluate("said") == [
        ["en-GB", "Fox: 1 plus 1 equals 2. 5 points. Owl to play."],
        ["en-GB", "Owl: 3 plus 4 equals 7. 15 points. Fox to play."],
    ]
    french = open_page(table.watchers_address, script=VOICES, language="fr")
    french.tap("Speak the moves")
    french.see("This browser has no voice of its own for this language.")


def test_a_page_speaks_the_phones_language_unless_one_was_chosen(open_page, table):
    phone = open_page(table.address, language="fr")
    phone.see("Photograph the table")
    set_language("en")
    assert "Photograph the table" in table.page(**{"Accept-Language": "fr"})
    phone.page.reload()
    phone.tap("Français")
    phone.see("Photograph the table")
    assert phone.page.locator("html").get_attribute("lang") == "fr"


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_too_small_or_unnamed(browser, tmp_path, part, language):
    found = []
    for name, phone in part(browser, language, tmp_path):
        for size in (PROJECTOR,) if "projector" in name else (SIDEWAYS, (320, 568), UPRIGHT):
            phone.turn(size)
            found += [f"{name} {size}: {flaw}" for flaw in flaws(phone)]
    assert found == []


def test_the_audit_notices_flaws(open_page, table):
    phone = open_page(table.address)
    phone.page.evaluate(
        """() => Object.assign(document.body.appendChild(document.createElement("button")).style,
            { minHeight: 0, height: "20px", width: "900px" })"""
    )
    assert {flaw.split(":")[0] for flaw in flaws(phone)} == {
        "outside the window",
        "too small to tap",
        "no name",
    }


def test_the_pages_have_the_apps_colours():
    package = Path(companion.__file__).parent
    theme = dict(re.findall(r'^(\w+) = rgba\("(#\w+)"\)', (package / "ui/theme.py").read_text("utf-8"), re.M))
    page = re.findall(
        r"--([\w-]+): (#\w+)", (package / "web/static/page.css").read_text("utf-8").split("}")[0]
    )
    assert len(page) > 10
    assert [(name, theme[name.upper().replace("-", "_")]) for name, _ in page] == page
