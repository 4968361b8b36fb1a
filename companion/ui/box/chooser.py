"""Which box the players have: a saved one, or a new one from a picture, painted, or the app's own."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.metrics import dp, sp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from calibration.profile import Profile
from companion.games.interface import Game
from companion.games.pieces import Layout
from companion.inputs.box.saved import Box
from companion.ui import theme
from companion.ui.box.box_names import NameButton, ask_for_name, box_title, size_text
from companion.ui.box.confirmed import Confirmed, ConfirmedPhoto
from companion.ui.box.photos import confirm_photo
from companion.ui.box.saving import saved_boxes, try_saving
from companion.ui.box.swatches import PaletteView
from companion.ui.drawing.scene import Scene
from companion.ui.entry.board_draft import BoardDraft
from companion.ui.language import _, ngettext
from companion.ui.screens.board_editor import BoardEditorScreen
from companion.ui.screens.files import choose_photo
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.buttons import Action, Pressable
from companion.ui.widgets.choices import heading
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.icon import Icon
from companion.ui.widgets.text import Text, dotted
from companion.words.language import later

if TYPE_CHECKING:
    from calibration.pictures import PhotoBytes
    from companion.ui.camera.calibration import Calibrated

Chosen = Callable[[Box, Confirmed], object]


class PictureCard(Pressable):
    text = StringProperty()
    detail = StringProperty()
    picture_width = NumericProperty(dp(94))

    def __init__(self, picture: Widget, **properties: object) -> None:
        super().__init__(**properties)
        self.ids.picture.add_widget(picture)


class BoxCard(BoxLayout):
    """A saved box, and beside it the button of its menu."""


class BoxesScreen(TitledPage):
    """`input_name` is that of the game about to start, if one is. It says where a picture comes from."""

    def __init__(self, shell: Shell, game: Game, chosen: Chosen, input_name: str = "") -> None:
        title = _("Which board do you have?") if game.layout.board else _("Which box do you have?")
        super().__init__(shell, title=title)
        self._game, self._chosen, self._input = game, chosen, input_name
        self._boxes = saved_boxes(shell, game)
        self._subject = (
            later("The empty board, whole and well lit. You check what was found.")
            if game.layout.board
            else later("A few tiles that touch, with every colour of the box.")
        )

    def shown(self) -> None:
        fill(self.ids.body, self._cards())

    def _cards(self) -> Iterator[Widget]:
        game, saved, chosen = self._game, self._boxes.all(), self._boxes.chosen()
        if game.layout.board and not chosen:
            yield Text(
                text=_(
                    "A tile counts double on a square of its own colour, so the app needs to know your board."
                )
            )
        yield from (self._saved_card(box, box == chosen) for box in saved)
        if saved:
            yield heading(_("Another box"))
        card = partial(PictureCard, size_hint_y=None, height=sp(140))
        yield card(
            _icon("photo"),
            text=_("Photograph it"),
            detail=_(self._subject),
            tone="plain" if saved else "accent",
            action=self._photograph,
        )
        if not game.layout.board:
            return
        yield card(
            _icon("edit"),
            text=_("Paint it"),
            detail=_("Set its size, and tap its coloured squares."),
            action=self._paint,
        )
        if not any(map(self._boxes.is_printed, saved)):
            printed = Box(Profile().with_board(game.layout.board))
            yield card(
                box_picture(game, printed),
                text=_("The app's own board"),
                detail=_("The one from “Print a box”. A bought box has other squares."),
                action=partial(self._choose, printed),
            )

    def _saved_card(self, box: Box, chosen: bool) -> Widget:
        card = BoxCard()
        card.ids.menu.action = partial(self._offer_changes, box)
        card.ids.choice.add_widget(
            PictureCard(
                box_picture(self._game, box),
                picture_width=dp(94 if box.profile.board else 220),
                text=box_title(self._boxes, box),
                detail=dotted(box_detail(box), _("the one you play with") if chosen else ""),
                selected=chosen,
                action=partial(self._choose, box),
            )
        )
        return card

    def _choose(self, box: Box) -> None:
        try_saving(self.shell, partial(self._boxes.choose, box))
        self._leave(box, None)

    def _leave(self, box: Box, confirmed: Confirmed) -> None:
        if self.shell.page is self:
            self.shell.back()
        self._chosen(box, confirmed)

    def _photograph(self) -> None:
        if self._input == "photos":
            self._from_a_file()
        elif self._input == "camera":
            self._from_a_camera()
        else:
            ways = [
                ("phone", _("From a phone"), self._from_a_phone),
                ("camera", _("With the camera"), self._from_a_camera),
                ("photo", _("From a photo"), self._from_a_file),
            ]
            self.shell.offer(_("Photograph it"), ways)

    def _from_a_file(self) -> None:
        choose_photo(self.shell, self._confirm)

    def _from_a_phone(self) -> None:
        from companion.ui.phones.photo_request import PhotoRequestScreen

        self.shell.open(PhotoRequestScreen(self.shell, self._game, self._subject, self._confirm))

    def _confirm(self, photo: "Path | PhotoBytes") -> None:
        confirm_photo(self.shell, self._game, None, photo, self._photographed)

    def _from_a_camera(self) -> None:
        # Imported here, OpenCV is loaded only for players who use a camera.
        from companion.ui.camera.set_up import photograph_box

        photograph_box(self.shell, self._game, self._photographed, to_play=self._input == "camera")

    def _photographed(self, confirmed: "ConfirmedPhoto | Calibrated") -> None:
        self.shell.return_to(self)
        self._leave(confirmed.box, confirmed)

    def _paint(self, box: Box | None = None) -> None:
        name = NameButton(self.shell, (box and box.profile.name) or self._boxes.free_name())

        def save(layout: Layout) -> None:
            painted = self._boxes.repainted(box or Box(Profile()), layout.board, name.text)
            self._choose(painted)

        draft = BoardDraft(box.profile.board if box else self._game.layout.board)
        if box is None:
            draft.wipe()
        scene = Scene(self._game.surface, Layout(draft.board))
        self.shell.open(BoardEditorScreen(self.shell, self._game, scene, save, name))

    def _offer_changes(self, box: Box) -> None:
        choices: list[tuple[str, str, Action]] = [
            (
                "edit",
                _("Rename"),
                partial(ask_for_name, self.shell, box.profile.name, partial(self._rename, box)),
            ),
            ("delete", _("Delete this box"), partial(self._ask_to_forget, box)),
        ]
        if box.profile.board:
            choices.insert(1, ("board", _("Edit the board"), partial(self._paint, box)))
        self.shell.offer(box_title(self._boxes, box), choices)

    def _rename(self, box: Box, name: str) -> None:
        try_saving(self.shell, partial(self._boxes.rename, box, name))
        self.shown()

    def _ask_to_forget(self, box: Box) -> None:
        def forget() -> None:
            try_saving(self.shell, partial(self._boxes.forget, box))
            self.shown()

        self.shell.ask(
            _("Delete “{name}”?").format(name=box_title(self._boxes, box)),
            [_("What the app has learnt about this box is deleted. Saved games stay as they are.")],
            Answer(_("Cancel")),
            Answer(_("Delete"), forget, "danger"),
        )


def with_a_board(
    shell: Shell, game: Game, then: Callable[[Layout, Confirmed], object], input_name: str = ""
) -> None:
    """Go on with the chosen box's board. If the game needs one and there is none yet, ask first."""

    def go_on(box: Box, confirmed: Confirmed) -> None:
        then(Layout(box.profile.board, game.layout.start), confirmed)

    if not (game.layout.board and game.learns_layout):
        then(game.layout, None)
    elif box := saved_boxes(shell, game).chosen():
        go_on(box, None)
    else:
        shell.open(BoxesScreen(shell, game, go_on, input_name))


def box_picture(game: Game, box: Box, **properties: object) -> Widget:
    if box.profile.board:
        return BoardView(scene=Scene(game.surface, Layout(box.profile.board)), movable=False, **properties)
    return PaletteView(box.profile.palette, **properties)


def box_detail(box: Box) -> str:
    if box.profile.board:
        return size_text(box.profile.board)
    count = len(box.profile.palette.colours) if box.profile.palette else 0
    return ngettext("{count} colour", "{count} colours", count).format(count=count) if count else ""


def _icon(name: str) -> Widget:
    return Icon(name=name, font_size=dp(64), color=theme.FELT)


theme.load_layout(__file__)
