import cv2
import numpy as np
import pytest

from companion.vision.faces import FACES
from companion.vision.glyph_matching import glyph_spectra, likeness
from companion.vision.squares.face_templates import FaceTemplates


def printed(text, degrees=0, ground=(60, 160, 40), ink=(0, 0, 0)):
    tile = np.full((128, 128, 3), ground, np.uint8)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, 2.8, 6)
    cv2.putText(tile, text, (64 - width // 2, 60 + height // 2), cv2.FONT_HERSHEY_DUPLEX, 2.8, ink, 6)
    turned = cv2.warpAffine(
        tile, cv2.getRotationMatrix2D((64, 64), degrees, 1), (128, 128), borderValue=ground
    )
    return glyph_spectra(cv2.resize(turned, (32, 32), interpolation=cv2.INTER_AREA)[None])


@pytest.mark.parametrize("degrees", [0, 33, 90, 200])
def test_a_print_is_like_itself_at_any_angle_and_in_any_colour(degrees):
    other = printed("7", degrees, ground=(30, 30, 200), ink=(255, 255, 255))
    assert likeness(printed("7"), other) > 0.95 > likeness(printed("1"), other)


def test_a_known_face_gains_from_a_match_and_loses_from_a_mismatch():
    templates = FaceTemplates()
    for degrees in (0, 50, 100):
        templates.learn(printed("1", degrees)[0], "1")
    one, seven = (templates.weights(printed(face, 140))[0] for face in "17")
    assert one[FACES.index("1")] > 3
    assert seven[FACES.index("1")] < 0.2
    assert seven[FACES.index("7")] == 1


def test_templates_never_choose_between_a_six_and_a_nine():
    templates = FaceTemplates()
    templates.learn(printed("9")[0], "9")
    weights = templates.weights(printed("9", 180))[0]
    assert weights[FACES.index("6")] == weights[FACES.index("9")] > 1
