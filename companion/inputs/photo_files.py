"""Decodes each photo of a game with no more detail than its tiles need."""

from collections.abc import Callable

from calibration.arrays import Image
from calibration.errors import CalibrationError, Trouble
from calibration.pictures import USUAL_DETAIL, AnyPhoto, load_picture, longer_side
from companion.games.questions import Advice
from companion.observation import Observation

# A board that is small in the picture may not even be found.
_CURED_BY_DETAIL = (Trouble.TOO_FAR, Trouble.NO_BOARD, Trouble.NO_STARTING_TILES)


class PhotoFiles:
    def __init__(self) -> None:
        self.detail = USUAL_DETAIL

    def observe(self, path: AnyPhoto, see: Callable[[Image], Observation]) -> Observation:
        """A large photo is read again, with twice the detail, if its tiles are small."""
        picture = load_picture(path, self.detail)
        try:
            observation = see(picture)
            if Advice.MOVE_CLOSER not in observation.advice or not self._has_more(path, picture):
                return observation
        except CalibrationError as error:
            if error.trouble not in _CURED_BY_DETAIL or not self._has_more(path, picture):
                raise
        self.detail *= 2
        try:
            return self.observe(path, see)
        except CalibrationError:
            self.detail //= 2  # Or a photo of something else would slow down all the others.
            raise

    @staticmethod
    def _has_more(path: AnyPhoto, picture: Image) -> bool:
        return longer_side(path) > int(max(picture.shape))
