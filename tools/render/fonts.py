"""The fonts that invented boxes are printed in, split into those trained on and those kept out."""

import subprocess
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from calibration.arrays import Image

# Families from the Debian packages in tools/training/font-packages.txt.
TRAINING_FAMILIES = (
    "Accanthis ADF Std, Andika, Arapey, Averia GWF, B612, B612 Mono, Bebas Neue, Berenis ADF Pro, "
    "BetecknaGS, C059, CMU Bright, CMU Concrete, CMU Sans Serif, CMU Serif, CMU Typewriter Text, Cantarell, "
    "Carlito, Comfortaa, Comic Neue, DejaVu Sans, DejaVu Sans Mono, DejaVu Serif, Dosis, "
    "Dustismo, Fantasque Sans Mono, FreeMono, FreeSans, FreeSerif, Gemunu Libre, Gillius ADF, Go, Go Mono, "
    "Hack, Inconsolata, Inter, JetBrains Mono, Jura, Lato, League Spartan, Lemonada, Liberation Mono, "
    "Liberation Sans, Liberation Serif, Linux Biolinum O, Linux Libertine O, National Park, Nimbus Sans, "
    "Nimbus Sans Narrow, OCR B, OSP-DIN, Old Standard TT, Open Sans, Open Sans Condensed, P052, Play, "
    "Quicksand, Roadgeek 2014 Series C, Roadgeek 2014 Series E, Roboto, Roboto Condensed, Roboto Slab, "
    "Routed Gothic, Switzera ADF, Tiresias Infofont, Tuffy, URW Bookman, URW Gothic, Universalis ADF Std, "
    "Verana, Verana Sans, Vollkorn, Yanone Kaffeesatz, eurofurence, mononoki, osifont"
)
HELD_OUT_FAMILIES = (
    "Allerta, Cabin, Caladea, Charis SIL, Clear Sans, Karla, Manrope, Oxygen-Sans, PT Mono, PT Sans, "
    "PT Serif, Quattrocento, Yrsa"
)

DIGIT_HEIGHT = 48  # Pixels, in every glyph mask.
MASK_SIZE = 144
REGULAR_WEIGHT = 80  # On fontconfig's scale. Nobody prints a tile in a hairline.

Fonts = tuple[tuple[Path, ...], ...]  # The files of each family, so that large families don't dominate.


def training_fonts() -> Fonts:
    return _installed(TRAINING_FAMILIES)


def held_out_fonts() -> Fonts:
    return _installed(HELD_OUT_FAMILIES)


def bundled_fonts() -> Fonts:
    """The fonts that come with Kivy, for tests and samples on a machine with no others."""
    kivy = find_spec("kivy")
    assert kivy and kivy.origin
    folder = Path(kivy.origin).parent / "data" / "fonts"
    return (folder / "Roboto-Bold.ttf", folder / "Roboto-Regular.ttf"), (folder / "DejaVuSans.ttf",)


def pick_font(rng: np.random.Generator, fonts: Fonts) -> Path:
    family = fonts[rng.integers(len(fonts))]
    return family[int(rng.integers(len(family)))]


@lru_cache(maxsize=20_000)
def glyph(font: Path, text: str) -> Image:
    """A grey mask with the text's ink centred in it, at the size where a digit is `DIGIT_HEIGHT` tall."""
    typeface = _sized(font)
    left, top, right, bottom = typeface.getmask(text).getbbox() or (0, 0, 0, 0)
    x, y = typeface.getmask2(text)[1]
    canvas = PillowImage.new("L", (MASK_SIZE, MASK_SIZE))
    origin = ((MASK_SIZE - left - right) // 2 - x, (MASK_SIZE - top - bottom) // 2 - y)
    ImageDraw.Draw(canvas).text(origin, text, fill=255, font=typeface)
    return np.asarray(canvas)


@cache
def _sized(font: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("8")
    return ImageFont.truetype(font, round(100 * DIGIT_HEIGHT / (bottom - top)))


@cache
def _installed(families: str) -> Fonts:
    listing = subprocess.run(
        ["fc-list", "-f", "%{family[0]}\t%{weight}\t%{file}\n", ":slant=0:variable=false:index=0"],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    files: dict[str, list[Path]] = {family: [] for family in families.split(", ")}
    for family, weight, file in sorted(line.split("\t") for line in listing.splitlines()):
        if family in files and file.endswith((".ttf", ".otf")) and float(weight) >= REGULAR_WEIGHT:
            files[family].append(Path(file))
    if missing := [family for family, found in files.items() if not found]:
        raise SystemExit(
            f"Install the packages in tools/training/font-packages.txt for: {', '.join(missing)}"
        )
    return tuple(tuple(found) for found in files.values())
