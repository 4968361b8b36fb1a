"""A line of typed text."""

from kivy.properties import NumericProperty
from kivy.uix.textinput import TextInput

from companion.ui import theme


class Field(TextInput):
    longest = NumericProperty(60)

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        printable = "".join(filter(str.isprintable, substring))
        super().insert_text(printable[: max(0, self.longest - len(self.text))], from_undo)


theme.load_layout(__file__)
