import cv2
import numpy as np

from companion.vision.hexagons.digit_templates import DigitTemplates, digit_windows


def printed(digit, shift=0):
    crop = np.full((128, 128, 3), (60, 160, 40), np.uint8)
    cv2.putText(crop, digit, (38 + 4 * shift, 92), cv2.FONT_HERSHEY_DUPLEX, 2.6, (0, 0, 0), 6)
    return digit_windows(cv2.resize(crop, (32, 32), interpolation=cv2.INTER_AREA)[None], np.zeros(1))


def having_seen(digit):
    templates = DigitTemplates()
    for shift in (0, 2, -2):
        templates.learn(printed(digit, shift)[0], digit)
    return templates


def test_a_known_digit_gains_from_a_match_though_off_centre_and_loses_from_a_mismatch():
    three, eight = (having_seen("3").digit_weights(printed(digit, -1), True)[0] for digit in "38")
    assert three[3] > 3
    assert eight[3] < 0.2
    assert eight[8] == 1


def test_a_six_is_told_from_a_nine_only_if_it_is_surely_upright():
    templates = having_seen("9")
    sure, unsure = (templates.digit_weights(printed("9"), upright)[0] for upright in (True, False))
    assert sure[9] > 3 * sure[6]
    assert unsure[9] == unsure[6]
