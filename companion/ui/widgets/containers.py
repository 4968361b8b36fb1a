"""Containers."""

from collections.abc import Iterable

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from companion.ui import theme


class RoundedBox(BoxLayout):
    """A rounded, filled box."""

    fill = ColorProperty(theme.CARD)


class Card(RoundedBox):
    """A panel as tall as what it holds."""


class Column(BoxLayout):
    """As tall as what it holds."""


class ControlRow(BoxLayout):
    """One finger high."""


class SidePane(BoxLayout):
    """The controls beside a board, or under it on an upright screen."""

    portrait = BooleanProperty(False)
    tall = NumericProperty("400dp")  # When it is underneath.


class Flow(StackLayout):
    """Small things side by side, on as many lines as they need."""


class ControlGrid(GridLayout):
    """Equal columns of rows that are `line` high."""

    line = NumericProperty(theme.TARGET)


class ProgressLine(Widget):
    progress = NumericProperty(0)  # From 0 to 1.


class Scroller(ScrollView):
    """It scrolls only while there is more than fits, so that taps on a short list are never delayed."""


def fill(container: Widget, children: Iterable[Widget | None]) -> None:
    """Replace what a container holds."""
    wanted = [child for child in children if child is not None]
    container.clear_widgets()
    for child in wanted:
        container.add_widget(child)


def holding(container: Widget, *children: Widget | None) -> Widget:
    """Add to what its layout has put there."""
    for child in children:
        if child is not None:
            container.add_widget(child)
    return container


theme.load_layout(__file__)
