"""Numbers and times as the screens write them."""

from collections.abc import Iterable

from companion.words.pieces import number_text
from companion.words.rulebook import labelled


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number_text(points)


def totals_text(names: Iterable[str], totals: Iterable[int]) -> str:
    return "  ·  ".join(labelled(name, number_text(total)) for name, total in zip(names, totals, strict=True))


def duration(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
