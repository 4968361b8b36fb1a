"""The one owner of the turn, and the only writer of a match's events."""
