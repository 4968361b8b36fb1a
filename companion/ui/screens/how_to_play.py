"""A game's rules, a page at a time, each beside a drawing of a move."""

from dataclasses import replace

from kivy.clock import Clock
from kivy.metrics import sp

from companion.games.interface import Game
from companion.games.pieces import Surface
from companion.ui import theme
from companion.ui.drawing.geometry import extent_of
from companion.ui.drawing.scene import Scene
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets import board  # noqa: F401  The layout uses it.
from companion.ui.widgets.containers import fill
from companion.ui.widgets.rulings import tally
from companion.ui.widgets.text import Text
from companion.words.how_to_play import Example, how_to_play

_TEXT_SIZES = (30, 28, 26, 24, 22, 20)  # In sp. Text that doesn't fit at the last of them scrolls.
_ROUND_HEXAGONS = 0.2  # Cells of felt.


class HowToPlayScreen(TitledPage):
    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell, title=_("How to play"))
        self._surface, self._topics = game.surface, how_to_play(game)
        self._index = 0
        self._refit = Clock.create_trigger(self._fit_text, -1)
        self.ids.scroller.bind(size=self._refit)
        self.step(0)

    def step(self, by: int) -> None:
        """Past the last page, it closes."""
        if self._index + by >= len(self._topics):
            self.shell.back()
            return
        self._index = max(0, self._index + by)
        ids, topic = self.ids, self._topics[self._index]
        example = topic.example
        ids.view.scene = _scene(example, self._surface)
        ids.caption.text = topic.caption
        ids.outcome.show(example.outcome, "right" if example.is_legal else "wrong")
        fill(ids.tally, [tally(example.ruling, example.before.tiles) if example.is_legal else None])
        ids.heading.text = topic.title
        fill(ids.words, (Text(text=paragraph) for paragraph in topic.paragraphs))
        ids.scroller.scroll_y = 1
        ids.count.text = f"{self._index + 1} / {len(self._topics)}"
        ids.earlier.disabled = self._index == 0
        ids.later.text = _("Done") if topic is self._topics[-1] else _("Next")
        self._refit()

    def _fit_text(self, _elapsed: float) -> None:
        """As large as fits without scrolling."""
        scroller, words = self.ids.scroller, self.ids.words
        for size in _TEXT_SIZES:
            for label in words.children:
                label.width, label.font_size = scroller.width - words.padding[2], sp(size)
                label.texture_update()
            if sum(label.height + words.spacing for label in words.children) <= scroller.height:
                return


def _scene(example: Example, surface: Surface) -> Scene:
    scene = Scene.of(surface, example.before).with_move(example.ruling)
    if scene.layout.board:
        return scene
    return replace(scene, frame=extent_of(scene.tiles, surface, _ROUND_HEXAGONS))


theme.load_layout(__file__)
