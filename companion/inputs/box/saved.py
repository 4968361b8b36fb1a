"""The boxes that the players have confirmed, and which one they play with. It needs no OpenCV."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from calibration.board_matching import Board, same_squares, size_of
from calibration.profile import Profile, UserLabel
from calibration.profile_store import ProfileStore, new_key
from companion.games.interface import Game
from companion.match.store import Store
from companion.match.view import MatchView
from companion.words.language import _

if TYPE_CHECKING:
    from companion.inputs.camera import Camera


@dataclass(frozen=True)
class Box:
    profile: Profile
    key: str = field(default_factory=new_key)


class SavedBoxes:
    """Those of one game. Use it on the store's thread. A change may raise `OSError` or `StoreError`."""

    def __init__(self, game: Game, profiles: ProfileStore, settings: Store) -> None:
        self.game = game
        self._profiles, self._settings = profiles, settings
        self._setting = f"box.{game.name}"

    def all(self) -> list[Box]:
        """The chosen one first, then by name."""
        chosen = self._settings.setting(self._setting)
        boxes = (Box(profile, key) for key, profile in self._profiles.profiles().items())
        suited = (box for box in boxes if self._suits(box.profile))
        return sorted(suited, key=lambda box: (box.key != chosen, box.profile.name.casefold()))

    def chosen(self) -> Box | None:
        """The default for a new game. A board becomes the default only when the players say so."""
        first = next(iter(self.all()), None)
        if first and first.profile.board and first.key != self._settings.setting(self._setting):
            return None
        return first

    def box_of(self, match: MatchView) -> Box | None:
        """The one that has this match's board, or with no board the chosen one."""
        return self.with_squares(match.layout.board)

    def with_squares(self, board: Board) -> Box | None:
        return next((box for box in self.all() if same_squares(box.profile.board, board)), None)

    def is_printed(self, box: Box) -> bool:
        """Whether it is the board that this program prints."""
        return bool(box.profile.board) and same_squares(box.profile.board, self.game.layout.board)

    def repainted(self, box: Box, board: Board, name: str) -> Box:
        """The printed board stays as it is, so a change to it makes a new box."""
        profile = replace(box.profile.with_board(board), name=name)
        return (
            Box(profile)
            if self.is_printed(box) and not self.is_printed(Box(profile))
            else Box(profile, box.key)
        )

    def choose(self, box: Box) -> None:
        """Save it, and make it the default."""
        self._profiles.save(box.key, box.profile)
        self._settings.set_setting(self._setting, box.key)

    def rename(self, box: Box, name: str) -> None:
        self._profiles.update(box.key, lambda profile: replace(profile, name=name))

    def forget(self, box: Box) -> None:
        """Saved games have their own copy of the board, and keep it."""
        self._profiles.delete(box.key)

    def free_name(self) -> str:
        taken = {box.profile.name.casefold() for box in self.all()}
        names = (_("My box {number}").format(number=n) if n > 1 else _("My box") for n in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def camera(self, profile: Profile, box: Box | None, *, fixed: bool = False) -> "Camera":
        """The `box` keeps what the players teach."""
        from companion.inputs.camera import Camera

        # A first photo has just been compared with the box. A fixed camera's first frame is yet to be.
        profile = profile if fixed else replace(profile, as_read=())
        return Camera(self.game, profile, partial(self._save_labels, box) if box else None)

    def _save_labels(self, box: Box, user_labels: tuple[UserLabel, ...]) -> None:
        self._profiles.update(box.key, partial(replace, lessons=user_labels))

    def _suits(self, profile: Profile) -> bool:
        if not self.game.layout.board:
            return not profile.size
        return bool(profile.board) and self.game.fits_board(*size_of(profile.board))


class UnsavedBoxes(SavedBoxes):
    """For a game that leaves nothing in the data folder, and reads nothing from it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._chosen: Box | None = None

    def all(self) -> list[Box]:
        return [self._chosen] if self._chosen else []

    def chosen(self) -> Box | None:
        return self._chosen

    def choose(self, box: Box) -> None:
        self._chosen = box

    def _save_labels(self, box: Box, user_labels: tuple[UserLabel, ...]) -> None:
        pass
