"""Short rendered games of our own making, for the demo and for a first try."""

from pathlib import Path


def sample_folder(game_name: str) -> Path:
    return Path(__file__).parent / game_name


def sample_photos(game_name: str) -> list[Path]:
    """The empty board or the starting tiles, then one after each turn. Empty for a game with no sample."""
    return sorted(sample_folder(game_name).glob("*.jpg"))
