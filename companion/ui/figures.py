"""Numbers and times as the screens write them."""

from companion.words.pieces import number_text


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number_text(points)


def duration(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
