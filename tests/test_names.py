import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    files = [
        path
        for name in ("companion", "calibration", "firmware_bridge")
        for path in (ROOT / name).rglob("*.py")
    ]
    names = Counter(
        name
        for path in files
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE)
    )
    assert names["Referee"] == 1
    assert [name for name, count in names.items() if count > 1] == []
