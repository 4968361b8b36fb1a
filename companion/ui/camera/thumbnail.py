"""What the camera sees during the game, small."""

from kivy.graphics import Color, Rectangle

from companion.inputs.sources.frames import Frame, FramePreview
from companion.ui import theme
from companion.ui.camera.camera_view import CameraView
from companion.ui.drawing import strokes

_SIDE = 320  # Pixels, at least.
_EVERY = 0.25  # Seconds.


class LiveThumbnail(CameraView):
    _shown_at: float | None = None

    def follow(self, frame: Frame | None) -> None:
        if frame is None:
            self._shown_at = None
            self.show(None)
        elif self._shown_at is None or frame.time >= self._shown_at + _EVERY:
            # Skipping pixels costs the screen's thread the same for any camera.
            step, self._shown_at = max(1, max(frame.image.shape) // _SIDE), frame.time
            self.show(FramePreview.of(frame.image[::step, ::step]))

    def draw(self) -> None:
        Color(*theme.DEEP_FELT)
        Rectangle(pos=self.pos, size=self.size)
        strokes.icon("camera", self.center, self.height / 2, theme.FELT)
        super().draw()
