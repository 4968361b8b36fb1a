"""The saved games, newest first."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp

from companion.games.registry import GAMES
from companion.match.selection import EVERY_GAME, Selection
from companion.match.store import Arrival, Summary
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.exports import offer_exports
from companion.ui.game_labels import players_of, title_of
from companion.ui.language import _, ngettext
from companion.ui.players.filters import Filters
from companion.ui.screens.files import choose_game
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.table import saved_table
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.buttons import Action, ListItem, PushButton
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.empty import Empty
from companion.ui.widgets.text import dotted
from companion.words.records import arrival_text, moment_text


class HistoryScreen(TitledPage):
    def __init__(self, shell: Shell, selection: Selection = EVERY_GAME, unfinished: bool = False) -> None:
        super().__init__(shell, title=_("Games to resume") if unfinished else _("History"))
        self._unfinished, self.filters = unfinished, Filters(shell, selection, self.shown, by_player=True)
        if not unfinished:
            self.add_widget(self.filters, index=1)
        for icon, text, action in (
            ("import", _("Import"), self._browse),
            ("backup", _("Backup"), self._offer_backup),
        ):
            self.bar.add_widget(
                PushButton(icon=icon, text=text, size_hint_x=None, width=dp(164), action=action)
            )

    def shown(self) -> None:
        store, selection = self.shell.store, self.filters.selection
        games = Batches(
            map(self._row, store.unfinished() if self._unfinished else store.summaries(selection)),
            per_frame=7,
        )
        nothing = (
            _("No games yet. Each one is saved here as you play.")
            if selection == EVERY_GAME
            else _("No game matches.")
        )
        fill(self.ids.body, [Empty(icon="history", text=nothing) if games.empty else games])

    def _offer_backup(self) -> None:
        from companion.ui.backups import offer_backups

        offer_backups(self.shell, self.filters.selection, self.shown)

    def _row(self, summary: Summary) -> ListItem:
        moves = ngettext("{count} move", "{count} moves", summary.moves).format(count=summary.moves)
        return ListItem(
            icon="flag" if summary.over else "play",
            text=players_of(self.shell.store, summary),
            detail=dotted(self._title(summary), moves, _("finished") if summary.over else _("unfinished")),
            action=partial(self._offer, summary),
        )

    def _offer(self, summary: Summary) -> None:
        shell = self.shell

        def match() -> MatchView:
            return shell.store.open(summary.id, shell.now)

        choices: list[tuple[str, str, Action]] = [
            ("history", _("Replay"), lambda: shell.open(ReplayScreen(shell, match()))),
            ("export", _("Export"), lambda: offer_exports(shell, match())),
            ("delete", _("Delete"), partial(self._confirm_deleting, summary)),
        ]
        if summary.game in GAMES:
            icon, text = ("flag", _("See the result")) if summary.over else ("play", _("Resume"))
            choices.insert(0, (icon, text, lambda: shell.open(saved_table(shell, summary.id))))
        shell.offer(self._title(summary), choices)

    def _confirm_deleting(self, summary: Summary) -> None:
        def delete() -> None:
            self.shell.store.delete(summary.id)
            self.shown()

        body = [self._title(summary), _("Its moves and photos will be gone for good.")]
        self.shell.ask(
            _("Delete this game?"), body, Answer(_("Cancel")), Answer(_("Delete"), delete, "danger")
        )

    def _browse(self) -> None:
        choose_game(self.shell, self._import)

    def _import(self, path: Path) -> None:
        from companion.formats.moves_in import MovesFile

        file = MovesFile(path)
        arrival = self.shell.store.take_in(file.play())
        self.shown()
        if arrival is not Arrival.ADDED:
            self.shell.tell(_("Import"), arrival_text(arrival))
        elif file.caveat:
            self.shell.tell(_("Import"), file.caveat)

    def _title(self, summary: Summary) -> str:
        return dotted(title_of(self.shell.store, summary), moment_text(summary.started))


theme.load_layout(__file__)
