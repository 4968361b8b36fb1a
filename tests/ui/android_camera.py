"""Fakes of android.hardware.Camera and of the display, after their reference pages."""

from types import SimpleNamespace
from unittest.mock import MagicMock


def camera_with(*sizes):
    """As in Camera.setParameters, a preview size that it lacks throws."""
    camera = MagicMock()
    parameters = camera.getParameters.return_value
    parameters.getSupportedPreviewSizes.return_value.toArray.return_value = [
        SimpleNamespace(width=width, height=height) for width, height in sizes
    ]

    def set_parameters(_parameters):
        if parameters.setPreviewSize.call_args.args not in sizes:
            raise RuntimeError("setParameters failed")

    camera.setParameters.side_effect = set_parameters
    return camera


def window_manager(rotation):
    """Display.getRotation is 0 to 3: the quarter turns that the device has been given, anticlockwise."""
    return SimpleNamespace(getDefaultDisplay=lambda: SimpleNamespace(getRotation=rotation))
