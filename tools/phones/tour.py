"""A walk through every page. Each part yields a name and a phone whenever there is something to look at."""

from collections.abc import Iterator
from pathlib import Path

import cv2
from playwright.sync_api import Browser

from calibration.pictures import encode_jpeg, load_picture
from companion.samples import sample_photos
from tools.phones.browser import PROJECTOR, Phone
from tools.phones.terminal import Served

Tour = Iterator[tuple[str, Phone]]

_TEAMS = {"en": "Foxes,Owls", "fr": "Renards,Hiboux"}
_CLASS = {"en": "Foxes,Owls,Badgers,Hedgehogs", "fr": "Renards,Hiboux,Blaireaux,Hérissons"}

# Whatever is wider than the window, too small to tap, or has no name for a screen reader.
_FLAWS = """() => [...document.querySelectorAll("body *")].flatMap((node) => {
    const box = node.getBoundingClientRect(), name = node.outerHTML.slice(0, 90);
    if (!box.width || node.closest("svg *, .unseen")) return [];
    const isControl = node.matches("button, a, input, select");
    const label = node.ariaLabel || node.alt || node.labels?.[0]?.innerText || node.innerText;
    return [
        box.right > innerWidth + 1 && `outside the window: ${name}`,
        isControl && Math.min(box.width, box.height) < 47 && `too small to tap: ${name}`,
        isControl && node.scrollWidth > node.clientWidth + 1 && `clipped: ${name}`,
        (isControl || node.matches("img, svg")) && !label?.trim() && `no name: ${name}`,
        node.matches("img") && !node.naturalWidth && `not loaded: ${name}`,
    ].filter(Boolean);
})"""


def flaws(phone: Phone) -> list[str]:
    # One script waits and looks, since a live page can gain a picture between two.
    script = f"() => [...document.images].every((image) => image.complete) && ({_FLAWS})()"
    found: list[str] = []

    def looked() -> bool:
        result = phone.page.evaluate(script)
        found[:] = result or []
        return result is not False

    phone.until(looked)
    return [*found, *phone.errors]


def blurred(photo: Path, folder: Path) -> Path:
    path = folder / f"blurred-{photo.name}"
    path.write_bytes(encode_jpeg(cv2.GaussianBlur(load_picture(photo), (0, 0), 4)))
    return path


def squares(browser: Browser, language: str, folder: Path) -> Tour:
    photos = sample_photos("algorix")
    with Served("algorix", "--players", _TEAMS[language], "--clock", "bank=15:00") as served:
        phone = Phone(browser, served.address, language)
        watcher = Phone(browser, served.watchers_address, language)
        projector = Phone(browser, served.watchers_address, language, PROJECTOR)
        yield "first", phone
        phone.shoot(photos[0])
        yield "board", phone
        phone.tap("That's right")
        phone.shoot(photos[1])
        yield "legal", phone
        phone.shoot(blurred(photos[2], folder))
        yield "retake", phone
        phone.shoot(photos[2], "Take it again")
        phone.shoot(photos[3])
        yield "illegal", phone
        phone.tap("Dispute")
        phone.see("What was read")
        yield "dispute", phone
        phone.button("Correct the reading").scroll_into_view_if_needed()
        yield "correction", phone
        phone.tap("Uphold the ruling")
        phone.see("Uphold the ruling", "#last")
        phone.shoot(photos[4])
        phone.shoot(photos[6])
        phone.until(lambda: phone.text("#question"))
        yield "question", phone
        phone.button("Show the table again").scroll_into_view_if_needed()
        yield "tools", phone
        for name, page in (("watcher", watcher), ("projector", projector)):
            page.until(lambda page=page: page.totals() == phone.totals())  # type: ignore[misc]
            yield name, page
        phone.context.set_offline(True)
        phone.see("No connection to the table. Trying again…")
        yield "offline", phone
        phone.context.set_offline(False)
        phone.tap("Sheet")
        phone.see("Score sheet")
        yield "sheet", phone
        phone.tap("Back to the table")
        phone.tap("End the game")
        phone.see("Tiles left on the racks")
        yield "end", phone
        phone.tap("End the game")
        phone.see("End of the game")
        yield "result", phone
        for page in (phone, watcher, projector):
            page.close()


def hexagons(browser: Browser, language: str, _folder: Path) -> Tour:
    photos = sample_photos("hexaminos")
    with Served("hexaminos", "--players", _CLASS[language], "--clock", "turn=2:00") as served:
        phone = Phone(browser, served.address, language)
        phone.shoot(photos[0])
        yield "colours", phone
        phone.tap("That's right")
        for photo in photos[1:]:
            phone.shoot(photo)
        yield "hexagons", phone
        projector = Phone(browser, served.watchers_address, language, PROJECTOR)
        projector.see(":", ".clock")
        yield "hexagons-projector", projector
        phone.tap("Dispute")
        phone.see("What was read")
        yield "hexagons-dispute", phone
        phone.button("Correct the reading").scroll_into_view_if_needed()
        yield "hexagons-correction", phone
        for page in (phone, projector):
            page.close()


PARTS = (squares, hexagons)
