"""The app as the phones' table. Where a page's own behaviour doesn't matter, plain requests stand for it."""

from functools import partial

import cv2
import numpy as np
import pytest

from companion.formats.moves_in import load_match
from companion.games.registry import GAMES
from companion.samples import sample_folder, sample_photos
from companion.ui.box.saving import saved_boxes
from companion.ui.screens.check import CheckScreen
from companion.ui.screens.results import ResultsScreen
from companion.ui.screens.table import TableScreen
from companion.web.addresses import Role
from tools.phones.browser import PROJECTOR, Phone
from tools.phones.terminal import fetch, post
from tools.phones.tour import blurred
from tools.screens.moves import play
from tools.screens.phone_tour import meanwhile, scan, send

PHOTOS = sample_photos("algorix")
SHARING = "Sharing on the local network"


@pytest.fixture
def printed_board():
    return False


def start(finger, *options):
    finger.tap("ALGORIX", "Phone", *options, "Start")
    finger.until(lambda: getattr(finger.page, "address", ""))
    return scan(finger)


def command(finger, address, words):
    revision = fetch(f"{address}state").json["revision"]
    return meanwhile(finger, partial(post, f"{address}command", command=words, revision=revision))


def is_served(address):
    try:
        return fetch(address).status == 200
    except ConnectionError:
        return False


def test_a_whole_game_from_a_phone_that_scanned_the_screen(finger, browser, tmp_path):
    truth = load_match(sample_folder("algorix").with_suffix(".json"))
    start(finger, "Options", "Clock", "Stopwatch")

    def scanned():
        finger.tick()
        return cv2.QRCodeDetectorAruco().detectAndDecode(np.array(finger.photograph()))[0]

    phone = Phone(browser, scanned(), until=finger.until)
    finger.until(lambda: "1 connected" in finger.text())
    finger.tap("To watch")
    watcher = Phone(browser, scanned(), size=PROJECTOR, until=finger.until)
    phone.shoot(PHOTOS[0])
    table = finger.page
    assert isinstance(table, TableScreen)
    phone.tap("That's right")
    phone.until(lambda: not phone.button("That's right").count())
    phone.see("Draw your tiles, then start the clock")
    assert not table.match.clock.running
    phone.tap("Draw your tiles, then start the clock")
    phone.until(lambda: table.match.clock.running)
    finger.wait(8)
    take = phone.open_camera()
    finger.until(lambda: "Waiting for the photo…" in finger.text())
    finger.wait(20)
    take(PHOTOS[1])
    phone.see("1 + 1 = 2")
    assert (round(table.match.clock.times.used[0]), "1 + 1 = 2" in finger.text()) == (8, True)

    phone.shoot(blurred(PHOTOS[2], tmp_path))
    assert "Take the photo again" in finger.text()
    phone.shoot(PHOTOS[2], "Take it again")
    phone.shoot(PHOTOS[3])
    phone.see("Take these tiles back.")
    phone.tap("Dispute")
    phone.until(lambda: phone.page.evaluate("[...document.images].filter((i) => i.naturalWidth).length") == 2)
    phone.tap("Uphold the ruling")
    phone.see("Uphold the ruling", "#last")

    phone.context.set_offline(True)
    finger.tap("Undo", "Undo", "Pass", "Pass")
    phone.context.set_offline(False)
    phone.see("Pass", "#last")
    phone.shoot(PHOTOS[4])
    phone.shoot(PHOTOS[6])
    phone.until(lambda: phone.text("#question"))
    finger.tap("Keep as shown" if table.match.totals == truth.totals else "The other order")
    for page in (phone, watcher):
        page.until(lambda page=page: tuple(page.totals()) == truth.totals and not page.text("#question"))

    finger.tap("More", "End the game", "Finish the game")
    assert isinstance(finger.page, ResultsScreen)
    watcher.see("End of the game")
    finger.until(lambda: not finger.shell.serving)
    assert not is_served(phone.address.replace("table.test", "127.0.0.1"))
    assert phone.errors + watcher.errors == []
    assert saved_boxes(finger.shell, GAMES["algorix"]).chosen()
    phone.close()
    watcher.close()


def test_the_server_is_off_until_asked_for_says_that_it_is_on_and_stops_with_the_table(finger):
    finger.tap("ALGORIX", "Start", "The app's own board")
    assert (finger.page.sharing.server, finger.shell.serving) == (None, "")
    finger.tap("More", "Share the scoreboard")
    address = scan(finger)
    assert "To play" not in finger.text()
    finger.tap("back")
    play(finger, "F8 across 1+1=2")
    finger.tap("Sheet")
    finger.tick()
    assert fetch(f"{address}score").json["totals"]["Player 1"] == 5
    assert SHARING in finger.shell.serving
    finger.tap("back", "More", "Share the scoreboard", "Stop sharing")
    assert (is_served(address), finger.shell.serving) == (False, "")
    finger.tap("More", "Share the scoreboard")
    again = scan(finger)
    assert (is_served(again), is_served(address)) == (True, False)
    finger.tap("back", "Home")
    assert (is_served(again), finger.shell.serving) == (False, "")


