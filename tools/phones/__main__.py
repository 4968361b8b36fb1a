"""Photograph every page in both languages, upright and sideways, and list anything clipped or too small.

python -m tools.phones FOLDER
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.words.language import LANGUAGES
from tools.phones.browser import SIDEWAYS, UPRIGHT, chromium
from tools.phones.tour import PARTS, flaws


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    found = 0
    with chromium() as browser, TemporaryDirectory() as temporary:
        for language, part in product(LANGUAGES, PARTS):
            for name, phone in part(browser, language, Path(temporary)):
                ways = {"wide": None} if "projector" in name else {"sideways": SIDEWAYS, "upright": UPRIGHT}
                for way, size in ways.items():
                    if size:
                        phone.turn(size)
                    for flaw in flaws(phone):
                        found += 1
                        click.echo(f"{language}-{way}/{name}: {flaw}")
                    phone.page.screenshot(path=folder / f"{language}-{way}" / f"{name}.png")
    sys.exit(bool(found))


main()
