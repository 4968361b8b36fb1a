import doctest
from pathlib import Path

import companion

GUIDE = Path(__file__).parents[1] / "docs/python.md"


def test_the_examples_run():
    results = (
        doctest.testmod(companion),
        doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8"),
    )
    assert all(result.attempted and not result.failed for result in results)


def test_every_public_name_is_documented():
    guide = GUIDE.read_text(encoding="utf-8")
    assert [name for name in companion.__all__ if f"`{name}" not in guide] == []