def test_the_box_is_confirmed_once_and_a_resumed_game_goes_on_under_a_new_secret(launch):
    finger = launch()
    address = start(finger)
    send(finger, address, PHOTOS[0])
    finger.tap("Check what was found", "That's right")
    send(finger, address, PHOTOS[1])
    finger = launch()
    assert not is_served(address)
    finger.tap("Resume")
    finger.until(lambda: getattr(finger.page, "address", ""))
    again = scan(finger)
    assert again != address
    assert b"as it lies now" in fetch(again).body
    send(finger, again, PHOTOS[1])
    assert isinstance(finger.page, TableScreen)
    assert "Check what was found" not in finger.text()
    assert send(finger, again, PHOTOS[2]).json["totals"] == {"Player 1": 5, "Player 2": 15}


def test_a_phones_change_closes_a_screen_that_was_about_the_old_sheet(finger):
    address = start(finger)
    for photo in PHOTOS[:2]:
        send(finger, address, photo)
    finger.tap("Dispute")
    command(finger, address, "undo")
    assert isinstance(finger.page, TableScreen)
    assert finger.page.match.entries == []


def test_the_game_goes_on_by_touch_and_then_by_phone(finger):
    address = start(finger)
    finger.tap("back")
    finger.tap_cell("F8")
    assert not finger.page.drafting, "nobody has said which board it is"
    send(finger, address, PHOTOS[0])
    command(finger, address, "photo confirm")
    finger.until(lambda: finger.page.sharing.phone.status.first_photos == 2)
    play(finger, "F8 across 1+1=2")
    send(finger, address, PHOTOS[2])
    assert finger.page.match.totals[1] == 15
    finger.tap("More", "Change how moves are entered", "Touch")
    assert send(finger, address, PHOTOS[4]).status == command(finger, address, "undo").status == 409
    assert len(finger.page.match.entries) == 2


def test_leaving_phones_before_any_photo_asks_for_the_board_and_frees_the_clocks(finger):
    start(finger, "Options", "Clock", "Stopwatch")
    finger.tap("back", "Go!", "More", "Change how moves are entered", "Touch", "The app's own board")
    assert finger.page.match.clock.running


def test_the_likely_causes_are_given_when_no_phone_comes(finger):
    finger.bench.network = ["127.0.0.1", "127.0.0.2"]
    address = start(finger)
    assert "firewall" not in finger.text()
    finger.wait(25)
    assert all(cause in finger.text() for cause in ("another network", "guest", "firewall"))
    finger.bench.network = ["127.0.0.1"]
    finger.tap("Try another network")
    assert scan(finger).split("/")[-2] == address.split("/")[-2]
    assert is_served(finger.page.hosting.server.address(Role.WATCHER))


def test_a_board_is_checked_from_a_phone_as_often_as_it_is_photographed(finger, browser, tmp_path):
    finger.tap("Check a board", "ALGORIX", "From a phone")
    phone = Phone(browser, address := scan(finger), until=finger.until)
    (tmp_path / "broken.jpg").write_text("no picture")
    phone.shoot(tmp_path / "broken.jpg")
    phone.see("Not a picture")
    for photo, verdict in ((PHOTOS[3], "1 of 3 is wrong"), (PHOTOS[4], "Everything is right")):
        phone.shoot(photo)
        finger.until(lambda verdict=verdict: verdict in finger.text())
        phone.see("Sent.")
    assert phone.errors == []
    phone.close()
    finger.tap("back", "back")
    assert not is_served(address)


def test_a_board_is_checked_with_the_live_camera(finger):
    finger.bench.webcam.aim_at(PHOTOS[3])
    finger.tap("Check a board", "ALGORIX", "With the camera")
    finger.finish_work()
    finger.tap("Camera 1")
    finger.live_until(lambda: not finger.button("Shoot").disabled)
    finger.tap("Shoot")
    finger.until(lambda: isinstance(finger.page, CheckScreen))
    assert "1 of 3 is wrong" in finger.text()
    finger.until(lambda: not finger.bench.webcam.in_use)


def test_a_box_is_added_from_a_phone(finger):
    finger.tap("ALGORIX", "Start", "Photograph it", "From a phone")
    address = scan(finger)
    send(finger, address, PHOTOS[0])
    finger.tap("Another photo")
    send(finger, address, PHOTOS[0])
    finger.tap("That's right")
    assert isinstance(finger.page, TableScreen)
    assert (
        saved_boxes(finger.shell, GAMES["algorix"]).chosen().profile.board == finger.page.match.layout.board
    )
    assert not is_served(address)
