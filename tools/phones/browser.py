"""A phone's browser. It can reach loopback and nothing else."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Error, Locator, sync_playwright

from companion.words.language import _, speaking

UPRIGHT, SIDEWAYS, PROJECTOR = (375, 667), (667, 375), (1280, 720)

_PATIENCE = 60.0  # Seconds.
_LOADED = "document.readyState === 'complete'"
# Browsers trust 127.0.0.1 as they do HTTPS. Under this name they treat it as any address on a home network.
_NAME = "table.test"
_FLAGS = (
    f"--host-resolver-rules=MAP {_NAME} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
)

Until = Callable[[Callable[[], object]], None]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def _sleep_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


class Phone:
    """Labels are given in English. `until` does the waiting, which for the app means running its frames."""

    def __init__(
        self,
        browser: Browser,
        address: str,
        language: str = "en",
        size: tuple[int, int] = UPRIGHT,
        until: Until = _sleep_until,
        script: str = "",
    ) -> None:
        self.language, self._until = language, until
        self.address = address.replace("127.0.0.1", _NAME)
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=1 if size == PROJECTOR else 2,
            is_mobile=size != PROJECTOR,
            has_touch=True,
            locale=language,
        )
        self.context.add_init_script(script)
        self.page = self.context.new_page()
        self.errors: list[str] = []
        self.requested: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda said: self._note_violation(said.text))
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.goto(self.address)

    def close(self) -> None:
        self.context.close()

    def turn(self, size: tuple[int, int]) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def text(self, selector: str = "body") -> str:
        shown: str = self.page.evaluate("(s) => document.querySelector(s)?.innerText || ''", selector)
        return " ".join(shown.split())

    def totals(self) -> list[int]:
        return [int(text.replace("−", "-")) for text in self.page.locator(".total").all_inner_texts()]

    def until(self, condition: Callable[[], object]) -> None:
        def holds() -> object:
            try:
                return condition()
            except Error:
                return False  # The page is being replaced by another.

        try:
            self._until(holds)
        except TimeoutError as error:
            raise TimeoutError(f"the phone still shows: {self.text()} {self.errors}") from error

    def see(self, label: str, selector: str = "body") -> None:
        self.until(lambda: " ".join(self.words(label).split()) in self.text(selector))
        # Text shows before the page's scripts have arrived.
        self.until(lambda: self.page.evaluate(_LOADED))

    def words(self, label: str) -> str:
        with speaking(self.language):
            return _(label)

    def button(self, label: str) -> Locator:
        """As a screen reader would find it."""
        name = self.words(label)
        return self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first

    def tap(self, label: str) -> None:
        self.until(lambda: self.button(label).count() and self.is_idle())
        self.button(label).tap()

    def is_idle(self) -> bool:
        """Whether the page has loaded, and has no command or photo under way."""
        busy = "document.querySelector('[aria-busy=true], #shoot:disabled')"
        return bool(self.page.evaluate(f"{_LOADED} && !{busy}"))

    def open_camera(self, label: str | None = None) -> Callable[[Path], None]:
        """Tap the big button, or another. Call what it returns with the photo that is then taken."""
        self.until(self.is_idle)
        with self.page.expect_file_chooser() as opening:
            (self.button(label) if label else self.page.locator("#shoot")).tap()
        return opening.value.set_files

    def shoot(self, photo: Path, label: str | None = None) -> None:
        self.open_camera(label)(photo)
        self.until(lambda: self.page.evaluate("!document.getElementById('photo').files.length"))
        self.until(self.is_idle)

    def _note_violation(self, text: str) -> None:
        if "Content Security Policy" in text:
            self.errors.append(text)
