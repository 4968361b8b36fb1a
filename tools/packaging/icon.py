"""Draw the app's icon again: a hexagon and a square tile on felt.

python -m tools.packaging.icon
"""

from pathlib import Path

from PIL import Image, ImageDraw

from companion.ui import ICON

_CANVAS = 1728  # Pixels. Pillow draws without smoothing, so it is drawn large and reduced.
_ICON_SIDE, _LAYER_SIDE = 256, 432
_SAFE_SHARE = 0.62  # Of a layer. An Android launcher may crop the rest.
_FELT, _PAPER, _SHADED_PAPER = "#1D5A4F", "#FFFCF5", "#DDD0B4"
_AMBER, _SHADED_AMBER, _INK, _TEAL = "#F7B733", "#C48A14", "#22303A", "#15756A"


def save_android_layers(folder: Path) -> None:
    side = round(_LAYER_SIDE * _SAFE_SHARE)
    foreground = Image.new("RGBA", (_LAYER_SIDE, _LAYER_SIDE))
    foreground.paste(
        _tiles().resize((side, side), Image.Resampling.LANCZOS), ((_LAYER_SIDE - side) // 2,) * 2
    )
    foreground.save(folder / "foreground.png")
    Image.new("RGB", foreground.size, _FELT).save(folder / "background.png")


def _icon() -> Image.Image:
    image = Image.new("RGBA", (_CANVAS, _CANVAS))
    ImageDraw.Draw(image).rounded_rectangle(_at(2, 2, 98, 98), _at(20)[0], _FELT)
    return Image.alpha_composite(image, _tiles()).resize((_ICON_SIDE, _ICON_SIDE), Image.Resampling.LANCZOS)


def _tiles() -> Image.Image:
    image = Image.new("RGBA", (_CANVAS, _CANVAS))
    draw = ImageDraw.Draw(image)
    for drop, colour in ((3, _SHADED_PAPER), (0, _PAPER)):
        x, y, radius = _at(62, 36 + drop, 27)
        draw.regular_polygon((x, y, radius), 6, 30, colour)
    _stroke(draw, _TEAL, 53, 35, 61, 43, 74, 27)
    for drop, colour in ((3, _SHADED_AMBER), (0, _AMBER)):
        draw.rounded_rectangle(_at(14, 44 + drop, 53, 83 + drop), _at(6)[0], colour)
    _stroke(draw, _INK, 26, 56, 41, 71)
    _stroke(draw, _INK, 26, 71, 41, 56)
    return image


def _stroke(draw: ImageDraw.ImageDraw, colour: str, *path: float) -> None:
    points, (width,) = _at(*path), _at(5.5)
    draw.line(points, colour, width)
    for point in zip(points[::2], points[1::2], strict=True):
        draw.circle(point, width / 2, colour)


def _at(*hundredths: float) -> list[int]:
    return [round(value * _CANVAS / 100) for value in hundredths]


if __name__ == "__main__":
    _icon().save(ICON, optimize=True)
