"""A box's colours, to look at and to correct."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from calibration.lattice.palette import NamedColour, Palette
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.drawing.paints import SIDE_PAINTS, Paint, side_paint
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.containers import ControlGrid, fill, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.pieces import PaintKey, RedrawnWidget
from companion.words import colour_text

Edited = Callable[[Palette], object]


class PaletteView(RedrawnWidget):
    def __init__(self, palette: Palette | None, **properties: object) -> None:
        super().__init__(**properties)
        self._colours = palette.colours if palette else ()

    def draw(self) -> None:
        step = min(self.height, self.width / max(1, len(self._colours)), dp(64))
        for index, colour in enumerate(self._colours):
            centre = self.center_x + (index - (len(self._colours) - 1) / 2) * step, self.center_y
            strokes.disc(centre, 0.46 * step, theme.MUTED)
            strokes.disc(centre, 0.46 * step - dp(1), _fill_of(colour))


def swatch_keys(shell: Shell, palette: Palette, edited: Edited) -> Widget:
    """Each colour as the camera saw it, over its name. A tap corrects it."""
    keys = (
        PaintKey(
            Paint(_fill_of(colour), theme.INK, ""),
            colour_text(colour.name),
            partial(_ask_which_colour, shell, palette, colour.name, edited),
        )
        for colour in palette.colours
    )
    return holding(ControlGrid(cols=4, line=dp(68)), *keys)


def _fill_of(colour: NamedColour) -> theme.Rgba:
    red, green, blue = colour.rgb
    return red / 255, green / 255, blue / 255, 1


def _ask_which_colour(shell: Shell, palette: Palette, name: str, edited: Edited) -> None:
    def choose(other: str) -> None:
        if other not in palette.names:
            edited(palette.renamed(name, other))
        elif other != name:
            _ask_whether_one_colour(shell, palette, name, other, edited)

    grid = ControlGrid(cols=6, line=dp(72))
    dialog = shell.ask(
        _("Which colour is this?"),
        [PaletteView(Palette((palette.named(name),)), size_hint_y=None, height=dp(56)), grid],
        Answer(_("Cancel")),
        Answer(_("Not in my box"), lambda: edited(palette.without(name))),
    )
    names = dict.fromkeys((*SIDE_PAINTS, *palette.names))
    fill(
        grid,
        (
            PaintKey(
                side_paint(other), colour_text(other), partial(dialog.close_then, partial(choose, other))
            )
            for other in names
        ),
    )


def _ask_whether_one_colour(shell: Shell, palette: Palette, name: str, other: str, edited: Edited) -> None:
    both = Palette((palette.named(name), palette.named(other)))
    shell.ask(
        _("Are these the same colour?"),
        [PaletteView(both, size_hint_y=None, height=dp(56))],
        Answer(_("Cancel")),
        Answer(_("No, swap their names"), lambda: edited(palette.swapped(name, other))),
        Answer(_("Yes, the same"), lambda: edited(palette.merged(name, other)), "primary"),
    )
