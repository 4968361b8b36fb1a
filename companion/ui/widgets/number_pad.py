"""A whole number, typed on the screen."""

from functools import partial

from kivy.metrics import sp
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.ui import theme
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import fill
from companion.words.summaries import signed

_MOST_DIGITS = 4


class NumberPad(BoxLayout):
    value = NumericProperty(0)
    shown = StringProperty("0")
    line = NumericProperty("56dp")  # A key's height.
    typed = BooleanProperty(False)
    signed = BooleanProperty(True)

    def on_kv_post(self, _root: object) -> None:
        digits = [
            PushButton(text=digit, largest=sp(26), action=partial(self._type, digit))
            for digit in "1234567890"
        ]
        erase, negate = (
            PushButton(icon="erase", action=self._erase),
            PushButton(text="±", keys="-", largest=sp(26), action=self._negate) if self.signed else None,
        )
        fill(self.ids.keypad, (*digits[:5], erase, *digits[5:], negate))
        self.reset(self.value)

    def reset(self, value: int) -> None:
        self._negative = value < 0
        self._show(abs(value))

    def _type(self, digit: str) -> None:
        self.typed = True
        self._show(int(f"{abs(self.value)}{digit}".lstrip("0")[:_MOST_DIGITS] or 0))

    def _erase(self) -> None:
        self._show(abs(self.value) // 10)

    def _negate(self) -> None:
        self._negative = not self._negative
        self._show(abs(self.value))

    def _show(self, amount: int) -> None:
        self.value = -amount if self._negative else amount
        self.shown = "−" if self._negative and not amount else (signed if self.signed else str)(self.value)


theme.load_layout(__file__)
