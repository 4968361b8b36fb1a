"""Every misread report is read as its players say. To add one, drop its zip in this folder."""

from pathlib import Path

import pytest

from companion.formats.misreads import open_report
from companion.inputs.rereading import misreadings

FORMAT_1 = Path(__file__).parents[1] / "formats/fixtures/misread-1/report.zip"


@pytest.mark.parametrize(
    "path", [FORMAT_1, *sorted(Path(__file__).parent.glob("*.zip"))], ids=lambda p: p.stem
)
def test_every_picture_is_read_as_the_players_say(path):
    with open_report(path) as report:
        assert any(picture.lines for picture in report.pictures)
        assert list(misreadings(report)) == []


def test_format_1_opens_whole():
    with open_report(FORMAT_1) as report:
        assert [picture.lines for picture in report.pictures] == [(), *((line,) for line in range(7))]
        assert [entry.score for entry in report.match.entries] == [4, 1, 8, 0, 8, 9, 11]
        assert [line for line in range(7) if report.match.was_corrected(line)] == [2]
